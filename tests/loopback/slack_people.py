"""A person in the loopback Slack: what they can do, and what they see."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.loopback.slack_rules import encode


class SeenFile(NamedTuple):
    name: str
    text: str


class SeenPicture(NamedTuple):
    name: str
    png: bytes


@dataclass(eq=False)
class Seen:
    """A message of the bot's as it stood at one moment. `posted_at` is on `time.monotonic`'s clock."""

    text: str
    ts: str
    thread_ts: str | None
    channel: str
    posted_at: float
    buttons: list[str] = field(default_factory=list)  # their labels
    file: SeenFile | None = None
    picture: SeenPicture | None = None
    ephemeral: bool = False
    raw: dict = field(default_factory=dict, repr=False)


class Screen:
    """What one conversation shows."""

    def __init__(self, name, violations):
        self.id = name
        self.history = {}  # ts: message, the person's and the bot's, as Slack stores them
        self.is_limited = False  # a free plan hides some of it
        self.shown = []  # each post, update and ephemeral message of the bot's, in order
        self._violations = violations
        self._returned = set()
        self._news = asyncio.Event()

    @property
    def messages(self):
        """The bot's messages in the DM and its threads as they now stand, oldest first."""
        latest = {seen.ts: seen for seen in self.shown if not seen.ephemeral}
        return [seen for ts, seen in latest.items() if ts in self.history]

    @property
    def ephemerals(self):
        return [seen for seen in self.shown if seen.ephemeral]

    def show(self, seen):
        self.shown.append(seen)
        self._news.set()

    async def sees(self, text="", timeout=10.0):
        """Waits for and returns the first post, update or ephemeral with `text` that was not returned before.

        `text` may be a pattern. A file's name counts as part of its message.
        """
        pattern = text if isinstance(text, re.Pattern) else re.compile(re.escape(text))
        try:
            async with asyncio.timeout(timeout):
                while True:
                    for seen in self.shown:
                        readable = "\n".join([seen.text, *_names(seen)])
                        if seen not in self._returned and pattern.search(readable):
                            self._returned.add(seen)
                            return seen
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError(
                f"{self.id} did not see {text!r} within {timeout} s.\n{self.transcript()}\n"
                f"Violations: {self._violations}"
            ) from None

    def transcript(self):
        lines = {ts: f"{each['user']}: {each['text']}" for ts, each in self.history.items()}
        for seen in [*self.messages, *self.ephemerals]:
            extras = [*seen.buttons, *_names(seen)]
            who = "bot, ephemeral" if seen.ephemeral else "bot"
            lines[seen.ts] = f"{who}: {seen.text}" + "".join(f" [{each}]" for each in extras)
        threaded = {ts for ts, each in self.history.items() if each.get("thread_ts", ts) != ts}
        return "\n".join(("  ↳ " if ts in threaded else "") + lines[ts] for ts in sorted(lines))


def tombstone(root):
    """Returns what Slack shows in place of a deleted message that has replies."""
    kept = {key: root[key] for key in ("type", "ts", "thread_ts", "reply_count", "latest_reply")}
    return kept | {"subtype": "tombstone", "user": "USLACKBOT", "text": "This message was deleted."}


def _names(seen):
    return [each.name for each in (seen.file, seen.picture) if each]


class Channel(Screen):
    """A channel, with the id `place`. The bot is in it while `has_bot` is true."""

    def __init__(self, slack, place, title, has_bot, private):
        super().__init__(place, slack.violations)
        self.place, self.title, self.has_bot, self.private = place, title, has_bot, private
        self.kind = "group" if private else "channel"
        self.scope_prefix = f"{self.kind}s"


