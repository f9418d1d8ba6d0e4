"""A cohort's modules or sprints: deadlines, reminders, and who is missing."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from handlers.account.schedule import find_zone, time_of
from handlers.core.context import Context
from handlers.core.events import DraftDue, Envelope
from handlers.core.messages import Block, Message
from handlers.groups import drafts, invitations, names, overview
from handlers.groups.context import GroupContext, deadline_of, example_deadline
from storage.clock import MAX_DRIFT_SECONDS
from storage.groups.access import name_of, not_submitted, work_in
from storage.groups.groups import Member
from storage.queue import outbox
from storage.records.group import Group, Period

REMIND_BEFORE = timedelta(days=1)
_MAX_WAIT_FOR_DRAFTS = timedelta(minutes=15)
_MAX_DRIFT = timedelta(seconds=MAX_DRIFT_SECONDS)
DEADLINE = (
    r"(?P<day>\d{4}-\d\d-\d\d|\d\d?\.\d\d\.\d{4})"
    r"(?:[ T](?:at )?(?P<time>\d{1,2}(?:[:.]\d\d ?(?:[ap]m)?| ?[ap]m))\b)?"
)
_PERIOD = re.compile(rf"(?P<name>.+?)\s+{DEADLINE}(?P<text>\s.*)?", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Asked:
    """The words of `cohort period`."""

    name: str
    deadline: datetime
    assignment: str
    period: Period | None  # that already has this name


def zone_of_deadlines(ctx: Context, group: Group) -> str:
    """Returns the zone in which this reviewer gives a deadline."""
    return ctx.profile.time_zone if ctx.profile.zone_from and not group.zone_chosen else group.time_zone


def asked_for(group_ctx: GroupContext, ctx: Context, args: str) -> Asked | None:
    """Returns what the words ask for, if they give a name and a future deadline."""
    found, group = _PERIOD.fullmatch(args.strip()), group_ctx.group
    deadline = deadline_in(found, ZoneInfo(zone_of_deadlines(ctx, group))) if found else None
    if not (found and deadline and deadline > group_ctx.now):
        return None
    name = " ".join(found["name"].split())[:80]
    period = next((period for period in group.periods if period.name.casefold() == name.casefold()), None)
    return Asked(name, deadline, (found["text"] or "").strip(), period)


async def set_period(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Adds a period.

    The name of an unpublished period moves its deadline, reopening it, or gives it its assignment.
    """
    if (asked := asked_for(group_ctx, ctx, args)) is None:
        ctx.say(*group_ctx.due_lines(ctx), ctx.paragraph("cohort-period-how", example=example_deadline(ctx)))
        return
    group, name, deadline, period = group_ctx.group, asked.name, asked.deadline, asked.period
    zone = group.time_zone = zone_of_deadlines(ctx, group)
    if period and period.stage == "published":
        ctx.say(ctx.paragraph("cohort-period-closed", period=period.name))
        return
    is_news = period is None or period.deadline != deadline
    if period is None:
        group.periods.append(period := Period(number=len(group.periods) + 1, name=name, deadline=deadline))
    period.assignment = asked.assignment or period.assignment
    _move(group_ctx, period, deadline)
    due, length = deadline_of(group, period, ctx.catalogue), len(period.assignment.split())
    typed = f"{deadline.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M}"
    zone_is_a_guess = zone == "UTC" and not (group.zone_chosen or ctx.profile.zone_from)
    ctx.say(
        ctx.paragraph("cohort-period-set", name=group.name, period=name, due=due, words=length, typed=typed),
        *([ctx.paragraph("cohort-zone-unknown")] if zone_is_a_guess else []),
    )
    if is_news:
        await _announce(group_ctx, period)


