"""When a person's weekly retro falls. It is part of their profile."""

from datetime import datetime, time

from msgspec import Struct


class Schedule(Struct, kw_only=True):
    weekday: int = 4  # Monday is 0
    at: time = time(15)
    since: datetime | None = None  # no slot before this is owed; None for someone who has no schedule
    paused: bool = False
    resumes_at: datetime | None = None  # when the pause ends by itself
    last_week: str = ""  # the ISO week of the last slot that was served
    earlier_weeks: list[str] = []  # what `last_week` was before, to go back to if a wrong clock set it
    skipped_week: str | None = None
    snoozed_until: datetime | None = None
    found_no_logs_at: datetime | None = None  # when a slot last ended in "no new logs"
    remind_at: datetime | None = None
    remind_anyway: bool = False  # they asked for the reminder
    unanswered: int = 0  # weeks in a row
