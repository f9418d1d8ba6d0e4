"""One file's content as lines or as text, within the limits."""

import io
import json
import os
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec

from transcripts import limits
from transcripts.controls import printable
from transcripts.extract import Unreadable

Record = TypeVar("Record")

HEAD_BYTES = 1 << 18


class Log:
    """`stream` must be seekable: a file is looked at before its reader is chosen."""

    def __init__(
        self, name: str, stream: IO[bytes], path: Path | None = None, since: datetime | None = None
    ) -> None:
        self.name = name
        self.path = path  # where it lies on disk, unless it was uploaded or packed
        self.since = since  # a reader may pass over sessions that ended before this, and count them
        self.unselected = 0
        self.unknown_records = 0
        self._stream = stream
        start = stream.read(HEAD_BYTES)
        self._encoding = json.detect_encoding(start)
        self.head = start.decode(self._encoding, "replace")

    @property
    def location(self) -> str:
        """The whole path with forward slashes. Some formats name their project nowhere else."""
        return (os.path.abspath(self.path) if self.path else self.name).replace("\\", "/")  # noqa: PTH100

    def lines(self) -> Iterator[bytes]:
        """UTF-8 lines, split at line feeds only: other line separators occur raw inside records."""
        stream = self._stream if self._encoding == "utf-8" else io.BytesIO(self.document())
        stream.seek(0)
        for count, line in enumerate(iter(partial(stream.readline, limits.LINE_BYTES + 1), b"")):
            if len(line) > limits.LINE_BYTES:
                raise Unreadable("line_too_long")
            if count >= limits.LINE_COUNT:
                raise Unreadable("too_many_lines")
            yield line

    def records(self, decoder: msgspec.json.Decoder[Record]) -> Iterator[Record]:
        """Each line that is a record. The others are counted, but for a last line still being written."""
        broken = 0
        for line in self.lines():
            try:
                yield decoder.decode(line)
            except (ValueError, RecursionError):
                if line.isspace():
                    continue
                broken += 1
                if broken > limits.BROKEN_LINES:
                    raise Unreadable("damaged") from None
                try:
                    yield decoder.decode(mended(line))
                except (ValueError, RecursionError):
                    self.unknown_records += line.endswith(b"\n")

    def document(self) -> bytes:
        data = self.whole(limits.DOCUMENT_BYTES)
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


def mended(record: bytes) -> bytes:
    """Agents written in JavaScript cut text in the middle of an emoji, which strict JSON forbids."""
    value: Any = json.loads(record.decode(errors="replace"))
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")
