"""How a membership ends, and how a group does."""

from datetime import timedelta

from handlers.core.context import Context
from handlers.core.group_events import GROUP_ACCOUNT
from handlers.core.messages import Buttons
from handlers.groups import names
from handlers.groups.context import GroupContext, group_button
from storage import people
from storage.groups import groups
from storage.groups.access import name_of
from storage.queue import alarms

_CONFIRMED = "yes"
_GONE_BY = timedelta(seconds=10)


async def leave(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    own = await groups.members(
        group_ctx.vault.database, group_id=group_ctx.ref.id, person_id=ctx.vault.person
    )
    if await group_ctx.members("reviewer") == own:
        await close(group_ctx, ctx, "")
    elif args != _CONFIRMED:
        ctx.say(
            ctx.paragraph(f"leave-{group_ctx.ref.kind}", name=group_ctx.group.name),
            group_ctx.buttons(ctx, f"leave {_CONFIRMED}"),
        )
    else:
        # A lead who was also counted stops being counted, and stays the lead.
        for member in [member for member in own if member.role == "member"] or own:
            groups.remove_member(group_ctx.vault, member)
        ctx.say(ctx.paragraph(f"left-{group_ctx.ref.kind}", name=group_ctx.group.name))


async def remove(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Removes a member of a cohort. A team's lead is never shown who is in it, and so cannot."""
    everyone = [
        m
        for m in await groups.members(group_ctx.vault.database, group_id=group_ctx.ref.id)
        if m.person != ctx.vault.person
    ]
    named = {str(member.number): (member, await name_of(group_ctx.vault, member)) for member in everyone}
    if args not in named:
        meant = await names.named_in(group_ctx, args)
        choices = [
            group_button(ctx, group_ctx.ref, f"{number} {name}", f"remove {number}")
            for number, (member, name) in named.items()
            if member in meant or not meant
        ]
        key = "remove-one" if len(meant) == 1 else "remove-whom"
        line = ctx.paragraph(key, name=group_ctx.group.name, student=", ".join(meant.values()))
        ctx.say(line, *([Buttons(choices)] if choices else []))
        return
    member, name = named[args]
    groups.remove_member(group_ctx.vault, member)
    ctx.say(ctx.paragraph("member-removed", student=name, name=group_ctx.group.name))
    for theirs in await group_ctx.contexts([member]):
        theirs.say(theirs.paragraph("removed-from-group", name=group_ctx.group.name))


async def close(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    if args == _CONFIRMED:
        await end(group_ctx)
    else:
        ctx.say(
            ctx.paragraph("close-group", name=group_ctx.group.name, kind=group_ctx.ref.kind),
            group_ctx.buttons(ctx, f"close {_CONFIRMED}"),
        )


async def end(group_ctx: GroupContext) -> None:
    everyone = await groups.members(group_ctx.vault.database, group_id=group_ctx.ref.id)
    for member in everyone:
        groups.remove_member(group_ctx.vault, member)
    for ctx in await group_ctx.contexts(list({member.person: member for member in everyone}.values())):
        ctx.say(ctx.paragraph("group-closed", name=group_ctx.group.name))
    group_ctx.ended = True


async def warn_groups_of_departure(ctx: Context) -> None:
    """Has each of the person's groups check itself once they are gone.

    One with no reviewer left must not go on.
    """
    database = ctx.services.database
    for member in await groups.members(database, person_id=ctx.vault.person):
        for group_ref in await groups.find(database, id=member.group):
            if vault := await people.open_vault(database, group_ref.id):
                alarms.set_to(vault, group_ref.platform, GROUP_ACCOUNT, ctx.now + _GONE_BY)
                await vault.commit()
