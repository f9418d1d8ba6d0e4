"""Counts a period's prompts, active minutes and tokens by work item and day."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from coach.signals.quotes import quote
from coach.week.assignment import Stretch, Work, is_housekeeping, split_into_work
from coach.week.endings import SHIPPED, UNFINISHED, ending_of
from coach.week.values import Day, Ending, State, Week, WorkItem
from transcripts.session import Session, Turn, tokens_of

MAX_PAUSE = timedelta(minutes=10)  # a longer one between two turns is not active time
_LEFT_AFTER = timedelta(days=2)  # of other work, with no return to an unfinished item
# Text takes about four characters a token, and the agent's thinking and edits come on top of it.
_MAX_CHARACTERS_PER_TOKEN = 8
_UNDATED = datetime.min.replace(tzinfo=UTC)

_AllWork = dict[Work, list[Stretch]]


def count_week(period: Sequence[Session], context: Sequence[Session], time_zone: str) -> Week:
    """Counts a period, with the time before it. `context` holds its sessions whole, and any others."""
    zone = ZoneInfo(time_zone)
    in_period = {session.id: {turn.n for turn in session.turns} for session in period}
    known = {session.id for session in context}
    all_work = split_into_work([*context, *(session for session in period if session.id not in known)])
    for stretches in all_work.values():
        stretches.sort(key=lambda stretch: stretch.turns[-1].at or _UNDATED)

    week = _count(all_work, lambda session, turn: turn.n in in_period.get(session.id, ()), zone)
    if days := week.days:
        start, end = _dates_before(days[0].date, days[-1].date)

        def is_before(_: Session, turn: Turn) -> bool:
            return turn.at is not None and start <= turn.at.astimezone(zone).date() < end

        # Sessions that only reach back from the period are not the week before: its logs were not read.
        others = (session for session in context if not in_period.get(session.id))
        if any(is_before(session, prompt) for session in others for prompt in session.prompts):
            previous = _count(all_work, is_before, zone)
            week.previous = previous if previous.work else None
    return week


def count_latest_week(sessions: Sequence[Session], time_zone: str) -> Week:
    """Counts the newest calendar week that has a prompt. If no log has times, it counts them all."""
    zone = ZoneInfo(time_zone)
    prompts = (prompt for session in sessions for prompt in session.prompts if not is_housekeeping(prompt))
    if (newest := max((prompt.at for prompt in prompts if prompt.at), default=None)) is None:
        return count_week(sessions, sessions, time_zone)
    start = datetime.combine(monday_of(newest.astimezone(zone).date()), time(), zone)
    period = [s.with_turns([turn for turn in s.turns if turn.at and turn.at >= start]) for s in sessions]
    return count_week(period, sessions, time_zone)


def main_day(week: Week) -> date | None:
    """Returns the Monday of the calendar week that the period is named after.

    That is the week with most of the prompts of its last seven days, so a Monday morning does not rename it.
    """
    days = week.days
    recent = [day for day in days if (days[-1].date - day.date).days < 7]
    prompts: Counter[date] = Counter()
    for day in reversed(recent):
        prompts[monday_of(day.date)] += day.prompts
    return prompts.most_common(1)[0][0] if prompts else None


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _dates_before(first: date, last: date) -> tuple[date, date]:
    """Returns the first day of the time to compare with, and the day after its last."""
    end = monday_of(first) if monday_of(first) == monday_of(last) else first
    return end - timedelta(weeks=max(1, round(((last - first).days + 1) / 7))), end


def _count(all_work: _AllWork, holds: Callable[[Session, Turn], bool], zone: ZoneInfo) -> Week:
    held: _AllWork = {}
    for work, stretches in all_work.items():
        cut = [replace(s, turns=[turn for turn in s.turns if holds(s.session, turn)]) for s in stretches]
        cut = [stretch for stretch in cut if stretch.turns]
        if any(stretch.prompt for stretch in cut):
            held[work] = cut
    seconds = _active_seconds(held, zone)
    end = max((stretches[-1].turns[-1].at or _UNDATED for stretches in held.values()), default=_UNDATED)
    items = [_item(work, cut, all_work[work], seconds[work.id], end, zone) for work, cut in held.items()]
    return Week(time_zone=zone.key, work=sorted(items, key=lambda item: (-item.prompts, -item.minutes)))


def _active_seconds(held: _AllWork, zone: ZoneInfo) -> dict[str, dict[date, float]]:
    """Returns the active time by work item and day.

    All sessions are on one timeline, so time in two at once counts once.
    """
    timeline = sorted(
        (turn.at, work.id)
        for work, stretches in held.items()
        for stretch in stretches
        for turn in stretch.turns
        if turn.at
    )
    seconds: dict[str, dict[date, float]] = defaultdict(lambda: defaultdict(float))
    for (before, _), (at, id) in pairwise(timeline):
        if at - before <= MAX_PAUSE:
            seconds[id][at.astimezone(zone).date()] += (at - before).total_seconds()
    return seconds


def _item(
    work: Work,
    stretches: list[Stretch],
    whole: list[Stretch],
    seconds: dict[date, float],
    period_end: datetime,
    zone: ZoneInfo,
) -> WorkItem:
    """Makes a work item from its stretches in the period. `whole` has those outside it too."""
    prompts = [(stretch.session, stretch.prompt) for stretch in stretches if stretch.prompt]
    by_day = Counter(prompt.at.astimezone(zone).date() for _, prompt in prompts if prompt.at)
    days = [Day(day, by_day[day], round(seconds.get(day, 0) / 60)) for day in sorted({*by_day, *seconds})]
    last = stretches[-1].turns[-1].at or _UNDATED
    ending, evidence = ending_of(stretches)
    later = (s for s in whole if s.prompt and s.prompt.text.strip() and (s.prompt.at or _UNDATED) > last)
    if ending not in SHIPPED and (resumed := next(later, None)):
        ending, evidence = "continued", quote(resumed.session, resumed.turns[0])
    own_prompts = [(session, prompt) for session, prompt in prompts if session.project == work.project]
    opening = [quote(session, prompt) for session, prompt in own_prompts[:1] if prompt.text.strip()]
    return WorkItem(
        id=work.id,
        kind=work.kind,
        name=work.name,
        project=work.project,
        other_projects=sorted({stretch.session.project for stretch in whole} - {work.project}),
        prompts=len(prompts),
        minutes=sum(day.minutes for day in days),
        days=[day for day in days if day.prompts or day.minutes],
        tokens=tokens_of([turn for stretch in stretches for turn in stretch.turns]),
        tokens_incomplete=_are_tokens_incomplete(stretches),
        state=_state(ending, idle=period_end - last),
        ending=ending,
        last=evidence.at if evidence else None,
        # It holds words of its own project only, so that removing another leaves none of them.
        evidence=[evidence] if evidence and evidence.project == work.project else [],
        named_in=work.named_in,
        opening=[work.named_by] if work.named_by else opening,
        references=list(dict.fromkeys(name for stretch in stretches for name in stretch.references)),
        sessions=list(dict.fromkeys(stretch.session.id for stretch in stretches)),
        keys=[turn.key for stretch in stretches for turn in (stretch.turns[0], stretch.turns[-1])],
    )


def _state(ending: Ending, idle: timedelta) -> State:
    if ending in SHIPPED:
        return "shipped"
    if ending in UNFINISHED:
        return "left" if idle >= _LEFT_AFTER else "open"
    return "open" if ending == "continued" else "not_visible"


def _are_tokens_incomplete(stretches: list[Stretch]) -> bool:
    """Whether some session counts far fewer output tokens than the agent's replies alone would take."""
    written: Counter[str] = Counter()
    counted: Counter[str] = Counter()
    for stretch in stretches:
        if stretch.prompt:  # which holds the stretch's count
            written[stretch.session.id] += sum(len(t.text) for t in stretch.turns if t.role == "agent")
            counted[stretch.session.id] += sum(t.tokens.output for t in stretch.turns if t.tokens)
    return any(written[id] > _MAX_CHARACTERS_PER_TOKEN * counted[id] for id in written)
