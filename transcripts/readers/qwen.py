"""Qwen Code's chats: records like Claude Code's, around messages in Gemini's shape."""

from typing import Any

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.claude_records import is_qwens
from transcripts.readers.conversation import OBJECT, Conversation
from transcripts.readers.gemini import ATTACHED, shell_escape
from transcripts.session import Tokens

recognises = is_qwens


def read(log: Log) -> list[Draft]:
    talk = Conversation("qwen-code")
    draft = talk.draft
    for record in log.records(OBJECT):
        kind, parts = record.get("type"), loose.items(record, "message", "parts")
        log.unknown_records += not kind
        if record.get("isSidechain") and not draft.id:
            draft.origin, draft.parent = "subagent", loose.text(record, "sessionId")
        elif record.get("isSidechain") and not draft.parent:
            continue
        if not draft.parent:
            draft.id = draft.id or loose.text(record, "sessionId")
        draft.branch = draft.branch or loose.text(record, "gitBranch")
        talk.worked_in(loose.text(record, "cwd"))
        talk.begin(record.get("uuid"), record.get("timestamp"))
        if kind == "user" and _is_typed(record):
            shown = loose.text(record, "systemPayload", "displayText")
            text = shown or "\n".join(loose.texts(parts))
            if escape := shell_escape(text):
                command, output = escape
                talk.escape(command)
                talk.result(output)
            else:
                talk.prompt(text.partition(ATTACHED)[0])
        elif kind == "assistant":
            _add_reply(talk, parts, record.get("usageMetadata"))
        elif kind == "tool_result":
            for part in parts:
                _add_result(talk, loose.fields(part, "functionResponse"), record.get("toolCallResult"))
        elif record.get("subtype") == "chat_compression":
            talk.compaction()
    return [draft]


def _is_typed(record: dict[str, Any]) -> bool:
    if "provenance" in record:
        return bool(record["provenance"] == "real_user")
    return record.get("subtype") in (None, "mid_turn_user_message")


def _add_reply(talk: Conversation, parts: list[dict[str, Any]], used: object) -> None:
    talk.reply("".join(loose.texts([part for part in parts if not part.get("thought")])))
    for part in parts:
        if call := loose.fields(part, "functionCall"):
            talk.call(loose.text(call, "name"), loose.fields(call, "args"), loose.text(call, "id"))
    cached = loose.count(used, "cachedContentTokenCount")
    fresh = max(0, loose.count(used, "promptTokenCount") - cached)
    talk.draft.spend(Tokens(fresh, loose.count(used, "candidatesTokenCount"), cached))


def _add_result(talk: Conversation, response: dict[str, Any], about: object) -> None:
    if not response:
        return
    call_id, error = loose.text(response, "id"), loose.text(response, "response", "error")
    if loose.at(about, "status") == "cancelled" or error.startswith("[Operation Cancelled]"):
        talk.stopped("rejected" if "did not allow" in error else "interrupted", call_id)
    else:
        talk.result(error or loose.text(response, "response", "output"), bool(error), call_id)
