"""Opens the database and runs statements off the event loop."""

import asyncio
import copy
import errno
import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa
from filelock import FileLock

from storage import signatures, tables
from storage.clock import GuardedClock, Reading
from storage.conversions import convert, signing
from storage.keys import MasterKey, load_master_key
from storage.serving import refuse_if_served

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Clock = Callable[[], datetime]
# Building a statement costs more than running it, so the frequent ones are built once and given values.
# A function is for a write that depends on what it reads.
Write = sa.Executable | tuple[sa.Executable, dict[str, Any]] | Callable[[sa.Connection], None]

_VERSION = sa.table("alembic_version", sa.column("version_num"))
_START_LOCK = int.from_bytes(b"retro")
# A process that freezes inside a transaction must not keep its locks, and a dead server must be noticed.
# Nothing is left on a connection between transactions, so that a pooler may swap it for another.
_POSTGRESQL = {
    "connect_timeout": 5,
    "tcp_user_timeout": 30_000,
    "keepalives_idle": 15,
    "prepare_threshold": None,
}
_IDLE_IN_TRANSACTION = "SET LOCAL idle_in_transaction_session_timeout = '30s'"
_THREADS = 8
_FIRST_PAUSE, _MAX_PAUSE = 0.25, 4.0
_SQLITE_OUTAGES = ("BUSY", "LOCKED", "READONLY", "IOERR", "FULL", "CANTOPEN", "NOMEM")
# Connection, read-only after a failover, deadlock, disk or memory, shutdown, and I/O.
_POSTGRESQL_OUTAGES = ("08", "25006", "25P03", "40", "53", "57", "58")


class Overtaken(Exception):
    """Another process has taken this work over, so nothing was written."""


class NewerDatabase(Exception):
    """A later version has been here, and this one does not know its tables."""


