"""A repository's instruction files, as they are and as a model may see them."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from coach.lessons.paths import UNREAD, destination_of
from coach.prompting import markup
from coach.signals import phrases, prose
from transcripts.controls import printable
from transcripts.scrub import DROPPED, Scrubber, placeholders

_BLOCK_START = re.compile(r"\n(?=\s*(?:\n|[-*+#|]|\d+[.)]))")
_HEADING = re.compile(r"^\s*#.*$", re.MULTILINE)
_MAX_STATEMENT_LENGTH = 300
_MIN_SHARED_STEMS = 0.7
_OWN_FILE = {"claude-code": "CLAUDE.md", "gemini": "GEMINI.md", "copilot": ".github/copilot-instructions.md"}
_READING_ORDER = ("conventions", "template", "check", "skill")


def stems(text: str) -> frozenset[str]:
    return prose.topic(phrases.blank("rebuke", phrases.fold(text)))


def has_placeholder(text: str) -> bool:
    return bool(placeholders(text)) or DROPPED in text


class Guides:
    """The instruction files by path: `real` as they are, and `shown` as scrubbed for a model.

    A path that `files` lacks is taken to be a new file. Give `UNREAD` for a link, or what could not be read.
    """

    def __init__(self, files: Mapping[str, str], scrubber: Scrubber) -> None:
        self.scrubber = scrubber
        readable = [path for path in sorted(files) if destination_of(path) and UNREAD not in files[path]]
        scrubbed = scrubber.texts([*readable, *(files[path] for path in readable)]).texts
        names, texts = scrubbed[: len(readable)], scrubbed[len(readable) :]
        self.shown = {name: text for name, text in zip(names, texts, strict=True) if text != DROPPED}
        self.real = {path: files[path] for path in readable if path in self.shown}
        self._unread_paths = {path for path in files if path not in self.real}
        self._lines = {path: set(self.shown[path].split("\n")) for path in self.real}
        self._statements = [
            (path, statement, stems(statement))
            for path, text in self.shown.items()
            if destination_of(path) in ("conventions", "skill")
            for statement in _statements(text)
        ]
        self.unread = scrubber.texts(sorted(self._unread_paths)).texts

    def is_unread(self, path: str) -> bool:
        """Whether the path, or a folder above it, exists but could not be read."""
        return any(str(each) in self._unread_paths for each in (path, *PurePosixPath(path).parents))

    def is_public(self, path: str, line: str) -> bool:
        """Whether a real line is just as scrubbing leaves it, and safe to print."""
        bare = line.removesuffix("\n")
        text = bare.removesuffix("\r")
        return bare in self._lines.get(path, ()) and not has_placeholder(text) and printable(text) == text

    def find_rule(self, rule: str) -> tuple[str, str] | None:
        """Returns the file and the statement that already cover a rule, going by shared words."""
        wanted = stems(rule)
        for path, statement, known in self._statements:
            shared = len(wanted & known)
            within = known <= wanted and shared > len(wanted) / 2
            if (wanted and wanted == known) or (
                shared >= 2 and (within or shared >= _MIN_SHARED_STEMS * len(wanted))
            ):
                return path, statement
        return None

    def conventions_for(self, agent: str) -> str:
        """Returns the conventions file that this agent reads, or the one that it refers to."""
        own = _OWN_FILE.get(agent, "AGENTS.md")
        text = self.real.get(own, "")
        if self.is_unread(own) or "@AGENTS.md" in text:
            return "CLAUDE.md" if own == "AGENTS.md" else "AGENTS.md"
        usual = (own, ".claude/CLAUDE.md", "AGENTS.md", "CLAUDE.md", ".cursorrules")
        return next((path for path in usual if path in self.real), own)

    def fenced(self, room: int) -> tuple[str, list[str]]:
        """Returns the whole files that fit in `room` bytes of a prompt, and the names of the rest.

        The files most likely to guide an agent come first.
        """
        parts, left_out = [], []
        for path in sorted(self.shown, key=_reading_order):
            part = markup.wrap("lookup", "\n" + markup.defuse(printable(self.shown[path])), path=path)
            if markup.size(part) > room:
                left_out.append(path)
            else:
                parts.append(part)
                room -= markup.size(part)
        index = markup.data("index", {"files_were_read": True, "not_shown": [*left_out, *self.unread]})
        return index + "".join(parts), left_out


def _reading_order(path: str) -> tuple[int, int]:
    destination = destination_of(path)
    return _READING_ORDER.index(destination) if destination in _READING_ORDER else len(
        _READING_ORDER
    ), path.count("/")


def _statements(text: str) -> Iterator[str]:
    """Yields each line, each sentence and each short list item, however it is wrapped."""
    for block in _BLOCK_START.split(_HEADING.sub("", printable(text))):
        whole = " ".join(block.split())
        pieces = [*block.split("\n"), *re.split(r"(?<=[.!?。])\s+", whole), whole]
        for piece in dict.fromkeys(piece.strip(" \t-*+") for piece in pieces):
            if 0 < len(piece) <= _MAX_STATEMENT_LENGTH:
                yield piece
