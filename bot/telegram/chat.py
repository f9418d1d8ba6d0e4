"""What the bot sends to Telegram and fetches from it."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from telegram import InputFile, LinkPreviewOptions, MessageEntity, ReplyParameters
from telegram import Message as Sent
from telegram.constants import ChatAction

from bot.chat_common import MAX_ACCOUNT_SECONDS, utf16_length, with_retries
from bot.telegram.connection import Connection
from bot.telegram.download import download
from bot.telegram.errors import Moved, translate_errors
from bot.telegram.limits import FloodLimits
from bot.telegram.render import MAX_CAPTION_LENGTH, Part, render
from handlers.core.chat import SendLater, Undeliverable
from handlers.core.events import Account, File, GroupMoved
from handlers.core.messages import Message

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_UPLOAD_BYTES = 50 * 1024 * 1024
MAX_REMEMBERED_MESSAGES = 1000  # messages whose sent parts are known
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_NO_ACCESS = {"forbidden", "chat_not_found", "no_rights", "topic_not_found", "topic_closed"}
_TYPING_SECONDS = 4.5  # Telegram shows it for five, or until the next message


@dataclass(frozen=True)
class _Outgoing:
    part: Part
    file: InputFile | None = None
    as_photo: bool = False
    silent: bool = False
    reply_to: ReplyParameters | None = None


class TelegramChat:
    """Implements `handlers.core.chat.Platform`.

    `time_scale` is the length of a second in the flood limits; 0 lifts them. `retry_pause` comes before
    the second try of a download.
    """

    def __init__(self, bot: Connection, *, time_scale: float = 1.0, retry_pause: float = 0.5) -> None:
        self._bot = bot
        self._api = bot.api
        self._limits = FloodLimits(time_scale)
        self._retry_pause = retry_pause
        self._sent: dict[int, list[str]] = {}
        self._moved: dict[int, int] = {}

    async def post(self, user: str, message: Message, *, thread: str | None, marker: str, again: bool) -> str:
        """Returns the first part's id. `thread` is not used: each answer would repeat its root."""
        refs = self._refs(user, marker, message)
        if not again:
            refs.clear()
        for outgoing in self._outgoing(message)[len(refs) :]:
            refs.append(await self._send(user, outgoing))
        return refs[0]

    async def update(self, user: str, ref: str, message: Message) -> None:
        """Replaces a message. What does not fit into it follows as new ones."""
        first, *rest = self._outgoing(message)
        if first.file:
            raise Undeliverable("file_in_edit")
        chat = _address(user)[0]
        try:
            await self._paced(
                chat,
                lambda: self._api.edit_message_text(
                    first.part.text,
                    chat,
                    int(ref),
                    entities=first.part.entities,
                    reply_markup=first.part.keyboard,
                    link_preview_options=_NO_PREVIEW,
                ),
            )
        except Undeliverable as refusal:
            if refusal.args[0] != "not_modified":
                raise
        refs = self._refs(user, ref, message)
        for outgoing in rest[len(refs) :]:
            refs.append(await self._send(user, outgoing))

    async def upload_bytes(self, user: str, name: str, content: bytes) -> File:
        chat, outgoing = _address(user)[0], _Outgoing(Part(""), _upload(name, content))
        document = (await self._paced(chat, lambda: self._call(chat, None, outgoing))).document
        if document is None:
            raise Undeliverable("not_a_document")
        return File(document.file_unique_id, name, document.file_size, document.file_id)

    async def download(self, file: File, limit: int) -> bytes:
        return await download(self._api, file, limit, self._retry_pause)

    async def account(self, user: str) -> Account:
        """Returns the name and, if an update has told it, the language. Telegram never tells a time zone."""
        if known := self._bot.accounts.get(user):
            return known
        try:
            with translate_errors():
                found = await asyncio.wait_for(self._api.get_chat(user), MAX_ACCOUNT_SECONDS)
        except (SendLater, Undeliverable):
            return Account()
        return Account(found.full_name or "")

    async def show_home(self, user: str, message: Message) -> None:
        """Telegram has no home page."""

    async def show_typing(self, user: str, thread: str | None, text: str) -> None:
        while True:
            with translate_errors():
                await self._api.send_chat_action(_address(user)[0], ChatAction.TYPING)
            await asyncio.sleep(_TYPING_SECONDS)

    async def remove(self, place: str, ref: str) -> bool:
        try:
            return await with_retries(
                lambda: self._api.delete_message(_address(place)[0], int(ref)),
                self._retry_pause,
                translate_errors,
            )
        except (SendLater, Undeliverable):
            return False

    def accounts_in(self, text: str) -> list[str]:
        """Returns none, since a bot cannot write to someone who has not started it."""
        return []

    def command_in_group(self, command: str) -> str:
        """Under privacy mode, only a command that names the bot is sure to reach it."""
        return f"/retro@{self._bot.username}" if self._bot.username else "/retro"

    def invitation(self, code: str) -> str | None:
        """Returns a link with the code, or None before sign-in and for a code that a link cannot carry."""
        fits = re.fullmatch(r"[A-Za-z0-9_-]{1,64}", code)
        return f"https://t.me/{self._bot.username}?start={code}" if fits and self._bot.username else None

    def _refs(self, user: str, marker: str, message: Message) -> list[str]:
        """The ids of the parts that went out. A chat cannot be read back, so this is all that is known."""
        if len(self._sent) > MAX_REMEMBERED_MESSAGES:
            del self._sent[next(iter(self._sent))]
        return self._sent.setdefault(hash((user, marker, repr(message))), [])

    def _outgoing(self, message: Message) -> list[_Outgoing]:
        parts = render(message.blocks, self._bot.username)
        files = []
        if picture := message.picture:
            files.append(_Outgoing(Part(""), _upload(picture.name, picture.png), as_photo=True))
        if file := message.file:
            files.append(_Outgoing(Part(""), _upload(file.name, file.content)))
        if files and parts and utf16_length(parts[-1].text) <= MAX_CAPTION_LENGTH:
            files[0] = replace(files[0], part=parts.pop())
        if not (parts or files):
            raise Undeliverable("no_text")
        silent, answered = message.purpose == "progress", message.reply_to
        reply_to = ReplyParameters(int(answered), allow_sending_without_reply=True) if answered else None
        return [_Outgoing(part, silent=silent, reply_to=reply_to) for part in parts] + files

    async def _send(self, place: str, outgoing: _Outgoing) -> str:
        """Sends one part, and tries again in another form or place where Telegram's refusal allows."""
        chat, topic = _address(place)
        chat, topic = self._moved.get(chat, chat), topic or self._bot.topics.get(chat)
        try:
            return str((await self._paced(chat, lambda: self._call(chat, topic, outgoing))).message_id)
        except Moved as moved:
            await self._record_move(chat, moved.new)
            return await self._send(f"{moved.new}/{topic or ''}", outgoing)
        except Undeliverable as refusal:
            code, part = refusal.args[0], outgoing.part
            inert = [MessageEntity("pre", 0, utf16_length(part.text))]
            if code == "bad_entities" and part.entities != inert:
                log.warning("Telegram refused a message's styles, so it goes without them.")
                return await self._send(place, replace(outgoing, part=replace(part, entities=inert)))
            if code == "topic_not_found" and self._bot.topics.pop(chat, None):  # they have deleted it
                return await self._send(place, outgoing)
            if code not in _NO_ACCESS and outgoing.as_photo:  # too large or too narrow for a photo
                return await self._send(place, replace(outgoing, as_photo=False))
            if code in _NO_ACCESS and chat < 0:
                remedy = "add the bot there and let it post, or reopen the topic"
                log.error("Cannot post in the Telegram group %s (%s). To mend it, %s.", place, code, remedy)
            raise

    async def _call(self, chat: int, topic: int | None, outgoing: _Outgoing) -> Sent:
        part = outgoing.part
        common: dict[str, Any] = {"message_thread_id": topic, "reply_markup": part.keyboard}
        if not outgoing.file:
            return await self._api.send_message(
                chat,
                part.text,
                entities=part.entities,
                link_preview_options=_NO_PREVIEW,
                disable_notification=outgoing.silent,
                reply_parameters=outgoing.reply_to,
                **common,
            )
        send = self._api.send_photo if outgoing.as_photo else self._api.send_document
        return await send(chat, outgoing.file, part.text or None, caption_entities=part.entities, **common)

    async def _paced(self, chat: int, call: Callable[[], Awaitable[T]]) -> T:
        async with self._limits.wait_to_send(chat):
            with translate_errors():
                return await call()

    async def _record_move(self, old: int, new: int) -> None:
        if self._bot.report_move:
            try:
                await self._bot.report_move(GroupMoved(str(old), str(new)))
            except Exception as error:
                log.error("Could not store that a Telegram group has moved (%s).", type(error).__name__)
                raise SendLater from None
        self._moved[old] = new


def _address(place: str) -> tuple[int, int | None]:
    """Splits `chat/topic` into its ids."""
    chat, _, topic = place.partition("/")
    try:
        return int(chat), int(topic) if topic else None
    except ValueError:
        raise Undeliverable("chat_not_found") from None


def _upload(name: str, content: bytes) -> InputFile:
    if len(content) > MAX_UPLOAD_BYTES:
        raise Undeliverable("too_large")
    return InputFile(content or b"\n", name)  # Telegram refuses an empty file
