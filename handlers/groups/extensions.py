"""More time for one student. It also opens a period whose group review is out, and never changes that."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from handlers.core.context import Context
from handlers.groups import messages, names
from handlers.groups.context import GroupContext, deadline_of, example_deadline
from handlers.groups.periods import DEADLINE, deadline_in
from storage.groups.access import name_of, record_message, work_in
from storage.groups.groups import Member
from storage.records.group import Period

_USUAL_LENGTH = timedelta(days=3)
_ARGS = re.compile(
    rf"(?:(?P<period>[0-9]{{1,6}})\.(?P<member>[0-9]{{1,6}})|(?P<name>.+?))(?:\s+{DEADLINE})?", re.IGNORECASE
)


async def ask(group_ctx: GroupContext, ctx: Context, student: Member, args: str) -> None:
    """Passes a student's request for more time to the reviewers."""
    group = group_ctx.group
    unfinished = await _unfinished(group_ctx, student)
    if not (period := next((p for p in unfinished if args in ("", str(p.number), p.name)), None)):
        ctx.say(ctx.paragraph("late-not-needed"), ctx.commands("deadline", "instructor"))
    elif messages.may_write(group_ctx, ctx):
        label, who = f"{period.number}.{student.number}", await name_of(group_ctx.vault, student)
        for reviewer in await group_ctx.contexts(await group_ctx.members("reviewer")):
            reviewer.say(
                reviewer.paragraph("late-arrived", student=who, name=group.name, period=period.name),
                group_ctx.buttons(reviewer, f"reply {label}", f"extend {label}"),
            )
        record_message(ctx.vault, group_ctx.ref.id, group)
        ctx.say(ctx.paragraph("late-asked", name=group.name, period=period.name))


async def extend(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    group, found = group_ctx.group, _ARGS.fullmatch(args.strip())
    students = await _students_meant(group_ctx, found) if found else {}
    until = deadline_in(found, ZoneInfo(group.time_zone)) if found and found["day"] else None
    if not (found and students) or (found["day"] and not (until and until > group_ctx.now)):
        ctx.say(ctx.paragraph("extend-how", example=example_deadline(ctx)))
        return
    if len(students) > 1:
        labels = ", ".join(f"{messages.NO_PERIOD}.{one.number} {name}" for one, name in students.items())
        ctx.say(ctx.paragraph("extend-whom", names=labels))
        return
    ((student, name),) = students.items()
    number = int(found["period"] or messages.NO_PERIOD)
    periods = [p for p in await _unfinished(group_ctx, student) if number in (messages.NO_PERIOD, p.number)]
    if not (periods := [p for p in periods if not until or p.is_past or until > p.deadline]):
        ctx.say(ctx.paragraph("extend-nothing", student=name))
        return
    period = periods[0]
    period.extensions = {**period.extensions, student.number: until or _usual_end(group_ctx, period)}
    for theirs in await group_ctx.contexts([student]):
        due = deadline_of(group, period, theirs.catalogue, student.number)
        theirs.say(theirs.paragraph("extended-for-you", name=group.name, period=period.name, due=due))
        group_ctx.offer_waiting_files(theirs)
    due = deadline_of(group, period, ctx.catalogue, student.number)
    ctx.say(
        ctx.paragraph("extended", student=name, name=group.name, period=period.name, due=due),
        *([ctx.aside("extended-after-post")] if period.stage == "published" else []),
    )


async def _students_meant(group_ctx: GroupContext, found: re.Match[str]) -> dict[Member, str]:
    if found["name"]:
        # Digits beside a name are a date that was not understood, unless they are part of the name.
        named, digits = await names.named_in(group_ctx, found["name"]), re.findall(r"\d+", found["name"])
        return {m: name for m, name in named.items() if all(d in f"{name} {m.account}" for d in digits)}
    members = [one for one in await group_ctx.members("member") if one.number == int(found["member"])]
    return {member: await name_of(group_ctx.vault, member) for member in members}


async def _unfinished(group_ctx: GroupContext, student: Member) -> list[Period]:
    """Returns the periods in which they have no approved review, the one with the nearest deadline first."""
    periods = [
        period
        for period in group_ctx.group.periods
        for work in await work_in(group_ctx.vault, period, [student.number])
        if not (work.record and work.record.status == "approved")
    ]
    return sorted(periods, key=lambda period: abs(period.deadline - group_ctx.now))


def _usual_end(group_ctx: GroupContext, period: Period) -> datetime:
    return (group_ctx.now if period.is_past else period.deadline) + _USUAL_LENGTH
