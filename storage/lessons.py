"""A person's ledger of lessons, and the instruction files that they sent from a laptop."""

from datetime import datetime

from msgspec import Struct

from coach.lessons.ledger import LessonLedger
from storage import tables
from storage.vault import OWN, Shelf, Vault

_ledgers = tables.shelf("lesson_ledgers")
_instructions = tables.shelf("instruction_files")


class SentFiles(Struct):
    project: str
    at: datetime
    files: dict[str, str]  # scrubbed, by path


class _Ledgers(Shelf[LessonLedger]):
    """A class of its own, so that a vault's one shelf is found again, with what it has staged."""


async def ledger_in(vault: Vault) -> LessonLedger:
    return await _ledgers_of(vault).get(OWN) or LessonLedger()


def keep_ledger(vault: Vault, ledger: LessonLedger) -> None:
    _ledgers_of(vault).put(OWN, ledger)


def sent_files(vault: Vault) -> Shelf[SentFiles]:
    return Shelf(vault, _instructions, SentFiles)


def _ledgers_of(vault: Vault) -> _Ledgers:
    known = (shelf for shelf in vault.shelves if isinstance(shelf, _Ledgers))
    return next(known, None) or _Ledgers(vault, _ledgers, LessonLedger)
