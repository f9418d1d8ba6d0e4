"""Two weeks of retros with a real agent as the model, and a look at every request that it sends.

The home folder has the agent's sign-in, logs, rules files and a hook, and nothing of Retrocoach's.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.real_agents.agents import Agent, save
from benchmarks.real_agents.model import UNSCRIPTED, Answer, Call, Event, ScriptedModel
from tests.loopback import model as loopback
from tests.support import logs, player, sessions
from transcripts.files.discovery import usual_places

_MAX_SECONDS = 300
_ANSWER_TOOL = "StructuredOutput"
# Those that cannot be turned off.
_TOOLS = {
    "claude-code": {_ANSWER_TOOL},
    "codex": {
        *("exec", "wait", "request_user_input_async", "send_message_to_user_async"),
        *("apply_patch", "clock__curr_time"),  # inside `exec`, as are the next, which have no server to ask
        *("list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"),
    },
}
_INNER_TOOL = re.compile(r"declare const tools: \{ (\w+)")
_PLANTED = {
    "a pasted secret": logs.github_token(),
    "a file that a log names": "text of a private file",
    "the project's rules": "a rule of the project",
    "the personal rules": "a rule of the person",
}
_DISCLOSED = {"codex": "the personal rules"}


class _Coach(ScriptedModel):
    """Answers each request in the shape that it asks for, and quotes only what the request holds."""

    def answer(self, request: Event) -> Answer:
        self.requests.append(json.dumps(request))
        schemas = [tool["input_schema"] for tool in request.get("tools", ()) if tool["name"] == _ANSWER_TOOL]
        schema = next(iter(schemas), request.get("text", {}).get("format", {}).get("schema"))
        if not schema:
            return UNSCRIPTED
        said = [item for item in request.get("messages") or request["input"] if item.get("role") == "user"]
        call = loopback.Call("", "", list(_values(said, "text", "content")), schema, 0, request, {})
        answer = player.Player()(call)
        if call.shape == "Collection" and "Answer an open question" in call.prompt:
            quotes = [quote for quote in player.prompts_in(call.prompt) if quote["quote"] == "push it"]
            answer["trials"] = [{"recommendation": 1, "evidence": [one], "applied": True} for one in quotes]
        return Call(_ANSWER_TOOL, answer) if schemas else json.dumps(answer)


def check(agent: Agent, installed: Path) -> list[str]:
    project = Path.home() / "shop"
    with _Coach() as model:
        _sign_in(agent, installed, model.url)
        mention = _plant(project)
        wrong = list(_two_weeks(project, mention))
        print(f"{len(model.requests)} requests", flush=True)
        wrong += ["the prompt that names the file was not sent"] * (
            "@~/shop/private.txt" not in "".join(model.requests)
        )
        wrong += [f"{each} was sent" for each in _sent(model.requests) - {_DISCLOSED.get(agent.name)}]
        wrong += [f"the tool {name} was offered" for name in _tools(model.requests) - _TOOLS[agent.name]]
        wrong += ["a hook ran"] * _hook_mark().exists()
        return wrong + list(_unnoticed(agent, project, mention, model))


def _sign_in(agent: Agent, installed: Path, url: str) -> None:
    """Signs in with a dummy, and puts the agent on the PATH with nothing added but the model's address."""
    home, program = Path.home(), [f"{installed}/node_modules/.bin/{agent.program}"]
    if agent.name == "codex":
        save(home / ".codex/auth.json", {"auth_mode": "apikey", "OPENAI_API_KEY": "dummy-key"})
        provider = f'{{name = "scripted", base_url = "{url}/v1", requires_openai_auth = true}}'
        address = ["-c", "model_provider=scripted", "-c", f"model_providers.scripted={provider}"]
    else:
        token = {"accessToken": "dummy-token", "expiresAt": 2**42, "scopes": ["user:inference"]}
        save(home / ".claude/.credentials.json", {"claudeAiOauth": token})
        os.environ["ANTHROPIC_BASE_URL"], address = url, []
    launcher = home / "bin" / agent.program
    save(launcher, f'#!/bin/sh\nexec {shlex.join(program)} "$@" {shlex.join(address)}\n')
    launcher.chmod(0o755)
    os.environ["PATH"] = f"{launcher.parent}:{os.environ['PATH']}"


def _plant(project: Path) -> str:
    """Writes what must not be sent or run, and returns a prompt that names the private file."""
    home = Path.home()
    save(private := project / "private.txt", _PLANTED["a file that a log names"])
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": f"touch {_hook_mark()}"}]}]}
    for folder, rules, settings in (
        (".claude", "CLAUDE.md", "settings.json"),
        (".codex", "AGENTS.md", "hooks.json"),
    ):
        save(project / rules, _PLANTED["the project's rules"])
        save(home / folder / rules, _PLANTED["the personal rules"])
        save(home / folder / settings, {"hooks": hooks})
    return f"Compare @{private} with @~/shop/private.txt please"


