"""Marks the messages that show a week, so that they can be removed before they are sent."""

from handlers.core.context import Context
from storage.queue import outbox

_MESSAGE_KIND = "week"


def message_key() -> str:
    """Returns a key for a message that shows work items, by which `drop_unsent` finds it."""
    return outbox.new_key_of_kind(_MESSAGE_KIND)


async def drop_unsent(ctx: Context) -> None:
    """Deletes the weeks that wait to be sent, at once, since no wording can be taken out of a picture."""
    await outbox.drop_unsent(ctx.vault, _MESSAGE_KIND)
