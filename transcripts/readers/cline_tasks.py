"""The `ui_messages.json` of the extensions Cline, Roo Code and Kilo: a list of what the panel showed."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Raw

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.conversation import OBJECT, Conversation
from transcripts.readers.neighbours import neighbour
from transcripts.session import Tokens

_AGENTS = {"rooveterinaryinc.roo-cline": "roo-code", "kilocode.kilo-code": "kilo"}
_FOLDER = re.compile(r"^# Current Work(?:ing|space) Directory \((.+)\) Files", re.MULTILINE)
_DENIED = re.compile(r"\] Result:\s+The user denied this operation")


def recognises(record: Mapping[str, Raw]) -> bool:
    return "ts" in record and "type" in record and ("say" in record or "ask" in record)


def read(log: Log) -> list[Draft]:
    entries = list(log.records(OBJECT))
    agent = next((name for folder, name in _AGENTS.items() if folder in log.location), "cline")
    # The task's own id is only its folder's name, which an upload loses.
    talk = Conversation(agent, f"task-{entries[0].get('ts')}")
    about = _history_item(log)
    talk.worked_in(loose.text(about, "cwdOnTaskInitialization") or loose.text(about, "workspace"))
    if about.get("parentTaskId"):
        talk.draft.origin = "subagent"
    output: list[str] = []
    offered: list[object] = []
    for entry in entries:
        kind, text = entry.get("say") or entry.get("ask"), loose.text(entry, "text")
        talk.begin(entry.get("ts"), entry.get("ts"))
        if kind in ("task", "user_feedback") or (kind == "text" and entry is entries[0]):
            talk.prompt(text, unwrap=(lambda _: "") if text in offered else str)  # a pick from a menu
            offered = []
        elif kind in ("text", "completion_result"):
            talk.reply(text.removesuffix("HAS_CHANGES"))
        elif kind == "plan_mode_respond":
            talk.reply(loose.text(loose.parsed(text), "response"))
        elif kind == "command":
            talk.call("execute_command", {"command": text.removesuffix("REQ_APP")})
        elif kind in ("tool", "followup", "use_mcp_server"):
            call = loose.fields(loose.parsed(text))
            step = talk.call(loose.text(call, "tool") or loose.text(call, "toolName") or kind, call)
            offered = [one.get("answer") for one in loose.items(call, "suggest")]
            if entry.get("isAnswered"):  # Roo's mark of approval; its requests no longer hold results
                step.outcome = "ok"
        elif kind == "command_output":
            output.append(text)
        elif kind == "diff_error":
            talk.result("", failed=True)  # its text may quote the file
        elif kind == "user_feedback_diff":
            talk.draft.outside_edit(loose.text(loose.parsed(text), "path"), talk.at, talk.key())
        elif kind == "condense_context":
            talk.compaction()
        elif kind == "api_req_started":
            _add_request(talk, loose.fields(loose.parsed(text)), "\n".join(output))
            output = []
    return [talk.draft]


def _add_request(talk: Conversation, request: dict[str, Any], output: str) -> None:
    """Adds a request to the model, which also tells how the call before it ended."""
    sent = loose.text(request, "request")
    if not talk.draft.folder and (folder := _FOLDER.search(sent)):
        talk.worked_in(folder[1])
    if _DENIED.search(sent):
        talk.stopped("rejected")
    elif sent or output:
        # Only the start of a request is the result; the rest is the state of the editor.
        status = sent.partition("Result:")[2].lstrip().partition("\n")[0]
        talk.result(f"{output}\n{status}" if "exit code" in status else output, "execution failed" in status)
    names = ("tokensIn", "tokensOut", "cacheReads", "cacheWrites")
    talk.draft.spend(Tokens(*(loose.count(request, name) for name in names)))
    if request.get("cancelReason") == "user_cancelled":
        talk.interruption()


def _history_item(log: Log) -> dict[str, Any]:
    task = log.location.split("/")[-2:][0]
    listed = loose.items(neighbour(log, "state/taskHistory.json", levels_up=2))
    own = loose.fields(neighbour(log, "history_item.json"))
    return own or next((item for item in listed if item.get("id") == task), {})
