"""Stores the logs that a person sends as files, pushes from a device or reads in their terminal."""

import asyncio
import time
from collections.abc import Iterable, Sequence

from msgspec import Struct, field

from coach import process_pool
from coach.memory.items import Remark
from coach.results import make_id
from handlers.core import tasks, wording
from handlers.core.chat import DownloadFailed
from handlers.core.context import Context
from handlers.core.events import Brought, File, Pushed, Said
from handlers.core.messages import Message
from handlers.core.storage_limit import is_full
from handlers.devices import commands as device_commands
from handlers.groups import submissions
from handlers.retro import lifecycle, resume
from storage import logs
from storage.devices import devices_of, mark_synced
from storage.records.upload import Copy
from transcripts import limits, seal
from transcripts.extract import Extract, Skipped
from transcripts.merge import merge
from transcripts.reading import read_uploads
from transcripts.scrub import SECRET_KINDS, placeholders
from transcripts.selection import Selection, select
from transcripts.session import Session

# More is read as a task. This much takes about a second if it is packed.
_MAX_BYTES_READ_AT_ONCE = 2 * limits.MB
_MIN_PASTED_LINES = 2


class _ReadFile(Struct):
    name: str
    sessions: list[Session]
    copies: list[Copy]


class _ReadFiles(Struct):
    kept: dict[str, _ReadFile] = {}  # by upload id
    rest: Extract = field(default_factory=Extract)  # what was skipped, dropped or redacted
    devices: set[str] = set()  # those that sealed any of them
    seconds: float = 0  # that fetching and reading took


