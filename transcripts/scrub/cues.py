"""The literals at which the rules start, and one search that finds those of all rules."""

from functools import lru_cache
from string import ascii_lowercase

from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, Implementation

_LETTERS = frozenset(ascii_lowercase.encode())

_declared: list["Cues"] = []


class Cues:
    """Lower-case literals, one of which must be present for a rule to be tried.

    With `word_ends`, letters that count only where no letter follows: `sid`, but not in `inside`.

    Each one stays in the search for good, so make them only as a module's constants.
    """

    def __init__(self, *literals: str, word_ends: str = "") -> None:
        self.literals, self.word_ends = literals, word_ends.split()
        self.number = len(_declared)
        _declared.append(self)


class Search:
    """Finds the cues of all rules in one pass. Its methods add to `places`, a list for each `Cues.number`."""

    def __init__(self, declared: list[Cues]) -> None:
        self.count = len(declared)
        every = [(literal, cues.number, False) for cues in declared for literal in cues.literals]
        every += [(literal, cues.number, True) for cues in declared for literal in cues.word_ends]
        self._ascii = [cue for cue in every if cue[0].isascii()]
        self._others = [cue for cue in every if not cue[0].isascii()]
        self._in_ascii = BytesAhoCorasick(
            [literal.encode() for literal, _, _ in self._ascii], implementation=Implementation.DFA
        )
        self._in_others = AhoCorasick([literal for literal, _, _ in self._others])
        self.other_letters = {max(literal) for literal, _, _ in self._others}  # each such cue needs one

    def add_ascii(self, places: list[list[int]], lower: bytes) -> None:
        for index, start, end in self._in_ascii.find_matches_as_indexes(lower, overlapping=True):
            _, number, ends_word = self._ascii[index]
            if not (ends_word and lower[end] in _LETTERS):
                places[number].append(start)

    def add_others(self, places: list[list[int]], folded: str) -> None:
        for index, start, _ in self._in_others.find_matches_as_indexes(folded, overlapping=True):
            places[self._others[index][1]].append(start)


def search() -> Search:
    """Returns the search for all the cues that have been declared."""
    return _search_for_first(len(_declared))


@lru_cache(maxsize=1)
def _search_for_first(count: int) -> Search:
    return Search(_declared[:count])
