"""One person's records. A vault holds one key, so it cannot read anyone else's.

Reads happen at once. Writes are gathered, and `commit` makes all of them in one transaction: no lock
is held while a handler waits for a model.
"""

from collections.abc import Collection
from datetime import timedelta
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from coach.lessons.ledger import LessonLedger
from coach.memory.items import Memory
from coach.results import Review
from coach.signals.occasion import Occasion
from storage import signatures, tables
from storage.database import Database, Write
from storage.keys import Key
from storage.records import github
from storage.records.group import CohortReview, Group, Sent, Sighting, Submission
from storage.records.lessons import SentFiles
from storage.records.profile import Profile
from storage.records.retro import Retro, RetroHead
from storage.records.sample import Sample
from storage.records.upload import StoredSession, Upload, UploadOrigin

Record = TypeVar("Record")

_VERSION_BYTES = 12  # a body begins with a random nonce, which serves as its version
OWN = "own"  # the id of a record that a person has one of
RECORD_TYPES: dict[sa.Table, Any] = {tables.retros: Retro}  # the declarations in `Vault` add the rest
_NOT_READ: list[Occasion] = []  # stands for a review's signals, and is recognised by identity


class RecordStore(Generic[Record]):
    """One owner's encrypted records in one table. Reads see what the vault has staged."""

    def __init__(self, vault: "Vault", table: sa.Table, kind: type[Record]) -> None:
        self._vault, self._table, self._kind = vault, table, kind
        vault.stores.append(self)
        self._seen: dict[str, bytes] = {}
        # What this vault has staged and not yet committed, so that a later step builds on it.
        self.staged: dict[str, Record | None] = {}

    @cached_property
    def _own(self) -> sa.ColumnElement[bool]:
        return self._table.c.person_id == self._vault.person

    async def get(self, id: str) -> Record | None:
        return (await self.find([id])).get(id)

    async def has(self, id: str) -> bool:
        """Says whether there is such a record, expired or not. It decrypts nothing."""
        if id in self.staged:
            return self.staged[id] is not None
        return bool(await self._vault.database.rows(_has(self._table), person=self._vault.person, id=id))

    async def ids(self) -> list[str]:
        """Returns the ids that `find` would. It decrypts nothing."""
        database = self._vault.database
        rows = await database.rows(
            _live_ids(self._table), person=self._vault.person, now=database.now(), since=0
        )
        ids = dict.fromkeys([*(row.id for row in rows), *self.staged])
        return [id for id in ids if self.staged.get(id, True) is not None]

    async def find(
        self, ids: Collection[str] | None = None, *, written_since: float = 0
    ) -> dict[str, Record]:
        """Returns these records, or all, by id and oldest first. One that has expired is left out."""
        if ids is not None and not ids:
            return {}
        table, vault = self._table, self._vault
        query = _live(table, ids is not None)
        values = {
            "person": vault.person,
            "now": vault.database.now(),
            "since": written_since,
            "ids": list(ids or ()),
        }

        def read(connection: sa.Connection) -> dict[str, Record]:
            # Sorted here, since the database would copy every body to sort it.
            rows = sorted(connection.execute(query, values), key=lambda row: row.created_at)
            bodies = {row.id: row.body for row in rows}
            self._seen |= {id: body[:_VERSION_BYTES] for id, body in bodies.items()}
            return {id: self.decode(id, body) for id, body in bodies.items()}

        stored = await vault.database.run(read, one_read=True)
        current = {**stored, **{id: record for id, record in self.staged.items() if ids is None or id in ids}}
        return {id: record for id, record in current.items() if record is not None}

    def put(self, id: str, record: Record, keep: timedelta | None = None) -> None:
        """Adds or overwrites a record. With `keep`, it expires after that time."""
        self.staged[id] = record
        self._stage_delete(id)
        self._vault.stage((self._table.insert(), self.new_row(id, record, keep)))

    def replace(self, id: str, record: Record) -> None:
        """Changes a stored record, and leaves its expiry as it is."""
        table, self.staged[id] = self._table, record
        body = self._encode(id, record)
        self._vault.stage(table.update().where(self._own, table.c.id == id).values(body=body))

    def put_if_unchanged(self, id: str, record: Record) -> None:
        """Changes a record that this vault has read, unless someone else has written it since."""
        table, self.staged[id] = self._table, record
        body = self._encode(id, record)
        self._vault.stage(table.update().where(self._unchanged(id)).values(body=body))

    def remove_if_unchanged(self, id: str) -> None:
        self.staged[id] = None
        self._vault.stage(self._table.delete().where(self._unchanged(id)))

    def remove(self, id: str) -> None:
        self.staged[id] = None
        self._stage_delete(id)

    def clear(self) -> None:
        self._vault.stage(self._table.delete().where(self._own))

    def new_row(self, id: str, record: Record, keep: timedelta | None = None) -> dict[str, object]:
        """Returns the values with which the record is inserted."""
        now = self._vault.database.now()
        return {
            "person_id": self._vault.person,
            "id": id,
            "created_at": now,
            "expires_at": None if keep is None else now + keep.total_seconds(),
            "body": self._encode(id, record),
        }

    def decode(self, id: str, body: bytes) -> Record:
        return msgspec.json.decode(self._vault.decrypt(body, self._table, id), type=self._kind)

    def _stage_delete(self, id: str) -> None:
        self._vault.stage((_remove(self._table), {"person": self._vault.person, "id": id}))

    def _encode(self, id: str, record: Record) -> bytes:
        return self._vault.encrypt(msgspec.json.encode(record), self._table, id)

    def _unchanged(self, id: str) -> sa.ColumnElement[bool]:
        version = sa.func.substr(self._table.c.body, 1, _VERSION_BYTES)
        return self._own & (self._table.c.id == id) & (version == sa.literal(self._seen[id], sa.LargeBinary))


