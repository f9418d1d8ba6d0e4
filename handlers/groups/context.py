"""The context of a handler for a group's event."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from coach_prompts.prompts import Rubric
from coach_prompts.texts import Catalogue, Value
from handlers.core.context import Context, queue_message
from handlers.core.events import ChoiceDue, Envelope, Identity
from handlers.core.messages import Block, Button, Buttons, Message, Paragraph
from handlers.core.services import Services
from reports.phrases import Phrases
from storage import people
from storage.groups import groups
from storage.groups.access import ReviewerAccess
from storage.groups.groups import GroupRef, Member
from storage.records.group import Group, Period
from storage.vault import Vault

_FILES_WAIT = timedelta(weeks=1)


def group_button(ctx: Context, group_ref: GroupRef, label: str, command: str) -> Button:
    return Button(
        label,
        f"/{group_ref.kind} @{group_ref.id[:8]} {command}",
        f"{ctx.catalogue.command} {group_ref.kind} {command}",
    )


def example_deadline(ctx: Context) -> str:
    return f"{ctx.now + timedelta(weeks=1):%Y-%m-%d} 18:00"


def deadline_of(group: Group, period: Period, catalogue: Catalogue, member: int | None = None) -> str:
    """Returns the deadline, or this member's own, in the cohort's zone, with that zone.

    On Telegram a student's own is often unknown.
    """
    moment = Phrases(catalogue, ZoneInfo(group.time_zone)).moment(period.deadline_for(member))
    return f"{moment} ({group.time_zone})"


@dataclass
class GroupContext:
    services: Services
    vault: Vault
    ref: GroupRef
    group: Group
    ended: bool = False

    @property
    def now(self) -> datetime:
        return self.services.database.clock()

    @property
    def catalogue(self) -> Catalogue:
        return self.services.catalogue.in_language(self.group.language)

    @property
    def phrases(self) -> Phrases:
        return Phrases(self.catalogue, ZoneInfo(self.group.time_zone))

    @property
    def rubric(self) -> Rubric:
        return self.services.prompts.rubric_to_show(self.catalogue.language, self.group.rubric)

    def rubric_for(self, ctx: Context) -> Rubric:
        """Returns the group's rubric in the reader's language, which need not be the group's."""
        return self.services.prompts.rubric_to_show(ctx.catalogue.language, self.group.rubric)

    async def members(self, role: groups.Role) -> list[Member]:
        return await groups.members(self.vault.database, group_id=self.ref.id, role=role)

    async def context_of(self, person: str, who: Identity) -> Context | None:
        """Returns a person's context, for messages and follow-on events only.

        Their profile and memory are changed only by their own events.
        """
        vault = await people.beside(self.vault, person)
        return await Context.open(self.services, vault, who) if vault else None

    async def contexts(self, members: list[Member]) -> list[Context]:
        contexts = [await self.context_of(m.person, Identity(m.platform, m.account)) for m in members]
        return [ctx for ctx in contexts if ctx]

    async def everyone(self, role: groups.Role) -> list[Context]:
        return await self.contexts(await self.members(role))

    async def access(self, reviewer: Context) -> ReviewerAccess:
        return await ReviewerAccess.of(self.vault, self.group, reviewer.vault.person)

    def paragraph(self, key: str, /, **values: Value) -> Paragraph:
        return Paragraph(self.catalogue.spans(key, **values))

    def due_lines(self, ctx: Context, member: int | None = None) -> list[Block]:
        return [
            ctx.paragraph(
                "cohort-due-line", period=one.name, due=deadline_of(self.group, one, ctx.catalogue, member)
            )
            for one in self.group.periods
            if not one.is_past
        ]

    def has_files_waiting(self, student: Context) -> bool:
        """Says whether they sent logs lately, and have neither submitted them nor kept them private."""
        profile = student.profile
        return bool(profile.undecided and profile.choice_at and self.now - profile.choice_at < _FILES_WAIT)

    def offer_waiting_files(self, student: Context) -> None:
        if self.has_files_waiting(student):
            student.later(Envelope(ChoiceDue(), student.profile.choice_key))

    def announce(self, message: Message, topic: str = "") -> None:
        """Posts in the group's chat, or in this topic of it."""
        if place := topic or self.ref.place:
            queue_message(self.vault, Identity(self.ref.platform, place), message)

    def is_due(self, notice: str, once_in: timedelta) -> bool:
        """Says whether the group may be given this notice again, and if so takes it as given."""
        last = self.group.noticed_at.get(notice)
        if is_due := last is None or self.now - last >= once_in:
            self.group.noticed_at[notice] = self.now
        return is_due

    def buttons(self, ctx: Context, *commands: str) -> Buttons:
        """Returns buttons for these commands.

        Each names this group, so that it means the same whichever the reviewer is working in.
        """
        labels = [f"group-do-{command.split()[0]}{'-all' * command.endswith(' all')}" for command in commands]
        return Buttons(
            [
                group_button(ctx, self.ref, ctx.catalogue.text(label), command)
                for label, command in zip(labels, commands, strict=True)
            ]
        )
