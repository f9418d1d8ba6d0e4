"""Chooses a file's reader by its content, never by its name."""

import io
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import islice
from types import ModuleType

import msgspec
from msgspec import Raw

from transcripts.draft import Draft
from transcripts.extract import Extract, Unreadable
from transcripts.log import Log, repair_json
from transcripts.readers import own_extract
from transcripts.retros import without_retros

# Modules of transcripts.readers, in the order in which they are tried. Each is imported when its turn comes.
_BY_RECORD = (
    *("claude_code", "codex", "qwen", "cursor_transcript", "gemini", "copilot"),
    *("copilot_cli", "pi", "droid", "antigravity", "kiro", "windsurf", "cline_tasks", "history"),
)
_BY_DOCUMENT = ("gemini", "copilot", "opencode", "cline", "amp")
_BY_TEXT = ("aider", "specstory", "cursor_export", "cursor_transcript", "scrollback", "labelled", "opencode")
_BY_DATABASE = ("cursor_database", "opencode_database")
_MAX_LINES_TRIED = 20_000
_MAX_STRAY_LINES = 3  # a title, or the torn first line of a file's tail

_FIELDS = msgspec.json.Decoder(dict[str, Raw])
_DOCUMENT: msgspec.json.Decoder[dict[str, Raw] | list[Raw]] = msgspec.json.Decoder(dict[str, Raw] | list[Raw])


def read(log: Log) -> list[Draft] | Extract:
    content = _read_any(log)
    return content if isinstance(content, Extract) else without_retros(content)


def is_conversation(text: str) -> bool:
    """Says whether the text is in one of the plain-text formats, as a pasted conversation is."""
    return "\n" in text and any(reader.recognises_text(text.lstrip()) for reader in map(_reader, _BY_TEXT))


def _read_any(log: Log) -> list[Draft] | Extract:
    if log.opening.startswith("SQLite format 3\0"):
        return _read_database(log)
    if (drafts := _read_records(log)) is not None:
        return drafts
    head = log.head().lstrip()
    if head.startswith(("{", "[")) and head[1:].lstrip().startswith(('"', "{", "[")):
        return _read_document(log)
    for reader in map(_reader, _BY_TEXT):
        if reader.recognises_text(head):
            return list(reader.read_text(log))
    raise Unreadable("unknown_format" if head or "\0" in log.opening else "empty")


@cache
def _reader(name: str) -> ModuleType:
    return import_module(f"transcripts.readers.{name}")


def _read_database(log: Log) -> list[Draft]:
    with _reader("database").opened(log) as database:
        for reader in map(_reader, _BY_DATABASE):
            if reader.recognises_database(database):
                return list(reader.read_database(database, log))
    raise Unreadable("unknown_format")


def _read_records(log: Log) -> list[Draft] | None:
    for record in _first_records(log):
        for reader in map(_reader, _BY_RECORD):
            if reader.recognises(record):
                return list(reader.read(log))
    return None


def _first_records(log: Log) -> Iterator[dict[str, Raw]]:
    if "\0" in log.opening:
        return
    strays = 0
    for line in filter(bytes.strip, islice(log.lines(), _MAX_LINES_TRIED)):
        try:
            yield _FIELDS.decode(line if line.startswith(b"{") else repair_json(line))
        except (ValueError, RecursionError):
            strays += 1
            if strays > _MAX_STRAY_LINES:
                return


def _read_document(log: Log) -> list[Draft] | Extract:
    document = log.document()
    try:
        content = _DOCUMENT.decode(document)
    except ValueError:
        if next(_first_records(log), None) is not None:
            raise Unreadable("unknown_format") from None  # whole lines of something else
        content = _DOCUMENT.decode(repair_json(document))
    if isinstance(content, list):  # JSONL that was saved as one array
        lines = b"\n".join(msgspec.json.format(record, indent=-1) for record in content)
        if (drafts := _read_records(Log(log.name, io.BytesIO(lines), log.path))) is not None:
            return drafts
    elif own_extract.recognises_document(content):
        return own_extract.read_document(document)
    else:
        for reader in map(_reader, _BY_DOCUMENT):
            if reader.recognises_document(content):
                return list(reader.read_document(document, log))
    raise Unreadable("unknown_format")
