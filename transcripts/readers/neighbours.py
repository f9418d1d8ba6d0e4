"""Reads a file that an agent keeps near a log, such as one that names the session's folder."""

from contextlib import suppress
from typing import Any

from transcripts import limits
from transcripts.log import Log
from transcripts.readers import loose


def neighbour(log: Log, name: str, levels_up: int = 0) -> Any:
    """Returns the value of a JSON file, or None."""
    return loose.parsed(neighbour_bytes(log, name, levels_up))


def neighbour_bytes(log: Log, name: str, levels_up: int = 0) -> bytes:
    """Returns the file's content, or nothing if there is no such file or the log is not on disk."""
    with suppress(OSError, IndexError):
        if log.path and (path := log.path.absolute().parents[levels_up] / name).is_file():
            with path.open("rb") as stream:
                return Log(name, stream).whole(limits.DOCUMENT_BYTES)
    return b""
