"""The host as a `Model`. A request that has no answer yet stops the work, which later runs again.

So nothing is running or locked while the host thinks, and a host that goes away strands nothing.
"""

import asyncio
import hashlib
from collections.abc import Awaitable
from typing import TypeVar

from coach.models.interface import Answer, Cost, ModelError, Request, Spending, Tier
from storage.model_cache import StoredAnswerCache

Result = TypeVar("Result")

ROOM = 130_000  # a collector's largest batch with its instructions
DECLINED = "declined"  # stored in place of an answer


class _Unanswered(BaseException):
    """It is no Exception, so that no handler takes it for a failure of its event."""


def key_of(request: Request) -> str:
    text = "\0".join([request.shape.__name__, request.instructions, *request.parts])
    return f"mcp answer {hashlib.sha256(text.encode()).hexdigest()}"


class HostModel:
    room = ROOM

    def __init__(self, host: str, answers: StoredAnswerCache) -> None:
        self._host, self._answers = host, answers
        self.unanswered: dict[str, Request] = {}  # by key
        self.used: set[str] = set()  # the keys of the answers that were found

    def name(self, tier: Tier) -> str:
        return "" if tier == "fallback" else self._host

    def ceiling(self, tier: Tier, prompt_bytes: int, max_tokens: int) -> float:
        return 0

    async def ask(self, request: Request, spending: Spending | None = None) -> Answer:
        if request.size > self.room:
            raise ModelError("too_long")
        answer = await self._answers.recall(key := key_of(request))
        if answer is None:
            self.unanswered[key] = request
            raise _Unanswered
        self.used.add(key)
        if answer == DECLINED:
            raise ModelError("malformed")
        return Answer(answer, Cost(calls=1))

    async def attempt(self, work: Awaitable[Result]) -> Result | None:
        """Returns the work's result, or None with `unanswered` filled. It needs an event loop to itself."""
        try:
            return await work
        except _Unanswered:
            # The first request of a stage has stopped it, and the others are still on their way here.
            while others := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.gather(*others, return_exceptions=True)
            return None
