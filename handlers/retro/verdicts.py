"""The opening's verdicts on the advice that the person accepted."""

from coach.verdict import Verdict
from coach_prompts.texts import Span
from handlers.core.messages import Paragraph
from handlers.retro.thread import Thread

# Advice that has had no occasion in this many retros is still checked, but only the notes say so.
_NOTHING_AGAIN = [0, 0, 0]


def add_verdict(thread: Thread, verdict: Verdict, label: str) -> None:
    """Adds the verdict, and the buttons to see and dispute it if it counts a slip."""
    ctx = thread.ctx
    tracked = ctx.memory.tracking(verdict.recommendation)
    occasions = [count.total for count in tracked.counts.values()] if tracked else []
    is_ending = tracked is not None and tracked.status in ("retired", "questioned")
    if not (verdict.trials or is_ending) and occasions[-len(_NOTHING_AGAIN) :] == _NOTHING_AGAIN:
        return
    was_told = tracked is not None and next(iter(tracked.counts), thread.retro.id) != thread.retro.id
    if was_told and verdict.blind == "cannot_see" and tracked and not tracked.recommendation.suggested:
        return  # it would be the same words every week; the notes have them
    is_counted_by_code = verdict.line or (verdict.trials and verdict.counted_by)
    if was_told and thread.review.story and not (is_counted_by_code or is_ending):
        return  # an opening with a story has no room for it, and the notes have it
    own = "opening-chosen-earlier" if was_told else "opening-chosen"
    chosen = ctx.catalogue.spans("opening-advised" if thread.retro.cohort else own, text=verdict.text)
    thread.blocks.append(Paragraph([*chosen, Span("\n"), *ctx.phrases.verdict(verdict)]))
    has_slips = verdict.applied < len(verdict.trials)
    # What a model found makes sense only among its turns, which `show` has.
    if verdict.counted_by or not (has_slips or verdict.account):
        thread.quote(verdict.example[-1:])
    if tracked and is_ending:
        thread.add("opening-line-retired" if verdict.rests_on_line else f"opening-{tracked.status}")
    elif tracked and tracked.recommendation.suggested and verdict.line is None and ctx.platform:
        thread.blocks.append(ctx.aside("line-send-how"))
    if has_slips and (found := thread.point(label)):
        thread.buttons("wrong", "deliberate", "show", target=found[1].id, number=label)
