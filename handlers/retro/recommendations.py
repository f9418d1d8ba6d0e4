"""Recommendations are offered, and accepted, reworded or declined."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from coach.memory import follow_up, habits
from coach.memory.corrected import as_corrected
from coach.memory.items import Tracked
from coach.results import Recommendation
from coach.signals.prose import topic
from coach_prompts.texts import Span
from handlers.core.actions import CONDITION, Action
from handlers.core.messages import Paragraph
from handlers.lessons import lines
from handlers.retro.thread import Thread
from storage.records.retro import Awaited


def offer(thread: Thread, recommendations: Sequence[Recommendation]) -> None:
    offered = thread.retro.offered
    for recommendation in recommendations:
        if recommendation.id not in offered:
            offered.append(recommendation.id)
        number = offered.index(recommendation.id) + 1
        tracked = thread.ctx.memory.tracking(recommendation.id)
        status = "open" if tracked is None else "declined" if tracked.status == "declined" else "accepted"
        thread.add(f"offer-{status}", number=number, text=recommendation.text)
        if tracked is None:
            thread.buttons("accept", "reword", "decline", target=recommendation.id, number=number)


def offer_all(thread: Thread) -> None:
    """Offers every recommendation, numbered afresh, with no gaps where one was withdrawn."""
    thread.retro.offered = []
    offer(thread, thread.live_recommendations())


async def list_all(thread: Thread, action: Action) -> None:
    if earlier := _taken_on_elsewhere(thread):
        thread.flush()
        thread.blocks += earlier
        # A copy in this discussion would outlast the withdrawal of the message that they came from.
        thread.flush(remember=False)
    offer_all(thread)
    if not thread.retro.offered:
        thread.add("no-recommendations")


def _taken_on_elsewhere(thread: Thread) -> list[Paragraph]:
    """Returns the advice and priorities from other retros that still hold, with this retro's verdicts."""
    ctx, memory = thread.ctx, thread.ctx.memory
    verdicts = {v.recommendation: v for v in follow_up.standing(thread.review, memory).verdicts}
    accepted, lines = memory.accepted, []
    for tracked in memory.tracked:
        verdict = verdicts.get(tracked.id)
        if tracked.retro != thread.retro.id and (verdict or tracked in accepted):
            day, text = ctx.phrases.day(tracked.at), tracked.recommendation.text
            how_it_went = [Span("\n"), *ctx.phrases.verdict(verdict)] if verdict else []
            lines.append(Paragraph([*ctx.catalogue.spans("chosen-on", day=day, text=text), *how_it_went]))
    stated = (priority for priority in memory.priorities if priority.retro != thread.retro.id)
    return lines + [Paragraph([Span(ctx.phrases.remembered(priority))]) for priority in stated]


async def accept(thread: Thread, action: Action) -> None:
    for recommendation in _find(thread, action):
        if CONDITION.match(action.text):
            await reword(
                thread, Action("reword", recommendation.id, f"{recommendation.text} ({action.text})")
            )
            continue
        await _accept(thread, recommendation)


async def _accept(thread: Thread, recommendation: Recommendation) -> None:
    """Tracks the advice, says whether it can be checked, and offers its line if it has one."""
    ctx, tracked = thread.ctx, await _track(thread, recommendation, "accepted")
    if recommendation.by_rule:
        is_checked = habits.can_see(recommendation.signal)
    else:
        is_checked = ctx.services.model is not None
    key = "accepted" if is_checked else "accepted-line" if recommendation.suggested else "accepted-unchecked"
    thread.add(key, text=recommendation.text)
    if recommendation.suggested:
        cited = recommendation.evidence[-1:]
        logs = await thread.logs_of(cited)
        agents = (session.agent for piece in cited for session, _ in logs.turns_at(piece.session, piece.turn))
        tracked.agent = next(agents, tracked.agent)
        thread.blocks += await lines.offer(ctx, tracked)


async def decline(thread: Thread, action: Action) -> None:
    for recommendation in _find(thread, action):
        await _track(thread, recommendation, "declined")
        thread.add("declined", text=recommendation.text)


async def reword(thread: Thread, action: Action) -> None:
    for old in _find(thread, action)[:1]:
        if not action.text:
            thread.retro.awaited = Awaited("reword", old.id)
            thread.add("reword-how")
            return
        # The old trigger and check may not fit their words, so a model looks for the words themselves.
        # With none, the old rule goes on counting only if the new words are still about the same thing.
        related = topic(action.text.casefold()) & topic(f"{old.text} {old.trigger} {old.check}".casefold())
        new = replace(
            old,
            text=action.text,
            source=thread.ref,
            by_rule=old.by_rule and bool(related) and not thread.ctx.services.model,
            signal=old.signal if related else None,
            suggested=old.suggested if related else "",
        )
        if not new.by_rule:
            new.check = thread.ctx.catalogue.text("reworded-check")
        if not related:
            new.trigger = thread.ctx.catalogue.text("reworded-trigger")
        thread.retro.recommendations = [new if r.id == old.id else r for r in thread.retro.recommendations]
        await _accept(thread, new)


def _find(thread: Thread, action: Action) -> list[Recommendation]:
    live, numbered = thread.live_recommendations(), thread.numbered_recommendations()
    target = action.target or ("all" if len(live) == 1 else "")
    found = [r for n, r in enumerate(numbered, 1) if target in (str(n), r.id, "all") and r in live]
    if not found:
        thread.add(
            ("no-such-recommendation" if target else "which-recommendation") if live else "no-recommendations"
        )
        offer_all(thread)
    elif not thread.retro.offered:
        thread.retro.offered = [recommendation.id for recommendation in numbered]
    return found


async def _track(thread: Thread, advice: Recommendation, status: Literal["accepted", "declined"]) -> Tracked:
    """Remembers the person's answer, in place of any earlier one to the same advice."""
    memory = thread.ctx.memory
    earlier = memory.tracking(advice.id)
    # A second press of the same button must not restart the clock that verdicts are judged by.
    if earlier and (earlier.status, earlier.recommendation) == (status, advice):
        return earlier
    # The same rule's advice from an earlier retro would get the same verdict twice.
    same = [
        old
        for old in memory.tracked
        if old.recommendation.text == advice.text and old.recommendation.suggested in ("", advice.suggested)
    ]
    memory.remove([*same, *([earlier] if earlier else [])])
    await thread.ctx.vault.retros.read_signals(thread.retro)
    tracked = Tracked(
        id=advice.id,
        at=thread.ctx.now,
        retro=thread.retro.id,
        source=thread.ref,
        recommendation=advice,
        status=status,
        before=habits.rate_in(as_corrected(thread.review, [], memory), advice.signal),
    )
    memory.tracked.append(tracked)
    return tracked
