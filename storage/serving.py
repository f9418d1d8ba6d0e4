"""Tells whether a bot is serving from a database, be it this release or an earlier one."""

import time
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock, Timeout

from storage.tables import workers

LOCK_FILE = "serve.lock"
_LIVE_SECONDS = 60


class InUse(Exception):
    """A bot is serving from this database."""


def is_live() -> sa.ColumnElement[bool]:
    """Returns the condition for a recent heartbeat. One from the future was left by a wrong clock."""
    return sa.func.abs(workers.c.seen_at - time.time()) < _LIVE_SECONDS


def refuse_if_served(connection: sa.Connection, home: Path) -> None:
    """Raises InUse if SQLite's one bot holds the folder's lock, or PostgreSQL has a live process."""
    if connection.dialect.name == "sqlite":
        try:
            with FileLock(home / LOCK_FILE, timeout=0):
                return
        except Timeout:
            raise InUse from None
    has_workers = sa.inspect(connection).has_table(workers.name)
    if has_workers and connection.execute(sa.select(workers.c.id).where(is_live())).first():
        raise InUse
