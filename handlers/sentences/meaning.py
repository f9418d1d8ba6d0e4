"""Decides what a sentence is: a request for an action, words for the coach, or not understood.

What is lasting is only proposed here. It is done when the person has said yes.
"""

from contextlib import suppress

from coach.models.interface import ModelError
from handlers import commands
from handlers.account import consent
from handlers.core import wording
from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.core.events import Command, Envelope, Said
from handlers.core.messages import Button, Buttons
from handlers.retro import discussion, sample
from handlers.sentences import by_keywords, by_model, offered
from storage.queue import outbox
from storage.records.profile import Question
from storage.records.retro import Retro
from transcripts.formats import is_conversation

YES = "yes"  # a confirming button's value starts with this
# A longer text is an account or something pasted, and never a request.
_MAX_LENGTH, _MAX_LINES = 500, 4
_MAX_BUTTONS = 3
_MAX_WORDS_OF_SMALL_TALK = 4
_MAX_WORDS_FOR_A_GUESS = 20
_MIN_SCORE_FOR_A_BUTTON = 0.5
_MIN_ENGLISH_WORDS = 3


async def as_meant(ctx: Context, said: Said) -> Command | Said | None:
    """Returns the command that the sentence gives, or the sentence if it is for the coach.

    Returns None if it has been answered here, with a question to confirm or with the likeliest buttons.
    """
    text = said.text.strip()
    if len(text) > _MAX_LENGTH or text.count("\n") >= _MAX_LINES or is_conversation(text):
        return said
    in_retro, retro = await discussion.under_way(ctx, said)
    has_consent = consent.is_given(ctx.services, ctx.profile)
    if not (has_consent or (retro and sample.is_its_id(retro.id))):
        return await _before_consent(ctx, said)
    if retro and discussion.is_called_off(retro, text):
        return said
    has_model, is_awaited = has_consent and ctx.services.model is not None, bool(retro and retro.awaited)
    # A reason that a button asked for is not searched for points.
    entries = await offered.entries(ctx, with_points=not (has_model or is_awaited))
    if commands.bare(text) in entries and not wording.is_small_talk(text):
        return await _act(ctx, said, [text.strip(" .!`")], retro)
    if has_model and in_retro and not is_awaited:
        return said  # the coach's own reply tells a request from talk, so talk costs no second call
    if in_retro:  # there, "an example" is one of their own, and the sample would take the discussion over
        entries = [entry for entry in entries if entry.name != "sample"]
    points = list(retro.review.numbered) if retro and retro.review else []
    found = await by_keywords.commands_in(ctx, text, entries, in_retro=in_retro, points=points)
    entry = commands.named(found[0]) if found else None
    if wording.is_small_talk(text):
        return await _act(ctx, said, found if entry and entry.is_small_talk else ["ok"], retro)
    # "Thanks, but I did run them" is for the coach.
    if in_retro and entry and entry.is_small_talk and not _is_only_small_talk(text, entry):
        found = []
    if has_model and (found or not in_retro):
        return await _ask_model(ctx, said, found, may_be_talk=True)
    if found:
        return await _act(ctx, said, found, retro)
    if has_model or not wording.is_question(text):
        return said
    await offer_likeliest(ctx, text, in_retro=in_retro)
    return None


async def reviewers_order(ctx: Context, text: str) -> Entry | None:
    """Returns what the text asks for by its keywords, if only a reviewer or a lead may ask for that.

    "How is the class doing?" is left out: it asks for a report, but may be meant for discussion.
    """
    entries = await offered.entries(ctx, with_points=False)
    found = await by_keywords.commands_in(ctx, text, entries, in_retro=False)
    entry = commands.named(found[0]) if found else None
    return entry if entry and entry.who in (("reviewer",), ("lead",)) and "report" not in entry.name else None


def _is_only_small_talk(text: str, entry: Entry) -> bool:
    if entry.name == "unrelated":
        return wording.is_question(text)
    return len(text.split()) <= _MAX_WORDS_OF_SMALL_TALK


async def _before_consent(ctx: Context, said: Said) -> Command | Said | None:
    """Goes by keywords alone. A question is answered at once, and a harmless request waits for the yes."""
    await follow_language(ctx, said.text)
    entries = await offered.entries(ctx, with_points=False)
    found = await by_keywords.commands_in(ctx, said.text, entries, in_retro=False)
    if not (entry := commands.named(found[0]) if found else None):
        return said
    if entry.needs_consent:
        # `join` does nothing but show the group's own terms.
        may_wait = entry.name == "join" or not (entry.in_retro or commands.is_lasting(found[0]))
        is_new = ctx.profile.agreed_to is None and not entry.is_small_talk
        return Command(found[0], ref=said.ref) if may_wait and is_new else said
    if ctx.profile.asked_about is None and entry.is_answer:
        found.append("start")  # the terms follow, so that the answer is no dead end
    return await _act(ctx, said, found, None)


