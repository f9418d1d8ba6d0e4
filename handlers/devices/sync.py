"""Handles a device's request: takes its push, and answers with what the laptop needs to know."""

import asyncio
from collections.abc import Callable

from coach import process_pool
from coach.memory.items import Memory
from handlers import intake
from handlers.account import consent
from handlers.account.schedule import next_slot
from handlers.core import storage_limit
from handlers.core.context import profile_in, queue_message
from handlers.core.events import Identity, Pushed
from handlers.core.messages import Message, Paragraph
from handlers.core.services import Services
from handlers.devices import auth, instruction_files, lessons
from storage import devices, logs
from storage.vault import OWN, Vault
from transcripts import seal
from transcripts.reading import read_uploads
from transcripts.seal import Note, Parcel, Rejected, Reply
from transcripts.session import Session

# Given a device and the bytes that it brings, says whether it is within its rate.
Allows = Callable[[str, int], bool]


async def answer(services: Services, data: bytes, allows: Allows) -> bytes:
    """Returns the sealed reply, made only once a push is committed. Raises Rejected."""
    parcel = await auth.unseal(services, data)
    vault, device = await auth.admit(services, parcel)
    last_known = await devices.last_sequence(vault, [device.id, parcel.label.replaces or device.id])
    if last_known < parcel.label.last_push:
        # The database was restored. Nothing changes until the device knows, in case this reply is lost.
        return seal.seal_reply(Reply(restored_to=last_known), parcel)
    if not await devices.advance(services.database, device.id, parcel.label.sequence):
        raise Rejected("replayed")
    profile = await profile_in(vault)
    now = services.database.clock()
    reply = Reply(next_retro=next_slot(profile, now), now=now)
    if parcel.label.has_lost_turns:
        line = services.catalogue.in_language(profile.language).spans("device-lost-turns", name=device.name)
        queue_message(vault, Identity(device.platform, device.account), Message([Paragraph(line)]))
        await vault.commit()
        services.committed()
    if replaced := parcel.label.replaces:
        known = await devices.devices_of(vault, revoked_too=True)
        reply.account_is_new = all(earlier.id != replaced for earlier in known)
    if parcel.label.purpose in ("push", "instructions"):
        if not consent.is_given(services, profile):
            raise Rejected("no_consent")
        extract = await asyncio.to_thread(parcel.unpack)
        if not allows(device.id, len(extract)):
            raise Rejected("too_fast")
        if parcel.label.purpose == "instructions":
            await instruction_files.take(services, parcel, extract)
            return seal.seal_reply(reply, parcel)
        if extract and await storage_limit.is_full(services, vault):
            raise Rejected("full")
        if extract:
            await _take(services, parcel, extract)
        devices.mark_synced(vault, device.id)
        await lessons.note_landings(vault, device, parcel.label.landings)
        await vault.commit()
        if parcel.label.landings:
            services.committed()
        memory = await vault.memories.get(OWN) or Memory()
        reply.advice = [tracked.recommendation.text for tracked in memory.accepted]
        reply.lessons = await lessons.proposals(vault, memory)
        if parcel.label.notes_held is not None:
            reply.notes = await _notes(vault, set(parcel.label.notes_held))
    return seal.seal_reply(reply, parcel)


async def _take(services: Services, parcel: Parcel, data: bytes) -> None:
    extract = await process_pool.run(len(data), read_uploads, [("push.json", data)], services.scrubber)
    if not extract.sessions:
        raise Rejected("unreadable")
    # Scrubbing takes a while, in which the device may have been revoked or its person erased.
    vault, device = await auth.admit(services, parcel)
    if parcel.label.updates:
        extract.sessions = await _without_removed(vault, extract.sessions, set(parcel.label.updates))
    upload = await asyncio.to_thread(vault.key.fingerprint, data)
    who = Identity(device.platform, device.account)
    await intake.take(services, vault, who, Pushed(device.id, upload, extract), f"push/{device.id}/{upload}")


async def _without_removed(vault: Vault, sessions: list[Session], updates: set[str]) -> list[Session]:
    """Drops the updates of turns that were removed or have expired, which must not come back."""
    held = await logs.read_private(vault, [session.id for session in sessions])
    gone = updates - {turn.key for session in held for turn in session.turns}
    kept = (one.with_turns([turn for turn in one.turns if turn.key not in gone]) for one in sessions)
    return [session for session in kept if session.turns]


async def _notes(vault: Vault, held: set[str]) -> list[Note]:
    """Returns the notes whose digests the laptop did not name."""
    heads = await vault.reviewed_retros()
    missing = [head.id for head in heads if head.notes_digest and head.notes_digest not in held]
    files = (retro.notes_file for retro in (await vault.retros.find(missing)).values())
    return [Note(file.name, file.text, file.earlier) for file in files if file]
