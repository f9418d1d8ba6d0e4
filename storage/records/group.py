"""What is kept about a group, and about one student's part in it."""

from datetime import date, datetime
from typing import Literal

from msgspec import Struct

from coach.evidence import Evidence
from coach.group_totals import Dispute, Totals
from coach.results import Review
from coach_prompts.prompts import Criterion
from storage.records.upload import Upload
from transcripts.extract import Skipped

Seen = Literal["review", "report", "totals", "dispute", "quote", "message"]


class Period(Struct, kw_only=True):
    """One module or sprint of a cohort."""

    number: int
    name: str
    deadline: datetime
    assignment: str = ""
    stage: Literal["open", "reminded", "closed", "announced", "published"] = "open"
    closed_at: datetime | None = None
    announced: list[int] = []  # the members whose drafts the reviewers have been told of
    delivered: list[int] = []  # those known to have their approved review, which the queue need not open
    extensions: dict[int, datetime] = {}  # a later deadline, by member
    post_edits: dict[str, str] = {}  # a reviewer's words for parts of the group's review; empty drops one
    previewed: str = ""  # the version of that review which a reviewer last saw

    @property
    def is_past(self) -> bool:
        return self.stage not in ("open", "reminded")

    def deadline_for(self, member: int | None) -> datetime:
        extension = self.extensions.get(member or 0, self.deadline)
        return extension if self.is_past else max(extension, self.deadline)


class Rhythm(Struct, kw_only=True):
    """How a team's periods fall, once its lead has chosen."""

    weeks: int  # of a sprint; 0 for calendar months
    first_day: date  # of any one sprint
    chosen_at: datetime
    counted_until: datetime  # where the running period begins


class Group(Struct, kw_only=True):
    """A group's settings and periods, under its own key. It knows members only by number."""

    name: str
    founded: datetime
    time_zone: str
    zone_chosen: bool = False  # otherwise it follows whoever sets a deadline
    language: str | None = None
    rubric: str | None = None
    periods: list[Period] = []
    rhythm: Rhythm | None = None  # None: a team's periods have always been months
    # Each is made once and never again, so that two versions cannot be subtracted.
    totals: dict[str, Totals | None] = {}
    last_number: int = 0  # of a member
    posted_code: str | None = None  # an invitation that a reviewer lets the bot show in the group
    # When its submissions are next checked for expiry.
    expiry_check_at: datetime | None = None
    noticed_at: dict[str, datetime] = {}  # when the group was last given each notice
    discussed: Criterion | None = None  # last, in the group's chat
    counted_on: date | None = None
    counts: dict[str, int] = {}  # of that day, for the daily limits

    def latest_totals(self) -> list[Totals]:
        """Returns the last two that were published, the older first."""
        return [totals for totals in self.totals.values() if totals][-2:]

    def period(self, number: int) -> Period:
        return self.periods[number - 1]


# The rest is under the student's key, by group and period, so erasing them removes it.


class Submission(Struct, kw_only=True):
    """The uploads that a student has submitted to one period. Their sessions stay while it does."""

    uploads: list[Upload] = []
    skipped: list[Skipped] = []


class CohortReview(Struct, kw_only=True):
    review: Review
    status: Literal["draft", "held", "approved"] = "draft"
    note: str = ""
    approved_at: datetime | None = None


class Sent(Struct, kw_only=True):
    """What the student chose to pass on from their private thread."""

    disputes: list[Dispute] = []
    quotes: list[Evidence] = []


class Sighting(Struct, kw_only=True):
    """A note for the person that someone has seen their work."""

    what: Seen
    by: str  # a reviewer's name
    group: str
    period: str
    at: datetime
