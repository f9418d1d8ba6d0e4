"""A review and its parts, as values."""

import hashlib
from datetime import UTC, datetime, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

from msgspec import Struct

from coach.evidence import Evidence
from coach.models.interface import Cost, ErrorKind
from coach.signals.occasion import Kind, Occasion
from coach.verdict import Verdict
from coach.week.values import PriorityShare, Share, Week
from coach_prompts.prompts import Criterion
from transcripts.extract import Skipped

MAX_OBSERVATIONS = 3
MAX_RECOMMENDATIONS = 3

ID_LENGTH = 10


def make_id(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:ID_LENGTH]


class Observation(Struct, kw_only=True):
    id: str
    topic: str  # a signal's kind or the judge's label; the same when the same thing is seen again
    title: str
    text: str
    question: str
    evidence: list[Evidence]
    signal: Kind | None = None
    subject: str = ""
    criterion: Criterion | None = None
    first_raised: datetime | None = None  # set if an earlier retro raised it
    seen_failing: bool = False  # copied from its signal: the log shows a check that failed


class Point(Struct):
    """A statement and its evidence."""

    text: str
    evidence: list[Evidence]
    observation: str | None = None  # the id of the one that it follows from


class Moment(Point):
    """Something that a review saw and did not raise. No critic has read it."""

    kind: str = "other"  # a signal's kind, or a collector's label such as "put_off"
    criterion: Criterion | None = None


class Recommendation(Struct, kw_only=True):
    id: str
    text: str
    trigger: str
    check: str
    evidence: list[Evidence]
    observation: str | None = None
    signal: Kind | None = None  # the rule that can count it with no model
    source: str = ""  # the chat message that worded it, or that the model was answering when it did
    suggested: str = ""  # a line for the agent's instruction file, if the advice comes down to one
    by_rule: bool = False  # that rule counts exactly this, so no model need look


class Score(Struct):
    criterion: Criterion
    score: int | None = None
    reason: str = ""
    evidence: list[Evidence] = []
    reopened: bool = False  # a correction took its evidence away


class Tally(Struct):
    kind: Kind
    signals: int
    occasions: int
    sessions: int  # with at least one signal


class Unread(Struct):
    session: str
    first: int
    last: int


class Gap(Struct):
    stage: Literal["collectors", "judge", "critic"]
    trouble: ErrorKind
    unread: list[Unread] = []
    category: str | None = None  # of a refusal, as the provider names it


Fault = Literal[
    "invented_quote", "no_evidence", "invented_count", "mood", "too_long", "unruled", "corrected", "critic"
]


class Dropped(Struct):
    """A claim that failed a check. Its words are kept only if they had passed the quote check."""

    what: str
    why: Fault
    point: Point | None = None


class Coverage(Struct, kw_only=True):
    sessions: int
    prompts: int
    projects: int
    skipped: list[Skipped] = []
    automated: int = 0
    first: datetime | None = None
    last: datetime | None = None


class Review(Struct, kw_only=True):
    coverage: Coverage
    shares: list[Share]
    signals: list[Occasion]
    tallies: list[Tally]
    scores: list[Score]
    rubric: str
    observations: list[Observation] = []
    strength: Point | None = None
    recommendations: list[Recommendation] = []
    verdicts: list[Verdict] = []
    priorities: list[PriorityShare] = []
    week: Week | None = None  # for its owner alone, so a cohort's review has none
    story: list[Point] = []  # the week in a few lines
    loose_ends: list[Point] = []
    moments: list[Moment] = []  # what the collectors found
    model: str | None = None  # the one that judged; None where the signals stand alone
    gaps: list[Gap] = []
    dropped: list[Dropped] = []
    quotes_checked: int = 0
    quotes_dropped: int = 0
    steering: list[Evidence] = []  # log text that addresses the reviewer
    cost: Cost = Cost()

    @property
    def zone(self) -> tzinfo:
        """The person's time zone when the review was made."""
        return ZoneInfo(self.week.time_zone) if self.week else UTC

    @property
    def passages(self) -> dict[int, Point]:
        """The story's parts, the loose ends and what was done well, by number."""
        return dict(enumerate(filter(None, [*self.story, *self.loose_ends, self.strength]), 1))

    @property
    def numbered(self) -> dict[int, Observation]:
        """The observations by number.

        One whose log was withdrawn is left out, and its number is not reused.
        """
        return {number: found for number, found in enumerate(self.observations, 1) if found.evidence}