async def as_request(ctx: Context, said: Said) -> Command | None:
    """Returns the command in a sentence that the coach has found to be a request, as `as_meant` does."""
    meant = await _ask_model(ctx, said, [], may_be_talk=False)
    return meant if isinstance(meant, Command) else None


async def _ask_model(
    ctx: Context, said: Said, found: list[str], *, may_be_talk: bool
) -> Command | Said | None:
    """Goes by the model's choice, or if the model fails, by the commands that keywords have found."""
    entries, likely = await offered.entries(ctx, with_points=True), []
    in_retro, retro = await discussion.under_way(ctx, said)
    with suppress(ModelError):
        intent = await by_model.ask(ctx, said.text, entries, await offered.roles(ctx), in_retro=in_retro)
        entry = commands.named(intent.command) if intent.command.strip() else None
        found = [intent.command] if entry in entries else []
        likely = [entry for name in intent.likely for entry in entries if entry.name == name]
    if found:
        return await _act(ctx, said, found, retro)
    if may_be_talk and (in_retro or not likely):
        return said
    await offer_likeliest(ctx, said.text, likely, in_retro=in_retro)
    return None


async def _act(ctx: Context, said: Said, found: list[str], retro: Retro | None) -> Command | None:
    """Proposes the commands if any is lasting, and otherwise returns the first and queues the rest."""
    await follow_language(ctx, said.text)
    found = [commands.with_allowed_words(command) for command in found]
    retro_id = retro.id if retro else ""
    if not any(map(commands.is_lasting, found)):
        return in_order(ctx, found, said.ref, retro_id)
    yes = f"{YES} {ctx.message_key}"
    lines = [commands.describe(ctx, command) for command in found]
    buttons = [
        Button(ctx.text("button-yes"), yes, ctx.text("word-yes")),
        Button(ctx.text("button-no"), "/cancel", ctx.text("word-no")),
    ]
    ctx.say(ctx.paragraph("confirm"), *lines, Buttons(buttons))
    ctx.profile.pending = Question(yes, "/cancel", ctx.now, retro_id, commands=found, source=said.ref)
    return None


def in_order(ctx: Context, found: list[str], ref: str, retro: str) -> Command:
    """Returns the first command, and queues the others. Those of a retro are for this one."""
    assert ctx.envelope
    ctx.envelope.for_retro = retro
    for command in found[1:]:
        event = Command(command, ref=ref)
        ctx.later(
            Envelope(
                event,
                outbox.new_key(),
                is_interpreted=True,
                for_retro=retro,
                answer_in=ctx.envelope.answer_in,
            )
        )
    return Command(found[0], ref=ref)


async def offer_likeliest(
    ctx: Context, text: str, likely: list[Entry] | None = None, *, in_retro: bool = False
) -> None:
    """Says in one line that the text was not understood, with buttons for what it most likely meant."""
    await follow_language(ctx, text, lasts=False)
    entries = [entry for entry in await offered.entries(ctx, with_points=False) if not entry.is_small_talk]
    if not likely and len(text.split()) <= _MAX_WORDS_FOR_A_GUESS:
        likely = [entry for entry in commands.spelled_like(text) if entry in entries]
        near = by_keywords.sentence_of(text).likeliest(entries)
        likely = likely or [match.entry for match in near if match.score >= _MIN_SCORE_FOR_A_BUTTON]
    # What reaches a whole group is not put one press away on a guess.
    names = [entry.name for entry in likely or () if entry.lasting != "always" or "anyone" in entry.who]
    usual = ["advice", "more"] if in_retro else ["retro"]
    key = "did-you-mean" if names else "not-understood"
    if wording.is_an_account(text, "account", "narration"):
        key = "nothing-asked"
    elif in_retro and ctx.services.model is None and wording.is_question(text):
        key = "question-needs-model"
    shown = [*dict.fromkeys([*names, *usual])][: _MAX_BUTTONS - 1]
    ctx.say(ctx.paragraph(key), ctx.commands(*dict.fromkeys([*shown, "help"])))


async def follow_language(ctx: Context, text: str, *, lasts: bool = True) -> None:
    """Goes over to the language of a sentence, unless the person has chosen one.

    One word sets only that of its answer. Everyone types a few English words, so those must be a sentence.
    """
    if ctx.profile.language is None:
        await ctx.learn_account()
    language = wording.language_of(words := wording.words_in(text))
    if language == "en" and sum(word in wording.listed("common") for word in words) < _MIN_ENGLISH_WORDS:
        return
    if language and language != ctx.catalogue.language and not ctx.memory.language:
        ctx.language = language
        ctx.profile.language = language if lasts and len(words) > 1 else ctx.profile.language
