"""Reviews what no earlier retro has covered, as a task, and opens the retro's thread."""

import asyncio

from msgspec import Struct
from msgspec.structs import replace

from coach.lessons.ledger import LessonLedger
from coach.memory import follow_up
from coach.memory.trajectory import week_of
from coach.results import Review
from coach.review.pipeline import Progress, Reviewer, ignore_progress
from coach.week.counting import count_week, main_day
from coach.week.values import Week
from handlers.core import tasks
from handlers.core.context import Context
from handlers.core.events import Envelope, LessonsDue, ReviewAgain
from handlers.core.messages import Block, Message
from handlers.core.progress import ProgressLine
from handlers.lessons import counting
from handlers.retro import lifecycle, stored_logs
from handlers.retro.opening import heading, open_thread, unsynced_devices, week_number
from handlers.retro.thread import Thread
from handlers.retro.week import show_once
from storage import coverage, logs
from storage.lessons import keep_ledger, ledger_in
from storage.records.retro import Retro
from transcripts.extract import Extract
from transcripts.selection import select


class _Result(Struct):
    superseded: set[str]  # the keys of prompts that no review will read
    review: Review | None = None  # None if there was nothing to review
    turns: coverage.Turns | None = None
    ledger: LessonLedger | None = None
    lesson_news: list[Block] = []


async def review_new(ctx: Context, retro_id: str) -> None:
    retro = await ctx.vault.retros.get(retro_id)
    if retro is None or retro.state != "reading":
        return
    await tasks.wait_for_any(ctx, tasks.is_upload)  # its files will join this retro
    if await review(Thread(ctx, retro), show_progress=retro.asked):
        ctx.profile.latest_retro = retro.id
    else:
        ctx.vault.retros.remove(retro.id)
        await _say_nothing_new(ctx, retro)


async def review_again(ctx: Context, asked: ReviewAgain) -> None:
    retro = await ctx.vault.retros.get(asked.retro)
    # They asked twice, or a new file has brought a review of its own.
    if retro is None or retro.reviewed_at != asked.reviewed_at or retro.state == "reading":
        return
    thread = Thread(ctx, retro)
    if not (thread.can_review_again and await review(thread, show_progress=retro.asked)):
        ctx.say(ctx.paragraph("nothing-to-retry"), thread=retro.id)


async def review(thread: Thread, *, show_progress: bool) -> bool:
    """Reviews, or reviews again, and opens the thread. Returns false if there is nothing to review."""
    ctx, retro, memory = thread.ctx, thread.retro, thread.ctx.memory
    ledger = await ledger_in(ctx.vault)
    given = (retro.uploads, retro.selection, retro.skipped, retro.automated)
    # Talk in another thread does not make a review out of date. What rules a point out does.
    rules = (memory.facts, memory.deliberate, memory.muted, memory.language)
    other_retros = [head.id for head in await ctx.vault.reviewed_retros()]
    progress = _progress(ctx, retro) if show_progress else ignore_progress
    result = await tasks.compute(
        ctx,
        lambda: _compute(ctx, retro, ledger, progress),
        _Result,
        inputs=(given, rules, other_retros, ledger),
    )
    await coverage.mark_reviewed(ctx.vault, result.superseded)
    if not (result.review and result.turns):
        return False
    retro.review, retro.reviewed_at = result.review, ctx.now
    _enter_week(ctx, retro, retro.review.week)
    retro.still_open = follow_up.carry_over(memory, retro.review, retro.id, retro.week, ctx.now)
    answered = [r for r in retro.recommendations if memory.tracking(r.id)]
    retro.recommendations = answered + [r for r in retro.review.recommendations if not memory.tracking(r.id)]
    retro.earlier_notes += retro.notes_file is not None
    retro.state, retro.offered, retro.notes, retro.notes_file = "open", [], None, None
    await coverage.cover(ctx.vault, retro, result.turns)
    if ctx.profile.latest_retro not in (None, retro.id):
        await _offer_notes_for_last(ctx)
    ctx.send(Message(heading(thread), purpose="heading"), message_key=retro.id)
    if retro.review.week:
        await show_once(ctx, retro, retro.review.week)
    open_thread(thread, await unsynced_devices(ctx), result.lesson_news)
    if result.ledger:
        keep_ledger(ctx.vault, result.ledger)
        if counting.projects_for_model(ctx, result.ledger, retro.review):
            ctx.later(Envelope(LessonsDue(retro.id), retro.id))
    thread.save()
    return True


