"""What the opening leaves out: the story's quotes, the review's other moments, and what went well."""

from coach.discussion.notes import stands
from coach.memory.corrected import as_corrected
from coach.review.moments import still_stands
from coach_prompts.texts import Span
from handlers.core.actions import Action
from handlers.core.messages import Paragraph
from handlers.retro.thread import Thread, passage_as_observation

MOMENTS_AT_A_TIME = 3


async def show_story(thread: Thread, action: Action) -> None:
    """Shows the story, the loose ends and what was done well, each with its quotes and a way to deny it."""
    review, memory = thread.review, thread.ctx.memory
    standing = {f"s{n}": point for n, point in review.passages.items() if stands(point, review, memory)}
    for label, point in standing.items():
        thread.blocks.append(Paragraph([Span(f"{label}. ", "bold"), Span(point.text)]))
        thread.quote(point.evidence)
        thread.buttons("wrong", target=passage_as_observation(point).id, number=label)
    if not standing:
        thread.add("no-story")


async def show_more(thread: Thread, action: Action) -> None:
    """Shows the next few moments that have not come up in the discussion."""
    seen = {piece.key for line in thread.retro.lines for piece in line.evidence}
    left = [
        moment
        for moment in thread.review.moments
        if still_stands(moment, thread.ctx.memory) and not all(piece.key in seen for piece in moment.evidence)
    ]
    if not left:
        await _show_what_went_well(thread)
        is_open = thread.retro.state == "open"
        thread.add(
            "more-none" if is_open else "more-none-ended", day=thread.ctx.phrases.day(thread.retro.opened_at)
        )
        if is_open:
            thread.buttons("notes")
        elif thread.ctx.platform:
            thread.blocks.append(thread.ctx.commands("retro", "history", "help"))
        return
    for moment in left[:MOMENTS_AT_A_TIME]:
        thread.blocks.append(Paragraph([Span(moment.text)]))
        thread.quote(moment.evidence)
    thread.blocks.append(thread.ctx.aside("more-left", count=max(len(left) - MOMENTS_AT_A_TIME, 0)))


async def _show_what_went_well(thread: Thread) -> None:
    """Adds the review's praise. With none and no model, it gives the good occasions that rules counted."""
    ctx, catalogue = thread.ctx, thread.ctx.catalogue
    await ctx.vault.retros.read_signals(thread.retro)
    review = as_corrected(thread.review, [], ctx.memory)
    if review.strength:
        thread.add("opening-strength", text=review.strength.text)
        thread.quote(review.strength.evidence[-1:])
    elif review.model is None and not thread.retro.pull_request:
        # With no slip at all, a rule's silence may only mean that it sees nothing.
        counted = [
            catalogue.text(key, good=tally.occasions - tally.signals, occasions=tally.occasions)
            for tally in review.tallies
            if 0 < tally.signals < tally.occasions and catalogue.has(key := f"signal-{tally.kind}-well")
        ]
        thread.add("more-well-by-rules" if counted else "more-well-needs-model", text=" ".join(counted))
