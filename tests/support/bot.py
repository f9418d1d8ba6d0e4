"""The real handlers and store behind a chat that only records, on a clock that a test can move."""

import itertools
import re
from dataclasses import dataclass, field, replace
from datetime import timedelta

import psycopg

from bot.slack.markup import mentioned_ids
from bot.wiring import SAMPLE_LOGS
from coach.models.claude import Claude
from coach_prompts.prompts import Prompts
from coach_prompts.texts import Catalogue, plain
from handlers.core.chat import DownloadFailed
from handlers.core.events import Account, Command, Deleted, Edited, File, Identity, Pressed, Said
from handlers.core.group_events import tell_group
from handlers.core.messages import Buttons, Quote
from handlers.core.services import Provider, Services
from handlers.intake import receive
from scheduler.alarms import tick
from scheduler.inline import run_inline
from storage import devices, people
from storage.database import Database
from storage.queue import attempts, outbox
from tests.support.logs import FRIDAY, WEEK
from transcripts.scrub import Scrubber


def as_text(message):
    def line(block):
        if isinstance(block, Quote):
            return f"> {block.text} ({block.source})"
        return (
            " ".join(f"[{b.label}]" for b in block.buttons)
            if isinstance(block, Buttons)
            else plain(block.spans)
        )

    return "\n".join(map(line, message.blocks))


def everything_in(url):
    names = (
        "SELECT table_schema || '.' || table_name FROM information_schema.tables"
        " WHERE table_schema IN ('public', 'dbos')"
    )
    with psycopg.connect(url) as connection:
        tables = [name for (name,) in connection.execute(names)]
        values = [value for name in tables for row in connection.execute(f"TABLE {name}") for value in row]
    return b"\n".join(value if isinstance(value, bytes) else str(value).encode() for value in values)


@dataclass
class RecordingChat:
    sent: list = field(default_factory=list)  # (user, message, thread)
    files: dict = field(default_factory=dict)
    fetched: list = field(default_factory=list)
    removed: list = field(default_factory=list)
    zone: str = "UTC"

    async def post(self, user, message, *, thread, marker, again):
        self.sent.append((user, message, thread))
        return f"posted-{marker}"

    async def update(self, user, ref, message):
        self.sent.append((user, message, None))

    async def download(self, file, limit):
        self.fetched.append(file.name)
        if isinstance(content := self.files[file.id], DownloadFailed):
            raise content
        return content

    async def account(self, user):
        return Account(user, self.zone)

    async def remove(self, place, ref):
        self.removed.append(ref)
        return True

    async def show_typing(self, user, thread, text):
        pass

    def accounts_in(self, text):
        return mentioned_ids(text)

    def command_in_group(self, command):
        return command

    def invitation(self, code):
        return None

    async def show_home(self, user, message):
        self.sent.append((user, message, None))


