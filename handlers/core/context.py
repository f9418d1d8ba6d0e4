"""A handler's context: one person's state, and the messages and events that are committed with it."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

import msgspec

from coach.memory.items import Memory
from coach.memory.trajectory import week_of
from coach.models import urgency
from coach.models.metered import Metered
from coach_prompts.prompts import Rubric
from coach_prompts.texts import Catalogue, Value
from handlers.core.chat import Chat, Platform
from handlers.core.events import Envelope, Identity, InGroup
from handlers.core.messages import Aside, Block, Button, Buttons, Message, Paragraph
from handlers.core.services import Services
from handlers.core.urgency import urgency_of
from reports.phrases import Phrases
from storage.queue import inbox, outbox
from storage.records.profile import Profile, Question
from storage.records.retro import Retro
from storage.vault import OWN, Vault


async def profile_in(vault: Vault) -> Profile:
    return await vault.profiles.get(OWN) or Profile()


def queue_message(
    vault: Vault,
    who: Identity,
    message: Message,
    *,
    message_key: str | None = None,
    thread: str | None = None,
    urgent: bool = False,
) -> None:
    outbox.add(vault, who.platform, who.user, msgspec.json.encode(message), message_key, thread, urgent)


@dataclass
class Context:
    services: Services
    vault: Vault
    who: Identity
    profile: Profile
    memory: Memory
    event_id: str = ""  # of the event that is being handled; the same on each try
    is_task: bool = False  # it is being handled in a task queue; see tasks.py
    envelope: Envelope | None = None
    ref: str = ""  # the chat message that a command was typed as
    language: str | None = None  # of this one answer, where the person has chosen none
    just_read: Retro | None = None  # the latest retro, from finding what a message means to answering it

    @classmethod
    async def open(cls, services: Services, vault: Vault, who: Identity) -> "Context":
        return cls(services, vault, who, await profile_in(vault), await vault.memories.get(OWN) or Memory())

    @property
    def catalogue(self) -> Catalogue:
        for_now = None if self.memory.language else self.language
        own = self.services.catalogue.in_language(for_now or self.profile.language)
        in_group = self.platform.command_in_group(own.command) if self.platform else ""
        return Catalogue(own.language, own.command, in_group)

    @property
    def rubric(self) -> Rubric:
        return self.services.prompts.rubric_to_show(self.catalogue.language)

    @property
    def chat(self) -> Chat:
        return self.services.chats[self.who.platform]

    @property
    def platform(self) -> Platform | None:
        return self.services.platforms.get(self.who.platform)

    @property
    def message_key(self) -> str:
        """The key of the event's receipt, which an answer with that key replaces."""
        return self.envelope.message_key if self.envelope else ""

    @property
    def typed_in(self) -> InGroup | None:
        """The event, if the command was given in a group or a channel."""
        return self.envelope.event if self.envelope and isinstance(self.envelope.event, InGroup) else None

    @property
    def phrases(self) -> Phrases:
        return Phrases(self.catalogue, ZoneInfo(self.profile.time_zone))

    @property
    def now(self) -> datetime:
        return self.services.database.clock()

    @property
    def week(self) -> str:
        return week_of(self.phrases.day(self.now))

    def metered(self) -> Metered | None:
        return self.services.metered(self.vault)

    def text(self, key: str, /, **values: Value) -> str:
        return self.catalogue.text(self._for_platform(key), **values)

    def paragraph(self, key: str, /, **values: Value) -> Paragraph:
        return Paragraph(self.catalogue.spans(self._for_platform(key), **values))

    def aside(self, key: str, /, **values: Value) -> Aside:
        return Aside(self.catalogue.spans(self._for_platform(key), **values))

    def commands(self, *commands: str) -> Buttons:
        """Returns buttons that give these commands. The empty one starts a retro."""
        catalogue, buttons = self.catalogue, []
        for command in commands:
            key = command.replace(" ", "-")
            label = catalogue.text(f"do-{key}" if catalogue.has(f"do-{key}") else f"about-{key}")
            buttons.append(self.button(label, command))
        return Buttons(buttons)

    def button(self, label: str, command: str, *numbers: int) -> Button:
        """Returns a button that gives the command, with these numbers after its name."""
        catalogue, key = self.catalogue, f"example-{command.replace(' ', '-')}"
        name = (catalogue.text(key) if catalogue.has(key) else command).split()[: len(command.split())]
        after = list(map(str, numbers))
        return Button(label, " ".join([f"/{command}", *after]), " ".join([catalogue.command, *name, *after]))

    def ask_yes_or_no(self, *, yes: str, no: str) -> None:
        """Makes the person's next message, if it is a plain yes or no, give one of these commands.

        The command's own words count as that answer too. With an empty `no`, a no is an ordinary message.
        """
        self.profile.pending = Question(f"/{yes}", no and f"/{no}", self.now)

    async def learn_account(self) -> None:
        """Takes the name, language and time zone from the platform, unless the person chose their own."""
        account, profile = await self.chat.account(self.who.user), self.profile
        profile.name = account.name or profile.name
        profile.language = profile.language or account.language
        if account.time_zone and profile.zone_from != "person":
            profile.time_zone, profile.zone_from = account.time_zone, "platform"

    def say(self, *blocks: Block, thread: str | None = None, message_key: str | None = None) -> None:
        self.send(Message(list(blocks)), thread=thread, message_key=message_key)

    def send(self, message: Message, *, thread: str | None = None, message_key: str | None = None) -> None:
        """Sends a message. An answer goes where the person wrote, unless it replaces a receipt."""
        if self.envelope and self.envelope.answer_in is not None and message_key is None:
            thread = self.envelope.answer_in or None
        queue_message(self.vault, self.who, message, message_key=message_key, thread=thread)

    async def show_progress(self, message_key: str, line: Paragraph) -> None:
        """Sends a line at once, ahead of the commit. It must stay true if the handler then fails."""
        vault = self.vault.fresh()
        queue_message(vault, self.who, Message([line], purpose="progress"), message_key=message_key)
        await vault.commit()
        self.services.committed()

    def later(self, envelope: Envelope, delay: float = 0) -> None:
        """Queues a follow-on event after `delay` seconds. It is no more urgent than the present one."""
        body, level = msgspec.json.encode(envelope), max(urgency_of(envelope.event), urgency.current.get())
        inbox.add(self.vault, self.who.platform, self.who.user, body, delay=delay, urgency=level)

    async def commit(self) -> None:
        self.vault.profiles.put(OWN, self.profile)
        self.vault.memories.put(OWN, self.memory)
        await self.vault.commit()
        self.services.committed()

    def _for_platform(self, key: str) -> str:
        """Returns the key of the text for this platform, if the catalogue has one, and otherwise `key`."""
        special = f"{key}-{self.who.platform}"
        return special if self.catalogue.has(special) else key
