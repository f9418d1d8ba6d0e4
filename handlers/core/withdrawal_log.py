"""Records a withdrawal outside the database before it is carried out."""

import asyncio
from collections.abc import Sequence

from handlers.core import relayed, tasks
from handlers.core.context import Context
from handlers.core.events import ExportAsked
from storage import export, withdrawals
from storage.queue import attempts
from storage.withdrawals import Kind, Withdrawal


async def record(
    ctx: Context,
    kind: Kind,
    subject: str = "",
    *,
    files_left: Sequence[str] = (),
    words_withdrawn: bool = True,
    removes_anything: bool = True,
) -> None:
    """Records a withdrawal. The caller must carry it out in this commit, which marks it as applied."""
    relayed.stop(ctx, [ctx.text("mcp-deletes")])  # the record is no part of the commit
    name = f"{ctx.event_id}-{ctx.vault.key.fingerprint(f'{kind}/{subject}'.encode())[:8]}"
    withdrawal = Withdrawal(kind, ctx.now, subject, list(files_left), words_withdrawn)
    await asyncio.to_thread(withdrawals.record, ctx.vault, name, withdrawal)
    ctx.profile.withdrawals = [*ctx.profile.withdrawals, name]
    if removes_anything:
        await _stop_running_work(ctx)


async def _stop_running_work(ctx: Context) -> None:
    ctx.profile.revision += 1
    attempts.restart_tasks(ctx.vault)
    # An export may hold the words, and an archive cannot be rewritten.
    was_being_made = await tasks.cancel(ctx, lambda event: isinstance(event, ExportAsked))
    if await export.drop_unsent(ctx.vault) or was_being_made:
        ctx.say(ctx.paragraph("export-stopped"))
