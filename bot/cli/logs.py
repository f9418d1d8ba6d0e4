"""What the commands that read logs share: their options, and loading with warnings."""

import getpass
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from coach_prompts.words import Value
    from transcripts.extract import Extract, Skipped
    from transcripts.scrub import Scrubber
    from transcripts.selection import Selection

DEFAULT_DAYS = 14
_NAMED_PER_CAUSE = 10
_MOST_PROCESSES = 3  # each may load the secret scanner, so more would cost too much memory

Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="PATH",
        help="Logs, folders or archives, read whatever their dates. Without any, the agents' usual folders.",
        show_default=False,
        readable=False,  # one file that cannot be read is skipped, and does not stop the others
    ),
]
Days = Annotated[
    int | None,
    typer.Option("--days", min=1, metavar="N", help=f"The last N days. Without a PATH, {DEFAULT_DAYS}."),
]
Since = Annotated[
    datetime | None, typer.Option("--since", formats=["%Y-%m-%d"], metavar="DATE", help="The first day.")
]
Until = Annotated[
    datetime | None, typer.Option("--until", formats=["%Y-%m-%d"], metavar="DATE", help="The last day.")
]
All = Annotated[bool, typer.Option("--all", help="Every log, however old.")]
Projects = Annotated[
    list[str] | None, typer.Option("--project", metavar="NAME", help="Only this project. May be repeated.")
]
Excluded = Annotated[
    list[str] | None, typer.Option("--exclude", metavar="NAME", help="Not this project. May be repeated.")
]


def choose(
    paths: Sequence[Path] | None,
    days: int | None,
    since: datetime | None,
    until: datetime | None,
    all: bool,
    projects: Sequence[str] | None,
    excluded: Sequence[str] | None,
    *,
    automated: bool = False,
) -> "Selection":
    """Dates are whole local days. `--days` counts back from the end of `--until`, or from now."""
    from transcripts.selection import Selection

    if (all and (days or since or until)) or (days and since):
        _stop("logs-one-period")
    if since and until and since > until:
        _stop("logs-period-backwards")
    if not (paths or all or since or until):
        days = days or DEFAULT_DAYS
    try:
        start = datetime.combine(since, time()).astimezone() if since else None
        end = datetime.combine(until + timedelta(days=1), time()) if until else None
        if days:
            start = ((end or datetime.now()) - timedelta(days=days)).astimezone()  # noqa: DTZ005 (local)
        end = end and end.astimezone()
    except (OverflowError, ValueError, OSError):
        _stop("logs-period-out-of-range")
    return Selection(start, end, tuple(projects or ()), tuple(excluded or ()), automated)


def local_scrubber() -> "Scrubber":
    """A scrubber that knows this person's names, and the terms in RETROCOACH_REDACT."""
    from platformdirs import user_cache_path

    from transcripts.scrub import Scrubber

    names = []
    with suppress(OSError, KeyError, ImportError):  # a container's user may have no name
        names.append(getpass.getuser())
    with suppress(OSError, subprocess.TimeoutExpired):  # git need not be installed
        asked = ["git", "config", "--get", "user.name"]
        git = subprocess.run(asked, capture_output=True, stdin=subprocess.DEVNULL, timeout=5, check=False)
        names.append(git.stdout.decode(errors="replace").strip())
    terms = [term.strip() for term in os.environ.get("RETROCOACH_REDACT", "").split(",")]
    return Scrubber(
        names=tuple(filter(None, names)),
        terms=tuple(filter(None, terms)),
        cache_dir=user_cache_path("retrocoach"),
    )


def load(paths: Sequence[Path] | None, selection: "Selection", scrubber: "Scrubber") -> "Extract":
    """Exits with 2 when nothing is readable. Readable logs outside the selection give no sessions."""
    from transcripts.reading import read_paths

    progress = _show_progress if sys.stderr.isatty() else None
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    processes = min(cores, _MOST_PROCESSES)
    extract = read_paths(
        paths or _find(), selection, scrubber, progress, found=not paths, processes=processes
    )
    readable = bool(extract.sessions or extract.automated or extract.unselected)
    if extract.skipped:
        extract.skipped = _report(extract.skipped, every=not readable)
    if extract.unknown_records:
        _warn("logs-unknown-records", count=extract.unknown_records)
    if extract.dropped:
        _warn("logs-dropped", count=extract.dropped)
    if not readable:
        _stop("logs-nothing-readable")
    if not extract.sessions:
        _warn("logs-none-selected" if extract.unselected else "logs-only-automated")
    return extract


def _find() -> list[Path]:
    from transcripts.discovery import specstory_place, usual_places

    places = [*usual_places(os.environ, Path.home()), specstory_place(Path.cwd())]
    found = [path for place in places for path in place.files()]
    if not found:
        _warn("logs-none-found")
        for place in places:
            _warn("logs-place", agent=f"  {place.agent}", folder=str(place.folder))
        _stop("logs-none-found-next")
    return found


def _report(skipped: "list[Skipped]", every: bool) -> "list[Skipped]":
    from coach_prompts.skipped import explain
    from coach_prompts.words import Words

    words = Words()
    explained = [explain(one, words) for one in skipped]
    for cause, count in Counter(one.cause for one in explained).items():
        named = [one for one in explained if one.cause == cause][: None if every else _NAMED_PER_CAUSE]
        for one in named:
            _warn("logs-skipped", file=one.file, why=one.why)
        if count > len(named):
            _warn("logs-skipped-more", count=count - len(named))
    return explained


def _show_progress(done: int, total: int) -> None:
    from coach_prompts.words import Words

    line = Words().text("logs-reading", done=done, total=total)
    typer.echo(f"\r{line}" if done < total else f"\r{' ' * len(line)}\r", err=True, nl=False)


def _warn(key: str, **values: "Value") -> None:
    from coach_prompts.words import Words
    from transcripts.controls import printable

    typer.echo(printable(Words().text(key, **values)), err=True)


def _stop(key: str) -> NoReturn:
    _warn(key)
    raise typer.Exit(2)
