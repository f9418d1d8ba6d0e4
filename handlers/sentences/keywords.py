"""Scores how well a sentence fits each entry's keywords. `keywords.ftl` explains how they are written."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from coach_prompts.texts import Catalogue, languages
from handlers.core.entry import Entry
from handlers.core.wording import listed

_MAX_JOINED_WORDS = 4
_MIN_LETTERS_TO_MEND = 5
_DECISIVE = 2.0  # what `!` adds, in words
_COMMON_WORD = 0.3  # what "how" or "my" counts for
_RARITY = 0.7  # a word that n entries have counts for n to the minus this
_OTHER_WORD = 0.25  # for each further word that the entry's other phrases match


@dataclass(frozen=True)
class _Phrase:
    needs: list[frozenset[str]]  # one keyword of each
    forbids: frozenset[str]
    bonus: float
    args: str


@dataclass(frozen=True)
class Match:
    entry: Entry
    score: float
    places: frozenset[int]  # of the words that the best phrase matched
    args: str  # with a <placeholder> for each value to take from the sentence


class Sentence:
    """A sentence's words. `marks` has a test for each mark, such as `<question>`, run when first needed."""

    def __init__(self, words: list[str], marks: Mapping[str, Callable[[], object]]) -> None:
        self.words, self._marks = words, marks
        self.has = cache(lambda mark: mark in marks and bool(marks[mark]()))
        # The places of the words that each possible keyword would match.
        self._places: dict[str, list[range]] = defaultdict(list)
        for start in range(len(words)):
            for end in range(start + 1, min(start + _MAX_JOINED_WORDS, len(words)) + 1):
                joined = "_".join(words[start:end])
                stems = (f"{joined[: len(joined) - cut]}*" for cut in range(len(words[end - 1])))
                for keyword in (joined, *stems):
                    self._places[keyword].append(range(start, end))

    def matches(self, entries: Iterable[Entry]) -> list[Match]:
        """Returns the entries that a whole phrase matches, the best first."""
        found = filter(None, map(self._match, entries))
        return sorted(found, key=lambda match: -match.score)

    def likeliest(self, entries: Collection[Entry]) -> list[Match]:
        """Returns the entries that share words with it, the best first, for when no whole phrase matches.

        A word that few entries have counts for more, and twice if it is in a phrase that lacks only one part.
        """
        plain = listed("common") | listed("opener")
        telling = {place for place, word in enumerate(self.words) if word not in plain}
        shared = {entry: telling & self._places_among(keywords_of(entry)) for entry in entries}
        users = Counter(place for places in shared.values() for place in places)

        def weight(places: Iterable[int]) -> float:
            return sum(float(users[place] ** -_RARITY) for place in places if place in users)

        found = []
        for entry in filter(shared.get, entries):
            near = [(self._places_of(one, may_lack=1), one.args) for one in _phrases(entry.key)]
            places, args = max(near, key=lambda each: weight(each[0] or ()))
            score = weight(places or ()) + weight(shared[entry])
            found.append(Match(entry, score, places or frozenset(), args))
        return sorted(found, key=lambda match: -match.score)

    def _places_among(self, keywords: set[str]) -> set[int]:
        return {place for word in keywords & self._places.keys() for at in self._places[word] for place in at}

    def respelled(self, entries: Collection[Entry]) -> "Sentence":
        """Returns it with each long word that no keyword matches as the keyword that it is nearly."""
        known = {keyword for entry in entries for keyword in keywords_of(entry)}
        matched = self._places_among(known)
        spellings = sorted(word for word in known if word.rstrip("*").isalpha())
        words = [
            word if place in matched else _respelled(word, spellings) for place, word in enumerate(self.words)
        ]
        return Sentence(words, self._marks)

    def _match(self, entry: Entry) -> Match | None:
        found = [(phrase, self._places_of(phrase)) for phrase in _phrases(entry.key)]
        scored = [
            Match(entry, self._weight(places) + phrase.bonus, places, phrase.args)
            for phrase, places in found
            if places is not None
        ]
        if not scored:
            return None
        best = max(scored, key=lambda match: match.score)
        others = {place for match in scored for place in match.places} - best.places
        return Match(entry, best.score + _OTHER_WORD * self._weight(others), best.places, best.args)

    def _weight(self, places: Iterable[int]) -> float:
        return sum(_COMMON_WORD if self.words[place] in listed("common") else 1 for place in places)

    def _places_of(self, phrase: _Phrase, may_lack: int = 0) -> frozenset[int] | None:
        taken: set[int] = set()
        for keywords in phrase.needs:
            spans = [at for word in keywords & self._places.keys() for at in self._places[word]]
            if free := [at for at in spans if taken.isdisjoint(at)]:
                taken.update(min(free, key=lambda at: (-len(at), at.start)))
            elif not any(map(self.has, keywords & self._marks.keys())) and (may_lack := may_lack - 1) < 0:
                return None
        is_forbidden = phrase.forbids & self._places.keys() or any(map(self.has, phrase.forbids))
        return None if is_forbidden else frozenset(taken)


