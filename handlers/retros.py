"""Starts a retro, reviews what no earlier one has covered, and opens its thread."""

import time
from collections.abc import Sequence
from datetime import timedelta

from coach import follow_up
from coach.pipeline import Progress, Reviewer, Stage
from coach_prompts.skipped import explain
from handlers.desk import Desk
from handlers.events import Envelope, ReviewDue
from handlers.messages import Message
from handlers.opening import open_thread, week_number
from handlers.thread import Thread, cut
from storage import inbox
from storage.records import Retro
from transcripts.extract import Extract, Skipped
from transcripts.selection import Selection, select
from transcripts.session import Session

# Slack allows about one update a second for the whole workspace.
_SECONDS_BETWEEN_UPDATES = 3


async def start(
    desk: Desk,
    slot: str,
    uploads: Sequence[str],
    selection: Selection,
    skipped: Sequence[Skipped] = (),
    automated: int = 0,
) -> None:
    """Files that arrive within a moment of each other join one retro."""
    retro = await desk.vault.retros.get(desk.profile.reading or "")
    if retro:
        desk.send(Message([desk.paragraph("receipt-joined")], purpose="progress"), slot=slot)
        retro.selection = selection if selection == Selection() else retro.selection
    else:
        await refresh_time_zone(desk)
        retro = Retro(
            id=slot, opened_at=desk.now, active_at=desk.now, week=desk.week, uploads=[], selection=selection
        )
        desk.profile.reading = retro.id
        desk.later(Envelope(ReviewDue(retro.id), slot), desk.services.gather_seconds)
    retro.uploads = list(dict.fromkeys([*retro.uploads, *uploads]))
    retro.skipped = [*retro.skipped, *skipped]
    retro.automated += automated
    desk.vault.retros.put(retro.id, retro)


async def start_from_stored(desk: Desk, slot: str, days: int) -> None:
    uploads = await desk.vault.uploads.find()
    if uploads or desk.profile.latest_retro:
        await start(desk, slot, list(uploads), Selection(since=desk.now - timedelta(days=days)))
    else:
        desk.say(desk.paragraph("no-logs-yet"), desk.paragraph("where-logs-are"), slot=slot)


def abandon_unfinished(desk: Desk) -> None:
    """After Ctrl-C in a terminal. The person may have stopped it to leave a project out."""
    inbox.discard_waiting(desk.vault)
    desk.vault.retros.remove(desk.profile.reading or "")
    desk.profile.reading = None


async def refresh_time_zone(desk: Desk) -> None:
    desk.profile.time_zone = await desk.chat.time_zone(desk.who.user) or desk.profile.time_zone


async def review_due(desk: Desk, retro_id: str) -> Thread | None:
    retro = await desk.vault.retros.get(retro_id)
    if retro is None or retro.state != "reading":
        return None
    desk.profile.reading = None
    thread = Thread(desk, retro)
    if not await review(thread):
        desk.vault.retros.remove(retro.id)
        await _nothing_new(desk, retro)
        return None
    desk.profile.latest_retro = retro.id
    return thread


async def review(thread: Thread) -> bool:
    """Reviews, or reviews again, and opens the thread. False if there is nothing to review."""
    desk, retro, memory = thread.desk, thread.retro, thread.desk.memory
    given, logs = await thread.sessions()
    fresh = await uncovered(desk, select(given, retro.selection), except_by=retro.id)
    if not any(session.prompts for session in fresh):
        return False
    memory.remove(p for p in memory.priorities if p.checked_in not in (None, retro.week))
    model = desk.services.metered(desk.vault)
    reviewer = Reviewer(desk.words, desk.services.prompts.rubric, model, _progress(desk, retro))
    period = Extract(sessions=fresh, skipped=retro.skipped, automated=retro.automated)
    retro.review = await reviewer.review(period, logs.sessions, memory.before(retro.id))
    retro.still_open = follow_up.carry_over(memory, retro.review, retro.id, retro.week, desk.now)
    answered = [r for r in retro.recommendations if memory.tracking(r.id)]
    retro.recommendations = answered + [r for r in retro.review.recommendations if not memory.tracking(r.id)]
    retro.state, retro.offered, retro.notes = "open", [], None
    desk.vault.covered.put(retro.id, [turn.key for session in fresh for turn in session.turns])
    heading = desk.paragraph(
        "retro-is-open", week=week_number(retro.week), count=len(retro.review.observations)
    )
    desk.send(Message([heading], purpose="heading"), slot=retro.id)
    open_thread(thread)
    thread.save()
    return True


async def uncovered(desk: Desk, sessions: Sequence[Session], except_by: str = "") -> list[Session]:
    by_retro = await desk.vault.covered.find()
    covered = {key for retro, keys in by_retro.items() if retro != except_by for key in keys}
    return cut(sessions, lambda turn: turn.key not in covered)


async def latest(desk: Desk) -> Retro | None:
    return await desk.vault.retros.get(desk.profile.latest_retro or "")


async def _nothing_new(desk: Desk, retro: Retro) -> None:
    last = await latest(desk)
    is_open = last is not None and last.state == "open"
    since = retro.selection.since
    lines = [
        desk.paragraph("nothing-new-since", day=desk.phrases.day(since))
        if since
        else desk.paragraph("nothing-new")
    ]
    if last and is_open:
        lines.append(desk.paragraph("retro-still-open", week=week_number(last.week)))
    else:
        lines.append(desk.paragraph("where-logs-are"))
    desk.say(*lines, slot=retro.id)
    report_skipped(desk, retro.skipped)


def report_skipped(desk: Desk, skipped: Sequence[Skipped]) -> None:
    """By cause, so that five hundred files with one fault make one paragraph."""
    by_reason: dict[str, list[str]] = {}
    for one in skipped:
        by_reason.setdefault(one.why or explain(one, desk.words).why, []).append(one.file)
    lines = [
        desk.paragraph("skipped-files", files=", ".join(files[:10]), more=max(len(files) - 10, 0), why=why)
        for why, files in by_reason.items()
    ]
    if lines:
        desk.say(*lines)


def _progress(desk: Desk, retro: Retro) -> Progress:
    last: tuple[Stage | None, float] = (None, 0.0)

    async def report(stage: Stage, done: int, total: int) -> None:
        nonlocal last
        if stage != last[0] or time.monotonic() - last[1] >= _SECONDS_BETWEEN_UPDATES:
            last = (stage, time.monotonic())
            await desk.show_progress(retro.id, desk.paragraph(f"progress-{stage}", done=done, total=total))

    return report
