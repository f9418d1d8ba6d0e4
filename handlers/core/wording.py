"""Tells questions and small talk from statements, by the catalogue's word lists in every language."""

import re
from functools import cache
from itertools import pairwise

from coach_prompts.texts import Catalogue, languages

_SENTENCE = re.compile(r"(?:[^.!?\n]|[.!?](?=\w))+[.!?]*")  # "cart.py" ends none
_SLACK_EMOJI = re.compile(r":[a-z+_-][\w+-]*:")
_CLAUSE_END = re.compile(r"(?<=[,;!?\n—–])|(?<=[.:])(?!\w)| - ")
_MAX_WORDS_WITHOUT_QUESTION_MARK = 14


def words_in(text: str) -> list[str]:
    """Returns the words in lower case, with no apostrophes or emoji, and with ё as е."""
    plain = re.sub(r"['’]", "", _SLACK_EMOJI.sub(" ", text.casefold())).replace("ё", "е")
    return re.findall(r"[^\W_]+", plain)


@cache
def listed(kind: str) -> frozenset[str]:
    """Returns the catalogue's list `words-KIND`. In it, `_` joins the words of a phrase."""
    catalogue, key = Catalogue(), f"words-{kind}"
    return frozenset(catalogue.in_every_language(key) if catalogue.has(key) else ())


@cache
def paired(kind: str) -> dict[str, str]:
    """Returns a list whose items have the form `word=meaning`."""
    return dict(pair.split("=") for pair in listed(kind))


@cache
def any_of(kind: str) -> str:
    """Returns a pattern for any word or phrase of this list, the longest first."""
    words = sorted((item.partition("=")[0] for item in listed(kind)), key=lambda word: (-len(word), word))
    return "|".join(words).replace("_", "[ -]")


def spelt_out(words: list[str]) -> list[str]:
    """Returns the words with each short or colloquial form, such as "tmrw", in full."""
    return [paired("spelled").get(word, word) for word in words]


def split_at(text: str, kind: str) -> tuple[str, str]:
    """Splits the text at the last word of this list, or else returns it whole."""
    found = re.fullmatch(rf"(.*)\b(?:{any_of(kind)})\b(.*)", text, re.IGNORECASE | re.DOTALL)
    return (found[1], found[2]) if found else (text, "")


def in_english(words: str, kind: str = "in-commands") -> str:
    """Returns a command's words with the first one or two in English, if the catalogue's list has them."""
    for count in (2, 1):
        *first, rest = [*words.split(maxsplit=count), "", ""][: count + 1]
        if word := paired(kind).get("_".join(first).lower()):
            return f"{word.replace('_', ' ')} {rest}".strip()
    return words


def from_english(word: str, catalogue: Catalogue) -> str:
    """Returns an English word of a command as it is typed in the catalogue's language."""
    pairs = (pair.split("=") for pair in catalogue.text("words-in-commands").split())
    return next((typed for typed, english in pairs if english == word), word)


def language_of(words: list[str]) -> str | None:
    """Returns the language whose alphabet has most of their letters, if one does."""
    text = "".join(words)
    counts = {code: sum(letter in _alphabet(code) for letter in text) for code in languages()}
    return next((code for code, count in counts.items() if count > len(text) / 2), None)


@cache
def _alphabet(language: str) -> frozenset[str]:
    return frozenset(Catalogue(language).text("words-alphabet"))


def clauses_in(text: str) -> list[str]:
    """Splits the text at punctuation, and before "because", "but" and the like."""
    joining = re.compile(rf" (?=(?:{any_of('clause')}) )", re.IGNORECASE)
    parts = _CLAUSE_END.split(_SLACK_EMOJI.sub(" ", text))
    return [clause for part in parts for clause in joining.split(part) if words_in(clause)]


def without_openers(words: list[str]) -> list[str]:
    """Returns the words from the first that is no "hey", "so" or the like."""
    return next((words[n:] for n, word in enumerate(words) if word not in listed("opener")), [])


def has_word(text: str, kind: str) -> bool:
    return not listed(kind).isdisjoint(words_in(text))


def has_stem(text: str, kind: str) -> bool:
    return any(word.startswith(tuple(listed(kind))) for word in words_in(text))


def has_phrase(text: str, kind: str) -> bool:
    """Says whether the text has a word of this list, or one of its phrases of two."""
    words = words_in(text)
    return not listed(kind).isdisjoint([*words, *map("_".join, pairwise(words))])


def contrasts_in(text: str) -> list[str]:
    """Splits the text before each "but"."""
    return re.split(rf" (?=(?:{any_of('but')}) )", text, flags=re.IGNORECASE)


def leaves_out(part: str) -> bool:
    """Says whether a part of a sentence only makes an exception, as "but not the second" does."""
    words = [word for word in words_in(part) if word not in listed("but") | listed("opener")]
    return bool(words) and not listed("leaving-out").isdisjoint([words[0], words[-1]])


def starts_with(words: list[str], kind: str) -> bool:
    words = without_openers(words)
    return any("_".join(words[:count]) in listed(kind) for count in (1, 2, 3))


def is_question(text: str) -> bool:
    """Says whether the text only asks. In a chat, the question mark is often left out."""
    sentences = [one for one in _SENTENCE.findall(text) if not is_small_talk(one)]
    return bool(sentences) and all(
        "?" in one
        or (
            len(words := words_in(one)) <= _MAX_WORDS_WITHOUT_QUESTION_MARK and starts_with(words, "question")
        )
        for one in sentences
    )


def is_small_talk(text: str) -> bool:
    """Says whether the text is no more than thanks, a greeting, an "ok" or emoji."""
    words = set(words_in(text))
    return not words or (
        bool(words & listed("small-talk")) and words <= listed("small-talk") | listed("filler")
    )


def asks(text: str) -> bool:
    """Says whether any clause has the form of a question or a request."""
    clauses = list(map(words_in, clauses_in(text)))
    # In Russian a comma also comes before the "how" of "I showed him how it works".
    own = clauses[:1] + [words for words in clauses[1:] if words[0] not in listed("subordinate")]
    return "?" in text or any(starts_with(words, kind) for words in own for kind in ("request", "question"))


def is_an_account(text: str) -> bool:
    """Says whether the text has a word such as "usually" or "ago", and no clause of it asks for anything."""
    return has_phrase(text, "account") and not asks(text)


def statements_in(text: str) -> str:
    """Returns the text without its questions, or nothing if only small talk is left."""
    kept = _SENTENCE.sub(lambda one: "" if is_question(one[0]) else one[0], text).strip()
    return "" if is_small_talk(kept) else kept


def is_worth_noting(text: str) -> bool:
    return not (is_small_talk(text) or is_question(text))
