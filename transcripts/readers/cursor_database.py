"""Cursor's state.vscdb. It holds sign-in tokens too, so only chat keys are read, and of those only text."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any
from urllib.parse import unquote

from transcripts import limits
from transcripts.draft import Draft, moment, record_result
from transcripts.extract import Unreadable
from transcripts.log import Log
from transcripts.readers import editor_text, loose
from transcripts.session import Tokens

_HUMAN, _AGENT = 1, 2


def read(log: Log) -> list[Draft]:
    try:
        with closing(_connect(log)) as database:
            database.text_factory = bytes
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.LINE_BYTES)
            if not _has_table(database, "cursorDiskKV"):
                raise Unreadable("unknown_format")
            return list(_chats(database, log))
    except sqlite3.Error as error:
        locked = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN"))
        raise Unreadable("unreadable" if locked else "damaged") from None


def _connect(log: Log) -> sqlite3.Connection:
    if log.path and log.path.is_file():
        # With no journal beside it, even a read-only connection would create one.
        live = log.path.with_name(f"{log.path.name}-wal").exists()
        return sqlite3.connect(
            f"{log.path.resolve().as_uri()}?{'mode=ro' if live else 'immutable=1'}", uri=True
        )
    image = bytearray(log.whole(limits.UPLOAD_BYTES))
    image[18:20] = b"\1\1"  # a database in memory cannot be in write-ahead mode
    database = sqlite3.connect(":memory:")
    database.deserialize(image)
    return database


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    # A view under that name could run any query.
    table = "select 1 from sqlite_master where name = ? and sql like 'create table%'"
    return bool(database.execute(table, (name,)).fetchone())


def _headers(database: sqlite3.Connection) -> dict[str, dict[str, Any]]:
    """Returns each chat's entry in Cursor's list of chats, which may be all that names its folder."""
    headers = []
    if _has_table(database, "ItemTable"):
        for (value,) in database.execute(
            "select value from ItemTable where key = 'composer.composerHeaders'"
        ):
            headers += loose.items(loose.parsed(value), "allComposers")
    if _has_table(database, "composerHeaders"):  # from 3.12 on
        with suppress(sqlite3.OperationalError):  # its columns are not documented
            rows = database.execute("select cast(composerId as text), value from composerHeaders")
            for id, value in rows:
                headers.append(loose.fields(loose.parsed(value)) | {"composerId": (id or b"").decode()})
    return {loose.text(header, "composerId"): header for header in headers}


def _folder(chat: object) -> str:
    uri = loose.at(chat, "workspaceIdentifier", "uri")
    return loose.text(uri, "fsPath") or loose.text(uri, "path")


def _chats(database: sqlite3.Connection, log: Log) -> Iterator[Draft]:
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
        text = loose.text(bubble, "text")
        draft.human(text, at, record, editor_text.typed_part(text, by_person=True))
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
