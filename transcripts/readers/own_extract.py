"""Our own extract, as `retrocoach extract --format json` prints it."""

from collections.abc import Mapping
from typing import get_args

import msgspec
from msgspec import Raw

from transcripts.controls import printable
from transcripts.draft import moment
from transcripts.extract import VERSION, Cause, Extract, Unreadable
from transcripts.readers import loose
from transcripts.scrub import KINDS
from transcripts.session import Tokens


def recognises_document(fields: Mapping[str, Raw]) -> bool:
    return "version" in fields and "sessions" in fields


def read_document(document: bytes) -> Extract:
    fields = loose.fields(loose.parsed(document))
    if loose.count(fields, "version") > VERSION:
        raise Unreadable("newer_extract")
    # It may come from anywhere, so no free text is taken over that would not be scrubbed.
    fields["skipped"] = [
        {
            "file": printable(loose.text(one, "file")),
            "cause": cause if cause in get_args(Cause) else "unknown_format",
        }
        for one in loose.items(fields, "skipped")
        for cause in [one.get("cause")]
    ]
    fields["redacted"] = {kind: n for kind in KINDS if (n := loose.count(fields, "redacted", kind))}
    fields |= {name: loose.count(fields, name) for name in ("automated", "unknown_records", "dropped")}
    try:
        extract = msgspec.convert(fields, Extract)
    except msgspec.ValidationError:
        raise Unreadable("damaged") from None
    for session in extract.sessions:
        session.turns = [turn for _, turn in sorted({turn.n: turn for turn in session.turns}.items())]
        session.tokens = _plausible(session.tokens)
        session.written_at = session.written_at and moment(session.written_at.isoformat())
        for turn in session.turns:
            if not loose.number(turn.n):
                raise Unreadable("damaged")
            turn.tokens, turn.output_size = _plausible(turn.tokens), loose.number(turn.output_size)
            turn.at = turn.at and moment(turn.at.isoformat())
    return extract


def _plausible(tokens: Tokens | None) -> Tokens | None:
    return tokens and Tokens(*map(loose.number, msgspec.structs.astuple(tokens)))
