"""What each typed word does in a retro, and how plain speech is answered, with a model or none."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from coach.discussion import replying
from coach.memory import follow_up, priorities
from coach.memory.items import Priority
from coach.models.interface import TRANSIENT_ERRORS, ModelError
from coach.prompting.schemas import Heard
from coach.results import make_id
from coach_prompts.texts import Span
from handlers.account import schedule
from handlers.core import tasks, wording
from handlers.core.actions import Action
from handlers.core.context import Context
from handlers.core.events import Envelope, Event, RetryDue, ReviewAgain
from handlers.core.messages import Buttons, Paragraph
from handlers.retro import (
    cohort_actions,
    corrections,
    facts,
    more,
    notes,
    priority_match,
    proposals,
    recommendations,
    remarks,
    subjects,
)
from handlers.retro.thread import Thread
from storage.queue import inbox

_CORRECTIONS = ("wrong", "deliberate")


async def converse(thread: Thread, text: str, about: str | None = None) -> None:
    ctx = thread.ctx
    decided = bool(thread.blocks)
    answers = [(text, about)] if about else remarks.by_point(thread, text)
    answers = [(stated, point) for part, point in answers if (stated := wording.statements_in(part))]
    for answer in answers:
        remarks.note_answer(thread, *answer)
    model = ctx.metered()
    if model is None:
        for answer in answers:
            await _keep_as_context(thread, *answer)
        remarks.ask_if_revoked(thread, answers)
        if not thread.blocks:
            thread.add("question-needs-model" if wording.is_question(text) else "answer-ok")
        return
    already, thread.blocks, thread.retro.unanswered = thread.blocks, [], None
    try:
        reply = await replying.reply(model, await thread.discussion())
    except ModelError as error:
        thread.blocks, thread.retro.unanswered = already, thread.ref
        thread.retro.model_was_away = error.trouble in TRANSIENT_ERRORS
        for answer in answers:
            remarks.keep(thread, *answer)
        thread.add("reply-failed", trouble=ctx.phrases.trouble(error.trouble))
        thread.buttons("retry")
        thread.flush(remember=False)
        return
    thread.has_request = any(one.kind == "request" for one in reply.heard)
    # What a button or a typed word has just decided is not decided again.
    heard = [one for one in reply.heard if not (decided and one.kind in ("right", *_CORRECTIONS))]
    heard = [one for one in heard if one.kind != "request"]
    # A withdrawal comes first, so that it does not bury the coach's question. An offer comes last.
    if not any(isinstance(block, Buttons) for block in already):
        thread.blocks, already = already, []
    await _act_on_all(thread, [one for one in heard if one.kind in _CORRECTIONS])
    for passage in reply.passages:
        thread.blocks.append(Paragraph([Span(passage.text)]))
        thread.quote(passage.evidence)
        thread.coach_spoke = True
    if reply.dropped:
        thread.blocks.append(ctx.aside("reply-dropped" if reply.passages else "reply-all-dropped"))
    thread.blocks += already
    if reply.proposal and reply.proposal.id not in {known.id for known in thread.retro.recommendations}:
        reply.proposal.source = thread.ref
        thread.retro.recommendations.append(reply.proposal)
        recommendations.offer(thread, [reply.proposal])
    await _act_on_all(thread, [one for one in heard if one.kind not in _CORRECTIONS])
    remarks.ask_if_revoked(thread, answers)


async def _act_on_all(thread: Thread, heard: list[Heard]) -> None:
    for one in sorted(heard, key=lambda one: one.kind == "notes"):
        if not _is_done(thread, one):
            await _act_on(thread, one)


def _label(heard: Heard) -> str:
    return f"{'v' if heard.of_verdict else 's' if heard.of_story else ''}{heard.number or 0}"


def _is_done(thread: Thread, heard: Heard) -> bool:
    found = thread.point(_label(heard))
    correction = thread.ctx.memory.correction_of(found[1].id) if found else None
    return heard.kind in ("right", "wrong", "deliberate") and bool(
        correction and correction.source == thread.ref
    )


async def _act_on(thread: Thread, heard: Heard) -> None:
    number = heard.number or 0
    if heard.kind in recommendations.VERBS and not heard.of_verdict and number > len(thread.retro.offered):
        # Nobody is committed to words that they have not seen.
        recommendations.offer(thread, thread.numbered_recommendations()[number - 1 : number])
        return
    project = next((share.project for share in thread.review.shares if share.project == heard.project), None)
    if heard.kind == "fact":
        if heard.signal:
            facts.propose_about(thread, heard.signal, heard.their_words, project)
        return
    text = "" if heard.kind in ("accept", "decline", "notes") else heard.their_words
    if heard.kind == "priority" and project and project != _project_named(thread, text):
        text = f"{text} ({project})"
    is_numbered = heard.kind in ("right", *_CORRECTIONS) or (
        heard.number and heard.kind in recommendations.VERBS
    )
    action = Action(heard.kind, _label(heard) if is_numbered else "", text, heard=True)
    # The notes wait too, so that they hold what is confirmed.
    outlives = heard.kind in (*recommendations.VERBS, "priority") or (
        heard.kind == "notes" and thread.proposed
    )
    if outlives and proposals.lines_for(thread, action):
        thread.proposed.append(_with_target(thread, action))
    else:
        await ACTIONS[heard.kind](thread, action)


def _with_target(thread: Thread, action: Action) -> Action:
    """Gives an answer to the only piece of advice its number, without which it cannot be typed."""
    if action.target or action.verb not in recommendations.VERBS:
        return action
    return replace(action, target=next(iter(recommendations.named_by(thread, action))))


async def _keep_as_context(thread: Thread, text: str, about: str | None) -> None:
    first = not any(remark.retro == thread.retro.id for remark in thread.ctx.memory.remarks)
    remarks.keep(thread, text, about)
    is_resolve = proposals.from_resolve(thread, text)
    alike = None if about or is_resolve else subjects.point_alike(thread, text)
    if not thread.blocks:
        needs_hint = first and thread.standing_points() and not (about or alike or thread.proposed)
        thread.add("context-kept-first" if needs_hint else "context-kept")
    if alike and alike.signal != "secret_pasted" and alike.id not in thread.retro.asked_about:
        thread.retro.asked_about = [*thread.retro.asked_about, alike.id]
        label = next(label for label, point in thread.standing_points().items() if point.id == alike.id)
        thread.add("context-on-point", label=label, title=alike.title.rstrip("."))
        thread.buttons("right", "wrong", "deliberate", "show", target=alike.id, number=label)
        if not wording.has_phrase(text, "admitting"):
            facts.propose_for(thread, alike, text)


async def _state_priority(thread: Thread, action: Action) -> None:
    project = _project_named(thread, action.text)
    thread.blocks.append(keep_priority(thread.ctx, action.text, thread.ref, thread.retro.id, project))


def _project_named(thread: Thread, text: str) -> str | None:
    return priorities.project_named(text, [share.project for share in thread.review.shares])


def keep_priority(
    ctx: Context, text: str, source: str, retro: str = "", project: str | None = None
) -> Paragraph:
    """Remembers the priority, and returns the line that says so."""
    priority = Priority(
        id=make_id("priority", text), at=ctx.now, retro=retro, source=source, text=text, project=project
    )
    ctx.memory.remove([priority])
    ctx.memory.priorities.append(priority)
    key = "priority-kept" if project else "priority-kept-no-project"
    return ctx.paragraph(key, text=text, project=project or "")


async def _retry(thread: Thread, action: Action) -> None:
    """Runs again whatever the model last failed at."""
    retro = thread.retro
    failed = next(
        (line for line in retro.lines if line.speaker == "person" and line.ref == retro.unanswered), None
    )
    if failed and thread.ctx.services.model:
        retro.lines.remove(failed)
        retro.lines.append(failed)
        thread.ref = failed.ref
        await converse(thread, failed.text)
        if thread.has_request:
            thread.has_request = False
            thread.add("request-again")
    elif thread.can_review_again:
        await _review_again(thread)
    else:
        thread.add("nothing-to-retry")


async def _review_again(thread: Thread) -> None:
    """Queues a new review, or hurries the one that was to come by itself, so that only one is paid for."""
    ctx, retro = thread.ctx, thread.retro

    def is_its_retry(event: Event) -> bool:
        return isinstance(event, RetryDue) and (event.retro, event.what) == (retro.id, "review")

    ctx.profile.latest_retro = retro.id
    planned = await tasks.unfinished(ctx, is_its_retry) if retro.resumes == "review" else []
    for row in planned:
        inbox.make_urgent(ctx.vault, row.id)
    if not planned:
        ctx.later(Envelope(ReviewAgain(retro.id, retro.reviewed_at), retro.id))
    ctx.say(ctx.aside("review-retry-now" if planned else "review-again-receipt"), thread=retro.id)


async def _skip(thread: Thread, action: Action) -> None:
    noted = thread.retro.state == "noted"
    thread.retro.state = "noted" if noted else "skipped"
    thread.add("skipped-recommendations" if noted else "skipped-retro")


async def _snooze(thread: Thread, action: Action) -> None:
    """Answers the button, which unlike the command never puts off a later retro."""
    if thread.retro.state == "open" and thread.ctx.profile.latest_retro == thread.retro.id:
        thread.blocks.append(schedule.remind_in(thread.ctx, schedule.DEFAULT_SNOOZE))
    else:
        thread.add("snooze-over")


async def _scores(thread: Thread, action: Action) -> None:
    ctx = thread.ctx
    if thread.retro.cohort and (blocks := await cohort_actions.score_blocks(ctx, thread.retro.cohort)):
        thread.blocks += blocks
        return
    if thread.review.model is None or thread.retro.pull_request:
        thread.add("pr-no-scores" if thread.retro.pull_request else "scores-need-model")
        return
    for score in follow_up.standing(thread.review, ctx.memory).scores:
        if score.criterion not in ctx.memory.muted:
            name = ctx.rubric.scale(score.criterion).name
            thread.add("score-line", name=name, score=ctx.phrases.score(score), reason=score.reason)
            thread.quote(score.evidence[-1:])


ACTIONS: dict[str, Callable[[Thread, Action], Awaitable[None]]] = {
    "right": corrections.right,
    "wrong": corrections.correct,
    "deliberate": corrections.correct,
    "here": facts.confirm,
    "everywhere": facts.confirm,
    "once": facts.decline,
    "done": remarks.mark_done,
    "show": corrections.show,
    "story": more.show_story,
    "more": more.show_more,
    "advice": recommendations.list_all,
    "accept": recommendations.accept,
    "reword": recommendations.reword,
    "decline": recommendations.decline,
    "priority": _state_priority,
    "same": priority_match.answer,
    "other": priority_match.answer,
    "scores": _scores,
    "notes": notes.write,
    "dispute": cohort_actions.dispute,
    "offer": cohort_actions.offer,
    "snooze": _snooze,
    "skip": _skip,
    "retry": _retry,
}
