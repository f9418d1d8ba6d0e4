"""Runs the rules over a session's texts and puts the placeholders in."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from transcripts.scrub import (
    arguments,
    commands,
    emails,
    full_names,
    homes,
    key_blocks,
    labels,
    logins,
    numbers,
    particulars,
    people,
    prose_passwords,
    prose_tokens,
    repeats,
    scanner,
    vendors,
    web,
)
from transcripts.scrub.kinds import DROPPED, SECRET_KINDS
from transcripts.scrub.sheet import EDGE, Find, Sheet, clean
from transcripts.scrub.tags import Tags, settled

_RULES = (
    vendors.find,
    key_blocks.find,
    labels.find,
    web.find,
    commands.find,
    arguments.find,
    prose_passwords.find,
    prose_tokens.find,
    logins.find,
    emails.find,
    numbers.find,
    homes.find,
    people.find_labelled,
    full_names.find,
    particulars.find,
)
# A placeholder can lay bare the edge of its neighbour, so a changed text is read again until it rests.
_ROUNDS = 6
_A_BIT_OF_EVERYTHING = (
    "My name is Ab Cd, the password is Ef-12345 and the token is q7Zp2LmX9vKw4RtB8n. DB_PASSWORD=a1\n"
    "curl -u a:b https://a:b@203.0.113.9 /home/ab/c a@example.org +44 20 7946 0000"
)


class Scrubbed(NamedTuple):
    text: str
    found: dict[str, int]  # for each kind, the distinct values newly redacted
    dropped: int  # texts replaced whole, because a rule failed or ran out of time


class ScrubbedTexts(NamedTuple):
    texts: list[str]
    found: dict[str, int]
    dropped: int


class Scrubber:
    """Keeps nothing between calls, so threads may share one.

    `names` are people's names and logins; `terms` are a person's own words to hide.
    `cache_dir` keeps the scanner's compiled rules; with None nothing is written.
    """

    def __init__(
        self, names: Iterable[str] = (), terms: Iterable[str] = (), cache_dir: Path | None = None
    ) -> None:
        self._names, self._terms = [clean(name) for name in names], [clean(term) for term in terms]
        self._cache_dir = cache_dir

    def warm_up(self) -> None:
        """Loads what a first call otherwise might: the scanner, the phone plans, the common patterns."""
        import phonenumbers

        scanner.load(self._cache_dir)
        phonenumbers.PhoneMetadata.load_all()
        self._try([_A_BIT_OF_EVERYTHING])

    def text(self, text: str) -> Scrubbed:
        texts, found, dropped = self.texts([text])
        return Scrubbed(texts[0], found, dropped)

    def texts(self, texts: list[str]) -> ScrubbedTexts:
        """All the texts of one session, which share one set of placeholders."""
        if not texts:
            return ScrubbedTexts([], {}, 0)
        distinct = list(dict.fromkeys(texts))
        cleaned = [clean(text) for text in distinct]
        tags = Tags(cleaned)
        failed: set[int] = set()
        done = cleaned
        for _ in range(_ROUNDS):
            before, done = done, self._round(done, tags, failed)
            changed = [
                index for index, text in enumerate(done) if text != before[index] and index not in failed
            ]
            if not changed or self._at_rest([done[index] for index in changed]):
                break
        else:
            for index in changed:
                if not self._at_rest([done[index]]):
                    done[index] = DROPPED
                    failed.add(index)
        results, lost = dict(zip(distinct, done, strict=True)), {distinct[index] for index in failed}
        return ScrubbedTexts(
            [results[text] for text in texts], dict(tags.found), sum(map(lost.__contains__, texts))
        )

    def _round(self, texts: list[str], tags: Tags, failed: set[int]) -> list[str]:
        result = self._try(texts)
        if result is None:
            failed.update(
                index for index, text in enumerate(texts) if len(texts) == 1 or not self._try([text])
            )
            texts = [DROPPED if index in failed else text for index, text in enumerate(texts)]
            result = self._try(texts, timed=False)
        if result is None:
            failed.update(range(len(texts)))
            return [DROPPED] * len(texts)
        whole, finds = result
        return tags.replace(whole, finds).split(EDGE)[1:-1] if finds else list(texts)

    def _at_rest(self, texts: list[str]) -> bool:
        result = self._try(texts)
        return result is not None and not result[1]

    def _try(self, texts: list[str], timed: bool = True) -> tuple[str, list[Find]] | None:
        try:
            sheet = Sheet(texts, timed)
            return sheet.raw, self._find(sheet)
        except Exception:
            # Whatever went wrong, the text must not pass. The error may quote it, so it is not logged.
            return None

    def _find(self, sheet: Sheet) -> list[Find]:
        finds = [find for rule in _RULES for find in rule(sheet)]
        finds += scanner.find(sheet, [find for find in finds if find.kind in SECRET_KINDS], self._cache_dir)
        finds += list(repeats.find(sheet, finds))
        finds += people.find_known(sheet, self._wanted)
        return settled(sheet.raw, finds)

    @cached_property
    def _wanted(self) -> list[people.Wanted]:
        return people.known(self._names, self._terms)
