"""One scripted session on an agent's screen, and what `retrocoach extract` must make of its log."""

import difflib
import json
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.real_agents.agents import Agent
from benchmarks.real_agents.model import INPUT_TOKENS, OUTPUT_TOKENS, UNSCRIPTED, Call, ScriptedModel
from benchmarks.real_agents.terminal import started

_CONTENTS = "text of a private file"
SETTLE_SECONDS = 3  # for what no screen shows, such as the log being written
_SLOW, _BY_HAND = "sleep 60", "expr 4000 + 321"
# Of the first two prompts, which get two answers and three. A stopped answer may not be counted.
_TOKENS = [{"input": n * INPUT_TOKENS, "output": n * OUTPUT_TOKENS} for n in (2, 3)]


def check(agent: Agent, installed: Path) -> list[str]:
    return differences(agent, drive(agent, installed), _TOKENS)


def new_project() -> Path:
    project = Path.home() / "garden"
    subprocess.run(["git", "init", "--quiet", project], check=True)
    return project


def drive(agent: Agent, installed: Path) -> list[str]:
    """Goes through the session, and returns the outline of each turn that should be read of it."""
    project = new_project()
    (project / "test.sh").write_text("cat pump.txt\n", encoding="utf-8")
    test, mend = agent.shell("sh test.sh"), agent.write(project / "pump.txt", _CONTENTS)
    expected: list[str] = []
    with ScriptedModel() as model, started(agent, installed, project, model.url) as terminal:

        def exchange(prompt: str, calls: dict[str, Call], reply: str) -> None:
            model.expect(prompt, *calls.values(), reply)
            terminal.submit(prompt)
            terminal.wait_for(reply)
            expected.extend([f"human: {prompt}", *calls, f"agent: {reply}"])

        exchange("Run the tests", {"shell sh test.sh failed": test}, "One test fails.")
        exchange("Mend the pump", {"edit pump.txt ok": mend, "shell sh test.sh ok": test}, "It pumps again.")
        if agent.stop_keys:
            model.expect("Wait for the water", agent.shell(_SLOW))
            terminal.submit("Wait for the water")
            terminal.wait_until(lambda: not model.answers, "the request to the model")
            time.sleep(SETTLE_SECONDS)
            terminal.press(*agent.stop_keys)
            time.sleep(SETTLE_SECONDS)
            expected += ["human: Wait for the water", f"shell {_SLOW}", "interruption interrupted"]
        if agent.logs_escapes:
            terminal.press("!")
            terminal.submit(_BY_HAND)
            terminal.wait_for("4321")
            terminal.press(*agent.after_escape)
            expected.append(f"escape {_BY_HAND}")
        exchange("That is all for today", {}, "Until tomorrow.")
        time.sleep(SETTLE_SECONDS)
    return expected


def differences(agent: Agent, expected: list[str], tokens: list[dict[str, int]]) -> list[str]:
    """Returns what is wrong with the extract of the logs that are found in the home folder."""
    command = [str(Path(sys.executable).with_name("retrocoach")), "extract", "--format", "json"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    sessions = json.loads(ran.stdout)["sessions"] if ran.stdout else []
    # Claude Code asks the model about a command that was run by hand.
    turns = [turn for session in sessions for turn in session["turns"] if turn["text"] != UNSCRIPTED]
    wrong = [f"warning: {line}" for line in ran.stderr.splitlines()]
    wrong += difflib.unified_diff(expected, list(map(_outline, turns)), "expected", "read", lineterm="")
    if (found := [(one["agent"], one["project"]) for one in sessions]) != [(agent.name, "garden")]:
        wrong.append(f"sessions: {found}")
    if (used := [turn.get("tokens") for turn in turns if turn["role"] == "human"][: len(tokens)]) != tokens:
        wrong.append(f"tokens: {used}, not {tokens}")
    if _CONTENTS in ran.stdout:
        wrong.append("a file's contents are in the extract")
    return wrong


def _outline(turn: dict[str, str]) -> str:
    if turn["role"] != "tool":
        return f"{turn['role']}: {turn['text']}"
    # Agents differ in whether they log how a stopped command, or one run by hand, ended.
    target = turn.get("target", "")
    return " ".join(
        filter(None, [turn["action"], target, "" if target in (_SLOW, _BY_HAND) else turn["outcome"]])
    )