class RetroStore(RecordStore[Retro]):
    """Keeps a retro in four rows: its head, its review, the review's signals and the rest.

    Change one only by `put` and `remove`. The review and its signals are by far the largest, so each is
    written only when it has changed.
    """

    def __init__(self, vault: "Vault", table: sa.Table, kind: type[Retro]) -> None:
        super().__init__(vault, table, kind)
        self._as_stored: dict[tuple[RecordStore[Any], str], bytes] = {}

    async def get(self, id: str) -> Retro | None:
        """Returns the retro without its signals, which a discussion does not need. See `read_signals`."""
        return (await self.find_without_signals([id])).get(id)

    async def find(self, ids: Collection[str] | None = None, *, written_since: float = 0) -> dict[str, Retro]:
        retros = await self.find_without_signals(ids, written_since)
        await self.read_signals(*retros.values())
        return retros

    async def read_signals(self, *retros: Retro) -> None:
        """Fills in the signals of retros that were read without them."""
        reviews = {one.id: one.review for one in retros if one.review and one.review.signals is _NOT_READ}
        found = await self._read(self._vault.signals, reviews)
        for id, review in reviews.items():
            review.signals = found.get(id, [])

    def put(self, id: str, record: Retro, keep: timedelta | None = None) -> None:
        assert keep is None, "a retro does not expire"
        super().put(id, replace(record, review=None))
        self.staged[id] = record
        self._vault.retro_heads.put(id, RetroHead.of(record))
        if review := record.review:
            self._put_if_changed(self._vault.reviews, id, replace(review, signals=[]))
            if review.signals is not _NOT_READ:
                self._put_if_changed(self._vault.signals, id, review.signals)

    def remove(self, id: str) -> None:
        super().remove(id)
        vault = self._vault
        for store in (vault.retro_heads, vault.reviews, vault.signals, vault.covered):
            store.remove(id)
            self._as_stored.pop((store, id), None)

    async def find_without_signals(
        self, ids: Collection[str] | None = None, written_since: float = 0
    ) -> dict[str, Retro]:
        retros = await super().find(ids, written_since=written_since)
        for id, review in (await self._read(self._vault.reviews, retros.keys() - self.staged.keys())).items():
            # One that an upgrade brought holds its signals itself, until it is next written.
            review.signals = review.signals or _NOT_READ
            retros[id].review = review
        return retros

    async def _read(self, store: RecordStore[Record], ids: Collection[str]) -> dict[str, Record]:
        found = await store.find(ids)
        self._as_stored |= {(store, id): msgspec.json.encode(record) for id, record in found.items()}
        return found

    def _put_if_changed(self, store: RecordStore[Record], id: str, record: Record) -> None:
        if (encoded := msgspec.json.encode(record)) != self._as_stored.get((store, id)):
            store.put(id, record)
            self._as_stored[store, id] = encoded


def _store(table: sa.Table, kind: type[Record]) -> "cached_property[RecordStore[Record]]":
    """Declares a vault's store for a table. It is made when it is first used."""
    RECORD_TYPES[table] = kind
    return cached_property(lambda vault: RecordStore(vault, table, kind))


