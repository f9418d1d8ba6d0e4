"""What a student can ask of their cohorts: the deadlines, their scores, and a word with the instructor."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from handlers.core.context import Context
from handlers.core.messages import Block, Button, Buttons, Quote
from handlers.groups.context import deadline_of, example_deadline, group_button
from handlers.retro.cohort_actions import score_blocks
from storage import logs
from storage.groups import groups
from storage.groups.groups import GroupRef, Member, key_of
from storage.records.group import Group, Period
from storage.records.upload import Upload

# For this long after a deadline, logs may be late homework, and are not taken for a private retro unasked.
_LATE_WORK_COMES_FOR = timedelta(days=60)


@dataclass(frozen=True)
class Standing:
    """Where a student stands in one period."""

    ref: GroupRef
    group: Group
    member: Member
    period: Period
    is_submitted: bool
    is_approved: bool
    is_extended: bool  # and the extension has not run out

    @property
    def takes_work(self) -> bool:
        return not self.is_approved and (self.period.stage != "published" or self.is_extended)

    @property
    def label(self) -> str:
        return f"{self.ref.id[:8]}.{self.period.number}"

    @property
    def is_missed(self) -> bool:
        return not (self.takes_work or self.is_submitted)


async def cohorts_of(ctx: Context, role: groups.Role = "member") -> list[tuple[GroupRef, Group, Member]]:
    database = ctx.services.database
    return [
        (group_ref, group, member)
        for member in await groups.members(database, person_id=ctx.vault.person, role=role)
        for group_ref in await groups.find(database, id=member.group, kind="cohort")
        if (group := await groups.record_of(database, member.group))
    ]


async def standings(ctx: Context) -> list[Standing]:
    found = []
    for group_ref, group, member in await cohorts_of(ctx):
        for period in group.periods:
            key = key_of(group_ref.id, period.number)
            record = await ctx.vault.cohort_reviews.get(key)
            is_submitted = record is not None or await ctx.vault.submissions.has(key)
            is_approved = record is not None and record.status == "approved"
            is_extended = period.extensions.get(member.number, ctx.now) > ctx.now
            found.append(Standing(group_ref, group, member, period, is_submitted, is_approved, is_extended))
    return found


async def open_periods(ctx: Context) -> list[Standing]:
    return [one for one in await standings(ctx) if one.takes_work]


async def undecided(ctx: Context) -> list[Upload]:
    """Returns the uploads that they have neither submitted nor kept private."""
    return await logs.private_uploads(ctx.vault, ctx.profile.undecided)


async def counts(ctx: Context, uploads: Sequence[Upload]) -> dict[str, int | str]:
    sessions = await logs.read(ctx.vault, uploads)
    projects = ", ".join(sorted({session.project for session in sessions}))
    return {"sessions": len(sessions), "prompts": sum(len(s.prompts) for s in sessions), "projects": projects}


async def submit_buttons(ctx: Context) -> list[Button]:
    return [
        Button(
            ctx.text("button-submit", period=one.period.name, name=one.group.name),
            f"/submit {one.label} {ctx.profile.choice_key}",
            f"{ctx.text('example-submit')} {n}",
        )
        for n, one in enumerate(await open_periods(ctx), 1)
    ]


def private_button(ctx: Context) -> Button:
    return Button(ctx.text("button-private"), "/private", ctx.text("example-private"))


async def waiting_logs(ctx: Context) -> list[Block]:
    """Returns word of the logs that have arrived and could be submitted, with the buttons for that."""
    if not ((uploads := await undecided(ctx)) and (buttons := await submit_buttons(ctx))):
        return []
    line = ctx.paragraph("logs-wait", **await counts(ctx, uploads))
    return [line, Buttons([*buttons, private_button(ctx)])]


async def lately_closed(ctx: Context) -> list[Standing]:
    """Returns the periods that no longer take their work, and for which some may still come."""
    return [
        one
        for one in await standings(ctx)
        if not one.takes_work and ctx.now - one.period.deadline_for(one.member.number) < _LATE_WORK_COMES_FOR
    ]


def more_time_buttons(ctx: Context, closed: list[Standing]) -> list[Button]:
    return [
        group_button(
            ctx, one.ref, ctx.text("button-late", period=one.period.name), f"late {one.period.number}"
        )
        for one in closed
        if one.is_missed
    ]


async def deadline(ctx: Context, args: str) -> None:
    """Tells a student where they stand and what their assignment is, and a reviewer what is due."""
    everything, closed = await standings(ctx), await lately_closed(ctx)
    shown = [one for one in everything if one.takes_work or (one.is_missed and one in closed)]
    is_all_in = not any(one.takes_work and not one.is_submitted for one in shown)
    waiting = await waiting_logs(ctx)
    lines: list[Block] = []
    for one in shown or everything[-1:]:
        lines.append(_standing_line(ctx, one, has_logs=bool(waiting)))
        if one.period.assignment and one.takes_work and (is_all_in or not one.is_submitted):
            lines.append(
                Quote(one.period.assignment, ctx.text("deadline-assignment", period=one.period.name))
            )
    reviewed = await cohorts_of(ctx, "reviewer")
    lines += [
        ctx.paragraph(
            "deadline-set", name=group.name, period=p.name, due=deadline_of(group, p, ctx.catalogue)
        )
        for _, group, _ in reviewed
        for p in group.periods
        if not p.is_past
    ]
    is_student = bool(await cohorts_of(ctx))
    if not lines:
        lines = [ctx.paragraph("deadline-none" if is_student or reviewed else "no-cohort")]
        if reviewed:
            lines.append(ctx.paragraph("cohort-period-how", example=example_deadline(ctx)))
        elif is_student:
            lines.append(ctx.paragraph("deadline-will-come"))
    unreminded = [one for one in shown if one.period.stage == "open" and not one.is_submitted]
    if deadlines := [one.period.deadline for one in unreminded if not one.is_extended]:
        lines.append(ctx.aside("deadline-reminder", days=max((min(deadlines) - ctx.now).days, 1)))
    buttons = [*more_time_buttons(ctx, closed), *ctx.commands("instructor").buttons]
    ctx.say(*lines, *waiting, *([Buttons(buttons)] if is_student else []))


def _standing_line(ctx: Context, one: Standing, *, has_logs: bool) -> Block:
    if one.is_submitted:
        state = "approved" if one.is_approved else "submitted"
    elif one.is_missed:
        state = "missed"
    else:
        state = "late" if one.period.is_past and not one.is_extended else "open"
    due = deadline_of(one.group, one.period, ctx.catalogue, one.member.number)
    return ctx.paragraph(
        f"deadline-{state}", name=one.group.name, period=one.period.name, due=due, logs=int(has_logs)
    )


async def scores(ctx: Context, group_ref: GroupRef, group: Group) -> list[Block]:
    """Returns the scores of their latest approved review in this cohort."""
    for period in reversed(group.periods):
        if blocks := await score_blocks(ctx, key_of(group_ref.id, period.number)):
            return blocks
    waiting, own = await waiting_logs(ctx), [one for one in await standings(ctx) if one.ref == group_ref]
    return [
        ctx.paragraph("cohort-scores-none-yet"),
        ctx.paragraph("faq-when-feedback"),
        *(_standing_line(ctx, one, has_logs=bool(waiting)) for one in own[-1:]),
        *(waiting or [ctx.commands("deadline", "instructor")]),
    ]
