"""Finds and reads this computer's logs, and warns of whatever is left out."""

import os
import sys
import time
from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from bot.errors import CommandError
from bot.local import exclusion
from bot.local.choices import among
from bot.local.console import warn
from coach_prompts.skipped import explain
from coach_prompts.texts import Catalogue
from transcripts import limits
from transcripts.extract import Extract, Skipped
from transcripts.files.discovery import Place, project_places, usual_places
from transcripts.files.reader import Survey
from transcripts.reading import read_and_survey, survey_paths
from transcripts.scrub import Scrubber
from transcripts.selection import Selection

_MAX_NAMES_LISTED = 10
_SECONDS_BEFORE_PROGRESS = 0.5  # sooner it would only flicker, and its text is slow to load
_MAX_PROCESSES = 3  # each may load the secret scanner, so more would cost too much memory


def load(
    paths: Sequence[Path] | None, selection: Selection, scrubber: Scrubber, cache: Path | None = None
) -> Extract:
    return load_and_survey(paths, selection, scrubber, cache)[0]


def load_and_survey(
    paths: Sequence[Path] | None, selection: Selection, scrubber: Scrubber, cache: Path | None = None
) -> tuple[Extract, Survey]:
    """Reads the given logs, or else those in the usual folders. Stops if none is readable.

    Readable logs outside the selection give no sessions.
    """
    extract, survey = read(
        paths or find_or_stop(selection), selection, scrubber, found=not paths, cache=cache
    )
    if not _is_readable(extract):
        raise CommandError("logs-nothing-readable")
    if not extract.sessions and extract.unselected:
        _explain_empty(paths, selection, scrubber)
    elif not extract.sessions:
        warn("logs-only-automated")
    return extract, survey


def read(
    paths: Sequence[Path],
    selection: Selection,
    scrubber: Scrubber,
    *,
    found: bool,
    cache: Path | None = None,
    done: Collection[Path] = (),
) -> tuple[Extract, Survey]:
    """Reads the logs, shows progress and says what was left out. `found` means that nobody named them."""

    _keep_freed_memory()
    progress = partial(_show_progress, time.monotonic()) if sys.stderr.isatty() else None
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    processes = min(cores, _MAX_PROCESSES)
    extract, survey = read_and_survey(
        paths, selection, scrubber, progress, found=found, processes=processes, cache=cache, done=done
    )
    exclusion.hide_paths(extract, selection.excluded)
    if not found and (count := exclusion.drop_scrubbed(extract, selection.excluded, scrubber)):
        warn("projects-look-excluded", count=count)
    if extract.skipped:
        extract.skipped = _report_skipped(extract.skipped, every=not _is_readable(extract))
    if extract.unknown_records:
        warn("logs-unknown-records", count=extract.unknown_records)
    if extract.reaching:
        warn("projects-reached", count=extract.reaching)
    if extract.dropped:
        warn("logs-dropped", count=extract.dropped)
    warn_of_look_alikes(survey.look_alikes)
    return extract, survey


def _keep_freed_memory() -> None:
    """Stops glibc from giving memory back after each log, only to ask for it again page by page.

    It keeps twice as much as the largest block that was freed. This one is never touched, so it is free.
    """
    bytes(8 * limits.MB)


def warn_of_look_alikes(names: Collection[str]) -> None:
    if names:
        warn("projects-look-alikes", names=", ".join(sorted(names)))


def _is_readable(extract: Extract) -> bool:
    return bool(extract.sessions or extract.automated or extract.unselected)


def _explain_empty(paths: Sequence[Path] | None, selection: Selection, scrubber: Scrubber) -> None:
    """Says which of the period, `--project` and the exclusions left nothing."""

    there = []
    if selection.projects:
        files = paths or find(selection)
        there = sorted(
            survey_paths(files, replace(selection, projects=()), scrubber, found=not paths).projects
        )
    if there and (unknown := [name for name in selection.projects if not among(name, there)]):
        warn("projects-unknown", name=", ".join(unknown), names=", ".join(there[:_MAX_NAMES_LISTED]))
        return
    warn("logs-none-selected")
    if selection.excluded:
        warn("projects-some-excluded", count=len(selection.excluded))


def find(selection: Selection) -> list[Path]:
    """Returns the logs in the agents' usual folders."""

    found = (path for place in places() for path in place.files())
    return [path for path in found if not exclusion.is_in_excluded(path, selection.excluded)]


def places() -> list[Place]:
    """Returns the folders in which agents keep their logs."""
    return [*usual_places(os.environ, Path.home()), *project_places(Path.cwd())]


def find_or_stop(selection: Selection) -> list[Path]:
    if not (found := find(selection)):
        warn("logs-none-found")
        for place in places():
            warn("logs-place", agent=f"  {place.agent}", folder=str(place.folder))
        raise CommandError("logs-none-found-next")
    return found


def _report_skipped(skipped: list[Skipped], every: bool) -> list[Skipped]:
    """Warns of skipped files, of a few for each cause unless `every`. Returns them with their reasons."""
    catalogue = Catalogue()
    explained = [explain(one, catalogue) for one in skipped]
    for cause, count in Counter(one.cause for one in explained).items():
        named = [one for one in explained if one.cause == cause][: None if every else _MAX_NAMES_LISTED]
        for one in named:
            warn("logs-skipped", file=one.file, why=one.why)
        if count > len(named):
            warn("logs-skipped-more", count=count - len(named))
    return explained


def _show_progress(started: float, done: int, total: int) -> None:
    if time.monotonic() - started < _SECONDS_BEFORE_PROGRESS:
        return
    line = Catalogue().text("logs-reading", done=done, total=total)
    click.echo(f"\r{line}" if done < total else f"\r{' ' * len(line)}\r", err=True, nl=False)
