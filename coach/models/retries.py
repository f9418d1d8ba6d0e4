"""What every client does around one call: wait for a slot, check the answer, and try again."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import httpx2
from pydantic import ValidationError

from coach.models.interface import Answer, Cost, ModelError, Request, Trouble
from coach.models.urgency import Slots

TRIES = 4
MALFORMED_TRIES = 3
CONNECT_SECONDS = 5
# A server that answers no request for two connection time-outs is down.
UNANSWERED_SECONDS = 9
LONGEST_RETRY_AFTER = 60

STATUS_TROUBLES: dict[int, Trouble] = {
    401: "key_refused",
    402: "key_refused",
    403: "key_refused",
    404: "unknown_model",
    408: "unreachable",
    409: "unreachable",
    413: "too_long",
    429: "rate_limited",
}
# Servers share no error code for a prompt that does not fit, so their wording has to tell.
TOO_LONG_PHRASES = ("too long", "context size", "context length", "context window", "context limit")


@dataclass(frozen=True)
class Outcome:
    """How one try ended. It is returned, not raised, so that no library error with text in it is chained."""

    trouble: Trouble | None = None
    text: str = field(default="", repr=False)
    cost: Cost = field(default_factory=Cost)
    retry_after: int = 0
    answered: bool = True


NO_ANSWER = Outcome("unreachable", answered=False)


def http_failure(response: httpx2.Response, explanation: str) -> Outcome:
    status = response.status_code
    trouble = STATUS_TROUBLES.get(status, "unreachable" if status >= 500 else "bad_request")
    if trouble == "bad_request" and any(phrase in explanation.lower() for phrase in TOO_LONG_PHRASES):
        return Outcome("too_long")
    retry_after = response.headers.get("retry-after", "")
    if trouble == "rate_limited" and retry_after.isdecimal():
        return Outcome(trouble, retry_after=int(retry_after))
    return Outcome(trouble)


def size(request: Request) -> int:
    return sum(len(text.encode()) for text in (request.instructions, *request.parts))


class Retries:
    def __init__(self, concurrency: int, pause: float) -> None:
        self.slots = Slots(concurrency)
        self._pause = pause
        self._outages = 0
        self._answered_at = 0.0

    async def ask(
        self,
        request: Request,
        try_once: Callable[[Request, int], Awaitable[Outcome]],
        limit: int,
        higher_limit: int,
    ) -> Answer:
        """Calls `try_once` with a limit on output tokens until an answer has the request's shape."""
        cost, malformed = Cost(), 0
        outages, asked_at = self._outages, time.monotonic()
        for tries in range(1, TRIES + 1):
            async with self.slots.take():
                # Once one request has found the server down, those queued behind it need not find out too.
                if self._outages != outages:
                    raise ModelError("unreachable", cost)
                outcome = await try_once(request, limit)
            cost += outcome.cost
            if outcome.answered:
                self._answered_at = time.monotonic()
            if outcome.trouble is None and _has_shape(outcome.text, request):
                return Answer(outcome.text, cost)

            trouble = outcome.trouble or "malformed"
            malformed += trouble == "malformed"
            unanswered_seconds = time.monotonic() - max(asked_at, self._answered_at)
            if tries == TRIES or unanswered_seconds > UNANSWERED_SECONDS:
                break
            if trouble in ("unreachable", "rate_limited") and outcome.retry_after <= LONGEST_RETRY_AFTER:
                backoff = self._pause * 2 ** (tries - 1) * random.uniform(0.75, 1)
                await asyncio.sleep(max(backoff, outcome.retry_after))
            elif trouble == "cut_off" and limit < higher_limit:
                limit = higher_limit
            elif trouble != "malformed" or malformed == MALFORMED_TRIES:
                break
        self._outages += not outcome.answered
        raise ModelError(trouble, cost)


def _has_shape(text: str, request: Request) -> bool:
    try:
        request.shape.model_validate_json(text)
    except ValidationError:
        return False
    return True
