"""Finds further copies of values that were found once, where no label or context gives them away."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from transcripts.patterns import pattern
from transcripts.scrub import people
from transcripts.scrub.joined import Hit, JoinedText, occurrences
from transcripts.scrub.kinds import SECRET_KINDS

_MIN_SECRET_LENGTH = 6
_MAX_SEPARATE_SEARCHES = 100  # up to here, one search for each value beats one pass over every word
_BARE_PER_LABELLED, _BARE_ANYWAY = 4, 20
_MAX_PEOPLE = 50  # a text that names more is a data set, and each name costs a search


def find(joined: JoinedText, hits: list[Hit], logins: Iterable[str]) -> Iterator[Hit]:
    """`logins` are sought as well, though no hit holds them."""
    secrets: dict[str, str] = {}
    persons = dict.fromkeys(logins, "user")
    labelled: Counter[str] = Counter()
    for start, end, kind in hits:
        value = joined.text[start:end]
        if kind in SECRET_KINDS and len(value) >= _MIN_SECRET_LENGTH + (2 if value.isalpha() else 0):
            secrets.setdefault(value, kind)
        elif kind in ("user", "name") and len(value) > 3:
            persons.setdefault(value, kind)
            labelled[value] += 1
    for at, value in _occurrences(joined.text, secrets):
        end = at + len(value)
        # A short password may be part of an innocent word.
        if len(value) >= 10 or not (
            _is_ascii_alnum(joined.text[at - 1]) or _is_ascii_alnum(joined.text[end])
        ):
            yield Hit(at, end, secrets[value])
    for name, kind in islice(persons.items(), _MAX_PEOPLE):
        everywhere = list(people.find_known(joined, people.spellings(name, kind)))
        if kind == "name":  # a surname may be a word, so alone it needs its capital
            everywhere = [
                one for one in everywhere if not _is_lower_case_part(joined.text[one.start : one.end], name)
            ]
        # An account named after a product is mostly written bare; a person's is mostly in paths.
        if len(everywhere) <= _BARE_PER_LABELLED * labelled[name] + _BARE_ANYWAY:
            yield from everywhere


def _is_lower_case_part(found: str, name: str) -> bool:
    """Whether this is one word of the name, in any grammatical case, written without a capital."""
    return found.islower() and found.isalpha() and len(found) < max(map(len, name.split())) + 3


def _is_ascii_alnum(char: str) -> bool:
    return char.isascii() and char.isalnum()


def _occurrences(text: str, secrets: dict[str, str]) -> Iterator[tuple[int, str]]:
    if len(secrets) <= _MAX_SEPARATE_SEARCHES:
        yield from ((at, value) for value in secrets for at in occurrences(text, value))
        return
    lengths = defaultdict(set)
    for value in secrets:
        lengths[value[:_MIN_SECRET_LENGTH]].add(len(value))
    for start in pattern(r"(?<![A-Za-z0-9])\S").finditer(text):
        at = start.start()
        for length in lengths.get(text[at : at + _MIN_SECRET_LENGTH], ()):
            if (value := text[at : at + length]) in secrets:
                yield at, value
