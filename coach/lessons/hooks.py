"""The templates for an agent's hooks, and what each makes of an edit, a command and the end of a turn.

A hook only compares text and answers the agent. It never runs a command, as it would do so outside the
agent's sandbox. The same `Watch` judges a live session and an old log.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Literal

from msgspec import Struct

from coach.signals import commands, files, shell
from coach.signals.commands import Command

Template = Literal[
    "run_before_done",
    "run_before_commit",
    "run_before_push",
    "block_command",
    "block_edit",
    "ask_command",
    "ask_edit",
]

AGENTS = ("claude-code", "codex")
MAX_VALUE_LENGTH = 120

_WORD = r"[\w./:=@+*-]+"
_COMMAND = re.compile(rf"[\w./][\w./-]*(?: {_WORD})*", re.ASCII)
_PATH = re.compile(r"[\w.*@+-]+(?:/[\w.*@+-]+)*/?", re.ASCII)
_GATED = {"run_before_commit": "git commit", "run_before_push": "git push"}
_GIT_FLAGS = {("push", "-f"): "--force", ("commit", "-n"): "--no-verify", ("add", "-A"): "--all"}


class Hook(Struct, frozen=True):
    template: Template
    # A command or a path. What is to be run may be several commands joined by " && ", or empty for any tests.
    value: str = ""

    @property
    def is_reminder(self) -> bool:
        return self.template.startswith("run_")

    @property
    def is_on_edits(self) -> bool:
        return self.template.endswith("_edit")

    @property
    def asks(self) -> bool:
        return self.template.startswith("ask_")

    @property
    def is_valid(self) -> bool:
        """Whether the value is plain words of its template's kind, and not so wide as to stop all work."""
        value = self.value
        if len(value) > MAX_VALUE_LENGTH:
            return False
        if self.is_reminder:
            return not value or all(map(_COMMAND.fullmatch, value.split(" && ")))
        if self.is_on_edits:
            return bool(_PATH.fullmatch(value) and re.search(r"\w", value)) and ".." not in value.split("/")
        # Commands are compared without wrappers such as `sudo`, so one that has a wrapper would match more.
        return bool(_COMMAND.fullmatch(value)) and [*shell.split(f"{value} x")] == [f"{value} x"]

    def works_in(self, agent: str) -> bool:
        """Codex's hooks can refuse a call, but cannot have the person asked."""
        return agent in AGENTS and not (self.asks and agent == "codex")


@dataclass
class Watch:
    """Follows an agent's work for one hook. Each method returns whether the hook would step in."""

    hook: Hook
    due: list[str] = field(default_factory=list)  # what has not run since code was last edited

    def edits(self, paths: Sequence[str]) -> bool:
        """Takes paths from the repository's root."""
        if self.hook.is_reminder and any(map(files.is_code, paths)):
            self.due = self.hook.value.split(" && ")
        return self.hook.is_on_edits and any(_is_under(self.hook.value, path) for path in paths)

    def runs(self, line: str) -> bool:
        hook, parsed = self.hook, commands.parse(line)
        if not hook.is_reminder:
            return not hook.is_on_edits and any(_matches(hook.value, command) for command in parsed)
        if any(map(_leaves_the_project, parsed)):
            return False
        due = self.due
        for command in parsed:
            if due and hook.template in _GATED and _matches(_GATED[hook.template], command):
                return True  # so none of the line runs
            due = [wanted for wanted in due if not _serves(wanted, command)]
        self.due = due
        return False

    def stops(self) -> bool:
        """The agent ends its turn. It is reminded once for each round of edits."""
        if self.hook.template != "run_before_done":
            return False
        due, self.due = self.due, []
        return bool(due)


def _leaves_the_project(command: Command) -> bool:
    """Whether the line works in a repository of its own, as an agent's experiments do."""
    return bool(
        re.match(r"git (?:init|clone)\b|mktemp -d|cd (?:/private)?/(?:tmp|var/folders)/?$", command.text)
    )


def _is_under(pattern: str, path: str) -> bool:
    """Whether the path is, or lies in, what the pattern names. That may be at any depth."""
    pattern = pattern.removeprefix("./").removeprefix("**/").removesuffix("/**").rstrip("/")
    return fnmatchcase(f"/{path}/".replace("\\", "/"), f"*/{pattern}/*")


def _matches(pattern: str, command: Command) -> bool:
    """Whether it has the pattern's program and subcommand, and its other words in any order."""
    wanted, words = pattern.split(), command.text.split()
    fixed = 2 if wanted[1:] and not wanted[1].startswith("-") else 1
    if len(words) < fixed or not all(map(fnmatchcase, words, wanted[:fixed])):
        return False
    if command.does == "look" and commands.parse(pattern)[0].does != "look":
        return False  # such as `git stash list`, or a dry run
    given = _spelled_out(words, words[1:])
    return all(any(fnmatchcase(word, each) for word in given) for each in _spelled_out(words, wanted[fixed:]))


def _spelled_out(command: Sequence[str], words: Iterable[str]) -> list[str]:
    """Returns the words in one spelling: `-rf` as `-r -f`, and git's short forms in full."""
    subcommand, spelled = "".join(command[1:2]) if command[0] == "git" else "", []
    for word in words:
        if re.fullmatch(r"-[a-zA-Z]{1,4}", word):
            spelled += [_GIT_FLAGS.get((subcommand, f"-{letter}"), f"-{letter}") for letter in word[1:]]
        elif subcommand == "push":
            spelled += [word.lstrip("+").rpartition(":")[2], *["--force"] * word.startswith("+")]
        else:
            spelled.append(word)
    return spelled


def _serves(wanted: str, command: Command) -> bool:
    """Whether the command does what is wanted. `make test-all` and `make test -j2` do for `make test`."""
    if not wanted:
        return command.does == "test"
    return command.text.startswith(next(shell.split(wanted), wanted))
