"""People and groups in the loopback Telegram. A person has the loopback Slack's person's API."""

import secrets
import time

from tests.loopback.slack_people import Screen
from tests.loopback.telegram_rules import keys_of

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}


def paragraph(*text):
    return {"type": "paragraph", "text": list(text)}


def numbered_list(*items):
    """Returns a rich list. The numbers are in each item's label and value, and not in its text."""
    return {
        "type": "list",
        "items": [
            {"label": f"{n}.", "value": n, "type": "1", "blocks": [paragraph(text)]}
            for n, text in enumerate(items, 1)
        ],
    }


class Group(Screen):
    """A group, supergroup, channel or one topic. `place` is its address, as the bot knows it.

    Privacy mode is on: unless `admin`, the bot gets only commands that name it and replies to it, and
    cannot delete.
    """

    def __init__(self, telegram, chat, admin, has_bot, topic=None):
        super().__init__(chat.get("title", "A private topic"), telegram.violations)
        self.chat, self.admin, self.has_bot, self.topic_id = chat, admin, has_bot, topic
        self.title = self.id
        self._telegram = telegram
        telegram.rooms[self.place] = self

    @property
    def place(self):
        return f"{self.chat['id']}/{self.topic_id}" if self.topic_id else str(self.chat["id"])

    def topic(self):
        self.chat["is_forum"] = True
        return Group(self._telegram, self.chat, self.admin, self.has_bot, self._telegram.next_id())

    async def migrate(self, announce=True):
        """The group becomes a supergroup, with a new `place`. Without `announce`, the bot misses the news."""
        telegram, old = self._telegram, self.chat
        self.chat = old | {"id": -(10**12) - telegram.next_id(), "type": "supergroup"}
        telegram.moved[old["id"]] = self.chat["id"]
        telegram.rooms[self.place] = telegram.rooms.pop(str(old["id"]))
        if announce:
            await telegram.deliver(message=telegram.message(old, migrate_to_chat_id=self.chat["id"]))
            await telegram.deliver(message=telegram.message(self.chat, migrate_from_chat_id=old["id"]))


class Person(Screen):
    """A user and their private chat with the bot.

    Each action returns once the bot has confirmed it, or at once if the bot is not polling.
    """

    topic_id = None

    def __init__(self, telegram, user, name=None, language="en"):
        super().__init__(str(user), telegram.violations)
        self.name, self.language, self.dm = name or f"Person {user}", language, str(user)
        self.chat = {"id": int(user), "type": "private", "first_name": self.name}
        self.started = self.blocked = False
        self._telegram = telegram
        telegram.rooms[self.id] = self

    @property
    def user(self):
        language = {"language_code": self.language} if self.language else {}
        return {"id": self.chat["id"], "is_bot": False, "first_name": self.name} | language

    async def start(self, code=""):
        """Presses Start, after following an invitation if there is a `code`. The whole link will do."""
        await self.say(f"/start {code.rpartition('?start=')[2]}".strip())

    def block(self):
        """Blocks the bot, until they next write to it."""
        self.blocked = True

    async def command(self, text="", channel=None, name="/retro", *, anonymous=False):
        addressed = f"{name}@{self._telegram.username}" if channel else name
        await self.say(f"{addressed} {text}".strip(), channel=channel, anonymous=anonymous)

    async def say(self, text, thread=None, *, channel=None, wait=True, anonymous=False, **fields):
        """Sends a message, in reply to the message `thread` if given. `fields` are added to it."""
        return await self._write(({"text": text} if text else {}) | fields, thread, channel, wait, anonymous)

    async def say_rich(self, blocks, thread=None):
        """Sends what the editor makes of a list, a table or a formatted paste: a message with no `text`."""
        return await self.say("", thread, rich_message={"blocks": blocks})

    async def edit_rich(self, ts, blocks):
        kept = self.history[ts]
        rest = {key: value for key, value in kept["raw"].items() if key not in ("text", "entities")}
        kept.update(text="", raw=rest | {"rich_message": {"blocks": blocks}, "edit_date": int(time.time())})
        await self._telegram.deliver(edited_message=kept["raw"])

    def topic(self):
        """Returns a new topic in their private chat, as where the bot's owner has turned topics on."""
        return Group(self._telegram, self.chat, admin=True, has_bot=True, topic=self._telegram.next_id())

    async def upload(self, files, text="", thread=None, *, channel=None, wait=True, **fields):
        """Sends files, given as names and bytes, in albums of up to ten. `fields` change each document."""
        refs, batch = [], secrets.randbelow(10**12)
        for n, (name, content) in enumerate(files.items()):
            document = self._telegram.keep_file(content) | {"file_name": name} | fields
            message = {"document": {key: value for key, value in document.items() if value is not None}}
            message |= {"media_group_id": f"{batch}{n // 10}"} if len(files) > 1 else {}
            message |= {"caption": text} if text and not n else {}
            refs.append(await self._write(message, thread, channel, wait and n == len(files) - 1))
        return refs[0]

    async def photo(self, content=b"\xff\xd8", channel=None):
        sizes = [self._telegram.keep_file(content) | {"width": 90, "height": 90}]
        return await self._write({"photo": sizes}, None, channel, True)

    async def edit(self, ts, text):
        kept = self.history[ts]
        change = {"text" if "text" in kept["raw"] else "caption": text, "edit_date": int(time.time())}
        kept.update(text=text, raw=kept["raw"] | change)
        await self._telegram.deliver(edited_message=kept["raw"])

    async def press(self, message, label, nth=0, *, data=None):
        """Presses the `nth` button with this label. A client may send any `data` in place of the button's."""
        found = [key for key in keys_of(message.raw.get("reply_markup")) if key["text"] == label]
        assert len(found) > nth, f"no button {label!r} number {nth} among {message.buttons}"
        if link := found[nth].get("url"):  # it opens the bot's chat, where they press Start
            assert link.startswith(f"https://t.me/{self._telegram.username}?start=")
            await self.start(link)
            return
        query = {"id": str(self._telegram.next_id()), "from": self.user, "chat_instance": message.channel}
        self._telegram.unanswered.add(query["id"])
        await self._telegram.deliver(
            callback_query=query | {"message": message.raw, "data": data or found[nth]["callback_data"]}
        )

    async def _write(self, content, thread, channel, wait, anonymous=False):
        telegram = self._telegram
        room = telegram.rooms[channel] if channel else self
        sender = {"from": ANONYMOUS_ADMIN, "sender_chat": room.chat} if anonymous else {"from": self.user}
        message = telegram.message(room.chat, room.topic_id, **sender | content)
        if thread:
            answered = room.history[thread]["raw"]
            message["reply_to_message"] = {k: v for k, v in answered.items() if k != "reply_to_message"}
        ref, text = str(message["message_id"]), message.get("text", message.get("caption", ""))
        room.history[ref] = {"user": self.id, "text": text, "raw": message}
        if room is self:
            self.started, self.blocked = True, False
        addressed = message.get("text", "").partition(" ")[0].endswith(f"@{telegram.username}")
        is_reply = message.get("reply_to_message", {}).get("from") == telegram.bot_user
        if room is self or (room.has_bot and (room.admin or is_reply or (text[:1] == "/" and addressed))):
            kind = "channel_post" if room.chat["type"] == "channel" else "message"
            await telegram.deliver(wait=wait, **{kind: message})
        return ref
