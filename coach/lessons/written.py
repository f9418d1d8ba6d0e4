"""The rules that conventions files state, as paragraphs and list items. Code blocks are left out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coach.lessons import paths
from coach.lessons.guides import Guides, has_placeholder

_ITEM = re.compile(r"(\s*)(?:[-*+]|\d+[.)]) +")
_FENCE = re.compile(r"\s*(```|~~~)")
_FRONT_MATTER = re.compile(r"\A---\r?\n.*?^---\r?$", re.DOTALL | re.MULTILINE)


class Written(NamedTuple):
    path: str
    lines: str  # as in the file
    context: str  # the heading above it, and the line that leads into its list
    stands_alone: bool  # it is a list item with nothing under it, so that it can be removed

    @property
    def text(self) -> str:
        marker = _ITEM.match(self.lines)
        return " ".join(self.lines[marker.end() if marker else 0 :].split())

    @property
    def sentences(self) -> list[str]:
        return re.split(r"(?<=[.!?])\s+(?=[^a-zа-я])", self.text)


def rules_in(guides: Guides) -> Iterator[Written]:
    for path, text in guides.shown.items():
        if paths.destination_of(path) == "conventions" and not path.startswith(paths.MEMORY):
            yield from (rule for rule in _blocks(path, text) if not has_placeholder(rule.lines))


def holds_everywhere(path: str, guides: Guides) -> bool:
    """Whether the file is for the whole repository, and not for one folder or some kinds of file."""
    header = _FRONT_MATTER.match(guides.shown[path])
    is_nested = "/" in path and not path.startswith((".", "~/"))
    return not is_nested and (header is None or "alwaysApply: true" in header[0])


def _blocks(path: str, text: str) -> Iterator[Written]:
    lines = _FRONT_MATTER.sub("", text).replace("\r\n", "\n").split("\n")
    heading = lead_in = fence = ""
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        if mark := _FENCE.match(line):
            fence = "" if fence == mark[1] else fence or mark[1]
        elif line.startswith("#") and not fence:
            heading, lead_in = line, ""
        elif line.strip() and not fence and not line.lstrip().startswith(("|", "<", ">")):
            block = [line]
            while at < len(lines) and _continues(lines[at]):
                block, at = [*block, lines[at]], at + 1
            item, following = _ITEM.match(line), next(filter(str.strip, lines[at:]), "")
            is_top = line.startswith(("- ", "* ", "+ "))  # a numbered item is a step
            leads = following[:1].isspace() or block[-1].rstrip(" *").endswith(":")
            yield Written(path, "\n".join(block), f"{heading}\n{lead_in}", is_top and not leads)
            lead_in = lead_in if item else " ".join(block)


def _continues(line: str) -> bool:
    return bool(line.strip()) and not (_ITEM.match(line) or _FENCE.match(line) or line.startswith(("#", "|")))
