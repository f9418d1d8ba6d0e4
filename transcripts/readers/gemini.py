"""Gemini CLI's chats: one JSON document, or lines that build it up."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Raw

from transcripts import envelopes
from transcripts.draft import Draft, moment, record_result
from transcripts.log import Log
from transcripts.readers import canned, loose
from transcripts.readers.neighbours import neighbour_bytes
from transcripts.session import Tokens

_LINE = msgspec.json.Decoder(dict[str, Any])
_INJECTED = ("System: Please continue.", "<session_context>", "<state_snapshot>", "[Function Response: ")
_ESCAPE = re.compile(
    r"I ran the following shell command:\n```sh\n(.*?)\n```\n\n"
    r"This produced the following result:\n```\n(.*)",
    re.DOTALL,
)
_NOTICES = (
    "System: Potential loop detected.",
    "User has manually exited Plan Mode. Switching to",
    "- **Workspace Directories:**",
    "Here is the user's editor context as a JSON object.",
    "Here is a summary of changes in the user's editor context",
)
_CANNED_REPLY = "[The previous response was interrupted before it completed.]"
_AGENT = ("gemini", "model")
ATTACHED = "--- Content from referenced files ---"
_EXIT = re.compile(r"^Exit Code: [1-9-]", re.MULTILINE)
_HASH = re.compile(r"[0-9a-f]{64}")


def recognises(record: Mapping[str, Raw]) -> bool:
    is_copilots = "chatMessages" in record  # of its command line's first weeks
    return "sessionId" in record and ("projectHash" in record or "startTime" in record) and not is_copilots


recognises_document = recognises


def read(log: Log) -> list[Draft]:
    return _drafts(log.records(_LINE), log)


def read_document(document: bytes, log: Log) -> list[Draft]:
    return _drafts([loose.fields(loose.parsed(document))], log)


def _drafts(lines: Iterable[dict[str, Any]], log: Log) -> list[Draft]:
    draft = Draft("gemini-cli")
    # A message is written again as it grows. One that was rewound stays: it was typed all the same.
    messages: dict[str | int, dict[str, Any]] = {}
    copies: set[str | int] = set()  # compression writes the messages that it keeps again, under new ids
    for line in lines:
        is_rewrite = bool(loose.at(line, "$set", "messages")) and any(
            one.get("type") in _AGENT for one in messages.values()
        )
        if "sessionId" in line and not draft.id:
            draft.id, draft.folder = loose.text(line, "sessionId"), _folder(log, line)
            draft.origin = "subagent" if line.get("kind") == "subagent" else "person"
        elif not any(key in ("type", "sessionId") or key.startswith("$") for key in line):
            log.unknown_records += 1
        for message in [line] if "type" in line else loose.items(line.get("$set", line), "messages"):
            id = loose.text(message, "id") or len(messages)
            if is_rewrite and id not in messages:
                copies.add(id)
            messages[id] = message
        if loose.at(line, "$patch", "removeIds"):
            copies.update(_since_summary(messages))
    for id, message in messages.items():
        if id in copies:
            _add_copy(draft, message)
        else:
            _add(draft, message)
    return [draft]


def _since_summary(messages: dict[str | int, dict[str, Any]]) -> list[str | int]:
    """Returns the ids of a summary that was just written and of what follows it, if there is one.

    Later releases write these as ordinary lines, and then remove the originals. Only a new reply has tokens.
    """
    ids = []
    for id, message in reversed(messages.items()):
        if message.get("tokens"):
            break
        ids.append(id)
        if message.get("type") == "user" and "<state_snapshot>" in "".join(
            loose.texts(message.get("content"))
        ):
            return ids
    return []


def _add_copy(draft: Draft, message: dict[str, Any]) -> None:
    """Adds steps that only take numbers."""
    apart = Draft(draft.agent, draft.id)
    _add(apart, message)
    for step in apart.steps:
        step.copied = True
    draft.steps += apart.steps


def shell_escape(text: str) -> tuple[str, str] | None:
    """Returns the command and its output, if the text reports one that the person ran."""
    found = _ESCAPE.match(text)
    return (found[1], found[2].removesuffix("\n```")) if found else None


def _add_user(draft: Draft, text: str, at: datetime | None, record: str) -> None:
    if text.startswith(_NOTICES) or (text.startswith("<scratchpad>") and "<state_snapshot>" in text):
        draft.human(text, at, record, typed="")
    elif escape := shell_escape(text):
        command, output = escape
        record_result(draft.escape(command, at, record), output)
    elif not text.startswith(_INJECTED):
        text = text.partition(ATTACHED)[0]
        draft.human(text, at, record, canned.as_typed(envelopes.typed_part(text)))


def _add(draft: Draft, message: dict[str, Any]) -> None:
    at, record = moment(message.get("timestamp")), draft.identity(loose.text(message, "id"))
    content = message.get("displayContent") or message.get("content")
    spoken = [part for part in loose.items(content) if not part.get("thought")] or content
    text = "".join(loose.texts(spoken))
    if message.get("type") == "user":
        _add_user(draft, text.strip(), at, record)
    elif message.get("type") in _AGENT:
        draft.reply(text, at, record)
        if text == _CANNED_REPLY:
            draft.steps[-1].copied = True
        for index, call in enumerate(loose.items(message, "toolCalls")):
            _add_call(draft, call, moment(call.get("timestamp")) or at, record and f"{record} {index}")
        used = message.get("tokens")
        cached, output = (
            loose.count(used, "cached"),
            loose.count(used, "output") + loose.count(used, "thoughts"),
        )
        draft.spend(Tokens(max(0, loose.count(used, "input") - cached), output, cached))
    elif text.startswith("Request cancelled") and not (draft.steps and draft.steps[-1].outcome == "rejected"):
        draft.interruption(at, record)


def _add_call(draft: Draft, call: dict[str, Any], at: datetime | None, record: str) -> None:
    step = draft.call(loose.text(call, "name"), loose.fields(call, "args"), at, record)
    responses = [loose.at(part, "functionResponse", "response") for part in loose.items(call, "result")]
    output = "\n".join(loose.text(one, "error") or loose.text(one, "output") for one in responses)
    status = call.get("status")
    if status == "cancelled":
        step.outcome = "rejected" if "did not allow" in output or "User denied" in output else "interrupted"
    elif status in ("success", "error"):
        record_result(
            step, output, failed=status == "error" or (step.action == "shell" and bool(_EXIT.search(output)))
        )


def _folder(log: Log, header: dict[str, Any]) -> str:
    """Returns the project's folder or name.

    Chats lie in tmp/<project>/chats, where <project> is a name or, earlier, a hash of the path.
    """
    if root := neighbour_bytes(log, ".project_root", levels_up=1):
        return root[:4096].decode(errors="replace").strip()
    before, chats, _ = log.location.rpartition("/chats/")
    name = before.rpartition("/")[2]
    if chats and "/tmp/" in f"/{before}" and not _HASH.fullmatch(name):
        return name
    project = loose.text(header, "projectHash")[:8]
    return project and f"project-{project}"
