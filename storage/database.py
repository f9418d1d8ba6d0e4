"""Opens the database and runs statements off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from filelock import FileLock

from storage import tables
from storage.keys import load_master_key

Result = TypeVar("Result")
Clock = Callable[[], datetime]


class Database:
    def __init__(self, home: Path, url: str | None, clock: Clock) -> None:
        """Creates and migrates what is missing. `home` holds the master key, and by default the data."""
        self.clock = clock
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if url is None:
            (home / "retrocoach.db").touch(mode=0o600)
        address = url or sa.URL.create("sqlite", database=str(home / "retrocoach.db"))
        self._engine = sa.create_engine(address, hide_parameters=True, pool_pre_ping=True)
        self.is_sqlite = self._engine.dialect.name == "sqlite"
        if self.is_sqlite:
            sa.event.listen(self._engine, "connect", _set_up_sqlite)
        with FileLock(home / "start.lock"), self._engine.begin() as connection:
            if self.is_sqlite:
                # Python's driver opens no transaction for schema changes, and half a migration is fatal.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            _migrate(connection)
            in_use = set(connection.scalars(sa.select(tables.people.c.master_key_id).distinct()))
            self.master_key = load_master_key(home / "master.key", in_use)
        # Threads of its own, so that reading a large upload cannot hold up an acknowledgement.
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="database")

    def now(self) -> float:
        return self.clock().timestamp()

    async def run(self, work: Callable[[sa.Connection], Result]) -> Result:
        """Runs `work` in one transaction."""

        def in_transaction() -> Result:
            with self._engine.begin() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._threads, in_transaction)

    async def rows(self, query: sa.Executable) -> Sequence[sa.Row[Any]]:
        return await self.run(lambda connection: connection.execute(query).all())

    async def write(self, *statements: sa.Executable) -> None:
        await self.run(lambda connection: [connection.execute(statement) for statement in statements])

    async def shred(self) -> None:
        """Deleted rows live on in SQLite's write-ahead log until it is emptied."""
        if self.is_sqlite:
            await self.rows(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def close(self) -> None:
        self._threads.shutdown()
        self._engine.dispose()


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("busy_timeout=30000", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(connection: sa.Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "storage:migrations")
    command.upgrade(config, "head")
