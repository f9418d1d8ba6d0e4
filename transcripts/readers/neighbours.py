"""Reads a small JSON file that an agent keeps near a log, and which names the session's folder."""

from contextlib import suppress
from typing import Any

from transcripts import limits
from transcripts.log import Log
from transcripts.readers import loose


def neighbour(log: Log, name: str, levels_up: int = 0) -> Any:
    """Returns the file's value, or None if there is no such file or the log is not on disk."""
    with suppress(OSError, IndexError):
        if log.path and (path := log.path.absolute().parents[levels_up] / name).is_file():
            with path.open("rb") as stream:
                return loose.parsed(stream.read(limits.TEXT_BYTES))
    return None
