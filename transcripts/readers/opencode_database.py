"""OpenCode's and Kilo's database. It may hold credentials too, so only the tables named here are queried."""

import sqlite3
from collections.abc import Iterator

from transcripts.draft import Draft, moment
from transcripts.log import Log
from transcripts.readers import loose, opencode_2
from transcripts.readers.database import has_tables
from transcripts.readers.opencode import Fields, draft_of

_TABLES_1 = ("session", "message", "part")
_TABLES_2 = ("session_v2", "session_message")


def recognises_database(database: sqlite3.Connection) -> bool:
    return has_tables(database, *_TABLES_1) or has_tables(database, *_TABLES_2)


def read_database(database: sqlite3.Connection, log: Log) -> Iterator[Draft]:
    agent = "kilo" if log.location.rpartition("/")[2].startswith("kilo") else "opencode"
    done = set()  # an upgraded file holds its older sessions in both layouts
    for tables, messages_of in ((_TABLES_2, _messages_2), (_TABLES_1, _messages_1)):
        for row in _rows(database, f"select * from {tables[0]}") if has_tables(database, *tables) else ():
            if row.get("id") in done:
                continue
            updated = moment(row.get("time_updated"))
            if log.since and updated and updated < log.since:
                log.unselected += 1
            elif messages := list(messages_of(database, row.get("id"))):
                more = {"parentID": row.get("parent_id"), "permission": loose.parsed(row.get("permission"))}
                draft = draft_of(agent, row | more, messages)
                _mark_copies(draft, row, database, tables[1])
                yield draft
            else:
                continue
            done.add(row.get("id"))


def _rows(database: sqlite3.Connection, query: str, *values: object) -> Iterator[Fields]:
    """Yields rows by column name, since releases add and drop columns."""
    cursor = database.execute(query, values)
    names = [column[0] for column in cursor.description]
    for row in cursor:
        cells = (cell.decode(errors="replace") if isinstance(cell, bytes) else cell for cell in row)
        yield dict(zip(names, cells, strict=True))


def _mark_copies(draft: Draft, session: Fields, database: sqlite3.Connection, messages: str) -> None:
    """Marks the turns that a fork took over. They have new ids, but are older than their session."""
    began = moment(session.get("time_created"))
    older = [step for step in draft.steps if began and step.at and step.at < began]
    if older and (first := older[0].at):
        original = f"select 1 from {messages} where time_created = ? and session_id != ?"
        if database.execute(original, (round(first.timestamp() * 1000), draft.id)).fetchone():
            for step in older:
                step.copied = True


def _data(row: Fields) -> Fields:
    about = {"id": row.get("id"), "time": {"created": row.get("time_created")}}
    return about | loose.fields(loose.parsed(row.get("data")))


def _messages_1(database: sqlite3.Connection, session: object) -> Iterator[Fields]:
    messages = "select * from message where session_id = ? order by time_created, id"
    for row in _rows(database, messages, session):
        parts = database.execute("select data from part where message_id = ? order by id", (row.get("id"),))
        yield {"info": _data(row), "parts": [loose.parsed(data) for (data,) in parts]}


def _messages_2(database: sqlite3.Connection, session: object) -> Iterator[Fields]:
    for row in _rows(database, "select * from session_message where session_id = ? order by seq", session):
        yield from opencode_2.as_version_1(_data(row) | {"type": row.get("type")})
