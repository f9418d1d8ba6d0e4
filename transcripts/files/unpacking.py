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
from transcripts.files.archives import GZIP, ZIP, ZSTD, Allowance, Opener, is_litter, is_tar, peek, whole

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

Unwanted = Callable[[str], bool]
_Open = Callable[[], IO[bytes]]

_BUFFER_BYTES = 1 << 20
_SAMPLE_BYTES = 100 * limits.MB  # unpacked before the whole size is projected


def members(
    stream: IO[bytes], depth: int, allowance: Allowance, unwanted: Unwanted = is_litter
) -> Iterator[tuple[str, Opener]]:
    """Yields each file's name and a function that opens it. A single compressed file has an empty name.

    Stated sizes are checked before anything is unpacked. Damage raises Unreadable, also while a file is read.
    """
    if depth:  # an archive is read back and forth, which is slow inside another
        stream = whole(stream, limits.DOCUMENT_BYTES)
    with _report_damage():
        for name, open_member in _members(stream, allowance, unwanted):
            yield name, partial(_opened, open_member)


@contextmanager
def _opened(open_member: _Open) -> Iterator[IO[bytes]]:
    with _report_damage(), open_member() as stream:
        yield stream


def _members(stream: IO[bytes], allowance: Allowance, unwanted: Unwanted) -> Iterator[tuple[str, _Open]]:
    start = peek(stream)
    if start.startswith(ZIP):
        yield from _zip_members(stream, allowance, unwanted)
        return
    if is_tar(start):
        yield from _tar_members(stream, allowance, unwanted)
        return
    unpacking = _decompressed(stream, start, allowance.size)
    stream = io.BufferedReader(unpacking, _BUFFER_BYTES)
    if is_tar(peek(stream)):
        yield from _tar_members(stream, allowance, unwanted)
    else:
        yield "", lambda: stream
        allowance.size -= unpacking.furthest


@contextmanager
def _report_damage() -> Iterator[None]:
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


def _zip_members(stream: IO[bytes], allowance: Allowance, unwanted: Unwanted) -> Iterator[tuple[str, _Open]]:
    # Listing a zip builds an object per entry, so the size of its directory is looked at first.
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - (1 << 16) - 22))
    _, found, end = stream.read().rpartition(ZIP[1])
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
    return io.BufferedReader(_Rewindable(partial(archive.open, info)), _BUFFER_BYTES)


def _tar_members(stream: IO[bytes], allowance: Allowance, unwanted: Unwanted) -> Iterator[tuple[str, _Open]]:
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
        if not self.isfile() and self.size > _BUFFER_BYTES:
            raise Unreadable("damaged")
        return cast(tarfile.TarInfo, super()._proc_member(archive))  # type: ignore[misc]


def _open_tarred(archive: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
    member = cast(IO[bytes], archive.extractfile(info))
    # Going back in a compressed stream unpacks it again from its start, so small files stay in memory.
    return io.BytesIO(member.read()) if info.size <= limits.LINE_BYTES else member


def _decompressed(stream: IO[bytes], start: bytes, limit: int) -> "_Rewindable":
    def reopen() -> IO[bytes]:
        stream.seek(0)
        if start.startswith(GZIP):
            return cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb"))
        return zstandard.ZstdDecompressor().stream_reader(stream, read_across_frames=True, closefd=False)

    def check(unpacked: int) -> None:
        # Finding the size takes as long as unpacking, so what is projected far too large is refused early.
        projected_size = unpacked * packed // max(1, stream.tell()) if unpacked > _SAMPLE_BYTES else 0
        if unpacked > limit or projected_size > 1.5 * limit:
            raise Unreadable("unpacks_too_large")

    if start.startswith(ZSTD) and zstandard.frame_content_size(start) > limit:
        raise Unreadable("unpacks_too_large")
    packed = stream.seek(0, io.SEEK_END)
    return _Rewindable(reopen, check)


class _Rewindable(io.RawIOBase):
    """A decompressing stream that can seek. `check` is told how much has been unpacked."""

    def __init__(self, reopen: _Open, check: Callable[[int], None] | None = None) -> None:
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
        data = self._stream.read(min(size, _BUFFER_BYTES))
        self._position += len(data)
        self.furthest = max(self.furthest, self._position)
        if self._check:
            self._check(self._position)
        return data
