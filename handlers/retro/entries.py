"""This folder's entries in the table of actions."""

from dataclasses import replace
from functools import partial

from coach_prompts.texts import Span
from handlers.account import delays, schedule
from handlers.core import actions
from handlers.core.actions import Action
from handlers.core.context import Context
from handlers.core.entry import Entry, Handler
from handlers.core.events import Said
from handlers.core.messages import Paragraph
from handlers.retro import discussion, history, lifecycle, proposals, replies, sample, week, weekly

THE_OPEN_ONE = "this"  # after `skip`, which by itself is about the next retro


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


async def _skip(ctx: Context, args: str) -> None:
    if args == THE_OPEN_ONE:
        await discussion.on_message(ctx, Said("skip", ctx.ref or ctx.message_key))
    else:
        await delays.skip(ctx, args)


async def _preview_skip(ctx: Context, args: str) -> Paragraph | None:
    if args == THE_OPEN_ONE:
        return ctx.paragraph("will-skip-open", next=schedule.describe_next(ctx))
    return await delays.preview_skip(ctx, args)


def _in_retro(verb: str) -> partial[Entry]:
    """Returns the entry of a retro's action, still to be given its other fields."""

    async def handler(ctx: Context, args: str) -> None:
        said = Said(f"{verb} {args}".strip(), ctx.ref or ctx.message_key)
        await discussion.on_message(ctx, said, None if actions.parse(said.text) else Action(verb))

    async def preview(ctx: Context, args: str) -> Paragraph | str:
        command, thread = f"{verb} {args}".strip(), await discussion.thread_for_action(ctx, verb)
        typed = actions.parse(command) or [Action(verb)]
        lines = [line for action in typed for line in proposals.lines_for(thread, action)] if thread else []
        spans = [span for line in lines for span in (Span("\n"), *line.spans)]
        return Paragraph(spans[1:]) if spans else command

    is_worded = verb in ("right", "wrong", "deliberate", "accept", "decline")
    return partial(Entry, verb, handler, in_retro=True, preview=preview if is_worded else None)


async def _preview_priority(ctx: Context, args: str) -> Paragraph | None:
    return ctx.paragraph("will-priority", text=args) if args else None


async def _priority(ctx: Context, args: str) -> None:
    if not args:
        waiting = [one for one in ctx.memory.priorities if one.checked_in is None]
        lines = [ctx.paragraph("priority-now", text=one.text) for one in waiting]
        after = ctx.paragraph("priority-how-to-drop" if waiting else "priority-none")
        ctx.say(*lines, after, ctx.paragraph("notes-priority-hint"))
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
    replace(_putting_off("skip", _skip), preview=_preview_skip),
    replace(_putting_off("pause", delays.pause, needs_consent=False), preview=delays.preview_pause),
    *(_in_retro(verb)() for verb in ("notes", "scores", "advice", "more")),
    *(_in_retro(verb)(takes_point=True) for verb in ("show", "right")),
    *(
        _in_retro(verb)(takes_point=True, lasting="always")
        for verb in ("wrong", "deliberate", "accept", "decline")
    ),
    _in_retro("dispute")(who=("student",), lasting="with_args", in_terminal=False),
    Entry("priority", _priority, lasting="with_args", preview=_preview_priority),
]
