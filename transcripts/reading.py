"""Reads files, folders and uploads into one extract."""

import os
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import structs

from transcripts.exclusion.folders import any_within
from transcripts.exclusion.mentions import hide_names
from transcripts.extract import Extract, Skipped
from transcripts.files.archives import is_litter
from transcripts.files.reader import Automated, FileReader, FileResult, Survey, skip
from transcripts.merge import merge
from transcripts.scrub import Scrubber
from transcripts.selection import Selection
from transcripts.session import Session, Tokens, tokens_of

Progress = Callable[[int, int], None]

_BYTES_PER_PROCESS = 20_000_000  # for less, starting a process costs more than it saves
# A refusal for size has to stay quick, so such a file is not searched for secrets either.
_OVERSIZED = {"too_large", "too_dense", "unpacks_too_large", "too_many_files", "too_many_lines"}


def read_paths(
    paths: Sequence[Path],
    selection: Selection,
    scrubber: Scrubber,
    *,
    found: bool = False,
    processes: int = 1,
) -> Extract:
    """Reads files, folders and archives. A session with any turn in the period is kept whole.

    `found` says that the paths come from discovery, so that each counts as one file of a folder.
    """
    return read_and_survey(paths, selection, scrubber, found=found, processes=processes)[0]


def survey_paths(paths: Sequence[Path], selection: Selection, scrubber: Scrubber, *, found: bool) -> Survey:
    """Returns the projects and folders in the logs. It parses them, but saves the cost of scrubbing."""
    return read_and_survey(paths, selection, scrubber, found=found, survey_only=True)[1]


def read_and_survey(
    paths: Sequence[Path],
    selection: Selection,
    scrubber: Scrubber,
    progress: Progress | None = None,
    *,
    found: bool = False,
    processes: int = 1,
    survey_only: bool = False,
    cache: Path | None = None,
    done: Collection[Path] = (),
) -> tuple[Extract, Survey]:
    """Reads all the files but those in `done`.

    `cache` is a folder in which to keep what each log gave, so that only changed ones are read again.
    """
    listing = FileResult()
    files = (
        dict.fromkeys(_recent(paths, selection, listing), False)
        if found
        else _list_files(paths, selection, listing)
    )
    files = {path: named for path, named in files.items() if path not in done}
    while True:
        reader, by_path = FileReader(selection, scrubber, survey_only=survey_only), {}
        if cache and files:
            from transcripts.files.cache import CachingReader

            reader = CachingReader(selection, scrubber, cache)
            by_path = reader.unchanged(files)
        survey = Survey(excluded_folders=dict(reader.exclusions.folders))
        changed = [(path, named) for path, named in files.items() if path not in by_path]
        by_path |= _read(reader, changed, processes, progress or (lambda *_: None))
        results = [listing, *(by_path[path] for path in files)]
        for result in results:
            survey.add(result.survey)
        # A later log may show that a folder which was read is an excluded project's worktree.
        learnt = survey.excluded_folders.keys() - dict(selection.excluded_folders)
        if not any(any_within(survey.folders, folder) for folder in learnt):
            return _build_extract(results, selection, scrubber), survey
        selection = structs.replace(selection, excluded_folders=tuple(survey.excluded_folders.items()))


def files_in(paths: Sequence[Path]) -> list[Path]:
    """Returns the paths, with each folder replaced by its files."""
    return list(_list_files(paths, Selection(), FileResult()))


def _list_files(paths: Sequence[Path], selection: Selection, listing: FileResult) -> dict[Path, bool]:
    """Returns each file, and whether the person named it rather than its folder."""
    files: dict[Path, bool] = {}
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (never raises)
            inside = list(_walk(path, listing))
            files |= dict.fromkeys(_recent(inside, selection, listing), False)
            if not inside:
                listing.skipped.append(skip(str(path), "empty"))
        else:
            files[path] = True
    return files


def read_uploads(files: Iterable[tuple[str, bytes]], scrubber: Scrubber) -> Extract:
    """Reads uploaded files, given as name and content.

    `redacted` also counts unmistakable secrets in what is not kept, as the platform has the original.
    """
    from transcripts.files.upload_secrets import search_upload
    from transcripts.scrub.unmistakable import Search

    reader, search, results = FileReader(Selection(), scrubber), Search(), []
    for name, data in files:
        results.append(result := reader.upload(name, data))
        if result.finished or _OVERSIZED.isdisjoint(one.cause for one in result.skipped):
            search_upload(data, search)
    extract = _build_extract(results, Selection(), scrubber)
    extract.redacted = dict(sorted((Counter(extract.redacted) | search.found).items()))
    return extract


