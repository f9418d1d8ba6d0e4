"""A person's devices, the codes that pair them, and the bot's keys for their parcels and connections."""

import asyncio
import hashlib
import hmac
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import msgspec
import sqlalchemy as sa
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import Struct

from storage import erasures, people, signatures
from storage.database import Database, Write
from storage.tables import devices, pairing_codes, sealing_keys
from storage.vault import Vault
from transcripts import seal

# How long after its expiry a code still vouches for a first file in its owner's own chat.
CODE_KEPT = timedelta(days=30)


class Details(Struct):
    """The encrypted part of a device's row."""

    number: int  # never given to another of the person's devices
    name: str
    platform: str
    account: str
    files_only: bool


@dataclass(frozen=True)
class Device:
    id: str
    number: int
    name: str
    platform: str
    account: str
    paired_at: datetime
    synced_at: datetime | None
    pushes: bool  # it has reached the listener
    files_only: bool  # it may not
    revoked: bool


@dataclass(frozen=True)
class Issued:
    """A pairing code that the bot has given out."""

    id: str
    person: str
    platform: str
    account: str
    expired: bool


async def public_key(database: Database) -> bytes:
    """Returns the newest sealing key, which is made on first use."""
    master = database.master_key
    newest = sa.select(sealing_keys.c.id).filter_by(master_key_id=master.id)
    rows = await database.rows(newest.order_by(sealing_keys.c.created_at.desc()).limit(1))
    private = await private_key(database, rows[0].id) if rows else None
    if private is None:
        private = seal.new_key()
        id = seal.key_id(seal.public_key(private))
        wrapped = master.encrypt(private, f"{sealing_keys.name}/{id}")
        await database.write(
            sealing_keys.insert().values(
                id=id, wrapped_key=wrapped, master_key_id=master.id, created_at=database.now()
            )
        )
    return seal.public_key(private)


async def private_key(database: Database, id: str) -> bytes | None:
    master = database.master_key
    rows = await database.rows(sa.select(sealing_keys).filter_by(id=id, master_key_id=master.id))
    return master.decrypt(rows[0].wrapped_key, f"{sealing_keys.name}/{id}") if rows else None


async def tls_key(database: Database) -> Ed25519PrivateKey:
    """Returns the key of the TLS listener, which is derived from the oldest sealing key.

    So it is backed up with that key, is the same in every process, outlasts a rotation, and changes
    only when the old keys are destroyed, after which every device pairs again.
    """
    await public_key(database)  # makes the first one
    ids = sa.select(sealing_keys.c.id).filter_by(master_key_id=database.master_key.id)
    (oldest,) = await database.rows(ids.order_by(sealing_keys.c.created_at, sealing_keys.c.id).limit(1))
    if (secret := await private_key(database, oldest.id)) is None:  # destroyed this moment
        return await tls_key(database)
    return Ed25519PrivateKey.from_private_bytes(hmac.digest(secret, b"TLS listener", "sha256"))


async def tls_pin(database: Database) -> bytes:
    return (await tls_key(database)).public_key().public_bytes_raw()


def issue(vault: Vault, secret: bytes, platform: str, account: str, expires: float) -> None:
    vault.stage(
        vault.insert_signed(
            pairing_codes,
            id=_code_id(secret),
            person_id=vault.person,
            platform=platform,
            account=account,
            expires_at=expires,
            written_at=vault.database.now(),
        )
    )


async def issued(database: Database, secret: bytes) -> Issued | None:
    now = database.now()
    kept = pairing_codes.c.expires_at > now - CODE_KEPT.total_seconds()
    rows = await database.rows(sa.select(pairing_codes).filter_by(id=_code_id(secret)).where(kept))
    for row in signatures.authentic(database.master_key, pairing_codes, rows):
        return Issued(row.id, row.person_id, row.platform, row.account, row.expires_at <= now)
    return None


async def is_used(database: Database, code: Issued) -> bool:
    return bool(await database.rows(sa.select(devices.c.id).filter_by(code_id=code.id)))


