"""Makes the model client that the settings name."""

from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec
from pydantic import SecretStr

from bot.errors import CommandError
from bot.models import agents, clouds
from bot.settings.schema import ANTHROPIC, Settings
from coach.models.prices import Price

if TYPE_CHECKING:
    from coach.models.agent_command import AgentCommand
    from coach.models.claude import Claude
    from coach.models.openai_compatible import OpenAICompatible

Client: TypeAlias = "Claude | OpenAICompatible | AgentCommand"


def address(settings: Settings) -> str | None:
    """Returns where requests go, or None if we send none ourselves. A key alone never chooses a model."""
    if settings.model == "claude":
        if settings.anthropic_api_key is None:
            raise CommandError("setup-no-key")
        return str(settings.anthropic_base_url)
    if settings.model == "local":
        if settings.local_model_url is None:
            raise CommandError("setup-no-local-url")
        return str(settings.local_model_url)
    return clouds.address(settings) if settings.model in clouds.CLOUDS else None


def uses_gateway(settings: Settings) -> bool:
    """Whether Claude is reached at another address than Anthropic's own."""
    return settings.model == "claude" and str(settings.anthropic_base_url).rstrip("/") != ANTHROPIC


def api_key(settings: Settings) -> str | None:
    keys: dict[str | None, SecretStr | None] = {
        "claude": settings.anthropic_api_key,
        "bedrock": settings.bedrock_api_key,
        "foundry": settings.foundry_api_key,
        "local": settings.local_model_key,
    }
    return key.get_secret_value().strip() if (key := keys.get(settings.model)) else None


def make_model(settings: Settings, *, own_logs: bool) -> "Client | None":
    if settings.model in agents.AGENTS:
        return agents.make_agent(settings, own_logs=own_logs)
    if (url := address(settings)) is None:
        return None
    # Imported only now, as the anthropic SDK alone takes a second to load.
    from bot.network.routes import route_to

    options: dict[str, Any] = {**route_to(url)}
    if settings.model_calls:
        options["concurrency"] = settings.model_calls
    return (_local if settings.model == "local" else _claude)(settings, url, options)


def _local(settings: Settings, url: str, options: dict[str, Any]) -> "OpenAICompatible":
    from coach.models.openai_compatible import UNNAMED, OpenAICompatible

    try:
        more_fields = msgspec.json.decode(settings.local_model_options or "{}", type=dict)
    except msgspec.DecodeError as error:
        raise CommandError(
            "setup-bad-setting", name="RETROCOACH_LOCAL_MODEL_OPTIONS", why=str(error)
        ) from None
    strong = settings.strong_model or settings.small_model or UNNAMED
    small = settings.small_model or strong
    return OpenAICompatible(
        url,
        small,
        strong,
        api_key(settings),
        settings.local_model_context,
        own_prices=_own_prices(settings, small, strong),
        options=more_fields,
        **options,
    )


def _claude(settings: Settings, url: str, options: dict[str, Any]) -> "Claude":
    from coach.models.claude import FALLBACK, SMALL, STRONG, Claude, Platform

    prefix = "anthropic." if settings.model == "bedrock" else ""
    small, strong = settings.small_model or prefix + SMALL, settings.strong_model or prefix + STRONG
    fallback = settings.fallback_model or prefix + FALLBACK
    return Claude(
        api_key(settings),
        url,
        small,
        strong,
        fallback="" if fallback == "none" else fallback,
        own_prices=_own_prices(settings, small, strong),
        platform=Platform(headers=_headers(settings))
        if settings.model == "claude"
        else clouds.platform(settings),
        **options,
    )


def _headers(settings: Settings) -> dict[str, str]:
    headers = {}
    if settings.anthropic_workspace_id:
        headers["anthropic-workspace-id"] = settings.anthropic_workspace_id.strip()
    # The SDK sends the key as a bearer token, and some gateways know only the older header.
    if uses_gateway(settings):
        headers["x-api-key"] = str(api_key(settings))
    return headers


def _own_prices(settings: Settings, small: str, strong: str) -> dict[str, Price]:
    """Returns the prices that the settings give, by the model's name."""
    given = ((small, settings.small_model_price), (strong, settings.strong_model_price))
    return {name: Price(*map(float, price.split("/"))) for name, price in given if price}
