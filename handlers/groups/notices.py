"""What the bot does about a log, or a stranger's command, in a group's chat."""

from datetime import timedelta

from handlers.core.events import Identity, LogInGroup
from handlers.core.messages import Message
from handlers.groups.context import GroupContext
from handlers.groups.invitations import how_to_join
from storage import people

_ONCE_IN = timedelta(minutes=10)


async def turn_away_log(group_ctx: GroupContext, log: LogInGroup) -> None:
    """Answers a log that was posted in the group's chat.

    The file is never fetched. A reviewer's files are course material, and are left alone.
    """
    platform, database = group_ctx.ref.platform, group_ctx.vault.database
    if log.sender in {member.account for member in await group_ctx.members("reviewer")}:
        return
    removed = await group_ctx.services.platforms[platform].remove(log.place, log.ref)
    key = "log-in-group-removed" if removed else "log-in-group"
    if not await people.is_known(database, platform, log.sender):
        await _tell_everyone(group_ctx, key)  # a bot cannot write first to someone who has not started it
        return
    sender = await people.vault_of(database, platform, log.sender)
    if ctx := await group_ctx.context_of(sender.person, Identity(platform, log.sender)):
        # The files of an album come one by one, and share a message.
        message_key = (
            f"{group_ctx.ref.id[:8]}-{removed}-{group_ctx.now.timestamp() // _ONCE_IN.total_seconds():.0f}"
        )
        ctx.say(ctx.paragraph(key, name=group_ctx.group.name), message_key=message_key)


async def show_the_way_in(group_ctx: GroupContext) -> None:
    if group_ctx.ref.kind == "cohort":
        await _tell_everyone(group_ctx, "stranger-in-group")


async def _tell_everyone(group_ctx: GroupContext, key: str) -> None:
    if group_ctx.is_due(key, _ONCE_IN):
        way_in = [await how_to_join(group_ctx)] if group_ctx.ref.kind == "cohort" else []
        group_ctx.announce(Message([group_ctx.paragraph(key, name=group_ctx.group.name), *way_in]))
