"""Counts the people who use the bot. It reads no record, and returns no id."""

from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from storage.database import Database
from storage.tables import devices, identities, people, retro_heads


@dataclass(frozen=True)
class Adoption:
    joined: int  # have agreed to the terms
    paired: int  # have a device that is not revoked
    active: int  # had a retro, or answered in one


async def count(database: Database, platforms: list[str], active_within: timedelta) -> Adoption:
    def has(table: sa.Table, condition: sa.ColumnElement[bool]) -> sa.Exists:
        return sa.exists().where(table.c.person_id == people.c.id, condition)

    async def how_many(*conditions: sa.Exists) -> int:
        joined = (people.c.expires_at.is_(None), has(identities, identities.c.platform.in_(platforms)))
        query = sa.select(sa.func.count()).select_from(people).where(*joined, *conditions)
        return int((await database.rows(query))[0][0])

    since = database.now() - active_within.total_seconds()
    return Adoption(
        await how_many(),
        await how_many(has(devices, devices.c.revoked_at.is_(None))),
        # A retro's head is written anew with each answer.
        await how_many(has(retro_heads, retro_heads.c.created_at >= since)),
    )
