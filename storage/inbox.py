"""Events that have been acknowledged and are not yet handled."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from storage.database import Database
from storage.tables import inbox
from storage.vault import Vault


@dataclass(frozen=True)
class Waiting:
    id: int
    platform: str
    account: str
    body: bytes


@dataclass(frozen=True)
class Due:
    id: int
    person: str
    since: float


def add(
    vault: Vault, platform: str, account: str, body: bytes, key: str | None = None, delay: float = 0
) -> None:
    stored_key = vault.key.fingerprint(f"{platform}/{key}".encode()) if key else secrets.token_hex(16)
    vault.stage(
        inbox.insert().values(
            person_id=vault.person,
            key=stored_key,
            platform=platform,
            account=account,
            state="waiting",
            due_at=vault.database.now() + delay,
            body=vault.encrypt(body, inbox, stored_key),
        )
    )


async def commit_once(vault: Vault) -> bool:
    """Commits an added event. False, with nothing written, if its key has been seen."""
    try:
        await vault.commit()
    except sa.exc.IntegrityError:
        return False
    return True


async def waiting_for(vault: Vault, most: int | None = None) -> list[Waiting]:
    query = _due(vault.database, inbox).filter_by(person_id=vault.person).limit(most)
    rows = await vault.database.rows(query)
    return [Waiting(r.id, r.platform, r.account, vault.decrypt(r.body, inbox, r.key)) for r in rows]


async def next_for(vault: Vault) -> Waiting | None:
    return next(iter(await waiting_for(vault, 1)), None)


async def due(database: Database, platforms: Collection[str]) -> list[Due]:
    query = _due(database, inbox.c.id, inbox.c.person_id, inbox.c.due_at)
    return [
        Due(row.id, row.person_id, row.due_at)
        for row in await database.rows(query.where(inbox.c.platform.in_(platforms)))
    ]


def finish(vault: Vault, id: int) -> None:
    vault.stage(inbox.update().filter_by(id=id).values(state="done", body=None))


def set_aside(vault: Vault, id: int) -> None:
    vault.stage(inbox.update().filter_by(id=id).values(state="failed"))


async def revive(vault: Vault) -> bool:
    """Puts what was set aside back in line. Says whether there was any."""
    failed = {"person_id": vault.person, "state": "failed"}
    vault.stage(inbox.update().filter_by(**failed).values(state="waiting"))
    return bool(await vault.database.rows(sa.select(inbox.c.id).filter_by(**failed)))


def _due(database: Database, *columns: sa.Table | sa.Column[object]) -> sa.Select[*tuple[object, ...]]:
    ready = (inbox.c.state == "waiting", inbox.c.due_at <= database.now())
    return sa.select(*columns).where(*ready).order_by(inbox.c.id)
