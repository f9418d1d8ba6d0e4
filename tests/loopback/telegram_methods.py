"""The loopback Telegram's methods. Each takes its arguments and answers, or raises Refused."""

import asyncio
import re
import time
from contextlib import suppress

from tests.loopback.slack_people import Seen, SeenFile, SeenPicture
from tests.loopback.telegram_rules import (
    MAX_DOWNLOAD,
    Refused,
    check_keyboard,
    check_text,
    keys_of,
    live_in,
    need,
)

_GIFTS = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")


class Methods:
    def __init__(self, telegram):
        self._telegram = telegram
        self._polls = 0

    async def getMe(self, args):
        self._telegram.polled_at = time.monotonic()
        return self._telegram.bot_user

    async def getUpdates(self, args):
        telegram = self._telegram
        if telegram.webhook:
            raise Refused(409, "Conflict: can't use getUpdates method while webhook is active")
        telegram.allowed_updates = args.get("allowed_updates", telegram.allowed_updates)
        telegram.pending = [each for each in telegram.pending if each["update_id"] >= args.get("offset", 0)]
        self._polls += 1
        this = self._polls
        telegram.wake_polls()
        telegram.polling += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(args.get("timeout", 0)):
                    while not telegram.pending and this == self._polls:
                        await telegram.changed.wait()
        finally:
            telegram.polling -= 1
            telegram.polled_at = time.monotonic()
        if this != self._polls:
            raise Refused(409, "Conflict: terminated by other getUpdates request")
        return telegram.pending[: min(args.get("limit", 100), 100)]

    async def setMyCommands(self, args):
        for each in args["commands"]:
            need(re.fullmatch("[a-z0-9_]{1,32}", each["command"]), "BOT_COMMAND_INVALID")
            need(1 <= len(each["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        self._telegram.menus[args.get("language_code", "")] = args["commands"]
        return True

    async def answerCallbackQuery(self, args):
        if args["callback_query_id"] not in self._telegram.unanswered:
            raise Refused(400, "Bad Request: query is too old and response timeout expired")
        self._telegram.unanswered.remove(args["callback_query_id"])
        return True

    async def getChat(self, args):
        gifts = {"accepted_gift_types": dict.fromkeys(_GIFTS, False)}
        return self._room(args).chat | {"accent_color_id": 0, "max_reaction_count": 11} | gifts

    async def getFile(self, args):
        if args["file_id"] not in self._telegram.files:
            raise Refused(400, "Bad Request: invalid file_id")
        entry, content = self._telegram.files[args["file_id"]]
        if len(content) > MAX_DOWNLOAD:
            raise Refused(400, "Bad Request: file is too big")
        return entry | {"file_path": f"documents/{entry['file_id']}"}

    async def sendMessage(self, args):
        return self._post(args, self._text(args))

    async def sendDocument(self, args):
        name, content = args["document"]
        need(0 < len(content) <= 50 * 1024 * 1024, "file must be non-empty and at most 50 MB")
        document = self._telegram.keep_file(content) | {"file_name": name}
        shown = {"file": SeenFile(name, content.decode(errors="replace"))}
        return self._post(args, self._caption(args) | {"document": document}, **shown)

    async def sendPhoto(self, args):
        name, content = args["photo"]
        if not content.startswith(b"\x89PNG") or len(content) > 10 * 1024 * 1024:
            raise Refused(400, "Bad Request: IMAGE_PROCESS_FAILED")
        sizes = [self._telegram.keep_file(content) | {"width": 800, "height": 800}]
        return self._post(args, self._caption(args) | {"photo": sizes}, picture=SeenPicture(name, content))

    async def editMessageText(self, args):
        room, before = self._find(args, "edit")
        need(before["from"] == self._telegram.bot_user and "text" in before, "message can't be edited")
        content = self._text(args)
        if all(before.get(key) == content.get(key) for key in ("text", "entities", "reply_markup")):
            raise Refused(400, "Bad Request: message is not modified")
        self._telegram.flood.count(args["chat_id"])
        return self._show(room, {k: v for k, v in before.items() if k != "reply_markup"} | content)

    async def sendChatAction(self, args):
        need("chat_id" in args and args.get("action") == "typing", "wrong parameter action in request")
        return True

    async def deleteMessage(self, args):
        room, message = self._find(args, "delete")
        if args["chat_id"] < 0 and not room.admin and message["from"] != self._telegram.bot_user:
            raise Refused(400, "Bad Request: message can't be deleted")
        del room.history[str(args["message_id"])]
        return True

    def _text(self, args):
        text, entities = args["text"], args.get("entities", [])
        need(text.strip(), "message text is empty")
        previews = not args.get("link_preview_options", {}).get("is_disabled")
        if previews and live_in(text, []):
            self._telegram.violations.append("link previews are on")
        return {"text": text, "entities": entities} | self._checked(args, text, entities, 4096)

    def _caption(self, args):
        text, entities = args.get("caption", ""), args.get("caption_entities", [])
        caption = {"caption": text, "caption_entities": entities} if text else {}
        return caption | self._checked(args, text, entities, 1024)

    def _checked(self, args, text, entities, limit):
        check_text(text, entities, limit)
        check_keyboard(args.get("reply_markup"))
        invitation = f"https://t.me/{self._telegram.username}?start="
        hazards = [f"live text: {it}" for it in live_in(text, entities) if not it.startswith(invitation)]
        self._telegram.violations += hazards + ["a parse mode is set"] * ("parse_mode" in args)
        return {"reply_markup": args["reply_markup"]} if "reply_markup" in args else {}

    def _post(self, args, content, **shown):
        telegram, room = self._telegram, self._room(args)
        telegram.flood.count(args["chat_id"])
        message = telegram.message(room.chat, room.topic_id, **{"from": telegram.bot_user} | content)
        if reply := args.get("reply_parameters"):
            answered = room.history.get(str(reply["message_id"]))
            need(answered or reply.get("allow_sending_without_reply"), "message to be replied not found")
            if answered:
                message["reply_to_message"] = {
                    k: v for k, v in answered["raw"].items() if k != "reply_to_message"
                }
        return self._show(room, message, **shown)

    def _show(self, room, message, **shown):
        ref, text = str(message["message_id"]), message.get("text", message.get("caption", ""))
        room.history[ref] = {"user": "bot", "text": text, "raw": message}
        labels = [key["text"] for key in keys_of(message.get("reply_markup"))]
        room.show(Seen(text, ref, None, str(room.chat["id"]), time.monotonic(), labels, raw=message, **shown))
        return message

    def _find(self, args, verb):
        chat = self._room(args).chat
        for room in self._telegram.rooms.values():
            if room.chat is chat and (kept := room.history.get(str(args["message_id"]))):
                return room, kept["raw"]
        raise Refused(400, f"Bad Request: message to {verb} not found")

    def _room(self, args):
        chat, rooms = args["chat_id"], self._telegram.rooms
        if new := self._telegram.moved.get(chat):
            raise Refused(400, "Bad Request: group chat was upgraded to a supergroup", migrate_to_chat_id=new)
        if not (room := rooms.get(str(chat))):
            raise Refused(400, "Bad Request: chat not found")
        if chat > 0 and room.blocked:
            raise Refused(403, "Forbidden: bot was blocked by the user")
        if chat > 0 and not room.started:
            raise Refused(403, "Forbidden: bot can't initiate conversation with a user")
        if chat < 0 and not room.has_bot:
            raise Refused(403, "Forbidden: bot is not a member of the chat")
        if (topic := args.get("message_thread_id")) and not (room := rooms.get(f"{chat}/{topic}")):
            raise Refused(400, "Bad Request: message thread not found")
        return room
