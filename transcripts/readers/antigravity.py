"""Antigravity's transcript.jsonl. It names neither its session nor its project, and its calls have no ids."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Raw

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.conversation import OBJECT, Conversation
from transcripts.readers.neighbours import neighbour

_SESSION = re.compile(r"([^/]+)/\.system_generated/logs/[^/]+\Z")
_REQUEST = re.compile(r"</USER_REQUEST>|<ADDITIONAL_METADATA>|<USER_SETTINGS_CHANGE>")
_TIMES = re.compile(r"\A(?:(?:Created|Completed) At: .*\n)+")
_REJECTED = re.compile(r"user (?:denied|rejected)", re.IGNORECASE)


def recognises(record: Mapping[str, Raw]) -> bool:
    return {"step_index", "source", "created_at"} <= record.keys()


def read(log: Log) -> list[Draft]:
    named = _SESSION.search(log.location)
    talk = Conversation("antigravity", named[1] if named else "")
    talk.worked_in(_workspace(log, talk.draft.id))
    results = {}
    # Lines come out of step order. Turns keep the file's order, so that their numbers last.
    for step in log.records(OBJECT):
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
    """Returns the folder whose latest conversation this is, which is all that the CLI notes."""
    latest = loose.fields(neighbour(log, "cache/last_conversations.json", levels_up=4)) if session else {}
    return next((folder for folder, conversation in latest.items() if conversation == session), "")
