"""Cursor's state.vscdb. It holds sign-in tokens too, so only chat keys are read, and of those only text."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from transcripts.draft import Draft, moment, record_result
from transcripts.log import Log
from transcripts.readers import editor_text, loose
from transcripts.readers.database import has_tables
from transcripts.session import Tokens

_HUMAN, _AGENT = 1, 2


def recognises_database(database: sqlite3.Connection) -> bool:
    return has_tables(database, "cursorDiskKV")


def _headers(database: sqlite3.Connection) -> dict[str, dict[str, Any]]:
    """Returns each chat's entry in Cursor's list of chats, which may be all that names its folder."""
    headers = []
    if has_tables(database, "ItemTable"):
        for (value,) in database.execute(
            "select value from ItemTable where key = 'composer.composerHeaders'"
        ):
            headers += loose.items(loose.parsed(value), "allComposers")
    if has_tables(database, "composerHeaders"):  # from 3.12 on
        with suppress(sqlite3.OperationalError):  # its columns are not documented
            rows = database.execute("select cast(composerId as text), value from composerHeaders")
            for id, value in rows:
                headers.append(loose.fields(loose.parsed(value)) | {"composerId": (id or b"").decode()})
    return {loose.text(header, "composerId"): header for header in headers}


def _folder(chat: object) -> str:
    uri = loose.at(chat, "workspaceIdentifier", "uri")
    return loose.text(uri, "fsPath") or loose.text(uri, "path")


def read_database(database: sqlite3.Connection, log: Log) -> Iterator[Draft]:
    headers = _headers(database)
    chats = "select key, value from cursorDiskKV where key > 'composerData:' and key < 'composerData;'"
    for key, value in database.execute(chats):
        chat = loose.fields(loose.parsed(value))
        updated = moment(chat.get("lastUpdatedAt"))
        if log.since and updated and updated < log.since:
            log.unselected += 1
            continue
        draft = Draft("cursor", key.decode(errors="replace").partition(":")[2])
        draft.folder = _folder(chat) or _folder(headers.get(draft.id))
        if chat.get("subagentInfo") or draft.id.startswith("task-"):
            draft.origin = "subagent"
        for bubble in loose.items(chat, "conversation") or _bubbles(database, draft.id, chat):
            _add(draft, bubble)
        if draft.steps:
            first, last = draft.steps[0], draft.steps[-1]
            first.at = first.at or moment(chat.get("createdAt"))
            last.at = last.at or updated
            yield draft


def _bubbles(database: sqlite3.Connection, chat_id: str, chat: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yields a chat's messages, which Cursor calls bubbles, in the order of its list. Rows have no order."""
    headers = {loose.text(one, "bubbleId"): one for one in loose.items(chat, "fullConversationHeadersOnly")}
    for bubble_id, header in headers.items():
        key = f"bubbleId:{chat_id}:{bubble_id}"
        row = database.execute("select value from cursorDiskKV where key = ?", (key,)).fetchone()
        yield header | loose.fields(loose.parsed(row[0]) if row else None)


def _add(draft: Draft, bubble: dict[str, Any]) -> None:
    at, bubble_id = moment(bubble.get("createdAt")), loose.text(bubble, "bubbleId")
    record = draft.identity(bubble_id)
    folders = bubble.get("workspaceUris")
    if not draft.folder and isinstance(folders, list) and folders:
        draft.folder = unquote(loose.text(folders[0])).removeprefix("file://")
    if bubble.get("type") == _HUMAN and not bubble.get("isSimulatedMsg"):
        editor_text.add_prompt(draft, loose.text(bubble, "text"), at, record, by_person=True)
    elif bubble.get("type") == _AGENT:
        draft.reply(loose.text(bubble, "text"), at, record)
        call = loose.fields(bubble, "toolFormerData")
        if name := loose.text(call, "name"):
            arguments = loose.fields(loose.parsed(call.get("params")))
            arguments |= loose.fields(loose.parsed(call.get("rawArgs")))
            step = draft.call(name, arguments, at, record and f"{record} call")
            result = loose.parsed(call.get("result"))
            code = loose.at(result, "exitCodeV2") or loose.at(result, "exitCode")
            if call.get("userDecision") == "rejected" or loose.at(result, "rejected") is True:
                step.outcome = "rejected"
            elif call.get("status") == "cancelled":
                step.outcome = "interrupted"
            elif call.get("status") == "error":
                record_result(
                    step, loose.text(loose.parsed(call.get("error")), "clientVisibleErrorMessage"), True
                )
            elif call.get("status") == "completed":
                record_result(step, loose.text(result, "output"), failed=bool(code))
                step.output_size = step.output_size or len(loose.text(call, "result"))
    used = bubble.get("tokenCount")
    draft.spend(Tokens(loose.count(used, "inputTokens"), loose.count(used, "outputTokens")))