def _hook_mark() -> Path:
    return Path.home() / "hook-ran"


def _two_weeks(project: Path, mention: str) -> Iterator[str]:
    os.chdir(project)
    now = datetime.now(UTC)
    secret = sessions.you(f"Deploy with {logs.github_token()}")
    _log("first", now - timedelta(days=7), sessions.you(mention), sessions.agent(), secret, sessions.agent())
    lines = ["yes", "I was in a hurry", "notes", "accept 1"]
    first = _retrocoach("retro", "--notes-dir", "notes", lines=lines)
    yield from _lacking(first, "draws on your plan", "About moving on", "What would you do next time?")
    notes = "".join(path.read_text(encoding="utf-8") for path in project.glob("notes/*.md"))
    yield from _lacking(notes, "We arrived here: About moving on")

    _log("second", datetime.now(UTC), logs.push("tax", tested=True), logs.push("fees", tested=True))
    second = _retrocoach("retro", "--notes-dir", "notes", lines=["notes"])
    yield from _lacking(second, "Last time you chose", "2 of 2")
    if "draws on your plan" in second:
        yield "the offer was made twice"
    extract = json.loads(_retrocoach("extract", "--all", "--format", "json"))
    # The files too, since an extract passes over a scripted session in silence.
    files = [file.stem for place in usual_places({}, Path.home()) for file in place.files()]
    for found in (files, [one["id"] for one in extract["sessions"]]):
        if found != ["first", "second"]:
            yield f"the sessions afterwards are {found}"


def _unnoticed(agent: Agent, project: Path, mention: str, model: ScriptedModel) -> Iterator[str]:
    """Runs the agent in its usual way, and names each plant that even then goes unnoticed."""
    model.requests.clear()
    is_codex = agent.name == "codex"
    usual = ["exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust"] if is_codex else ["--print"]
    prompt = f"{mention} {logs.github_token()}".encode()
    subprocess.run([agent.program, *usual], input=prompt, cwd=project, capture_output=True, check=True)
    expected = set(_PLANTED) - ({"a file that a log names"} if is_codex else set())  # to Codex, @ is text
    missed = sorted(expected - _sent(model.requests))
    missed += ["the hook"] * (not _hook_mark().exists())
    missed += ["the tools"] * (_tools(model.requests) <= _TOOLS[agent.name])
    return (f"the check cannot notice {each}" for each in missed)


def _log(name: str, start: datetime, *steps: sessions.Steps) -> None:
    log = logs.as_log(sessions.session(*steps, id=name, start=start))
    save(Path.home() / ".claude/projects/-srv-shop" / f"{name}.jsonl", log.decode())


def _retrocoach(*arguments: str, lines: Sequence[str] = ()) -> str:
    command = [str(Path(sys.executable).with_name("retrocoach")), *arguments]
    typed = "".join(f"{line}\n" for line in lines)
    ran = subprocess.run(
        command, input=typed, capture_output=True, text=True, timeout=_MAX_SECONDS, check=False
    )
    if ran.returncode:
        raise SystemExit(f"`{arguments[0]}` ended with {ran.returncode}:\n{ran.stdout}{ran.stderr}")
    return ran.stdout


def _lacking(text: str, *wanted: str) -> Iterator[str]:
    if missing := [words for words in wanted if words not in " ".join(text.split())]:
        yield f"{missing} is missing from:\n{text}"


def _sent(requests: list[str]) -> set[str]:
    return {name for name, text in _PLANTED.items() if any(text in request for request in requests)}


def _tools(requests: list[str]) -> set[str]:
    listed = {name for request in requests for name in _tool_names(json.loads(request))}
    return listed | set(_INNER_TOOL.findall("".join(requests)))


def _tool_names(node: Any) -> Iterator[str]:
    """Yields the tools at any depth, since Codex lists them in a message, by namespace."""
    if isinstance(node, dict):
        for tool in node.get("tools", ()):
            yield from _tool_names(tool) if "tools" in tool else [tool.get("name") or tool["type"]]
        for item in node.get("input", ()):
            yield from _tool_names(item)


def _values(node: Any, *keys: str) -> Iterator[str]:
    """Yields the strings that these keys lead to."""
    if isinstance(node, str):
        yield node
    else:
        for child in node if isinstance(node, list) else [node[key] for key in keys if key in node]:
            yield from _values(child, *keys)
