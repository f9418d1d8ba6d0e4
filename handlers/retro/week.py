"""Shows a person their week, counted by code: ahead of a retro's review, and on `/retro week`."""

import asyncio

from coach.week.counting import count_latest_week, count_week, main_day
from coach.week.values import Week
from handlers.core import tasks
from handlers.core.context import Context
from handlers.core.messages import Message, Picture
from handlers.core.unsent_weeks import message_key
from handlers.core.week_message import as_blocks
from handlers.retro import lifecycle, stored_logs
from reports.week import WeekPhrases
from storage import logs
from storage.records.retro import Retro
from transcripts.selection import select


async def command(ctx: Context, args: str) -> None:
    """Shows the newest calendar week of the stored logs. It opens the sessions of two weeks and no others.

    Just after a retro that ran into Monday, that would be a few prompts, so it shows the retro's week.
    """
    await ctx.learn_account()
    uploads = await logs.private_uploads(ctx.vault)
    ends = [entry.last for upload in uploads for entry in upload.sessions if entry.last]
    sessions = (
        await stored_logs.read_since(ctx.vault, uploads, max(ends) - stored_logs.TWO_WEEKS) if ends else []
    )
    week = await asyncio.to_thread(count_latest_week, sessions, ctx.profile.time_zone)
    of_retro = await _of_latest_retro(ctx)
    if of_retro and (not week.work or _is_tail_of(week, of_retro)):
        week = of_retro
    if week.work:
        await _send(ctx, week, thread=None)
    else:
        ctx.say(ctx.paragraph("week-no-logs"), ctx.paragraph("where-logs-are"))


def _is_tail_of(week: Week, period: Week) -> bool:
    """Whether the week has only the last days of a period that is named after the week before."""
    return main_day(week) != main_day(period) and bool(week.days) and all(d in period.days for d in week.days)


async def _of_latest_retro(ctx: Context) -> Week | None:
    retro = await lifecycle.latest(ctx)
    week = retro.review.week if retro and retro.review else None
    return week if week and week.work else None


async def show_ahead_of_review(ctx: Context, retro_id: str) -> None:
    """Posts the week of a retro that is about to be reviewed.

    It runs in the person's own queue, so no withdrawal can come between the count and the message.
    """
    retro = await ctx.vault.retros.get(retro_id)
    if retro is None or retro.state != "reading":
        return
    await tasks.wait_for_any(ctx, tasks.is_upload)  # its files will join this retro
    uploads = await logs.private_uploads(ctx.vault)
    given = [upload for upload in uploads if upload.id in retro.uploads]
    waiting = [entry for upload in given for entry in upload.sessions if entry.unreviewed]
    if not waiting:
        return
    times = [at for entry in waiting for at in (entry.first, entry.last) if at] or [ctx.now]
    start = max(min(times), retro.selection.since or min(times))
    projects = stored_logs.allowed_projects(retro, uploads)
    since = stored_logs.start_of_time_before(start, max(times))
    context = await stored_logs.read_since(ctx.vault, uploads, since, projects)
    own = context
    if len(given) < len(uploads):
        # Not only those that wait: a session that carries out a plan has time and tokens but no prompt.
        held = await stored_logs.read_since(ctx.vault, given, since, projects)
        keys = {turn.key for session in held for turn in session.turns}
        own = stored_logs.cut(context, lambda turn: turn.key in keys)
    fresh = await lifecycle.uncovered(ctx, select(own, retro.selection), except_by=retro.id)
    await show_once(ctx, retro, await asyncio.to_thread(count_week, fresh, context, ctx.profile.time_zone))
    ctx.vault.retros.put(retro.id, retro)


async def show_once(ctx: Context, retro: Retro, week: Week) -> None:
    """Posts the week in the retro's thread, unless it is there. Files that joined since bring a new one."""
    if week.prompts > retro.prompts_shown:
        retro.prompts_shown = week.prompts
        await _send(ctx, week, thread=retro.id)


async def _send(ctx: Context, week: Week, thread: str | None) -> None:
    """Sends the text, and then the picture by itself, so that the text never waits for an upload."""
    blocks = as_blocks(ctx.catalogue, week, bars=ctx.platform is None, brief=thread is not None)
    ctx.send(Message(blocks), thread=thread, message_key=message_key())
    if ctx.platform and (len(week.work) > 1 or len(week.days) > 1):  # one bar would show nothing
        from reports.week_picture import week_png  # a terminal need not load Pillow

        phrases = WeekPhrases(ctx.catalogue, week)
        caption = ctx.paragraph("week-picture", title=phrases.title())
        png = await asyncio.to_thread(week_png, phrases)
        picture = Picture("week.png", png, ctx.text("week-picture", title=phrases.title()), optional=True)
        ctx.send(Message([caption], picture=picture), thread=thread, message_key=message_key())