async def set_zone(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Sets the cohort's time zone.

    Open deadlines keep their hour on the clock, since that is what the reviewer typed.
    """
    if (zone := find_zone(args)) is None:
        ctx.say(ctx.paragraph("cohort-zone-how", name=group_ctx.group.name, zone=group_ctx.group.time_zone))
        return
    old = ZoneInfo(group_ctx.group.time_zone)
    group_ctx.group.time_zone, group_ctx.group.zone_chosen = zone, True
    for period in group_ctx.group.periods:
        deadline = period.deadline.astimezone(old).replace(tzinfo=ZoneInfo(zone))
        if not period.is_past and group_ctx.now < deadline != period.deadline:
            _move(group_ctx, period, deadline)
            await _announce(group_ctx, period)
    ctx.say(ctx.paragraph("cohort-zone-set", name=group_ctx.group.name, zone=zone), *group_ctx.due_lines(ctx))


def _move(group_ctx: GroupContext, period: Period, deadline: datetime) -> None:
    period.deadline, period.closed_at = deadline, None
    period.stage = "open" if deadline - group_ctx.now > REMIND_BEFORE else "reminded"


async def _announce(group_ctx: GroupContext, period: Period) -> None:
    due = deadline_of(group_ctx.group, period, group_ctx.catalogue)
    line = group_ctx.paragraph("cohort-due", name=group_ctx.group.name, period=period.name, due=due)
    group_ctx.announce(Message([line, await invitations.how_to_join(group_ctx)]))
    for student in await group_ctx.everyone("member"):
        student.say(_due(group_ctx, student, period, "cohort-due-here"))


async def repair(group_ctx: GroupContext) -> None:
    """Takes back the steps that a period made because the clock was ahead. Its drafts stay."""
    for period in group_ctx.group.periods:
        closed_at = period.closed_at if period.is_past else None
        if (
            closed_at
            and period.stage != "published"
            and group_ctx.now + _MAX_DRIFT < period.deadline <= closed_at
        ):
            _move(group_ctx, period, period.deadline)
            await _announce(group_ctx, period)
        elif closed_at:
            period.closed_at = min(closed_at, group_ctx.now)
        elif period.stage == "reminded" and period.deadline - group_ctx.now > REMIND_BEFORE + _MAX_DRIFT:
            period.stage = "open"


def next_alarm(group_ctx: GroupContext) -> datetime | None:
    return min(filter(None, map(_next_step, group_ctx.group.periods)), default=None)


async def on_alarm(group_ctx: GroupContext) -> None:
    for period in group_ctx.group.periods:
        if (due := _next_step(period)) is None or due > group_ctx.now:
            continue
        if period.stage == "closed":
            # A draft that failed, or a student who left, must not keep the rest from the reviewer.
            await drafts.announce(group_ctx, period, waiting_no_longer=True)
        elif period.deadline <= group_ctx.now:
            await _close(group_ctx, period)
        else:
            period.stage = "reminded"
            await _remind(group_ctx, period)


async def missing(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Says who has submitted and who has not, and first where each student whom it names stands."""
    period, named = await meant(group_ctx, args)
    if period is None:
        ctx.say(ctx.paragraph("cohort-period-how", example=example_deadline(ctx)))
    else:
        first = await overview.standings(group_ctx, ctx, period, named, args) if named is not None else []
        line, done, absent = await overview.who_submitted(group_ctx, ctx, period, with_all_names=True)
        # Ending the period early is not offered beside the reminder, where a thumb could slip.
        steps = [f"remind {period.number}"] if absent and period.stage != "published" else []
        if period.is_past:
            steps.append("queue")
        elif done and not absent:
            steps.append(f"review {period.number}")
        ctx.say(*first, line, ctx.aside("cohort-missing-unjoined"), group_ctx.buttons(ctx, *steps, "share"))


async def remind(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    period, named = await meant(group_ctx, args)
    if period and period.stage == "published":
        ctx.say(ctx.paragraph("cohort-period-closed", period=period.name))
    elif period and (named is None or await to_remind(group_ctx, period, named)):
        ctx.say(ctx.paragraph("cohort-reminded", count=await _remind(group_ctx, period, named)))
    else:
        ctx.say(ctx.paragraph("cohort-reminded-nobody"))
        await missing(group_ctx, ctx, args)


async def close_now(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Closes a period before its deadline. On one that has closed, it tries again whatever has no draft."""
    period, named = await meant(group_ctx, args)
    if period is None or named is not None:
        ctx.say(ctx.paragraph("cohort-period-how", example=example_deadline(ctx)))
    elif period.stage == "published" and not period.extensions:
        ctx.say(ctx.paragraph("cohort-period-closed", period=period.name))
    else:
        ctx.say(ctx.paragraph("cohort-reviewing", name=group_ctx.group.name, period=period.name))
        await _close(group_ctx, period)


async def meant(group_ctx: GroupContext, words: str) -> tuple[Period | None, dict[Member, str] | None]:
    """Returns the period with this name or number, or else the current one.

    Words that name no period are taken for students' names, and those who have them are returned too.
    """
    periods = group_ctx.group.periods
    if found := [p for p in periods if words.casefold() in (str(p.number), p.name.casefold())]:
        return found[0], None
    return overview.current_period(group_ctx), await names.named_in(group_ctx, words) if words else None


async def to_remind(
    group_ctx: GroupContext, period: Period, named: dict[Member, str] | None
) -> dict[Member, str]:
    """Returns those who have not submitted: of the named ones, or else all who have no extension."""
    absent, soon = await not_submitted(group_ctx.vault, period), max(period.deadline, group_ctx.now)
    if named is not None:
        return {one: name for one, name in named.items() if one in absent}
    return {
        one: await name_of(group_ctx.vault, one) for one in absent if period.deadline_for(one.number) <= soon
    }


def deadline_in(found: re.Match[str], zone: ZoneInfo) -> datetime | None:
    hour = time_of((found["time"] or "23:59").lower().replace(" ", ""))
    try:
        day = date.fromisoformat("-".join(part.zfill(2) for part in reversed(found["day"].split("."))))
        return datetime.combine(day, hour, zone) if hour else None
    except ValueError:
        return None


def _next_step(period: Period) -> datetime | None:
    if period.stage == "closed" and period.closed_at:
        return period.closed_at + _MAX_WAIT_FOR_DRAFTS
    return {"open": period.deadline - REMIND_BEFORE, "reminded": period.deadline}.get(period.stage)


async def _remind(
    group_ctx: GroupContext,
    period: Period,
    named: dict[Member, str] | None = None,
    *,
    only_with_files: bool = False,
) -> int:
    """Reminds those of `to_remind`, and returns how many they are.

    Someone who sent logs and never pressed Submit believes that they are done.
    """
    students = await to_remind(group_ctx, period, named)
    for member in students:
        for student in await group_ctx.contexts([member]):
            if group_ctx.has_files_waiting(student):
                student.say(_due(group_ctx, student, period, "cohort-reminder-unsubmitted", member.number))
                group_ctx.offer_waiting_files(student)
            elif not only_with_files:
                student.say(_due(group_ctx, student, period, "cohort-reminder", member.number))
    return len(students)


async def _close(group_ctx: GroupContext, period: Period) -> None:
    if not period.is_past:
        await _remind(group_ctx, period, only_with_files=True)
    if period.stage != "published":
        period.stage, period.closed_at = "closed", group_ctx.now
    for student in await group_ctx.contexts(
        [work.member for work in await work_in(group_ctx.vault, period) if work.submitted and not work.record]
    ):
        student.later(Envelope(DraftDue(group_ctx.ref.id, period.number), outbox.new_key()))
    await drafts.announce(group_ctx, period)


def _due(group_ctx: GroupContext, ctx: Context, period: Period, key: str, member: int | None = None) -> Block:
    return ctx.paragraph(
        key,
        name=group_ctx.group.name,
        period=period.name,
        due=deadline_of(group_ctx.group, period, ctx.catalogue, member),
    )
