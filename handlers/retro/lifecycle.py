"""Starts a retro or adds files to one, and finds the retro that a person means."""

from collections.abc import Sequence
from datetime import timedelta
from pathlib import PurePath

from msgspec.structs import replace

from coach_prompts.skipped import explain
from handlers.core import actions, tasks
from handlers.core.context import Context
from handlers.core.events import (
    Asked,
    Brought,
    Envelope,
    Event,
    LessonsDue,
    ReviewAgain,
    ReviewDue,
    Said,
    WeekDue,
)
from handlers.core.messages import Block, Message
from handlers.retro import stored_logs
from storage import coverage, logs
from storage.queue import inbox, outbox
from storage.records.retro import Retro, RetroHead
from transcripts.extract import Skipped
from transcripts.selection import Selection
from transcripts.session import Session

_OPEN_TO_MORE_FILES = timedelta(minutes=10)
_MAX_SKIPPED_NAMED = 3


async def start(
    ctx: Context,
    message_key: str,
    uploads: Sequence[str],
    selection: Selection,
    skipped: Sequence[Skipped] = (),
    automated: int = 0,
    *,
    unasked: bool = False,
    waited: float = 0,
) -> Retro:
    """Starts a retro of these uploads. They join one that has not opened yet.

    `waited` is the seconds since they came, in which further files have had time to follow.
    """
    if retro := await being_read(ctx) or await _reopened_for(ctx, uploads):
        retro.selection = _wider(retro.selection, selection)
        if not unasked:
            await _join(ctx, retro, message_key)
    else:
        await ctx.learn_account()
        retro = Retro(
            id=message_key,
            opened_at=ctx.now,
            active_at=ctx.now,
            week=ctx.week,
            uploads=[],
            selection=selection,
        )
        retro.asked = not unasked
        delay = max(ctx.services.gather_seconds - waited, 0)
        if retro.asked:  # nobody waits for a weekly one, so its week comes with its opening
            ctx.later(Envelope(WeekDue(retro.id), message_key), delay)
        ctx.later(Envelope(ReviewDue(retro.id), message_key), ctx.services.gather_seconds)
    retro.uploads = list(dict.fromkeys([*retro.uploads, *uploads]))
    # Once they have had a private retro, files no longer wait to be submitted.
    ctx.profile.undecided = [id for id in ctx.profile.undecided if id not in uploads]
    retro.skipped = [*retro.skipped, *skipped]
    retro.automated += automated
    ctx.vault.retros.put(retro.id, retro)
    return retro


async def being_read(ctx: Context) -> Retro | None:
    """Returns the retro whose review is queued or running, and which more files can still join."""
    ids = [event.retro for event in await tasks.unfinished_events(ctx) if isinstance(event, ReviewDue)]
    return next((one for one in (await ctx.vault.retros.find(ids)).values() if one.state == "reading"), None)


def _wider(first: Selection, second: Selection) -> Selection:
    if second == Selection():
        return second
    return replace(first, since=min(first.since, second.since)) if first.since and second.since else first


async def _join(ctx: Context, retro: Retro, message_key: str) -> None:
    """Acknowledges a request for a retro that is already being reviewed."""
    line = ctx.paragraph("receipt-joined" if retro.asked else "receipt-joined-weekly")
    ctx.send(Message([line], purpose="progress"), message_key=message_key)
    retro.asked = True
    for review in await tasks.unfinished(ctx, is_review):
        inbox.make_urgent(ctx.vault, review.id)


def is_review(event: Event) -> bool:
    return isinstance(event, ReviewDue)


async def _reopened_for(ctx: Context, uploads: Sequence[str]) -> Retro | None:
    """Reopens the last retro for these uploads, if it opened minutes ago and has had no answer."""
    last = await latest(ctx)
    if not (ctx.platform and last and last.state == "open" and not last.lines and last.asked):
        return None
    if ctx.now - last.opened_at > _OPEN_TO_MORE_FILES or not await has_fresh_prompts(ctx, uploads):
        return None
    last.state = "reading"
    ctx.later(Envelope(ReviewDue(last.id), last.id), ctx.services.gather_seconds)
    return last


