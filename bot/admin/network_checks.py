"""Finds out whether each service's host can be reached, and if not, at which step. No token is sent."""

from collections.abc import AsyncIterator, Callable

import httpx2
from pydantic import HttpUrl
from yarl import URL

from bot.admin.findings import Finding, found
from bot.models import clients
from bot.network import routes
from bot.settings.schema import Settings

_MAX_SECONDS = 15


async def hosts(part: str, settings: Settings) -> AsyncIterator[Finding]:
    for address in filter(None, _addresses(part, settings)):
        if way := await reach(str(address), routes.slack_proxy if part == "slack" else routes.proxy_for):
            yield way


def _addresses(part: str, settings: Settings) -> list[HttpUrl | str | None]:
    match part:
        case "model":
            return [clients.address(settings)]
        case "slack" if settings.slack_bot_token:
            from slack_sdk.web.async_client import AsyncWebClient

            from bot.slack.download import FILE_HOST

            return (
                [settings.slack_api_url] if settings.slack_api_url else [AsyncWebClient.BASE_URL, FILE_HOST]
            )
        case "telegram" if settings.telegram_bot_token:
            from bot.telegram.connection import API_URL

            return [settings.telegram_api_url or API_URL]
        case "github" if settings.github_token:
            return [settings.github_api_url]
    return []


async def reach(address: str, proxy_for: Callable[[str], str | None] = routes.proxy_for) -> Finding | None:
    """Tries the address's host. Returns None for plain HTTP, which has no proxy or certificate to fail."""
    url, proxy = URL(address), proxy_for(address)
    if url.scheme not in ("https", "wss"):
        return None
    # Never the proxy's whole address, which may hold a password.
    names = {"host": url.host or "", "proxy": (proxy and URL(proxy).host_port_subcomponent) or ""}
    try:
        async with httpx2.AsyncClient(
            proxy=proxy, verify=routes.trust(), trust_env=False, timeout=_MAX_SECONDS
        ) as client:
            await client.head(str(url.origin().with_scheme("https")))  # any answer will do
    except httpx2.ProxyError as refusal:
        return found("fault", "doctor-proxy-refused", status=str(refusal)[:3], **names)
    except httpx2.HTTPError as error:
        if untrusted := routes.certificate_error(error):
            return found("fault", "doctor-untrusted", why=untrusted.verify_message, **names)
        return found("outage", "doctor-no-way-proxied" if proxy else "doctor-no-way", **names)
    return found("ok", "doctor-way-proxied" if proxy else "doctor-way", **names)
