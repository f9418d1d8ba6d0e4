"""Keeps what each large log gave, so that a log which has not changed is not read again.

An entry holds only scrubbed text. It is encrypted under a key made from the log's own bytes and times, the
scrubber's names and terms, and this package's code. So it cannot be opened without the log, nor after
anything has changed that decides the result.
"""

import hashlib
import os
import stat
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from msgspec import Struct, structs

from transcripts.draft import Draft
from transcripts.files.reader import FileReader, FileResult, Survey
from transcripts.finish import Finished, digest
from transcripts.scrub import Scrubber
from transcripts.selection import Selection

MIN_BYTES = 16_384  # a smaller log is read about as quickly as its entry
SETTLED_SECONDS = 2  # a file's times may be this coarse, so a second write within it could go unseen
_KEY_BYTES = 4096  # from each end of the log, where its random ids are
_NONCE_BYTES = 12
# Their logs hold all that is read from them. Other agents keep parts in files beside the log.
_AGENTS = {"claude-code", "codex"}
_LIBRARIES = ("kingfisher_sdk", "phonenumbers")


class _Entry(Struct):
    result: FileResult
    # A worktree's project comes from git's files. This is a fingerprint of what those said, by folder.
    checkouts: dict[str, str]


_DECODER = msgspec.json.Decoder(_Entry)


class CachingReader(FileReader):
    """A FileReader that keeps its results in `folder`."""

    def __init__(self, selection: Selection, scrubber: Scrubber, folder: Path) -> None:
        super().__init__(selection, scrubber)
        self._folder = folder
        self._settings = ascii([_code_version(), scrubber.settings, selection.automated, Path.home()])
        self._earlier: dict[str, Finished] = {}  # of the file that is being read, by session

    def unchanged(self, files: Mapping[Path, bool]) -> dict[Path, FileResult]:
        """Returns the results of the files that need no reading."""
        # Exclusions are told from a session's unscrubbed commands. Then an entry saves only the scrubbing.
        if self._selection.excluded:
            return {}
        results = {path: self._load(path, self._key(path, named)) for path, named in files.items()}
        return {path: result for path, result in results.items() if result and self._is_all_wanted(result)}

    def path(self, path: Path, named: bool) -> FileResult:
        key = self._key(path, named)  # before reading, as the log may grow meanwhile
        earlier = self._load(path, key)
        self._earlier = {one.session.id: one for one in earlier.finished} if earlier else {}
        result = super().path(path, named)
        with suppress(OSError):  # a full or read-only disk only costs time
            # An entry is out of date, or holds a session that has proved to be an excluded project's.
            if not earlier or result.survey.left_out or result.reaching:
                self._file(path).unlink(missing_ok=True)
            if key and not earlier and (entry := self._entry(result)):
                self._save(path, key, entry)
        return result

    def _finish(self, draft: Draft) -> Finished:
        return self._earlier.get(draft.id) or super()._finish(draft)

    def _is_all_wanted(self, result: FileResult) -> bool:
        selection = self._selection
        return (
            all(map(selection.allows, result.survey.projects))
            and all(selection.wants(one.session) for one in result.finished)
            and all(one.at and selection.covers(one.at) for one in result.automated)
        )

    def _entry(self, result: FileResult) -> _Entry | None:
        """Returns the entry for a result, unless it lacks a part of the log or holds an unscrubbed name."""
        sessions, projects = [one.session for one in result.finished], result.survey.projects
        dropped = any(one.dropped for one in result.finished)
        if result.skipped or result.extracts or result.unselected or dropped:
            return None
        if any(one.agent not in _AGENTS or one.via or one.project not in projects for one in sessions):
            return None
        folders = {_from_home(folder): folder for folder in result.survey.folders}
        names = [*projects, *folders, *(name for one in result.automated for name in (one.id, one.parent))]
        for name, scrubbed in zip(names, self._scrubber.texts(names).texts, strict=True):
            if scrubbed != name:
                folder = folders.get(name)
                if folder is None or os.path.lexists(folder) or self._in_main_checkout(folder):
                    return None
                del folders[name]  # it is on another computer
        if len({one.id for one in sessions}) < len(sessions):
            return None
        kept = structs.replace(result, survey=Survey(projects=projects))
        return _Entry(kept, {folder: self._checkout(folder) for folder in folders})

    def _checkout(self, folder: str) -> str:
        return digest(ascii(self._in_main_checkout(os.path.expanduser(folder))))  # noqa: PTH111

    def _key(self, path: Path, named: bool) -> bytes | None:
        """Returns the key of the log's entry, or None if it is to have none."""
        with suppress(OSError):
            status = path.stat()
            is_settled = max(status.st_mtime, status.st_ctime) + SETTLED_SECONDS <= time.time()
            if stat.S_ISREG(status.st_mode) and status.st_size >= MIN_BYTES and is_settled:
                stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino, named)
                with path.open("rb", buffering=0) as log:
                    start = log.read(_KEY_BYTES)
                    log.seek(-_KEY_BYTES, os.SEEK_END)
                    return hashlib.sha256(f"{self._settings} {stamp}".encode() + start + log.read()).digest()
        return None

    def _file(self, path: Path) -> Path:
        return self._folder / hashlib.sha256(bytes(path.absolute())).hexdigest()[:32]

    def _load(self, path: Path, key: bytes | None) -> FileResult | None:
        if key:
            with suppress(OSError, ValueError, InvalidTag):
                data = self._file(path).read_bytes()
                entry = _DECODER.decode(AESGCM(key).decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], None))
                if all(self._checkout(folder) == was for folder, was in entry.checkouts.items()):
                    return entry.result
        return None

    def _save(self, path: Path, key: bytes, entry: _Entry) -> None:
        """Writes the entry in place. One that is cut short or written twice at once fails to decrypt."""
        self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        nonce = os.urandom(_NONCE_BYTES)
        self._file(path).touch(mode=0o600)
        self._file(path).write_bytes(nonce + AESGCM(key).encrypt(nonce, msgspec.json.encode(entry), None))


def _from_home(folder: str) -> str:
    home = Path.home()
    return str("~" / Path(folder).relative_to(home)) if Path(folder).is_relative_to(home) else folder


@cache
def _code_version() -> str:
    """Returns a fingerprint of the code that reads and scrubs. A version misses an install from git."""
    own = sorted(path for path in Path(__file__).parents[1].rglob("*") if path.suffix in (".py", ".json"))
    # Their rules decide what is scrubbed too, and an upgrade writes all of their files anew.
    libraries = [os.stat(spec.origin) for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]  # noqa: PTH116
    stamps = ascii([sys.version, *(one.st_ctime_ns for one in libraries)]).encode()
    return hashlib.sha256(b"\0".join([stamps, *map(Path.read_bytes, own)])).hexdigest()
