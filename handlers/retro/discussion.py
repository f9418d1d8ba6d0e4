"""The discussion: finds the retro that a message or a button belongs to, and hands it on."""

import re
from datetime import timedelta
from typing import Literal

from coach.discussion.context import Line
from handlers.core import actions, tasks, wording
from handlers.core.actions import Action
from handlers.core.context import Context
from handlers.core.entry import says
from handlers.core.events import Said
from handlers.retro import (
    corrections,
    facts,
    lifecycle,
    notes,
    proposals,
    recommendations,
    remarks,
    replies,
    sample,
    subjects,
)
from handlers.retro.thread import Thread
from storage.records.retro import Awaited, Retro

# A message that no retro takes, and one in which the coach found a request for another action.
Left = Literal["no_retro", "request"]

# For this long, a message outside the thread still belongs to a retro whose notes are written.
_LINGERS = timedelta(days=1)
_FOLLOWS_ON = timedelta(hours=1)
# A reason may come days late. A new wording may not, as a stray line would become their habit.
_AWAITED_FOR = {"wrong": timedelta(days=7), "deliberate": timedelta(days=7), "reword": _FOLLOWS_ON}
_NEVER_MIND = re.compile(r"(?:never ?mind|nvm|cancel|forget it|no|nothing|отмена|нет)[.!]?", re.IGNORECASE)


async def on_message(ctx: Context, said: Said, meant: Action | None = None) -> Left | None:
    """Answers the message in its retro. Returns what is left to do with it, if anything.

    `meant` is for an action whose words would be talk if they were typed, as `right` with no number is.
    """
    typed = [meant] if meant else [one for one in actions.parse(said.text) if one.verb in replies.ACTIONS]
    thread = await _thread_for(ctx, said, typed)
    if thread is None:
        return None if typed else "no_retro"
    thread.ref = said.ref
    retro = thread.retro
    awaited = retro.awaited if _is_awaiting(ctx, retro) else None
    if _was_paused(ctx):  # the button was pressed after it was typed
        awaited = None
    else:
        retro.awaited = None
    if typed != [Action("retry")]:
        retro.lines.append(Line("person", said.text, said.ref, at=ctx.now))
    if awaited and not typed:
        await _take_awaited(thread, awaited, said.text)
    elif not typed:
        await replies.converse(thread, said.text)
    for action in typed:
        await replies.ACTIONS[action.verb](thread, action)
    # Agreeing with more to say is an answer to the coach's question.
    if typed and typed[0].verb == "right" and typed[0].text and (agreed := thread.point(typed[0].target)):
        await replies.converse(thread, typed[0].text, agreed[1].id)
    if thread.has_request and not (thread.blocks or thread.proposed):  # it was no part of the discussion
        return "request"
    _close(thread)
    return "request" if thread.has_request and not (typed or awaited) else None


async def under_way(ctx: Context, said: Said) -> tuple[bool, Retro | None]:
    """Says whether a retro would take the message as talk, and returns that retro if it has opened."""
    if sample_id := await sample.meant_by(ctx, said):
        return True, (await sample.thread_of(ctx, sample_id)).retro
    if (retro := await lifecycle.answered_by(ctx, said)) and retro.review:
        return True, retro
    latest = ctx.just_read = await lifecycle.latest(ctx)
    if latest and latest.review:
        retro = await _last_spoken_in(ctx, [], latest) if ctx.platform else latest
        if _is_live(ctx, retro) or remarks.number_in(said.text):
            return True, retro
    is_coming = await lifecycle.being_read(ctx) or await tasks.unfinished(ctx, tasks.is_upload)
    return bool(is_coming), None


async def thread_for_action(ctx: Context, verb: str, retro_id: str = "") -> Thread | None:
    """Returns the thread that an action would reach: the named one, or the one that it follows on from."""
    retro_id = retro_id or (ctx.envelope.for_retro if ctx.envelope else "")
    if sample.is_its_id(retro_id):
        return await sample.thread_of(ctx, retro_id)
    retro = await ctx.vault.retros.get(retro_id) if retro_id else None
    if not retro and (retro := await lifecycle.latest(ctx)) and ctx.platform:
        retro = await _last_spoken_in(ctx, [Action(verb)], retro)
    return Thread(ctx, retro) if retro and retro.review else None


def is_called_off(retro: Retro, text: str) -> bool:
    """Says whether the text declines to give the words that a button asked for."""
    return bool(retro.awaited and _NEVER_MIND.fullmatch(text.strip()))


async def _take_awaited(thread: Thread, awaited: Awaited, text: str) -> None:
    if _NEVER_MIND.fullmatch(text.strip()):
        thread.add("left-as-it-is")
    elif not wording.is_worth_noting(text):
        await replies.converse(thread, text)
    elif awaited.verb == "reword":
        await recommendations.reword(thread, Action("reword", awaited.target, text))
    else:
        await corrections.give_reason(thread, awaited.target, text)
        # The correction stands whatever the reason, and the coach may still have something to say to it.
        if thread.ctx.services.model:
            await replies.converse(thread, text)


