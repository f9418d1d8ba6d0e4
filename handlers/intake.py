"""Takes an event in: scrubbed, stored and receipted in one commit, before the platform is answered."""

import asyncio

import msgspec
from msgspec.structs import replace

from coach_prompts.words import Words
from handlers import consent
from handlers.desk import profile_in, queue_message
from handlers.events import Command, Edited, Envelope, Event, Identity, Said
from handlers.messages import Message, Paragraph
from handlers.services import Services
from handlers.twins import days_asked_for
from storage import inbox, outbox, people
from transcripts.scrub import SECRET_KINDS, Scrubber


async def receive(services: Services, who: Identity, event: Event, key: str) -> None:
    envelope = await asyncio.to_thread(_scrubbed, event, services.scrubber)
    vault = await people.vault_of(services.database, who.platform, who.user)
    inbox.add(vault, who.platform, who.user, msgspec.json.encode(envelope), key)
    # The receipt is sent from here because the person's queue may be busy with a long review.
    profile = await profile_in(vault)
    words = services.words.in_language(profile.language)
    if consent.is_given(services, profile) and (line := _receipt(words, envelope.event)):
        queue_message(vault, who, Message([line], purpose="progress"), slot=envelope.slot, urgent=True)
    if await inbox.commit_once(vault):
        services.committed()


def _scrubbed(event: Event, scrubber: Scrubber) -> Envelope:
    if not isinstance(event, Command | Said | Edited):
        return Envelope(event, outbox.new_slot())
    files = event.files if isinstance(event, Said) else []
    result = scrubber.texts([event.text, *(file.name for file in files)])
    text, *names = result.texts
    event = replace(event, text=text)
    if isinstance(event, Said):
        event.files = [replace(file, name=name) for file, name in zip(files, names, strict=True)]
    return Envelope(event, outbox.new_slot(), sorted(SECRET_KINDS & result.found.keys()))


def _receipt(words: Words, event: Event) -> Paragraph | None:
    if isinstance(event, Said) and event.files:
        return Paragraph(words.spans("receipt-files", count=len(event.files)))
    if isinstance(event, Command) and days_asked_for(event.text):
        return Paragraph(words.spans("receipt-retro"))
    return None
