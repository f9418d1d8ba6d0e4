"""Opens archives and compressed files in memory. Nothing is unpacked to disk."""

import gzip
import io
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, TYPE_CHECKING, cast

import zstandard

from transcripts import limits
from transcripts.extract import Unreadable

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

BUFFER_BYTES = 1 << 20

Opener = Callable[[], IO[bytes]]
Unwanted = Callable[[str], bool]

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_GZIP = b"\x1f\x8b"
_ZSTD = b"\x28\xb5\x2f\xfd"
_SYSTEM_FILES = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", "node_modules", ".venv"}
_TOOL_OUTPUT = {"tool-results", "agent-tools"}  # may itself be someone's log
_CREDENTIALS = {"auth.json", "mcp-auth.json", ".credentials.json", "oauth_creds.json", "secrets.json", ".env"}
_SAMPLE_BYTES = 100 * limits.MB  # unpacked before the whole size is projected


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
    return start.startswith((*_ZIP, _GZIP, _ZSTD)) or _is_tar(start)


def members(
    stream: IO[bytes], allowance: Allowance, unwanted: Unwanted = is_litter
) -> Iterator[tuple[str, Opener]]:
    """Yields each file's name and a function that opens it. A single compressed file has an empty name.

    Stated sizes are checked before anything is unpacked.
    """
    start = peek(stream)
    if start.startswith(_ZIP):
        yield from _zip_members(stream, allowance, unwanted)
        return
    if _is_tar(start):
        yield from _tar_members(stream, allowance, unwanted)
        return
    unpacking = _decompressed(stream, start, allowance.size)
    stream = io.BufferedReader(unpacking, BUFFER_BYTES)
    if _is_tar(peek(stream)):
        yield from _tar_members(stream, allowance, unwanted)
    else:
        yield "", lambda: stream
        allowance.size -= unpacking.furthest


def buffer_if_nested(stream: IO[bytes], depth: int) -> IO[bytes]:
    """Loads a nested archive into memory. An archive is read back and forth, which is slow inside another."""
    return whole(stream, limits.DOCUMENT_BYTES) if depth else stream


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


@contextmanager
def report_damage() -> Iterator[None]:
    """Turns the archive libraries' errors into Unreadable("damaged")."""
    try:
        yield
    except (
        zipfile.BadZipFile,
        tarfile.TarError,
        gzip.BadGzipFile,
        zlib.error,
        zstandard.ZstdError,
        EOFError,
    ):
        raise Unreadable("damaged") from None


def _is_tar(start: bytes) -> bool:
    return start[257:263] in (b"ustar\0", b"ustar ")


def _zip_members(stream: IO[bytes], allowance: Allowance, unwanted: Unwanted) -> Iterator[tuple[str, Opener]]:
    # Listing a zip builds an object per entry, so the size of its directory is looked at first.
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - (1 << 16) - 22))
    _, found, end = stream.read().rpartition(_ZIP[1])
    if found and int.from_bytes(end[8:12], "little") > 1_000 * limits.FILE_COUNT:
        raise Unreadable("too_many_files")
    with zipfile.ZipFile(stream) as archive:
        files = [info for info in archive.infolist() if not info.is_dir() and not unwanted(info.filename)]
        allowance.take(sum(info.file_size for info in files), len(files))
        for info in sorted(files, key=lambda info: info.filename):
            yield info.filename, partial(_open_zipped, archive, info)


def _open_zipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & 1:
        raise Unreadable("encrypted")
    # The standard library unpacks the other methods without a bound on memory.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("damaged")
    # zipfile itself stops at the stated size.
    return io.BufferedReader(_Rewindable(partial(archive.open, info)), BUFFER_BYTES)


def _tar_members(stream: IO[bytes], allowance: Allowance, unwanted: Unwanted) -> Iterator[tuple[str, Opener]]:
    with tarfile.open(fileobj=stream, mode="r:", tarinfo=_BoundedTarInfo) as archive:
        files = []
        for count, info in enumerate(archive):
            wanted = info.isfile() and not unwanted(info.name)
            allowance.take(info.size, wanted)
            if count > 5 * limits.FILE_COUNT:
                raise Unreadable("too_many_files")
            if wanted:
                files.append(info)
        for info in files:
            yield info.name.removeprefix("./"), partial(_open_tarred, archive, info)


class _BoundedTarInfo(tarfile.TarInfo):
    """A tar header that refuses oversized metadata."""

    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        # A long name or a list of attributes is read whole, however large it claims to be.
        if not self.isfile() and self.size > BUFFER_BYTES:
            raise Unreadable("damaged")
        return cast(tarfile.TarInfo, super()._proc_member(archive))  # type: ignore[misc]


def _open_tarred(archive: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
    member = cast(IO[bytes], archive.extractfile(info))
    # Going back in a compressed stream unpacks it again from its start, so small files stay in memory.
    return io.BytesIO(member.read()) if info.size <= limits.LINE_BYTES else member


def _decompressed(stream: IO[bytes], start: bytes, limit: int) -> "_Rewindable":
    def reopen() -> IO[bytes]:
        stream.seek(0)
        if start.startswith(_GZIP):
            return cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb"))
        return zstandard.ZstdDecompressor().stream_reader(stream, read_across_frames=True, closefd=False)

    def check(unpacked: int) -> None:
        # Finding the size takes as long as unpacking, so what is projected far too large is refused early.
        projected_size = unpacked * packed // max(1, stream.tell()) if unpacked > _SAMPLE_BYTES else 0
        if unpacked > limit or projected_size > 1.5 * limit:
            raise Unreadable("unpacks_too_large")

    if start.startswith(_ZSTD) and zstandard.frame_content_size(start) > limit:
        raise Unreadable("unpacks_too_large")
    packed = stream.seek(0, io.SEEK_END)
    return _Rewindable(reopen, check)


class _Rewindable(io.RawIOBase):
    """A decompressing stream that can seek. `check` is told how much has been unpacked."""

    def __init__(self, reopen: Opener, check: Callable[[int], None] | None = None) -> None:
        self._reopen, self._check = reopen, check
        self._stream, self._position = reopen(), 0
        self.furthest = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._next(len(view))
        view[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        goal = offset if whence == io.SEEK_SET else self._position + offset
        if goal < self._position:
            self._stream, self._position = self._reopen(), 0
        while self._position < goal and self._next(goal - self._position):
            pass
        return self._position

    def _next(self, size: int) -> bytes:
        data = self._stream.read(min(size, BUFFER_BYTES))
        self._position += len(data)
        self.furthest = max(self.furthest, self._position)
        if self._check:
            self._check(self._position)
        return data
