"""Searches a raw upload for secrets, since the chat platform keeps the whole, unscrubbed file."""

import io
from contextlib import suppress
from functools import partial

from transcripts import limits
from transcripts.extract import Unreadable
from transcripts.files import archives, unpacking
from transcripts.log import Log
from transcripts.scrub.unmistakable import Search

_BATCH_BYTES = 1 << 16


def search_upload(data: bytes, search: Search) -> None:
    _search(partial(io.BytesIO, data), search, archives.Allowance(), 0)


def _search(opener: archives.Opener, search: Search, allowance: archives.Allowance, depth: int) -> None:
    # Reading the file for its sessions has met any of these faults already, and has named it.
    faults = (Unreadable, OSError, ValueError, NotImplementedError)
    with suppress(*faults), opener() as stream:
        if not archives.is_packed(archives.peek(stream)):
            text = Log("", stream).in_utf8()
            while lines := text.read(_BATCH_BYTES) + text.readline(limits.LINE_BYTES):
                search.read(lines)
        elif depth < limits.ARCHIVE_DEPTH:
            for _, open_member in unpacking.members(stream, depth, allowance, archives.is_system_file):
                _search(open_member, search, allowance, depth + 1)
