"""Phrase tables, one TOML file per language. `en.toml` says what each table is for.

Each line of a table is a regular expression over folded text. A text is tried only against the
languages whose script it holds, so nothing has to guess the language.
"""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

Table = Literal[
    "rebuke",
    "correction",
    "refusal",
    "failure",
    "persists",
    "doubt",
    "harmless",
    "concedes",
    "apologises",
    "answer",
    "filler",
    "pivot",
    "task",
    "offer",
    "credential",
    "warning",
    "risk",
    "rule",
    "routine",
    "by_hand",
    "tried_it",
    "ship",
    "discard",
    "common",
]
# A language may leave these out.
OptionalTable = Literal[
    "diagnoses",
    "example",
    "feedback",
    "finding",
    "red",
    "green",
    "plan",
    "mechanical",
    "look_only",
    "preference",
    "chore",
]

_SCRIPTS = {
    "latin": re.compile("[a-z]"),
    "cyrillic": re.compile("[а-я]"),
    "han": re.compile("[\u4e00-\u9fff]"),
    "japanese": re.compile("[\u3040-\u30ff\u4e00-\u9fff]"),
    "hangul": re.compile("[\uac00-\ud7a3]"),
}
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_SPACED = {"latin", "cyrillic"}
_PLAIN = {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x180)} | {
    ord(fancy): plain for fancy, plain in zip("ёЁ’‘，：；！？", "еЕ'',:;!?", strict=True)
}


def fold(text: str) -> str:
    """Lower-cases the text and removes accents, since people type both ways. Positions do not change."""
    # Only the runs that need it, since `translate` is slow on a text with one such letter.
    return (text if text.isascii() else _BEYOND_ASCII.sub(lambda run: run[0].translate(_PLAIN), text)).lower()


def find(table: Table | OptionalTable, folded: str) -> re.Match[str] | None:
    for pattern in _patterns(table, folded):
        if match := pattern.search(folded):
            return match
    return None


def opens(table: Table | OptionalTable, folded: str) -> re.Match[str] | None:
    """Matches one of the table's phrases at the very start of the text."""
    for pattern in _patterns(table, folded):
        if match := pattern.match(folded):
            return match
    return None


def blank(table: Table | OptionalTable, folded: str) -> str:
    """Returns the text with spaces in place of the table's phrases."""
    for pattern in _patterns(table, folded):
        folded = pattern.sub(spaces, folded)
    return folded


def spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _patterns(table: Table | OptionalTable, folded: str) -> list[re.Pattern[str]]:
    if folded.isascii():
        return [_compile(table, "latin")]
    return [_compile(table, script) for script in _scripts_in(folded)]


@lru_cache(maxsize=8)  # one text meets several tables in a row
def _scripts_in(folded: str) -> list[str]:
    return [script for script, letter in _SCRIPTS.items() if letter.search(folded)]


@cache
def _compile(table: Table | OptionalTable, script: str) -> re.Pattern[str]:
    lines = [
        line.translate(_PLAIN)
        for language in languages().values()
        if language["script"] == script
        for line in language.get(table, "").splitlines()
        if line
    ]
    either = "|".join(lines) or "(?!)"
    return re.compile(rf"(?<!\w)(?=\S)(?:{either})(?!\w)" if script in _SPACED else either)


@cache
def languages() -> dict[str, dict[str, str]]:
    found = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".toml")), key=str)
    return {file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8")) for file in found}
