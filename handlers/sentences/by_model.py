"""Asks the small model which action and items of the FAQ a sentence asks for. It is given no log."""

from collections.abc import Collection

from coach.models.metered import Metered
from coach.prompting import markup
from coach.prompting.schemas import Intent
from coach_prompts.texts import Catalogue
from handlers.account import faq
from handlers.core.context import Context
from handlers.core.entry import Entry, Role
from handlers.sentences.deadlines import open_modules
from storage.model_cache import StoredAnswerCache

_MAX_TOKENS = 1000


async def ask(
    ctx: Context, text: str, entries: Collection[Entry], roles: Collection[Role], *, in_retro: bool
) -> Intent:
    """Returns the model's choice. Raises ModelError."""
    services, english = ctx.services, Catalogue()
    assert services.model
    # The answer holds their words and is cheap, so it is not kept.
    model = Metered(services.model, services.prompts, StoredAnswerCache(ctx.vault, None), services.caps)
    table = "".join(
        markup.line([entry.name, english.text(f"about-{entry.key}"), english.text(f"example-{entry.key}")])
        for entry in entries
        if not entry.is_answer or entry.name == "tips"  # the FAQ's items answer more exactly than its topics
    )
    items = "".join(f"{name}: {text}\n" for name, text in faq.summaries(ctx, faq.names_for(roles)).items())
    deadlines = await open_modules(ctx) if "reviewer" in roles else {}
    facts = {
        "roles": sorted(roles),
        "now": markup.when(ctx.now, ctx.phrases.zone),
        "retro_under_way": in_retro,
        "open_modules": {name: markup.when(due, ctx.phrases.zone) for name, due in deadlines.items()},
        "criteria": [scale.id for scale in ctx.rubric.criteria],
    }
    fixed = markup.wrap("actions", f"\n{table}") + markup.wrap("faq", f"\n{markup.defuse(items)}")
    parts = (fixed, markup.data("facts", facts) + markup.data("message", text))
    return await model.ask("intent", parts, Intent, _MAX_TOKENS)
