"""Takes devices' sealed requests over HTTP from a proxy, or over TLS of the bot's own."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from bot.http.rate import Rate
from bot.network import pinning
from handlers.core.services import Services
from handlers.devices import sync
from handlers.devices.commands import Refused
from storage import devices
from storage.database import Database
from transcripts import seal
from transcripts.limits import MB

log = logging.getLogger(__name__)

MAX_ADDRESS_REQUESTS_A_MINUTE = 600
MAX_DEVICE_PUSHES_A_MINUTE = 60
MAX_DEVICE_BYTES_A_DAY = 500 * MB  # unpacked
MAX_BYTES_IN_FLIGHT = 200 * MB  # of all requests that are being read or answered
MAX_READ_SECONDS = 120
KEY_CHECK_SECONDS = 5
_MAX_PUSHES_AT_ONCE = 2  # opening and scrubbing take a core each

_STATUS: dict[seal.Cause, int] = {
    "other_bot": 403,
    "unknown_device": 403,
    "revoked": 403,
    "files_only": 403,
    "code_used": 403,
    "code_expired": 403,
    "no_consent": 403,
    "replayed": 409,
    "no_length": 411,
    "oversized": 413,
    "too_fast": 429,
}


@asynccontextmanager
async def listening(
    services: Services, host: str, port: int, more_routes: Sequence[web.RouteDef] = ()
) -> AsyncIterator[int]:
    """Serves HTTP, and yields the port that was bound. Raises OSError if it cannot be bound."""
    routes = [web.get("/health", _health), web.post("/sync", _SyncEndpoint(services).sync), *more_routes]
    async with _serving(routes, host, port) as bound:
        yield bound


@asynccontextmanager
async def listening_for_pushes(services: Services, host: str | None, port: int) -> AsyncIterator[int]:
    """As `listening`, but over TLS and for pushes alone. With no host it binds every address."""
    context = pinning.server_context()
    key = await devices.tls_key(services.database)
    pinning.load_key(context, key)
    async with _serving([web.post("/sync", _SyncEndpoint(services).sync)], host, port, context) as bound:
        following = asyncio.create_task(_follow_key(services.database, context, key))
        try:
            yield bound
        finally:
            following.cancel()
            await asyncio.wait([following])


async def _follow_key(database: Database, context: ssl.SSLContext, loaded: Ed25519PrivateKey) -> None:
    """Loads the new key once an admin has destroyed the old one, which they may do while the bot runs."""
    while True:
        await asyncio.sleep(KEY_CHECK_SECONDS)
        try:
            if (key := await devices.tls_key(database)).public_key() != loaded.public_key():
                pinning.load_key(context, key)
                loaded = key
        except Exception as error:
            log.warning("The push listener's key could not be checked: %s", type(error).__name__)


@asynccontextmanager
async def _serving(
    routes: Sequence[web.RouteDef], host: str | None, port: int, tls: ssl.SSLContext | None = None
) -> AsyncIterator[int]:
    app = web.Application()
    app.add_routes(routes)
    # aiohttp's own log quotes the bytes of a malformed request.
    silent = logging.Logger("aiohttp", logging.CRITICAL)
    runner = web.AppRunner(app, access_log=None, logger=silent, auto_decompress=False, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port, ssl_context=tls).start()
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def _health(request: web.Request) -> web.Response:
    return web.Response(text="ok\n")


class _SyncEndpoint:
    """Answers `POST /sync`, within limits for each address, each device and the whole process."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._addresses = Rate(MAX_ADDRESS_REQUESTS_A_MINUTE, 60)
        self._pushes = Rate(MAX_DEVICE_PUSHES_A_MINUTE, 60)
        self._bytes = Rate(MAX_DEVICE_BYTES_A_DAY, 24 * 3600)
        self._working = asyncio.Semaphore(_MAX_PUSHES_AT_ONCE)
        self._bytes_in_flight = 0

    async def sync(self, request: web.Request) -> web.Response:
        try:
            return web.Response(body=await self._answer(request))
        except seal.Rejected as rejected:
            log.info("A device's request was refused: %s", rejected.cause)
            body = {"cause": rejected.cause, "why": Refused(rejected.cause, self._services.catalogue).why}
            return web.json_response(body, status=_STATUS.get(rejected.cause, 400))
        except Exception:
            log.exception("A device's request could not be answered")
            return web.Response(status=500)

    async def _answer(self, request: web.Request) -> bytes:
        length = request.content_length
        if not self._addresses.allows(request.remote or ""):
            raise seal.Rejected("too_fast")
        if length is None:
            raise seal.Rejected("no_length")
        if length > seal.SEALED_BYTES:
            raise seal.Rejected("oversized")
        data = bytearray()
        try:
            await self._read(request, data)
            async with self._working:
                return await sync.answer(self._services, bytes(data), self._allows)
        finally:
            self._bytes_in_flight -= len(data)

    async def _read(self, request: web.Request, data: bytearray) -> None:
        """Reads the body into `data`.

        It counts what arrives, not what is announced, so that idle connections crowd nobody out.
        """
        try:
            async with asyncio.timeout(MAX_READ_SECONDS):
                async for chunk in request.content.iter_any():
                    if self._bytes_in_flight + len(chunk) > MAX_BYTES_IN_FLIGHT:
                        raise seal.Rejected("too_fast")
                    data += chunk
                    self._bytes_in_flight += len(chunk)
        except (TimeoutError, ConnectionError, web.RequestPayloadError):
            raise seal.Rejected("truncated") from None

    def _allows(self, device: str, size: int) -> bool:
        return self._pushes.allows(device) and self._bytes.allows(device, size)
