"""Groups, who is in them, and the invitations that lead in. A group owns a vault, as a person does."""

import hashlib
import secrets
import string
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

import sqlalchemy as sa

from storage import erasures, people, revocations, signatures, tables
from storage.database import Database
from storage.records.group import Group
from storage.vault import Vault

Kind = Literal["cohort", "team"]
Role = Literal["reviewer", "member"]

RECORD = "group"
CODE_LETTERS = 20


@dataclass(frozen=True)
class GroupRef:
    """What is known of a group without its key."""

    id: str
    kind: Kind
    platform: str
    place: str | None


@dataclass(frozen=True)
class Member:
    group: str
    person: str
    role: Role
    number: int  # never given to anyone else in the group
    platform: str
    account: str
    joined_at: float
    id: str = field(default_factory=lambda: secrets.token_hex(16))  # new each time that they join


@dataclass(frozen=True)
class Invitation:
    id: str
    role: Role
    group: str | None  # None: to the bot itself, where a reviewer may then start groups
    is_for_many: bool = False


def key_of(group: str, period: int | str) -> str:
    """Returns the id of a student's records for one period."""
    return f"{group}:{period}"


def create(founder: Vault, kind: Kind, platform: str, place: str | None, group: Group) -> Vault:
    vault = people.new_owner(founder)
    vault.stage(
        vault.insert_signed(tables.groups, id=vault.person, kind=kind, platform=platform, place=place)
    )
    vault.groups.put(RECORD, group)
    return vault


async def record_of(database: Database, group: str) -> Group | None:
    vault = await people.open_vault(database, group)
    return await vault.groups.get(RECORD) if vault else None


async def find(database: Database, **where: str) -> list[GroupRef]:
    rows = await database.rows(sa.select(tables.groups).filter_by(**where).order_by(tables.groups.c.id))
    return [
        GroupRef(row.id, row.kind, row.platform, row.place)
        for row in signatures.authentic(database.master_key, tables.groups, rows)
    ]


async def bound_to(database: Database, platform: str, place: str) -> GroupRef | None:
    """Returns the group of a chat.

    A group that is bound to a whole chat is also found from each of its topics.
    """
    for address in dict.fromkeys([place, place.partition("/")[0]]):
        for group_ref in await find(database, platform=platform, place=address):
            return group_ref
    return None


def delete(vault: Vault) -> None:
    """Destroys the group's key, and with it its record, invitations and queues."""
    erasures.record(vault.database, vault.person)
    vault.stage(tables.people.delete().filter_by(id=vault.person))


def bind(vault: Vault, place: str) -> None:
    key, own = vault.database.master_key, tables.groups.c.id == vault.person
    vault.stage(lambda connection: signatures.update(connection, key, tables.groups, own, place=place))


async def move(database: Database, platform: str, old: str, new: str) -> None:
    def readdress(connection: sa.Connection) -> None:
        for address in (tables.groups.c.place, tables.outbox.c.account):
            table, change = address.table, {address.name: new}
            signatures.update(
                connection, database.master_key, table, table.c.platform == platform, address == old, **change
            )

    await database.change(readdress)


async def members(database: Database, **where: str) -> list[Member]:
    found = [
        Member(r.group_id, r.person_id, r.role, r.number, r.platform, r.account, r.joined_at, r.id)
        for r in await revocations.in_force(database, tables.members, **where)
    ]
    return sorted(found, key=lambda member: (member.joined_at, member.number))


async def has_reviewer(database: Database, group: str) -> bool:
    """Says whether the group has a reviewer.

    A row that fails its check counts too: it gives no rights, but must not end the group for all.
    """
    rows = await database.rows(sa.select(tables.members).filter_by(group_id=group))
    return any(
        row.role == "reviewer" or not signatures.is_authentic(database.master_key, tables.members, row)
        for row in rows
    )


def add_member(vault: Vault, member: Member) -> None:
    role = {"group_id": member.group, "person_id": member.person, "role": member.role}
    vault.stage(
        tables.members.delete().filter_by(**role),  # one that is not in force
        vault.insert_signed(
            tables.members,
            **role,
            id=member.id,
            number=member.number,
            platform=member.platform,
            account=member.account,
            joined_at=member.joined_at,
        ),
    )


def remove_member(vault: Vault, member: Member) -> None:
    """Ends a membership.

    What they submitted and what reviewers could see goes with them. Their own retros stay.
    """
    vault.stage(
        revocations.revoke(
            vault.database, tables.members, group_id=member.group, person_id=member.person, role=member.role
        )
    )


def invite(vault: Vault, role: Role, group: str | None, lasts: timedelta, places: int | None = None) -> str:
    """Letters only, so that the code fits a deep link and no scrubber takes it for a key."""
    code = "".join(secrets.choice(string.ascii_lowercase) for _ in range(CODE_LETTERS))
    now = vault.database.now()
    times = {"written_at": now, "expires_at": now + lasts.total_seconds()}
    vault.stage(
        vault.insert_signed(
            tables.invitations, id=_hashed(code), role=role, group_id=group, places=places, **times
        )
    )
    return code


async def invitation(database: Database, code: str) -> Invitation | None:
    for row in await revocations.in_force(database, tables.invitations, id=_hashed(code.strip().lower())):
        if row.expires_at > database.now() and (
            row.group_id is None or await find(database, id=row.group_id)
        ):
            return Invitation(row.id, row.role, row.group_id, row.places is not None)
    return None


async def take_place(database: Database, link: Invitation) -> bool:
    """Uses up one place of a link for many, and says whether there was one."""
    table = tables.invitations
    one_fewer = (
        table.update().where(table.c.id == link.id, table.c.places > 0).values(places=table.c.places - 1)
    )
    return await database.change(lambda connection: connection.execute(one_fewer).rowcount == 1)


def end_invitations(vault: Vault, **where: str | None) -> None:
    vault.stage(revocations.revoke(vault.database, tables.invitations, **where))


def _hashed(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
