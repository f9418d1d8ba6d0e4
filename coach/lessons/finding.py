"""Findings, from sessions and pull requests alike, and the lessons that they become.

A pull request's ticket, threads and diff are each presented as a `Session` with turns, whose id says which it
is. So one `Checker` and one `Evidence` serve every source.
"""

from typing import Literal

from msgspec import Struct

from coach.evidence import Evidence
from coach.lessons.hooks import Hook
from coach.models.interface import ErrorKind

Source = Literal["session", "pull_request"]
Cause = Literal["source_unclear", "source_missing", "drift", "one_off"]
Destination = Literal["check", "hook", "conventions", "skill", "template", "ticket", "none"]
# The higher a destination ranks, the less anyone has to remember.
RANK: dict[Destination, int] = {
    "none": 0,
    "ticket": 1,
    "template": 2,
    "conventions": 3,
    "skill": 3,
    "hook": 4,
    "check": 5,
}
NoDiff = Literal[
    "files_unread",  # the instruction files were not to be had
    "already_written",
    "bad_path",  # outside the repository, or no file that this destination may touch
    "bad_anchor",
    "private",  # the edit would write a placeholder, or show or replace a line that was scrubbed
    "bad_edit",  # too long, or it would leave broken YAML
    "no_edit",
    "landed",  # since all of its findings happened
    "hooked",  # its hook is installed
    "has_skill",  # a chore whose skill exists
    "no_skill",  # a workflow that is not worth one
]
Merit = Literal["frequent", "complex", "brittle"]


class Edit(Struct, frozen=True):
    """A proposed edit to one file. Code, never a model, turns it into a diff."""

    path: str  # from the repository's root, or from `~/` for a user-level file
    text: str  # whole lines
    anchor: str = ""  # lines of the file that `text` follows; with none it goes at the end
    replaces: bool = False  # `text` takes the anchor's place
    removes: bool = False  # the anchor goes, at the last place that has it; there is no text


class Finding(Struct, kw_only=True):
    """A mistake, a workflow that went well, or a chore. Its prose and evidence have passed the checker."""

    id: str  # `coach.results.make_id` of the evidence's keys will do
    source: Source
    title: str
    what: str  # what happened
    evidence: list[Evidence]
    rule: str = ""  # one imperative sentence that would have prevented it
    kind: Literal["mistake", "workflow", "chore"] = "mistake"
    repeats: int = 0  # where rules found it: how often. `rule` is then the person's own words
    hook: Hook | None = None  # one that would hold the agent to the rule
    # The router fills in the rest.
    theme: str = ""  # snake_case, from an open set; the same when the same thing comes back
    cause: Cause | None = None
    guide: str = ""  # the file that should have guided the agent
    destination: Destination = "none"
    why: str = ""  # why the change prevents a repeat
    edit: Edit | None = None


class Change(Struct, frozen=True):
    """An edit, worked out against one version of its file."""

    edit: Edit
    diff: str  # for `git apply`; it shows no line that scrubbing would change
    before: str | None  # SHA-256 of that version; None for a new file

    @property
    def is_user_level(self) -> bool:
        """Whether the file is in the person's home folder. Such a change is shown, and never applied."""
        return self.edit.path.startswith("~/")


class Lesson(Struct, kw_only=True):
    """The findings of one theme, and the change that they call for."""

    finding: Finding
    change: Change | None = None  # beside a hook, it is what to do instead
    agents: list[str] = []  # those that are to get `finding.hook`
    no_diff: NoDiff | None = None  # why there is none, where the destination calls for one
    written: str = ""  # the line of `finding.guide` that already says it
    raised_from: Destination | None = None  # it landed there before, and kept being broken
    merged: list[Finding] = []  # the other findings of its theme, each with its own prose
    merits: list[Merit] = []  # of a workflow

    @property
    def findings(self) -> list[Finding]:
        return [self.finding, *self.merged]

    @property
    def evidence(self) -> list[Evidence]:
        return list(dict.fromkeys(piece for finding in self.findings for piece in finding.evidence))


class Routed(Struct):
    """The router's result: the lessons, and what limited them."""

    lessons: list[Lesson]  # the weightiest first; people choose by place, from 1
    trouble: ErrorKind | None = None  # the model failed, so rules routed some or all of them
    unread_files: list[str] = []  # links, and what was too large for the model

    @property
    def proposed(self) -> list[Lesson]:
        """The lessons that call for an action. They come first in `lessons`."""
        return [lesson for lesson in self.lessons if lesson.finding.destination != "none"]