async def on_button(ctx: Context, value: str) -> None:
    retro_id, action = actions.from_button(value)
    if sample.is_its_id(retro_id) and action.verb in replies.ACTIONS:
        await _press(await sample.thread_of(ctx, retro_id), action)
        return
    # Only the presser's own vault is searched, so someone else's button finds nothing.
    retro = await ctx.vault.retros.get(retro_id)
    if retro is None or retro.review is None or action.verb not in replies.ACTIONS:
        ctx.say(ctx.paragraph("button-unknown"))
        return
    await lifecycle.wait_for_review(ctx, retro.id)
    # What they type next follows on from this button, also where there are no threads.
    if action.verb not in ("snooze", "skip") and not retro.pull_request:
        ctx.profile.latest_retro = retro.id
    await _press(Thread(ctx, retro), action)


async def _press(thread: Thread, action: Action) -> None:
    thread.retro.awaited = None
    await replies.ACTIONS[action.verb](thread, action)
    _close(thread)


def _close(thread: Thread) -> None:
    facts.ask(thread, only_question=not thread.coach_spoke)
    proposals.ask(thread)  # last, as a plain yes answers it
    notes.keep_in_step(thread)
    thread.flush()
    thread.save()


async def _thread_for(ctx: Context, said: Said, typed: list[Action]) -> Thread | None:
    """Returns the thread that the message belongs to, if any. An action is told that there is none."""
    if sample_id := await sample.meant_by(ctx, said):
        return await sample.thread_of(ctx, sample_id)
    retro = (
        await ctx.vault.retros.get(ctx.envelope.for_retro)
        if ctx.envelope and ctx.envelope.for_retro
        else None
    )
    retro = retro or await lifecycle.answered_by(ctx, said)
    if retro:
        await lifecycle.wait_for_review(ctx, retro.id)
    if retro and retro.review:
        return Thread(ctx, retro)
    latest, ctx.just_read = ctx.just_read or await lifecycle.latest(ctx), None
    await _wait_if_typed_ahead(ctx, typed, latest)
    if typed and _was_paused(ctx):
        ctx.say(ctx.paragraph("waiting-action-dropped", words=said.text[:60]))
        return None
    if latest and (thread := await _unthreaded(ctx, said, typed, latest)):
        return thread
    if typed:
        key = "scores-none-yet" if typed[0].verb == "scores" else "no-open-retro"
        await says(key, buttons=("sample", "retro", "pair"))(ctx, "")
    return None


async def _unthreaded(ctx: Context, said: Said, typed: list[Action], latest: Retro) -> Thread | None:
    """Returns the thread that a message outside any follows on from."""
    retro = await _last_spoken_in(ctx, typed, latest) if ctx.platform else latest
    thread = Thread(ctx, retro)
    # Days later, one shared word is more often chance than an answer.
    is_answer = typed or remarks.number_in(said.text) or subjects.point_alike(thread, said.text, least=2)
    return thread if _is_live(ctx, retro) or is_answer else None


def _is_live(ctx: Context, retro: Retro) -> bool:
    return retro.state == "open" or retro.awaited is not None or ctx.now - retro.active_at < _LINGERS


async def _wait_if_typed_ahead(ctx: Context, typed: list[Action], latest: Retro | None) -> None:
    """Pauses a message that is meant for the retro which they have asked for, until that has opened."""
    reading = await lifecycle.being_read(ctx)
    if latest and not _was_paused(ctx):
        await lifecycle.wait_for_review(ctx, latest.id)
        # A number can only be one that they have seen.
        spoke_since = reading and latest.active_at > reading.opened_at
        if spoke_since or _is_awaiting(ctx, latest) or any(action.target for action in typed):
            return
    await tasks.wait_for_earlier(ctx, tasks.is_upload)
    if reading and reading.asked:
        await lifecycle.wait_for_review(ctx, reading.id)


def _was_paused(ctx: Context) -> bool:
    return bool(ctx.envelope and ctx.envelope.is_interpreted)


def _is_awaiting(ctx: Context, retro: Retro) -> bool:
    """Says whether a button has asked for the words of the next message."""
    return bool(retro.awaited and ctx.now - retro.active_at < _AWAITED_FOR[retro.awaited.verb])


async def _last_spoken_in(ctx: Context, typed: list[Action], latest: Retro) -> Retro:
    """Returns the latest retro, unless this message follows on from an older thread that spoke last."""
    recent = await ctx.vault.reviewed_retros(written_since=latest.active_at.timestamp())
    newer = [head for head in recent if head.active_at > latest.active_at]
    if not (newer and (last := await ctx.vault.retros.get(max(newer, key=lambda head: head.active_at).id))):
        return latest
    takes_offer = last.offered and typed and typed[0].verb in recommendations.VERBS
    follows_on = takes_offer or last.awaited or last.pull_request or ctx.now - last.active_at < _FOLLOWS_ON
    return last if follows_on else latest
