"""`/retro history` and `/retro report`: a person's past retros, their notes and their report."""

import asyncio
from collections.abc import Sequence

from coach.memory.corrected import as_corrected
from handlers.account import preferences
from handlers.core.context import Context
from handlers.core.entry import says
from handlers.core.messages import Attachment, Block, Buttons, Message
from handlers.retro import lifecycle, notes
from handlers.retro.thread import Thread
from reports.personal import personal_report
from storage.records.retro import NotesFile, Retro, RetroHead

_MAX_LISTED = 15
_say_none_yet = says("history-empty", buttons=("logs", "sample", "help"))


async def report(ctx: Context, args: str) -> None:
    """Sends the personal report of the latest retro."""
    retro = await lifecycle.latest(ctx)
    if not (retro and retro.review) or retro.pull_request:
        await _say_none_yet(ctx, "")
        return
    await ctx.vault.retros.read_signals(retro)
    review = as_corrected(retro.review, retro.recommendations, ctx.memory)
    steps = await preferences.trajectory_steps(ctx, "weeks")
    page = await asyncio.to_thread(personal_report, ctx.phrases, ctx.rubric, review, steps)
    ctx.send(
        Message([ctx.paragraph("personal-file")], Attachment(f"review-{retro.week}.html", page, whole=False))
    )


async def history(ctx: Context, args: str) -> None:
    """Sends a retro's notes, by default the latest, and lists the retros if there are others.

    They are numbered from the first, so that a number always means the same retro.
    """
    if not (past := await ctx.vault.reviewed_retros()):
        await _say_none_yet(ctx, "")
        return
    ids = {str(number): head.id for number, head in enumerate(past, 1)}
    chosen = await ctx.vault.retros.get(ids[args]) if args in ids else None
    if chosen:
        await lifecycle.wait_for_review(ctx, chosen.id)
    if chosen and chosen.notes_file:
        _send_notes(ctx, chosen, chosen.notes_file)
    elif chosen:
        thread = Thread(ctx, chosen)
        await notes.write(thread)
        thread.flush()
        thread.save()
    else:
        # Writing the missing ones would end a discussion, so that takes the retro's number.
        noted = [head for head in past if head.notes_digest and not args]
        latest = await ctx.vault.retros.get(noted[-1].id) if noted else None
        if latest and latest.notes_file:
            _send_notes(ctx, latest, latest.notes_file)
        if not latest or len(past) > 1:
            _list(ctx, past)


def _send_notes(ctx: Context, retro: Retro, file: NotesFile) -> None:
    caption = ctx.paragraph("history-notes", day=ctx.phrases.day(retro.opened_at))
    ctx.send(Message([caption], Attachment(file.name, file.text, file.earlier)))


def _list(ctx: Context, past: Sequence[RetroHead]) -> None:
    lines: list[Block] = [
        ctx.paragraph(
            "history-pull-request" if retro.pull_request else f"history-{retro.state}",
            address=retro.pull_request,
            number=number,
            week=retro.week,
            day=ctx.phrases.day(retro.opened_at),
            prompts=retro.prompts,
        )
        for number, retro in enumerate(past, 1)
    ]
    lines = [*lines[-_MAX_LISTED:], ctx.paragraph("history-how")]
    if not past[-1].notes_digest:
        lines.append(Buttons([ctx.button(ctx.text("button-notes"), "history", len(past))]))
    ctx.say(*lines)
