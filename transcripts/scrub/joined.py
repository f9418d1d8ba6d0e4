"""Many texts joined into one, with the views of it that let rules skip nearly all of it.

Every view has the text's own length, so a position in one is a position in all.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, partial
from itertools import filterfalse
from math import inf
from string import ascii_letters, ascii_uppercase, digits
from time import thread_time
from typing import AnyStr, NamedTuple

from transcripts.patterns import pattern
from transcripts.scrub.cues import Cues, Places, search
from transcripts.scrub.values import generated

# Cleaned text holds no NUL, so this marks the edge of a text. No hit may hold a NUL.
EDGE = "\n\0\n"

_TERMINAL_CODE = r"\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,2048}+(?:\x07|\x1b\\)|[()][0-9A-B])?"
# Output that quotes JSON holds escapes as text, where they touch a token and hide its edge.
_ESCAPE = r"""\\\\{0,7}+(?:[nrt"']|(?:u001[bB]|x1[bB]|033|e)\[[0-9;]{0,20}m|u00(?:2[27]|3[ce]))"""
_ENTITY = r"&(?:quot|apos|#3[49]|#x2[27]);"
_UNESCAPED = {"n": "\n", '"': '"', "'": "'", ";": '"'}
_RUNS = bytes(ord("w" if chr(byte) in ascii_letters + digits + "_-" else " ") for byte in range(256))
_ASCII = bytes(range(128))
_LONG_RUN = re.compile(b"w" * 12 + b"+")
_SHAPES = bytes.maketrans((digits + ascii_uppercase).encode(), b"D" * 10 + b"A" * 26)
# Every rule is linear, but a text made of nothing but cues is slow. This is processor time, so that a busy
# machine drops nothing.
_SECONDS, _SECONDS_PER_MB = 5.0, 5.0


class Hit(NamedTuple):
    """A span of the joined text that is to be replaced, and the kind of its placeholder."""

    start: int
    end: int
    kind: str


def clean(text: str) -> str:
    """Removes terminal codes, NULs and lone surrogates, each of which can hide a token."""
    if "\x1b" in text:
        text = pattern(_TERMINAL_CODE).sub("", text)
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            text = pattern("[\ud800-\udfff]").sub("\ufffd", text)
    return text.replace("\0", " ")


def fold(text: str) -> str:
    """Lower-cases text without changing its length, and with one form for each letter."""
    return text.replace("İ", "i").lower().replace("ς", "σ")


class JoinedText:
    """The texts of one call, joined by EDGE and indexed so that a rule can go straight to its cues."""

    def __init__(self, texts: list[str], timed: bool = True) -> None:
        self.raw = EDGE.join(["", *texts, ""])
        self._deadline = thread_time() + _SECONDS + _SECONDS_PER_MB * len(self.raw) / 1e6 if timed else inf
        # Written-out escapes stand as what they mean, padded with spaces.
        self.text = pattern(_ESCAPE).sub(_unescape, self.raw) if "\\" in self.raw else self.raw
        if "&" in self.text:
            self.text = pattern(_ENTITY).sub(_unescape, self.text)
        ascii_only = _to_ascii(self.text)
        # Each digit as D and each capital as A, so that a shape is a literal.
        self.shape = shape = ascii_only.translate(_SHAPES)
        # Runs of letters, digits, _ and - that could be a token: long, and no plain lower-case name.
        self.runs = [
            (start, end)
            for start, end in map(re.Match.span, _LONG_RUN.finditer(ascii_only.translate(_RUNS)))
            if not (run := shape[start:end]).islower() or (end - start > 19 and run[-20:].isalpha())
        ]
        is_generated = cache(generated)
        self.generated = [(start, end) for start, end in self.runs if is_generated(self.text[start:end])]
        # Cues are sought in the raw text, since in `C:\work\nina` the \n is no escape.
        self._lower = (ascii_only if self.text is self.raw else _to_ascii(self.raw)).lower()
        # Its other characters, each once and in lower case, which rules out a whole alphabet's cues.
        beyond_ascii = "".join(filterfalse(str.isascii, texts)).encode(errors="surrogatepass")
        self.non_ascii = set(fold(beyond_ascii.translate(None, _ASCII).decode(errors="surrogatepass")))
        self._sought: dict[str, list[int]] = {}
        every = search()
        self._places: Places = defaultdict(partial(array, "I"))
        every.add_ascii(self._places, self._lower)
        if not self.non_ascii.isdisjoint(every.other_letters):
            every.add_others(self._places, self._folded)

    def places(self, cues: Cues) -> list[int]:
        """Returns the positions where the cues start, in any case, in order."""
        return sorted(self._places.get(cues, ()))

    def places_of(self, literal: str) -> list[int]:
        """Returns the same for a lower-case literal that no rule knows beforehand, such as a name."""
        if not literal.isascii():
            return occurrences(self._folded, literal) if max(literal) in self.non_ascii else []
        if literal not in self._sought:  # several rules look for the same names
            self._sought[literal] = occurrences(self._lower, literal.encode())
        return self._sought[literal]

    def matches(self, cues: Cues, source: str) -> Iterable[re.Match[str]]:
        """Yields the matches of a pattern that start at a cue. They do not overlap."""
        return self._matches(self.places(cues), source) if cues in self._places else ()

    def _matches(self, places: list[int], source: str) -> Iterator[re.Match[str]]:
        match_at, text, done = pattern(source).match, self.text, 0
        for count, at in enumerate(places, 1):
            if not count % 256 and thread_time() > self._deadline:
                raise TimeoutError("the text is too dense with cues to scrub in time")
            if at >= done and (match := match_at(text, at)):
                done = match.end()
                yield match

    def before(self, at: int, reach: int) -> str:
        """Returns up to `reach` characters before a position, on its line."""
        return self.text[max(at - reach, 0) : at].rpartition("\n")[2]

    def after(self, at: int, reach: int) -> str:
        """Returns up to `reach` characters from a position on, on its line."""
        return self.text[at : at + reach].partition("\n")[0]

    def around(self, start: int, end: int, reach: int) -> tuple[int, int]:
        """Widens a span by `reach` on both sides, but not past its own text."""
        left, right = max(start - reach, 0), end + reach
        opening = self.text.rfind(EDGE, max(left - len(EDGE), 0), start)
        closing = self.text.find(EDGE, end, right + len(EDGE))
        return left if opening < 0 else opening + len(EDGE), right if closing < 0 else closing

    @cached_property
    def _folded(self) -> str:
        return fold(self.raw)


def occurrences(text: AnyStr, literal: AnyStr) -> list[int]:
    places, find, length = [], text.find, len(literal)
    at = find(literal)
    while at >= 0:
        places.append(at)
        at = find(literal, at + length)
    return places


def _to_ascii(text: str) -> bytes:
    return text.replace("İ", "I").encode("ascii", "replace")


def _unescape(match: re.Match[str]) -> str:
    return _UNESCAPED.get(match[0][-1], " ").rjust(len(match[0]))
