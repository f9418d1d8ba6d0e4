"""Looks up the bot's own texts in the catalogue, and keeps other people's text out of their markup."""

import re
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Literal

from fluent.runtime import FluentBundle, FluentResource
from msgspec import Struct

Value = str | int | float | date

_MARKUP = re.compile(r"\*\*(?P<bold>.+?)\*\*|`(?P<code>.+?)`|(?P<plain>.+?(?=\*\*|`|\Z))", re.DOTALL)
_STAND_IN = re.compile("\0(\\w+)\0")


class Span(Struct, frozen=True, omit_defaults=True):
    """A run of literal text. Nothing in `text` is ever read as markup."""

    text: str
    style: Literal["plain", "bold", "code"] = "plain"


class Words:
    def __init__(self, language: str = "en", command: str = "/retro") -> None:
        """`command` is what the person types to reach the bot; every text may use it."""
        self._bundles = [_load(each) for each in dict.fromkeys([language, "en"])]
        self.language, self.command = language, command

    def in_language(self, language: str | None) -> "Words":
        """The same, in that language if the catalogue has it."""
        code = (language or "")[:2].lower()
        return Words(code, self.command) if code in languages() else self

    def has(self, key: str) -> bool:
        return self._bundles[-1].has_message(key)

    def spans(self, key: str, /, **values: Value) -> list[Span]:
        """The text with its `**bold**` and `` `code` ``. Strings go in after the markup is read."""
        values = {"command": self.command, **values}
        masked = {name: f"\0{name}\0" if isinstance(v, str) else v for name, v in values.items()}
        bundle = next((each for each in self._bundles if each.has_message(key)), self._bundles[-1])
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
    return sorted(
        folder.name for folder in (files("coach_prompts") / "catalogue").iterdir() if folder.is_dir()
    )


@cache
def _load(language: str) -> FluentBundle:
    bundle = FluentBundle([language], use_isolating=False)
    for file in (files("coach_prompts") / "catalogue" / language).iterdir():
        if file.name.endswith(".ftl"):
            bundle.add_resource(FluentResource(file.read_text(encoding="utf-8")))
    return bundle
