"""The discussion: finds the retro that a message or a button belongs to, and answers it."""

import re
from collections.abc import Awaitable, Callable
from datetime import timedelta

from coach import conversation, follow_up
from coach.discussion import Line
from coach.memory import Priority, Remark
from coach.models.interface import ModelError
from coach.review import make_id
from coach_prompts.words import Span
from handlers import advice, corrections, notes, retros, twins
from handlers.desk import Desk
from handlers.events import Said
from handlers.messages import Paragraph
from handlers.thread import Thread
from handlers.twins import Twin
from storage import outbox

# For this long, a message outside the thread still belongs to a retro whose notes are written.
_LINGERS = timedelta(days=1)
_STATES_A_PRIORITY = re.compile(
    r"^(?=.*\bnext week\b)(?=.*\b(?:priority|priorities|focus)\b)[^?]*$"
    r"|^my (?:\w+ )?priorit(?:y is|ies are)\b",
    re.IGNORECASE | re.DOTALL,
)


async def on_message(desk: Desk, said: Said) -> None:
    typed = twins.parse(said.text)
    thread = await _thread_for(desk, said, typed)
    if thread is None:
        desk.say(desk.paragraph("no-open-retro"))
        return
    thread.ref = said.ref
    awaited, thread.retro.awaited = thread.retro.awaited, None
    if typed != [Twin("retry")]:
        thread.retro.lines.append(Line("person", said.text, said.ref))
    if awaited and not typed and not said.text.rstrip().endswith("?"):
        if awaited.verb == "reword":
            typed = [Twin("reword", awaited.target, said.text)]
        else:
            corrections.give_reason(thread, awaited.target, said.text)
            thread.add("reason-kept")
    for twin in typed:
        await _ACTIONS[twin.verb](thread, twin)
    # Agreeing with more to say is an answer to the coach's question.
    if typed and typed[0].verb == "right" and typed[0].text and (agreed := thread.point(typed[0].target)):
        await _converse(thread, typed[0].text, agreed[1].id)
    elif not typed and not thread.blocks:
        await _converse(thread, said.text)
    _close(thread)


async def on_button(desk: Desk, value: str) -> None:
    retro_id, twin = twins.from_button(value)
    # Only the presser's own vault is searched, so someone else's button finds nothing.
    retro = await desk.vault.retros.get(retro_id)
    if retro is None or retro.review is None or twin.verb not in _ACTIONS:
        desk.say(desk.paragraph("button-unknown"))
        return
    thread = Thread(desk, retro)
    retro.awaited = None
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
    already, thread.blocks = thread.blocks, []
    try:
        reply = await conversation.reply(model, await thread.discussion())
    except ModelError as error:
        thread.blocks = already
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
    projects = {share.project for share in thread.review.shares}
    for heard in sorted(reply.heard, key=lambda heard: heard.kind == "notes"):
        if not (already and heard.kind == "right"):
            project = heard.project if heard.project in projects else None
            await _ACTIONS[heard.kind](
                thread, Twin(heard.kind, str(heard.number), heard.their_words, project)
            )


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
    lines = thread.retro.lines
    if (
        lines
        and lines[-1].speaker == "person"
        and not twins.parse(lines[-1].text)
        and thread.desk.services.model
    ):
        thread.ref = lines[-1].ref
        await _converse(thread, lines[-1].text)
    elif not (thread.review.gaps and await retros.review(thread)):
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
            name = desk.services.prompts.rubric.scale(score.criterion).name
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
    "skip": _skip,
    "retry": _retry,
}
