"""A chat exported from Cursor as Markdown. It has no times, ids or tool calls."""

import re

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import editor_text

_BANNER = re.compile(r"^_Exported on .{1,80} from Cursor", re.MULTILINE)
# Replies hold rules too, so only a rule with a speaker under it ends one.
_SPEAKER = re.compile(r"^---[ \t]*\n{1,9}\*\*(User|Cursor)\*\*[ \t]*$", re.MULTILINE)


def recognises_text(head: str) -> bool:
    return bool(_BANNER.search(head, 0, 2_000) and _SPEAKER.search(head))


def read_text(log: Log) -> list[Draft]:
    draft = Draft("cursor", via="export")
    _, *pieces = _SPEAKER.split(log.text().rstrip().removesuffix("\n---"))
    for speaker, body in zip(pieces[::2], pieces[1::2], strict=True):
        if speaker == "User":
            editor_text.add_prompt(draft, body)
        else:
            draft.reply(body)
    return [draft]
