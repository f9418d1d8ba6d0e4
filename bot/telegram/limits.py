"""Keeps within Telegram's flood limits."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from bot.edges import Pace

BURST = 3
# Each is one under Telegram's limit, which leaves room for the gateway's own notice.
PER_GROUP_MINUTE = 19
PER_SECOND = 29


class _Window:
    """At most `calls` in `seconds`. Each counts from its answer, so that no delay can bunch them."""

    def __init__(self, calls: int, seconds: float) -> None:
        self._free = asyncio.Semaphore(calls)
        self._seconds = seconds

    async def __aenter__(self) -> None:
        await self._free.acquire()

    async def __aexit__(self, *_: object) -> None:
        asyncio.get_running_loop().call_later(self._seconds, self._free.release)


class FloodLimits:
    def __init__(self, second: float) -> None:
        self._chats = Pace(second, BURST)
        self._groups: defaultdict[int, _Window] = defaultdict(lambda: _Window(PER_GROUP_MINUTE, 60 * second))
        self._overall = _Window(PER_SECOND, second)

    @asynccontextmanager
    async def turn(self, chat: int) -> AsyncIterator[None]:
        async with self._groups[chat] if chat < 0 else nullcontext():
            await self._chats.wait(str(chat))
            async with self._overall:
                yield
