"""Files that only their owner can read, and that a crash leaves whole or not at all."""

import os
from pathlib import Path


def write_private(path: Path, data: bytes) -> None:
    """Writes a file with mode 0600. A failure leaves the old file whole, and its error names `path`."""
    temporary = path.with_name(f".{os.urandom(8).hex()}")
    try:
        write_new(temporary, data, 0o600)
    except OSError as error:
        error.filename = str(path)
        raise
    put_in_place(temporary, path)


def write_new(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Writes a file that must not exist. A failure leaves none."""
    path.touch(mode, exist_ok=False)
    try:
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        path.unlink()
        raise


def put_in_place(finished: Path, path: Path) -> None:
    finished.replace(path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Writes a folder's entries to disk. Until then, a power cut can lose a file's name."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def make_private_folder(folder: Path) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)
    sync_folder(folder.parent)
    return folder
