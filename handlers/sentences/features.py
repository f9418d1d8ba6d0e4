"""Turns a sentence into what the classifier weighs: words, their parts and synonyms, and the values named."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple
from zlib import crc32

from coach_prompts.texts import Catalogue, languages
from handlers.account.schedule import zone_in
from handlers.core import when, wording
from handlers.core.wording import words_in
from handlers.groups.names import person_in
from handlers.sentences import values
from handlers.sentences.points import points_in

_STEM = 5  # letters; enough to tell words apart, and few enough to drop most endings
_PART_LENGTHS = (2, 3, 4)
_ADDRESS = re.compile(r"(?P<url>\w+://\S+)|<?(?:(?P<mention>@)|(?P<channel>#))[^\W\d][\w.|-]*>?")


class Kind(NamedTuple):
    """How much a kind of feature counts, in general and in the sentence's own section of the examples."""

    share: float
    share_in_section: float = 0


# In the order of `features_of`: words, their parts, synonyms, and the values named.
KINDS = (Kind(1.0, 0.7), Kind(1.0), Kind(0.7, 0.5), Kind(0.3))


def features_of(text: str) -> list[set[int]]:
    """Returns the features of each kind, as numbers that are the same on every computer."""
    plain = _ADDRESS.sub(lambda found: f" {found.lastgroup} ", text)  # which one it is tells nothing
    words = wording.spelt_out(words_in(plain.lower().replace("do not", "dont")))
    stems, meanings = [word[:_STEM] for word in words], _meanings(words)
    marks = _marks(text)
    kinds: tuple[Iterable[str], ...] = (
        [*stems, *map(" ".join, pairwise(["^", *stems, "$"]))],
        (
            f" {word} "[at : at + n]
            for word in words
            for n in _PART_LENGTHS
            for at in range(len(word) + 3 - n)
        ),
        [*meanings, *marks, *map(" ".join, combinations(meanings + marks, 2))],
        [*marks, f"length {min(len(words) // 3, 4)}"],
    )
    return [{crc32(f"{kind}{one}".encode()) for one in found} for kind, found in enumerate(kinds)]


def _meanings(words: list[str]) -> list[str]:
    """Returns the names of the catalogue's lines of synonyms that have any of these words."""
    whole = [*words, *map("_".join, pairwise(words))]
    starts = (f"{one[:end]}*" for one in whole for end in range(1, len(one) + 1))
    return sorted({name for one in (*whole, *starts) for name in _synonyms().get(one, ())})


@cache
def _synonyms() -> dict[str, list[str]]:
    names = defaultdict(list)
    for code in languages():
        for name, *words in map(str.split, Catalogue(code).text("words-synonyms").splitlines()):
            for word in words:
                names[word].append(name)
    return dict(names)


def _marks(text: str) -> list[str]:
    marks = {
        "question": "?" in text or any(map(wording.is_question, wording.clauses_in(text))),
        "weekday": when.weekday_in(text) is not None,
        "time": when.time_in(text),
        "date": when.names_a_day(text),
        "zone": zone_in(text),
        "pull request": values.pull_request_in(text),
        "point": points_in(text),
        "person": person_in(text),
        "code": values.code_in(text),
    }
    return [mark for mark, found in marks.items() if found]
