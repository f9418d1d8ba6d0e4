"""Anthropic's list prices, as published in December 2026."""

from typing import NamedTuple

from msgspec.structs import replace

from coach.models.interface import Cost


class Price(NamedTuple):
    """Dollars for a million tokens."""

    input: float
    output: float


PRICES = {
    "claude-haiku-4-5": Price(1, 5),
    "claude-haiku-5-5": Price(0.10, 0.50),
    "claude-sonnet-4-6": Price(3, 15),
    "claude-sonnet-5": Price(2, 10),
    "claude-sonnet-5-5": Price(2, 10),
    "claude-sonnet-5-6": Price(2, 10),
    "claude-opus-5": Price(5, 25),
    "claude-opus-5-5": Price(4, 20),
    "claude-fable-5-1": Price(10, 50),
}
# Above every listed price, so that the caps still protect someone who names another model.
UNLISTED = Price(15, 75)

# Past this many prompt tokens, these models charge more for the whole request.
LONG_PROMPT = 100_000
LONG_PROMPT_PRICES = {"claude-haiku-5-5": Price(0.50, 2.50)}

CACHE_WRITE = 1.25
CACHE_READ = 0.1

# Prose and code take about three bytes a token. Two leaves a margin for other scripts and for hashes.
DENSE_BYTES_PER_TOKEN = 2


def priced(model: str, used: Cost) -> Cost:
    """The token counts of one call, with its dollars filled in."""
    price = PRICES.get(model, UNLISTED)
    if used.input_tokens + used.cache_write_tokens + used.cache_read_tokens > LONG_PROMPT:
        price = LONG_PROMPT_PRICES.get(model, price)
    prompt = used.input_tokens + used.cache_write_tokens * CACHE_WRITE + used.cache_read_tokens * CACHE_READ
    return replace(used, usd=(prompt * price.input + used.output_tokens * price.output) / 1_000_000)


def ceiling(model: str, prompt_bytes: int, max_tokens: int) -> float:
    """Dollars for a dense prompt that is all written to the cache, and an answer that fills its limit."""
    tokens = prompt_bytes // DENSE_BYTES_PER_TOKEN
    return priced(model, Cost(cache_write_tokens=tokens, output_tokens=max_tokens)).usd
