"""The record of the turns that the bot has been sent, and of the logs that hold no others.

No entry expires, so what a person has removed from the bot is never taken for new.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from bot.errors import CommandError
from bot.local.files import device_folder, make_device_folder
from transcripts.session import HISTORY, Session, Turn

_TABLES = """
CREATE TABLE IF NOT EXISTS turns (key TEXT PRIMARY KEY, size NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS requests (key TEXT PRIMARY KEY, sequence INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS lost (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS own_logs (session TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, stamp TEXT NOT NULL, approval TEXT NOT NULL);
"""


def path() -> Path:
    return device_folder() / "sent.db"


class SentRecord:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def has(self, turn: Turn) -> bool:
        return self._size_of(turn) is not None

    def has_grown(self, turn: Turn) -> bool:
        """Whether a sent turn is longer now: a call may end, a reply go on, and tokens add up."""
        size = self._size_of(turn)
        if isinstance(size, str):  # 0.2.0 kept a digest
            return size != hashlib.blake2s(msgspec.json.encode(turn), digest_size=6).hexdigest()
        return size is not None and _size(turn) > size

    def is_copy(self, session: Session) -> bool:
        """Whether another tool rendered this from a log that was sent. Its turns have other keys."""
        if session.via == HISTORY:
            # Before the agent cleaned it up, its own log was sent or was left out on purpose.
            return bool(self._database.execute("SELECT 1 FROM turns").fetchone())
        query = "SELECT 1 FROM own_logs WHERE session = ?"
        return bool(session.via and self._database.execute(query, [session.id]).fetchone())

    def add(self, sessions: list[Session], sequence: int) -> None:
        """Records that these turns went in the request with this number."""
        self._write("own_logs VALUES (?)", ([session.id] for session in sessions if not session.via))
        self.add_turns({turn.key: _size(turn) for session in sessions for turn in session.turns}, sequence)

    def add_turns(self, sizes: Mapping[str, int | str], sequence: int) -> None:
        self._write("requests VALUES (?, ?)", ([key, sequence] for key in sizes))
        self._write("turns VALUES (?, ?)", sizes.items())

    def mark_lost(self, sequence: int) -> None:
        """Marks the turns of this request and later ones. They still count as sent, so none goes unasked."""
        with self._database:
            marking = "INSERT OR IGNORE INTO lost SELECT key FROM requests WHERE sequence >= ?"
            self._database.execute(marking, [sequence])

    def lost_keys(self) -> set[str]:
        """Returns the keys of the turns that the bot lost in a restore, and has not been sent again."""
        return {key for (key,) in self._database.execute("SELECT key FROM lost")}

    def unmark_lost(self, sessions: list[Session]) -> None:
        with self._database:
            keys = ([turn.key] for session in sessions for turn in session.turns)
            self._database.executemany("DELETE FROM lost WHERE key = ?", keys)

    def changed(self, files: Iterable[Path], scope: str, approval: str = "") -> dict[Path, str]:
        """Returns the files that may hold something unsent, each with the stamp for `mark_done`.

        `scope` stands for what is selected in a file, and `approval` for the projects that may leave.
        """
        query = "SELECT 1 FROM files WHERE path = ? AND stamp = ? AND approval IN ('', ?)"
        stamps = {file: f"{scope} {_stamp(file)}" for file in files}
        return {
            file: stamp
            for file, stamp in stamps.items()
            if not self._database.execute(query, [bytes(file), stamp, approval]).fetchone()
        }

    def mark_done(self, stamps: Mapping[Path, str], unread: set[bytes], approval: str = "") -> None:
        """Notes that these files hold nothing more to send: at all, or under this `approval`."""
        rows = [(bytes(file), stamp, approval) for file, stamp in stamps.items() if bytes(file) not in unread]
        self._write("files VALUES (?, ?, ?)", rows)

    def _size_of(self, turn: Turn) -> int | str | None:
        row = self._database.execute("SELECT size FROM turns WHERE key = ?", [turn.key]).fetchone()
        return row[0] if row else None

    def _write(self, into: str, rows: Iterable[Sequence[object]]) -> None:
        with self._database:
            self._database.executemany(f"INSERT OR REPLACE INTO {into}", rows)


@contextmanager
def open_sent() -> Iterator[SentRecord]:
    make_device_folder()
    path().touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path())) as database:
            database.executescript(_TABLES)
            yield SentRecord(database)
    except sqlite3.OperationalError as error:
        raise CommandError("disk-full", 3, path=str(path()), why=str(error)) from None
    except sqlite3.DatabaseError:
        raise CommandError("device-record-damaged", path=str(path())) from None


def _size(turn: Turn) -> int:
    """Returns a number that rises as a turn is completed. It counts words, as a new placeholder adds none."""
    tokens = sum(msgspec.structs.astuple(turn.tokens)) if turn.tokens else 0
    return len(turn.text.split()) + turn.output_size + tokens + (turn.outcome not in (None, "unknown"))


def _stamp(file: Path) -> list[tuple[int, int, int]]:
    """Returns the size and times of the file, and of a database's write-ahead log beside it.

    Stamps are compared only for equality, so no clock need be right.
    """
    stamp = []
    with suppress(OSError):
        for each in (file, file.with_name(f"{file.name}-wal")):
            status = each.stat()
            stamp.append((status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return stamp
