"""Where a cohort stands, for a reviewer who asks for something that is not there yet."""

from handlers.core.context import Context
from handlers.core.messages import Block
from handlers.groups.context import GroupContext, example_deadline
from storage.groups.access import name_of, not_submitted
from storage.records.group import Period


async def who_submitted(group_ctx: GroupContext, ctx: Context, period: Period) -> tuple[Block, int, int]:
    """Returns the line that names who is missing, and how many have submitted and have not."""
    done = len(await (await group_ctx.access(ctx)).submitters(period))
    names = sorted(
        [await name_of(group_ctx.vault, one) for one in await not_submitted(group_ctx.vault, period)]
    )
    line = ctx.paragraph(
        "cohort-missing",
        name=group_ctx.group.name,
        period=period.name,
        done=done,
        total=done + len(names),
        count=len(names),
        names=", ".join(names),
    )
    return line, done, len(names)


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
