"""A student's logs go to their cohort only when they say so. Until then they are private."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from handlers.core import tasks
from handlers.core.context import Context
from handlers.core.events import ChoiceDue, DraftDue, Envelope
from handlers.core.messages import Buttons, Message, Paragraph
from handlers.groups import students
from handlers.groups.invitations import join_button
from handlers.retro import lifecycle
from storage.groups import groups
from storage.groups.groups import key_of
from storage.queue import outbox
from storage.records.group import Submission
from storage.records.upload import Upload
from transcripts.extract import Skipped
from transcripts.selection import Selection

_ONE_BATCH = timedelta(minutes=10)


async def ask_first(
    ctx: Context, message_key: str, uploads: Sequence[str], skipped: Sequence[Skipped]
) -> bool:
    """Holds the files back for the student's choice, if they could be meant for a cohort."""
    if not (await students.open_periods(ctx) or await _unjoined(ctx) or await students.lately_closed(ctx)):
        return False
    profile = ctx.profile
    if profile.choice_at and ctx.now - profile.choice_at > _ONE_BATCH:
        # Files that they left unanswered earlier stay private, and do not ride along.
        profile.undecided, profile.undecided_skipped = [], []
    profile.undecided = list(dict.fromkeys([*profile.undecided, *uploads]))
    profile.undecided_skipped = [*profile.undecided_skipped, *skipped]
    profile.choice_key, profile.choice_at = message_key, ctx.now
    ctx.send(Message([ctx.paragraph("files-read")], purpose="progress"), message_key=message_key)
    ctx.later(Envelope(ChoiceDue(), message_key), ctx.services.gather_seconds)
    return True


async def offer_choice(ctx: Context, message_key: str) -> None:
    """Asks whether to submit the files or keep them private. It asks once, after the last message."""
    await tasks.wait_for_earlier(ctx, tasks.is_upload)
    if message_key != ctx.profile.choice_key or not (uploads := await students.undecided(ctx)):
        return
    buttons = await students.submit_buttons(ctx)
    lifecycle.report_skipped(ctx, ctx.profile.undecided_skipped)
    private = students.private_button(ctx)
    closed = await students.lately_closed(ctx)
    more_time = students.more_time_buttons(ctx, closed)
    if buttons:
        ctx.say(
            ctx.paragraph("submit-or-keep", **await students.counts(ctx, uploads)),
            *([ctx.aside("submit-which", count=len(buttons))] if len(buttons) > 1 else []),
            Buttons([*buttons, *more_time, private]),
        )
    elif unjoined := await _unjoined(ctx):
        code, name = unjoined
        ctx.say(ctx.paragraph("join-before-submit", name=name), Buttons([join_button(ctx, code), private]))
    elif closed:
        last = ([one for one in closed if one.is_missed] or closed)[-1]
        key = (
            "period-missed" if last.is_missed else "period-reviewed" if last.is_approved else "period-closed"
        )
        ctx.say(
            ctx.paragraph(key, name=last.group.name, period=last.period.name),
            Buttons([*(more_time or ctx.commands("instructor").buttons), private]),
        )
    else:
        ctx.say(ctx.paragraph("no-period-open"), Buttons([private]))


async def submit(ctx: Context, args: str) -> None:
    vault, choices, uploads = ctx.vault, await students.open_periods(ctx), await students.undecided(ctx)
    args, _, shown = args.partition(" ")
    wanted = args or ("1" if len(choices) == 1 else "")
    chosen = next((one for n, one in enumerate(choices, 1) if wanted in (str(n), one.label)), None)
    if not uploads:
        # A second press must not make them doubt the first.
        done = [one for one in choices if await vault.submissions.has(key_of(one.ref.id, one.period.number))]
        lines = [ctx.paragraph("submitted-already", name=o.group.name, period=o.period.name) for o in done]
        ctx.say(*lines or [ctx.paragraph("nothing-to-submit" if choices else "no-period-open")])
        return
    # A button submits only the files that stood above it.
    if chosen is None or shown not in ("", ctx.profile.choice_key):
        await offer_choice(ctx, ctx.profile.choice_key)
        return
    key = key_of(chosen.ref.id, chosen.period.number)
    submission = await vault.submissions.get(key) or Submission()
    submission.uploads = list({upload.id: upload for upload in [*submission.uploads, *uploads]}.values())
    submission.skipped = [*submission.skipped, *ctx.profile.undecided_skipped]
    vault.submissions.put(key, submission)
    vault.cohort_reviews.remove(key)  # a draft is made again, with the new files
    # Otherwise Friday would coach the homework before its review.
    in_use = await _given_to_retros(ctx)
    for upload in uploads:
        if upload.id not in in_use:
            vault.uploads.remove(upload.id)
    ctx.profile.undecided, ctx.profile.undecided_skipped = [], []
    key = "submitted-late" if chosen.period.is_past else "submitted"
    key = "submitted-extended" if chosen.period.is_past and chosen.is_extended else key
    ctx.say(
        ctx.paragraph(
            key,
            name=chosen.group.name,
            period=chosen.period.name,
            **await students.counts(ctx, submission.uploads),
        )
    )
    # It is run only if the period has closed by then, which also covers a deadline that passes just now.
    ctx.later(Envelope(DraftDue(chosen.ref.id, chosen.period.number), outbox.new_key()))


async def preview_submit(ctx: Context, args: str) -> Paragraph | str | None:
    if await tasks.unfinished(ctx, tasks.is_upload):  # what would go is not known yet
        return None
    if (uploads := await students.undecided(ctx)) and await students.open_periods(ctx):
        return ctx.paragraph("will-submit", **await students.counts(ctx, uploads))
    return "deadline"


async def keep_private(ctx: Context, args: str) -> None:
    uploads, skipped = ctx.profile.undecided, ctx.profile.undecided_skipped
    ctx.profile.undecided, ctx.profile.undecided_skipped = [], []
    if uploads:
        if unjoined := await _unjoined(ctx):  # they are not asked again with each upload
            ctx.profile.joining.remove(unjoined[0])
        await lifecycle.start(ctx, outbox.new_key(), uploads, Selection(), skipped)
    else:
        ctx.say(ctx.paragraph("nothing-to-submit"))


async def withdraw(ctx: Context, keep: Callable[[Upload], bool]) -> None:
    """Takes uploads out of what is submitted. `keep` may also change one. The caller releases their logs."""
    for key, submission in (await ctx.vault.submissions.find()).items():
        submission.uploads = list(filter(keep, submission.uploads))
        if submission.uploads:
            ctx.vault.submissions.put(key, submission)
        else:
            ctx.vault.submissions.remove(key)
            ctx.vault.cohort_reviews.remove(key)
            ctx.vault.sent.remove(key)


async def _given_to_retros(ctx: Context) -> set[str]:
    """Returns the ids of the uploads of those retros whose logs may still be held."""
    since = ctx.now - ctx.services.keep_logs
    recent = [head.id for head in (await ctx.vault.retro_heads.find()).values() if head.active_at >= since]
    return {id for retro in (await ctx.vault.retros.find(recent)).values() for id in retro.uploads}


async def _unjoined(ctx: Context) -> tuple[str, str] | None:
    """Returns the code and name of a cohort that takes work, if they saw its terms and did not answer."""
    database = ctx.services.database
    for code in ctx.profile.joining[-1:]:
        found = await groups.invitation(database, code)
        if found and found.group and found.role == "member":
            group = await groups.record_of(database, found.group)
            if group and any(period.stage != "published" for period in group.periods):
                return code, group.name
    return None
