"""Opens an approved review as the student's own retro. Nothing leaves its thread unless they send it."""

from coach.memory import follow_up
from coach.review.assignment import without_assignment
from handlers.core.context import Context
from handlers.core.events import Approved
from handlers.core.messages import Message
from handlers.retro.cohort_actions import score_list
from handlers.retro.opening import open_thread
from handlers.retro.thread import Thread
from storage import coverage, logs
from storage.groups import groups
from storage.records.group import Submission
from storage.records.retro import Retro


async def open_review(ctx: Context, approved: Approved, message_key: str) -> None:
    vault, key = ctx.vault, groups.key_of(approved.group, approved.period)
    group, record = (
        await groups.record_of(ctx.services.database, approved.group),
        await vault.cohort_reviews.get(key),
    )
    if not (group and record and record.status == "approved"):
        return
    period, submission = group.period(approved.period), await vault.submissions.get(key) or Submission()
    # The review is closed, so its logs are now the student's own, and expire as any others do.
    vault.submissions.remove(key)
    reviewed = []
    for upload in submission.uploads:
        sessions = without_assignment(await logs.read(vault, [upload]), period.assignment)
        await logs.add(vault, upload.id, upload.name, sessions, ctx.services.keep_logs)
        reviewed += sessions
    retro = Retro(
        id=message_key,
        opened_at=ctx.now,
        active_at=ctx.now,
        week=ctx.week,
        state="open",
        asked=False,
        cohort=key,
        uploads=[upload.id for upload in submission.uploads],
        review=record.review,
        recommendations=list(record.review.recommendations),
    )
    await coverage.cover(vault, retro, coverage.Turns.of(reviewed))
    ctx.profile.latest_retro = retro.id
    follow_up.record_outcomes(ctx.memory, record.review, retro.id, retro.week)
    ctx.send(
        Message([ctx.paragraph("review-is-open", name=group.name, period=period.name)], purpose="heading"),
        message_key=message_key,
    )
    thread = Thread(ctx, retro)
    if record.note:
        thread.add("reviewer-note", text=record.note)
    advice = [ctx.paragraph("cohort-advice", text=advice.text) for advice in record.review.recommendations]
    rubric = ctx.services.prompts.rubric_to_show(ctx.catalogue.language, group.rubric)
    scores = score_list(ctx, rubric, record.review)
    why = [ctx.aside("cohort-scores-how")] if scores else []
    open_thread(thread, closing=[*advice, *scores, *why, ctx.aside("cohort-thread-how")])
    thread.save()