class Person(Screen):
    """A member and their DM with the bot.

    Each action returns once the bot has acknowledged it, or at once if the bot is not connected.
    """

    kind = scope_prefix = "im"

    def __init__(self, slack, user, tz, name=None, language="en-US"):
        super().__init__(user, slack.violations)
        self.tz, self.name, self.language = tz, name or user, language
        self.team = slack.team  # another, for someone in a channel that is shared with their company
        self.dm = self.place = f"D{user}"
        self.homes = Screen(f"{user}'s Home tab", slack.violations)  # every version of it, with `sees`
        self._slack = slack

    @property
    def home(self):
        """The Home tab as it now stands, or None. It can be pressed like a message."""
        return self.homes.shown[-1] if self.homes.shown else None

    async def open_home(self, tab="home"):
        event = {"type": "app_home_opened", "user": self.id, "channel": self.dm, "tab": tab}
        await self._acknowledged(self._slack.event(event | {"event_ts": self._slack.next_ts()}))

    async def command(self, text="", channel=None, name="/retro"):
        """Types the command, in the DM by default. Returns the ephemeral answer, if there is one."""
        channel = channel or self.dm
        room = self._slack.channels.get(channel)
        title = "general" if not room else "privategroup" if room.private else room.title
        envelope = await self._interact(
            "slash_commands",
            {
                "team_id": self._slack.team,
                "channel_id": channel,
                "channel_name": "directmessage" if channel.startswith("D") else title,
                "user_id": self.id,
                "command": name,
                "text": re.sub(r"&lt;(@\w+\|\w+)&gt;", r"<\1>", encode(text)),  # a picked name
                "is_enterprise_install": "false",
            },
        )
        if not envelope.answer:
            return None
        if envelope.answer.get("response_type") == "in_channel":
            self._slack.violations.append("a command was answered for the whole channel to see")
        return self._slack.show_ephemeral(self, channel, envelope.answer["text"])

    async def press(self, message, label, nth=0):
        """Presses the `nth` button with this label. The message may be someone else's."""
        found = [
            button | {"block_id": block["block_id"]}
            for block in message.raw.get("blocks", [])
            if block["type"] == "actions"
            for button in block["elements"]
            if button["text"]["text"] == label
        ]
        assert len(found) > nth, f"no button {label!r} number {nth} among {message.buttons}"
        container = {"type": "message", "message_ts": message.ts, "channel_id": message.channel}
        where = {
            "channel": {"id": message.channel, "name": "directmessage"},
            "container": container | ({"thread_ts": message.thread_ts} if message.thread_ts else {}),
            "message": message.raw,
        }
        if message.raw["type"] == "home":
            where = {"container": {"type": "view", "view_id": message.raw["id"]}, "view": message.raw}
        await self._interact(
            "interactive",
            {
                "type": "block_actions",
                "user": {"id": self.id, "team_id": self.team},
                "team": {"id": self._slack.team},
                "actions": [found[nth] | {"action_ts": self._slack.next_ts()}],
            }
            | where,
        )

    async def say(self, text, thread=None, *, channel=None, broadcast=False, wait=True):
        """Sends a message and returns its `ts`, or None if Slack's client does not send it."""
        if thread and (command := re.match(r"/\w+(?!\S)", text)):
            notice = f"{command[0]} is not supported in threads. Sorry!"
            self._slack.show_ephemeral(self, channel or self.dm, notice, thread)
            return None
        extra = {"subtype": "thread_broadcast"} if broadcast else {}
        return await self._write(text, thread, extra, wait, channel)

    async def upload(self, files, text="", thread=None, *, channel=None, wait=True, **fields):
        """Sends files, given as names and bytes. `fields` change each entry, such as `is_external=True`."""
        entries = [
            self._slack.keep_file(name, content, **fields).in_event() for name, content in files.items()
        ]
        return await self._write(text, thread, {"subtype": "file_share", "files": entries}, wait, channel)

    async def edit(self, ts, text):
        await self._change(ts, text=encode(text), edited={"user": self.id, "ts": self._slack.next_ts()})

    async def unfurl(self, ts):
        """Slack adds a link preview to the person's message."""
        await self._change(ts, attachments=[{"id": 1, "title": "A preview"}])

    async def delete_file(self, ts, name):
        entries = self.history[ts]["files"]
        gone = next(each["id"] for each in entries if each.get("name") == name)
        self._slack.files[gone].deleted = True
        await self._change(
            ts, files=[{"id": gone, "mode": "tombstone"} if e["id"] == gone else e for e in entries]
        )

    async def delete(self, ts):
        before = self.history[ts]
        for entry in before.get("files", []):
            self._slack.files[entry["id"]].deleted = True
        if before.get("reply_count"):
            await self._acknowledged(self._slack.replace(self, tombstone(before)))
        else:
            del self.history[ts]
            event = {
                "subtype": "message_deleted",
                "deleted_ts": ts,
                "previous_message": before,
                "hidden": True,
            }
            await self._acknowledged(self._slack.announce(self, event | {"ts": self._slack.next_ts()}))

    async def _write(self, text, thread, extra, wait, channel):
        room = self._slack.channels[channel] if channel else self
        text = encode(text).replace("@retrocoach", f"<@{self._slack.bot_user}>")  # as the client completes it
        message, envelope = self._slack.store(room, {"user": self.id, "text": text} | extra, thread)
        if wait:
            await self._acknowledged(envelope)
        return message["ts"]

    async def _change(self, ts, **changes):
        await self._acknowledged(self._slack.replace(self, self.history[ts] | changes))

    async def _acknowledged(self, envelope):
        if envelope and self._slack.socket.open.is_set():
            await envelope.tried.wait()

    async def _interact(self, kind, payload):
        await self._slack.connected()
        trigger = {"trigger_id": self._slack.next_ts(), "response_url": f"{self._slack.url}/response"}
        envelope = self._slack.socket.send(kind, payload | trigger)
        await envelope.tried.wait()
        return envelope