class Vault:
    """One owner's key, record stores and staged writes. The owner is a person or a group."""

    profiles = _store(tables.profiles, Profile)
    memories = _store(tables.memories, Memory)
    uploads = _store(tables.uploads, Upload)
    sessions = _store(tables.sessions, StoredSession)  # changed only by storage/logs.py
    origins = _store(tables.upload_origins, UploadOrigin)
    upload_keys = _store(tables.upload_keys, list[str])  # by upload: the keys of its turns
    retros = cached_property(lambda vault: RetroStore(vault, tables.retros, Retro))
    retro_heads = _store(tables.retro_heads, RetroHead)  # changed only through `retros`
    reviews = _store(tables.reviews, Review)  # the same
    signals = _store(tables.signals, list[Occasion])  # the same
    covered = _store(tables.covered, list[str])  # by retro: the keys of the turns that it reviewed
    samples = _store(tables.samples, Sample)
    answers = _store(tables.answers, str)
    lesson_ledgers = _store(tables.lesson_ledgers, LessonLedger)
    instruction_files = _store(tables.instruction_files, SentFiles)
    github_choices = _store(tables.github_choices, github.Choices)
    github_retros = _store(tables.github_retros, github.Progress)
    groups = _store(tables.group_records, Group)
    submissions = _store(tables.submissions, Submission)
    cohort_reviews = _store(tables.cohort_reviews, CohortReview)
    sent = _store(tables.sent, Sent)
    sightings = _store(tables.sightings, Sighting)

    def __init__(self, database: Database, person: str, key: Key) -> None:
        self.database, self.person, self.key = database, person, key
        self._writes: list[Write] = []
        self.stores: list[RecordStore[Any]] = []
        # The vaults whose writes go into this one's commit, by owner. They all share this and `_writes`.
        self.together: dict[str, Vault] = {person: self}

    async def reviewed_retros(self, *, written_since: float = 0) -> list[RetroHead]:
        """Returns the heads of the retros that have a review, oldest first."""
        heads = (await self.retro_heads.find(written_since=written_since)).values()
        return sorted((head for head in heads if head.is_reviewed), key=lambda head: head.opened_at)

    def take_along(self, other: "Vault") -> "Vault":
        """Makes another owner's writes part of this vault's commit."""
        other._writes, other.together = self._writes, self.together
        self.together[other.person] = other
        return other

    def fresh(self) -> "Vault":
        """Returns another vault of the same owner, for writes that must not wait for this one's commit."""
        return Vault(self.database, self.person, self.key)

    def encrypt(self, data: bytes, table: sa.Table, row: str) -> bytes:
        return self.key.encrypt(data, f"{self.person}/{table.name}/{row}")

    def decrypt(self, blob: bytes, table: sa.Table, row: str) -> bytes:
        return self.key.decrypt(blob, f"{self.person}/{table.name}/{row}")

    def insert_signed(self, table: sa.Table, /, **values: object) -> Write:
        return table.insert(), signatures.signed(self.database.master_key, table, **values)

    def stage(self, *statements: Write) -> None:
        """Adds writes to the next commit."""
        self._writes += statements

    def stage_first(self, statement: Write) -> None:
        self._writes.insert(0, statement)

    async def commit(self) -> None:
        writes = self._writes.copy()
        self._writes.clear()
        for store in (store for vault in self.together.values() for store in vault.stores):
            store.staged.clear()
        await self.database.write(*writes)


@cache
def _live(table: sa.Table, by_id: bool) -> sa.Select[str, float, bytes]:
    live = sa.or_(table.c.expires_at.is_(None), table.c.expires_at > sa.bindparam("now"))
    query = sa.select(table.c.id, table.c.created_at, table.c.body)
    query = query.where(table.c.person_id == sa.bindparam("person"), live)
    query = query.where(table.c.created_at >= sa.bindparam("since"))
    if by_id:
        query = query.where(table.c.id.in_(sa.bindparam("ids", expanding=True)))
    return query


@cache
def _live_ids(table: sa.Table) -> sa.Executable:
    return _live(table, False).with_only_columns(table.c.id).order_by(table.c.created_at)


@cache
def _has(table: sa.Table) -> sa.Executable:
    return sa.select(table.c.id).filter_by(person_id=sa.bindparam("person"), id=sa.bindparam("id"))


@cache
def _remove(table: sa.Table) -> sa.Executable:
    return table.delete().filter_by(person_id=sa.bindparam("person"), id=sa.bindparam("id"))
