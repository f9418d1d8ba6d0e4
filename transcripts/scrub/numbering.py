"""Turns hits into placeholders. The same value always gets the same one."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator

from transcripts.scrub.joined import Hit, occurrences
from transcripts.scrub.kinds import DROPPED, KINDS, PLACEHOLDER, SECRET_KINDS

_RANK = {kind: rank for rank, kind in enumerate(KINDS)}


class Numbering:
    """Numbers the placeholders of one call, going on from those that the texts already hold."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.found: Counter[str] = Counter()
        self._by_value: dict[str, str] = {}
        self._highest: Counter[str] = Counter()
        for name, number in PLACEHOLDER.findall("\n".join(texts)):
            # No count gets this high, and going on from it could outgrow the pattern.
            if len(number) < 12:
                self._highest[name.lower()] = max(self._highest[name.lower()], int(number))

    def replace(self, text: str, hits: list[Hit]) -> str:
        """Replaces each hit with its placeholder. The hits must come from `without_overlaps`."""
        pieces, done = [], 0
        for start, end, kind in hits:
            pieces += [text[done:start], self._placeholder(text[start:end], kind)]
            done = end
        return "".join(pieces) + text[done:]

    def _placeholder(self, value: str, kind: str) -> str:
        if kind in ("phone", "card", "iban"):
            value = "".join(filter(str.isalnum, value))
        if kind not in SECRET_KINDS:
            value = value.lower()
        if value not in self._by_value:
            self._highest[kind] += 1
            self.found[kind] += 1
            self._by_value[value] = f"[{kind.upper()}_{self._highest[kind]}]"
        return self._by_value[value]


def without_overlaps(text: str, hits: list[Hit]) -> list[Hit]:
    """Sorts the hits, joins those that overlap, and cuts out the placeholders that are already there."""
    return list(_outside_placeholders(text, _merged(hits))) if hits else []


def _merged(hits: Iterable[Hit]) -> list[Hit]:
    merged: list[Hit] = []
    for hit in sorted(hits):
        if merged and hit.start < merged[-1].end:
            last = merged[-1]
            merged[-1] = Hit(
                last.start, max(last.end, hit.end), min(last.kind, hit.kind, key=_RANK.__getitem__)
            )
        else:
            merged.append(hit)
    return merged


def _outside_placeholders(text: str, hits: list[Hit]) -> Iterator[Hit]:
    """Yields the parts of each hit that are not a placeholder already."""
    dropped = [(at, at + len(DROPPED)) for at in occurrences(text, DROPPED)]
    kept = sorted([*(match.span() for match in PLACEHOLDER.finditer(text)), *dropped])
    ends = [end for _, end in kept]
    for start, end, kind in hits:
        if "\0" in text[start:end]:
            raise ValueError(f"a {kind} rule matched past the edge of its text")
        index = bisect_right(ends, start)
        while start < end:
            stop, resume = kept[index] if index < len(kept) else (end, end)
            stop = min(stop, end)
            if any(map(str.isalnum, text[start:stop])):
                yield Hit(start, stop, kind)
            start, index = resume, index + 1
