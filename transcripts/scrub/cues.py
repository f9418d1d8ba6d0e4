"""The literals at which the rules start, and one search that finds those of all rules."""

from collections.abc import Iterator, Mapping, MutableSequence
from functools import cached_property, lru_cache
from string import ascii_lowercase
from typing import AnyStr

from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, Implementation

Places = Mapping["Cues", MutableSequence[int]]

_SLICE = 250_000  # characters searched at a time, to bound memory
_LETTERS = frozenset(ascii_lowercase.encode())

_declared: list["Cues"] = []


class Cues:
    """Lower-case literals, one of which must be present for a rule to be tried.

    With `word_ends`, letters that count only where no letter follows: `sid`, but not in `inside`.

    Each one stays in the search for good, so make them only as a module's constants.
    """

    def __init__(self, *literals: str, word_ends: str = "") -> None:
        self.literals, self.word_ends = literals, word_ends.split()
        _declared.append(self)


class Search:
    """Finds the cues of all rules in one pass. Its methods add to `places`, a defaultdict."""

    def __init__(self, declared: list[Cues]) -> None:
        every = [(literal, cues, False) for cues in declared for literal in cues.literals]
        every += [(literal, cues, True) for cues in declared for literal in cues.word_ends]
        self._ascii = [cue for cue in every if cue[0].isascii()]
        self._others = [cue for cue in every if not cue[0].isascii()]
        self._in_ascii = BytesAhoCorasick(
            [literal.encode() for literal, _, _ in self._ascii], implementation=Implementation.DFA
        )
        self._longest = max(len(literal) for literal, _, _ in every)
        self.other_letters = {max(literal) for literal, _, _ in self._others}  # each such cue needs one

    def add_ascii(self, places: Places, lower: bytes) -> None:
        for at, piece in self._slices(lower):
            for index, start, end in self._in_ascii.find_matches_as_indexes(piece, overlapping=True):
                _, cues, ends_word = self._ascii[index]
                if start < _SLICE and not (ends_word and piece[end] in _LETTERS):
                    places[cues].append(at + start)

    def add_others(self, places: Places, folded: str) -> None:
        for at, piece in self._slices(folded):
            for index, start, _ in self._in_others.find_matches_as_indexes(piece, overlapping=True):
                if start < _SLICE:
                    places[self._others[index][1]].append(at + start)

    @cached_property
    def _in_others(self) -> AhoCorasick:
        return AhoCorasick([literal for literal, _, _ in self._others])

    def _slices(self, text: AnyStr) -> Iterator[tuple[int, AnyStr]]:
        """Yields each slice with its position. It runs on far enough to hold a cue that starts in it."""
        return ((at, text[at : at + _SLICE + self._longest]) for at in range(0, len(text), _SLICE))


def search() -> Search:
    """Returns the search for all the cues that have been declared."""
    return _search_for_first(len(_declared))


@lru_cache(maxsize=1)
def _search_for_first(count: int) -> Search:
    return Search(_declared[:count])