async def _compute(ctx: Context, retro: Retro, ledger: LessonLedger, progress: Progress) -> _Result:
    uploads = await logs.private_uploads(ctx.vault)
    given, context, superseded = await stored_logs.for_review(ctx.vault, retro, uploads)
    result = _Result(superseded)
    fresh = await lifecycle.uncovered(ctx, select(given, retro.selection), except_by=retro.id)
    if not any(session.prompts for session in fresh):
        return result
    was_malformed = retro.review is not None and any(gap.trouble == "malformed" for gap in retro.review.gaps)
    model = ctx.services.metered(ctx.vault, reuse=not was_malformed)
    last = await _review_before(ctx, retro) if model else None
    reviewer = Reviewer(ctx.catalogue, ctx.services.prompts.rubric, model, progress, last)
    period = Extract(sessions=fresh, skipped=retro.skipped, automated=retro.automated)
    others = await stored_logs.of_other_projects(ctx.vault, retro, uploads, fresh, context)
    week = await asyncio.to_thread(count_week, fresh, [*context, *others], ctx.profile.time_zone)
    _enter_week(ctx, retro, week)
    memory = ctx.memory.before(retro.id).without_projects(retro.selection.excluded)
    result.review = await reviewer.review(period, context, memory, week)
    result.turns = coverage.Turns.of(fresh)
    if ledger.themes:
        result.ledger, result.lesson_news = ledger, await counting.count_by_rules(ctx, ledger, fresh)
    return result


async def _review_before(ctx: Context, retro: Retro) -> Review | None:
    """Returns the review of the person's own retro before this one, less the points that they marked done."""
    own = [head for head in await ctx.vault.reviewed_retros() if not (head.cohort or head.pull_request)]
    earlier = [head for head in own if head.id != retro.id and head.opened_at <= retro.opened_at]
    before = await ctx.vault.retros.get(earlier[-1].id) if earlier else None
    if not (before and before.review):
        return None
    return replace(
        before.review, observations=[o for o in before.review.observations if o.id not in before.done]
    )


def _enter_week(ctx: Context, retro: Retro, week: Week | None) -> None:
    """Names the retro after its logs' week, and forgets the priorities that another week has weighed."""
    if week and (monday := main_day(week)):
        retro.week = week_of(monday)
    ctx.memory.remove(p for p in ctx.memory.priorities if p.checked_in not in (None, retro.week))


async def _offer_notes_for_last(ctx: Context) -> None:
    last = await lifecycle.latest(ctx)
    if not (ctx.platform and last and last.state == "open"):
        return
    if week_of(ctx.phrases.day(last.opened_at)) == ctx.week:
        return
    # Someone who lets retros pass in silence is offered this once.
    earlier = (one for one in await ctx.vault.reviewed_retros() if one.opened_at < last.opened_at)
    if last.lines or not any(one.state == "open" and not one.is_discussed for one in earlier):
        thread = Thread(ctx, last)
        thread.add("unfinished-retro", week=week_number(last.week))
        thread.buttons("notes")
        ctx.say(*thread.blocks)


async def _say_nothing_new(ctx: Context, retro: Retro) -> None:
    if retro.uploads and set(retro.uploads).isdisjoint(await ctx.vault.uploads.ids()):
        ctx.say(ctx.paragraph("review-logs-withdrawn"), message_key=retro.id)
        return
    last, since = await lifecycle.latest(ctx), retro.selection.since
    if since:
        lines = [ctx.paragraph("nothing-new-since", day=ctx.phrases.day(since))]
    else:
        lines = [ctx.paragraph("nothing-new")]
    if last and last.state == "open":
        lines.append(ctx.paragraph("retro-still-open", week=week_number(last.week)))
    else:
        lines.append(ctx.paragraph("where-logs-are"))
    ctx.say(*lines, message_key=retro.id)
    lifecycle.report_skipped(ctx, retro.skipped)


def _progress(ctx: Context, retro: Retro) -> Progress:
    line = ProgressLine(ctx, retro.id)
    return lambda stage, done, total: line.show(f"progress-{stage}", done, total)
