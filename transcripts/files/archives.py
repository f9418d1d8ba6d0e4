"""Recognises archives and compressed files, and bounds what is read from them."""

import io
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import IO

from transcripts import limits
from transcripts.extract import Unreadable

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
GZIP = b"\x1f\x8b"
ZSTD = b"\x28\xb5\x2f\xfd"
_SYSTEM_FILES = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", "node_modules", ".venv"}
_TOOL_OUTPUT = {"tool-results", "agent-tools"}  # may itself be someone's log
_CREDENTIALS = {"auth.json", "mcp-auth.json", ".credentials.json", "oauth_creds.json", "secrets.json", ".env"}


class Allowance:
    """The bytes, files and characters that may still be read. An archive shares one with those inside it."""

    def __init__(self) -> None:
        self.size = limits.UNPACKED_BYTES
        self.files = limits.FILE_COUNT
        self.characters = limits.KEPT_CHARACTERS

    def keep(self, characters: int) -> None:
        """Counts text that stays in memory. Raises Unreadable past the limit."""
        if characters > self.characters:
            raise Unreadable("too_dense")
        self.characters -= characters

    def take(self, size: int, files: int = 0) -> None:
        """Counts unpacked bytes and files. Raises Unreadable past a limit."""
        self.size -= size
        self.files -= files
        if self.size < 0:
            raise Unreadable("unpacks_too_large")
        if self.files < 0:
            raise Unreadable("too_many_files")


def is_system_file(name: str) -> bool:
    """Whether the path is one that an operating system or a tool left in the folder."""
    return any(part in _SYSTEM_FILES or part.startswith("._") for part in name.replace("\\", "/").split("/"))


def is_litter(name: str) -> bool:
    """Whether the path cannot be one of the person's logs: a system file, saved tool output or a sign-in."""
    parts = name.replace("\\", "/").split("/")
    return is_system_file(name) or not _TOOL_OUTPUT.isdisjoint(parts) or parts[-1] in _CREDENTIALS


def is_packed(start: bytes) -> bool:
    return start.startswith((*ZIP, GZIP, ZSTD)) or is_tar(start)


def whole(stream: IO[bytes], limit: int) -> IO[bytes]:
    """Copies the stream into memory and closes it. Raises Unreadable if it is over `limit` bytes."""
    with stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise Unreadable("too_large")
    return io.BytesIO(data)


def peek(stream: IO[bytes]) -> bytes:
    """Returns the stream's first bytes and rewinds it."""
    stream.seek(0)
    start = stream.read(512)
    stream.seek(0)
    return start


def is_tar(start: bytes) -> bool:
    return start[257:263] in (b"ustar\0", b"ustar ")
