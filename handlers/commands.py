"""The table of actions: all that a person can ask for. Commands, buttons, help, menu and model all use it.

To add an action, list an `Entry` in its folder's `entries.py`. `interpret.py` finds the one that is meant.
"""

import re
from functools import cache
from typing import get_args

from coach_prompts.texts import Catalogue, Span, languages
from handlers import failed_events
from handlers.account import entries as account
from handlers.core import actions, tasks
from handlers.core.context import Context
from handlers.core.entry import Entry, Section
from handlers.core.events import Said
from handlers.core.messages import Paragraph
from handlers.devices import entries as devices
from handlers.groups import entries as groups
from handlers.lessons import entries as lessons
from handlers.privacy import entries as privacy
from handlers.retro import discussion
from handlers.retro import entries as retro

_GROUP_ID = re.compile(r"(?<=\s)@\w+\s")  # a button names its group: `cohort @1a2b leave`


async def _help(ctx: Context, args: str) -> None:
    ctx.say(ctx.paragraph("where-logs-are"), ctx.paragraph("help-thread"), _list_commands(ctx))


def _list_commands(ctx: Context) -> Paragraph:
    spans = ctx.paragraph("help-commands").spans
    for section in get_args(Section):
        listed = [e for e in TABLE.values() if e.section == section and (ctx.platform or e.in_terminal)]
        for place, entry in enumerate(listed):
            spans += [Span(", " if place else "\n"), Span(entry.name_in(ctx.catalogue), "code")]
        if listed:
            spans += [Span(": "), *ctx.paragraph(f"help-{section}").spans]
    return Paragraph(spans)


async def _retry(ctx: Context, args: str) -> None:
    if not args:
        await discussion.on_message(ctx, Said("retry", ctx.ref or ctx.message_key))
    elif not await failed_events.queue_again(ctx, args):
        ctx.say(ctx.paragraph("nothing-to-retry"))


TABLE = {
    entry.name: entry
    for entry in (
        *retro.ENTRIES,
        *privacy.ENTRIES,
        *account.ENTRIES,
        *devices.ENTRIES,
        *lessons.ENTRIES,
        *groups.ENTRIES,
        Entry("retry", _retry),
        Entry("start", _help),
        Entry("help", _help, needs_consent=False, in_menu=True),
    )
}


@cache
def names() -> dict[str, str]:
    """Returns each entry's name by what is typed for it in any language, the longest first."""
    found = {e.name_in(Catalogue(code)): e.name for code in languages() for e in TABLE.values()}
    return dict(sorted(found.items(), key=lambda pair: -len(pair[0])))


def in_english(command: str) -> str:
    """Returns the command with its name, if that is in another language, in English."""
    command = command.strip()
    for typed, name in names().items():
        if command.lower().replace("ё", "е").split()[: len(typed.split())] == typed.replace("ё", "е").split():
            return " ".join([name, *command.split(maxsplit=len(typed.split()))[len(typed.split()) :]])
    return command


def find(command: str) -> Entry | None:
    """Returns the entry with the longest name that the command starts with."""
    if actions.days_asked_for(command):
        return TABLE["retro"]
    words = _GROUP_ID.sub("", in_english(command), count=1).lower().split()
    return next(filter(None, (TABLE.get(" ".join(words[:count])) for count in (3, 2, 1))), None)


def needs_consent(command: str) -> bool:
    return (entry := find(command)) is None or entry.needs_consent


async def run(ctx: Context, command: str) -> None:
    """Carries out the words that follow `/retro`."""
    if (entry := find(command)) is None:
        if actions.parse(command):
            await discussion.on_message(ctx, Said(command, ctx.ref or ctx.message_key))
        else:
            ctx.say(ctx.paragraph("unknown-command", words=command[:60]), _list_commands(ctx))
        return
    if entry.waits_for_uploads:
        await tasks.wait_for_earlier(ctx, tasks.is_upload)
    if entry.handler is None:
        entry = TABLE[entry.name.split()[0]]
    assert entry.handler
    args = in_english(command)
    for word in entry.name.split():
        args = re.sub(rf"^{word}\s*", "", args, flags=re.IGNORECASE)
    await entry.handler(ctx, args if entry.free_text else " ".join(args.split()))
