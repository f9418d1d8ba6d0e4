"""Checks of the model that the settings name. None sends private text."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from pydantic import BaseModel

from bot import wiring
from bot.admin.findings import Finding, found
from bot.admin.local_checks import has_chat_token
from bot.admin.maintenance import is_set_up
from bot.errors import CommandError
from bot.models import clients
from bot.models.agents import AGENTS
from bot.settings.schema import Settings
from bot.terminal.model_offer import with_wanted_agent
from coach.models import prices
from coach.models.interface import TRANSIENT_ERRORS, Model, ModelError, Request, Tier
from coach.models.metered import NoAnswerCache
from coach.models.openai_compatible import OpenAICompatible
from coach.review.reservations import min_review_cost, usual_week_cost
from coach_prompts.texts import Catalogue
from transcripts.controls import printable

_TIERS: tuple[Tier, ...] = ("small", "strong")
# These would only be found again with the next model.
ACCOUNT_ERRORS = (
    "unreachable",
    "rate_limited",
    "key_refused",
    "workspace_needed",
    "spend_limit",
    "signed_out",
    "plan_limit",
    "agent_failed",
)
# The settings to check for a wrong address, and for a refused key.
_VARIABLES = {
    "claude": ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
    "bedrock": ("AWS_REGION", "AWS_BEARER_TOKEN_BEDROCK"),
    "vertex": ("CLOUD_ML_REGION", "GOOGLE_APPLICATION_CREDENTIALS"),
    "foundry": ("ANTHROPIC_FOUNDRY_RESOURCE", "ANTHROPIC_FOUNDRY_API_KEY"),
    "local": ("RETROCOACH_LOCAL_MODEL_URL", "RETROCOACH_LOCAL_MODEL_KEY"),
}
MAX_MESSAGE_LENGTH = 300
MAX_WINDOW_CHECK_SECONDS = 80
# Nobody is asked before `doctor` spends, so a server that may charge gets only enough to show a small window.
MAX_PAID_WINDOW_CHECK_BYTES = 27_000


class Probe(BaseModel):
    ready: bool


async def model(settings: Settings) -> AsyncIterator[Finding]:
    """Asks each model one fixed question, since only that shows that the key may use it."""
    if settings.model is None and is_set_up(settings) and not has_chat_token(settings):
        with suppress(CommandError):  # the check of the database tells of that
            settings = await with_wanted_agent(settings)
    async with wiring.open_model(settings, own_logs=True) as client:
        if client is None:
            if settings.model == "none":
                yield found("ok", "doctor-model-none")
            else:
                yield found(
                    "note", "doctor-model-unused-key" if settings.anthropic_api_key else "doctor-no-model"
                )
            return
        for name, tier in {client.name(tier): tier for tier in _TIERS}.items():
            try:
                await client.ask(_question(tier))
                yield found("ok", "doctor-model", name=name)
                if client.price(tier) is None:
                    assumed = f"{prices.ASSUMED.input:g}/{prices.ASSUMED.output:g}"
                    setting = f"RETROCOACH_{tier.upper()}_MODEL_PRICE"
                    yield found("note", "doctor-model-price", name=name, price=assumed, setting=setting)
                if isinstance(client, OpenAICompatible):
                    yield await _check_window(client, tier)
            except ModelError as error:
                yield await _failure(settings, client, tier, error)
                if error.trouble in ACCOUNT_ERRORS:
                    return
        for finding in check_caps(settings, client, client.name("strong")):
            yield finding


async def needs_workspace(settings: Settings) -> bool:
    """Asks the API whether this key needs a workspace id."""
    async with wiring.open_model(settings) as client:
        assert client
        try:
            await client.ask(_question("small"))
        except ModelError as error:
            return error.trouble == "workspace_needed"
    return False


def _question(tier: Tier, filler: str = "") -> Request:
    return Request(tier, "This is a connection test.", (f"{filler}Set ready to true.",), Probe, 1000)


def long_question(tier: Tier, size: int) -> Request:
    """Returns the fixed question, padded to about `size` bytes, since the short one fits any window."""
    return _question(tier, "to " * ((size - 100) // 3))


async def _check_window(client: OpenAICompatible, tier: Tier) -> Finding:
    is_free = client.price(tier) == prices.FREE
    size = client.room if is_free else min(client.room, MAX_PAID_WINDOW_CHECK_BYTES)
    try:
        async with asyncio.timeout(MAX_WINDOW_CHECK_SECONDS):
            await client.ask(long_question(tier, size))
    except TimeoutError:
        return found("note", "doctor-model-window-slow", seconds=MAX_WINDOW_CHECK_SECONDS)
    key = "doctor-model-window" if size == client.room else "doctor-model-window-part"
    return found("ok", key, name=client.name(tier))


async def _failure(settings: Settings, client: "clients.Client", tier: Tier, error: ModelError) -> Finding:
    catalogue, kind, key = Catalogue(), str(settings.model), f"doctor-model-{error.trouble}"
    url_variable, key_variable = _VARIABLES.get(kind, ("RETROCOACH_MODEL", "RETROCOACH_MODEL"))
    text = catalogue.text(
        next(
            each
            for each in (
                f"{key}-{kind}",
                key,
                f"trouble-{error.trouble}" if kind in AGENTS else "",
                "doctor-model-unfit",
            )
            if catalogue.has(each)
        ),
        name=client.name(tier),
        trouble=error.trouble,
        setting=f"RETROCOACH_{tier.upper()}_MODEL",
        url=url_variable,
        key=key_variable,
        window=str(settings.local_model_context),
    )
    if (
        isinstance(client, OpenAICompatible)
        and error.trouble == "unknown_model"
        and (served := await client.served())
    ):
        text += " " + catalogue.text("doctor-model-served", names=", ".join(served)[:MAX_MESSAGE_LENGTH])
    if error.trouble != "cut_short" and (said := f"{error.detail.message} {error.detail}".strip()):
        # The question held nothing private, but a server may quote the key that it refuses.
        if secret := clients.api_key(settings):
            said = said.replace(secret, "…")
        shortened = said if len(said) <= MAX_MESSAGE_LENGTH else f"{said[:MAX_MESSAGE_LENGTH]}…"
        text += " " + catalogue.text("doctor-model-said", said=shortened)
    return Finding(
        "outage" if error.trouble in TRANSIENT_ERRORS else "fault", " ".join(printable(text).split())
    )


def check_caps(settings: Settings, client: Model, name: str) -> list[Finding]:
    """Returns a fault for each cap that is too low for any review, and a note if for a usual week's."""
    caps = wiring.caps_of(settings)
    metered = wiring.metered(settings, client, wiring.load_prompts(settings), NoAnswerCache())
    least, usual = min_review_cost(metered), usual_week_cost(metered)
    by_variable = {"RETROCOACH_REVIEW_CAP_USD": caps.review, "RETROCOACH_MONTHLY_CAP_USD": caps.month}
    findings = []
    for setting, cap in by_variable.items():
        if cap < least:
            findings.append(
                found("fault", "doctor-model-cap", name=name, needed=f"{least:.2f}", setting=setting)
            )
        elif cap < usual:
            findings.append(found("note", "doctor-model-cap-week", needed=f"{usual:.2f}", setting=setting))
    return findings
