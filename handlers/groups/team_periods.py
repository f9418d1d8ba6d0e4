"""A team's periods: calendar months, or sprints.

Each begins where the last one ended, whatever a lead chooses meanwhile. So no retro is in two of them, and
there are no overlapping totals to subtract.
"""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from coach.group_totals import Totals
from storage.records.group import Group, Rhythm

MAX_SPRINT_WEEKS = 4
# A week, less what time zones may take. A shorter period would let a lead pick out the day of one retro.
_SHORTEST = timedelta(days=6)
_HALF_A_DAY = timedelta(hours=12)


@dataclass(frozen=True)
class TeamPeriod:
    name: str
    start: datetime
    end: datetime
    last_day: date


def running(group: Group) -> TeamPeriod:
    """Returns the first period that has not been added up, also if it has ended."""
    if rhythm := group.rhythm:
        start = rhythm.counted_until
        end = _boundary_after(group, rhythm, max(start + _SHORTEST, rhythm.chosen_at))
    else:
        start = month_of(group.founded)
        while f"{start:%Y-%m}" in group.totals:
            start = _next_month(start)
        end = _next_month(start)
    if start == month_of(start) and end == _next_month(start):
        return TeamPeriod(f"{start:%Y-%m}", start, end, (end - _HALF_A_DAY).date())
    first, last = _day(group, start + _HALF_A_DAY), _day(group, end - _HALF_A_DAY)
    return TeamPeriod(f"{first}–{last}", start, end, last)


def choose(group: Group, weeks: int, first_day: date, now: datetime) -> None:
    """Sets sprints of this length, or with no weeks, months. The running period keeps its start."""
    start = running(group).start
    if not group.totals:
        start = max(start, _midnight(group, _day(group, group.founded)))
    group.rhythm = Rhythm(weeks=weeks, first_day=first_day, chosen_at=now, counted_until=start)


def close(group: Group, period: TeamPeriod, totals: Totals | None) -> None:
    group.totals[period.name] = totals
    if group.rhythm:
        group.rhythm.counted_until = period.end


def month_of(moment: datetime) -> datetime:
    moment = moment.astimezone(UTC)
    return datetime(moment.year, moment.month, 1, tzinfo=UTC)


def _boundary_after(group: Group, rhythm: Rhythm, moment: datetime) -> datetime:
    if not rhythm.weeks:
        return _next_month(month_of(moment))
    length = timedelta(weeks=rhythm.weeks)
    return _midnight(
        group, rhythm.first_day + ((_day(group, moment) - rhythm.first_day) // length + 1) * length
    )


def _next_month(month: datetime) -> datetime:
    return month_of(month + timedelta(days=32))


def _day(group: Group, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(group.time_zone)).date()


def _midnight(group: Group, day: date) -> datetime:
    return datetime.combine(day, time(), ZoneInfo(group.time_zone)).astimezone(UTC)
