"""A week and its parts, as values."""

from datetime import date, datetime
from typing import Literal

from msgspec import Struct

from coach.evidence import Evidence
from transcripts.session import Tokens

# What a work item is named after. A session's name is a piece of its first prompt.
WorkKind = Literal["branch", "ticket", "pull_request", "session"]

# Many people commit and push outside the agent, so most logs do not show what became of the work.
State = Literal["shipped", "open", "left", "not_visible"]

# The last thing that the logs show of a work item.
Ending = Literal[
    "merged",
    "released",
    "pull_request",
    "pushed",
    "committed",
    "continued",  # it has prompts after the period
    "failed_check",
    "question",  # the agent asked, and had no answer
    "interrupted",
    "plan",  # the agent put up a plan; logs do not tell whether it was accepted into a new session
    "edits",
    "no_edits",
]

# Whether a priority means a work item. "denied" is the person's own no.
Match = Literal["yes", "maybe", "no", "denied"]


_Date = date  # for `Day`, whose field of that name hides the type from Python 3.14 on


class Share(Struct):
    project: str
    prompts: int
    percent: int


class Day(Struct):
    """The work of one day in the person's time zone."""

    date: _Date
    prompts: int = 0
    minutes: int = 0


class WorkItem(Struct, kw_only=True):
    """One piece of work in a project: a branch, a ticket or a pull request, or else a session."""

    id: str
    kind: WorkKind
    name: str
    project: str
    other_projects: list[str] = []  # further checkouts in which its branch was worked on
    prompts: int
    minutes: int  # active ones; a minute of two sessions at once goes to one of them
    days: list[Day]  # only those with some of its work
    tokens: Tokens | None = None
    tokens_incomplete: bool = False  # the log's counts are missing, or too low for what the agent wrote
    state: State = "not_visible"
    ending: Ending = "no_edits"
    last: datetime | None = None  # the time of the turn that shows the ending
    evidence: list[Evidence] = []  # that turn
    opening: list[Evidence] = []  # the prompt that it began with
    named_in: str = ""  # the key of a turn on the branch that gave its name, which may be outside the period
    references: list[str] = []  # the tickets and pull requests that its prompts name
    sessions: list[str] = []
    keys: list[str] = []  # of each prompt and its last turn, so that a withdrawal finds it


class Week(Struct, kw_only=True):
    """The work of a review's period, which is usually a week."""

    time_zone: str = "UTC"
    work: list[WorkItem] = []  # the one with most prompts first
    previous: "Week | None" = None  # as many weeks before it, if the logs hold any of them

    @property
    def prompts(self) -> int:
        return sum(item.prompts for item in self.work)

    @property
    def minutes(self) -> int:
        return sum(item.minutes for item in self.work)

    @property
    def tokens(self) -> Tokens | None:
        counted = [item.tokens for item in self.work if item.tokens]
        return sum(counted, Tokens()) if counted else None

    @property
    def tokens_incomplete(self) -> bool:
        return any(item.tokens_incomplete for item in self.work)

    @property
    def days(self) -> list[Day]:
        """The days with any work, in order. A log without times has none."""
        days: dict[date, Day] = {}
        for item in self.work:
            for part in item.days:
                day = days.setdefault(part.date, Day(part.date))
                day.prompts += part.prompts
                day.minutes += part.minutes
        return [days[when] for when in sorted(days)]

    @property
    def second_checkouts(self) -> set[str]:
        """The projects whose work is all counted under another."""
        further = {project for item in self.work for project in item.other_projects}
        return further - {item.project for item in self.work}

    def percent(self, item: WorkItem) -> int:
        """Returns the item's share of the week's prompts."""
        return round(100 * item.prompts / self.prompts)


class WorkShare(Struct):
    """A work item's part of the prompts since a priority was stated."""

    item: str  # its id
    kind: WorkKind
    name: str
    prompts: int
    match: Match


class PriorityShare(Struct):
    """A stated priority beside where the prompts went after it was stated."""

    priority: str  # its id
    text: str
    project: str | None
    shares: list[Share]
    work: list[WorkShare] = []  # the largest first

    @property
    def unsure(self) -> WorkShare | None:
        """The work item to ask about: the largest that it may mean, if it surely means none."""
        if any(share.match == "yes" for share in self.work):
            return None
        return next((share for share in self.work if share.match == "maybe"), None)
