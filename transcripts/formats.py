"""Chooses a file's reader by its content, never by its name."""

from itertools import islice

import msgspec
from msgspec import Raw

from transcripts.draft import Draft
from transcripts.extract import Extract, Unreadable
from transcripts.log import Log
from transcripts.readers import claude_code

_FIELDS = msgspec.json.Decoder(dict[str, Raw])


def read(log: Log) -> list[Draft] | Extract:
    if not log.head.strip():
        raise Unreadable("empty")
    for record in islice(log.records(_FIELDS), 200):
        if claude_code.recognises(record):
            log.unknown_records = 0
            return claude_code.read(log)
    raise Unreadable("unknown_format")
