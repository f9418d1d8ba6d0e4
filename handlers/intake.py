"""Takes an event in: scrubbed, stored and receipted in one commit, before the platform is answered."""

import asyncio
from contextlib import suppress
from datetime import timedelta

import msgspec
from msgspec.structs import replace

from coach_prompts.texts import Catalogue
from handlers.account import consent
from handlers.core.actions import days_asked_for
from handlers.core.chat import SendLater, Undeliverable
from handlers.core.context import profile_in, queue_message
from handlers.core.events import (
    AskedInGroup,
    Command,
    Edited,
    Envelope,
    Event,
    GroupMoved,
    HomeOpened,
    Identity,
    InGroup,
    LogInGroup,
    Pressed,
    Said,
    SaidInGroup,
    StrangerInGroup,
    TooFast,
)
from handlers.core.group_events import tell_group
from handlers.core.messages import Message, Paragraph
from handlers.core.services import Services
from handlers.core.urgency import urgency_of
from handlers.groups import invitations
from storage import people, usage
from storage.groups import groups
from storage.queue import inbox, outbox
from storage.vault import Vault
from transcripts.scrub import SECRET_KINDS, Scrubber

_REFUSAL_SECONDS = 0.5
_RATE_WINDOW = timedelta(minutes=10)


async def receive(services: Services, who: Identity, event: Event, key: str) -> None:
    try:
        await _receive(services, who, event, key)
    except people.ForgedIdentity:
        if isinstance(event, Command | Said):
            await _refuse(services, who, "identity-altered")


async def _receive(services: Services, who: Identity, event: Event, key: str) -> None:
    if isinstance(event, GroupMoved):
        await groups.move(services.database, who.platform, event.old, event.new)
    elif isinstance(event, SaidInGroup):
        await _pass_to_group(services, who, event, key)
    elif isinstance(event, InGroup) and event.ref:
        await _tell_group_at(services, who, event.place, LogInGroup(who.user, event.place, event.ref), key)
    elif await invitations.is_served(services, who, event):
        event = await invitations.without_link_for_many(services, event)
        await take(
            services, await people.vault_of(services.database, who.platform, who.user), who, event, key
        )
    elif isinstance(event, Command | Said):
        await _turn_away(services, who, event)
    elif isinstance(event, InGroup):
        await _tell_group_at(services, who, event.place, StrangerInGroup(), key)


async def take(services: Services, vault: Vault, who: Identity, event: Event, key: str) -> None:
    # A withdrawal always gets through, and a push has limits of its own.
    limited = isinstance(event, Command | Said | Pressed | HomeOpened | InGroup)
    if limited and await usage.events_within(vault, _RATE_WINDOW) >= services.max_events:
        event, key = TooFast(), f"too-fast/{services.database.now() // _RATE_WINDOW.total_seconds()}"
    envelope = await asyncio.to_thread(_scrubbed, event, services.scrubber)
    inbox.add(vault, who.platform, who.user, msgspec.json.encode(envelope), key, urgency=urgency_of(event))
    # The receipt is sent from here because the person's queue may be busy.
    profile = await profile_in(vault)
    catalogue = services.catalogue.in_language(profile.language)
    if consent.is_given(services, profile) and (line := _receipt(catalogue, envelope.event)):
        queue_message(
            vault, who, Message([line], purpose="progress"), message_key=envelope.message_key, urgent=True
        )
    if await inbox.commit_once(vault):
        services.committed()


async def _pass_to_group(services: Services, who: Identity, said: SaidInGroup, key: str) -> None:
    """Passes on the scrubbed message. In a chat that has no group, a mention gets a private introduction."""
    database = services.database
    group_ref = await groups.bound_to(database, who.platform, said.place)
    if not (group_ref and (vault := await people.open_vault(database, group_ref.id))):
        if said.is_mention:
            await _receive(services, who, InGroup(said.place, "", "start"), key)
    elif await usage.events_within(vault, _RATE_WINDOW) < services.max_events:
        result = await asyncio.to_thread(services.scrubber.texts, [said.text])
        secrets = sorted(SECRET_KINDS & result.found.keys())
        asked = AskedInGroup(who.user, replace(said, text=result.texts[0]), secrets)
        is_reviewer = await groups.members(
            database, group_id=group_ref.id, role="reviewer", platform=who.platform, account=who.user
        )
        if said.is_mention and is_reviewer:  # it may be an order, which their own event finds out
            await take(services, await people.vault_of(database, who.platform, who.user), who, asked, key)
        else:
            await _tell_group_at(services, who, said.place, asked, key)


async def _tell_group_at(services: Services, who: Identity, place: str, event: Event, key: str) -> None:
    group_ref = await groups.bound_to(services.database, who.platform, place)
    if group_ref and (vault := await people.open_vault(services.database, group_ref.id)):
        await tell_group(vault, group_ref, event, key)
        await inbox.commit_once(vault)
        services.committed()


async def _turn_away(services: Services, who: Identity, event: Command | Said) -> None:
    """Refuses a stranger's command or file. Other messages get no answer, and nothing is stored."""
    if isinstance(event, Command) or event.files:
        is_joining = isinstance(event, Command) and event.text.startswith("join ")
        await _refuse(services, who, "invitation-unknown" if is_joining else "not-served")


async def _refuse(services: Services, who: Identity, key: str) -> None:
    """Sends a refusal directly, as a stranger has no outbox."""
    chat = services.chats[who.platform]
    catalogue = services.catalogue.in_language((await chat.account(who.user)).language)
    refusal = Message([Paragraph(catalogue.spans(key, account=f"{who.platform}:{who.user}"))])
    with suppress(SendLater, Undeliverable, TimeoutError):
        await asyncio.wait_for(
            chat.post(who.user, refusal, thread=None, marker=outbox.new_key(), again=False), _REFUSAL_SECONDS
        )


def _scrubbed(event: Event, scrubber: Scrubber) -> Envelope:
    if isinstance(event, InGroup):
        text, title = scrubber.texts([event.text or "", event.title]).texts
        return Envelope(replace(event, text=text, title=title), outbox.new_key())
    if not isinstance(event, Command | Said | Edited):
        return Envelope(event, outbox.new_key())
    files = event.files if isinstance(event, Said) else []
    result = scrubber.texts([event.text, *(file.name for file in files)])
    text, *names = result.texts
    event = replace(event, text=text)
    if isinstance(event, Said):
        event.files = [replace(file, name=name) for file, name in zip(files, names, strict=True)]
    return Envelope(event, outbox.new_key(), sorted(SECRET_KINDS & result.found.keys()))


def _receipt(catalogue: Catalogue, event: Event) -> Paragraph | None:
    if isinstance(event, Said) and event.files:
        return Paragraph(catalogue.spans("receipt-files", count=len(event.files)))
    if isinstance(event, Command) and days_asked_for(event.text):
        return Paragraph(catalogue.spans("receipt-retro"))
    return None
