"""Opens an agent's SQLite database without changing it or the folder that it lies in."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from transcripts import limits
from transcripts.extract import Unreadable
from transcripts.log import Log


@contextmanager
def opened(log: Log) -> Iterator[sqlite3.Connection]:
    """Yields a connection that gives text as bytes, and turns SQLite's errors into Unreadable."""
    try:
        with closing(_connect(log)) as database:
            database.text_factory = bytes
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.LINE_BYTES)
            yield database
    except sqlite3.Error as error:
        locked = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN"))
        raise Unreadable("unreadable" if locked else "damaged") from None


def has_tables(database: sqlite3.Connection, *names: str) -> bool:
    """Whether each is a plain table. A view under that name could run any query."""
    table = "select 1 from sqlite_master where name = ? and sql like 'create table%'"
    return all(database.execute(table, (name,)).fetchone() for name in names)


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