async def has_fresh_prompts(ctx: Context, uploads: Sequence[str] | None = None) -> bool:
    """Says whether these private uploads, or any, hold a prompt that no retro has covered."""
    return bool(coverage.unreviewed_prompts(await logs.private_uploads(ctx.vault, uploads)))


async def start_from_stored(ctx: Context, message_key: str, days: int) -> None:
    uploads = await ctx.vault.uploads.ids()
    if uploads or ctx.profile.latest_retro:
        await start(ctx, message_key, uploads, Selection(since=ctx.now - timedelta(days=days)))
    else:
        ctx.say(
            ctx.paragraph("no-logs-yet"),
            ctx.paragraph("where-logs-are"),
            *([ctx.commands("sample", "pair")] if ctx.platform else []),
            message_key=message_key,
        )


async def abandon_unfinished(ctx: Context) -> None:
    """Drops the long work that Ctrl-C stopped in a terminal, since they may want to leave a project out."""
    if (retro := await being_read(ctx)) and retro.review is None:
        ctx.vault.retros.remove(retro.id)
    await tasks.cancel(
        ctx, lambda event: isinstance(event, Brought | WeekDue | ReviewDue | LessonsDue | Asked)
    )


async def wait_for_review(ctx: Context, retro_id: str) -> None:
    """Pauses the event while this retro is being reviewed, which gives its points new numbers."""

    def is_its_review(event: Event) -> bool:
        return isinstance(event, ReviewDue | ReviewAgain) and event.retro == retro_id

    await tasks.wait_for_any(ctx, is_its_review, retro_id)


async def uncovered(ctx: Context, sessions: Sequence[Session], except_by: str = "") -> list[Session]:
    """Returns the sessions without the turns that a retro has reviewed, other than retro `except_by`."""
    covered = await coverage.covered_keys(ctx.vault, sessions, except_by)
    return stored_logs.cut(sessions, lambda turn: turn.key not in covered)


async def latest(ctx: Context) -> Retro | None:
    """Returns the retro that was last opened or resumed, or if that has been withdrawn, the newest."""
    if retro := await ctx.vault.retros.get(ctx.profile.latest_retro or ""):
        return retro
    head = await latest_head(ctx)
    return await ctx.vault.retros.get(head.id) if head else None


async def latest_head(ctx: Context) -> RetroHead | None:
    """Returns the head of the retro that `latest` does."""
    if head := await ctx.vault.retro_heads.get(ctx.profile.latest_retro or ""):
        return head
    return next(reversed(await ctx.vault.reviewed_retros()), None)


async def answered_by(ctx: Context, said: Said) -> Retro | None:
    """Returns the retro in whose thread this was said, or whose message it replies to."""
    message_key = await outbox.key_of(ctx.vault, said.thread) if said.thread else None
    return await ctx.vault.retros.get(message_key or actions.from_button(said.button)[0])


def report_skipped(ctx: Context, skipped: Sequence[Skipped]) -> None:
    if skipped:
        ctx.say(*skipped_lines(ctx, skipped))


def skipped_lines(ctx: Context, skipped: Sequence[Skipped]) -> list[Block]:
    """Returns a line for each reason why files were skipped, which names the first few of them."""
    by_reason: dict[str, list[str]] = {}
    for one in skipped:
        # A terminal has already warned of each file by its path, and not in the person's language.
        why = one.why if ctx.platform and one.why else explain(one, ctx.catalogue).why
        by_reason.setdefault(why, []).append(one.file if ctx.platform else PurePath(one.file).name)
    lines: list[Block] = []
    for why, files in by_reason.items():
        named = files if len(files) <= _MAX_SKIPPED_NAMED else files[:1]
        lines.append(
            ctx.aside("skipped-files", files=", ".join(named), more=len(files) - len(named), why=why)
        )
    return lines