def _read(
    reader: FileReader, files: list[tuple[Path, bool]], processes: int, progress: Progress
) -> dict[Path, FileResult]:
    results: dict[int, FileResult] = {}
    if processes > 1:
        sizes = {path: _size(path) for path, _ in files}
        processes = min(processes, len(files), sum(sizes.values()) // _BYTES_PER_PROCESS)
        files = sorted(files, key=lambda file: -sizes[file[0]])  # so that the processes end together
    if processes > 1:
        from transcripts.files.workers import read_shared

        results = read_shared(reader, files, processes - 1, lambda done: progress(done, len(files)))
    for place, file in enumerate(files):
        if place not in results:
            progress(place, len(files))
            results[place] = reader.path(*file)
    progress(len(files), len(files))
    return {files[place][0]: result for place, result in results.items()}


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _walk(folder: Path, listing: FileResult) -> Iterator[Path]:
    def refused(error: OSError) -> None:
        listing.skipped.append(skip(str(error.filename), "unreadable"))

    for root, folders, names in os.walk(folder, onerror=refused):
        folders[:] = sorted(name for name in folders if not is_litter(name))
        paths = (Path(root, name) for name in sorted(names) if not is_litter(name))
        # A pipe or a device in a folder would never end.
        yield from (path for path in paths if os.path.isfile(path))  # noqa: PTH113 (never raises)


def _recent(paths: Sequence[Path], selection: Selection, listing: FileResult) -> Sequence[Path]:
    """Returns the files last written in or after the period. Older ones cannot hold any of it."""
    if selection.since is None or (since := selection.since.timestamp()) > time.time():
        return paths
    recent = [path for path in paths if _modified_at(path) >= since]
    listing.unselected += len(paths) - len(recent)
    return recent


def _modified_at(path: Path) -> float:
    try:
        # A database's newest rows may lie in a journal beside it.
        return time.time() if path.suffix in (".vscdb", ".db") else path.stat().st_mtime
    except OSError:
        return time.time()


def _build_extract(results: list[FileResult], selection: Selection, scrubber: Scrubber) -> Extract:
    """Merges the files' results into one extract."""
    extract = Extract()
    finished = [one for result in results for one in result.finished]
    automated = {(one.id, one.at): one for result in results for one in result.automated}
    merged = merge(one.session for one in finished)
    _add_subagent_tokens(merged, automated.values())
    # Projects were chosen while they had their real names.
    period = structs.replace(selection, projects=())
    extract.sessions = [
        hide_names(session, selection.excluded) for session in merged if period.wants(session)
    ]
    extract.automated = len(automated)
    extract.unselected = len(merged) - len(extract.sessions)

    found: dict[str, Counter[str]] = {session.id: Counter() for session in extract.sessions}
    for one in finished:
        if one.session.id in found:
            found[one.session.id] |= Counter(one.found)
            extract.dropped += one.dropped
    redacted = sum(found.values(), Counter[str]())

    skipped = []
    for result in results:
        skipped += result.skipped
        extract.unselected += result.unselected
        extract.reaching += result.reaching
        extract.unknown_records += result.unknown_records
        for earlier in result.extracts:
            skipped += earlier.skipped
            redacted += Counter(earlier.redacted)
            extract.automated += earlier.automated
            extract.unknown_records += earlier.unknown_records
            extract.dropped += earlier.dropped
    extract.redacted = dict(sorted(redacted.items()))
    if skipped:
        scrubbed = scrubber.texts([one.file for one in skipped]).texts
        extract.skipped = [Skipped(name, one.cause) for name, one in zip(scrubbed, skipped, strict=True)]
    return extract


def _add_subagent_tokens(sessions: list[Session], automated: Iterable[Automated]) -> None:
    by_id = {session.id: session for session in sessions}
    for one in automated:
        parent = by_id.get(one.parent)
        if parent and one.tokens != Tokens():
            before = (
                turn for turn in reversed(parent.prompts) if not (turn.at and one.at) or turn.at <= one.at
            )
            prompt = next(before, parent.turns[0])
            prompt.tokens = (prompt.tokens or Tokens()) + one.tokens
            parent.tokens = tokens_of(parent.turns)
