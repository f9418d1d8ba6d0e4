"""One retro: its review, discussion and notes."""

import hashlib
from datetime import datetime
from typing import Literal

from msgspec import Struct

from coach.discussion.context import Line
from coach.discussion.notes import Notes
from coach.evidence import Evidence
from coach.memory.items import OpenQuestion
from coach.results import Recommendation, Review
from transcripts.extract import Skipped
from transcripts.selection import Selection

State = Literal["reading", "open", "noted", "skipped"]


class Awaited(Struct):
    """A button's request for words: the next message is a reason, or a new wording."""

    verb: Literal["wrong", "deliberate", "reword"]
    target: str


class NotesFile(Struct):
    name: str
    text: str = ""
    earlier: list[str] = []  # SHA-256 of each version, so that a file of ours can be told from any other

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()


class PullRequestOrigin(Struct):
    """The pull request that a retro is about."""

    id: str
    name: str  # as `acme/shop#7`
    project: str
    places: dict[str, str]  # by a quote's address: who wrote it, and where on GitHub

    @staticmethod
    def address_of(piece: Evidence) -> str:
        return f"{piece.session}/{piece.turn}"


class Retro(Struct, kw_only=True):
    id: str  # also the key of the message that its thread hangs from
    opened_at: datetime
    active_at: datetime
    week: str  # that of its logs once they are reviewed; until then, that in which it was opened
    state: State = "reading"
    asked: bool = True  # false if the schedule began it
    cohort: str = ""  # the group and period, if this is the thread of a cohort's review
    pull_request: PullRequestOrigin | None = None
    # What it is to cover.
    uploads: list[str]
    selection: Selection = Selection()
    skipped: list[Skipped] = []
    automated: int = 0
    # What it has come to.
    review: Review | None = None  # stored in rows of its own
    prompts_shown: int = 0  # how many the week that was posted in its thread counted
    reviewed_at: datetime | None = None
    covered_until: datetime | None = None  # the time of the last turn that it reviewed, if all have one
    still_open: list[OpenQuestion] = []
    lines: list[Line] = []
    recommendations: list[Recommendation] = []
    offered: list[str] = []  # recommendation ids, as last numbered for the person
    done: dict[str, str] = {}  # by observation id: the message that marked it as dealt with
    asked_about: list[str] = []  # those for which a remark has led to the question about a standing fact
    awaited: Awaited | None = None
    unsent_disputes: dict[str, str] = {}  # by point: words that wait for a press
    unanswered: str | None = None  # the message that the model failed to answer
    model_was_away: bool = False  # that failure may pass
    resumes: str = ""  # what will be tried again unasked: "review", or the unanswered message
    notes: Notes | None = None
    noted_lines: int = 0
    notes_file: NotesFile | None = None
    earlier_notes: int = 0  # how many were written before the review was made again


class RetroHead(Struct, kw_only=True, omit_defaults=True):
    """What lists and look-ups need of a retro. It is written with the retro, and holds no quote."""

    id: str
    opened_at: datetime
    active_at: datetime
    week: str
    state: State
    cohort: str = ""
    pull_request: str = ""  # its name
    covered_until: datetime | None = None
    is_reviewed: bool = False
    prompts: int = 0
    projects: list[str] = []
    is_discussed: bool = False
    messages: list[str] = []  # the chat's ids of those that its discussion holds or answers
    notes_written: int = 0
    notes_digest: str = ""  # empty until the notes have a text

    @classmethod
    def of(cls, retro: Retro) -> "RetroHead":
        review, notes, pull = retro.review, retro.notes_file, retro.pull_request
        return cls(
            id=retro.id,
            opened_at=retro.opened_at,
            active_at=retro.active_at,
            week=retro.week,
            state=retro.state,
            cohort=retro.cohort,
            pull_request=pull.name if pull else "",
            covered_until=retro.covered_until,
            is_reviewed=review is not None,
            prompts=review.coverage.prompts if review else 0,
            projects=[pull.project] if pull else [share.project for share in review.shares] if review else [],
            is_discussed=bool(retro.lines),
            messages=list(dict.fromkeys(line.ref for line in retro.lines if line.ref)),
            notes_written=retro.earlier_notes + (notes is not None),
            notes_digest=notes.digest if notes and notes.text else "",
        )
