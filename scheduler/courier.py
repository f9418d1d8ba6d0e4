"""Drains the outbox: each person's messages in order, none lost and none doubled."""

import logging

import msgspec

from handlers.chat import SendLater, Undeliverable
from handlers.messages import Message
from handlers.services import Services
from storage import outbox, people

log = logging.getLogger(__name__)

_LONGEST_WAIT = 300


async def deliver(services: Services, person: str) -> None:
    """Sends until nothing is due. The caller makes sure that no two of these run for one person."""
    vault = await people.open_vault(services.database, person)
    while vault and (outgoing := await outbox.take(vault)):
        chat, posted_as = services.chats[outgoing.platform], None
        message = msgspec.json.decode(outgoing.body, type=Message)
        try:
            if message.purpose == "home":
                await services.platforms[outgoing.platform].show_home(outgoing.account, message)
            elif outgoing.ref:
                await chat.update(outgoing.account, outgoing.ref, message)
            else:
                posted_as = await chat.post(
                    outgoing.account,
                    message,
                    thread=outgoing.thread,
                    marker=outgoing.slot,
                    again=outgoing.tries > 0,
                )
        except SendLater as later:
            await outbox.postpone(vault, outgoing, later.seconds or min(2**outgoing.tries, _LONGEST_WAIT))
            return
        except Undeliverable as refusal:
            log.warning("Message %d cannot be delivered: %s", outgoing.id, refusal)
        await outbox.finish(vault, outgoing, posted_as)
