"""A model on an OpenAI-style server, such as llama.cpp, Ollama, LM Studio, vLLM or a paid one."""

import re
import ssl
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import httpx2
import msgspec

from coach.models import prices
from coach.models.interface import Answer, Cost, ErrorKind, ModelError, Request, Spending, Tier
from coach.models.outcome import NO_ANSWER, ErrorBody, Outcome, detail_of, failure, http_failure
from coach.models.prices import Price
from coach.models.retries import CONNECT_SECONDS, Retries
from coach.models.shapes import closed_schema, with_longer_strings, with_schema

# A server with one model may take any name. One that does not is asked for that model's name.
UNNAMED = "local"

# On the low side, because some servers silently cut a prompt that does not fit.
BYTES_PER_TOKEN = 2.5
# Kept free for the schema and the chat template.
SCHEMA_BYTES = 2_500

_ONE_TOKEN = " hello"
_MIN_WINDOW_TOKENS = 2048
_MAX_BYTES_PER_TOKEN = 5  # English takes about four

ERROR_BY_FINISH_REASON: dict[str | None, ErrorKind] = {
    "length": "cut_off",
    "content_filter": "refused",
    "error": "unreachable",
}


class _Message(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None
    # LM Studio and vLLM can put a thinking model's whole answer in one of these.
    reasoning_content: str | None = None
    reasoning: str | None = None

    @property
    def text(self) -> str:
        return (self.content or "").strip() or self.reasoning_content or self.reasoning or ""


class _Choice(msgspec.Struct):
    message: _Message = msgspec.field(default_factory=_Message)
    finish_reason: str | None = None
    error: ErrorBody | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: Any = None  # dollars, where it is a number


class _Completion(msgspec.Struct):
    choices: list[_Choice] = []
    usage: _Usage | None = None
    error: ErrorBody | None = None
    system_fingerprint: str | None = None


class _Served(msgspec.Struct):
    id: str


class _ServedList(msgspec.Struct):
    data: list[_Served]


class OpenAICompatible:
    def __init__(
        self,
        url: str,
        small: str,
        strong: str,
        api_key: str | None = None,
        context_tokens: int = 32_768,
        concurrency: int = 2,
        *,
        own_prices: Mapping[str, Price] | None = None,
        options: Mapping[str, Any] | None = None,
        proxy: str | None = None,
        verify: ssl.SSLContext | bool = True,
        pause: float = 1.0,
        patience: float = 900.0,
    ) -> None:
        """`pause` is the first wait between tries, and `patience` the longest for an answer, in seconds."""
        address = httpx2.URL(url)
        self._url = url.rstrip("/") + ("" if re.search(r"/v[0-9]", address.path) else "/v1")
        self._names: dict[Tier, str] = {"small": small, "strong": strong, "fallback": ""}
        self._own_prices, self._options = own_prices or {}, options or {}
        self._context_tokens = context_tokens
        self._output_tokens = context_tokens // 4
        self._retries = Retries(concurrency, pause, self.ceiling)
        # A server that takes credentials may charge for its use.
        self._may_charge = bool(api_key or address.userinfo)
        # What the server's errors have shown.
        self._served_names: dict[str, str] = {}
        self._refuse_max_tokens: set[str] = set()
        self._is_ollama = False
        self._client = httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=httpx2.Timeout(patience, connect=CONNECT_SECONDS),
            trust_env=False,
            proxy=proxy,
            verify=verify,
        )

    @property
    def room(self) -> int:
        return max(0, int((self._context_tokens - self._output_tokens) * BYTES_PER_TOKEN) - SCHEMA_BYTES)

    def name(self, tier: Tier) -> str:
        return self._names[tier]

    def price(self, tier: Tier) -> Price | None:
        """Returns the price, or None if the server may charge and nothing says how much."""
        name = self.name(tier)
        return self._own_prices.get(name) or (prices.listed(name) if self._may_charge else prices.FREE)

    def ceiling(self, tier: Tier, prompt_bytes: int, max_tokens: int) -> float:
        price, limit = self.price(tier) or prices.ASSUMED, min(max_tokens, self._output_tokens)
        prompt_bytes = min(prompt_bytes, self.room)
        check_for_cut = prices.ceiling(price, prompt_bytes + limit * prices.DENSE_BYTES_PER_TOKEN, 1)
        return prices.ceiling(price, prompt_bytes, limit) + check_for_cut

    async def ask(self, request: Request, spending: Spending | None = None) -> Answer:
        if request.size > self.room:
            raise ModelError("too_long")
        limit = min(request.max_tokens, self._output_tokens)
        free_tokens = self._context_tokens - int((request.size + SCHEMA_BYTES) / BYTES_PER_TOKEN)
        return await self._retries.ask(request, self._try, limit, min(limit * 2, free_tokens), spending)

    async def served(self) -> list[str]:
        """Returns the names of the server's models, or none if it does not list them."""
        with suppress(httpx2.HTTPError, msgspec.DecodeError):
            response = await self._client.get(f"{self._url}/models")
            return [model.id for model in msgspec.json.decode(response.text, type=_ServedList).data]
        return []

    async def aclose(self) -> None:
        await self._client.aclose()

    async def _try(self, request: Request, max_tokens: int) -> Outcome:
        outcome = await self._complete(request, max_tokens)
        if outcome.trouble or not self._may_be_cut(request, outcome.cost):
            return outcome
        # A server that cuts says nothing, and counts only what it kept. So it is sent the request again, with
        # as many more tokens as the answer took: if its count grows by those, the window held them both.
        read, more = outcome.cost.input_tokens, max(outcome.cost.output_tokens, 1)
        check = await self._complete(replace(request, parts=(*request.parts, _ONE_TOKEN * more)), 1)
        cost = outcome.cost + check.cost
        if check.trouble in ("unreachable", "rate_limited"):
            return replace(check, cost=cost)
        # With no count the server has refused the longer request, and so is not one that cuts.
        was_cut = 0 < check.cost.input_tokens < read + more
        return (
            Outcome("cut_short", cost=cost, detail=outcome.detail) if was_cut else replace(outcome, cost=cost)
        )

    def _may_be_cut(self, request: Request, used: Cost) -> bool:
        """Whether the server may have silently truncated the prompt.

        Ollama cuts to its window, or to half of it. Behind a gateway only such a round count gives it away.
        """
        read = used.input_tokens
        if not read or read + used.output_tokens < _MIN_WINDOW_TOKENS // 2:
            return False
        is_round = any((read + 5) % step <= 10 for step in (500, 512))
        return self._is_ollama or is_round or read * _MAX_BYTES_PER_TOKEN < request.size + SCHEMA_BYTES

    async def _complete(self, request: Request, max_tokens: int) -> Outcome:
        """One completion. It is sent again only to follow what an error says of the model's name or limit."""
        name, body = self.name(request.tier), self._body(request, max_tokens)
        try:
            response = await self._client.post(f"{self._url}/chat/completions", json=body)
        except (httpx2.ConnectError, httpx2.TimeoutException):
            return NO_ANSWER
        except httpx2.HTTPError:
            return Outcome("unreachable")
        if response.is_success:
            return self._read(request.tier, response)
        outcome = http_failure(response)
        if outcome.trouble == "unknown_model" and body["model"] == UNNAMED:
            if len(served := await self.served()) == 1 and served != [UNNAMED]:
                self._served_names[name] = served[0]
                return await self._complete(request, max_tokens)
        # Not simply renamed, since Ollama ignores the newer name.
        elif "max_tokens" in body and "max_completion_tokens" in outcome.detail.message:
            self._refuse_max_tokens.add(name)
            return await self._complete(request, max_tokens)
        return outcome

    def _read(self, tier: Tier, response: httpx2.Response) -> Outcome:
        try:
            completion = msgspec.json.decode(response.text, type=_Completion)
        except msgspec.DecodeError:
            return Outcome("malformed", detail=detail_of(response))
        self._is_ollama |= completion.system_fingerprint == "fp_ollama"
        choice = completion.choices[0] if completion.choices else _Choice()
        cost = self._cost(tier, completion.usage or _Usage())
        if error := completion.error or choice.error:
            return replace(
                failure(response, error.code if isinstance(error.code, int) else 500, error), cost=cost
            )
        trouble = "refused" if choice.message.refusal else ERROR_BY_FINISH_REASON.get(choice.finish_reason)
        return Outcome(trouble, choice.message.text, cost, detail=detail_of(response))

    def _cost(self, tier: Tier, usage: _Usage) -> Cost:
        if isinstance(usage.cost, int | float) and usage.cost > 0:
            self._may_charge = True
            return Cost(1, usage.prompt_tokens, usage.completion_tokens, usd=usage.cost)
        used = Cost(1, usage.prompt_tokens, usage.completion_tokens)
        return prices.priced(self.price(tier) or prices.ASSUMED, used)

    def _body(self, request: Request, max_tokens: int) -> dict[str, Any]:
        name = self.name(request.tier)
        schema = closed_schema(request.shape)
        return {
            **self._options,
            "model": self._served_names.get(name, name),
            "max_completion_tokens" if name in self._refuse_max_tokens else "max_tokens": max_tokens,
            "messages": [
                # These servers enforce the schema without showing it to the model.
                {"role": "system", "content": with_schema(request.instructions, schema)},
                {"role": "user", "content": "\n\n".join(request.parts)},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": with_longer_strings(schema)},
            },
        }