class Bot:
    def __init__(self, home, cache_dir, url=None):
        self.url = url
        self.home, self.now, self.chat = home, FRIDAY, RecordingChat()
        self.refs = (f"m{number}" for number in itertools.count(1))
        # `now` is the true time. The system clock is off by `clock_error`.
        self.clock_error, self.booted = timedelta(0), FRIDAY
        database = self.open_database()
        scrubber = Scrubber(cache_dir=cache_dir)
        self.services = Services(
            database,
            {"slack": self.chat},
            Catalogue(),
            Prompts(),
            scrubber,
            SAMPLE_LOGS,
            platforms={"slack": self.chat},
            gather_seconds=0,
        )

    def open_database(self):
        return Database(
            self.home,
            self.url,
            lambda: self.now + self.clock_error,
            lambda: (self.now - self.booted).total_seconds(),
        )

    async def reboot(self, *, after=timedelta(minutes=5), clock_error=timedelta(0)):
        """The machine is off for a while, and `serve` then starts and does all that is due."""
        await people.clear_expired(self.services.database, self.services.keep_logs)
        self.services.database.close()
        self.now = self.booted = self.now + after
        self.clock_error = clock_error
        self.change(database=self.open_database())
        await self.run_for(timedelta(0))

    async def run_for(self, span):
        """Time passes under a running `serve`, which then cleans up and does all that is due."""
        self.now += span
        await people.clear_expired(self.services.database, self.services.keep_logs)
        await devices.clear_expired(self.services.database)
        await self.tick()

    def use(self, loopback):
        self.change(model=Claude(loopback.key, loopback.url, pause=0), provider=Provider("claude"))

    def change(self, **changes):
        self.services = replace(self.services, **changes)

    def next_week(self):
        self.now += WEEK

    async def settle(self):
        """Until no queue has work or messages left."""
        database, platforms = self.services.database, list(self.services.chats)
        while owners := [
            due.person for due in await attempts.due(database, platforms)
        ] or await outbox.people_waiting(database, platforms):
            for owner in dict.fromkeys(owners):
                await run_inline(self.services, owner)

    async def tick(self):
        await tick(self.services)
        await self.settle()

    async def send_to_group(self, home, event):
        vault = await people.open_vault(self.services.database, home.id)
        await tell_group(vault, home, event)
        await vault.commit()
        await self.settle()

    def on_disk(self):
        """On PostgreSQL, whose files keep old rows until it vacuums: every value in every table."""
        if self.url:
            return everything_in(self.url)
        return b"".join(path.read_bytes() for path in self.home.iterdir() if path.is_file())

    async def close(self):
        if self.services.model:
            await self.services.model.aclose()
        self.services.database.close()


class Person:
    """Each action gives back all that the bot then said, as text."""

    def __init__(self, bot, user="U1"):
        self.bot, self.who, self.ref = bot, Identity("slack", user), None

    @property
    def messages(self):
        return [message for user, message, _ in self.bot.chat.sent if user == self.who.user]

    @property
    def transcript(self):
        """All that they were ever sent, files included."""
        return "".join(f"{as_text(m)}\n{m.file.text if m.file else ''}" for m in self.messages)

    @property
    def notes(self):
        return [message.file for message in self.messages if message.file][-1]

    @property
    def thread(self):
        return [thread for user, _, thread in self.bot.chat.sent if user == self.who.user and thread][-1]

    async def vault(self):
        return await people.vault_of(self.bot.services.database, "slack", self.who.user)

    async def send(self, *events, key=None):
        before = len(self.messages)
        for event in events:
            await receive(self.bot.services, self.who, event, key or next(self.bot.refs))
        await self.bot.settle()
        return "\n".join(map(as_text, self.messages[before:]))

    def message(self, text="", files=None, thread=None):
        self.ref = next(self.bot.refs)
        attached = [File(f"{self.ref}-{name}", name) for name in files or {}]
        self.bot.chat.files |= {file.id: files[file.name] for file in attached}
        return Said(text, self.ref, thread, attached)

    async def agree(self):
        await self.command("")
        await self.say("agree")

    async def say(self, text, thread=None):
        return await self.send(self.message(text, thread=thread))

    async def upload(self, files, text=""):
        return await self.send(self.message(text, files))

    async def command(self, text):
        return await self.send(Command(text))

    async def edit(self, ref, text, files=()):
        return await self.send(Edited(ref, text, list(files)))

    async def delete(self, ref):
        return await self.send(Deleted(ref))

    def button(self, typed_form):
        blocks = [
            block for message in self.messages for block in message.blocks if isinstance(block, Buttons)
        ]
        return Pressed(
            [b.value for block in blocks for b in block.buttons if b.typed_form.startswith(typed_form)][-1]
        )

    def button_in(self, message):
        return Pressed(next(block for block in message.blocks if isinstance(block, Buttons)).buttons[0].value)

    async def press(self, typed_form):
        return await self.send(self.button(typed_form))


def code_in(text):
    """Returns the pairing code in a message."""
    return re.search(r"retrocoach pair (\w+)", text)[1]
