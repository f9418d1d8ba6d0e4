"""Finds which of a retro's points a sentence names."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from handlers.core.wording import has_word, listed, paired, words_in

ORDINALS = ("first", "second", "third")
_MIN_WORDS_OF_A_REASON = 7


def points_in(text: str) -> list[str]:
    """Returns the numbers of the points that the text names, as "2" or "the second one" does."""
    return list(dict.fromkeys(number for number, _ in _points(text)))


def names_a_point(text: str) -> bool:
    return bool(points_meant(text, [1]))


def gives_a_reason(text: str) -> bool:
    """Says whether an answer to a point is long enough to hold more than the verdict."""
    return len(text.split()) >= _MIN_WORDS_OF_A_REASON


def points_meant(text: str, points: Sequence[int]) -> list[str]:
    """Returns those that the text names by number, as "the last one", or as "both" or "all"."""
    if numbered := points_in(text):
        return numbered
    words = words_in(text)
    pairs = list(pairwise([*words, ""]))
    if any(word in listed("last") and (not after or after in listed("after-point")) for word, after in pairs):
        return list(map(str, points[-1:]))
    if has_word(text, "both"):
        return list(map(str, points[:2]))
    return list(map(str, points)) if any("_".join(pair) in listed("all") for pair in pairs) else []


def split_by_point(text: str) -> list[str]:
    """Splits an answer such as "1 yes 2 no" before each further point. "1 and 2" stays together."""
    named = [start for _, start in _points(text)]
    # "Agree with 1, not with 2" gives each verdict ahead of its number, so there the comma divides.
    cuts = [
        max(text.rfind(mark, before, start) for mark in (",", ";", ".", " but ", " но ", " а ")) + 1 or start
        for before, start in pairwise(named)
        if not set(words_in(text[before:start])[1:]) <= listed("between-points")
    ]
    return [text[start:end].strip(" ,;.") for start, end in pairwise([0, *cuts, len(text)])]


def _points(text: str) -> Iterator[tuple[str, int]]:
    """Yields each point's number and where it is named.

    The words around tell it from a number that counts, as in "3 attempts" or "the first time".
    """
    tokens = list(re.finditer(r"\d+(?:[.:/]\d+)+|[\w'’]+|[,;!?\n).:]| - ", text))
    words = ["", *("".join(words_in(token[0])) for token in tokens), ""]
    for token, before, word, after in zip(tokens, words, words[1:], words[2:], strict=False):
        number = next((str(n) for n, name in enumerate(ORDINALS, 1) if word in listed(name)), "")
        if before in listed("before-point") and (not after or after in listed("after-point")):
            number = number or paired("numbers").get(word, "")
        if re.search(r"[^\W\d]-$", text[: token.start()]) and not word.isdigit():  # "the tests-first thing"
            continue
        if not number or before in listed("before-number") or after in listed("after-number"):
            continue
        opens_clause = not (before or word.isdigit()) or before in listed("opener")
        if (
            opens_clause
            or not after
            or after.isdigit()
            or after in listed("after-point")
            or before in listed("before-point")
        ):
            yield number, token.start()
