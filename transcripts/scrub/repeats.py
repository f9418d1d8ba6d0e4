"""What was found once by its surroundings, wherever else it stands bare."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from transcripts.scrub import people
from transcripts.scrub.kinds import SECRET_KINDS
from transcripts.scrub.patterns import pattern
from transcripts.scrub.sheet import Find, Sheet, occurrences

_SHORTEST = 6
_FEW = 100  # up to here, one search for each value beats one pass over every word
_BARE_PER_LABELLED, _BARE_ANYWAY = 4, 20
_PEOPLE = 50  # a text that names more is a data set, and each name costs a search


def find(sheet: Sheet, finds: list[Find]) -> Iterator[Find]:
    secrets: dict[str, str] = {}
    persons: dict[str, str] = {}
    labelled: Counter[str] = Counter()
    for start, end, kind in finds:
        value = sheet.text[start:end]
        if kind in SECRET_KINDS and len(value) >= _SHORTEST + 2 * value.isalpha():
            secrets.setdefault(value, kind)
        elif kind in ("user", "name") and len(value) > 3:
            persons.setdefault(value, kind)
            labelled[value] += 1
    for at, value in _occurrences(sheet.text, secrets):
        end = at + len(value)
        # A short password may be part of an innocent word.
        if len(value) >= 10 or not (_ascii_word(sheet.text[at - 1]) or _ascii_word(sheet.text[end])):
            yield Find(at, end, secrets[value])
    for name, kind in islice(persons.items(), _PEOPLE):
        everywhere = list(people.find_known(sheet, people.spellings(name, kind)))
        if kind == "name":  # a surname may be a word, so alone it needs its capital
            everywhere = [one for one in everywhere if not _lower_word(sheet.text[one.start : one.end], name)]
        # An account named after a product is mostly written bare; a person's is mostly in paths.
        if len(everywhere) <= _BARE_PER_LABELLED * labelled[name] + _BARE_ANYWAY:
            yield from everywhere


def _lower_word(found: str, name: str) -> bool:
    return found.islower() and found in name.lower().split()


def _ascii_word(char: str) -> bool:
    return char.isascii() and char.isalnum()


def _occurrences(text: str, secrets: dict[str, str]) -> Iterator[tuple[int, str]]:
    if len(secrets) <= _FEW:
        yield from ((at, value) for value in secrets for at in occurrences(text, value))
        return
    lengths = defaultdict(set)
    for value in secrets:
        lengths[value[:_SHORTEST]].add(len(value))
    for start in pattern(r"(?<![A-Za-z0-9])\S").finditer(text):
        at = start.start()
        for length in lengths.get(text[at : at + _SHORTEST], ()):
            if (value := text[at : at + length]) in secrets:
                yield at, value