def _respelled(word: str, spellings: Iterable[str]) -> str:
    """Returns the keyword that the word would be with one letter added, dropped, changed or swapped."""
    for keyword in spellings if len(word) >= _MIN_LETTERS_TO_MEND else ():
        stem = keyword.rstrip("*")
        if len(stem) < _MIN_LETTERS_TO_MEND or stem[0] != word[0]:
            continue
        for typed in [word] if stem == keyword else [word[: len(stem) + more] for more in (0, 1, -1)]:
            same = next(n for n in range(len(stem), 0, -1) if typed[:n] == stem[:n])
            one, other = typed[same:], stem[same:]
            is_swap = one[:2] == other[1::-1] and one[2:] == other[2:]
            is_slip = one[1:] == other or one == other[1:] or one[1:] == other[1:]
            # A short word is one slip from many others, and a stem's last letter tells words apart.
            if is_swap or (is_slip and len(stem) > _MIN_LETTERS_TO_MEND and (other[1:] or stem == keyword)):
                return stem
    return word


@cache
def keywords_of(entry: Entry) -> set[str]:
    return {word for phrase in _phrases(entry.key) for keywords in phrase.needs for word in keywords}


@cache
def _phrases(key: str) -> list[_Phrase]:
    """Returns the entry's phrases in every language, since people mix them."""
    english = Catalogue()
    if not english.has(f"keywords-{key}"):
        return []
    texts = (Catalogue(code).text(f"keywords-{key}") for code in languages())
    return [
        _parse(phrase, _groups())
        for text in texts
        for phrase in text.replace("\n", ",").split(",")
        if phrase.strip()
    ]


@cache
def _groups() -> dict[str, set[str]]:
    """Returns the synonyms that each `@name` stands for, in all languages together."""
    groups = defaultdict(set)
    for code in languages():
        for line in Catalogue(code).text("keyword-groups").splitlines():
            name, *words = line.split()
            groups[name].update(words)
    return dict(groups)


def _parse(phrase: str, groups: Mapping[str, set[str]]) -> _Phrase:
    def keywords(part: str) -> frozenset[str]:
        return frozenset(
            word for one in part.split("|") for word in (groups[one] if one[0] == "@" else [one])
        )

    written, _, args = phrase.partition("=")
    parts = written.replace("!", "").split()
    needs = [keywords(part) for part in sorted(parts, key=lambda part: part[0] == "<") if part[0] != "-"]
    forbids = frozenset(word for part in parts if part[0] == "-" for word in keywords(part[1:]))
    marks = sum(0.5 if part in ("<question>", "<short>") else 1 for part in parts if part[0] == "<")
    return _Phrase(needs, forbids, _DECISIVE * written.count("!") + marks, args.strip())
