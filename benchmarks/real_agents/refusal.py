"""A command is refused on the agent's screen. That is a rejection, and neither a failure nor a stop."""

import time
from dataclasses import replace
from pathlib import Path

from benchmarks.real_agents.agents import Agent, codex_call
from benchmarks.real_agents.model import ScriptedModel
from benchmarks.real_agents.reading import SETTLE_SECONDS, differences, new_project
from benchmarks.real_agents.terminal import started

_COMMAND = "rm pump.txt"
# What makes each agent ask for permission, and is then on its screen once it takes a prompt.
ASKING = {
    "claude-code": (("--permission-mode", "default"), "for shortcuts"),
    "codex": (("--ask-for-approval", "on-request", "--sandbox", "read-only"), "OpenAI Codex"),
    "gemini-cli": (("--model", "flash"), "Type your message"),
    "copilot-cli": ((), "commands"),
}


def check(agent: Agent, installed: Path) -> list[str]:
    arguments, ready = ASKING[agent.name]
    call = agent.shell(_COMMAND)
    if agent.name == "codex":
        leave = {"sandbox_permissions": "require_escalated", "justification": "May I?"}
        call = codex_call("exec_command", {"cmd": _COMMAND, **leave})
    asking = replace(agent, arguments=arguments, ready=ready)
    with ScriptedModel() as model, started(asking, installed, new_project(), model.url) as terminal:
        model.expect("Clear up", call)
        terminal.submit("Clear up")
        terminal.wait_for(_COMMAND)
        time.sleep(SETTLE_SECONDS)
        terminal.press("Escape")
        time.sleep(SETTLE_SECONDS)
        model.expect("No, keep it", "It stays.")
        terminal.submit("No, keep it")
        terminal.wait_for("It stays.")
        time.sleep(SETTLE_SECONDS)
    expected = ["human: Clear up", f"shell {_COMMAND} rejected", "human: No, keep it", "agent: It stays."]
    return differences(agent, expected, tokens=[])
