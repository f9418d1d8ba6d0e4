"""Tries both tokens before the bot starts. Left to itself, the SDK retries a bad one for ever."""

import json
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files

from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.chat_common import NotNow, with_retries
from bot.slack.errors import ADD_SCOPE, ALLOW_NETWORK, NEW_BOT_TOKEN, SlackSetupError, translate_errors
from handlers.core.chat import Undeliverable

log = logging.getLogger(__name__)

NEW_APP_TOKEN = (
    "turn Socket Mode on and set SLACK_APP_TOKEN to an app-level token (xapp-) with the scope "
    "connections:write, made on the app's Basic Information page"
)
# The manifest has them. Without them all works but the discussion in a group's channel.
CHANNEL_SCOPES = {"app_mentions:read", "channels:history", "groups:history"}
CHECK_NETWORK = "Check the network, any proxy, and RETROCOACH_SLACK_API_URL if it is set (it ends in /api/)."


async def bot_user(client: AsyncWebClient, pause: float) -> str:
    """The bot's own user id. Logs any scope that the installation lacks."""
    answer = await _try_token(client.auth_test, client.token, "SLACK_BOT_TOKEN", NEW_BOT_TOKEN, pause)
    if (client.token or "").startswith("xoxp-"):
        raise SlackSetupError(f"SLACK_BOT_TOKEN is a person's token. To mend it, {NEW_BOT_TOKEN}.")
    if granted := answer.headers.get("x-oauth-scopes"):
        for scope in sorted(set(needed_scopes()) - {each.strip() for each in granted.split(",")}):
            log.error("The Slack app lacks the scope %s. To mend it, %s.", scope, ADD_SCOPE)
    return str(answer["user_id"])


async def socket_url(client: AsyncWebClient, app_token: str, pause: float) -> str:
    def call() -> Awaitable[AsyncSlackResponse]:
        return client.apps_connections_open(app_token=app_token)

    return str((await _try_token(call, app_token, "SLACK_APP_TOKEN", NEW_APP_TOKEN, pause))["url"])


def needed_scopes() -> list[str]:
    manifest = json.loads((files("bot.slack") / "manifest.json").read_text(encoding="utf-8"))
    return [scope for scope in manifest["oauth_config"]["scopes"]["bot"] if scope not in CHANNEL_SCOPES]


async def _try_token(
    call: Callable[[], Awaitable[AsyncSlackResponse]], token: str | None, name: str, remedy: str, pause: float
) -> AsyncSlackResponse:
    if not token or not (token.isascii() and token.isprintable()):
        raise SlackSetupError(f"{name} is empty or holds stray characters. To mend it, {remedy}.")

    try:
        return await with_retries(call, pause, partial(translate_errors, log_remedy=False))
    except Undeliverable as refusal:
        code = refusal.args[0]
    except NotNow as failure:
        code = failure.code
        if not failure.needs_admin:
            raise SlackSetupError(f"Could not reach Slack to try {name} ({code}). {CHECK_NETWORK}") from None
    remedy = ALLOW_NETWORK if code == "accesslimited" else remedy
    raise SlackSetupError(f"Slack refused {name} ({code}). To mend it, {remedy}.")
