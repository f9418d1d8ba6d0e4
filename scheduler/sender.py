"""Drains the outbox: each person's messages in order, none lost and none doubled."""

import asyncio
import logging
from dataclasses import replace

import msgspec

from coach_prompts.texts import Catalogue
from handlers.core.chat import FilesBanned, RecipientBarred, SendLater, Undeliverable
from handlers.core.context import profile_in
from handlers.core.markdown_blocks import blocks_from_markdown
from handlers.core.messages import Aside, Message, Paragraph
from handlers.core.services import Services
from storage import people
from storage.queue import outbox
from storage.queue.outbox import Outgoing
from storage.vault import Vault

log = logging.getLogger(__name__)

_MAX_WAIT = 300
# After these, a plain substitute is tried too. If that arrives, the chat was not at fault.
PATIENT_TRIES = 12  # up to half an hour
# For someone whom the bot may not write to, the wait doubles from a minute to half an hour.
_MAX_BARRED_WAIT = 1800
_MAX_BARRED_TRIES = 150  # three days
_MAX_CHARACTERS_AS_TEXT = 40_000  # about ten messages
_MAX_BYTES_ON_THE_LOOP = 100_000


async def deliver(services: Services, person: str) -> None:
    """Sends until nothing is due. The caller makes sure that no two of these run for one person."""
    vault = await people.open_vault(services.database, person)
    long_barred = False
    while vault and (outgoing := await outbox.take(vault)):
        posted_as = None
        try:
            posted_as = await _send_or_substitute(services, vault, outgoing)
        except Undeliverable as refusal:
            log.warning("Message %d cannot be delivered: %s", outgoing.id, refusal)
        except RecipientBarred:
            # Those that were queued behind an expired message get one try each, or they would pile up.
            long_barred = long_barred or outgoing.tries >= _MAX_BARRED_TRIES
            if not long_barred:
                await outbox.postpone(vault, outgoing, min(60 * 2**outgoing.tries, _MAX_BARRED_WAIT))
                return
            log.warning("Message %d has expired: the bot may still not write to its person", outgoing.id)
        except Exception as error:
            asked = error.seconds if isinstance(error, SendLater) else None
            if not isinstance(error, SendLater):
                log.exception("Message %d could not be sent", outgoing.id)
            await outbox.postpone(vault, outgoing, asked or min(2**outgoing.tries, _MAX_WAIT))
            return
        await outbox.finish(vault, outgoing, posted_as)


async def _send_or_substitute(services: Services, vault: Vault, outgoing: Outgoing) -> str | None:
    """Sends the message, or a plain substitute if it will never go, so that it holds up no others."""
    message, out_of_patience = Message([]), outgoing.tries >= PATIENT_TRIES
    try:
        message = await _open(services, vault, outgoing)
        return await _send(services, outgoing, message)
    except (SendLater, Undeliverable) as error:
        if message.picture and message.picture.optional:  # later messages must not wait for an upload limit
            log.info("Message %d was dropped: the chat would not take its picture", outgoing.id)
            return None
        if not ((message.file or message.picture) and (out_of_patience or isinstance(error, Undeliverable))):
            raise
        is_banned = isinstance(error, FilesBanned)
    except Exception:
        if not out_of_patience:
            raise
        message, is_banned = Message([]), False
    catalogue = services.catalogue.in_language((await profile_in(vault)).language)
    # Under a marker of its own, so that a retry does not take its parts for the original's.
    substitute = replace(outgoing, message_key=f"{outgoing.message_key}-substitute")
    posted_as = await _send(services, substitute, _substitute(catalogue, message, outgoing.id, is_banned))
    level = logging.WARNING if is_banned else logging.ERROR
    log.log(level, "Message %d could not be sent whole, and its person was told", outgoing.id)
    return posted_as


async def _open(services: Services, vault: Vault, outgoing: Outgoing) -> Message:
    """Returns the stored message, or a notice in place of an export that a withdrawal has overtaken."""

    def decode() -> Message:
        return msgspec.json.decode(outbox.body_of(vault, outgoing), type=Message)

    message = (
        await asyncio.to_thread(decode) if len(outgoing.encrypted) > _MAX_BYTES_ON_THE_LOOP else decode()
    )
    # A withdrawal deletes the export's files that are waiting, but not one that is queued just after it.
    if message.file and message.file.revision is not None:
        profile = await profile_in(vault)
        if message.file.revision != profile.revision:
            catalogue = services.catalogue.in_language(profile.language)
            return Message([Paragraph(catalogue.spans("export-stopped"))])
    return message


def _substitute(catalogue: Catalogue, message: Message, number: int, is_banned: bool) -> Message:
    """Returns the message with its file as text if a chat can show that, or else says what is lost."""
    file, attached = message.file, message.file or message.picture
    if file and file.name.endswith(".md") and len(file.text) <= _MAX_CHARACTERS_AS_TEXT:
        notice = Aside(catalogue.spans("file-as-text", name=file.name))
        return Message([*message.blocks, notice, *blocks_from_markdown(file.text)])
    key = "file-banned" if is_banned else "file-not-sent" if attached else "message-not-sent"
    name = attached.name if attached else ""
    return Message([*message.blocks, Paragraph(catalogue.spans(key, name=name, message=str(number)))])


async def _send(services: Services, outgoing: Outgoing, message: Message) -> str | None:
    """Posts or updates the message, and returns the id of a new post."""
    chat = services.chats[outgoing.platform]
    if message.purpose == "home":
        await services.platforms[outgoing.platform].show_home(outgoing.account, message)
        return None
    if outgoing.ref:
        try:
            await chat.update(outgoing.account, outgoing.ref, message)
        except Undeliverable:
            # They may have deleted the receipt that a result was to replace.
            if message.purpose == "progress":
                raise
        else:
            return None
    return await chat.post(
        outgoing.account,
        message,
        thread=outgoing.thread or message.reply_to or None,
        marker=outgoing.message_key,
        again=outgoing.tries > 0,
    )
