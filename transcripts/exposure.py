"""What an upload gave away to the chat platform, which keeps the file whole."""

import io
from contextlib import suppress
from functools import partial

from transcripts import archives, limits
from transcripts.extract import Unreadable
from transcripts.log import Log
from transcripts.scrub.unmistakable import Search


def search_upload(data: bytes, search: Search) -> None:
    _search(partial(io.BytesIO, data), search, archives.Allowance(), 0)


def _search(opener: archives.Opener, search: Search, allowance: archives.Allowance, depth: int) -> None:
    # Reading the file for its sessions has met any of these faults already, and has named it.
    faults = (Unreadable, OSError, ValueError, NotImplementedError)
    with suppress(*faults), archives.damage_named(), opener() as stream:
        if not archives.is_packed(archives.peek(stream)):
            for lines in Log("", stream).batches():
                search.read(lines)
        elif depth < limits.ARCHIVE_DEPTH:
            for _, open_member in archives.members(
                archives.held(stream, depth), allowance, archives.is_foreign
            ):
                _search(open_member, search, allowance, depth + 1)
