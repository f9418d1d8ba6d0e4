"""Turns an edit into a diff of the real file. The diff shows no line that scrubbing would change."""

import hashlib
import re
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import NamedTuple

from coach.lessons import paths
from coach.lessons.finding import Change, Edit, NoDiff
from coach.lessons.guides import Guides, has_placeholder
from transcripts.controls import printable

MAX_EDIT_LENGTH = 6000
_CONTEXT_LINES = 3
# Git ends a line at a line feed only, unlike str.splitlines.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
# Claude Code runs such a command when it loads the skill.
_RUNS_ON_LOAD = re.compile(r"!`|```!")
_YAML = (".yml", ".yaml")

IsPublic = Callable[[str], bool]


class EditedFile(NamedTuple):
    change: Change
    after: str  # the whole real file


class EditRefused(Exception):
    """Raised when an edit cannot become a diff. `why` names the reason."""

    def __init__(self, why: NoDiff) -> None:
        super().__init__(why)
        self.why: NoDiff = why


def digest(text: str | None) -> str | None:
    return None if text is None else hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()


def make_change(edit: Edit, guides: Guides) -> EditedFile:
    """Returns the edit's diff and the file after it. Raises EditRefused."""
    _check(edit, guides)
    before = guides.real.get(edit.path)
    lines: list[str] = _LINE.findall(before or "")

    # Two lessons of one run may bring the same line.
    if not (edit.replaces or edit.path.endswith(_YAML)) and _find(edit.text, lines):
        raise EditRefused("already_written")

    def is_public(line: str) -> bool:
        return guides.is_public(edit.path, line)

    for start, end in _places(edit, lines):
        start, new = _new_lines(edit, lines, start, end)
        if (hunk := _hunk(lines, start, end, new, is_public)) is None:
            continue
        after = "".join([*lines[:start], *new, *lines[end:]])
        if after == before:
            raise EditRefused("already_written")
        if edit.path.endswith(_YAML) and not _is_valid_yaml(edit.path, after):
            raise EditRefused("bad_edit")
        name = edit.path.removeprefix("~/")
        header = f"--- {'/dev/null' if before is None else 'a/' + name}\n+++ b/{name}\n"
        return EditedFile(Change(edit, header + hunk, digest(before)), after)
    raise EditRefused("private")


def as_one_patch(edits: Iterable[Edit], guides: Guides) -> tuple[str, list[Edit]]:
    """Returns one patch, each diff building on those before, and the edits that no longer fitted."""
    diffs, left_out = [], []
    for edit in edits:
        try:
            change, after = make_change(edit, guides)
        except EditRefused:
            left_out.append(edit)
            continue
        diffs.append(change.diff)
        guides = Guides({**guides.real, edit.path: after}, guides.scrubber)
    return "".join(diffs), left_out


def _check(edit: Edit, guides: Guides) -> None:
    path, text = edit.path, edit.text
    if not paths.destination_of(path) or path.startswith(paths.MEMORY) or guides.is_unread(path):
        raise EditRefused("bad_path")
    if path not in guides.real and not paths.may_create(path):
        raise EditRefused("bad_path")
    if not (text.strip() or edit.removes):
        raise EditRefused("no_edit")
    if paths.destination_of(path) == "skill" and _RUNS_ON_LOAD.search(text):
        raise EditRefused("bad_edit")
    if len(text) > MAX_EDIT_LENGTH or printable(text) != text:
        raise EditRefused("bad_edit")
    if has_placeholder(text) or guides.scrubber.texts([path, text]).texts != [path, text]:
        raise EditRefused("private")


def _is_valid_yaml(path: str, text: str) -> bool:
    from coach.lessons import yaml_files  # a laptop has no YAML parser, and takes no such edit

    return yaml_files.is_valid(path, text)


def _find(text: str, lines: list[str]) -> list[int]:
    """Returns the line numbers at which these whole lines begin, however they are indented."""
    wanted = [line.strip() for line in text.strip().split("\n")]
    bare = [line.lstrip("\ufeff").strip() for line in lines]
    return [at for at in range(len(bare)) if text.strip() and bare[at : at + len(wanted)] == wanted]


def _places(edit: Edit, lines: list[str]) -> list[tuple[int, int]]:
    """Returns the ranges of lines that the text may replace, best first. An insertion has an empty one."""
    anchor, found = edit.anchor.strip(), _find(edit.anchor, lines)
    if edit.removes:
        if not found:
            raise EditRefused("bad_anchor")
        return [(found[-1], found[-1] + len(anchor.split("\n")))]
    places = []
    if len(found) == 1:
        end = found[0] + len(anchor.split("\n"))
        places.append((found[0] if edit.replaces else end, end))
    # A sentence of prose is as true in another place; a step of a workflow is not.
    if edit.replaces or (anchor and edit.path.endswith(_YAML)):
        if lines and not places:
            raise EditRefused("bad_anchor")
        return places or [(0, 0)]
    earliest = len(lines) if edit.path.endswith(_YAML) else 0
    return places + [(at, at) for at in range(len(lines), earliest - 1, -1)]


def _new_lines(edit: Edit, lines: list[str], start: int, end: int) -> tuple[int, list[str]]:
    if edit.removes:
        return start, []
    ending = "\r\n" if lines and lines[0].endswith("\r\n") else "\n"
    new = [line.rstrip() + ending for line in edit.text.rstrip().lstrip("\n").split("\n")]
    if start == end and start:
        last = lines[start - 1]
        if not edit.path.endswith(_YAML) and _needs_gap(last, new[0]):
            new.insert(0, ending)
        if not last.endswith("\n"):
            return start - 1, [last + ending, *new]
    return start, new


def _needs_gap(last: str, first: str) -> bool:
    """Whether a blank line must come between the two. In Markdown only list items need none."""
    item = r"\s*(?:[-*+]|\d+[.)]) "
    in_list = re.match(item, first) and re.match(rf"{item}|\s+\S", last)
    return bool(last.strip()) and not in_list


def _hunk(lines: list[str], start: int, end: int, new: list[str], is_public: IsPublic) -> str | None:
    """Returns the hunk, or None if git could not place it without showing a private line."""
    above = list(takewhile(is_public, reversed(lines[max(start - _CONTEXT_LINES, 0) : start])))[::-1]
    below = list(takewhile(is_public, lines[end : end + _CONTEXT_LINES]))
    old = len(above) + end - start + len(below)
    first = start - len(above)
    # Git puts a hunk with nothing below it at the end of the file, and one at line 1 at its start.
    if (
        not all(map(is_public, lines[start:end]))
        or (not below and end < len(lines))
        or (not old and first == 1)
    ):
        return None
    marked = [(" ", above), ("-", lines[start:end]), ("+", new), (" ", below)]
    body = "".join(
        mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")
        for mark, group in marked
        for line in group
    )
    kept = len(above) + len(new) + len(below)
    return f"@@ -{first + bool(old)},{old} +{first + bool(kept)},{kept} @@\n{body}"
