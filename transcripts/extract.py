"""The extract: scrubbed sessions in our own format, with an account of what was left out."""

from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec import Struct, structs

from transcripts.session import Session

VERSION = 1

Cause = Literal[
    "missing",
    "unreadable",
    "empty",
    "unknown_format",
    "newer_extract",
    "no_prompts",
    "automated",
    "damaged",
    "encrypted",
    "too_large",
    "too_dense",
    "unpacks_too_large",
    "too_many_files",
    "too_many_lines",
    "line_too_long",
    "nested_too_deep",
]


class Skipped(Struct, frozen=True):
    file: str
    cause: Cause
    why: str = ""  # the cause and the next step in words; coach_prompts.skipped fills it


class Extract(Struct):
    version: int = VERSION
    sessions: list[Session] = []
    skipped: list[Skipped] = []
    automated: int = 0  # scripted and sub-agent sessions that were left out
    unselected: int = 0  # logs and sessions outside the chosen period or projects
    reaching: int = 0  # those of them that are left out for reaching into an excluded project
    unknown_records: int = 0
    redacted: dict[str, int] = {}  # kind -> distinct values, counted within each session
    dropped: int = 0  # texts that were left out because scrubbing them failed


class Unreadable(Exception):
    """Raised when a file has to be skipped. It carries the cause, and no text of the file."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


def encode(extract: Extract) -> bytes:
    return msgspec.json.encode(extract)


def encode_in_pieces(extract: Extract) -> Iterator[bytes]:
    """Yields the same bytes a session at a time, which needs far less memory."""
    before, opening, after = encode(structs.replace(extract, sessions=[])).partition(b'"sessions":[')
    yield before + opening
    for place, session in enumerate(extract.sessions):
        yield b"," * bool(place) + msgspec.json.encode(session)
    yield after
