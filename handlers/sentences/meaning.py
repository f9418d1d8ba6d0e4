"""Decides what a sentence is: a request for an action, a question, words for the coach, or not understood."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from coach.models.interface import ModelError
from handlers import commands
from handlers.account import consent, faq
from handlers.core import wording
from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.core.events import Command, Said
from handlers.groups import invitations
from handlers.retro import discussion, sample
from handlers.sentences import by_examples, by_model
from handlers.sentences.acting import act
from handlers.sentences.intent import Intent
from handlers.sentences.language import follow_language
from handlers.sentences.situation import Situation, situation_of
from storage.records.retro import Retro
from transcripts.formats import is_conversation

# A longer text is an account or something pasted, and never a request.
_MAX_LENGTH, _MAX_LINES = 500, 4
_MAX_BUTTONS = 3
_MAX_WORDS_FOR_A_GUESS = 20


async def as_meant(ctx: Context, said: Said) -> Command | Said | None:
    """Returns the command that the sentence gives, or the sentence if it is for the coach.

    Returns None if it has been answered here: from the FAQ, with a question to confirm, or with buttons.
    """
    text = said.text.strip()
    if len(text) > _MAX_LENGTH or text.count("\n") >= _MAX_LINES or is_conversation(text):
        return said
    in_retro, retro = await discussion.under_way(ctx, said)
    has_consent = consent.is_given(ctx.services, ctx.profile)
    if not (has_consent or (retro and sample.is_its_id(retro.id))):
        return await _before_consent(ctx, said, in_retro=in_retro)
    if wording.language_of(wording.words_in(text)) not in (None, ctx.catalogue.language):
        await follow_language(ctx, text, lasts=False)  # also what the coach adds to talk
    if retro and discussion.is_called_off(retro, text):
        return said
    has_model, is_awaited = has_consent and ctx.services.model is not None, bool(retro and retro.awaited)
    # A reason that a button asked for is not searched for points.
    situation = await situation_of(ctx, with_points=not (has_model or is_awaited), in_retro=in_retro)
    if commands.bare(text) in situation.entries and not wording.is_small_talk(text):
        return await act(ctx, said, [text.strip(" .!`")], retro)
    if has_model and in_retro and not is_awaited:
        return said  # the coach's own reply tells a request from talk, so talk costs no second call
    intent = await _by_examples(ctx, text, situation, retro)
    if has_model and (intent.is_understood or not in_retro) and not wording.is_small_talk(text):
        intent = await _by_model(ctx, text, in_retro=in_retro, otherwise=intent)
    if intent.is_understood:
        return await _carry_out(ctx, said, intent, retro)
    if (intent.likely and not in_retro) if has_model else wording.is_question(text):
        await offer_likeliest(ctx, text, intent.likely, in_retro=in_retro)
        return None
    return said


async def as_request(ctx: Context, said: Said) -> Command | None:
    """Returns the command in a sentence that the coach has found to be a request, as `as_meant` does."""
    in_retro, retro = await discussion.under_way(ctx, said)
    intent = await _by_model(ctx, said.text, in_retro=in_retro, otherwise=Intent())
    if intent.is_understood:
        return await _carry_out(ctx, said, intent, retro)
    await offer_likeliest(ctx, said.text, intent.likely, in_retro=in_retro)
    return None


async def reviewers_order(ctx: Context, text: str) -> Entry | None:
    """Returns what the text asks for, if only a reviewer or a lead may ask for that.

    "How is the class doing?" is left out: it asks for a report, but may be meant for discussion.
    """
    situation = replace(await situation_of(ctx, with_points=False, in_retro=False), in_discussion=True)
    found = (await by_examples.intent_of(ctx, text, situation)).commands
    entry = commands.named(found[0]) if found else None
    return entry if entry and entry.who in (("reviewer",), ("lead",)) and "report" not in entry.name else None


async def _by_examples(ctx: Context, text: str, situation: Situation, retro: Retro | None) -> Intent:
    if wording.is_small_talk(text):
        entries = [entry for entry in situation.entries if entry.name in ("hello", "thanks", "cancel")]
        intent = await by_examples.intent_of(ctx, text, replace(situation, entries=entries, in_retro=False))
        return Intent(intent.commands or ["ok"])
    if situation.in_retro:  # there, "an example" is one of their own, and the sample would take over
        situation = situation.with_only(entry for entry in situation.entries if entry.name != "sample")
    points = list(retro.review.numbered) if retro and retro.review else []
    return await by_examples.intent_of(ctx, text, replace(situation, points=points))


async def _by_model(ctx: Context, text: str, *, in_retro: bool, otherwise: Intent) -> Intent:
    with suppress(ModelError):
        situation = await situation_of(ctx, with_points=True, in_retro=in_retro)
        return await by_model.intent_of(ctx, text, situation)
    return otherwise


async def _carry_out(ctx: Context, said: Said, intent: Intent, retro: Retro | None) -> Command | None:
    """Gives the FAQ's answers and the other things that they may have meant, and then acts."""
    await follow_language(ctx, said.text)
    if "joining-a-course" in intent.items[:1] and (code := await invitations.unanswered(ctx)):
        return Command(f"join {code}", ref=said.ref)  # they have the invitation, and only its yes is missing
    if list(intent.commands) == ["ok"] and wording.has_word(said.text, "yes"):
        ctx.say(ctx.paragraph("answer-stray-yes"))  # "All right" would read as "done"
        return None
    others = _harmless(intent.likely)[: _MAX_BUTTONS - 1]
    blocks = faq.texts(ctx, intent.items)
    if not intent.commands:
        blocks += [ctx.aside("or-ask-again")] if intent.is_doubtful else []
        ctx.say(*blocks, *faq.next_steps(ctx, intent.items, also=others))
        return None
    # What lasts is put to them as a question anyway.
    is_doubtful = intent.is_doubtful and not any(map(commands.is_lasting, intent.commands))
    if (others or is_doubtful) and ctx.platform and not blocks:
        blocks = [ctx.aside("or-did-you-mean"), ctx.commands(*dict.fromkeys([*others, "help"]))]
    if blocks:
        ctx.say(*blocks)
    return await act(ctx, said, list(intent.commands), retro)


