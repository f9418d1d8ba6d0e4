"""Asks the small model which action and items of the FAQ a sentence asks for. It is given no log."""

from coach.models.metered import Metered
from coach.prompting import markup, schemas
from coach_prompts.texts import Catalogue
from handlers import commands
from handlers.account import faq
from handlers.core.context import Context
from handlers.sentences.deadlines import open_modules
from handlers.sentences.intent import Intent
from handlers.sentences.situation import Situation
from storage.model_cache import StoredAnswerCache

_MAX_TOKENS = 1000


async def intent_of(ctx: Context, text: str, situation: Situation) -> Intent:
    """Returns the model's choice, without whatever it was not offered. Raises ModelError."""
    choice = await _ask(ctx, text, situation)
    entry = commands.named(choice.command) if choice.command.strip() else None
    items = [name for name in choice.faq if name in faq.ITEMS]
    adds_nothing = items and entry and entry.is_small_talk and entry.name != "cancel"
    return Intent(
        [choice.command] if entry in situation.entries and not adds_nothing else [],
        items,
        [entry for name in choice.likely for entry in situation.entries if entry.name == name],
    )


async def _ask(ctx: Context, text: str, situation: Situation) -> schemas.Intent:
    services, english, roles = ctx.services, Catalogue(), situation.roles
    assert services.model
    # The answer holds their words and is cheap, so it is not kept.
    model = Metered(services.model, services.prompts, StoredAnswerCache(ctx.vault, None), services.caps)
    table = "".join(
        markup.line([entry.name, english.text(f"about-{entry.key}"), english.text(f"example-{entry.key}")])
        for entry in situation.entries
        if not entry.is_answer or entry.name == "tips"  # the FAQ's items answer more exactly than its topics
    )
    items = "".join(f"{name}: {text}\n" for name, text in faq.summaries(ctx, faq.names_for(roles)).items())
    deadlines = await open_modules(ctx) if "reviewer" in roles else {}
    facts = {
        "roles": sorted(roles),
        "now": markup.when(ctx.now, ctx.phrases.zone),
        "retro_under_way": situation.in_retro,
        "open_modules": {name: markup.when(due, ctx.phrases.zone) for name, due in deadlines.items()},
        "criteria": [scale.id for scale in ctx.rubric.criteria],
    }
    fixed = markup.wrap("actions", f"\n{table}") + markup.wrap("faq", f"\n{markup.defuse(items)}")
    parts = (fixed, markup.data("facts", facts) + markup.data("message", text))
    return await model.ask("intent", parts, schemas.Intent, _MAX_TOKENS)
