"""How one try at a model ended, and what a server's error means."""

import re
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import msgspec

from coach.models.interface import Cost, Detail, ErrorKind

if TYPE_CHECKING:
    import httpx2

ERROR_BY_STATUS: dict[int, ErrorKind] = {
    401: "key_refused",
    402: "spend_limit",
    403: "key_refused",
    404: "unknown_model",
    408: "unreachable",
    409: "unreachable",
    413: "too_long",
    429: "rate_limited",
}
# Anthropic's and OpenAI's. Both come with a 429, and neither passes with waiting.
SPEND_LIMIT_CODES = ("enforced_spend_limit_reached", "insufficient_quota")
# These come as a 400 with no code that servers share, so the wording has to tell.
BAD_REQUEST_PHRASES: dict[ErrorKind, tuple[str, ...]] = {
    "workspace_needed": ("anthropic-workspace-id",),
    "spend_limit": ("api usage limits", "credit balance"),
    "too_long": ("too long", "context size", "context length", "context window", "context limit"),
}
_REQUEST_ID_HEADERS = ("request-id", "x-request-id", "x-amzn-requestid", "apim-request-id")


@dataclass(frozen=True)
class Outcome:
    """The result of one try.

    A failure is returned, not raised, so that no error with text in it is chained.
    """

    trouble: ErrorKind | None = None
    text: str = field(default="", repr=False)
    cost: Cost = field(default_factory=Cost)
    retry_after: float = 0
    answered: bool = True
    detail: Detail = field(default_factory=Detail)


NO_ANSWER = Outcome("unreachable", answered=False)


class ErrorBody(msgspec.Struct):
    """The `error` of an answer, as Anthropic, OpenAI-style servers and Google write it."""

    message: str | None = None
    type: Any = None
    status: Any = None
    code: Any = None
    details: Any = None


class _Failure(msgspec.Struct):
    error: ErrorBody


def safe_label(value: object) -> str | None:
    """Returns the value if it has the form of a code or an id, and so cannot be a quote from the request."""
    return value if isinstance(value, str) and re.fullmatch(r"[\w-]{1,64}", value, re.ASCII) else None


def detail_of(response: "httpx2.Response") -> Detail:
    request_id = next(filter(None, map(response.headers.get, _REQUEST_ID_HEADERS)), None)
    return Detail(response.status_code, request_id=safe_label(request_id))


def http_failure(response: "httpx2.Response") -> Outcome:
    try:
        error = msgspec.json.decode(response.text, type=_Failure).error
    except msgspec.DecodeError:
        error = ErrorBody(response.text)
    return failure(response, response.status_code, error)


def failure(response: "httpx2.Response", status: int, error: ErrorBody) -> Outcome:
    """Classifies a server's error. `status` differs from the response's own for an error inside a 200."""
    code = error.details.get("error_code") if isinstance(error.details, dict) else error.code
    detail = replace(
        detail_of(response),
        status=status,
        error_type=safe_label(error.type or error.status),
        error_code=safe_label(code),
        message=error.message or "",
    )
    trouble = ERROR_BY_STATUS.get(status, "unreachable" if status >= 500 else "bad_request")
    if code in SPEND_LIMIT_CODES:
        trouble = "spend_limit"
    elif trouble == "bad_request":
        said = detail.message.lower()
        named = (each for each, phrases in BAD_REQUEST_PHRASES.items() if any(p in said for p in phrases))
        trouble = next(named, trouble)
    wait = re.fullmatch(r"[0-9]+(\.[0-9]+)?", response.headers.get("retry-after", ""))
    if wait and trouble in ("rate_limited", "unreachable"):
        # A server that says when to come back is up, and only busy.
        return Outcome("rate_limited", retry_after=float(wait[0]), detail=detail)
    return Outcome(trouble, detail=detail)
