"""Chooses the proxy and the trusted certificates for an outgoing connection. Every client asks here.

Left to themselves, the HTTP libraries read the same variables by different rules.
"""

import ipaddress
import os
import ssl
from fnmatch import fnmatch
from typing import TypedDict
from urllib.request import getproxies, proxy_bypass

import httpx2
from yarl import URL

from bot.errors import CommandError

PROXY_VARIABLES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY")
TRUST_VARIABLES = {"SSL_CERT_FILE": "cafile", "SSL_CERT_DIR": "capath"}


class Route(TypedDict):
    """Keyword arguments for an httpx client. Give it `trust_env=False` too."""

    proxy: str | None
    verify: ssl.SSLContext


def route_to(address: str) -> Route:
    return Route(proxy=proxy_for(address), verify=trust())


def proxy_for(address: str, kinds: tuple[str, ...] = ("https", "all")) -> str | None:
    """Returns the proxy for an address, or None to go direct. `kinds` are the variables to try.

    Plain HTTP goes direct, since a proxy would read its tokens and text. So does loopback.
    """
    url, proxies = URL(address), getproxies()
    host = url.host or ""
    if url.scheme not in ("https", "wss") or is_loopback(host) or proxy_bypass(f"{host}:{url.port}"):
        return None
    if any(fnmatch(host, pattern.strip().lower()) for pattern in proxies.get("no", "").split(",")):
        return None  # the library knows `.corp.example`, but not `*.corp.example`
    return next((_checked(kind, proxies[kind].strip()) for kind in kinds if kind in proxies), None)


def slack_proxy(address: str) -> str | None:
    """Returns the proxy for Slack. As in its SDK, HTTP_PROXY stands in for HTTPS_PROXY."""
    return proxy_for(address, ("https", "http", "all"))


def trust() -> ssl.SSLContext:
    """Returns a context that trusts the system's certificate authorities and the company's own."""
    context = httpx2.create_ssl_context(trust_env=False)
    for name, kind in TRUST_VARIABLES.items():
        if path := os.environ.get(name):
            try:
                context.load_verify_locations(**{kind: path})
            except OSError:
                raise CommandError("setup-certificates", name=name, path=path) from None
    return context


def certificate_error(error: BaseException | None) -> ssl.SSLCertVerificationError | None:
    """Returns the refusal of a certificate that led to this error, if one did."""
    if error is None or isinstance(error, ssl.SSLCertVerificationError):
        return error
    return certificate_error(error.__cause__ or error.__context__)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def _checked(kind: str, proxy: str) -> str:
    """Returns the proxy's URL. Raises CommandError unless it is an HTTP or HTTPS one."""
    try:
        url = URL(proxy if "://" in proxy else f"http://{proxy}")
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        # The value is left out: it may hold a password.
        raise CommandError("setup-proxy", name=f"{kind.upper()}_PROXY")
    return str(url)
