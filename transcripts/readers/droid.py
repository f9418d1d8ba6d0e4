"""Droid's sessions: a header, then messages in Anthropic's shape."""

import re
from collections.abc import Mapping

from msgspec import Raw

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.conversation import OBJECT, Conversation, blocks_of, kind_of, user_texts

_STOPPED = re.compile(r"(?:Error: )?(?:Request|Tool execution) (?:interrupted|cancelled) by user\.?\Z")


def recognises(record: Mapping[str, Raw]) -> bool:
    return "id" in record and kind_of(record) == "session_start"


def read(log: Log) -> list[Draft]:
    talk = Conversation("droid")
    for record in log.records(OBJECT):
        kind, message = record.get("type"), loose.fields(record, "message")
        log.unknown_records += not kind
        talk.begin(record.get("id"), record.get("timestamp"))
        if kind == "session_start":
            talk.draft.id, talk.draft.login = loose.text(record, "id"), loose.text(record, "owner")
            talk.worked_in(loose.text(record, "cwd"))
            if parent := loose.text(record, "callingSessionId"):
                talk.draft.origin, talk.draft.parent = "subagent", parent
        elif kind == "compaction_state":
            talk.compaction()
        elif message.get("role") == "assistant":
            talk.assistant_blocks(message.get("content"))
        elif message.get("role") == "user" and message.get("visibility") != "llm_only":
            _add_user_message(talk, message.get("content"))
    return [talk.draft]


def _add_user_message(talk: Conversation, content: object) -> None:
    for block in blocks_of(content, "tool_result"):
        output, call_id = "\n".join(loose.texts(block.get("content"))), loose.text(block, "tool_use_id")
        if _STOPPED.match(output):
            talk.stopped("interrupted", call_id)
        else:
            talk.result(output, bool(block.get("is_error")), call_id)
    texts = user_texts(content)
    if any(map(_STOPPED.match, texts)):
        talk.interruption()
    else:
        talk.prompt(*texts[:1], *(text for text in texts[1:] if not text.startswith("Contents of ")))
