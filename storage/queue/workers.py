"""The processes that serve from this database, and which of them leads."""

import time
from contextlib import suppress

import sqlalchemy as sa

from storage.database import Database, take_start_lock
from storage.serving import is_live
from storage.tables import connections, workers


class OtherMasterKey(Exception):
    """A process that is already serving has another master key."""


async def join(database: Database, worker: str) -> None:
    """Adds this process. An empty database takes any master key, so replicas have to compare theirs."""
    key, now = database.master_key.id, time.time()

    def enter(connection: sa.Connection) -> None:
        take_start_lock(connection)
        other = sa.select(workers).where(workers.c.master_key_id != key, is_live())
        if connection.execute(other).first():
            raise OtherMasterKey
        connection.execute(workers.insert().values(id=worker, master_key_id=key, seen_at=now))

    await database.run(enter)


async def beat(database: Database, worker: str) -> dict[str, float]:
    """Shows that this one is alive. Gives each one's last sign of life, by its own clock."""

    def show(connection: sa.Connection) -> dict[str, float]:
        connection.execute(workers.update().filter_by(id=worker).values(seen_at=time.time()))
        return {row.id: row.seen_at for row in connection.execute(sa.select(workers))}

    return await database.run(show)


async def try_to_lead(database: Database, worker: str) -> bool:
    leader = sa.select(workers.c.id).where(workers.c.leads)
    if not (rows := await database.rows(leader)):
        with suppress(sa.exc.IntegrityError):  # another came first
            await database.write(workers.update().filter_by(id=worker).values(leads=True))
        rows = await database.rows(leader)
    return [row.id for row in rows] == [worker]


def while_leading(database: Database, worker: str) -> Database:
    """Returns the database, with writes that raise Overtaken once this process has lost the lead."""
    leading = sa.select(workers.c.id).filter_by(id=worker, leads=True)
    return database.fenced(leading.with_for_update(read=True, key_share=True))


async def give_up_on(database: Database, worker: str, seen_at: float) -> None:
    """Removes a silent process, which frees its workflows and its lead, unless it has shown itself since."""
    await database.write(workers.delete().filter_by(id=worker, seen_at=seen_at))


async def give_up_on_all(database: Database) -> None:
    await database.write(workers.delete())


async def leave(database: Database, worker: str) -> None:
    await database.write(workers.delete().filter_by(id=worker))


async def serving(database: Database) -> set[str]:
    """Returns the ids of the processes that have neither left nor been given up."""
    return {row.id for row in await database.rows(sa.select(workers.c.id))}


async def last_connected(database: Database, platform: str) -> float | None:
    """When events from this platform could last be both heard and stored."""
    rows = await database.rows(sa.select(connections.c.seen_at).filter_by(platform=platform))
    return rows[0].seen_at if rows else None


async def mark_connected(database: Database, platform: str, at: float) -> None:
    await database.write(
        connections.delete().filter_by(platform=platform),
        connections.insert().values(platform=platform, seen_at=at),
    )
