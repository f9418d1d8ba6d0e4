"""Decides what a typed message means. The first of these that fits is taken:

1. the answer to the bot's last question: a yes, a no or a button's label;
2. words for a cohort: a reviewer's dictation, or a student's `submit` or dispute;
3. a command, with or without its slash;
4. the answer to the question about the time zone.

Anything else goes to a retro, where `retro/discussion.py` takes it as a typed action, as the reason that a
button asked for, or as conversation.
"""

import re
from datetime import timedelta

from coach_prompts.texts import languages
from handlers import commands
from handlers.account import schedule
from handlers.core import actions
from handlers.core.context import Context
from handlers.core.events import Command, Pressed, Said
from handlers.groups import dictation
from handlers.retro import lifecycle
from storage.records.profile import Dictation, Question

# These are taken with no prefix at all.
_BARE_COMMAND = re.compile(r"(help|private|submit(?: \d)?|memory(?: delete [\d ,]+)?)[.!]?", re.IGNORECASE)
_FIRST_CLAUSE_END = re.compile(r"[,.!;:—–]")
_MAX_WORDS_AFTER_RETRO = 4
# Later than this, a yes in a retro may be about anything. The buttons go on working.
_RETRO_QUESTION_LASTS = timedelta(days=1)


async def interpret(ctx: Context, event: Command | Said | Pressed) -> Command | Said | Pressed:
    """Returns the event as it was meant. Whatever the person does next ends the wait for an answer."""
    pending, ctx.profile.pending = ctx.profile.pending, None
    if isinstance(event, Said) and not event.files and not event.text.lstrip().startswith("/"):
        if isinstance(pending, Question) and (value := await _answer_to(ctx, pending, event)):
            event = Pressed(value)
        else:
            event = await dictation.as_meant(ctx, event, pending if isinstance(pending, Dictation) else None)
    if isinstance(event, Pressed) and event.value.startswith("/"):
        return Command(event.value[1:])
    if isinstance(event, Said) and not event.files:
        if (command := command_in(ctx, event.text)) is not None:
            return Command(command, ref=event.ref)
        # While a first retro is read, a few words that name no zone are about the week that it has shown.
        if schedule.answers_zone_question(ctx, event.text) and (
            schedule.find_zone(event.text) or not await lifecycle.being_read(ctx)
        ):
            return Command(f"schedule {event.text}")
    return event


def command_in(ctx: Context, text: str) -> str | None:
    """Returns the words after the command's name, if the text is a command.

    Slack sends no slash command from a thread, so the name is also taken without its slash, and in the
    backticks in which the bot prints it.
    """
    text = text.strip().strip("`").strip()
    if bare := _BARE_COMMAND.fullmatch(" ".join(text.split())):
        return bare[1]
    typed = _words(text) - _listed(ctx, "polite") - _listed(ctx, "yes")
    if any(
        typed == _words(ctx.catalogue.in_language(code).text("words-forget-everything"))
        for code in languages()
    ):
        return "forget everything"
    names = "|".join(map(re.escape, {"retro", ctx.catalogue.command.removeprefix("/")}))
    if not (found := re.fullmatch(rf"(/?)(?:{names})(?:\s+(.*))?", text, re.IGNORECASE | re.DOTALL)):
        return None
    slash, args = found[1], found[2] or ""
    if slash or actions.days_asked_for(args):
        return args
    # "Retro history is what I care about most" is a sentence.
    name, *rest = args.lower().split()
    entry = commands.TABLE.get(name)
    return args if entry and (entry.free_text or len(rest) < _MAX_WORDS_AFTER_RETRO) else None


async def _answer_to(ctx: Context, question: Question, said: Said) -> str:
    """Returns the value of the button that the message stands for, or nothing."""
    if (retro := await lifecycle.answered_by(ctx, said)) and retro.id != question.retro:
        return ""
    typed = _words(said.text)
    if value := next((value for label, value in question.labels.items() if _words(label) == typed), ""):
        return value
    yes, no = (
        _listed(ctx, "yes") | _names_of(ctx, question.yes),
        _listed(ctx, "no") | _names_of(ctx, question.no),
    )
    if question.retro:
        # This yes lasts, so it must be plain and soon. An "ok" may only acknowledge the message.
        if ctx.now - question.at > _RETRO_QUESTION_LASTS:
            return ""
    else:
        # "Yes, I am on leave" is a yes, while "no, pause it" and "ok, I am back" are not clear.
        opening = _words(_FIRST_CLAUSE_END.split(said.text)[0])
        if (opening <= yes and typed.isdisjoint(no)) or (opening <= no and typed.isdisjoint(yes)):
            typed = opening
        yes |= _listed(ctx, "ok")
    for answers, value in ((yes, question.yes), (no, question.no)):
        if typed & answers and typed <= answers | _listed(ctx, "polite"):
            return value
    return ""


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+|👍|👎|\?", text.casefold()))


def _listed(ctx: Context, kind: str) -> set[str]:
    """Returns the catalogue's words of this kind, such as those for yes."""
    key = f"words-{kind}"
    return set(ctx.catalogue.in_every_language(key)) if ctx.catalogue.has(key) else set()


def _names_of(ctx: Context, value: str) -> set[str]:
    """Returns the words that name the command which a button's value gives."""
    return {*value[1:].split(), *_listed(ctx, value[1:])} if value.startswith("/") else set()
