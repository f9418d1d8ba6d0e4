"""What a handler in a group's lane works at."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

import msgspec

from coach_prompts.prompts import Rubric
from coach_prompts.words import Value, Words
from handlers.desk import Desk, queue_message
from handlers.events import Envelope, Event, Identity
from handlers.messages import Button, Buttons, Message, Paragraph
from handlers.services import Services
from reports.phrases import Phrases
from storage import groups, inbox, outbox, people
from storage.group_records import Group, Period
from storage.groups import Home, Member
from storage.vault import Vault

LANE = "group"  # stands in the inbox where a person's account would


async def tell_group(vault: Vault, home: Home, event: Event, key: str | None = None) -> None:
    """Queues the event in the group's lane, as part of this vault's commit."""
    if own := await people.beside(vault, home.id):
        inbox.add(own, home.platform, LANE, msgspec.json.encode(Envelope(event, outbox.new_slot())), key)


def deadline_of(group: Group, period: Period, words: Words) -> str:
    """In the cohort's zone, and saying so: on Telegram a student's own is often unknown."""
    return f"{Phrases(words, ZoneInfo(group.time_zone)).moment(period.deadline)} ({group.time_zone})"


@dataclass
class GroupDesk:
    services: Services
    vault: Vault
    home: Home
    group: Group
    ended: bool = False

    @property
    def now(self) -> datetime:
        return self.services.database.clock()

    @property
    def words(self) -> Words:
        return self.services.words.in_language(self.group.language)

    @property
    def phrases(self) -> Phrases:
        return Phrases(self.words, ZoneInfo(self.group.time_zone))

    @property
    def rubric(self) -> Rubric:
        return self.services.prompts.rubric_to_show(self.words.language, self.group.rubric)

    async def members(self, role: groups.Role) -> list[Member]:
        return await groups.members(self.vault.database, group_id=self.home.id, role=role)

    async def desk_of(self, person: str, who: Identity) -> Desk | None:
        """For messages and follow-on work only: their profile and memory belong to their own lane."""
        vault = await people.beside(self.vault, person)
        return await Desk.open(self.services, vault, who) if vault else None

    async def desks(self, members: list[Member]) -> list[Desk]:
        desks = [await self.desk_of(m.person, Identity(m.platform, m.account)) for m in members]
        return [desk for desk in desks if desk]

    def paragraph(self, key: str, /, **values: Value) -> Paragraph:
        return Paragraph(self.words.spans(key, **values))

    def announce(self, message: Message) -> None:
        if self.home.place:
            queue_message(self.vault, Identity(self.home.platform, self.home.place), message)

    def buttons(self, desk: Desk, *commands: str) -> Buttons:
        """Each names this group, so that it means the same whichever the reviewer is working in."""
        kind, words = self.home.kind, desk.words
        return Buttons(
            [
                Button(
                    words.text(f"group-do-{command.split()[0]}{'-all' * command.endswith(' all')}"),
                    f"/{kind} @{self.home.id[:8]} {command}",
                    f"{words.command} {kind} {command}",
                )
                for command in commands
            ]
        )
