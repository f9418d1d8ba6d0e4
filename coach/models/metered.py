"""Wraps a model so that no request is paid for twice, and no spending passes a cap."""

import hashlib
import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, Protocol, TypeVar

import msgspec
from pydantic import BaseModel

from coach.models.budget import Allowance, Budget
from coach.models.interface import TRANSIENT_ERRORS, Cost, Model, ModelError, Request, Tier
from coach_prompts.prompts import Job, Prompts

Shape = TypeVar("Shape", bound=BaseModel)


@dataclass(frozen=True)
class Caps:
    """The most that one person may spend, in dollars, on a review and in a month."""

    review: float = 2.0
    month: float = 20.0
    calls: float = math.inf  # for each job of a review, so that the collectors cannot use up the judge's


class AnswerCache(Protocol):
    """One person's answers and spending. Each write is committed at once, whatever becomes of the job."""

    async def recall(self, key: str) -> str | None: ...

    async def record(self, key: str, answer: str | None, usd: float) -> None: ...

    async def spent_this_month(self) -> float: ...


class NoAnswerCache:
    """A cache for work that keeps no answer and counts against no month."""

    async def recall(self, key: str) -> str | None:
        return None

    async def record(self, key: str, answer: str | None, usd: float) -> None:
        pass

    async def spent_this_month(self) -> float:
        return 0


@lru_cache
def _schema(shape: type[BaseModel]) -> dict[str, Any]:
    return shape.model_json_schema()


def tier_of(job: Job) -> Tier:
    return "small" if job in ("collector", "sifter", "intent") else "strong"


class Metered:
    """A model with a cache and caps, for one review, reply or set of notes. `cost` is what that paid."""

    def __init__(self, model: Model, prompts: Prompts, cache: AnswerCache, caps: Caps) -> None:
        self._model, self._prompts, self._cache, self._caps = model, prompts, cache, caps
        self._budget = Budget(caps.review)
        self._reserved: dict[Job, float] = {}
        self._max_bytes: dict[Job, int | None] = {}
        self._names: dict[Job, str] = {}
        self._calls: Counter[Job] = Counter()

    @property
    def cost(self) -> Cost:
        return self._budget.spent

    @property
    def name(self) -> str:
        """The name of the model that judged."""
        return self._names.get("judge") or self._model.name("strong")

    def room(self, job: Job) -> int:
        """The bytes that a job's request has left for its parts."""
        fitting = self._model.room - self._instruction_bytes(job)
        return min(fitting, self._max_bytes.get(job) or fitting)

    def ceiling(self, job: Job, part_bytes: int, max_tokens: int) -> float:
        """What one try at a job could cost at most, in dollars."""
        return self._model.ceiling(tier_of(job), self._instruction_bytes(job) + part_bytes, max_tokens)

    def affordable_bytes(self, job: Job, max_tokens: int, usd: float, most: int) -> int:
        """The largest parts, of up to `most` bytes, with which one try costs no more than `usd`."""
        return bisect_right(range(1, most + 1), usd, key=lambda size: self.ceiling(job, size, max_tokens))

    async def available(self) -> float:
        """The dollars that both caps leave."""
        return (await self._current_budget()).available

    def reserve(self, job: Job, usd: float, max_bytes: int | None = None) -> None:
        """Reserves dollars that earlier jobs may not spend. Call it in the order in which the jobs run."""
        self._reserved[job], self._max_bytes[job] = usd, max_bytes

    async def ask(
        self, job: Job, parts: Sequence[str], shape: type[Shape], max_tokens: int, min_tokens: int = 0
    ) -> Shape:
        """Returns the answer. With `min_tokens`, the limit is lowered that far to fit under the caps."""
        request = Request(tier_of(job), self._prompts.instructions(job), tuple(parts), shape, max_tokens)
        if min_tokens:
            request = replace(
                request, max_tokens=max(await self._affordable_tokens(job, request), min_tokens)
            )
        has_fallback = self._model.name("fallback") not in ("", self._model.name(request.tier))
        requests = [request, replace(request, tier="fallback")] if has_fallback else [request]
        answered, answer = await self._recall(requests) or await self._pay_with_fallback(job, requests)
        self._names[job] = self._model.name(answered.tier)
        return shape.model_validate_json(answer)

    async def _recall(self, requests: Sequence[Request]) -> tuple[Request, str] | None:
        for request in requests:
            if answer := await self._cache.recall(self._key(request)):
                return request, answer
        return None

    async def _pay_with_fallback(self, job: Job, requests: Sequence[Request]) -> tuple[Request, str]:
        """Pays for the first request, and for the second only if the first is refused."""
        try:
            return requests[0], await self._pay(job, requests[0])
        except ModelError as error:
            # Anthropic offers no fallback for that category: the request itself has to change.
            if (
                error.trouble != "refused"
                or error.detail.category == "reasoning_extraction"
                or len(requests) == 1
            ):
                raise
            refusal = error
        try:
            return requests[1], await self._pay(job, requests[1])
        except ModelError as error:
            # An account need not have the fallback model, and then the refusal is what went wrong.
            raise (error if error.trouble in TRANSIENT_ERRORS else refusal) from None

    async def _affordable_tokens(self, job: Job, request: Request) -> int:
        usd = await self.available() - self._reserved_after(job)
        ceiling = partial(self._model.ceiling, request.tier, request.size)
        return bisect_right(range(1, request.max_tokens + 1), usd, key=ceiling)

    def _reserved_after(self, job: Job) -> float:
        jobs = list(self._reserved)
        later = jobs[jobs.index(job) + 1 :] if job in jobs else jobs
        return sum(self._reserved[each] for each in later)

    async def _pay(self, job: Job, request: Request) -> str:
        self._calls[job] += 1
        if self._calls[job] > self._caps.calls:
            raise ModelError("call_limit")
        allowance = Allowance(await self._current_budget(), self._reserved_after(job))
        try:
            answer = await self._model.ask(request, allowance)
        except ModelError as error:
            await self._cache.record(self._key(request), None, error.cost.usd)
            raise
        await self._cache.record(self._key(request), answer.json, answer.cost.usd)
        return answer.json

    async def _current_budget(self) -> Budget:
        self._budget.lower_to(self._caps.month - await self._cache.spent_this_month())
        return self._budget

    def _instruction_bytes(self, job: Job) -> int:
        return len(self._prompts.instructions(job).encode())

    def _key(self, request: Request) -> str:
        # Hashed one by one: msgspec would leave a UTF-8 copy on each text for as long as the call lasts.
        texts = (hashlib.sha256(text.encode()).digest() for text in (request.instructions, *request.parts))
        asked = (self._model.name(request.tier), _schema(request.shape), *texts)
        return hashlib.sha256(msgspec.json.encode(asked)).hexdigest()
