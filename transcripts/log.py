"""One file's content as lines or as text, within the limits."""

import io
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec

from transcripts import limits
from transcripts.controls import printable
from transcripts.extract import Unreadable

Record = TypeVar("Record")

_HEAD_BYTES = 1 << 19
_LONG_LINE_BYTES = 4_096
_COLOUR = re.compile(rb"\x1b\[[0-9;]*m")


class Log:
    """One file to be read.

    `stream` must be seekable, as the file is looked at before its reader is chosen.
    """

    def __init__(
        self, name: str, stream: IO[bytes], path: Path | None = None, since: datetime | None = None
    ) -> None:
        self.name = name
        self.path = path  # where it lies on disk, unless it was uploaded or packed
        self.since = since  # a reader may pass over sessions that ended before this, and count them
        self.unselected = 0
        self.unknown_records = 0
        self._broken = 0
        self._stream = stream
        start = stream.read(512)
        self._encoding = json.detect_encoding(start)
        self.opening = start.decode(self._encoding, "replace")

    def head(self) -> str:
        """Returns enough of the text to tell its format."""
        self._stream.seek(0)
        return printable(self._stream.read(_HEAD_BYTES).decode(self._encoding, "replace"))

    @property
    def location(self) -> str:
        """The whole path with forward slashes. Some formats name their project nowhere else."""
        location = os.path.abspath(self.path) if self.path else self.name  # noqa: PTH100
        return location.replace("\\", "/").encode(errors="replace").decode()

    def written_at(self) -> datetime | None:
        """Returns when the file was last written, if it lies on disk."""
        if not (self.path and self.path.is_file()):
            return None
        return datetime.fromtimestamp(int(self.path.stat().st_mtime), UTC)

    def in_utf8(self) -> IO[bytes]:
        """Returns the content from its start, in UTF-8."""
        stream = self._stream if self._encoding == "utf-8" else io.BytesIO(self.document())
        stream.seek(0)
        return stream

    def lines(self) -> Iterator[bytes]:
        """Yields the lines. Only a line feed ends one: other separators occur in records."""
        lines = iter(partial(self.in_utf8().readline, limits.LINE_BYTES + 1), b"")
        surely_within = min(limits.LINE_BYTES, limits.JSON_VALUES)
        for line in islice(lines, limits.LINE_COUNT):
            if len(line) > surely_within:
                if len(line) > limits.LINE_BYTES:
                    raise Unreadable("line_too_long")
                _check_density(line)
            yield line
        if next(lines, None):
            raise Unreadable("too_many_lines")

    def records(
        self, decoder: msgspec.json.Decoder[Record], shorten: Callable[[bytes], bytes] = bytes
    ) -> Iterator[Record]:
        """Yields the records, and counts the lines that hold none.

        `shorten` is given each long line, and may cut out what the reader has no use for.
        """
        decode = decoder.decode
        for line in self.lines():
            try:
                yield decode(shorten(line) if len(line) > _LONG_LINE_BYTES else line)
            except (ValueError, RecursionError):
                yield from self._recover(line, decoder)

    def _recover(self, line: bytes, decoder: msgspec.json.Decoder[Record]) -> list[Record]:
        """Returns the records of a line that is blank, coloured, holds several, or is not strict JSON."""
        with suppress(ValueError, RecursionError):
            return decoder.decode_lines(_COLOUR.sub(b"", line))
        self._broken += 1
        if self._broken > limits.BROKEN_LINES:
            raise Unreadable("damaged")
        with suppress(ValueError, RecursionError):
            return [decoder.decode(repair_json(line))]
        self.unknown_records += line.endswith(b"\n")  # or else it is still being written
        return []

    def document(self) -> bytes:
        data = _check_density(self.whole(limits.DOCUMENT_BYTES))
        return data if self._encoding == "utf-8" else data.decode(self._encoding, "replace").encode()

    def text(self) -> str:
        text = self.whole(limits.TEXT_BYTES).decode(self._encoding, "replace")
        if text.count("\n") > limits.LINE_COUNT:
            raise Unreadable("too_many_lines")
        return printable(text)

    def whole(self, limit: int) -> bytes:
        self._stream.seek(0)
        data = self._stream.read(limit + 1)
        if len(data) > limit:
            raise Unreadable("too_large")
        return data


def _check_density(data: bytes) -> bytes:
    """Returns the data, or raises Unreadable if it holds too many JSON values to decode safely."""
    if len(data) > limits.JSON_VALUES and sum(map(data.count, (b",", b"[", b"{"))) > limits.JSON_VALUES:
        raise Unreadable("too_dense")
    return data


def repair_json(record: bytes) -> bytes:
    """Rewrites a record as strict JSON.

    Agents written in JavaScript cut text in the middle of an emoji, which strict JSON forbids.

    Colour codes, left by a viewer such as `jq -C`, go too.
    """
    value: Any = json.loads(
        _COLOUR.sub(b"", record).decode(errors="replace"), strict=False, parse_constant=lambda _: None
    )
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")
