"""A person's roles, which decide what they are offered."""

from handlers.core.context import Context
from handlers.core.entry import Role
from storage.groups import groups


async def roles_of(ctx: Context) -> set[Role]:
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
