"""The table of actions: all that a person can ask for. Commands, buttons, help, menu and model all use it.

To add an action, list an `Entry` in its folder's `entries.py`. `interpret.py` finds the one that is meant.
"""

import difflib
import re
from functools import cache
from itertools import product
from typing import get_args

from coach_prompts.texts import Catalogue, Span, languages
from handlers import failed_events
from handlers.account import answers
from handlers.account import entries as account
from handlers.core import actions, tasks
from handlers.core.context import Context
from handlers.core.entry import Entry, Section
from handlers.core.events import Said
from handlers.core.messages import Paragraph
from handlers.core.wording import in_english, words_in
from handlers.devices import entries as devices
from handlers.groups import entries as groups
from handlers.lessons import entries as lessons
from handlers.privacy import entries as privacy
from handlers.retro import discussion
from handlers.retro import entries as retro
from handlers.rollout import entries as rollout

_GROUP_ID = re.compile(r"(?<=\s)@\w+\s")  # a button names its group: `cohort @1a2b leave`
_MAX_WORDS_IN_A_NAME = 3


async def _help(ctx: Context, args: str) -> None:
    ctx.say(ctx.paragraph("where-logs-are"), ctx.paragraph("help-thread"), _list_commands(ctx))


def _list_commands(ctx: Context) -> Paragraph:
    spans = ctx.paragraph("help-commands").spans
    for section in get_args(Section):
        named = [e for e in TABLE.values() if e.section == section and (ctx.platform or e.in_terminal)]
        for place, entry in enumerate(named):
            spans += [Span(", " if place else "\n"), Span(entry.name_in(ctx.catalogue), "code")]
        if named:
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
        *rollout.ENTRIES,
        Entry("retry", _retry),
        *answers.ENTRIES,
        Entry("help", _help, needs_consent=False, is_bare=True, in_menu=True),
    )
}


@cache
def _names() -> dict[str, str]:
    """Returns each entry's name by what is typed for it in any language, or in a mix of them."""
    return {
        " ".join(words_in(" ".join(typed))): entry.name
        for entry in TABLE.values()
        for typed in product(*zip(*(entry.name_in(Catalogue(c)).split() for c in languages()), strict=True))
    }


def _split(command: str) -> tuple[Entry | None, str]:
    """Returns the entry with the longest name that the command starts with, and the words after it."""
    for count in range(_MAX_WORDS_IN_A_NAME, 0, -1):
        words = command.split(maxsplit=count)
        if len(words) >= count and (name := _names().get(" ".join(words[:count]).lower().replace("ё", "е"))):
            return TABLE[name], "".join(words[count:]).strip()
    return None, command


def named(command: str) -> Entry | None:
    return _split(_GROUP_ID.sub("", command, count=1))[0]


def find(command: str) -> Entry | None:
    """Returns the entry that the words after `/retro` give. A retro's action must be in its typed form."""
    if actions.days_asked_for(command):
        return TABLE["retro"]
    entry, args = named(command), _split(command)[1]
    return None if entry and entry.in_retro and args and not actions.parse(f"{entry.name} {args}") else entry


def bare(text: str) -> Entry | None:
    """Returns the entry if the text is only its name, and perhaps some numbers."""
    entry, args = _split(text.strip(" .!`"))
    return entry if re.fullmatch(r"[\d ,]*", args) else None


def spelled_like(text: str) -> list[Entry]:
    close = difflib.get_close_matches(" ".join(words_in(text)), _names(), 2, 0.75)
    return [TABLE[_names()[typed]] for typed in close]


def needs_consent(command: str) -> bool:
    return (entry := find(command)) is None or entry.needs_consent


def is_lasting(command: str) -> bool:
    entry, args = _split(command)
    return entry is not None and (entry.lasting == "always" or (entry.lasting == "with_args" and bool(args)))


def with_allowed_words(command: str) -> str:
    """Returns an inferred command with no words if its example has none.

    So the word that confirms, as in `forget everything`, can only come from the person.
    """
    entry, args = _split(command)
    assert entry
    takes_words = _split(Catalogue().text(f"example-{entry.key}"))[1]
    return f"{entry.name} {args}".strip() if takes_words else entry.name


async def preview(ctx: Context, command: str) -> Paragraph | str:
    """Returns what the command will do, or if it would be refused, a harmless command that says why."""
    entry, args = _split(command)
    assert entry
    if entry.preview and (own := await entry.preview(ctx, args)):
        return own
    typed = f"{entry.name_in(ctx.catalogue)} {args}".strip()
    return Paragraph([Span(f"{ctx.text(f'about-{entry.key}')}: "), Span(typed, "code")])


async def run(ctx: Context, command: str) -> None:
    """Carries out the words that follow `/retro`."""
    if (found := find(command)) is None:
        if actions.parse(command):
            await discussion.on_message(ctx, Said(command, ctx.ref or ctx.message_key))
        else:
            alike = [entry.name for entry in spelled_like(command) if not entry.is_small_talk]
            ctx.say(
                ctx.paragraph("unknown-command", words=command[:60]),
                ctx.commands(*dict.fromkeys([*alike, "help"])),
            )
        return
    if found.waits_for_uploads:
        await tasks.wait_for_earlier(ctx, tasks.is_upload)
    entry, args = _split(command)
    entry = entry or found
    if entry.handler is None:
        first, _, rest = entry.name.partition(" ")
        entry, args = TABLE[first], f"{rest} {args}".strip()
    if entry.erases and ctx.services.provider.kind == "mcp":
        ctx.say(ctx.paragraph("mcp-erase-in-terminal", name=entry.name))
        return
    if not entry.free_text:
        args = " ".join(args.split())
        args = args if entry.in_retro else in_english(args)
    assert entry.handler
    await entry.handler(ctx, args)