async def _before_consent(ctx: Context, said: Said, *, in_retro: bool) -> Command | Said | None:
    """Asks no model. A question is answered at once, and a harmless request waits for the yes."""
    await follow_language(ctx, said.text)
    situation = await situation_of(ctx, with_points=False, in_retro=in_retro)
    intent = replace(await by_examples.intent_of(ctx, said.text, situation), likely=(), is_doubtful=False)
    if intent.commands == ["join"]:  # with no code, it can only be explained
        intent = Intent(items=["joining-a-course"])
    command = next(iter(intent.commands), "")
    entry = commands.named(command) if command else None
    if entry and entry.needs_consent:
        if intent.items:
            ctx.say(*faq.texts(ctx, intent.items))
        # `join` does nothing but show the group's own terms.
        may_wait = entry.name == "join" or not (entry.in_retro or commands.is_lasting(command))
        is_kept = may_wait and situation.is_new and not entry.is_small_talk
        return Command(command, ref=said.ref) if is_kept else said
    if not intent.is_understood:
        return said
    if ctx.profile.asked_about is None and (not entry or entry.is_answer or entry.name in ("ok", "thanks")):
        intent = replace(intent, commands=[*intent.commands, "start"])  # the terms, so that it is no dead end
    return await _carry_out(ctx, said, intent, None)


async def offer_likeliest(
    ctx: Context, text: str, likely: Sequence[Entry] = (), *, in_retro: bool = False
) -> None:
    """Says in one line that the text was not understood, with buttons for what it most likely meant."""
    await follow_language(ctx, text, lasts=False)
    situation = await situation_of(ctx, with_points=False, in_retro=in_retro)
    situation = situation.with_only(entry for entry in situation.entries if not entry.is_small_talk)
    if not likely and len(text.split()) <= _MAX_WORDS_FOR_A_GUESS:
        likely = [entry for entry in commands.spelled_like(text) if entry in situation.entries]
        likely = likely or by_examples.likeliest(text, situation)
    names, usual = _harmless(likely), ["advice", "more"] if in_retro else ["retro"]
    key = "did-you-mean" if names else "not-understood"
    if not wording.asks(text) and by_examples.asks_for_nothing(text, situation):
        key = "nothing-asked"
    elif in_retro and ctx.services.model is None and wording.is_question(text):
        key = "question-needs-model"
    shown = [*dict.fromkeys([*names, *usual])][: _MAX_BUTTONS - 1]
    ctx.say(ctx.paragraph(key), ctx.commands(*dict.fromkeys([*shown, "help"])))


def _harmless(likely: Sequence[Entry]) -> list[str]:
    """Returns the names of those that may be one press away on a guess: none that reaches a whole group."""
    own = (entry for entry in likely if entry.lasting != "always" or "anyone" in entry.who)
    return [entry.name for entry in own if not entry.takes_point]
