"""One request to the bot's listener."""

from collections.abc import Mapping, Sequence
from typing import get_args

import httpx2
import msgspec

from bot.errors import CommandError
from bot.laptop.state import Pairing
from bot.network import pinning
from bot.network.routes import Route, certificate_error, is_loopback, proxy_for, route_to
from transcripts import seal

_TIMEOUT = httpx2.Timeout(300, connect=10)  # the bot scrubs a push before it answers
# After a crash or a restore, the bot has seen a higher number than the saved one. It can be far higher,
# since 0.2.0 took it from the clock, in microseconds.
_SEQUENCE_STEPS = (1, 2**16, 2**40, 2**53)
_NOT_CONNECTED = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)


class Unreachable(CommandError):
    """The request got no answer that is surely the bot's."""


class Refusal(CommandError):
    """The bot refused the request."""

    def __init__(self, cause: str) -> None:
        limits = {"sealed": seal.SEALED_BYTES // 10**6, "opened": seal.OPENED_BYTES // 10**6}
        super().__init__(f"refused-{cause.replace('_', '-')}", 3, **limits)
        self.cause = cause


class _Refused(msgspec.Struct):
    cause: str


def address(pairing: Pairing) -> httpx2.URL:
    """Returns the bot's sync URL. Raises Unreachable if it has none, or one that is not safe."""
    if not pairing.code.url:
        raise Unreachable("device-no-listener")
    try:
        url = httpx2.URL(pairing.code.url.rstrip("/") + "/sync")
    except httpx2.InvalidURL:
        raise Unreachable("device-no-listener") from None
    if url.scheme != "https" and not (url.scheme == "http" and is_loopback(url.host)):
        raise Unreachable("device-plain-http", url=pairing.code.url)
    return url


def ask(
    pairing: Pairing,
    purpose: seal.Purpose,
    data: bytes = b"",
    notes_held: list[str] | None = None,
    updates: Sequence[str] = (),
    has_lost_turns: bool = False,
    landings: Mapping[str, seal.Landed] | None = None,
) -> seal.Reply:
    """Sends one sealed request and returns the reply. It changes `pairing`, which the caller saves."""
    for step in _SEQUENCE_STEPS:
        pairing.sequence += step
        label = pairing.label(purpose)
        label.notes_held, label.updates = notes_held, list(updates)
        label.has_lost_turns, label.landings = has_lost_turns, dict(landings or {})
        try:
            reply = _post(pairing, label, data)
        except Refusal as refusal:
            if refusal.cause != "replayed":
                raise
            pairing.sequence -= step
            continue
        if reply.restored_to is None or reply.restored_to >= pairing.last_push:
            pairing.registered = True
            return reply
        # Saved first, since the bot cannot tell any more once it has taken the next request.
        pairing.last_push = pairing.restored_to = reply.restored_to
        pairing.save()
        return ask(pairing, purpose, data, notes_held, updates, has_lost_turns, landings)
    raise Refusal("replayed")


def _post(pairing: Pairing, label: seal.Label, data: bytes) -> seal.Reply:
    url = address(pairing)
    parcel = seal.seal(data, label, pairing.keys, pairing.code.bot_key)
    try:
        pin = pairing.code.pin
        response = _send_pinned(url, parcel, pin) if pin else _send(url, parcel, route_to(str(url)))
        if response.status_code == httpx2.codes.OK:
            return seal.open_reply(response.content, label, pairing.keys)
    except CommandError as error:  # a wrong certificate, or a bad proxy or certificate setting
        raise Unreachable(error.key, error.exit_code, **error.values) from None
    except (httpx2.HTTPError, OSError) as error:
        is_absent = isinstance(error, httpx2.ConnectError) and not certificate_error(error)
        if is_absent and is_loopback(url.host) and not pairing.registered:
            raise Unreachable("device-bot-is-private", 3) from None
        raise _unreachable(pairing, str(error) or type(error).__name__) from None
    except seal.Rejected:
        raise Unreachable("device-not-the-bot", 3, url=str(pairing.code.url)) from None
    if cause := _cause(response.content):
        raise Refusal(cause)
    raise _unreachable(pairing, f"HTTP {response.status_code}")


def _send(url: httpx2.URL, parcel: bytes, route: Route) -> httpx2.Response:
    """Posts the parcel. No redirect is followed."""
    return httpx2.post(url, content=parcel, timeout=_TIMEOUT, trust_env=False, **route)


def _send_pinned(url: httpx2.URL, parcel: bytes, pin: bytes) -> httpx2.Response:
    """Posts to the bot's own TLS listener: directly, and through the proxy only if that does not connect.

    A company's proxy seldom leads back into its own network, and one that opens TLS can never be the bot.
    """
    context = pinning.client_context(pin)
    try:
        return _send(url, parcel, Route(proxy=None, verify=context))
    except _NOT_CONNECTED as error:
        errors = [error]
    if proxy := proxy_for(str(url)):
        try:
            return _send(url, parcel, Route(proxy=proxy, verify=context))
        except _NOT_CONNECTED as error:
            errors.append(error)
    if any(map(certificate_error, errors)):
        raise CommandError("device-wrong-certificate", 3, address=url.netloc.decode())
    raise errors[0]


def _cause(body: bytes) -> str | None:
    """Returns a refusal's cause, if we know it. A refusal is not signed, so its text is never shown."""
    try:
        cause = msgspec.json.decode(body, type=_Refused).cause
    except (msgspec.DecodeError, ValueError):
        return None
    return cause if cause in get_args(seal.Cause) else None


def _unreachable(pairing: Pairing, why: str) -> Unreachable:
    return Unreachable("device-unreachable", 3, url=str(pairing.code.url), why=why)
