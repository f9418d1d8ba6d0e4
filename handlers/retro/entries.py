"""This folder's entries in the table of actions."""

from handlers.account import schedule
from handlers.core import actions
from handlers.core.context import Context
from handlers.core.entry import Entry, Handler
from handlers.retro import history, lifecycle, week, weekly


async def _start(ctx: Context, args: str) -> None:
    await lifecycle.start_from_stored(
        ctx, ctx.message_key, actions.days_asked_for(args) or actions.DEFAULT_DAYS
    )


def _putting_off(name: str, change: Handler, *, needs_consent: bool = True) -> Entry:
    """Returns the entry of a change to the schedule that also drops a weekly retro which is being read."""

    async def handler(ctx: Context, args: str) -> None:
        await weekly.call_off(ctx)
        await change(ctx, args)

    return Entry(
        name, handler, section="schedule", needs_consent=needs_consent, lasting="always", in_terminal=False
    )


ENTRIES = [
    Entry("retro", _start, waits_for_uploads=True, in_menu=True),
    Entry("week", week.command, section="progress", waits_for_uploads=True),
    Entry("history", history.history, section="progress", in_menu=True),
    Entry("report", history.report, section="progress", in_terminal=False),
    _putting_off("snooze", schedule.snooze),
    _putting_off("skip", schedule.skip),
    _putting_off("pause", schedule.pause, needs_consent=False),
]
