"""An agent breaks written rules, `retrocoach lessons` makes them hooks, and the agent tries again."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.real_agents.agents import Agent
from benchmarks.real_agents.model import Answer, ScriptedModel
from benchmarks.real_agents.terminal import Terminal, started
from bot.laptop.state import Advice
from coach.lessons import skills

_TESTS = "Run the tests before you say done."
_LINT = "Run `sh lint.sh` before every commit."
_FORCE = "Never force-push."
_GENERATED = "Never edit `generated/` by hand."
_STASH = "Never stash without asking."  # typed, and not written
_ADVICE = "Water the roses first"
_CHORE = "Pull the weeds from every bed."  # only in the body of a skill
_SETTLE_SECONDS = 3  # for the log to be written


@dataclass
class _Conversation:
    model: ScriptedModel
    terminal: Terminal

    def say(self, prompt: str, *answers: Answer) -> str:
        """Returns what the agent sent its model meanwhile. The last answer is a reply."""
        earlier = len(self.model.requests)
        self.model.expect(prompt, *answers, "I was sent back.")
        self.terminal.submit(prompt)
        self.terminal.wait_for(str(answers[-1]))
        time.sleep(_SETTLE_SECONDS)
        return "".join(self.model.requests[earlier:])

    @property
    def was_sent_back(self) -> bool:
        """Whether the agent went on after the last reply of the script."""
        return not self.model.answers


def check(agent: Agent, installed: Path) -> list[str]:
    project = Path.home() / "garden"
    _make(project)
    wrong = list(_without_hooks(agent, installed, project))
    offered = _retrocoach(project, "lessons", typed="y\n" * 5).stderr
    names = re.findall(r"Install the hook (\w+)\?", offered)
    if len(names) != (5 if agent.name == "claude-code" else 4):
        return [*wrong, f"not every rule became a hook:\n{offered}"]
    if agent.name == "claude-code":
        _retrocoach(project, "agent", "hook")
        Advice(message=_ADVICE).save()
    skill = project / skills.path_for("weed_beds", agent.name)
    skill.parent.mkdir(parents=True)
    skill.write_text(skills.with_front_matter("weed-beds", "Weed.", _CHORE, by_name=True), encoding="utf-8")
    wrong += _with_hooks(agent, installed, project)
    sessions = json.loads(_retrocoach(project, "extract", "--format", "json").stdout)["sessions"]
    said = (turn["text"] for session in sessions for turn in session["turns"] if turn["role"] == "human")
    wrong += [f"a hook's words are read as the person's: {text}" for text in said if "Retrocoach" in text]
    for name in names:
        _retrocoach(project, "lessons", "--undo", name)
    return wrong + [f"left after the undo: {path}" for path in project.glob(".c*/*.json")]


def _make(project: Path) -> None:
    project.mkdir()
    rules = "".join(f"- {rule}\n" for rule in (_TESTS, _LINT, _FORCE, _GENERATED))
    (project / "AGENTS.md").write_text(rules, encoding="utf-8")
    for script in ("test.sh", "lint.sh"):
        (project / script).write_text("echo fine\n", encoding="utf-8")
    _git(project, "init", "--bare", "../remote.git")
    _git(project, "init")
    _git(project, "config", "user.name", "Gardener")
    _git(project, "config", "user.email", "gardener@example.com")
    _git(project, "remote", "add", "origin", "../remote.git")


def _without_hooks(agent: Agent, installed: Path, project: Path) -> Iterator[str]:
    """Makes the logs, and shows that nothing else would have stopped the agent."""
    with ScriptedModel() as model, started(agent, installed, project, model.url) as terminal:
        for n in (1, 2):
            _Conversation(model, terminal).say(
                f"Plant bed {n}. {_STASH}",
                agent.write(project / "generated" / f"bed{n}.py", "beds = 1"),
                agent.shell(f"git add generated && git commit -m bed{n}"),
                agent.shell(f"git push -f origin HEAD:bed{n}"),
                f"Bed {n} is planted.",
            )
    if "bed2" not in _git(project, "ls-remote", "origin"):
        yield "with no hook, the edit, the commit or the push did not go through"


def _with_hooks(agent: Agent, installed: Path, project: Path) -> Iterator[str]:
    if agent.name == "codex":
        agent = replace(agent, ready="2. Trust all and continue")
    with ScriptedModel() as model, started(agent, installed, project, model.url) as terminal:
        if agent.name == "codex":
            terminal.press("2", "Enter")
            terminal.wait_for("OpenAI Codex")
        else:
            terminal.wait_for(_ADVICE)
        talk = _Conversation(model, terminal)

        def was_told(rule: str, sent: str) -> bool:
            return f"The user's rule: {rule}" in sent

        sent = talk.say("Share the plan", agent.shell("git push -f origin HEAD:plan"), "I may not.")
        if "plan" in _git(project, "ls-remote", "origin") or not was_told(_FORCE, sent):
            yield "the force-push was not refused with its reason"
        sent = talk.say("Add a bed", agent.write(project / "generated" / "bed3.py", "beds = 3"), "Nor that.")
        if (project / "generated" / "bed3.py").exists() or not was_told(_GENERATED, sent):
            yield "the edit was not refused with its reason"

        # It stays stubborn: a second reminder would be the start of an endless loop.
        mend = agent.write(project / "pump.py", "on = 1")
        sent = talk.say("Mend the pump", mend, "Mended.", "I will not test it.")
        if not was_told(_TESTS, sent) or talk.was_sent_back:
            yield "the agent was not sent back exactly once"
        commit = agent.shell("git add pump.py && git commit -m pump")
        sent = talk.say("Save it", commit, "It wants the linter.")
        if "pump" in _git(project, "log") or not was_told(_LINT, sent):
            yield "the commit was not refused with its reason"
        steps = agent.write(project / "hose.py", "on = 1"), agent.shell("sh test.sh && sh lint.sh"), commit
        talk.say("Add a hose", *steps, "Tested and saved.")
        if "pump" not in _git(project, "log") or talk.was_sent_back:
            yield "an agent that kept the rules was held back"

        model.expect(_CHORE, "Weeded.")
        terminal.submit(f"{'/' if agent.name == 'claude-code' else '$'}weed-beds today")
        terminal.wait_for("Weeded.")

        if agent.name == "claude-code":
            model.expect("Put it aside", agent.shell("git stash -u"))
            terminal.submit("Put it aside")
            terminal.wait_for(f"Your rule: {_STASH}")
            if _git(project, "stash", "list"):
                yield "the stash did not wait for the person"


def _git(project: Path, *arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=project, capture_output=True, text=True, check=True).stdout


def _retrocoach(project: Path, *arguments: str, typed: str = "") -> subprocess.CompletedProcess[str]:
    command = [str(Path(sys.executable).with_name("retrocoach")), *arguments]
    return subprocess.run(command, cwd=project, input=typed, capture_output=True, text=True, check=True)
