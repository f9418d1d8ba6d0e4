"""Which entries of the table a person's sentence can lead to, by their roles and where they write."""

from handlers import commands
from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.core.roles import roles_of
from handlers.retro import lifecycle


async def entries(ctx: Context, *, with_points: bool) -> list[Entry]:
    own = await roles_of(ctx)
    # With no review of the cohort's at hand, a complaint is a message to the instructor.
    head = await lifecycle.latest_head(ctx) if "student" in own else None
    return [
        entry
        for entry in commands.TABLE.values()
        if own.intersection(entry.who)
        and (ctx.platform or entry.in_terminal)
        and (with_points or not entry.takes_point)
        and (entry.name != "dispute" or (head and head.cohort))
    ]