class Database:
    def __init__(
        self, home: Path, url: str | None, clock: Clock, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        """Creates and migrates what is missing. `home` holds the master key, and by default the data."""
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if url is None:
            (home / "retrocoach.db").touch(mode=0o600)
        address = parse_url(url) if url else sa.URL.create("sqlite", database=str(home / "retrocoach.db"))
        self.is_sqlite = address.get_backend_name() == "sqlite"
        self._engine = sa.create_engine(
            address,
            hide_parameters=True,
            pool_pre_ping=not self.is_sqlite,
            pool_size=_THREADS,
            connect_args={} if self.is_sqlite else _POSTGRESQL,
        )
        if self.is_sqlite:
            sa.event.listen(self._engine, "connect", _set_up_sqlite)
        self._reader = (
            self._engine if self.is_sqlite else self._engine.execution_options(isolation_level="AUTOCOMMIT")
        )
        self._guard: sa.Executable | None = None
        self._retries = False
        try:
            with FileLock(home / "start.lock"), self._engine.begin() as connection:
                # SQLite's driver opens no transaction for schema changes, and half a migration is fatal.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _IDLE_IN_TRANSACTION)
                take_start_lock(connection)
                self.master_key = _migrate(connection, home)
                last = _last_reading(connection, self.master_key, clock)
                self.time = GuardedClock(clock, monotonic, last, gaps_count=_is_terminal_only(connection))
        except Exception:
            self._engine.dispose()
            raise
        signing.mark_signed(self.master_key)
        # Threads of its own, so that reading a large upload cannot hold up an acknowledgement.
        self._threads = ThreadPoolExecutor(4 if self.is_sqlite else _THREADS, thread_name_prefix="database")

    def clock(self) -> datetime:
        return self.time.now()

    def now(self) -> float:
        return self.clock().timestamp()

    def store_reading(self, connection: sa.Connection) -> None:
        state = msgspec.json.encode(self.time.reading()).decode()
        row = signatures.signed(self.master_key, tables.clock, id="last", state=state)
        dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")  # the other is never loaded
        upsert = dialect.insert(tables.clock).values(row)
        connection.execute(upsert.on_conflict_do_update(index_elements=["id"], set_=row))

    async def run(self, work: Callable[[sa.Connection], Result], *, one_read: bool = False) -> Result:
        """Runs `work` in one transaction. `one_read` needs none, which saves a server two round trips."""

        def in_transaction() -> Result:
            with (self._reader if one_read else self._engine).begin() as connection:
                if not (self.is_sqlite or one_read):
                    connection.exec_driver_sql(_IDLE_IN_TRANSACTION)
                return work(connection)

        pause = _FIRST_PAUSE
        while True:
            try:
                return await asyncio.get_running_loop().run_in_executor(self._threads, in_transaction)
            except sa.exc.DBAPIError as error:
                if not (self._retries and is_outage(error)):
                    raise
                if pause == _FIRST_PAUSE:
                    log.warning("Work is waiting for the database (%s)", type(error.orig).__name__)
            await asyncio.sleep(pause)
            pause = min(pause * 2, _MAX_PAUSE)

    async def rows(self, query: sa.Executable, /, **values: object) -> Sequence[sa.Row[Any]]:
        return await self.run(lambda connection: connection.execute(query, values).all(), one_read=True)

    async def write(self, *statements: Write) -> None:
        def write_all(connection: sa.Connection) -> None:
            for write in statements:
                if isinstance(write, tuple):
                    connection.execute(*write)
                elif isinstance(write, sa.Executable):
                    connection.execute(write)
                else:
                    write(connection)

        await self.change(write_all)

    async def change(self, work: Callable[[sa.Connection], Result]) -> Result:
        """As `run`, for work that writes."""

        def guarded(connection: sa.Connection) -> Result:
            if self._guard is not None and connection.execute(self._guard).first() is None:
                raise Overtaken
            return work(connection)

        return await self.run(guarded)

    def retrying(self) -> "Database":
        """Returns the same database, which waits out an outage so that running work is not lost to it."""
        retrying = copy.copy(self)
        retrying._retries = True
        return retrying

    def fenced(self, guard: sa.Executable) -> "Database":
        """Returns the same database, whose writes run `guard` first and raise Overtaken if it has no row."""
        guarded = copy.copy(self)
        guarded._guard = guard
        return guarded

    async def shred(self) -> None:
        """Deleted rows live on in SQLite's write-ahead log until it is emptied."""
        if self.is_sqlite:
            await self.rows(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def close(self) -> None:
        self._threads.shutdown()
        self._engine.dispose()


def _is_terminal_only(connection: sa.Connection) -> bool:
    platforms = connection.scalars(sa.select(tables.identities.c.platform).distinct())
    return set(platforms) == {"terminal"}


def is_outage(error: BaseException) -> bool:
    """Whether the database or the disk is at fault, and not the work that was being done."""
    if isinstance(error, BaseExceptionGroup):
        return any(map(is_outage, error.exceptions))
    if isinstance(error, sa.exc.DBAPIError):
        if isinstance(error.orig, sqlite3.Error):
            name = getattr(error.orig, "sqlite_errorname", "")
            return name.removeprefix("SQLITE_").startswith(_SQLITE_OUTAGES)
        if state := getattr(error.orig, "sqlstate", None):
            return bool(state.startswith(_POSTGRESQL_OUTAGES))
        return error.connection_invalidated or isinstance(error, sa.exc.OperationalError)
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def is_overtaken(error: BaseException) -> bool:
    if isinstance(error, BaseExceptionGroup):
        return any(map(is_overtaken, error.exceptions))
    return isinstance(error, Overtaken)


def take_start_lock(connection: sa.Connection) -> None:
    """Replicas on other machines share no file lock. This one ends with the transaction."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_START_LOCK)))


def parse_url(url: str) -> sa.URL:
    """Many hosts hand out `postgres://`, which SQLAlchemy does not know."""
    parsed = sa.make_url(url)
    return parsed.set(drivername="postgresql") if parsed.get_backend_name() == "postgres" else parsed


def upgrade(connection: sa.Connection, revision: str) -> None:
    """Migrates the schema from this revision, which is empty for a new database."""
    if revision == latest_revision():
        return
    # Imported here, as it takes longer to load than a short command takes to run.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "storage:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise NewerDatabase from error


def latest_revision() -> str:
    """Returns the newest revision, from the names of the migrations' files."""
    names = (file.name for file in (files("storage") / "migrations" / "versions").iterdir())
    return max(name.partition("_")[0] for name in names if name.endswith(".py"))


def _revision_of(connection: sa.Connection) -> str:
    """Returns the database's revision, which is empty for a new one."""
    if not sa.inspect(connection).has_table(_VERSION.name):
        return ""
    return connection.scalar(sa.select(_VERSION)) or ""


def _migrate(connection: sa.Connection, home: Path) -> MasterKey:
    """Brings schema and records up to date, and returns the master key that they are under."""
    revision = _revision_of(connection)
    if "" < revision < latest_revision():
        refuse_if_served(connection, home)  # an older bot would go on, and write rows that no longer open
    in_use = connection.scalars(sa.select(tables.people.c.master_key_id).distinct()) if revision else ()
    master_key = load_master_key(home / "master.key", set(in_use))
    if "" < revision < signing.REVISION:
        signing.refuse_rollback(connection, master_key)
    upgrade(connection, revision)
    convert(connection, master_key, revision)
    return master_key


def _last_reading(connection: sa.Connection, key: MasterKey, clock: Clock) -> Reading | None:
    for row in signatures.authentic(key, tables.clock, connection.execute(sa.select(tables.clock)).all()):
        return msgspec.json.decode(row.state, type=Reading)
    # Earlier releases stored none, and may have run with the clock ahead. The latest credible write serves.
    written = [
        at
        for table in (tables.people, tables.profiles)
        for at in connection.scalars(sa.select(table.c.created_at))
    ]
    if not written:
        return None
    now = clock().timestamp()
    return Reading(max([at for at in written if at <= now] or written))


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("busy_timeout=30000", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
