"""Keeps to Slack's posting rate."""

import asyncio
from time import monotonic


class Pace:
    """One post per `interval` seconds in each channel. After a quiet spell, `burst` posts go at once."""

    def __init__(self, interval: float, burst: int) -> None:
        self._interval = interval
        self._head_start = interval * (burst - 1)
        self._booked_until: dict[str, float] = {}

    async def wait(self, channel: str) -> None:
        now = monotonic()
        slot = max(now, self._booked_until.get(channel, now))
        self._booked_until[channel] = slot + self._interval
        await asyncio.sleep(max(0.0, slot - self._head_start - now))
