"""Looks up the bot's own texts in the catalogue, and keeps other people's text out of their markup."""

import re
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from fluent.runtime import FluentBundle

Value = str | int | float | date

_MARKUP = re.compile(r"\*\*(?P<bold>.+?)\*\*|`(?P<code>.+?)`|(?P<plain>.+?(?=\*\*|`|\Z))", re.DOTALL)
_STAND_IN = re.compile("\0(\\w+)\0")
_ENTRY = re.compile(r"^(-?[A-Za-z][\w-]*) *=", re.MULTILINE)
_REFERENCE = re.compile(r"\{\s*(-?[A-Za-z][\w-]*)")


class Span(Struct, frozen=True, omit_defaults=True):
    """A run of literal text. Nothing in `text` is ever read as markup."""

    text: str
    style: Literal["plain", "bold", "code"] = "plain"


class Catalogue:
    """The bot's texts in one language. A text that the language lacks comes in English."""

    def __init__(self, language: str = "en", command: str = "/retro", in_group: str = "") -> None:
        """Every text may use `command`, which reaches the bot, and `in_group`, its form in a group."""
        self._languages = [_load(each) for each in dict.fromkeys([language, "en"])]
        self.language, self.command, self.in_group = language, command, in_group or command

    def in_language(self, language: str | None) -> "Catalogue":
        """Returns the catalogue in that language, or this one if there is no such translation."""
        code = (language or "")[:2].lower()
        return Catalogue(code, self.command, self.in_group) if code in languages() else self

    def in_every_language(self, key: str) -> list[str]:
        """Returns the words of an entry that lists words, from all languages, since people mix them."""
        return [word for code in languages() for word in Catalogue(code).text(key).split()]

    def has(self, key: str) -> bool:
        return key in self._languages[-1].sources

    def spans(self, key: str, /, **values: Value) -> list[Span]:
        """Formats a text into spans by its `**bold**` and `` `code` ``.

        Strings go in after that markup is read.
        """
        values = {"command": self.command, "in_group": self.in_group, **values}
        # A bare word holds no markup, and a text may select by it.
        masked = {
            name: f"\0{name}\0" if isinstance(v, str) and not v.isalpha() else v for name, v in values.items()
        }
        language_texts = next((each for each in self._languages if key in each.sources), self._languages[-1])
        bundle = language_texts.bundle_with(key)
        pattern = bundle.get_message(key).value
        assert pattern is not None
        text, errors = bundle.format_pattern(pattern, masked)
        if errors:
            raise KeyError(f"{key}: {errors[0]}")
        spans = []
        for run in _MARKUP.finditer(str(text)):
            style: Literal["plain", "bold", "code"] = (
                "bold" if run["bold"] else "code" if run["code"] else "plain"
            )
            spans.append(Span(_STAND_IN.sub(lambda name: str(values[name[1]]), run[style]), style))
        return spans

    def text(self, key: str, /, **values: Value) -> str:
        return plain(self.spans(key, **values))


def plain(spans: list[Span]) -> str:
    return "".join(span.text for span in spans)


@cache
def languages() -> list[str]:
    return sorted(folder.name for folder in _catalogue().iterdir() if folder.is_dir())


def _catalogue() -> "Traversable":
    from importlib.resources import files  # not for a command that says nothing

    return files("coach_prompts") / "catalogue"


def all_texts() -> list[str]:
    """Returns the source of every text that the bot says, in every language."""
    sources = (pair for language in languages() for pair in _load(language).sources.items())
    return [text for key, text in sources if not key.startswith("words-")]


class _Language:
    """One language's texts, each parsed when it is first needed."""

    def __init__(self, language: str) -> None:
        from fluent.runtime import FluentBundle  # a command that says nothing saves a tenth of its time

        self._bundle = FluentBundle([language], use_isolating=False)
        self._parsed: set[str] = set()
        self.sources: dict[str, str] = {}
        for file in (_catalogue() / language).iterdir():
            if file.name.endswith(".ftl"):
                # Fluent's own parser takes over 100 ms for a language, which every command would pay at
                # start-up. So a file is only split into entries here, and Fluent parses those in use.
                _, *pieces = _ENTRY.split(file.read_text(encoding="utf-8"))
                self.sources.update(zip(pieces[::2], pieces[1::2], strict=True))

    def bundle_with(self, key: str) -> "FluentBundle":
        if key in self.sources and key not in self._parsed:
            from fluent.runtime import FluentResource

            for other in _REFERENCE.findall(self.sources[key]):
                self.bundle_with(other)
            self._bundle.add_resource(FluentResource(f"{key} ={self.sources[key]}"))
            self._parsed.add(key)
        return self._bundle


@cache
def _load(language: str) -> _Language:
    return _Language(language)
