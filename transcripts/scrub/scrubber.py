"""Runs the rules over a session's texts and puts the placeholders in."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from transcripts.scrub import scanner, vendors
from transcripts.scrub.kinds import DROPPED
from transcripts.scrub.sheet import EDGE, Sheet, clean
from transcripts.scrub.tags import Tags

_RULES = (vendors.find,)


class Scrubbed(NamedTuple):
    text: str
    found: dict[str, int]  # kind: distinct values newly redacted
    dropped: int


class ScrubbedTexts(NamedTuple):
    texts: list[str]
    found: dict[str, int]
    dropped: int


class Scrubber:
    def __init__(
        self, names: Iterable[str] = (), terms: Iterable[str] = (), cache_dir: Path | None = None
    ) -> None:
        self._cache_dir = cache_dir

    def text(self, text: str) -> Scrubbed:
        texts, found, dropped = self.texts([text])
        return Scrubbed(texts[0], found, dropped)

    def texts(self, texts: list[str]) -> ScrubbedTexts:
        if not texts:
            return ScrubbedTexts([], {}, 0)
        cleaned = [clean(text) for text in texts]
        tags, sheet = Tags(cleaned), Sheet(cleaned)
        try:
            finds = [find for rule in _RULES for find in rule(sheet)]
            finds += scanner.find(sheet, finds, self._cache_dir)
            return ScrubbedTexts(tags.replace(sheet.raw, finds).split(EDGE)[1:-1], dict(tags.found), 0)
        except Exception:
            return ScrubbedTexts([DROPPED] * len(texts), {}, len(texts))
