"""Writes notes to disk. Only an untouched earlier version of the same notes is ever replaced."""

import hashlib
import tempfile
from itertools import count
from pathlib import Path

from handlers.messages import Attachment


def save(notes: Attachment, folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    data, first = notes.text.encode(), folder / notes.name
    ours = {*notes.replaces, hashlib.sha256(data).hexdigest()}
    paths = (first if number == 1 else first.with_stem(f"{first.stem}-{number}") for number in count(1))
    path = next(path for path in paths if not path.exists() or _digest(path) in ours)
    # A temporary file has mode 0600, and the rename leaves whole notes whatever happens.
    with tempfile.NamedTemporaryFile(dir=folder, prefix=".", delete=False) as file:
        file.write(data)
    return Path(file.name).replace(path)


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
