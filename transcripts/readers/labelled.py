"""A conversation copied by hand, in which each message starts with its speaker: `User:`, `Claude:`."""

import re

from transcripts.draft import Draft
from transcripts.extract import Unreadable
from transcripts.log import Log
from transcripts.patterns import pattern
from transcripts.readers import editor_text

_PERSON = "user|human|me|you|prompt|я|вы|пользователь"
_AGENT = (
    "assistant|agent|ai|claude(?: code)?|codex|cursor|(?:github )?copilot|gemini|chatgpt|агент|ассистент|клод"
)
_SPEAKER = re.compile(
    rf"^\**(?:(?P<person>{_PERSON})|{_AGENT})(?: said)?\**:\**(?:[ \t]+|$)", re.IGNORECASE | re.MULTILINE
)
# An export of all that the model was sent, such as Cline's, holds whole files under both speakers' names.
_TOOL_TRAFFIC = (
    r"(?m)^(?:\[\w+(?: for .*|_\w+)\] Result:|\[Tool(?: Use: .*| Result| \(Error\))?\]$"
    r"|\*\*Tool(?: \w+)?:\*\*$"
    r"|<(?:environment_details|tool_use|function_calls|(?:tool|function)[_-](?:result|response)s?)"
    r"(?: [^<>\n]*)?>)"
)
_MAX_LINES_OF_PREFACE = 2


def recognises_text(head: str) -> bool:
    """Whether the person speaks near the top and an agent answers. Otherwise it is another document."""
    speakers = list(_SPEAKER.finditer(head))
    if not speakers or not speakers[0]["person"] or all(speaker["person"] for speaker in speakers):
        return False
    return head.count("\n", 0, speakers[0].start()) <= _MAX_LINES_OF_PREFACE


def read_text(log: Log) -> list[Draft]:
    text = log.text()
    if pattern(_TOOL_TRAFFIC).search(text):
        raise Unreadable("unknown_format")
    draft = Draft("unknown", via="pasted")
    _, *pieces = _SPEAKER.split(text)
    for person, body in zip(pieces[::2], pieces[1::2], strict=True):
        if person:
            draft.human(body, typed=editor_text.own_words(body.rstrip().removesuffix("\n---")))
        else:
            draft.reply(body)
    return [draft]
