"""Cline's `<id>.messages.json`: one document with messages in Anthropic's shape."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Raw

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.conversation import Conversation, blocks_of, tokens_including_cache, user_texts
from transcripts.readers.neighbours import neighbour

_FOLDER = re.compile(r"Working Directory: (.+)")
_NOTICE = re.compile(r"<mode_notice>[^<]*</mode_notice>")
_INPUT = re.compile(r"</?user_input(?: [^<>]*)?>")
_COMMAND = re.compile(r'\s*<user_command slash="([^"]*)"[^<>]*>')
_REJECTED = re.compile(r"(?:denied|rejected) by (?:the )?user|user (?:denied|rejected)", re.IGNORECASE)


def recognises_document(document: Mapping[str, Raw]) -> bool:
    return {"version", "agent", "messages"} <= document.keys()


def read_document(document: bytes, log: Log) -> list[Draft]:
    session = loose.fields(loose.parsed(document))
    talk = Conversation("cline", loose.text(session, "sessionId"))
    manifest = log.path and neighbour(log, log.path.name.replace(".messages.json", ".json"))
    named = _FOLDER.search(loose.text(session, "system_prompt"))
    talk.worked_in(loose.text(manifest, "cwd") or (named[1].strip() if named else ""))
    if session.get("agent") != "lead":
        talk.draft.origin, talk.draft.parent, talk.draft.id = "subagent", talk.draft.id, ""
    for message in loose.items(session, "messages"):
        content = message.get("content")
        talk.begin(message.get("id"), message.get("ts"))
        if message.get("role") == "assistant":
            talk.assistant_blocks(content)
            talk.draft.spend(tokens_including_cache(message.get("metrics")))
        elif loose.at(message, "metadata", "kind") == "compaction_summary":
            talk.compaction()
        elif message.get("role") == "user":
            for block in blocks_of(content, "tool_result"):
                _add_result(talk, block)
            talk.prompt(*map(_typed, user_texts(content)))
    return [talk.draft]


def _typed(text: str) -> str:
    """Removes Cline's tags. Of a slash command, whose tag holds its whole expansion, the name stays."""
    text = _INPUT.sub("", _NOTICE.sub("", text))
    if command := _COMMAND.match(text):
        return f"/{command[1].lstrip('/')} {text.rpartition('</user_command>')[2].strip()}"
    return text


def _add_result(talk: Conversation, block: dict[str, Any]) -> None:
    """Adds a result, which is text, one entry in JSON, or a list with an entry for each command or file."""
    content, call_id = block.get("content"), loose.text(block, "tool_use_id")
    parsed = loose.parsed(content)
    entries = [one for one in loose.items(parsed) or [loose.fields(parsed)] if "success" in one]
    failed = [entry for entry in entries if entry["success"] is False]
    texts = [loose.text(entry, name) for entry in failed or entries for name in ("error", "result")]
    output = "\n".join(filter(None, texts) if entries else loose.texts(content))
    if block.get("is_error") and _REJECTED.search(output[:200]):
        talk.stopped("rejected", call_id)
    else:
        talk.result(output, bool(failed or block.get("is_error")), call_id)
