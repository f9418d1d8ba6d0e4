"""What an agent runs for a lesson's hook: `python -m bot.local.hook_runner NAME TEMPLATE VALUE RULE`.

It reads one event on standard input, and answers only to step in. Agents' settings name this module.
"""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from bot.local.files import home
from coach.lessons.hooks import Hook, Watch

_PATCHED = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\s*$", re.MULTILINE)


class Event(msgspec.Struct):
    """The fields that Claude Code and Codex have in common."""

    hook_event_name: str
    session_id: str = ""
    cwd: str = "."
    tool_name: str = ""
    tool_input: dict[str, Any] = {}
    stop_hook_active: bool = False  # the agent is still at work only because a hook told it to go on


def answer(event: Event, name: str, hook: Hook, rule: str) -> dict[str, object] | None:
    root = _root_of(Path(event.cwd).resolve())
    # Edits that are not yet committed outlast a session.
    scope = event.session_id if hook.template == "run_before_done" else str(root)
    record = home() / "hooks" / hashlib.sha256(f"{scope} {hook}".encode()).hexdigest()
    watch = Watch(hook, due := _read(record))
    steps_in = _follow(event, watch, root)
    if watch.due != due:
        _write(record, watch.due)
    if not steps_in:
        return None
    from coach_prompts.texts import Catalogue  # slow to import, and most calls end above

    catalogue = Catalogue()
    what = " && ".join(due) if hook.is_reminder else hook.value
    what = f"`{what}`" if what else catalogue.text("hook-any-tests")
    reason = catalogue.text(f"hook-says-{hook.template}", name=name, rule=rule, what=what)
    if event.hook_event_name == "Stop":
        return {"decision": "block", "reason": reason}
    decision = {"permissionDecision": "ask" if hook.asks else "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}


def _follow(event: Event, watch: Watch, root: Path) -> bool:
    if event.hook_event_name == "Stop":
        return watch.stops() and not event.stop_hook_active
    if event.hook_event_name == "PostToolUse" or watch.hook.is_on_edits:
        return watch.edits(list(_edited(event, root)))
    return event.tool_name == "Bash" and watch.runs(str(event.tool_input.get("command", "")))


def _edited(event: Event, root: Path) -> Iterator[str]:
    """Yields the files of this repository that the call changes, by their paths from its root."""
    given, roots = event.tool_input, {root, Path(os.environ.get("CLAUDE_PROJECT_DIR", root)).resolve()}
    named = given.get("file_path") or given.get("notebook_path")
    for each in [named] if named else _PATCHED.findall(str(given.get("command", ""))):
        path = Path(event.cwd, each)
        # The file may be a link, and the agent may be working in a repository inside the project.
        for real in (path.resolve(), path.parent.resolve() / path.name):
            yield from (real.relative_to(top).as_posix() for top in roots if real.is_relative_to(top))


def _root_of(folder: Path) -> Path:
    marks = (".git", ".claude/settings.local.json", ".codex/hooks.json")
    roots = (each for each in (folder, *folder.parents) if any((each / mark).exists() for mark in marks))
    return next(roots, folder)


def _read(record: Path) -> list[str]:
    try:
        return msgspec.json.decode(record.read_bytes(), type=list[str])
    except (FileNotFoundError, msgspec.DecodeError):
        return []


def _write(record: Path, due: list[str]) -> None:
    if due:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        record.parent.mkdir(exist_ok=True)
        record.write_bytes(msgspec.json.encode(due))
    else:
        record.unlink(missing_ok=True)


def main() -> str | None:
    """Returns what went wrong, if anything. The agent then shows that, and goes on."""
    try:
        name, template, value, rule = sys.argv[1:]
        hook = msgspec.convert({"template": template, "value": value}, Hook)
        if not hook.is_valid:
            raise ValueError(f"{template} cannot take {value!r}")
        # Python's own parser, as it takes half of a surrogate pair.
        event = msgspec.convert(json.loads(sys.stdin.buffer.read()), Event)
        if reply := answer(event, name, hook, rule):
            sys.stdout.write(json.dumps(reply))
    except (OSError, ValueError, msgspec.ValidationError) as error:
        return f"Retrocoach's hook checked nothing: {error}"
    return None


if __name__ == "__main__":
    sys.exit(main())
