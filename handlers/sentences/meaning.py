"""Decides what a sentence is: a request for an action, words for the coach, or not understood."""

from contextlib import suppress

from coach.models.interface import ModelError
from handlers import commands
from handlers.account import consent, faq
from handlers.core import wording
from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.core.events import Command, Said
from handlers.core.roles import roles_of
from handlers.retro import discussion, sample
from handlers.sentences import by_examples, by_model, offered
from handlers.sentences.acting import act
from handlers.sentences.language import follow_language
from storage.records.retro import Retro
from transcripts.formats import is_conversation

# A longer text is an account or something pasted, and never a request.
_MAX_LENGTH, _MAX_LINES = 500, 4
_MAX_BUTTONS = 3
_MAX_WORDS_FOR_A_GUESS = 20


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
        return await _before_consent(ctx, said, in_retro=in_retro)
    if wording.language_of(wording.words_in(text)) not in (None, ctx.catalogue.language):
        await follow_language(ctx, text, lasts=False)  # also what the coach adds to talk
    if retro and discussion.is_called_off(retro, text):
        return said
    has_model, is_awaited = has_consent and ctx.services.model is not None, bool(retro and retro.awaited)
    # A reason that a button asked for is not searched for points.
    entries = await offered.entries(ctx, with_points=not (has_model or is_awaited))
    if commands.bare(text) in entries and not wording.is_small_talk(text):
        return await act(ctx, said, [text.strip(" .!`")], retro)
    if has_model and in_retro and not is_awaited:
        return said  # the coach's own reply tells a request from talk, so talk costs no second call
    found = await _by_examples(ctx, text, entries, retro, in_retro=in_retro)
    if has_model and (found or not in_retro) and not wording.is_small_talk(text):
        return await _ask_model(ctx, said, found, may_be_talk=True)
    if found:
        return await act(ctx, said, found, retro)
    if has_model or not wording.is_question(text):
        return said
    await offer_likeliest(ctx, text, in_retro=in_retro)
    return None


async def _by_examples(
    ctx: Context, text: str, entries: list[Entry], retro: Retro | None, *, in_retro: bool
) -> list[str]:
    if wording.is_small_talk(text):
        entries = [entry for entry in entries if entry.name in ("hello", "thanks", "cancel")]
        return await by_examples.commands_in(ctx, text, entries, in_retro=False) or ["ok"]
    if in_retro:  # there, "an example" is one of their own, and the sample would take the discussion over
        entries = [entry for entry in entries if entry.name != "sample"]
    points = list(retro.review.numbered) if retro and retro.review else []
    return await by_examples.commands_in(ctx, text, entries, in_retro=in_retro, points=points)


async def reviewers_order(ctx: Context, text: str) -> Entry | None:
    """Returns what the text asks for, if only a reviewer or a lead may ask for that.

    "How is the class doing?" is left out: it asks for a report, but may be meant for discussion.
    """
    entries = await offered.entries(ctx, with_points=False)
    # As in a retro, a line that is in doubt is talk.
    found = await by_examples.commands_in(ctx, text, entries, in_retro=True)
    entry = commands.named(found[0]) if found else None
    return entry if entry and entry.who in (("reviewer",), ("lead",)) and "report" not in entry.name else None


async def _before_consent(ctx: Context, said: Said, *, in_retro: bool) -> Command | Said | None:
    """Asks no model. A question is answered at once, and a harmless request waits for the yes."""
    await follow_language(ctx, said.text)
    entries = await offered.entries(ctx, with_points=False)
    found = await by_examples.commands_in(ctx, said.text, entries, in_retro=in_retro)
    found = ["course"] if found == ["join"] else found  # with no code, it can only be explained
    if not (entry := commands.named(found[0]) if found else None):
        return said
    if entry.needs_consent:
        # `join` does nothing but show the group's own terms.
        may_wait = entry.name == "join" or not (entry.in_retro or commands.is_lasting(found[0]))
        is_new = ctx.profile.agreed_to is None and not entry.is_small_talk
        return Command(found[0], ref=said.ref) if may_wait and is_new else said
    if ctx.profile.asked_about is None and (entry.is_answer or entry.name in ("ok", "thanks")):
        found.append("start")  # the terms follow, so that the answer is no dead end
    return await act(ctx, said, found, None)


async def as_request(ctx: Context, said: Said) -> Command | None:
    """Returns the command in a sentence that the coach has found to be a request, as `as_meant` does."""
    meant = await _ask_model(ctx, said, [], may_be_talk=False)
    return meant if isinstance(meant, Command) else None


async def _ask_model(
    ctx: Context, said: Said, found: list[str], *, may_be_talk: bool
) -> Command | Said | None:
    """Goes by the model's choice, or if the model fails, by the commands found without it."""
    entries, likely, items = await offered.entries(ctx, with_points=True), [], []
    in_retro, retro = await discussion.under_way(ctx, said)
    with suppress(ModelError):
        intent = await by_model.ask(ctx, said.text, entries, await roles_of(ctx), in_retro=in_retro)
        entry = commands.named(intent.command) if intent.command.strip() else None
        found = [intent.command] if entry in entries else []
        likely = [entry for name in intent.likely for entry in entries if entry.name == name]
        items = [name for name in intent.faq if name in faq.ITEMS]
        if items and entry and entry.is_small_talk and entry.name != "cancel":
            found = []
    if items:
        await follow_language(ctx, said.text)
        ctx.say(*faq.texts(ctx, items), *([] if found else faq.next_steps(ctx, items)))
        if not found:
            return None
    if found:
        return await act(ctx, said, found, retro)
    if may_be_talk and (in_retro or not likely):
        return said
    await offer_likeliest(ctx, said.text, likely, in_retro=in_retro)
    return None


async def offer_likeliest(
    ctx: Context, text: str, likely: list[Entry] | None = None, *, in_retro: bool = False
) -> None:
    """Says in one line that the text was not understood, with buttons for what it most likely meant."""
    await follow_language(ctx, text, lasts=False)
    entries = [entry for entry in await offered.entries(ctx, with_points=False) if not entry.is_small_talk]
    if not likely and len(text.split()) <= _MAX_WORDS_FOR_A_GUESS:
        likely = [entry for entry in commands.spelled_like(text) if entry in entries]
        likely = likely or by_examples.likeliest(text, entries)
    # What reaches a whole group is not put one press away on a guess.
    names = [entry.name for entry in likely or () if entry.lasting != "always" or "anyone" in entry.who]
    usual = ["advice", "more"] if in_retro else ["retro"]
    key = "did-you-mean" if names else "not-understood"
    if not wording.asks(text) and by_examples.asks_for_nothing(text, entries):
        key = "nothing-asked"
    elif in_retro and ctx.services.model is None and wording.is_question(text):
        key = "question-needs-model"
    shown = [*dict.fromkeys([*names, *usual])][: _MAX_BUTTONS - 1]
    ctx.say(ctx.paragraph(key), ctx.commands(*dict.fromkeys([*shown, "help"])))
