"""What the coach does unasked: the weekly retro, one reminder, and knowing when to stop."""

from datetime import timedelta

from handlers.account import consent, schedule
from handlers.core import tasks
from handlers.core.context import Context
from handlers.core.events import Alarm, Envelope
from handlers.retro import lifecycle
from handlers.retro.opening import unsynced_devices
from handlers.retro.thread import Thread
from storage.devices import devices_of
from storage.groups import groups
from storage.queue import outbox
from transcripts.selection import Selection

IGNORED_WEEKS = 3
# From a Friday, this is Monday.
REMIND_AFTER = timedelta(days=3)
_DONE_BY_HAND_WITHIN = timedelta(days=3)


async def on_alarm(ctx: Context, message_key: str) -> None:
    plan = ctx.profile.schedule
    owed = schedule.owed_slot(ctx.profile, ctx.now)
    if owed and (plan.snoozed_until or owed) <= ctx.now:
        schedule.mark_served(ctx.profile, owed)
        plan.snoozed_until = plan.remind_at = None
        await _begin_week(ctx, message_key)
    elif plan.remind_at and (plan.remind_anyway or not plan.paused) and plan.remind_at <= ctx.now:
        plan.remind_at = None
        await _remind(ctx)


def give_up(ctx: Context) -> None:
    """Marks the week as served after a failure, so that the alarm is not due again every hour."""
    plan = ctx.profile.schedule
    if owed := schedule.owed_slot(ctx.profile, ctx.now):
        schedule.mark_served(ctx.profile, owed)
    plan.remind_at = None
    schedule.set_alarm(ctx)


async def call_off(ctx: Context) -> None:
    """Drops a weekly retro that has not opened yet, and makes its slot owed again."""
    if (retro := await lifecycle.being_read(ctx)) and not retro.asked and retro.review is None:
        await tasks.cancel(ctx, lifecycle.is_review)
        ctx.vault.retros.remove(retro.id)
        schedule.unmark_served(ctx.profile)
        ctx.profile.schedule.remind_at = None


def note_presence(ctx: Context) -> None:
    """Notes that the person has written. Any word from them answers the week's message."""
    plan = ctx.profile.schedule
    plan.unanswered = 0
    if not plan.remind_anyway:
        plan.remind_at = None


async def _begin_week(ctx: Context, message_key: str) -> None:
    """Starts the weekly retro, or says why there is none."""
    plan = ctx.profile.schedule
    if await _only_runs_a_group(ctx):
        return
    plan.unanswered += 1
    if plan.unanswered > IGNORED_WEEKS + 1:
        return
    if plan.unanswered > IGNORED_WEEKS:
        ctx.say(ctx.paragraph("ask-to-pause"), ctx.commands("pause", "resume", ""))
        ctx.ask_yes_or_no(yes="pause", no="resume")
    elif not consent.is_given(ctx.services, ctx.profile):
        if await lifecycle.has_fresh_prompts(ctx):
            await consent.hold(ctx, Envelope(Alarm(), outbox.new_key()))  # so the retro opens after the yes
        else:
            await consent.ask(ctx)
    elif await lifecycle.has_fresh_prompts(ctx):
        # With no period, so that turns which a device sent late are not passed over.
        await lifecycle.start(ctx, message_key, await ctx.vault.uploads.ids(), Selection(), unasked=True)
        plan.remind_at, plan.remind_anyway = ctx.now + REMIND_AFTER, False
    elif (
        (last := await lifecycle.latest(ctx))
        and last.asked
        and ctx.now - last.opened_at < _DONE_BY_HAND_WITHIN
    ):
        plan.unanswered = 0
    else:
        plan.found_no_logs_at = ctx.now
        unsynced = await unsynced_devices(ctx)
        paired = any(device.pushes for device in await devices_of(ctx.vault))
        how = ctx.paragraph("no-fresh-logs-paired" if paired else "no-fresh-logs-how")
        ctx.say(
            ctx.paragraph("no-fresh-logs"),
            *(unsynced or [how]),
            ctx.commands(*["pair"] * (not paired), "snooze", "pause"),
        )


async def _only_runs_a_group(ctx: Context) -> bool:
    """Says whether they lead a team or a cohort, and have shown no wish for retros of their own."""
    vault = ctx.vault
    roles = {member.role for member in await groups.members(vault.database, person_id=vault.person)}
    return roles == {"reviewer"} and not (
        ctx.profile.latest_retro or await vault.uploads.ids() or await devices_of(vault)
    )


async def _remind(ctx: Context) -> None:
    ctx.profile.schedule.remind_anyway = False
    if (retro := await lifecycle.latest(ctx)) and retro.state == "open":
        thread = Thread(ctx, retro)
        thread.add("reminder")
        thread.buttons("notes", "snooze", "skip")
        thread.flush(remember=False)
