"""`/retro usage`: how many people joined, paired and were active, and never who."""

from datetime import timedelta

from coach.group_totals import FLOOR
from handlers.core.context import Context
from handlers.rollout.invitations import is_admin
from storage import adoption

_ACTIVE_WITHIN = timedelta(days=14)


async def show(ctx: Context, args: str) -> None:
    if not is_admin(ctx):
        return
    counts = await adoption.count(ctx.services.database, list(ctx.services.platforms), _ACTIVE_WITHIN)
    if counts.joined < FLOOR:  # an admin knows who the first few are
        lines = ctx.paragraph("usage-too-few", joined=counts.joined, floor=FLOOR)
    else:
        lines = ctx.paragraph(
            "usage",
            joined=counts.joined,
            paired=counts.paired,
            active=counts.active,
            days=_ACTIVE_WITHIN.days,
        )
    ctx.say(lines, ctx.aside("usage-never-who"))
