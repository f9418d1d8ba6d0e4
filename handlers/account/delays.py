"""The commands that put the weekly retro off: snooze, skip and pause, and resume, which ends them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from handlers.account.schedule import (
    DEFAULT_SNOOZE,
    MAX_SNOOZE,
    change,
    describe_next,
    next_slot,
    remind_in,
    undo_delays,
    unmark_served,
    week_of_slot,
)
from handlers.core.context import Context
from handlers.core.messages import Paragraph

_WAITS_FOR_LOGS = timedelta(days=3)
_SNOOZE = re.compile(r"(\d{1,3}) ?([hdчд])[^\W\d]*|(tomorrow|завтра)?")


async def pause(ctx: Context, args: str) -> None:
    """Pauses until a date or for a length of time. Words that give neither still pause, with no end."""
    schedule, until = ctx.profile.schedule, _end_of_pause(ctx, args)
    schedule.paused, schedule.resumes_at = True, until
    if until:
        schedule.remind_at = schedule.snoozed_until = None
    ctx.say(ctx.paragraph("paused-until", day=ctx.phrases.day(until)) if until else ctx.paragraph("paused"))


async def preview_pause(ctx: Context, args: str) -> Paragraph:
    until = _end_of_pause(ctx, args)
    return (
        ctx.paragraph("will-pause-until", day=ctx.phrases.day(until))
        if until
        else ctx.paragraph("will-pause")
    )


def _end_of_pause(ctx: Context, args: str) -> datetime | None:
    if args and (length := _length_of(args)):
        return ctx.now + length
    with suppress(ValueError, OverflowError):
        day = date.fromisoformat("".join(re.findall(r"\d{4}-\d\d-\d\d", args)[:1]))
        until = datetime.combine(day, time(), ctx.phrases.zone).astimezone(UTC)
        return until if until > ctx.now else None
    return None


def _length_of(args: str) -> timedelta | None:
    if not (found := _SNOOZE.fullmatch(args.lower())):
        return None
    return int(found[1]) * timedelta(hours=1 if found[2] in "hч" else 24) if found[1] else DEFAULT_SNOOZE


async def resume(ctx: Context, args: str) -> None:
    schedule = ctx.profile.schedule
    if schedule.paused and schedule.since:
        schedule.since = ctx.now
    undo_delays(ctx)
    schedule.paused, schedule.resumes_at = False, None
    await change(ctx, "")


async def skip(ctx: Context, args: str) -> None:
    profile = ctx.profile
    undo_delays(ctx)
    if slot := next_slot(profile, ctx.now):
        profile.schedule.skipped_week = week_of_slot(profile, slot)
    ctx.say(ctx.paragraph("schedule-skipped" if slot else "plain", text=describe_next(ctx)))


async def preview_skip(ctx: Context, args: str) -> Paragraph | None:
    schedule, slot = ctx.profile.schedule, next_slot(ctx.profile, ctx.now)
    if slot is None or schedule.skipped_week or schedule.snoozed_until:  # `skip` undoes those first
        return None
    return ctx.paragraph("will-skip", day=ctx.phrases.day(slot))


async def snooze(ctx: Context, args: str) -> None:
    if not (length := _length_of(args)):
        ctx.say(ctx.paragraph("snooze-how"))
        return
    if length > MAX_SNOOZE:
        await pause(ctx, args)
        return
    schedule, slot = ctx.profile.schedule, next_slot(ctx.profile, ctx.now)
    latest = await ctx.vault.retro_heads.get(ctx.profile.latest_retro or "")
    # With a fresh retro waiting, it is that one which they cannot face now. Otherwise it is the next.
    if latest and latest.state == "open" and is_fresh(ctx, latest.opened_at):
        ctx.say(remind_in(ctx, length))
        return
    if slot and _waits_for_logs(ctx, latest.opened_at if latest else None):
        unmark_served(ctx.profile)
        slot, schedule.found_no_logs_at = ctx.now, None
    schedule.snoozed_until = slot + length if slot else None
    ctx.say(ctx.paragraph("plain", text=describe_next(ctx)))


def is_fresh(ctx: Context, opened_at: datetime) -> bool:
    """Says whether a retro that opened then is nearer in time than the next weekly one."""
    slot = next_slot(ctx.profile, ctx.now)
    return slot is None or ctx.now - opened_at < slot - ctx.now


async def preview_snooze(ctx: Context, args: str) -> Paragraph | str:
    if not (length := _length_of(args)):
        return f"snooze {args}"
    if length > MAX_SNOOZE:
        return await preview_pause(ctx, args)
    days, hours = divmod(length // timedelta(hours=1), 24)
    if hours:
        return ctx.paragraph("will-snooze-hours", count=days * 24 + hours)
    return ctx.paragraph("will-snooze-days", count=days)


def _waits_for_logs(ctx: Context, last_retro_at: datetime | None) -> bool:
    """Says whether they were lately told "no new logs", and have neither had a retro nor moved it since."""
    schedule = ctx.profile.schedule
    if (told := schedule.found_no_logs_at) is None or ctx.now - told > _WAITS_FOR_LOGS:
        return False
    return all(at is None or at < told for at in (last_retro_at, schedule.since))
