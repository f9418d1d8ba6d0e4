"""Finds people's names, known or labelled, and the terms that a person asked to hide."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from transcripts.patterns import pattern
from transcripts.scrub.common_words import SHARED_LOGINS, WORDS, is_organisation
from transcripts.scrub.cues import Cues
from transcripts.scrub.full_names import is_russian_name
from transcripts.scrub.joined import Hit, JoinedText, fold

# Between the words of a name or a term, as paths and branches spell it.
_BETWEEN = r"(?:[^\w\n\0]{0,2}|_|%20)"
_FIRST_CJK = "⺀"  # scripts from this character on have no spaces between words
_RUSSIAN_ENDING = r"(?:[аеиуыюяйь]|о[йм]|е[йм]|ым)?"
# Without a capital, a short name's stem with an ending is mostly another word: Поля and "поле".
_SHORT_RUSSIAN_WORD = r"(?:пол|лен|кол|кат|вал|тол|гал|бор|дан|ром|тем|люб|сон|тон|мил|зин|мор)[а-я]{0,2}"

_PERSON = r"[A-ZÀ-ÞА-ЯЁ][^\W\d_A-Z]{1,24}(?:[A-Z'-]\w{1,24})?"
_FULL = rf"{_PERSON}(?:[ ](?:(?:van|von|de|[A-Z]\.)[ ])?{_PERSON}){{0,2}}"
_LABEL_CUES = Cues(
    "-by:",
    "committer",
    "maintainer",
    "зовут",
    "фио",
    "фамилия",
    "имя",
    "автор",
    "heiße",
    "llamo",
    "appelle",
    word_ends="name author",
)
_LABELLED = rf"""(?x)
    (?i: (?<=my\ )name\ is | (?<=mein\ )name\ ist | (?<=ich\ )heiße | (?<=me\ )llamo | (?<=m')appelle | зовут
       | (?<=user\.)name\ ?=? | -by:
       | (?: (?:(?<=first)|(?<=last)|(?<=full)|(?<=sur)|(?<=first.)|(?<=last.)|(?<=full.)|(?<=author.)
              |(?<=customer.)|(?<=contact.)|(?<=patient.)|(?<=committer.))name
           | author_{{0,2}} | committer | maintainer | фио | фамилия | имя | автор )\ {{0,7}}["']?\ ?[:=] )
    [\ \t]{{0,8}}["']?({_FULL})(?![\w(\[<]|\.\w)
"""
# Weaker signs, which need a first name and a surname.
_INTRODUCED_CUES = Cues(
    "i'm ", "i am ", "customer:", "contact:", "regards,", "thanks,", "клиент:", "с уважением,"
)
_INTRODUCED = (
    rf"(?i:i'm|i am|customer:|contact:|клиент:|(?:\w{{1,8}}|с уважением),(?=\s?\n))"
    rf"\s{{1,3}}({_PERSON} {_PERSON})(?= ?[\n,.;(]| from)"
)
# Someone's place in the work, then a first name and a surname.
_ROLES = (
    "colleague", "coworker", "teammate", "manager", "boss", "friend", "customer", "client",
    "patient", "employee", "student", "assignee", "reviewer", "reporter", "owner", "dear",
    "коллег", "заказчик", "сотрудни", "пациент",
)  # fmt: skip
_ROLE_CUES = Cues(*_ROLES)
_AFTER_ROLE = (
    rf"""(?<![^\W\d])(?:(?:(?<=my )|(?<=our )|(?<=My )|(?<=Our ))[a-z]+,?|Dear"""
    rf"""|(?:коллег|сотрудни|пациент)[а-я]{{0,4}}"""
    rf"""|(?i:assignee|reviewer|reporter|owner|patient|employee|student|заказчик)["']?:)"""
    rf""" ["']?({_PERSON} {_PERSON})(?![\w(])"""
)
_NO_PERSON = (
    r"(?i)(?:claude|codex|cursor|copilot|gemini|github|dependabot|your|first|last|full|name|string|optional"
    r"|not|so|none|test|demo|unknown|the|user|author|developer|ваш[еа]|тво[её]|имя|фамилия)\b"
)


class KnownName(NamedTuple):
    """A known name or term: its first word, and a pattern for all of it."""

    start: str
    whole: re.Pattern[str]
    kind: str
    anywhere: bool = False  # even inside a longer word


def known(names: Iterable[str], terms: Iterable[str]) -> list[KnownName]:
    wanted = [item for name in names for item in spellings(name, "name" if " " in name.strip() else "user")]
    for term in filter(None, (fold(term).strip() for term in terms)):
        words = term.split() if pattern(r"[^\w\s.-]").search(term) else pattern(r"[^\W_]+").findall(term)
        if words:
            wanted.append(_known_name(words, "term", anywhere=len(term) > 4 or not term.isascii()))
    return wanted


def spellings(name: str, kind: str) -> Iterator[KnownName]:
    """Yields a pattern for the whole name, and one for each part of it that is no everyday word."""
    name = fold(name).strip().replace("%20", " ")
    words = pattern(r"[^\W_]+").findall(name)
    if name in SHARED_LOGINS or SHARED_LOGINS.issuperset(words):
        return
    if len(words) > 1:
        yield _known_name(words, kind)
        if " " in name:
            yield _known_name(words[::-1], kind)
    if len(words) == 1 or " " in name:
        for word in words:
            if len(word) >= (2 if word >= _FIRST_CJK else 3) and word not in WORDS and not word.isdigit():
                yield _known_name([word], kind, anywhere=word >= _FIRST_CJK)


def _known_name(words: list[str], kind: str, anywhere: bool = False) -> KnownName:
    stems, sources = [], []
    for word in words:
        russian = len(word) > 3 and bool(pattern("[а-яё]+").fullmatch(word))
        stems.append(word[:-1] if russian and word[-1] in "аяйь" else word)
        sources.append(re.escape(stems[-1]) + (_RUSSIAN_ENDING if russian else ""))
    return KnownName(stems[0], re.compile(_BETWEEN.join(sources), re.IGNORECASE), kind, anywhere)


def find_known(joined: JoinedText, wanted: Iterable[KnownName]) -> Iterator[Hit]:
    for start, whole, kind, anywhere in wanted:
        for at in joined.places_of(start):
            match = whole.match(joined.raw, at)
            if not match or not (anywhere or (_word_edge(joined, at) and _word_edge(joined, match.end()))):
                continue
            if kind == "term" or not pattern(_SHORT_RUSSIAN_WORD).fullmatch(match[0]):
                yield Hit(at, match.end(), kind)


def _word_edge(joined: JoinedText, at: int) -> bool:
    text = joined.text
    left, right = text[at - 1], text[at]
    if left >= _FIRST_CJK or right >= _FIRST_CJK or text[at - 3 : at] in ("%2F", "%5C", "%20"):
        return True
    return not (left.isalnum() and right.isalnum()) or (
        left.islower() and right.isupper() and text[at + 1].islower()
    )


def find_labelled(joined: JoinedText) -> Iterator[Hit]:
    for cues, source in (
        (_LABEL_CUES, _LABELLED),
        (_INTRODUCED_CUES, _INTRODUCED),
        (_ROLE_CUES, _AFTER_ROLE),
    ):
        for match in joined.matches(cues, source):
            if _is_person(match):
                yield Hit(*match.span(1), "name")


def _is_person(labelled: re.Match[str]) -> bool:
    name = labelled[1]
    if pattern(_NO_PERSON).match(name) or name.endswith(" Doe") or is_organisation(name):
        return False
    # A file or a field has an "имя" too, and a program may be the "автор".
    is_vague = fold(labelled[0]).startswith(("имя", "автор")) and not name.isascii()
    return not is_vague or any(map(is_russian_name, name.split()))
