"""What the opening leaves out: the story's quotes, and the other moments that the review found."""

from coach.discussion.notes import stands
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
        thread.add("more-none")
        thread.buttons("notes")
        return
    for moment in left[:MOMENTS_AT_A_TIME]:
        thread.blocks.append(Paragraph([Span(moment.text)]))
        thread.quote(moment.evidence)
    thread.blocks.append(thread.ctx.aside("more-left", count=max(len(left) - MOMENTS_AT_A_TIME, 0)))
