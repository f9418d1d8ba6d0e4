"""A cohort's modules or sprints: deadlines, reminders, and who is missing."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from handlers.desk import Desk
from handlers.events import DraftDue, Envelope
from handlers.groups import queue
from handlers.groups.desk import GroupDesk, deadline_of
from handlers.messages import Block, Message
from storage import outbox
from storage.group_access import ReviewerAccess, work_in
from storage.group_records import Period

REMIND_BEFORE = timedelta(days=1)
_PERIOD = re.compile(
    r"(?P<name>.+?)\s+(?P<day>\d{4}-\d\d-\d\d)(?:[ T](?P<time>\d\d:\d\d))?(?P<text>\s.*)?", re.DOTALL
)


async def set_period(at: GroupDesk, desk: Desk, words: str) -> None:
    """The name of an existing period moves its deadline, or gives it its assignment."""
    found, group = _PERIOD.fullmatch(words.strip()), at.group
    try:
        local = datetime.fromisoformat(f"{found['day']}T{found['time'] or '23:59'}" if found else "")
    except ValueError:
        found = None
    if not found or (deadline := local.replace(tzinfo=ZoneInfo(desk.profile.time_zone))) <= at.now:
        desk.say(desk.paragraph("cohort-period-how"))
        return
    name, group.time_zone = " ".join(found["name"].split())[:80], desk.profile.time_zone
    period = next((period for period in group.periods if period.name.casefold() == name.casefold()), None)
    if period and period.is_past:
        desk.say(desk.paragraph("cohort-period-closed", period=period.name))
        return
    is_news = period is None or period.deadline != deadline
    if period is None:
        group.periods.append(period := Period(number=len(group.periods) + 1, name=name, deadline=deadline))
    period.deadline, period.assignment = deadline, (found["text"] or "").strip() or period.assignment
    period.stage = "open" if deadline - at.now > REMIND_BEFORE else "reminded"
    due = deadline_of(group, period, desk.words)
    desk.say(desk.paragraph("cohort-period-set", period=name, due=due, words=len(period.assignment.split())))
    if is_news:
        at.announce(
            Message(
                [
                    at.paragraph(
                        "cohort-due", name=group.name, period=name, due=deadline_of(group, period, at.words)
                    )
                ]
            )
        )
        for student in await at.desks(await at.members("member")):
            student.say(_due(at, student, period, "cohort-due"))


def due_lines(at: GroupDesk, desk: Desk) -> list[Block]:
    return [_due(at, desk, period, "cohort-due") for period in at.group.periods if not period.is_past]


def next_alarm(at: GroupDesk) -> datetime | None:
    waiting = [period for period in at.group.periods if not period.is_past]
    return min((p.deadline - REMIND_BEFORE * (p.stage == "open") for p in waiting), default=None)


async def on_alarm(at: GroupDesk) -> None:
    for period in at.group.periods:
        if not period.is_past and period.deadline <= at.now:
            await _close(at, period)
        elif period.stage == "open" and period.deadline - REMIND_BEFORE <= at.now:
            period.stage = "reminded"
            await _remind(at, period)


async def missing(at: GroupDesk, desk: Desk, words: str) -> None:
    if period := _current(at, desk):
        work = await (await ReviewerAccess.of(at.vault, at.group, desk.vault.person)).work(period)
        names = sorted(one.name for one in work if not one.submitted)
        line = desk.paragraph(
            "cohort-missing",
            period=period.name,
            done=len(work) - len(names),
            total=len(work),
            count=len(names),
            names=", ".join(names),
        )
        desk.say(
            line,
            desk.aside("cohort-missing-unjoined"),
            at.buttons(desk, "remind", "queue" if period.is_past else "review"),
        )


async def remind(at: GroupDesk, desk: Desk, words: str) -> None:
    if period := _current(at, desk):
        desk.say(desk.paragraph("cohort-reminded", count=await _remind(at, period)))


async def close_now(at: GroupDesk, desk: Desk, words: str) -> None:
    """Never the next period because a button of the last one was pressed again."""
    period = _current(at, desk)
    if period and period.is_past:
        await queue.show(at, desk, "")
    elif period:
        desk.say(desk.paragraph("cohort-reviewing", period=period.name))
        await _close(at, period)


def _current(at: GroupDesk, desk: Desk) -> Period | None:
    period = next((period for period in at.group.periods if period.stage != "published"), None)
    if period is None:
        desk.say(desk.paragraph("cohort-period-how"))
    return period


async def _remind(at: GroupDesk, period: Period) -> int:
    students = await at.desks([work.member for work in await work_in(at.vault, period) if not work.submitted])
    for student in students:
        student.say(_due(at, student, period, "cohort-reminder"))
    return len(students)


async def _close(at: GroupDesk, period: Period) -> None:
    period.stage = "closed"
    for student in await at.desks(
        [work.member for work in await work_in(at.vault, period) if work.submitted]
    ):
        student.later(Envelope(DraftDue(at.home.id, period.number), outbox.new_slot()))
    await queue.announce_if_complete(at, period)


def _due(at: GroupDesk, desk: Desk, period: Period, key: str) -> Block:
    return desk.paragraph(
        key, name=at.group.name, period=period.name, due=deadline_of(at.group, period, desk.words)
    )
