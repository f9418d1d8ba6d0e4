"""Turns finds into placeholders: the same value always gets the same one."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator

from transcripts.scrub.kinds import DROPPED, KINDS, PLACEHOLDER, SECRET_KINDS
from transcripts.scrub.sheet import Find

_RANK = {kind: rank for rank, kind in enumerate(KINDS)}
_UNTOUCHABLE = re.compile(f"{PLACEHOLDER.pattern}|{re.escape(DROPPED)}")


class Tags:
    """The placeholders of one call."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.found: Counter[str] = Counter()
        self._tags: dict[str, str] = {}
        self._highest: Counter[str] = Counter()
        for name, number in PLACEHOLDER.findall("\n".join(texts)):
            # No count gets this high, and going on from it could outgrow the pattern.
            if len(number) < 12:
                self._highest[name.lower()] = max(self._highest[name.lower()], int(number))

    def replace(self, text: str, finds: list[Find]) -> str:
        """`finds` must be settled."""
        pieces, done = [], 0
        for start, end, kind in finds:
            pieces += [text[done:start], self._tag(text[start:end], kind)]
            done = end
        return "".join(pieces) + text[done:]

    def _tag(self, value: str, kind: str) -> str:
        if kind in ("phone", "card", "iban"):
            value = "".join(filter(str.isalnum, value))
        if kind not in SECRET_KINDS:
            value = value.lower()
        if value not in self._tags:
            self._highest[kind] += 1
            self.found[kind] += 1
            self._tags[value] = f"[{kind.upper()}_{self._highest[kind]}]"
        return self._tags[value]


def settled(text: str, finds: list[Find]) -> list[Find]:
    """In order, with overlaps joined, and leaving alone the placeholders that are there."""
    return list(_outside_placeholders(text, _merged(finds))) if finds else []


def _merged(finds: Iterable[Find]) -> list[Find]:
    merged: list[Find] = []
    for find in sorted(finds):
        if merged and find.start < merged[-1].end:
            last = merged[-1]
            merged[-1] = Find(
                last.start, max(last.end, find.end), min(last.kind, find.kind, key=_RANK.__getitem__)
            )
        else:
            merged.append(find)
    return merged


def _outside_placeholders(text: str, finds: list[Find]) -> Iterator[Find]:
    """The parts of each find that are not a placeholder already."""
    kept = [match.span() for match in _UNTOUCHABLE.finditer(text)]
    ends = [end for _, end in kept]
    for start, end, kind in finds:
        if "\0" in text[start:end]:
            raise ValueError(f"a {kind} rule matched past the edge of its text")
        index = bisect_right(ends, start)
        while start < end:
            stop, resume = kept[index] if index < len(kept) else (end, end)
            stop = min(stop, end)
            if any(map(str.isalnum, text[start:stop])):
                yield Find(start, stop, kind)
            start, index = resume, index + 1
