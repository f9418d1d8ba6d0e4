"""Decides what a typed message means. The first of these that fits is taken:

1. the answer to the bot's last question: a yes, a no, a button's label, or another day or hour;
2. words for a cohort: a reviewer's dictation, or a student's `submit` or dispute;
3. a command from the table in `commands.py`, with or without its slash;
4. the answer to the question about the time zone;
5. a retro's action in its typed form, such as `wrong 2`;
6. a sentence that asks for something in the table, which `sentences/meaning.py` finds and confirms.

Anything else is a pasted conversation, or goes to a retro: as the reason that a button asked for, or as talk.
"""

import re
from datetime import timedelta

from coach_prompts.texts import languages
from handlers import commands
from handlers.account import consent, schedule
from handlers.core import actions, confirming
from handlers.core.context import Context
from handlers.core.events import Command, Pressed, Said
from handlers.core.wording import listed
from handlers.groups import dictation
from handlers.retro import discussion, lifecycle, sample
from handlers.sentences import acting, amending, meaning
from handlers.sentences.language import follow_language
from storage.records.profile import Dictation, Question

_FIRST_CLAUSE_END = re.compile(r"[,.!;:—–]")
_MAX_WORDS_AFTER_RETRO = 4
# Later than this, a yes may be about anything.
_QUESTION_LASTS = timedelta(days=1)


async def interpret(ctx: Context, event: Command | Said | Pressed) -> Command | Said | Pressed | None:
    """Returns the event as it was meant, or None if it has been answered with a question.

    Whatever the person does next ends the wait for an answer.
    """
    pending, ctx.profile.pending = ctx.profile.pending, None
    if isinstance(event, Said) and not event.files and not event.text.lstrip().startswith("/"):
        if isinstance(pending, Question) and (value := await _answer_to(ctx, pending, event)):
            await follow_language(ctx, event.text)
            event = Pressed(value)
        elif isinstance(pending, Question) and (amended := await _amended(ctx, pending, event.text)):
            return await acting.act(ctx, event, [amended], None)
        else:
            if isinstance(pending, Question):
                acting.tell_unconfirmed(ctx, pending, event.text)
            event = await dictation.as_meant(ctx, event, await _still_awaited(ctx, pending, event.text))
    elif isinstance(pending, Question) and not isinstance(event, Pressed):
        acting.tell_unconfirmed(ctx, pending, command_in(ctx, event.text) or event.text)
    if isinstance(event, Pressed):
        return await _as_pressed(ctx, event, pending if isinstance(pending, Question) else None)
    if isinstance(event, Said) and (event.files or not event.text.strip()):
        return event
    if isinstance(event, Said) and (command := command_in(ctx, event.text)) is not None:
        event = Command(command, ref=event.ref)
    if consent.is_a_yes(ctx, event):
        return event
    if isinstance(event, Said):
        return await _as_said(ctx, event)
    if commands.find(event.text) or actions.parse(event.text) or len(event.text.split()) == 1:
        return event
    return await meaning.as_meant(ctx, Said(event.text, event.ref or ctx.message_key))


async def _amended(ctx: Context, asked: Question, text: str) -> str:
    if len(asked.commands) != 1 or ctx.now - asked.at > _QUESTION_LASTS:
        return ""
    return await amending.with_other_time(asked.commands[0], text, ctx.now.astimezone(ctx.phrases.zone))


async def _still_awaited(ctx: Context, pending: Dictation | Question | None, text: str) -> Dictation | None:
    """Returns the dictation that the text is for. A reviewer who asks for something else has done editing."""
    if not isinstance(pending, Dictation):
        return None
    order = await meaning.reviewers_order(ctx, text) if dictation.is_no_edit(pending, text) else None
    # "Remove the second topic" is an edit in other words.
    return None if order and order.name not in ("cohort post", "cohort remove") else pending


async def _as_pressed(ctx: Context, pressed: Pressed, asked: Question | None) -> Command | Pressed | None:
    if pressed.value.startswith("/"):
        if asked and pressed.value != asked.no:
            acting.tell_unconfirmed(ctx, asked)
        return Command(pressed.value[1:])
    if not pressed.value.startswith(f"{confirming.YES} "):
        if asked:
            await acting.pass_over(ctx, asked, pressed.value)
        return pressed
    if asked and asked.yes == pressed.value and ctx.now - asked.at < _QUESTION_LASTS:
        return acting.in_order(ctx, asked.commands, asked.source, asked.retro)
    ctx.profile.pending = None if asked and asked.yes == pressed.value else asked
    ctx.say(ctx.paragraph("confirm-expired"))
    return None


async def _as_said(ctx: Context, said: Said) -> Command | Said | None:
    if schedule.answers_zone_question(ctx, said.text):
        return Command(f"schedule {said.text}")
    typed = actions.parse(said.text)
    if (
        typed
        and typed[0].verb == "priority"
        and not (await lifecycle.latest_head(ctx) or await sample.meant_by(ctx, said))
    ):
        return Command(f"priority {typed[0].text}", ref=said.ref)
    # With no retro to end, `skip` is about the next one.
    if typed and (typed[0].verb != "skip" or (await discussion.under_way(ctx, said))[0]):
        return said
    return await meaning.as_meant(ctx, said)


def command_in(ctx: Context, text: str) -> str | None:
    """Returns the words after the command's name, if the text is a command.

    Slack sends no slash command from a thread, so the name is also taken without its slash, and in the
    backticks in which the bot prints it.
    """
    text = text.strip().strip("`").strip()
    if (entry := commands.bare(text)) and entry.is_bare:
        return text.strip(" .!")
    typed = _words(text) - listed("polite") - listed("yes")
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
    entry = commands.find(args.split()[0])
    is_short = len(args.split()) <= _MAX_WORDS_AFTER_RETRO
    return args if entry and not entry.is_small_talk and (entry.free_text or is_short) else None


async def _answer_to(ctx: Context, question: Question, said: Said) -> str:
    """Returns the value of the button that the message stands for, or nothing."""
    retro = await lifecycle.answered_by(ctx, said)
    if retro and retro.id != question.retro:
        return ""
    typed = _words(said.text)
    if value := next((value for label, value in question.labels.items() if _words(label) == typed), ""):
        return value
    yes, no = (
        listed("yes") | _names_of(question.yes),
        listed("no") | _names_of(question.no),
    )
    if question.commands:
        yes |= listed("ok")
    elif question.retro or question.yes == consent.AGREE or question.yes.startswith("/join "):
        # This yes lasts, so it must be plain and soon. An "ok" may only acknowledge the message.
        if ctx.now - question.at > _QUESTION_LASTS:
            return ""
    else:
        # "Yes, I am on leave" is a yes, while "no, pause it" and "ok, I am back" are not clear.
        opening = _words(_FIRST_CLAUSE_END.split(said.text)[0])
        if (opening <= yes and typed.isdisjoint(no)) or (opening <= no and typed.isdisjoint(yes)):
            typed = opening
        yes |= listed("ok")
    for answers, value in ((yes, question.yes), (no, question.no)):
        if typed & answers and typed <= answers | listed("polite"):
            return value
    return ""


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+|👍|👎|\?", text.casefold()))


def _names_of(value: str) -> set[str]:
    """Returns the words that name the command which a button's value gives."""
    return {*value[1:].split(), *listed(value[1:])} if value.startswith("/") else set()
