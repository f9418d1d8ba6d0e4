"""What the local agent keeps: small JSON files that only their owner can read."""

import os
import tempfile
from pathlib import Path
from typing import ClassVar, Self

import msgspec
from msgspec import Struct
from platformdirs import user_data_path

VERSION = 1


class Stop(Exception):
    """The command cannot go on. It names a text in the catalogue, which gives the cause and the remedy."""

    def __init__(self, key: str, exit_code: int = 2, /, **values: str | int) -> None:
        super().__init__(key)
        self.key, self.exit_code, self.values = key, exit_code, values


def file_fault(error: OSError) -> Stop:
    return Stop("device-file-fault", path=str(error.filename or folder()), why=error.strerror or "")


def home() -> Path:
    """As in the settings, which are too slow to import for a run that mostly has nothing to do."""
    chosen = os.environ.get("RETROCOACH_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("retrocoach", appauthor=False)


def folder() -> Path:
    return home() / "device"


def make_folder() -> Path:
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder()


def write_whole(path: Path, data: bytes) -> None:
    # A temporary file has mode 0600, and the rename leaves the old or the new whatever happens.
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)


class _Versioned(Struct):
    version: int


class Kept(Struct, kw_only=True, forbid_unknown_fields=True):
    """One file. One that is there and cannot be understood stops the command: it may hold a "no"."""

    file: ClassVar[str]
    version: int = VERSION

    @classmethod
    def path(cls) -> Path:
        return folder() / cls.file

    @classmethod
    def find(cls) -> Self | None:
        path = cls.path()
        try:
            data = path.read_bytes()
            if msgspec.json.decode(data, type=_Versioned).version > VERSION:
                raise Stop("device-file-newer", path=str(path))
            return msgspec.json.decode(data, type=cls)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, msgspec.DecodeError, ValueError):
            raise Stop("device-file-unreadable", path=str(path)) from None

    @classmethod
    def load(cls) -> Self:
        return cls.find() or cls()

    def save(self) -> None:
        write_whole(make_folder() / self.file, msgspec.json.encode(self) + b"\n")
