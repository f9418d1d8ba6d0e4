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
from handlers.account import schedule
from handlers.core.actions import CONDITION, Action
from handlers.core.messages import Block, Buttons, Paragraph
from handlers.lessons import lines
from handlers.retro.thread import Thread
from storage.records.retro import Awaited

VERBS = ("accept", "reword", "decline")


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
            thread.buttons(*VERBS, target=recommendation.id, number=number)
        elif is_accepted(thread, recommendation):
            thread.blocks.append(_drop_button(thread, recommendation, str(number)))


def _drop_button(thread: Thread, advice: Recommendation, label: str) -> Buttons:
    button = thread.button("decline", advice.id, label)
    button.label = thread.ctx.text("button-drop")
    return Buttons([button])


def offer_all(thread: Thread) -> None:
    """Offers every recommendation, numbered afresh, with no gaps where one was withdrawn."""
    thread.retro.offered = []
    offer(thread, thread.live_recommendations())


async def list_all(thread: Thread, action: Action) -> None:
    ctx = thread.ctx
    if earlier := _taken_on_elsewhere(thread):
        thread.flush()
        thread.blocks += earlier
        # A copy in this discussion would outlast the withdrawal of the message that they came from.
        thread.flush(remember=False)
    offer_all(thread)
    if not thread.retro.offered:
        thread.add("no-recommendations")
    unanswered = {
        one.observation: n for n, one in _standing(thread).items() if not ctx.memory.tracking(one.id)
    }
    # The review gives its observations the weightiest first.
    ranked = [unanswered[point.id] for point in thread.standing_points().values() if point.id in unanswered]
    if len(ranked) > 1:
        thread.add("advice-first", number=ranked[0])
    if unanswered or ctx.memory.accepted:
        thread.add("advice-checked", next=schedule.describe_next(ctx))


def _taken_on_elsewhere(thread: Thread) -> list[Block]:
    """Returns the advice and priorities from other retros that still hold, with this retro's verdicts."""
    ctx, memory = thread.ctx, thread.ctx.memory
    verdicts = {v.recommendation: v for v in follow_up.standing(thread.review, memory).verdicts}
    accepted, labels = memory.accepted, {advice.id: n for n, advice in from_earlier(thread).items()}
    lines: list[Block] = []
    for tracked in memory.tracked:
        verdict = verdicts.get(tracked.id)
        if tracked.retro != thread.retro.id and (verdict or tracked in accepted):
            day, text = ctx.phrases.day(tracked.at), tracked.recommendation.text
            how_it_went = [Span("\n"), *ctx.phrases.verdict(verdict)] if verdict else []
            lines.append(Paragraph([*ctx.catalogue.spans("chosen-on", day=day, text=text), *how_it_went]))
            if tracked.id in labels:
                lines.append(_drop_button(thread, tracked.recommendation, labels[tracked.id]))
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
        key = "dropped" if is_accepted(thread, recommendation) else "declined"
        await _track(thread, recommendation, "declined")
        thread.add(key, text=recommendation.text)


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


def is_accepted(thread: Thread, advice: Recommendation) -> bool:
    return any(tracked.id == advice.id for tracked in thread.ctx.memory.accepted)


def from_earlier(thread: Thread) -> dict[str, Recommendation]:
    """Returns the advice that is followed up from other retros. It has its verdict's label, as in v1."""
    own = {advice.id for advice in thread.retro.recommendations}
    followed = {one.id: one.recommendation for one in thread.ctx.memory.accepted if one.id not in own}
    ids = dict.fromkeys([*(verdict.recommendation for verdict in thread.review.verdicts), *followed])
    return {f"v{n}": followed[id] for n, id in enumerate(ids, 1) if id in followed}


def _standing(thread: Thread) -> dict[str, Recommendation]:
    live = thread.live_recommendations()
    return {str(n): advice for n, advice in enumerate(thread.numbered_recommendations(), 1) if advice in live}


def open_to(thread: Thread, verb: str) -> dict[str, Recommendation]:
    """Returns the advice for which this answer would change something, by label."""
    standing, memory = _standing(thread).items(), thread.ctx.memory
    if verb != "decline":
        return {n: advice for n, advice in standing if verb == "reword" or not is_accepted(thread, advice)}
    declined = {tracked.id for tracked in memory.tracked if tracked.status == "declined"}
    return {n: advice for n, advice in standing if advice.id not in declined} | from_earlier(thread)


def named_by(thread: Thread, action: Action) -> dict[str, Recommendation]:
    """Returns the advice that the action is about, by label. Earlier advice can only be dropped."""
    standing = _standing(thread)
    among = standing | (from_earlier(thread) if action.verb == "decline" else {})
    if action.target == "all" or (not action.target and len(among) == 1):
        return standing or among
    return {label: advice for label, advice in among.items() if action.target in (label, advice.id)}


def _find(thread: Thread, action: Action) -> list[Recommendation]:
    found, among = list(named_by(thread, action).values()), open_to(thread, action.verb)
    if not (found or (among and not action.target)):
        if action.target or not _standing(thread):
            thread.add("no-such-recommendation" if _standing(thread) else "no-recommendations")
        offer_all(thread)
        return []
    if not (found and thread.retro.offered):
        thread.retro.offered = [advice.id for advice in thread.numbered_recommendations()]
    if not found:
        thread.ask_which(action.verb, {n: (one.id, one.text) for n, one in among.items()})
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
