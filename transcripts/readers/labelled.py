"""A conversation copied by hand, in which each message starts with its speaker: `User:`, `Claude:`."""

import re

from transcripts.draft import Draft
from transcripts.log import Log

_PERSON = "user|human|me|you|prompt|я|вы|пользователь"
_AGENT = (
    "assistant|agent|ai|claude(?: code)?|codex|cursor|(?:github )?copilot|gemini|chatgpt|агент|ассистент|клод"
)
_SPEAKER = re.compile(
    rf"^\**(?:(?P<person>{_PERSON})|{_AGENT})(?: said)?\**:\**(?:[ \t]+|$)", re.IGNORECASE | re.MULTILINE
)
_MAX_LINES_OF_PREFACE = 2


def recognises_text(head: str) -> bool:
    """Whether the person speaks near the top and an agent answers. Otherwise it is another document."""
    speakers = list(_SPEAKER.finditer(head))
    if not speakers or not speakers[0]["person"] or all(speaker["person"] for speaker in speakers):
        return False
    return head.count("\n", 0, speakers[0].start()) <= _MAX_LINES_OF_PREFACE


def read_text(log: Log) -> list[Draft]:
    draft = Draft("unknown", via="pasted")
    _, *pieces = _SPEAKER.split(log.text())
    for person, body in zip(pieces[::2], pieces[1::2], strict=True):
        (draft.human if person else draft.reply)(body.strip())
    return [draft]
