"""What each person has taken back. It is kept beside the erasures, so that a restore cannot undo it.

Each withdrawal is a file in its person's folder, encrypted under their key. It names what was taken back,
and holds none of its words.
"""

import shutil
from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from storage import erasures, log_cache
from storage.database import Database
from storage.disk import make_private_folder, write_private
from storage.vault import Vault

Kind = Literal[
    "deleted_message",
    "edited_message",
    "upload",
    "project",
    "memory_item",
    "period",
    "instruction_files",
    "offered_quote",
]


class Withdrawal(Struct):
    kind: Kind
    at: datetime
    subject: str = ""  # a message's or a record's id, or a name
    files_left: list[str] = []  # of an edited message
    words_withdrawn: bool = True  # false for an edit that only added or respelt words


def folder_of(database: Database) -> Path:
    return erasures.folder_of(database) / "withdrawals"


def record(vault: Vault, name: str, withdrawal: Withdrawal) -> None:
    root = folder_of(vault.database)
    for folder in (root.parent, root, root / vault.person):
        make_private_folder(folder)
    encrypted = vault.key.encrypt(msgspec.json.encode(withdrawal), _place(vault, name))
    write_private(root / vault.person / name, encrypted)
    log_cache.clear(vault.database.master_key.folder)


def recorded(vault: Vault, folder: Path, *, except_for: Collection[str]) -> dict[str, Withdrawal]:
    """Returns the person's withdrawals by name, oldest first."""
    own, known = folder / vault.person, set(except_for)
    found = {
        path.name: msgspec.json.decode(
            vault.key.decrypt(path.read_bytes(), _place(vault, path.name)), type=Withdrawal
        )
        for path in (own.iterdir() if own.exists() else ())
        if path.name not in known and not path.name.startswith(".")
    }
    return dict(sorted(found.items(), key=lambda named: named[1].at))


def has_any(vault: Vault, folder: Path) -> bool:
    return (folder / vault.person).exists()


def people_in(folder: Path) -> list[str]:
    return [path.name for path in folder.iterdir()] if folder.exists() else []


def erase(vault: Vault) -> None:
    shutil.rmtree(folder_of(vault.database) / vault.person, ignore_errors=True)
    log_cache.clear(vault.database.master_key.folder)


def _place(vault: Vault, name: str) -> str:
    return f"{vault.person}/withdrawals/{name}"
