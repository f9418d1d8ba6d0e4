"""Codex's tool calls, and the several ways in which it reports how one ended."""

import re
from collections.abc import Callable
from typing import Any

from transcripts.draft import Step, record_result
from transcripts.readers import loose

_EXIT = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,9})", re.MULTILINE)
_RUNNING = re.compile(r"^(?:Process running with session|Script running with cell) ID (\w+)", re.MULTILINE)
_REJECTED = re.compile(r"(?:exec command|patch) rejected by user|^rejected by user")
_ABORTED = re.compile(r"(?:Wall time: .*\n)?(?:command )?aborted")
_FAILED = re.compile(
    r"(?:[\w ]{1,30} failed|failed (?:to|in)|execution error|unsupported call|patch rejected)\b"
)
_OWN_EXIT_CODES = range(128)  # the others are those of a command that was stopped
_WAITS = ("write_stdin", "wait")

# Since 0.145 the model writes a script that calls the tools.
_STRING = r"""("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`)"""
_INNER_CALL = re.compile(r"\btools\.(\w+)\(")
_MAX_INNER_CALLS = 100  # each may have to look through the whole script
_COMMAND = re.compile(rf"""\b(?:cmd|command)["']?\s*:\s*{_STRING}""")
_SESSION = re.compile(r"""\bsession_id["']?\s*:\s*(\d+)""")

AddCall = Callable[[str, dict[str, Any] | str], Step]


class Calls:
    """Pairs each tool call with its result, which may come after later calls."""

    def __init__(self) -> None:
        self._open: dict[str, list[Step]] = {}
        self._running: dict[str, list[Step]] = {}
        self._scripted: dict[str, Step] = {}  # the commands of scripts that have not yet been seen to end
        self.declined: Step | None = None  # the latest command that the person declined

    def start(self, item: dict[str, Any], add: AddCall) -> None:
        name = loose.text(item, "name") or loose.text(item, "type").removesuffix("_call")
        script = loose.text(item, "input")
        arguments = loose.fields(loose.parsed(item.get("arguments") or item.get("action")))
        if name in _WAITS:
            steps = self._running.get(str(arguments.get("session_id") or arguments.get("cell_id")), [])
        elif name == "exec" and script:
            steps = self._script(script, add)
        else:
            steps = [add(name, {"input": script} if script else arguments)]
        if name == "web_search":
            steps[0].outcome = "ok"
        self._open[loose.text(item, "call_id")] = steps

    def end(self, item: dict[str, Any]) -> None:
        steps = self._open.pop(loose.text(item, "call_id"), [])
        output = item.get("output")
        parts = loose.texts(loose.text(output, "content") or output)
        if not (parts and parts[0].startswith("Script ")):
            for step in steps:
                self._record_outcome(step, "\n".join(parts))
        elif running := _RUNNING.match(parts[0]):
            self._running[running[1]] = steps
        elif parts[0].startswith("Script failed"):
            for step in steps[-1:]:
                self._record_outcome(step, "\n".join(parts[1:] or parts), failed=True)
        else:
            self._script_ended(steps, parts[1:])

    def exited(self, event: dict[str, Any]) -> None:
        """Records the end of a command that outlived its call, which is reported only as an event."""
        for step in self._running.get(str(event.get("process_id")), []):
            if step.outcome == "unknown" and isinstance(code := event.get("exit_code"), int):
                _exit(step, loose.text(event, "aggregated_output"), code)

    def command_ended(self, item: dict[str, Any]) -> None:
        """Records how a script's command ended, whatever the script prints. Only its text identifies it."""
        words, code = item.get("command"), item.get("exit_code")
        step = self._scripted.pop(loose.text(words[-1]), None) if isinstance(words, list) and words else None
        if step and item.get("status") == "declined":
            step.outcome, self.declined = "rejected", step
        elif step and step.outcome == "unknown" and isinstance(code, int) and code in _OWN_EXIT_CODES:
            _exit(step, loose.text(item, "aggregated_output"), code)

    def _script(self, script: str, add: AddCall) -> list[Step]:
        steps = []
        _, *pieces = _INNER_CALL.split(script, maxsplit=_MAX_INNER_CALLS)
        for name, rest in zip(pieces[::2], pieces[1::2], strict=True):
            if name in _WAITS:
                session = _SESSION.search(rest)
                steps += self._running.get(session[1], []) if session else []
            elif name == "apply_patch":
                patch = rest if "*** Begin Patch" in rest else script
                steps.append(add(name, {"input": patch.replace("\\n", "\n").replace("\\\\", "\\")}))
            else:
                found = _COMMAND.search(rest, 0, 20_000)
                command = _literal(found[1]) if found else ""
                steps.append(add(name, {"cmd": command} if command else {}))
                self._scripted[command] = steps[-1]
        return steps

    def _script_ended(self, steps: list[Step], parts: list[str]) -> None:
        """Records the outcomes of a script's calls.

        A script prints what it likes, so an exit code is known only where it printed a call's result.
        """
        for index, step in [(index, step) for index, step in enumerate(steps) if step.outcome == "unknown"]:
            printed = parts[index] if len(parts) == len(steps) else ""
            self._record_outcome(step, printed)
            if step.action == "shell" and step.outcome == "ok" and '"exit_code"' not in printed:
                step.outcome = "unknown"

    def _record_outcome(self, step: Step, output: str, failed: bool = False) -> None:
        if step is not self.declined and (running := record_output(step, output, failed)):
            self._running[running] = [step]


def record_output(step: Step, output: str, failed: bool = False) -> str:
    """Records the outcome. If the command is still running, returns the id under which it runs."""
    result = loose.fields(loose.parsed(output)) if output.startswith("{") else {}
    code = result.get("exit_code", loose.at(result, "metadata", "exit_code"))
    header, mark, body = output.partition("\nOutput:\n")
    if isinstance(code, int):
        _exit(step, loose.text(result, "output"), code)
    elif "session_id" in result and "output" in result:
        return str(result["session_id"])
    elif mark and (status := _EXIT.search(header)):
        _exit(step, body, int(status[1]))
    elif mark and (running := _RUNNING.search(header)):
        return running[1]
    elif _REJECTED.search(output[-200:]) and (failed or len(output) < 2_000):
        step.outcome = "rejected"
    elif _ABORTED.match(output):
        step.outcome = "interrupted"
    else:
        record_result(step, output, failed or bool(_FAILED.match(output)))
    return ""


def _exit(step: Step, output: str, code: int) -> None:
    record_result(step, output, failed=code != 0)
    if code and step.action != "edit":
        step.failure = f"Exit code {code}\n{step.failure}"


def _literal(source: str) -> str:
    value = loose.parsed(source)
    return value if isinstance(value, str) else source[1:-1].replace("\\n", "\n")
