"""For each theme: when its lesson landed, and in which sessions and pull requests it came up."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from coach.lessons.finding import Lesson, Source


class Unit(Struct, frozen=True):
    """What a rate is per: one session, or one pull request."""

    source: Source
    id: str
    at: datetime
    project: str
    read_by: Literal["rules", "model"] = "model"


class LessonLedger(Struct):
    def count(self, unit: Unit, lessons: Sequence[Lesson]) -> None:
        """Call it for every unit that was read whole, also with no lessons. Twice is the same as once."""
        raise NotImplementedError

    def land(self, theme: str, at: datetime) -> None:
        """The lesson last proposed for this theme is now in force."""
        raise NotImplementedError
