"""Copilot Chat in VS Code: one JSON document, or a log of changes to it."""

import re
from collections.abc import Mapping
from datetime import datetime
from itertools import groupby
from typing import Any
from urllib.parse import unquote

import msgspec
from msgspec import Raw, Struct

from transcripts.draft import Draft, Step, moment, record_result
from transcripts.log import Log
from transcripts.readers import editor_text, loose
from transcripts.readers.neighbours import neighbour
from transcripts.session import Tokens

_SNAPSHOT, _SET, _APPEND, _DELETE = range(4)
_DENIED, _SKIPPED = 0, 5
_CANCELLED = 2
_FILE_LINK = re.compile(r"\(file://([^)#\s]{1,1000})")
_EDIT_FENCE = "\n```\n"  # drawn around an edit, whose content is left out


class Change(Struct):
    """One edit to the chat: `k` is a path of keys, `v` the new value, and `i` where a list is cut first."""

    kind: int
    k: list[str | int] = []
    v: Any = None
    i: int | None = None


_CHANGE = msgspec.json.Decoder(Change)


def recognises(record: Mapping[str, Raw]) -> bool:
    return "kind" in record and "v" in record


def recognises_document(fields: Mapping[str, Raw]) -> bool:
    return "requests" in fields and bool(
        fields.keys() & {"responderUsername", "sessionId", "initialLocation"}
    )


def read(log: Log) -> list[Draft]:
    chat: dict[str, Any] = {}
    # Every request that the chat ever held: one that was undone later was typed all the same.
    requests: dict[str | int, dict[str, Any]] = {}
    for change in log.records(_CHANGE):
        try:
            chat = _applied(chat, change)
        except (LookupError, TypeError, AttributeError):
            log.unknown_records += 1
        if change.kind == _SNAPSHOT or (change.k[:1] == ["requests"] and len(change.k) <= 2):
            added = loose.items(chat, "requests") if change.kind == _SNAPSHOT else loose.items(change.v)
            for request in added or loose.items([change.v]):
                requests[loose.text(request, "requestId") or len(requests)] = request
    return [_draft(chat | {"requests": list(requests.values())}, log)]


def read_document(document: bytes, log: Log) -> list[Draft]:
    return [_draft(loose.fields(loose.parsed(document)), log)]


def _applied(chat: dict[str, Any], change: Change) -> dict[str, Any]:
    if change.kind == _SNAPSHOT:
        return loose.fields(change.v)
    parent: Any = chat
    for key in change.k[:-1]:
        parent = parent[key]
    last = change.k[-1]
    if change.kind == _APPEND:
        values = parent.setdefault(last, []) if isinstance(parent, dict) else parent[last]
        values[len(values) if change.i is None else change.i :] = change.v or []
    else:
        parent[last] = change.v if change.kind == _SET else None
    return chat


def _draft(chat: dict[str, Any], log: Log) -> Draft:
    draft = Draft("copilot", loose.text(chat, "sessionId"), _workspace(log))
    requests = loose.items(chat, "requests")
    for part in (part for request in requests for part in loose.items(request, "response")):
        draft.folder = draft.folder or loose.text(part, "baseUri", "path").rstrip("/")
    for request in requests:
        at, record = moment(request.get("timestamp")), draft.identity(loose.text(request, "requestId"))
        first = len(draft.steps)
        # A click on "Continue" or a finished background task is stored as a request too.
        if not (request.get("confirmation") or request.get("isSystemInitiated")):
            text = loose.text(request, "message", "text") or loose.text(request, "message")
            is_hidden = request.get("hiddenFromTranscript") or request.get("requestHiddenFromTranscript")
            draft.human(text, at, typed="" if is_hidden else editor_text.own_words(text, by_person=True))
        _add_response(draft, loose.items(request, "response"), at)
        if request.get("isCanceled") or loose.at(request, "modelState", "value") == _CANCELLED:
            draft.interruption(at)
        for index, step in enumerate(draft.steps[first:]):
            step.record = record and f"{record} {index}"
        used = (
            loose.fields(request, "result", "usage") | loose.fields(request, "result", "metadata") | request
        )
        output = loose.count(used, "completionTokens") or loose.count(used, "outputTokens")
        draft.spend(Tokens(loose.count(used, "promptTokens"), output))
    return draft


def _add_response(draft: Draft, parts: list[dict[str, Any]], at: datetime | None) -> None:
    calls: dict[str, Step] = {}
    edit: Step | None = None
    for is_prose, group in groupby(parts, _is_prose):
        if is_prose:
            draft.reply("".join(text for text in map(_prose, group) if text != _EDIT_FENCE), at)
            continue
        for part in group:
            if part.get("kind") == "toolInvocationSerialized":
                call_id = loose.text(part, "toolCallId")
                step = calls.get(call_id) or draft.call(loose.text(part, "toolId"), _arguments(part), at)
                if call_id:
                    calls[call_id] = step
                _record_outcome(step, part)
                edit = step if step.action == "edit" else None
            elif part.get("kind") == "textEditGroup":
                # The file of the edit before it, or an edit made without a tool.
                path = loose.text(part, "uri", "path")
                edit = edit or draft.call("edit", {"path": path}, at)
                edit.target, edit.outcome = edit.target or draft.relative(path), "ok"
                edit = None


def _is_prose(part: dict[str, Any]) -> bool:
    return part.get("kind") in (None, "markdownContent", "inlineReference")


def _prose(part: dict[str, Any]) -> str:
    if reference := loose.fields(part, "inlineReference"):
        path = loose.text(reference, "path") or loose.text(reference, "uri", "path")
        return f"`{loose.text(reference, 'name') or path.rpartition('/')[2]}`"
    return loose.text(part, "value") or loose.text(part, "content", "value")


def _arguments(call: dict[str, Any]) -> dict[str, str]:
    terminal = loose.fields(call, "toolSpecificData")
    line = loose.fields(terminal, "commandLine")
    command = (
        loose.text(line, "userEdited") or loose.text(line, "original") or loose.text(terminal, "command")
    )
    message = loose.text(call, "invocationMessage", "value") or loose.text(call, "invocationMessage")
    link = _FILE_LINK.search(message)
    quoted = message.partition("`")[2].partition("`")[0]
    return {"command": command, "path": unquote(link[1]) if link else "", "pattern": quoted}


def _record_outcome(step: Step, call: dict[str, Any]) -> None:
    confirmed, terminal = call.get("isConfirmed"), call.get("toolSpecificData")
    if confirmed is False or loose.at(confirmed, "type") in (_DENIED, _SKIPPED):
        step.outcome = "rejected"
    elif call.get("isComplete"):
        failed = loose.at(terminal, "terminalCommandState", "exitCode") or loose.at(
            call, "resultDetails", "isError"
        )
        record_result(step, loose.text(terminal, "terminalCommandOutput", "text"), bool(failed))


def _workspace(log: Log) -> str:
    """Returns the project's folder, from the workspace.json beside the chats' folder."""
    if log.path and log.path.parent.name == "chatSessions":
        workspace = neighbour(log, "workspace.json", levels_up=1)
        return unquote(loose.text(workspace, "folder")).removeprefix("file://")
    return ""
