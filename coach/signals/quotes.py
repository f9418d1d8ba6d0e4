"""Picks the telling piece of a turn: one sentence or line, cut at word edges."""

import re

from coach.evidence import Evidence, cite
from transcripts.session import Session, Turn

SHORTEST = 20
LONGEST = 160
SUBJECT = 60

_SENTENCE_END = re.compile(r"[.!?]+[*_)\"]*\s+|[。！？]\s*")
_INK = re.compile(r"\S")
_PLACEHOLDER = re.compile(r"\[[^\[\]\n]{1,60}\]")


def quote(session: Session, turn: Turn, at: int = 0) -> Evidence:
    """Evidence of the sentence that holds position `at`. The turn must have some text."""
    text = turn.text
    ink = _INK.search(text, at) or _INK.search(text)
    at = ink.start() if ink else 0
    line_start = text.rfind("\n", 0, at) + 1
    line_end = _line_end(text, at)
    start, end = line_start, line_end
    if end - start > LONGEST:
        if turn.role != "tool":
            start, end = _sentence(text, at, line_start, line_end)
        start, end = _window(text, at, start, end)
    elif turn.role == "human" and _leads_on(text[start:end]) and (following := _INK.search(text, end)):
        start, end = _window(text, start, start, _line_end(text, following.start()))
    return cite(session, turn, text[start:end].strip())


def shorten(text: str) -> str:
    """A command or path, short enough to stand in a sentence."""
    line = text.strip().partition("\n")[0]
    return line if len(line) <= SUBJECT else line[:SUBJECT].rsplit(" ", 1)[0] + " …"


def _leads_on(line: str) -> bool:
    """A bare "No." or "I get this:" tells nothing: the next line says what was meant."""
    return len(line) < SHORTEST or line.rstrip().endswith(":")


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _sentence(text: str, at: int, start: int, end: int) -> tuple[int, int]:
    for gap in _SENTENCE_END.finditer(text, max(start, at - LONGEST), min(end, at + LONGEST)):
        if gap.end() <= at:
            start = gap.end()
        elif gap.end() - start >= 2 * SHORTEST:
            return start, gap.end()
    return start, end


def _window(text: str, at: int, start: int, end: int) -> tuple[int, int]:
    if end - start <= LONGEST:
        return start, end
    if at - start > LONGEST // 2:
        start = min(at - LONGEST // 3, end - LONGEST)
        start = text.find(" ", start, at) + 1 or start
    if end - start > LONGEST:
        edge = text.rfind(" ", at + 1, start + LONGEST + 1)
        end = edge if edge - start >= SHORTEST else start + LONGEST
        for placeholder in _PLACEHOLDER.finditer(text, at + 1, end + 60):
            if placeholder.start() < end < placeholder.end():
                end = placeholder.start()
    return start, end
