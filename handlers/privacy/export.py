"""`/retro export`: hands a person all that is held about them."""

import asyncio
import io
from collections import Counter
from collections.abc import AsyncIterator
from types import NoneType
from zipfile import ZIP_DEFLATED, ZipFile

from handlers.core import tasks
from handlers.core.context import Context, queue_message
from handlers.core.events import ExportAsked
from handlers.core.messages import Attachment, Message, Paragraph
from handlers.retro.of_pull_request import phrases_for
from reports.export import render_memory, render_retro, render_sessions
from storage import export as stored
from storage import logs
from storage.queue import outbox
from storage.vault import OWN, Vault

MAX_UNPACKED_BYTES = 2_000_000  # of records; more are sent as archives
# An archive is closed once it has this size, and no entry is larger. So it stays under twice this, and
# far under Telegram's 50 MB, the lower of the chats' limits.
ARCHIVE_BYTES = 4_000_000


async def export(ctx: Context, args: str) -> None:
    """Sends a Markdown file to read and a JSON file of every record, or if they are large, zip archives."""
    if await (own := ctx.vault.fresh()).samples.has(OWN):  # it is not theirs, and so ends here
        own.samples.clear()
        await own.commit()
    if await stored.size_of(ctx.vault) > MAX_UNPACKED_BYTES:
        await tasks.queue_once(ctx, ExportAsked(), "export-receipt")
        return
    name = _file_name(ctx)
    readable = "\n".join([text async for _, text in _readable_pieces(ctx)])
    whole = await stored.everything_in(ctx.vault)
    _queue(ctx, ctx.vault, ctx.paragraph("export-readable"), Attachment(f"{name}.md", readable))
    _queue(ctx, ctx.vault, ctx.paragraph("export-whole"), Attachment(f"{name}.json", whole))


async def export_as_archives(ctx: Context, export_id: str) -> None:
    await tasks.compute(ctx, lambda: _send_archives(ctx, export_id), NoneType)


def _file_name(ctx: Context) -> str:
    return f"retrocoach-export-{ctx.phrases.day(ctx.now)}"


async def _send_archives(ctx: Context, export_id: str) -> None:
    """Commits each archive by itself, so that only one is in memory and no transaction is long."""
    name, number, message_key = _file_name(ctx), 0, stored.new_message_key(export_id)
    await stored.drop_unsent(ctx.vault)
    if await outbox.ref_of(ctx.vault, message_key):  # a stop or a crash came after its first part
        await ctx.show_progress(outbox.new_key(), ctx.paragraph("export-restarted"))
        message_key = stored.new_message_key()
    async for content, is_last in _archives(_entries(ctx)):
        number += 1
        caption = ctx.paragraph("export-last-archive" if is_last else "export-archive", number=number)
        file, vault = Attachment(f"{name}-part-{number}.zip", "", binary=content), ctx.vault.fresh()
        await asyncio.to_thread(_queue, ctx, vault, caption, file, message_key)
        message_key = stored.new_message_key()
        await vault.commit()
        ctx.services.committed()


def _queue(ctx: Context, vault: Vault, caption: Paragraph, file: Attachment, message_key: str = "") -> None:
    file.whole, file.revision = False, ctx.profile.revision
    queue_message(
        vault, ctx.who, Message([caption], file), message_key=message_key or stored.new_message_key()
    )


async def _readable_pieces(ctx: Context) -> AsyncIterator[tuple[str, str]]:
    """Yields the Markdown in order, each piece with the name of its section."""
    vault, phrases = ctx.vault, ctx.phrases
    yield "memory", await asyncio.to_thread(render_memory, phrases, ctx.memory.items)
    for head in await vault.reviewed_retros():
        if (retro := await vault.retros.get(head.id)) and retro.review:
            notes = retro.notes_file.text if retro.notes_file else ""
            text = await asyncio.to_thread(
                render_retro, phrases_for(phrases, retro), retro.week, retro.review, retro.lines, notes
            )
            yield f"retro-{retro.week}", text
    uploads = await logs.all_uploads(vault)
    async for sessions in logs.read_in_batches(vault, {one.id for one in uploads}, logs.session_ids(uploads)):
        yield "logs", await asyncio.to_thread(render_sessions, phrases, sessions)


async def _entries(ctx: Context) -> AsyncIterator[tuple[str, bytes]]:
    """Yields the path and content of each file of a large export."""
    counts: Counter[str] = Counter()

    def numbered(stem: str, extension: str) -> str:
        counts[stem] += 1
        return f"{stem}-{counts[stem]:03}.{extension}"

    async for section, text in _readable_pieces(ctx):
        yield numbered(f"readable/{section}", "md"), text.encode(errors="replace")
    async for table, rows in stored.rows_in_batches(ctx.vault):
        if rows:
            yield numbered(f"records/{table}", "json"), await asyncio.to_thread(stored.as_json, rows)


async def _archives(entries: AsyncIterator[tuple[str, bytes]]) -> AsyncIterator[tuple[bytes, bool]]:
    """Packs the entries into zip files that each open by themselves. Yields each, and whether it is last."""
    buffer = io.BytesIO()
    archive = ZipFile(buffer, "w", ZIP_DEFLATED)
    async for path, content in entries:
        for piece_path, piece in _pieces(path, content):
            if buffer.tell() >= ARCHIVE_BYTES:
                archive.close()
                yield buffer.getvalue(), False
                buffer = io.BytesIO()
                archive = ZipFile(buffer, "w", ZIP_DEFLATED)
            await asyncio.to_thread(archive.writestr, piece_path, piece)
    archive.close()
    yield buffer.getvalue(), True


def _pieces(path: str, content: bytes) -> list[tuple[str, memoryview]]:
    """Cuts a file that is too large, as one huge session makes, into PATH.001, PATH.002 and so on."""
    whole = memoryview(content)
    if len(whole) <= ARCHIVE_BYTES:
        return [(path, whole)]
    starts = enumerate(range(0, len(whole), ARCHIVE_BYTES), 1)
    return [(f"{path}.{number:03}", whole[start : start + ARCHIVE_BYTES]) for number, start in starts]
