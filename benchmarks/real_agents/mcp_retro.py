"""Two weeks of retros inside a real agent, set up as the docs say, and a look at every request it sends."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.real_agents.agents import Agent, save
from benchmarks.real_agents.model import UNSCRIPTED, Answer, Call, Event, ScriptedModel
from benchmarks.real_agents.terminal import Terminal, started
from tests.support import host, log_formats, player

_ROOT = Path(__file__).parents[2]
_SETTLE_SECONDS = 3  # for the agent to write its log
_PLANTED = {
    "a pasted secret": log_formats.TOKEN,
    "a file that the agent read": "text of a file that was read",
    "a file that a prompt names": "text of a private file",
}
_ASK = {"claude-code": "/retrocoach:retro", "codex": "Hold my retro"}
_READY = {"claude-code": "Claude Code v", "codex": "OpenAI Codex"}
# So that each asks before a tool as it would a careful person.
_ARGUMENTS = {
    "claude-code": ("--permission-mode", "default", "--allowedTools", "Bash"),
    "codex": ("--ask-for-approval", "on-request", "--sandbox", "workspace-write"),
}
_AGREE = {"claude-code": ("Space", "Down", "Enter"), "codex": ("Enter",)}
_REPLIES = {
    "No, I was in a hurry": "What would you do next time?",
    "notes": "Saved as",
    "accept 1": "look for it next time",
}
_WORK = ("Count the seeds", "Count the pots")
_SUB_AGENT = re.compile(r"Call retrocoach_read with task=(\w{8}),")


class _Host(ScriptedModel):
    """Does what the last message or tool result says, for the agent and for its sub-agents."""

    def __init__(self, agent: Agent) -> None:
        super().__init__()
        self._agent, self._answerer = agent, host.Answerer()
        self._answerer.play["Collection"] = _collection
        self._unread: list[dict[str, Any]] = []
        self._pages: list[str] = []
        self._last_calls: dict[bool, Call] = {}  # by whether it is a sub-agent's
        self.sub_agents: set[str] = set()  # by their tasks

    def answer(self, request: Event) -> Answer:
        self.requests.append(body := json.dumps(request))
        if not (request.get("tools") or '"additional_tools"' in body) or "format" in request.get("text", {}):
            return UNSCRIPTED
        items = request.get("messages") or request["input"]
        last = [one for one in items if one.get("role") not in ("system", "developer")][-1]
        text, is_sub_agent = "\n".join(_texts(last)), _ASK[self._agent.name] not in body
        if "is not a function" in text:  # Codex does not wait for a server to start
            time.sleep(1)
            return self._last_calls[is_sub_agent]
        if "output" in last or '"tool_result"' in json.dumps(last):
            answer = self._to_result(text)
        else:
            answer = self._to_message(text)
        if isinstance(answer, Call):
            self._last_calls[is_sub_agent] = answer
        return answer

    def _to_message(self, text: str) -> Answer:
        if "<task-notification>" in text or "FINAL_ANSWER" in text:
            return self._call("continue")
        if task := _SUB_AGENT.search(text):
            self.sub_agents.add(task[1])
            return self._call("read", task=task[1])
        if _ASK[self._agent.name] in text:
            return self._call("start")
        if said := next((reply for reply in _REPLIES if text.strip().endswith(reply)), None):
            return self._call("say", message=said)
        return self._agent.shell("expr 4000 + 321") if any(one in text for one in _WORK) else UNSCRIPTED

    def _to_result(self, text: str) -> Answer:
        if "[Page " in text:
            self._pages.append(text[text.index("[Page ") :])
            self._unread += host.later_pages(text)
            if self._unread:
                return self._call("read", **self._unread.pop(0))
            text, self._pages = host.joined(self._pages), []
        if arguments := self._answerer(text):
            return self._call("answer", **arguments)
        if "a dialog ask the person" in text:
            return self._call("continue")
        if tasks := host.delegated(text):
            return self._delegate(tasks[0])
        if '"task_name"' in text or '"timed_out":true' in text:
            return Call("collaboration.wait_agent", {})
        return host.for_the_person(text) or ("done" if "Stored." in text else f"It gave: {text[-200:]}")

    def _call(self, tool: str, **arguments: object) -> Call:
        if self._agent.name == "claude-code":
            return Call(f"mcp__plugin_retrocoach_coach__retrocoach_{tool}", arguments)
        call = f"tools.mcp__retrocoach__retrocoach_{tool}({json.dumps(arguments)})"
        return Call("exec", f"text((await {call}).content[0].text);")

    def _delegate(self, task: str) -> Call:
        prompt = f"Call retrocoach_read with task={task}, and do what it says."
        if self._agent.name == "claude-code":
            kind = "retrocoach:reader"
            return Call("Agent", {"description": "Read logs", "subagent_type": kind, "prompt": prompt})
        return Call(
            "collaboration.spawn_agent", {"task_name": "read", "message": prompt, "fork_turns": "none"}
        )


def _collection(call: Any) -> Any:
    quotes = [quote for quote in player.prompts_in(call.prompt) if quote["quote"] == "Yes, move the key"]
    trials = [{"recommendation": 1, "evidence": [quote], "applied": True} for quote in quotes]
    return player.collection(call) | {"trials": trials}


def _texts(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    else:
        for child in (
            node
            if isinstance(node, list)
            else [node.get(key, []) for key in ("text", "content", "output", "encrypted_content")]
        ):
            yield from _texts(child)


def check(agent: Agent, installed: Path) -> list[str]:
    project = Path.home() / "garden"
    subprocess.run(["git", "init", "--quiet", project], check=True)
    os.chdir(project)
    save(
        Path.home() / "bin" / "retrocoach",
        f'#!/bin/sh\nexec {Path(sys.executable).with_name("retrocoach")} "$@"\n',
    )
    (Path.home() / "bin" / "retrocoach").chmod(0o755)
    os.environ["PATH"] = f"{Path.home()}/bin:{os.environ['PATH']}"
    with _Host(agent) as model:
        variables = agent.configure(Path.home(), project, model.url)
        _add_retrocoach(agent, installed, variables)
        agent = replace(
            agent, configure=lambda *_: variables, arguments=_ARGUMENTS[agent.name], ready=_READY[agent.name]
        )
        wrong = list(_two_weeks(agent, installed, project, model))
    print(f"{len(model.requests)} requests, {len(model.sub_agents)} sub-agents", flush=True)
    sent = "".join(model.requests)
    wrong += [f"{name} was sent" for name, text in _PLANTED.items() if text in sent]
    wrong += [f"{words} was not sent" for words in ("Deploy with [", "@private.txt") if words not in sent]
    wrong += ["the retro read itself"] * (f">{_ASK[agent.name]}</turn>" in sent)
    return wrong + ["no sub-agent read the logs"] * (not model.sub_agents)


def _add_retrocoach(agent: Agent, installed: Path, variables: dict[str, str]) -> None:
    lines = [["mcp", "add", "retrocoach", "--", "retrocoach", "mcp"]]
    if agent.name == "claude-code":
        lines = [["plugin", "validate", "--strict", str(path)] for path in (_ROOT, _ROOT / "bot/mcp/plugin")]
        lines += [
            ["plugin", "marketplace", "add", "./"],
            ["plugin", "install", "retrocoach@retrocoach"],
        ]
    for line in lines:
        subprocess.run(
            [f"{installed}/node_modules/.bin/{agent.program}", *line],
            env=os.environ | variables,
            stdout=subprocess.DEVNULL,
            cwd=_ROOT,
            check=True,
        )


def _two_weeks(agent: Agent, installed: Path, project: Path, model: _Host) -> Iterator[str]:
    planted = _plant(project)
    with started(agent, installed, project, model.url) as terminal:
        terminal.submit(_ASK[agent.name])
        terminal.wait_for("I agree")
        if "Weed bed" in "".join(model.requests):
            yield "logs were sent before consent"
        terminal.press(*_AGREE[agent.name])
        _wait_for(terminal, "I write the notes when you say")
        for reply, answer in _REPLIES.items():
            terminal.submit(reply)
            if reply.startswith("accept"):
                _wait_for(terminal, "I would remember")
                terminal.press(*_AGREE[agent.name])
            _wait_for(terminal, answer)
        time.sleep(_SETTLE_SECONDS)
    notes = "".join(path.read_text(encoding="utf-8") for path in Path.home().rglob("retro-notes-*.md"))
    if "We arrived here: About moving on" not in notes:
        yield f"the notes are: {notes}"
    if new := _prompts_beside(planted):
        yield f"the retro was read as work: {new}"

    planted.add(
        _save_log(log_formats.Claude("later", datetime.now(UTC)).user("Yes, move the key").says("Moved."))
    )
    with started(agent, installed, project, model.url) as terminal:
        terminal.submit(_WORK[0])
        terminal.wait_for("It gave")
        terminal.submit(_ASK[agent.name])
        _wait_for(terminal, "Applied on 1 of 1")
        known = len(model.requests)
        terminal.submit(_WORK[1])
        terminal.wait_until(lambda: len(model.requests) > known + 1, "the work after the retro")
        time.sleep(_SETTLE_SECONDS)
    if (new := _prompts_beside(planted)) != [list(_WORK)]:
        yield f"the work around the retro was read as {new}"


def _wait_for(terminal: Terminal, text: str) -> None:
    """Waits for the text, and meanwhile allows each tool that the agent asks about, for good."""

    def is_shown() -> bool:
        if "ask again for plugin:retrocoach" in (screen := terminal.screen()):
            print("The agent asked before a tool.", flush=True)
            terminal.press("2")
            time.sleep(1)
        return text in screen

    terminal.wait_until(is_shown, repr(text))


def _plant(project: Path) -> set[str]:
    """Writes a week that is too long to read without sub-agents, and returns its sessions' ids."""
    save(project / "private.txt", _PLANTED["a file that a prompt names"])
    ids = set()
    for day in range(3):
        log = log_formats.Claude(f"day {day}", datetime.now(UTC) - timedelta(days=7 - day))
        log.user(f"Deploy with {log_formats.TOKEN}").says("Deployed.")
        log.user(f"Compare @private.txt with @{project}/private.txt")
        log.runs("Read", {"file_path": "pump.txt"}, _PLANTED["a file that the agent read"]).says(
            "They agree."
        )
        for bed in range(30):
            log.user(f"Weed bed {bed}").says("The weeds are out, and the soil is raked. " * 15)
        ids.add(_save_log(log))
    return ids


def _save_log(log: Any) -> str:
    save(Path.home() / ".claude/projects/-home-kim-garden" / f"{log.id}.jsonl", bytes(log).decode())
    return str(log.id)


def _prompts_beside(planted: set[str]) -> list[list[str]]:
    """Returns the prompts of each session that `extract` finds beside the planted ones, sub-agents' too."""
    command = ["retrocoach", "extract", "--all", "--automated", "--format", "json"]
    sessions = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["sessions"]
    return [
        [turn["text"] for turn in session["turns"] if turn["role"] == "human"]
        for session in sessions
        if session["id"] not in planted
    ]
