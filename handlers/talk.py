"""The discussion: finds the retro that a message or a button belongs to, and answers it."""

import re
from collections.abc import Awaitable, Callable
from datetime import timedelta

from coach import conversation, follow_up
from coach.answers import Heard
from coach.discussion import Line
from coach.memory import Priority, Remark
from coach.models.interface import PASSING, ModelError
from coach.review import make_id
from coach_prompts.words import Span
from handlers import advice, corrections, notes, retros, twins
from handlers.desk import Desk
from handlers.events import Said
from handlers.groups import coaching
from handlers.messages import Paragraph
from handlers.thread import Thread
from handlers.twins import Twin
from storage import outbox
from storage.records import Awaited

# For this long, a message outside the thread still belongs to a retro whose notes are written.
_LINGERS = timedelta(days=1)
_AWAITED_FOR = timedelta(hours=1)
_NEVER_MIND = re.compile(r"(?:never ?mind|nvm|cancel|forget it|no|nothing|отмена|нет)[.!]?", re.IGNORECASE)
_STATES_A_PRIORITY = re.compile(
    r"^(?=.*\bnext week\b)(?=.*\b(?:priority|priorities|focus)\b)[^?]*$"
    r"|^my (?:\w+ )?priorit(?:y is|ies are)\b",
    re.IGNORECASE | re.DOTALL,
)


async def on_message(desk: Desk, said: Said) -> None:
    typed = [twin for twin in twins.parse(said.text) if twin.verb in _ACTIONS]
    thread = await _thread_for(desk, said, typed)
    if thread is None:
        desk.say(desk.paragraph("no-open-retro"))
        return
    thread.ref = said.ref
    retro = thread.retro
    awaited, retro.awaited = retro.awaited, None
    if typed != [Twin("retry")]:
        retro.lines.append(Line("person", said.text, said.ref))
    if awaited and not typed and desk.now - retro.active_at < _AWAITED_FOR:
        await _take_awaited(thread, awaited, said.text)
    elif not typed:
        await _converse(thread, said.text)
    for twin in typed:
        await _ACTIONS[twin.verb](thread, twin)
    # Agreeing with more to say is an answer to the coach's question.
    if typed and typed[0].verb == "right" and typed[0].text and (agreed := thread.point(typed[0].target)):
        await _converse(thread, typed[0].text, agreed[1].id)
    _close(thread)


async def _take_awaited(thread: Thread, awaited: Awaited, text: str) -> None:
    if _NEVER_MIND.fullmatch(text.strip()):
        thread.add("left-as-it-is")
    elif text.rstrip().endswith("?"):
        await _converse(thread, text)
    elif awaited.verb == "reword":
        await advice.reword(thread, Twin("reword", awaited.target, text))
    else:
        corrections.give_reason(thread, awaited.target, text)
        # The correction stands whatever the reason, and the coach may still have something to say to it.
        if thread.desk.services.model:
            await _converse(thread, text)


async def on_button(desk: Desk, value: str) -> None:
    retro_id, twin = twins.from_button(value)
    # Only the presser's own vault is searched, so someone else's button finds nothing.
    retro = await desk.vault.retros.get(retro_id)
    if retro is None or retro.review is None or twin.verb not in _ACTIONS:
        desk.say(desk.paragraph("button-unknown"))
        return
    thread = Thread(desk, retro)
    # What they type next follows on from this button, also where there are no threads.
    retro.awaited, desk.profile.latest_retro = None, retro.id
    await _ACTIONS[twin.verb](thread, twin)
    _close(thread)


def _close(thread: Thread) -> None:
    notes.keep_in_step(thread)
    thread.flush()
    thread.save()


async def _thread_for(desk: Desk, said: Said, typed: list[Twin]) -> Thread | None:
    slot = await outbox.slot_of(desk.vault, said.thread) if said.thread else None
    retro = await desk.vault.retros.get(slot or "")
    if retro and retro.review:
        return Thread(desk, retro)
    # Someone who types ahead is answered after the opening, in order.
    if desk.profile.reading and (opened := await retros.review_due(desk, desk.profile.reading)):
        return opened
    retro = await retros.latest(desk)
    if retro and (retro.state == "open" or typed or desk.now - retro.active_at < _LINGERS):
        return Thread(desk, retro)
    return None