async def register(vault: Vault, id: str, code: Issued, details: Details) -> bool:
    """Commits the device with whatever else is staged. False, with nothing written, if the code is used."""
    vault.stage(
        vault.insert_signed(
            devices,
            id=id,
            person_id=vault.person,
            code_id=code.id,
            sequence=0,
            pushes=False,
            paired_at=vault.database.now(),
            revoked_at=None,
            body=vault.encrypt(msgspec.json.encode(details), devices, id),
        )
    )
    try:
        await vault.commit()
    except sa.exc.IntegrityError:
        return False
    return True


async def find(database: Database, id: str) -> tuple[Vault, Device] | None:
    for row in await _rows(database, devices.c.id == id):
        if vault := await people.open_vault(database, row.person_id):
            return vault, _device(vault, row)
    return None


async def devices_of(vault: Vault, *, revoked_too: bool = False) -> list[Device]:
    rows = await _rows(vault.database, devices.c.person_id == vault.person)
    found = sorted((_device(vault, row) for row in rows), key=lambda device: device.number)
    return [device for device in found if revoked_too or not device.revoked]


async def advance(database: Database, id: str, sequence: int) -> bool:
    """Records a request's number, or returns False if it or a later one has been seen.

    It is one statement, so two copies cannot both pass.
    """
    newer = devices.update().filter_by(id=id).where(devices.c.sequence < sequence)
    statement = newer.values(sequence=sequence, pushes=True)
    return await database.run(lambda connection: connection.execute(statement).rowcount == 1)


async def last_sequence(vault: Vault, ids: Collection[str]) -> int:
    """Returns the number of the latest request from any of these devices of the person, or 0."""
    query = sa.select(devices.c.sequence).filter_by(person_id=vault.person).where(devices.c.id.in_(ids))
    return max((row.sequence for row in await vault.database.rows(query)), default=0)


def mark_synced(vault: Vault, id: str) -> None:
    own = devices.update().filter_by(id=id, person_id=vault.person)
    vault.stage(own.values(synced_at=vault.database.now()))


async def revoke(vault: Vault, id: str) -> None:
    """Revokes a device. The row stays, so that the device is told why it is refused."""
    await asyncio.to_thread(erasures.record, vault.database, erasures.DEVICE + id)
    vault.stage(_revoking(vault.database, devices.c.id == id, devices.c.person_id == vault.person))


async def revoke_recorded(database: Database, recorded: set[str]) -> None:
    """Ends again the devices and sealing keys that came back with an older copy of the database."""
    revoked = devices.c.id.in_(erasures.ids_among(recorded, erasures.DEVICE))
    destroyed = sealing_keys.c.id.in_(erasures.ids_among(recorded, erasures.SEALING_KEY))
    await database.write(
        _revoking(database, revoked, devices.c.revoked_at.is_(None)),
        sealing_keys.delete().where(destroyed),
    )


async def clear_expired(database: Database) -> None:
    await revoke_recorded(database, await asyncio.to_thread(erasures.entries, database))
    before = database.time.confirmed() - CODE_KEPT.total_seconds()
    await database.write(pairing_codes.delete().where(pairing_codes.c.expires_at <= before))


async def _rows(database: Database, where: sa.ColumnElement[bool]) -> list[signatures.Row]:
    return signatures.authentic(
        database.master_key, devices, await database.rows(sa.select(devices).where(where))
    )


def _revoking(database: Database, *where: sa.ColumnElement[bool]) -> Write:
    return lambda connection: signatures.update(
        connection, database.master_key, devices, *where, revoked_at=database.now()
    )


def _code_id(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def _device(vault: Vault, row: signatures.Row) -> Device:
    details = msgspec.json.decode(vault.decrypt(row.body, devices, row.id), type=Details)
    return Device(
        id=row.id,
        paired_at=datetime.fromtimestamp(row.paired_at, UTC),
        synced_at=datetime.fromtimestamp(row.synced_at, UTC) if row.synced_at else None,
        pushes=row.pushes,
        revoked=row.revoked_at is not None or erasures.is_recorded(vault.database, erasures.DEVICE + row.id),
        **msgspec.structs.asdict(details),
    )
