"""Translates Telegram's updates into our events."""

import re
from typing import NamedTuple

from telegram import CallbackQuery, Chat, Message, Update, User
from telegram.ext import filters

from bot.chat_common import Arrival, looks_like_a_log, without_link_label
from bot.telegram.text import text_of
from handlers import commands
from handlers.core.events import Command, Edited, File, GroupMoved, InGroup, Pressed, Said, SaidInGroup

NOBODY = "0"
MAX_REMEMBERED_ALBUMS = 1000
_SERVICE_ACCOUNTS = {1087968824, 136817688, 777000}  # an anonymous admin, a channel, a forwarded channel post
_COMMAND = re.compile(r"/(?P<name>[A-Za-z0-9_]{1,32})(?:@(?P<bot>\w+))?(?:\s+(?P<rest>.*))?", re.DOTALL)
_MEDIA = ("document", "video", "audio", "voice", "video_note", "sticker")


class _Piece(NamedTuple):
    """One message of an album."""

    text: str
    file: File | None


def moved(move: GroupMoved) -> Arrival:
    """Returns a group's move. Telegram tells of it in both groups and in errors: all give the same key."""
    return Arrival(NOBODY, move, f"moved:{move.old}:{move.new}")


class Translator:
    def __init__(self, username: str) -> None:
        self._username = username.lower()
        self._mention = re.compile(rf"(?<![\w/])@{re.escape(username)}\b[,:]?", re.IGNORECASE)
        self._albums: dict[str, dict[int, _Piece]] = {}

    def arrival(self, updates: list[Update]) -> Arrival | None:
        """Translates one update, or those of one album. Returns None for what the bot ignores."""
        update = updates[0]
        if update.callback_query:
            return _pressed(update.callback_query)
        if edited := update.edited_message:
            return self._edited(edited, update.update_id) if edited.chat.type == Chat.PRIVATE else None
        if not update.message:
            return None
        if update.message.chat.type == Chat.PRIVATE:
            return self._private([each.message for each in updates if each.message])
        return self._in_group(update.message)

    def is_anonymous_command(self, message: Message) -> bool:
        return bool(message.sender_chat) and self._command_args(message) is not None

    def _private(self, messages: list[Message]) -> Arrival | None:
        first = messages[0]
        if not (person := _person(first)):
            return None
        # With the last id in it, an album that has grown since it was stored is doubled, not lost.
        key = f"message:{first.chat_id}:{first.message_id}:{messages[-1].message_id}"
        if (args := self._command_args(first)) is not None:
            # Everyone begins with Start. Only updates tell a language, and a worker sees none.
            language = person.language_code if (first.text or "").startswith("/start") else None
            return Arrival(str(person.id), Command(args, language, str(first.message_id)), key)
        pieces = {each.message_id: _piece(each) for each in messages}
        if album := album_of(first):
            self._albums.setdefault(album, pieces)
            if len(self._albums) > MAX_REMEMBERED_ALBUMS:
                del self._albums[next(iter(self._albums))]
        text, files = _joined(pieces)
        answered = first.reply_to_message
        thread = str(answered.message_id) if answered and not answered.forum_topic_created else None
        said = Said(text, str(first.message_id), thread, files, _first_button(answered))
        return Arrival(str(person.id), said, key) if text or files else None

    def _edited(self, message: Message, change: int) -> Arrival | None:
        if message.location:  # a live one moves by edits
            return None
        album = album_of(message)
        pieces = self._albums.get(album, {}) if album else {message.message_id: _piece(message)}
        # Without the rest of its album, an edit would seem to withdraw the other files.
        if message.message_id not in pieces or not (person := _person(message)):
            return None
        pieces[message.message_id] = _piece(message)
        text, files = _joined(pieces)
        edited = Edited(str(min(pieces)), text, [file.id for file in files])
        return Arrival(str(person.id), edited, f"edit:{message.chat_id}:{message.message_id}:{change}")

    def _in_group(self, message: Message) -> Arrival | None:
        chat = str(message.chat_id)
        if message.migrate_to_chat_id:
            return moved(GroupMoved(chat, str(message.migrate_to_chat_id)))
        if message.migrate_from_chat_id:
            return moved(GroupMoved(str(message.migrate_from_chat_id), chat))
        if not (person := _person(message)):
            return None
        place = f"{chat}/{topic}" if (topic := topic_of(message)) else chat
        title, key = message.chat.title or "", f"message:{chat}:{message.message_id}"
        if message.document and looks_like_a_log(message.document.file_name):
            return Arrival(str(person.id), InGroup(place, title, ref=str(message.message_id)), key)
        args = self._command_args(message)
        if args is not None and (commands.find(args) or len(args.split()) < 2):
            return Arrival(str(person.id), InGroup(place, title, args), key)
        # Under privacy mode a mention does not arrive, so a sentence after `/retro@bot` counts as one.
        text, mentions = (args, 1) if args else self._mention.subn("", text_of(message))
        if message.forward_origin or not (mentions or (text and self._is_reply_to_us(message))):
            return None
        said = SaidInGroup(place, text.strip(), str(message.message_id), bool(mentions))
        return Arrival(str(person.id), said, key)

    def _is_reply_to_us(self, message: Message) -> bool:
        """Every message in a topic is a reply to the topic's creation, which is no message of ours."""
        answered = message.reply_to_message
        author = answered.from_user if answered and not answered.forum_topic_created else None
        is_for_another_bot = _COMMAND.fullmatch(text_of(message))
        return bool(author and (author.username or "").lower() == self._username and not is_for_another_bot)

    def _command_args(self, message: Message) -> str | None:
        """What follows `/retro`, if this is a command for this bot. A forwarded one is only a quote."""
        found = _COMMAND.fullmatch("" if message.caption else text_of(message))
        if not found or message.forward_origin or (found["bot"] or self._username).lower() != self._username:
            return None
        name, rest = found["name"].lower(), (found["rest"] or "").strip()
        name = "join" if name == "start" and rest else name
        return without_link_label(rest if name == "retro" else f"{name} {rest}".strip())


