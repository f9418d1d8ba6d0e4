"""Many texts joined into one, with the views of it that let rules skip nearly all of it.

Every view has the text's own length, so a position in one is a position in all.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

# Cleaned text holds no NUL, so this marks the edge of a text. No pattern may match a NUL.
EDGE = "\n\0\n"

_TERMINAL_CODE = re.compile(
    r"\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,2048}+(?:\x07|\x1b\\)|[()][0-9A-B])?"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
# Output that quotes JSON holds escapes as text, where they touch a token and hide its edge.
_ESCAPE = re.compile(r"""\\\\{0,7}+(?:[nrt"']|(?:u001[bB]|x1[bB]|033|e)\[[0-9;]{0,20}m|u00(?:2[27]|3[ce]))""")
_MEANING = {"n": "\n", "r": "\n", '"': '"', "'": "'"}

_WORD_CHARS = (ascii_lowercase + ascii_uppercase + digits + "_-").encode()
_RUNS = bytes(ord("w") if byte in _WORD_CHARS else ord(" ") for byte in range(256))
_LONG_RUN = re.compile(b"w" * 12 + b"+")
_LETTERS = bytes(byte if byte > 127 or chr(byte) in ascii_lowercase else ord(" ") for byte in range(256))
_SHAPES = bytes.maketrans((digits + ascii_uppercase).encode(), b"0" * 10 + b"A" * 26)


class Find(NamedTuple):
    start: int
    end: int
    kind: str


def clean(text: str) -> str:
    """Without terminal codes, NULs and lone surrogates, each of which can hide a token."""
    if "\x1b" in text:
        text = _TERMINAL_CODE.sub("", text)
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            text = _SURROGATE.sub("\ufffd", text)
    return text.replace("\0", " ")


def fold(text: str) -> str:
    """Lower case at the same length: only the dotted capital I would grow."""
    return text.replace("İ", "i").lower()


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, since most runs need few of the rules."""
    return re.compile(source)


class Cues:
    """Lower-case literals, one of which must be present for a rule to be tried."""

    def __init__(self, *cues: str) -> None:
        self.by_word = [(max(cue.encode().translate(_LETTERS).split(), key=len), cue) for cue in cues]


class Sheet:
    def __init__(self, texts: Iterable[str]) -> None:
        self.raw = EDGE + EDGE.join(texts) + EDGE
        # Written-out escapes stand as what they mean, padded with spaces.
        self.text = _ESCAPE.sub(_unescape, self.raw) if "\\" in self.raw else self.raw
        self.lower = fold(self.text)
        narrow = self.text.encode("ascii", "replace")
        # Each digit as 0 and each capital as A, so that a shape is a literal.
        self.shape = narrow.translate(_SHAPES)
        # Runs of letters, digits, _ and - that are long enough to be a token.
        self.runs = [match.span() for match in _LONG_RUN.finditer(narrow.translate(_RUNS))]
        # Each word once. It is a small share of the text, so an absent cue costs almost nothing.
        self._words = b" ".join(set(self.lower.encode().translate(_LETTERS).split()))

    def places(self, cues: Cues) -> Iterator[int]:
        """Where the cues start, in any case, one cue after another."""
        for word, cue in cues.by_word:
            if word in self._words:
                yield from occurrences(self.lower, cue)

    def matches(self, cues: Cues, source: str) -> Iterator[re.Match[str]]:
        """Matches of a pattern that starts at a cue, in the lower-case view."""
        for at in self.places(cues):
            if match := pattern(source).match(self.lower, at):
                yield match

    def before(self, at: int, reach: int) -> str:
        """What leads up to a position on its line."""
        return self.text[max(at - reach, 0) : at].rpartition("\n")[2]

    def around(self, start: int, end: int, reach: int) -> tuple[int, int]:
        """A span widened on both sides, but not past its own text."""
        left, right = max(start - reach, 0), end + reach
        edge = self.text.find(EDGE, end, right + len(EDGE))
        return max(left, self.text.rfind("\0", left, start) + 1), right if edge < 0 else edge


def occurrences(text: str, literal: str) -> Iterator[int]:
    at = text.find(literal)
    while at >= 0:
        yield at
        at = text.find(literal, at + len(literal))


def _unescape(match: re.Match[str]) -> str:
    return _MEANING.get(match[0][-1], " ").rjust(len(match[0]))
