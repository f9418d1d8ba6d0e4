"""`/retro history` and `/retro report`: a person's past retros, their notes and their report."""

import asyncio

from coach.memory.corrected import as_corrected
from handlers.account import preferences
from handlers.core.context import Context
from handlers.core.messages import Attachment, Message
from handlers.retro import lifecycle, notes
from handlers.retro.thread import Thread
from reports.personal import personal_report

_MAX_LISTED = 15


async def report(ctx: Context, args: str) -> None:
    """Sends the personal report of the latest retro."""
    retro = await lifecycle.latest(ctx)
    if not (retro and retro.review) or retro.pull_request:
        ctx.say(ctx.paragraph("history-empty"))
        return
    await ctx.vault.retros.read_signals(retro)
    review = as_corrected(retro.review, retro.recommendations, ctx.memory)
    steps = await preferences.trajectory_steps(ctx, "weeks")
    page = await asyncio.to_thread(personal_report, ctx.phrases, ctx.rubric, review, steps)
    ctx.send(
        Message([ctx.paragraph("personal-file")], Attachment(f"review-{retro.week}.html", page, whole=False))
    )


async def history(ctx: Context, args: str) -> None:
    """Lists the retros, or sends one's notes.

    They are numbered from the first, so that a number always means the same retro.
    """
    past = await ctx.vault.reviewed_retros()
    ids = {str(number): head.id for number, head in enumerate(past, 1)}
    chosen = await ctx.vault.retros.get(ids[args]) if args in ids else None
    if chosen:
        await lifecycle.wait_for_review(ctx, chosen.id)
    if chosen and chosen.notes_file:
        file = chosen.notes_file
        ctx.send(Message([ctx.paragraph("notes-written")], Attachment(file.name, file.text, file.earlier)))
    elif chosen:
        thread = Thread(ctx, chosen)
        await notes.write(thread)
        thread.flush()
        thread.save()
    else:
        lines = [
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
        ctx.say(*lines[-_MAX_LISTED:], ctx.paragraph("history-how" if past else "history-empty"))
