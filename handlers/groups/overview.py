"""Where a cohort stands, for a reviewer who asks for something that is not there yet."""

from coach_prompts.texts import Span
from handlers.core.context import Context
from handlers.core.messages import Block
from handlers.groups.context import GroupContext, deadline_of, example_deadline
from handlers.groups.names import HIDDEN_NAME
from storage.groups.access import name_of, not_submitted
from storage.groups.groups import Member
from storage.records.group import Period


def current_period(group_ctx: GroupContext) -> Period | None:
    """Returns the period with the nearest deadline, or else the last to close."""
    periods = group_ctx.group.periods
    found = sorted((p for p in periods if not p.is_past), key=lambda period: period.deadline)
    found += sorted(periods, key=lambda period: (period.stage == "published", -period.number))
    return next(iter(found), None)


async def who_submitted(
    group_ctx: GroupContext, ctx: Context, period: Period, *, with_all_names: bool = False
) -> tuple[Block, int, int]:
    """Returns the line that names who is missing, and how many have submitted and have not."""

    async def names_of(members: list[Member]) -> str:
        return ", ".join(sorted([await name_of(group_ctx.vault, one) for one in members]))

    done = await (await group_ctx.access(ctx)).submitters(period)
    absent = await not_submitted(group_ctx.vault, period)
    line = ctx.paragraph(
        "cohort-missing",
        name=group_ctx.group.name,
        period=period.name,
        done=len(done),
        total=len(done) + len(absent),
        count=len(absent),
        names=await names_of(absent),
    )
    if done and with_all_names:
        line.spans += [Span("\n"), *ctx.paragraph("cohort-submitted", names=await names_of(done)).spans]
    return line, len(done), len(absent)


async def standings(
    group_ctx: GroupContext, ctx: Context, period: Period, named: dict[Member, str], words: str
) -> list[Block]:
    """Returns where each of these students stands, or with none, that the words name nobody.

    It never tells whether logs wait unsubmitted: those are private.
    """
    group, lines = group_ctx.group, list[Block]()
    for work in await (await group_ctx.access(ctx)).work(period, [one.number for one in named]):
        state = work.record.status if work.record else "submitted" if work.submitted else "missing"
        due = deadline_of(group, period, ctx.catalogue, work.member.number)
        lines.append(ctx.paragraph(f"standing-{state}", student=work.name, period=period.name, due=due))
    if not named and (unknown := HIDDEN_NAME.sub("", words).strip()):
        lines.append(ctx.paragraph("student-unknown", student=unknown, name=group.name))
    return lines


async def what_comes_next(group_ctx: GroupContext, ctx: Context) -> list[Block]:
    """Returns who has submitted to the next deadline and when its drafts come, or how to set a deadline."""
    periods = group_ctx.group.periods
    period = min((one for one in periods if not one.is_past), key=lambda one: one.deadline, default=None)
    if period is None:
        how = ctx.paragraph("cohort-period-how", example=example_deadline(ctx))
        return [
            ctx.paragraph("deadline-none"),
            how,
            group_ctx.buttons(ctx, "missing" if periods else "invite"),
        ]
    line, done, absent = await who_submitted(group_ctx, ctx, period)
    # Ending the period early is not offered beside the reminder, where a thumb could slip.
    step = f"remind {period.number}" if absent else f"review {period.number}" if done else "share"
    return [line, *group_ctx.due_lines(ctx), ctx.paragraph("drafts-come"), group_ctx.buttons(ctx, step)]
