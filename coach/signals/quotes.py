"""Picks the piece of a turn to quote: one sentence or line, cut at word edges."""

import re

from coach.evidence import Evidence, cite
from transcripts.session import Session, Turn

MIN_QUOTE_LENGTH = 20
MAX_QUOTE_LENGTH = 160
MAX_SUBJECT_LENGTH = 60

_SENTENCE_END = re.compile(r"[.!?]+[*_)\"]*\s+|[。！？]\s*")
_NON_SPACE = re.compile(r"\S")
_WORD = re.compile(r"\w")
_PLACEHOLDER = re.compile(r"\[[^\[\]\n]{1,60}\]")


def quote(session: Session, turn: Turn, at: int = 0) -> Evidence:
    """Cites the sentence that holds position `at`. The turn must have some text."""
    text = turn.text
    visible = _NON_SPACE.search(text, at) or _NON_SPACE.search(text)
    at = visible.start() if visible else 0
    line_start = text.rfind("\n", 0, at) + 1
    line_end = _line_end(text, at)
    start, end = line_start, line_end
    if end - start > MAX_QUOTE_LENGTH:
        if turn.role != "tool":
            start, end = _sentence(text, at, line_start, line_end)
        start, end = _window(text, at, start, end)
    elif (
        turn.role == "human" and _needs_next_line(text[start:end]) and (following := _WORD.search(text, end))
    ):
        start, end = _window(text, start, start, _line_end(text, following.start()))
    return cite(session, turn, text[start:end].strip())


def shorten(text: str) -> str:
    """Shortens a command or path so that it can stand in a sentence."""
    line = text.strip().partition("\n")[0]
    return line if len(line) <= MAX_SUBJECT_LENGTH else line[:MAX_SUBJECT_LENGTH].rsplit(" ", 1)[0] + " …"


def _needs_next_line(line: str) -> bool:
    """Whether the line means nothing alone, as a bare "No." or "I get this:"."""
    return len(line) < MIN_QUOTE_LENGTH or line.rstrip().endswith(":")


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _sentence(text: str, at: int, start: int, end: int) -> tuple[int, int]:
    for gap in _SENTENCE_END.finditer(
        text, max(start, at - MAX_QUOTE_LENGTH), min(end, at + MAX_QUOTE_LENGTH)
    ):
        if gap.end() <= at:
            start = gap.end()
        elif gap.end() - start >= 2 * MIN_QUOTE_LENGTH:
            return start, gap.end()
    return start, end


def _window(text: str, at: int, start: int, end: int) -> tuple[int, int]:
    if end - start <= MAX_QUOTE_LENGTH:
        return start, end
    if at - start > MAX_QUOTE_LENGTH // 2:
        start = min(at - MAX_QUOTE_LENGTH // 3, end - MAX_QUOTE_LENGTH)
        start = text.find(" ", start, at) + 1 or start
    if end - start > MAX_QUOTE_LENGTH:
        edge = text.rfind(" ", at + 1, start + MAX_QUOTE_LENGTH + 1)
        end = edge if edge - start >= MIN_QUOTE_LENGTH else start + MAX_QUOTE_LENGTH
        for placeholder in _PLACEHOLDER.finditer(text, at + 1, end + 60):
            if placeholder.start() < end < placeholder.end():
                end = placeholder.start()
    return start, end
