"""Locks for work that no running bot may overlap: a restore, or a new master key."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy as sa
from filelock import FileLock, Timeout

from storage import tables
from storage.database import Database, take_start_lock
from storage.serving import LOCK_FILE, InUse, is_live


@contextmanager
def folder_alone(database: Database) -> Iterator[None]:
    """Locks the data folder, so that nothing starts from it. Raises InUse."""
    folder = database.master_key.folder
    with ExitStack() as locks:
        try:
            locks.enter_context(FileLock(folder / LOCK_FILE, timeout=0))
            locks.enter_context(FileLock(folder / "start.lock", timeout=30))
        except Timeout:
            raise InUse from None
        yield


def database_alone(connection: sa.Connection) -> None:
    """Locks the database, or raises InUse.

    Call this first in a transaction. Until it ends, no replica starts and nobody is added.
    """
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return  # its one bot holds serve.lock
    take_start_lock(connection)
    if connection.execute(sa.select(tables.workers).where(is_live())).first():
        raise InUse
    connection.exec_driver_sql("LOCK TABLE people, sealing_keys IN EXCLUSIVE MODE")
