"""Makes a chat and a gateway for each platform that has a token."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from bot.settings import Settings, SetupError
from bot.slack.chat import SlackChat, make_client
from bot.slack.gateway import SlackGateway, SlackSetupError
from bot.slack.outages import bridge_outages
from bot.telegram.chat import TelegramChat, make_bot
from bot.telegram.gateway import TelegramGateway, TelegramSetupError
from handlers.chat import Platform, Receive
from storage.database import Database

SETUP_ERRORS = (SlackSetupError, TelegramSetupError)


class Gateway(Protocol):
    async def start(self) -> None: ...

    async def stop(self) -> None: ...

    async def is_connected(self) -> bool: ...


@dataclass(frozen=True)
class Edge:
    chat: Platform
    gateway: Callable[[Receive], Gateway]


class Gateways:
    """Slack spreads its events over all who listen. Telegram allows one poller, so only the lead polls.

    A process that is not `hearing` only signs in, for downloads, accounts and invitation links.
    """

    def __init__(self, edges: Mapping[str, Edge], receive: Receive, *, hearing: bool) -> None:
        self._all = {name: edge.gateway(receive) for name, edge in edges.items()}
        self._hearing = hearing

    async def start(self) -> None:
        for gateway in self._all.values():
            if isinstance(gateway, TelegramGateway):
                await gateway.sign_in()
            elif self._hearing:
                await gateway.start()

    async def lead(self, database: Database) -> None:
        """Until cancelled."""
        async with asyncio.TaskGroup() as duties:
            for gateway in self._all.values():
                if isinstance(gateway, TelegramGateway):
                    duties.create_task(_poll(gateway))
                elif isinstance(gateway, SlackGateway):
                    duties.create_task(bridge_outages(gateway, database))

    async def connected(self, *, leading: bool) -> dict[str, bool]:
        """Of the platforms that this process should be hearing."""
        return {
            name: await gateway.is_connected()
            for name, gateway in self._all.items()
            if (leading if isinstance(gateway, TelegramGateway) else self._hearing)
        }

    async def stop(self) -> None:
        for gateway in self._all.values():
            await gateway.stop()


async def _poll(gateway: TelegramGateway) -> None:
    try:
        await gateway.start()
        await asyncio.Event().wait()
    finally:
        await gateway.stop_polling()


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
