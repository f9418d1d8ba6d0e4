"""More time for one student. It also opens a period whose group review is out, and never changes that."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from handlers.core.context import Context
from handlers.core.messages import Block, Buttons
from handlers.groups import messages, names
from handlers.groups.context import GroupContext, deadline_of, example_deadline, group_button
from handlers.groups.periods import DEADLINE, deadline_in
from reports.phrases import Phrases
from storage.groups.access import name_of, record_message, work_in
from storage.groups.groups import Member
from storage.records.group import Period

_USUAL_LENGTH = timedelta(days=3)
_ARGS = re.compile(
    rf"(?:(?P<period>[0-9]{{1,6}})\.(?P<member>[0-9]{{1,6}})|(?P<name>.*?))(?:(?:^|\s+)(?:{DEADLINE}|(?P<days>[1-9][0-9]?)d))?",
    re.I | re.S,
)


@dataclass(frozen=True)
class Extension:
    student: Member
    name: str
    period: Period
    until: datetime


async def ask(group_ctx: GroupContext, ctx: Context, student: Member, args: str) -> None:
    """Passes a student's request for more time to the reviewers."""
    group = group_ctx.group
    unfinished = await _unfinished(group_ctx, student)
    if not (period := next((p for p in unfinished if args in ("", str(p.number), p.name)), None)):
        ctx.say(ctx.paragraph("late-not-needed"), ctx.commands("deadline", "instructor"))
    elif messages.may_write(group_ctx, ctx):
        label, who = f"{period.number}.{student.number}", await name_of(group_ctx.vault, student)
        for reviewer in await group_ctx.everyone("reviewer"):
            reviewer.say(
                reviewer.paragraph("late-arrived", student=who, name=group.name, period=period.name),
                group_ctx.buttons(reviewer, f"reply {label}", f"extend {label}"),
            )
        record_message(ctx.vault, group_ctx.ref.id, group)
        ctx.say(ctx.paragraph("late-asked", name=group.name, period=period.name))


async def asked_for(group_ctx: GroupContext, ctx: Context, args: str) -> Extension | list[Block]:
    """Returns the extension that the words give, or else what to tell the reviewer. It changes nothing."""
    group, found = group_ctx.group, _ARGS.fullmatch(args.strip())
    assert found
    students, is_named = await _students_meant(group_ctx, found)
    zone = ZoneInfo(group.time_zone)
    until = deadline_in(found, zone) if found["day"] else None
    if not students or (found["day"] and not (until and until > group_ctx.now)):
        return [ctx.paragraph("extend-how", example=example_deadline(ctx))]
    if len(students) > 1 or not is_named:
        when = f" {until:%Y-%m-%d %H:%M}" if until else f" {found['days']}d" * bool(found["days"])
        choices = [
            group_button(ctx, group_ctx.ref, name, f"extend {messages.NO_PERIOD}.{one.number}{when}")
            for one, name in students.items()
        ]
        unknown = "" if is_named else names.HIDDEN_NAME.sub("", found["name"] or "").strip()
        return [
            *([ctx.paragraph("student-unknown", student=unknown, name=group.name)] if unknown else []),
            ctx.paragraph("extend-whom-until", until=Phrases(ctx.catalogue, zone).moment(until))
            if until
            else ctx.paragraph("extend-whom", count=int(found["days"] or _USUAL_LENGTH.days)),
            Buttons(choices),
        ]
    ((student, name),) = students.items()
    number = int(found["period"] or messages.NO_PERIOD)
    periods = [p for p in await _unfinished(group_ctx, student) if number in (messages.NO_PERIOD, p.number)]
    if not periods:
        return [ctx.paragraph("extend-nothing", student=name)]
    if not (period := next((p for p in periods if not until or p.is_past or until > p.deadline), None)):
        due = deadline_of(group, periods[0], ctx.catalogue)
        return [
            ctx.paragraph("extend-too-early", student=name, period=periods[0].name, due=due),
            group_ctx.buttons(ctx, f"extend {periods[0].number}.{student.number}"),
        ]
    length = timedelta(days=int(found["days"])) if found["days"] else _USUAL_LENGTH
    return Extension(student, name, period, until or _end_after(length, group_ctx, period))


async def extend(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    if not isinstance(asked := await asked_for(group_ctx, ctx, args), Extension):
        ctx.say(*asked)
        return
    group, student, name, period = group_ctx.group, asked.student, asked.name, asked.period
    period.extensions = {**period.extensions, student.number: asked.until}
    for theirs in await group_ctx.contexts([student]):
        due = deadline_of(group, period, theirs.catalogue, student.number)
        theirs.say(theirs.paragraph("extended-for-you", name=group.name, period=period.name, due=due))
        group_ctx.offer_waiting_files(theirs)
    due = deadline_of(group, period, ctx.catalogue, student.number)
    ctx.say(
        ctx.paragraph("extended", student=name, name=group.name, period=period.name, due=due),
        *([ctx.aside("extended-after-post")] if period.stage == "published" else []),
    )


async def _students_meant(group_ctx: GroupContext, found: re.Match[str]) -> tuple[dict[Member, str], bool]:
    """Returns those who could be meant, and whether they were named. The scrubber may hide a name."""
    everyone = await names.roster(group_ctx)
    if found["member"]:
        return {one: name for one, name in everyone.items() if one.number == int(found["member"])}, True
    words = names.HIDDEN_NAME.sub("", found["name"])
    named = names.among(everyone, words)
    # Digits that are no part of the name are a date that was not understood.
    digits = re.findall(r"\d+", words)
    possible = (named or everyone).items()
    return {one: name for one, name in possible if all(d in f"{name} {one.account}" for d in digits)}, bool(
        named
    )


async def _unfinished(group_ctx: GroupContext, student: Member) -> list[Period]:
    """Returns the periods in which they have no approved review, the one whose end is nearest first."""
    periods = [
        period
        for period in group_ctx.group.periods
        for work in await work_in(group_ctx.vault, period, [student.number])
        if not (work.record and work.record.status == "approved")
    ]
    return sorted(periods, key=lambda p: (abs((p.closed_at or p.deadline) - group_ctx.now), -p.number))


def _end_after(length: timedelta, group_ctx: GroupContext, period: Period) -> datetime:
    return (group_ctx.now if period.is_past else period.deadline) + length
