"""Makes a chat and a gateway for each platform that has a token."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from bot.settings import Settings, SetupError
from bot.slack.chat import SlackChat, make_client
from bot.slack.gateway import SlackGateway, SlackSetupError
from bot.telegram.chat import TelegramChat, make_bot
from bot.telegram.gateway import TelegramGateway, TelegramSetupError
from handlers.chat import Platform, Receive

SETUP_ERRORS = (SlackSetupError, TelegramSetupError)


class Gateway(Protocol):
    async def start(self) -> None: ...

    async def stop(self) -> None: ...

    async def is_connected(self) -> bool: ...


@dataclass(frozen=True)
class Edge:
    chat: Platform
    gateway: Callable[[Receive], Gateway]


def make_edges(settings: Settings) -> dict[str, Edge]:
    edges = {name: edge for name, make in _PLATFORMS.items() if (edge := make(settings))}
    if not edges:
        raise SetupError("setup-no-platform")
    return edges


def _slack(settings: Settings) -> Edge | None:
    bot_token, app_token = settings.slack_bot_token, settings.slack_app_token
    if not (bot_token and app_token):
        if bot_token or app_token:
            raise SetupError("setup-half-slack")
        return None
    api_url = str(settings.slack_api_url).rstrip("/") + "/" if settings.slack_api_url else None
    client = make_client(bot_token.get_secret_value().strip(), api_url)
    return Edge(
        SlackChat(client),
        lambda receive: SlackGateway(client, app_token.get_secret_value(), receive, settings.slack_command),
    )


def _telegram(settings: Settings) -> Edge | None:
    if settings.telegram_bot_token is None:
        return None
    api_url = str(settings.telegram_api_url) if settings.telegram_api_url else None
    bot = make_bot(settings.telegram_bot_token.get_secret_value(), api_url)
    return Edge(TelegramChat(bot), lambda receive: TelegramGateway(bot, receive))


_PLATFORMS = {"slack": _slack, "telegram": _telegram}
