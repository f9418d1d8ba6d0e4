"""What the Slack and Telegram adapters both need."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from time import monotonic
from typing import NamedTuple, TypeVar

from coach_prompts.texts import Span
from handlers.core.chat import SendLater
from handlers.core.events import ChatEvent

T = TypeVar("T")

ADMIN_WAIT_SECONDS = 60.0  # before another try, after a failure that an admin must mend
MAX_ACCOUNT_SECONDS = 5.0  # to look up a person's name and language
_MAX_PAUSE_SECONDS = 60.0
_LOG_ENDINGS = (".jsonl", ".json", ".md", ".txt", ".zip", ".gz", ".zst", ".vscdb", ".db", ".sealed")


class Arrival(NamedTuple):
    """An event from a chat, and its sender. A second delivery of the same event has the same `key`."""

    user: str
    event: ChatEvent
    key: str


class NotNow(SendLater):
    """A failure that may pass, with the platform's error code and what to do about it.

    `needs_admin` says that it will not pass by itself.
    """

    def __init__(
        self,
        code: str,
        seconds: float | None = None,
        *,
        remedy: str = "check the network and any proxy, and try again",
        needs_admin: bool = False,
    ) -> None:
        super().__init__(seconds)
        self.code, self.remedy, self.needs_admin = code, remedy, needs_admin


async def with_retries(
    attempt: Callable[[], Awaitable[T]],
    pause: float,
    translate_errors: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> T:
    """Tries up to three times, each inside `translate_errors`, while it raises NotNow.

    Use it only for what is safe to repeat. Posts are never retried here: the outbox decides.
    """
    for wait in (pause, pause * 4):
        try:
            with translate_errors():
                return await attempt()
        except NotNow as failure:
            if failure.needs_admin:
                raise
            await asyncio.sleep(min(failure.seconds or wait, _MAX_PAUSE_SECONDS))
    with translate_errors():
        return await attempt()


class Pace:
    """Spaces posts `interval` seconds apart in each channel.

    After a quiet spell, `burst` posts go at once.
    """

    def __init__(self, interval: float, burst: int) -> None:
        self._interval = interval
        self._head_start = interval * (burst - 1)
        self._booked_until: dict[str, float] = {}

    async def wait(self, channel: str) -> None:
        now = monotonic()
        start = max(now, self._booked_until.get(channel, now))
        self._booked_until[channel] = start + self._interval
        await asyncio.sleep(max(0.0, start - self._head_start - now))


class RateLimit:
    """Allows at most `calls` in `seconds`. Each counts from its answer, so that no delay can bunch them."""

    def __init__(self, calls: int, seconds: float) -> None:
        self._free = asyncio.Semaphore(calls)
        self._seconds = seconds

    @property
    def is_reached(self) -> bool:
        return self._free.locked()

    async def __aenter__(self) -> None:
        await self._free.acquire()

    async def __aexit__(self, *_: object) -> None:
        asyncio.get_running_loop().call_later(self._seconds, self._free.release)


def looks_like_a_log(name: str | None) -> bool:
    """Whether the name ends as a log's may. A file in a group is never opened to find out."""
    return (name or "").lower().endswith(_LOG_ENDINGS)


def without_link_label(command: str) -> str:
    """Reduces `pr label (address)`, which is how a link arrives, to `pr address`."""
    return re.sub(r"(?is)^(pr\s+).*\((https?://\S+)\)$", r"\1\2", command)


def utf16_length(text: str) -> int:
    """Returns the length in UTF-16 units, which is safe whichever way a platform counts."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def break_before(text: str, start: int, end: int) -> int:
    """Returns where to end a piece that may reach `end`: after a line or a word, if one is near."""
    middle = (start + end) // 2
    return text.rfind("\n", middle, end) + 1 or text.rfind(" ", middle, end) + 1 or end


def slice_spans(spans: list[Span], start: int, end: int) -> list[Span]:
    """Returns the characters from `start` to `end`, with their styles."""
    kept, at = [], 0
    for span in spans:
        if text := span.text[max(start - at, 0) : max(end - at, 0)]:
            kept.append(Span(text, span.style))
        at += len(span.text)
    return kept
