"""Pi's sessions. Entries form a tree; every branch is read, as each was typed all the same."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Raw

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.conversation import OBJECT, Conversation, kind_of, user_texts
from transcripts.session import Tokens

_SKILL = re.compile(r'\A<skill name="([^"]*)" location=.*?\n</skill>\s*', re.DOTALL)
_FILES = re.compile(r'\A(?:<file name="[^"\n]*">.*?</file>\s*)++', re.DOTALL)


def recognises(record: Mapping[str, Raw]) -> bool:
    return "cwd" in record and "id" in record and kind_of(record) == "session"


def read(log: Log) -> list[Draft]:
    talk = Conversation("pi")
    for entry in log.records(OBJECT):
        kind, time = entry.get("type"), entry.get("timestamp")
        log.unknown_records += not kind
        # An id is short, but with its time it is unique, and the same in a fork.
        talk.begin(entry.get("id") and f"pi entry {entry['id']} at {time}", time)
        if kind == "session":
            talk.draft.id = talk.draft.id or loose.text(entry, "id")
            talk.worked_in(loose.text(entry, "cwd"))
        elif kind == "compaction":
            talk.compaction()
        elif kind == "message":
            _add(talk, loose.fields(entry, "message"))
    return [talk.draft]


def _add(talk: Conversation, message: dict[str, Any]) -> None:
    role, content = message.get("role"), message.get("content")
    if role == "user":
        talk.prompt(*(_FILES.sub("", _SKILL.sub(r"/skill:\1 ", text)) for text in user_texts(content)))
    elif role == "assistant":
        talk.assistant_blocks(content)
        names = ("input", "output", "cacheRead", "cacheWrite")
        talk.draft.spend(Tokens(*(loose.count(message, "usage", name) for name in names)))
        if message.get("stopReason") == "aborted":
            talk.interruption()
    elif role == "toolResult":
        output, call_id = "\n".join(loose.texts(content)), loose.text(message, "toolCallId")
        if message.get("isError") and output.endswith(("Command aborted", "Operation aborted")):
            talk.stopped("interrupted", call_id)
        else:
            talk.result(output, bool(message.get("isError")), call_id)
    elif role == "bashExecution":
        talk.escape(loose.text(message, "command"))
        if message.get("cancelled"):
            talk.stopped("interrupted")
        else:
            talk.result(loose.text(message, "output"), bool(message.get("exitCode")))