async def take_files(ctx: Context, said: Said, message_key: str) -> None:
    if await is_full(ctx.services, ctx.vault):
        ctx.say(
            ctx.paragraph("storage-full", megabytes=ctx.services.max_log_bytes // limits.MB),
            message_key=message_key,
        )
        return
    if sum(file.size or 0 for file in said.files) > _MAX_BYTES_READ_AT_ONCE:
        read = await tasks.compute(ctx, lambda: _read_files(ctx, said, message_key), _ReadFiles)
    else:
        read = await _read_files(ctx, said, message_key)
    kept, rest = read.kept, read.rest
    for id, file in kept.items():
        await _store(ctx, id, file.name, file.sessions, file.copies)
    for device in read.devices:
        mark_synced(ctx.vault, device)

    retro = await lifecycle.being_read(ctx)
    if kept and await submissions.ask_first(ctx, message_key, list(kept), rest.skipped):
        pass
    elif kept or (retro and (rest.skipped or rest.automated)):
        retro = await lifecycle.start(
            ctx, message_key, list(kept), Selection(), rest.skipped, rest.automated, waited=read.seconds
        )
    elif said.removed_projects and not rest.skipped:
        ctx.say(ctx.paragraph("review-logs-withdrawn"), message_key=message_key)
    else:
        ctx.say(
            ctx.paragraph("nothing-readable" if rest.skipped else "only-automated"),
            message_key=message_key,
        )
        lifecycle.report_skipped(ctx, rest.skipped)
    if retro and wording.is_worth_noting(said.text):
        remark = Remark(
            id=make_id("remark", said.ref),
            at=ctx.now,
            retro=retro.id,
            source=said.ref,
            text=said.text,
        )
        ctx.memory.remarks.append(remark)
    warn_of_secrets(ctx, "secrets-in-upload", rest.redacted)
    if rest.dropped:
        ctx.say(ctx.paragraph("logs-dropped", count=rest.dropped))


async def take_pasted(ctx: Context, said: Said, message_key: str) -> bool:
    """Stores the message as a log if it is a conversation with an agent, and says whether it is.

    In a retro's thread, it is what the person is showing the coach.
    """
    if said.text.count("\n") < _MIN_PASTED_LINES - 1 or await lifecycle.answered_by(ctx, said):
        return False
    name, data = ctx.text("pasted-name"), said.text.encode()
    extract = await process_pool.run(len(data), read_uploads, [(name, data)], ctx.services.scrubber)
    roles = {turn.role for session in extract.sessions for turn in session.turns}
    if not roles >= {"human", "agent"} or await is_full(ctx.services, ctx.vault):
        return False
    id = ctx.vault.key.fingerprint(data)
    await _store(ctx, id, name, extract.sessions, [Copy(said.ref, "")])
    ctx.send(Message([ctx.paragraph("receipt-files", count=1)], purpose="progress"), message_key=message_key)
    if not await submissions.ask_first(ctx, message_key, [id], []):
        await lifecycle.start(ctx, message_key, [id], Selection())
    return True


async def _read_files(ctx: Context, said: Said, message_key: str) -> _ReadFiles:
    read, began = _ReadFiles(), time.monotonic()
    for done, file in enumerate(said.files):
        if done and done % 20 == 0:
            line = ctx.paragraph("progress-files", done=done, total=len(said.files))
            await ctx.show_progress(message_key, line)
        if upload := await _read_file(ctx, file, read, said.removed_projects):
            upload.copies.append(Copy(said.ref, file.id))
    read.seconds = time.monotonic() - began
    return read


async def _read_file(
    ctx: Context, file: File, read: _ReadFiles, leave_out: Sequence[str]
) -> _ReadFile | None:
    """Fetches the file and adds it to `read`. Returns None if it holds no session."""
    rest = read.rest
    try:
        data = await ctx.chat.download(file, limits.UPLOAD_BYTES)
    except DownloadFailed as failure:
        why = ctx.text(f"download-{failure.cause}", megabytes=limits.UPLOAD_BYTES // limits.MB)
        rest.skipped.append(
            Skipped(file.name, "too_large" if failure.cause == "too_large" else "unreadable", why)
        )
        return None
    id = await asyncio.to_thread(ctx.vault.key.fingerprint, data)
    if id in read.kept:
        return read.kept[id]
    if seal.is_sealed(data):
        try:
            device, data = await device_commands.open_sealed(ctx, data)
        except device_commands.Refused as refusal:
            rest.skipped.append(Skipped(file.name, "encrypted", refusal.why))
            return None
        read.devices.add(device)
    extract = await process_pool.run(_weight(data), read_uploads, [(file.name, data)], ctx.services.scrubber)
    rest.skipped += extract.skipped
    rest.automated += extract.automated
    rest.dropped += extract.dropped
    rest.redacted |= extract.redacted
    if sessions := [session for session in extract.sessions if session.project not in leave_out]:
        read.kept[id] = _ReadFile(file.name, sessions, [])
    return read.kept.get(id)


async def _store(
    ctx: Context, id: str, name: str, sessions: Sequence[Session], copies: Sequence[Copy] = ()
) -> None:
    """Stages the upload, which expires, and its origin, which stays as long as quotes from it may."""
    await logs.add(ctx.vault, id, name, sessions, ctx.services.keep_logs)
    await logs.record_origin(ctx.vault, id, name, sessions, copies)


def _weight(data: bytes) -> int:
    """Estimates the bytes that there are to read. Logs shrink to a tenth when they are packed."""
    return len(data) * (1 if data[:64].isascii() and not data.startswith(b"PK") else 10)


async def take_local(ctx: Context, brought: Brought, message_key: str) -> None:
    extract = brought.extract
    fresh = await lifecycle.uncovered(ctx, select(extract.sessions, brought.selection))
    if await resume.resume_if_covered(ctx, brought, fresh):
        return
    sessions = {ctx.vault.key.fingerprint(session.id.encode()): session for session in extract.sessions}
    known = await ctx.vault.uploads.find(sessions)
    for id, session in sessions.items():
        earlier = await logs.read(ctx.vault, [known[id]]) if id in known else []
        await _store(ctx, id, session.project, merge([*earlier, session]))
    await lifecycle.start(
        ctx, message_key, list(sessions), brought.selection, extract.skipped, extract.automated
    )
    kinds = {kind for session in fresh for turn in session.turns for kind, _ in placeholders(turn.text)}
    warn_of_secrets(ctx, "secrets-in-upload", kinds)


async def take_push(ctx: Context, pushed: Pushed) -> None:
    if pushed.extract.sessions:
        names = {device.id: device.name for device in await devices_of(ctx.vault)}
        id = ctx.vault.key.fingerprint(f"{pushed.device}/{pushed.upload}".encode())
        await _store(ctx, id, names.get(pushed.device, ""), pushed.extract.sessions)


def warn_of_secrets(ctx: Context, key: str, kinds: Iterable[str]) -> None:
    if secret := sorted(SECRET_KINDS & set(kinds)):
        names = ", ".join(ctx.catalogue.text(f"secret-{kind}") for kind in secret)
        ctx.send(Message([ctx.paragraph(key, kinds=names)]))
