"""Checks of the services that the settings name. None sends private text or takes an event."""

from collections.abc import AsyncIterator
from contextlib import suppress

from bot import wiring
from bot.admin.findings import Finding, found
from bot.admin.network_checks import reach
from bot.chat_common import NotNow
from bot.github.client import make_client as make_github_client
from bot.network.routes import slack_proxy
from bot.settings.schema import Settings
from handlers.core.chat import SendLater, Undeliverable
from handlers.core.github_host import GitHubError

_PAUSE = 0.2


async def slack(settings: Settings) -> AsyncIterator[Finding]:
    if not (settings.slack_bot_token or settings.slack_app_token):
        return
    # A platform's library takes longer to import than all other checks take to run.
    from bot.slack import tokens
    from bot.slack.adapter import make_adapter
    from bot.slack.errors import SlackSetupError

    if (adapter := make_adapter(settings)) is None:
        return
    client = adapter.client
    try:
        tokens.log.disabled = True  # it would log the scopes that are listed below
        await tokens.bot_user(client, _PAUSE)
        answer = await client.auth_test()
    except SlackSetupError as error:
        yield (failure := _slack_failure(error))
        if failure.state == "outage":
            return
    else:
        yield found("ok", "doctor-slack", team=str(answer.get("team") or answer.get("team_id")))
        granted = {scope.strip() for scope in answer.headers.get("x-oauth-scopes", "").split(",")} - {""}
        missing = sorted(set(tokens.needed_scopes()) - granted)
        if not granted:
            yield found("note", "doctor-slack-scopes-unknown")
        elif lacking := sorted(tokens.CHANNEL_SCOPES - granted):
            yield found("note", "doctor-slack-channel-scopes", scopes=", ".join(lacking))
        elif not missing:
            yield found("ok", "doctor-slack-scopes")
        for scope in missing if granted else ():
            yield found("fault", "doctor-slack-scope", scope=scope)
    finally:
        tokens.log.disabled = False
    try:
        url = await tokens.socket_url(client, adapter.app_token, _PAUSE)
    except SlackSetupError as error:
        yield _slack_failure(error)
    else:
        yield found("ok", "doctor-slack-socket")
        # Only its host is tried and no socket opened, so a running bot loses no event.
        if way := await reach(url, slack_proxy):
            yield way


async def telegram(settings: Settings) -> AsyncIterator[Finding]:
    if settings.telegram_bot_token is None:
        return
    from bot.telegram.connection import make_bot
    from bot.telegram.errors import TelegramSetupError, as_not_now, translate_errors

    api_url = str(settings.telegram_api_url) if settings.telegram_api_url else None
    try:
        bot = make_bot(settings.telegram_bot_token.get_secret_value(), api_url)
    except TelegramSetupError as error:
        yield Finding("fault", str(error))
        return
    try:
        with translate_errors():
            await bot.api.initialize()
    except (NotNow, Undeliverable) as refusal:
        why = as_not_now(refusal)
        is_fault = why.code == "invalid_token"
        yield found(
            "fault" if is_fault else "outage", "doctor-telegram-failed", code=why.code, how=why.remedy
        )
    else:
        yield found("ok", "doctor-telegram", name=bot.username or "")
    finally:
        with suppress(SendLater), translate_errors():
            await bot.api.shutdown()


async def github(settings: Settings) -> AsyncIterator[Finding]:
    async with make_github_client(settings) as client:
        if client is None:
            return
        try:
            await client.api.get("rate_limit")
        except GitHubError as error:
            # An Enterprise server without rate limits answers 404, once it has accepted the token.
            if error.cause != "not_found":
                yield _github_failure(error, client.host)
                return
        yield found("ok", "doctor-github", host=client.host)
        for repository in client.enabled:
            try:
                await client.merges(repository, wiring.now())
            except GitHubError as error:
                yield _github_failure(error, repository)
            else:
                yield found("ok", "doctor-github-repository", name=repository)


def _slack_failure(error: Exception) -> Finding:
    from bot.slack.tokens import CHECK_NETWORK

    return Finding("outage" if CHECK_NETWORK in str(error) else "fault", str(error))


def _github_failure(error: GitHubError, what: str) -> Finding:
    if error.cause in ("unreachable", "rate_limited", "bad_answer"):
        return found("outage", "doctor-github-unreachable", what=what, cause=error.cause)
    return found("fault", "doctor-github-refused", what=what, cause=error.cause)
