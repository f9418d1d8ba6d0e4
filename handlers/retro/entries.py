"""This folder's entries in the table of actions."""

from dataclasses import replace
from functools import partial

from handlers.account import delays
from handlers.core import actions
from handlers.core.context import Context
from handlers.core.entry import Entry, Handler
from handlers.core.events import Said
from handlers.retro import discussion, history, lifecycle, replies, sample, week, weekly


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


def _in_retro(verb: str) -> partial[Entry]:
    """Returns the entry of a retro's action, still to be given its other fields."""

    async def handler(ctx: Context, args: str) -> None:
        if actions.parse(typed := f"{verb} {args}".strip()):
            await discussion.on_message(ctx, Said(typed, ctx.ref or ctx.message_key))
        else:
            ctx.say(ctx.paragraph("which-one", verb=actions.as_typed(verb, ctx.catalogue)))

    return partial(Entry, verb, handler, in_retro=True)


async def _priority(ctx: Context, args: str) -> None:
    if not args:
        ctx.say(ctx.paragraph("notes-priority-hint"))
    elif await lifecycle.latest_head(ctx) or await lifecycle.being_read(ctx) or await sample.meant_by(ctx):
        await discussion.on_message(ctx, Said(f"priority: {args}", ctx.ref or ctx.message_key))
    else:
        ctx.say(replies.keep_priority(ctx, args, source=ctx.ref))


ENTRIES = [
    Entry("retro", _start, waits_for_uploads=True, in_menu=True),
    Entry("sample", sample.show, section="start", needs_consent=False, in_menu=True, in_terminal=False),
    Entry("sample end", sample.end, needs_consent=False, in_terminal=False),
    Entry("week", week.command, section="progress", waits_for_uploads=True),
    Entry("history", history.history, section="progress", in_menu=True),
    Entry("report", history.report, section="progress", in_terminal=False),
    replace(_putting_off("snooze", delays.snooze), is_bare=True, preview=delays.preview_snooze),
    replace(_putting_off("skip", delays.skip), preview=delays.preview_skip),
    replace(_putting_off("pause", delays.pause, needs_consent=False), preview=delays.preview_pause),
    *(_in_retro(verb)() for verb in ("notes", "scores", "advice", "more")),
    *(_in_retro(verb)(takes_point=True) for verb in ("show", "right")),
    *(
        _in_retro(verb)(takes_point=True, lasting="always")
        for verb in ("wrong", "deliberate", "accept", "decline")
    ),
    _in_retro("dispute")(who=("student",), lasting="with_args", in_terminal=False),
    Entry("priority", _priority, lasting="with_args"),
]
