"""The interface that every model client implements."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Literal, Protocol

from msgspec import Struct
from pydantic import BaseModel

# The fallback model is asked what one of the others has refused.
Tier = Literal["small", "strong", "fallback"]

ErrorKind = Literal[
    "unreachable",  # no connection, a time-out, a 5xx or a broken stream, after the retries
    "rate_limited",
    "key_refused",  # 401 or 403, or no credentials were found
    "workspace_needed",  # the key is tied to no workspace, and none, or a wrong one, was named
    "spend_limit",  # the provider's own: the account is at its limit, or out of credit
    "unknown_model",
    "bad_request",
    "refused",  # the model declined to answer
    "too_long",  # the request does not fit the context window: split it
    "cut_short",  # the server dropped part of the request, and answered all the same
    "cut_off",  # the answer ran out of tokens, also with a higher limit
    "malformed",  # the answer is not of the shape asked for, after the retries
    "review_cap",
    "monthly_cap",
    # Only where the model is the person's coding agent:
    "signed_out",
    "plan_limit",
    "call_limit",  # ours, in place of the spending caps
    "agent_failed",  # its command did not start, or did not understand its options
]
# These go away by themselves, so the work is worth trying again later.
TRANSIENT_ERRORS: tuple[ErrorKind, ...] = ("unreachable", "rate_limited")
CAPS: tuple[ErrorKind, ...] = ("review_cap", "monthly_cap")


@dataclass(frozen=True)
class Request:
    tier: Tier
    instructions: str  # the system prompt
    # The one user message. Every part but the last is expected again in later requests, so it is cached.
    parts: tuple[str, ...]
    shape: type[BaseModel]
    max_tokens: int

    @property
    def size(self) -> int:
        """In UTF-8 bytes."""
        return sum(len(text.encode()) for text in (self.instructions, *self.parts))


class Cost(Struct, frozen=True):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    usd: float = 0.0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(*(getattr(self, name) + getattr(other, name) for name in self.__struct_fields__))


@dataclass(frozen=True)
class Detail:
    """What the server said of one try. All but `message` is safe to log."""

    status: int | None = None
    error_type: str | None = None
    error_code: str | None = None
    category: str | None = None  # of a refusal
    request_id: str | None = None
    message: str = field(default="", repr=False)  # may quote the request

    def __str__(self) -> str:
        safe = ((name, value) for name, value in vars(self).items() if value and name != "message")
        return " ".join(f"{name}={value}" for name, value in safe)


class Answer(Struct, frozen=True):
    json: str  # already checked against the request's shape
    cost: Cost  # of every try
    detail: Detail = Detail()


class ModelError(Exception):
    """A failed model call. It shows no text of the request or the answer, so it is safe to log."""

    def __init__(self, trouble: ErrorKind, cost: Cost | None = None, detail: Detail | None = None) -> None:
        super().__init__(trouble)
        self.trouble: ErrorKind = trouble
        self.cost = cost or Cost()
        self.detail = detail or Detail()


class Spending(Protocol):
    """A budget as a client sees it: it holds money before each try, and reports the cost afterwards."""

    def hold(self, usd: float) -> AbstractAsyncContextManager[None]:
        """Keeps this much from other calls while it lasts. Raises ModelError if a cap leaves too little."""

    def spend(self, cost: Cost) -> None: ...


class Model(Protocol):
    @property
    def room(self) -> int:
        """How many UTF-8 bytes of instructions and parts one request may hold."""

    def name(self, tier: Tier) -> str:
        """Returns the model's name, or "" for the fallback tier if there is no such model."""

    def ceiling(self, tier: Tier, prompt_bytes: int, max_tokens: int) -> float:
        """What one try could cost at most, in dollars."""

    async def ask(self, request: Request, spending: Spending | None = None) -> Answer:
        """Returns the answer, retrying transient errors. Raises ModelError."""
