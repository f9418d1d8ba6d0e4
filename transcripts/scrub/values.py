"""Tells a value that someone chose or generated from words, code and stand-ins."""

import re

from transcripts.scrub.sheet import pattern

_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_SHORT_WORDS = frozenset(
    "a an as at be by db do go id if in io is it js me my no of ok on or to ts ui up us v "  # noqa: SIM905
    "cfg cmd css csv ctx dns gcp html http https jwt md npm pdf pkg pwd sdk sql src ssh ssl std str svg "
    "tls tmp tsx txt xml".split()
)


def wordy(value: str) -> bool:
    """Made of words, as `getUserToken2` and `my-test-key` are and generated strings are not."""
    pieces = _PIECE.findall(value[:200])
    words = [piece.lower() for piece in pieces if not piece.isdigit()]
    letters = "".join(words)
    if not letters or len(pattern(r"[0-9][A-Za-z]").findall(value[:200])) > 1 + len(letters) // 24:
        return False
    spoken = sum(len(word) for word in words if _sayable(word))
    rare = sum(map(letters.count, "jqxz"))
    return spoken >= 0.85 * len(letters) and rare <= 1 + len(letters) // 16 and spoken >= 2.5 * len(words)


def _sayable(word: str) -> bool:
    if word in _SHORT_WORDS:
        return True
    vowels = sum(map(word.count, "aeiouy"))
    return 3 <= len(word) <= 20 and vowels * 6 >= len(word) and not pattern("[^aeiouy]{6}").search(word)


def masked(value: str) -> bool:
    """Already hidden by its writer, as with `xxxxxxxx` or `********`."""
    return bool(pattern(r"(?i)x{6}|\*{3}|•{3}|^[x0*#._-]+$").search(value))
