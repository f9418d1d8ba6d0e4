"""Which entries of the table a person's sentence can lead to, by their roles and where they write."""

from handlers import commands
from handlers.core.context import Context
from handlers.core.entry import Entry, Role
from handlers.retro import lifecycle
from storage.groups import groups


async def entries(ctx: Context, *, with_points: bool) -> list[Entry]:
    own = await roles(ctx)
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


async def roles(ctx: Context) -> set[Role]:
    database, found = ctx.services.database, set[Role](["anyone"])
    if ctx.who in ctx.services.admins:
        found.update(["admin", "founder"])
    if ctx.profile.may_start_groups:
        found.add("founder")
    for member in await groups.members(database, person_id=ctx.vault.person):
        for group in await groups.find(database, id=member.group):
            if member.role == "reviewer":
                found.add("reviewer" if group.kind == "cohort" else "lead")
            else:
                found.add("student" if group.kind == "cohort" else "member")
    if found.isdisjoint(["student", "reviewer"]):
        found.add("outsider")
    return found