async def _converse(thread: Thread, text: str, about: str | None = None) -> None:
    desk = thread.desk
    model = desk.services.metered(desk.vault)
    if model is None:
        await _keep_as_context(thread, text, about)
        return
    already, thread.blocks, thread.retro.unanswered = thread.blocks, [], None
    try:
        reply = await conversation.reply(model, await thread.discussion())
    except ModelError as error:
        thread.blocks, thread.retro.unanswered = already, thread.ref
        thread.retro.model_was_away = error.trouble in PASSING
        _remember_remark(thread, text, about)
        thread.add("reply-failed", trouble=desk.phrases.trouble(error.trouble))
        thread.buttons("retry")
        thread.flush(remember=False)
        return
    for passage in reply.passages:
        thread.blocks.append(Paragraph([Span(passage.text)]))
        thread.quote(passage.evidence)
    if reply.dropped:
        thread.blocks.append(desk.aside("reply-dropped" if reply.passages else "reply-all-dropped"))
    thread.blocks += already
    if reply.proposal and reply.proposal.id not in {known.id for known in thread.retro.recommendations}:
        thread.retro.recommendations.append(reply.proposal)
        advice.offer(thread, [reply.proposal])
    for heard in sorted(reply.heard, key=lambda heard: heard.kind == "notes"):
        # What a button or a typed word has just decided is not decided again.
        if not (already and heard.kind in ("right", "wrong", "deliberate")):
            await _act_on(thread, heard)


async def _act_on(thread: Thread, heard: Heard) -> None:
    number = heard.number or 0
    if heard.kind in ("accept", "reword", "decline") and number > len(thread.retro.offered):
        # Nobody is committed to words that they have not seen.
        advice.offer(thread, thread.numbered_recommendations()[number - 1 : number])
        return
    project = next((share.project for share in thread.review.shares if share.project == heard.project), None)
    text = "" if heard.kind == "accept" else heard.their_words
    await _ACTIONS[heard.kind](thread, Twin(heard.kind, f"{'v' * heard.of_verdict}{number}", text, project))


async def _keep_as_context(thread: Thread, text: str, about: str | None) -> None:
    if _STATES_A_PRIORITY.search(text):
        await _state_priority(thread, Twin("priority", text=text))
        return
    first = not any(remark.retro == thread.retro.id for remark in thread.desk.memory.remarks)
    _remember_remark(thread, text, about)
    if not thread.blocks:
        thread.add("context-kept-first" if first or text.rstrip().endswith("?") else "context-kept")


def _remember_remark(thread: Thread, text: str, about: str | None) -> None:
    desk = thread.desk
    remark = Remark(
        id=make_id("remark", thread.ref),
        at=desk.now,
        retro=thread.retro.id,
        source=thread.ref,
        text=text,
        observation=about,
    )
    desk.memory.remove([remark])
    desk.memory.remarks.append(remark)


async def _state_priority(thread: Thread, twin: Twin) -> None:
    desk, memory = thread.desk, thread.desk.memory
    project = twin.project or follow_up.project_named(twin.text, [s.project for s in thread.review.shares])
    priority = Priority(
        id=make_id("priority", twin.text),
        at=desk.now,
        retro=thread.retro.id,
        source=thread.ref,
        text=twin.text,
        project=project,
    )
    memory.remove([priority])
    memory.priorities.append(priority)
    thread.add(
        "priority-kept" if project else "priority-kept-no-project", text=twin.text, project=project or ""
    )


async def _retry(thread: Thread, twin: Twin) -> None:
    """Runs again whatever the model last failed at."""
    retro = thread.retro
    failed = next(
        (line for line in retro.lines if line.speaker == "person" and line.ref == retro.unanswered), None
    )
    if failed and thread.desk.services.model:
        retro.lines.remove(failed)
        retro.lines.append(failed)
        thread.ref = failed.ref
        await _converse(thread, failed.text)
    elif not (thread.can_review_again and await retros.review(thread)):
        thread.add("nothing-to-retry")


async def _skip(thread: Thread, twin: Twin) -> None:
    noted = thread.retro.state == "noted"
    thread.retro.state = "noted" if noted else "skipped"
    thread.add("skipped-recommendations" if noted else "skipped-retro")


async def _scores(thread: Thread, twin: Twin) -> None:
    desk = thread.desk
    if thread.review.model is None:
        thread.add("scores-need-model")
        return
    for score in follow_up.standing(thread.review, desk.memory).scores:
        if score.criterion not in desk.memory.muted:
            name = desk.rubric.scale(score.criterion).name
            thread.add("score-line", name=name, score=desk.phrases.score(score), reason=score.reason)
            thread.quote(score.evidence[-1:])


_ACTIONS: dict[str, Callable[[Thread, Twin], Awaitable[None]]] = {
    "right": corrections.right,
    "wrong": corrections.correct,
    "deliberate": corrections.correct,
    "show": corrections.show,
    "advice": advice.list_all,
    "accept": advice.accept,
    "reword": advice.reword,
    "decline": advice.decline,
    "priority": _state_priority,
    "scores": _scores,
    "notes": notes.write,
    "dispute": coaching.dispute,
    "offer": coaching.offer,
    "skip": _skip,
    "retry": _retry,
}
