"""Antigravity's transcript.jsonl. It names neither its session nor its project, and its calls have no ids."""

import io
import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Raw

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.conversation import OBJECT, Conversation
from transcripts.readers.neighbours import neighbour, neighbour_bytes

_SESSION = re.compile(r"([^/]+)/\.system_generated/logs/[^/]+\Z")
_LEVELS_TO_ROOT = 4  # from brain/<id>/.system_generated/logs
_REQUEST = re.compile(r"</USER_REQUEST>|<ADDITIONAL_METADATA>|<USER_SETTINGS_CHANGE>")
_TIMES = re.compile(r"\A(?:(?:Created|Completed) At: .*\n)+")
_REJECTED = re.compile(r"user (?:denied|rejected)", re.IGNORECASE)


def recognises(record: Mapping[str, Raw]) -> bool:
    return {"step_index", "source", "created_at"} <= record.keys()


def read(log: Log) -> list[Draft]:
    named = _SESSION.search(log.location)
    talk = Conversation("antigravity", named[1] if named else "")
    talk.worked_in(_workspace(log, named[1]) if named else "")
    results = {}
    # Lines come out of step order. Turns keep the file's order, so that their numbers last.
    for step in _steps(log):
        index, content = loose.count(step, "step_index"), loose.text(step, "content")
        log.unknown_records += "source" not in step
        talk.begin(f"{index} {step.get('created_at')}", step.get("created_at"))
        if step.get("source") == "USER_EXPLICIT":
            talk.prompt(_REQUEST.split(content.partition("<USER_REQUEST>")[2])[0])
        elif step.get("source") == "MODEL" and step.get("type") == "PLANNER_RESPONSE":
            talk.reply(content)
            # Each call takes one of the following steps for its result.
            for result_index, call in enumerate(loose.items(step, "tool_calls"), index + 1):
                arguments = {name: _value(value) for name, value in loose.fields(call, "args").items()}
                talk.worked_in(loose.text(arguments, "Cwd"))
                talk.call(loose.text(call, "name"), arguments, str(result_index))
        elif step.get("source") == "MODEL" or step.get("type") == "ERROR_MESSAGE":
            results[str(index)] = step
    for call_id, step in results.items():
        _add_result(talk, step, call_id)
    return [talk.draft]


def _value(argument: object) -> object:
    """Decodes an argument, which is JSON in a string."""
    return loose.parsed(argument) or argument


def _add_result(talk: Conversation, step: dict[str, Any], call_id: str) -> None:
    output = _TIMES.sub("", loose.text(step, "content") or loose.text(step, "error"))
    failed = step.get("status") == "ERROR" or step.get("type") == "ERROR_MESSAGE"
    if failed and _REJECTED.search(output[:300]):
        talk.stopped("rejected", call_id)
    elif step.get("status") == "CANCELED":
        talk.stopped("interrupted", call_id)
    elif failed or step.get("status") == "DONE":
        talk.result(output, failed, call_id)


def _workspace(log: Log, session: str) -> str:
    """Returns the session's folder from Antigravity's own lists. None of them holds every session."""
    described = neighbour(log, "cache/conversation_metadata.json", _LEVELS_TO_ROOT)
    if isinstance(uris := loose.at(described, "conversations", session, "summary", "WorkspaceURIs"), list):
        return loose.text(next(iter(uris), ""))
    for line in neighbour_bytes(log, "history.jsonl", _LEVELS_TO_ROOT).splitlines():
        if session.encode() in line and loose.at(entry := loose.parsed(line), "conversationId") == session:
            return loose.text(entry, "workspace")
    latest = loose.fields(neighbour(log, "cache/last_conversations.json", _LEVELS_TO_ROOT))
    return next((folder for folder, conversation in latest.items() if conversation == session), "")


def _steps(log: Log) -> Iterator[dict[str, Any]]:
    """Returns the steps of the full transcript if one lies beside this one, which cuts long texts."""
    is_short = log.location.endswith("/logs/transcript.jsonl")
    if is_short and (full := neighbour_bytes(log, "transcript_full.jsonl")):
        return Log(log.name, io.BytesIO(full)).records(OBJECT)
    return log.records(OBJECT)
