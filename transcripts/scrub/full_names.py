"""Finds names in free text: a given name with a surname, a patronymic, or a surname after a title."""

import re
from collections.abc import Iterator

from transcripts.patterns import pattern, wordlist
from transcripts.scrub.common_names import GIVEN, RUSSIAN_STEMS, SURNAMES
from transcripts.scrub.joined import Hit, JoinedText

# In the text's `shape`: a capitalised word with another after it.
_PAIR = re.compile(rb"A[a-z]{1,12}+(?=\.? A)")
_TITLES = wordlist("Mr Mrs Ms Dr Prof Herr Frau")
_SURNAME = r"(?:O'|Ma?c)?[A-Z][a-zß-öø-ž]{1,24}(?:-[A-Z][a-z]{1,24})?(?![\w(/]|\.\w)"
_REST = rf"\.? (?:[A-Z]\.? )?({_SURNAME})(?: (?P<third>{_SURNAME}))?"
_NEXT = rf" ({_SURNAME})"
_NO_GIVEN_NAME = wordlist(
    "Ask Tell Call Email Ping Use Add The And But For With From Thanks Hi Hello Dear Agent Lang"
)
# Stand-ins, and things that are named after someone.
_NO_SURNAME = wordlist(
    "Doe Roe Example Test Tester User Admin Optimizer Algorithm Street Avenue Road Sans Serif Mono Pro Plus "
    "Agent Code Studio Model Charts Chart The And This That Bob Alice Is Was"
)

_RUSSIAN = r"[А-ЯЁ][а-яё]{1,24}+(?:-[А-ЯЁ][а-яё]{1,24}+)?"
_INITIALS = r"[А-ЯЁ]\. ?[А-ЯЁ]\."
_RUSSIAN_RUN = rf"{_RUSSIAN}(?:(?: {_RUSSIAN}){{1,4}}| {_INITIALS})|{_INITIALS} ?{_RUSSIAN}"
_ENDING = r"(?:[аеиуыюяйь]|[ое][йм]|ём)?\Z"
# "Основной" and "Типичны" end as a woman's patronymic does in other cases. Those count after a given name.
_PATRONYMIC = r"..(?:[ое]вич(?:[ауе]|ем)?|(?:[ое]в|инич)н[аеу])\Z"
# Everyday words that are a name's stem with an ending.
_NO_RUSSIAN_NAME = wordlist("Верь Верю Верой Романы Марки Марке Лен Лень Лени Настой Наст Кат Иль Семена")
_RUSSIAN_SURNAME = (
    r"..(?:(?:[оеё]в|[иы]н)(?:[ауе]|ой|ым)?|[сц]к(?:ий|ая|ого|ому|ой|им|ую)|[нч]ко|(?:[ую]к|ян)(?:[ауе]|ом)?"
    r"|дзе|швили)\Z"
)
# Words that open a sentence, and end as surnames do.
_NO_RUSSIAN_SURNAME = wordlist(
    "Админ Админа Админу Логин Логина Плагин Плагина Магазин Машина Машину Причина Причину Корзина Корзину "
    "Картина Половина Один Снова Слова Основа Готов Готова Каков Какова Вызов Блин"
)


def find(joined: JoinedText) -> Iterator[Hit]:
    text = joined.text
    for first in _PAIR.finditer(joined.shape):
        start, end = first.span()
        word = text[start:end]
        if (word in GIVEN and text[end] == " ") or word in _TITLES:
            rest = pattern(_REST).match(text, end)
            if rest and rest[1] not in _NO_SURNAME and not text[start - 1].isalnum():
                stop = rest.end() if rest[1] in GIVEN else rest.end(1)
                yield Hit(rest.start(1) if word in _TITLES else start, stop, "name")
        elif (rest := pattern(_NEXT).match(text, end)) and rest[1] in SURNAMES and word not in _NO_GIVEN_NAME:
            yield Hit(start, rest.end(), "name")
    if any("а" <= letter <= "ё" for letter in joined.non_ascii):
        for run in pattern(_RUSSIAN_RUN).finditer(text):
            yield from _russian(run)


def _russian(run: re.Match[str]) -> Iterator[Hit]:
    """Yields the part of a run of capitalised words that is a name. The first may only open the sentence."""
    words = list(pattern(_RUSSIAN).finditer(run.string, *run.span()))
    if len(words) == 1:
        if _is_surname(words[0][0]):
            yield Hit(*run.span(), "name")
        return
    given = [at for at, word in enumerate(words) if _is_given_name(word[0])]
    parts = [
        at
        for at, word in enumerate(words)
        if at in given
        or (at and pattern(_PATRONYMIC).search(word[0]))
        or at - 1 in given
        or (_is_surname(word[0]) and (at + 1 in given or _has_patronymic(words)))
    ]
    if len(parts) > 1:
        yield Hit(words[parts[0]].start(), words[parts[-1]].end(), "name")


def is_russian_name(word: str) -> bool:
    """Whether a capitalised word is a common given name, or ends as a surname does."""
    return _is_given_name(word) or _is_surname(word)


def _is_surname(word: str) -> bool:
    return bool(pattern(_RUSSIAN_SURNAME).search(word)) and word not in _NO_RUSSIAN_SURNAME


def _is_given_name(word: str) -> bool:
    return word not in _NO_RUSSIAN_NAME and any(
        word[:cut] in RUSSIAN_STEMS and pattern(_ENDING).match(word, cut)
        for cut in range(len(word) - 2, len(word) + 1)
    )


def _has_patronymic(words: list[re.Match[str]]) -> bool:
    return any(pattern(_PATRONYMIC).search(word[0]) for word in words[1:])
