"""Reads JSON whose shape changes from release to release: a value of another type counts as absent."""

from collections.abc import Sequence
from typing import Any

import msgspec

from transcripts.log import repair_json

_NUMBERS = (int, float)
_IMPLAUSIBLE = 10**12


def parsed(data: object) -> Any:
    """Returns the value of JSON text, or None. Agents often store JSON inside a JSON string."""
    if not isinstance(data, str | bytes):
        return data
    try:
        return msgspec.json.decode(data)
    except ValueError:
        try:
            return msgspec.json.decode(repair_json(data.encode() if isinstance(data, str) else data))
        except ValueError:
            return None


def at(value: object, *path: str) -> Any:
    """Returns the value under a path of keys, or None."""
    return _at(value, path)


def _at(value: object, path: tuple[str, ...]) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def text(value: object, *path: str) -> str:
    found = _at(value, path)
    return found if isinstance(found, str) else ""


def count(value: object, *path: str) -> int:
    return number(_at(value, path))


def number(value: object) -> int:
    """Returns the value if it is a plausible count, and otherwise 0."""
    return int(value) if isinstance(value, _NUMBERS) and 0 < value < _IMPLAUSIBLE else 0


def total(values: Sequence[Any]) -> int:
    """Returns the sum of the plausible counts. Nearly always all are, which is quick to see."""
    if set(map(type, values)) == {int} and min(values) >= 0 and (whole := sum(values)) < _IMPLAUSIBLE:
        return int(whole)
    return sum(map(number, values))


def fields(value: object, *path: str) -> dict[str, Any]:
    found = _at(value, path)
    return found if isinstance(found, dict) else {}


def items(value: object, *path: str) -> list[dict[str, Any]]:
    found = _at(value, path)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def texts(content: object) -> list[str]:
    """Returns the texts of a message's content, which is one string or a list of parts."""
    if isinstance(content, str):
        return [content]
    return [part["text"] for part in items(content) if isinstance(part.get("text"), str)]