def is_written_in_private(update: Update) -> bool:
    """Whether a person sent this message to the bot, as opposed to a notice such as that of a pin."""
    message = update.message
    is_theirs = message and message.chat.type == Chat.PRIVATE and _person(message)
    return bool(is_theirs) and not filters.StatusUpdate.ALL.check_update(update)


def topic_of(message: Message) -> int | None:
    """Returns the topic's id. A chain of replies in a plain supergroup has a thread id too, and is none."""
    return message.message_thread_id if message.is_topic_message else None


def album_of(message: Message | None) -> str | None:
    """Returns the album's key. In a group each file stands alone, since each has to be removed."""
    if message and message.media_group_id and message.chat.type == Chat.PRIVATE:
        return f"{message.chat_id}:{message.media_group_id}"
    return None


def _pressed(query: CallbackQuery) -> Arrival | None:
    if not (query.data and query.message and query.message.chat.id == query.from_user.id):
        return None
    return Arrival(str(query.from_user.id), Pressed(query.data), f"press:{query.id}")


def _first_button(message: Message | None) -> str:
    """Returns the first button's value. With no threads, it tells which retro or student a reply is about."""
    rows = message.reply_markup.inline_keyboard if message and message.reply_markup else ()
    return next((str(key.callback_data or "") for row in rows for key in row), "")


def _person(message: Message) -> User | None:
    user = message.from_user
    return None if not user or message.sender_chat or user.is_bot or user.id in _SERVICE_ACCOUNTS else user


def _piece(message: Message) -> _Piece:
    text = text_of(message)
    media = {"photo.jpg": message.photo[-1]} if message.photo else {k: getattr(message, k) for k in _MEDIA}
    for kind, found in media.items():
        if found:
            # `file_id` fetches a file but may differ from one update to the next.
            lasting_id = f"{message.message_id}-{found.file_unique_id}"
            name = getattr(found, "file_name", None) or kind
            return _Piece(text, File(lasting_id, name, found.file_size, found.file_id))
    return _Piece(text, None)


def _joined(pieces: dict[int, _Piece]) -> tuple[str, list[File]]:
    text = "\n".join(piece.text for piece in pieces.values() if piece.text)
    return text, [piece.file for piece in pieces.values() if piece.file]
