"""Windsurf's transcripts: one undated step a line, with its details under the name of its type."""

import re
from collections.abc import Mapping

from msgspec import Raw

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.conversation import OBJECT, Conversation, kind_of

_SESSION = re.compile(r"([0-9a-f-]{36})\.jsonl\Z")


def recognises(record: Mapping[str, Raw]) -> bool:
    return (kind := kind_of(record)) in ("user_input", "planner_response") and kind in record


def read(log: Log) -> list[Draft]:
    named = _SESSION.search(log.location)
    talk = Conversation("windsurf", named[1] if named else "")
    for step in log.records(OBJECT):
        kind = loose.text(step, "type")
        details = loose.fields(step, kind)
        log.unknown_records += not kind
        if kind == "user_input":
            talk.prompt(loose.text(details, "user_response"))
        elif kind == "planner_response":
            talk.reply(loose.text(details, "response"))
        elif details and kind != "checkpoint":
            talk.worked_in(loose.text(details, "cwd"))
            talk.call(kind, details)
            if details.get("user_rejected") or loose.text(details, "acknowledgement_type").endswith("REJECT"):
                talk.stopped("rejected")
            elif step.get("status") in ("canceled", "cancelled"):
                talk.stopped("interrupted")
            elif step.get("status") in ("done", "error"):
                failed = step["status"] == "error" or bool(details.get("exit_code"))
                talk.result(loose.text(details, "output"), failed)
    return [talk.draft]
