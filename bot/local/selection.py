"""Turns a command's options and the remembered choices into a selection of logs."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import CommandError
from bot.local import logs
from bot.local.choices import Choices, among, joined, likely_typos, project_names, refuse_excluded, without
from bot.local.console import warn
from bot.local.files import home
from bot.local.scrubbing import local_scrubber
from storage import log_cache
from transcripts.reading import survey_paths
from transcripts.selection import Selection

DEFAULT_DAYS = 14  # the help of `--days` says so too


class SelectionOptions(Struct, frozen=True):
    """The period and projects, as given on the command line."""

    days: int | None = None
    since: datetime | None = None
    until: datetime | None = None
    all: bool = False
    projects: Sequence[str] = ()
    excluded: Sequence[str] = ()

    @property
    def has_period(self) -> bool:
        return bool(self.days or self.since or self.until or self.all)


def choose(
    paths: Sequence[Path] | None,
    options: SelectionOptions,
    *,
    automated: bool = False,
    every_project: bool = False,
) -> Selection:
    """Returns what to read. Raises CommandError for options that conflict or look misspelt.

    `--project` stands in for the remembered projects. Nothing overrides a remembered exclusion.
    """
    start, end = _period(options, has_paths=bool(paths))
    choices, wanted = Choices.load(), project_names(options.projects)
    refuse_excluded(wanted, choices.excluded)
    added = without(project_names(options.excluded), choices.excluded)
    choices.exclude(added)
    if survey_exclusions(added, choices, paths or ()):
        raise CommandError("projects-slip-stops")
    if choices.only and not (wanted or every_project):
        wanted = choices.only
        warn("projects-bound", names=", ".join(wanted))
    chosen = choices.selection()
    included = tuple(joined(chosen.included, wanted))
    return replace(
        chosen, since=start, until=end, projects=tuple(wanted), automated=automated, included=included
    )


def _period(options: SelectionOptions, *, has_paths: bool) -> tuple[datetime | None, datetime | None]:
    """Returns its start and end. Dates are whole local days. `--days` counts back from the end, or now."""
    days, since, until = options.days, options.since, options.until
    if (options.all and (days or since or until)) or (days and since):
        raise CommandError("logs-one-period")
    if since and until and since > until:
        raise CommandError("logs-period-backwards")
    if not (has_paths or options.has_period):
        days = DEFAULT_DAYS
    try:
        start = datetime.combine(since, time()).astimezone() if since else None
        end = datetime.combine(until + timedelta(days=1), time()) if until else None
        if days:
            start = ((end or datetime.now()) - timedelta(days=days)).astimezone()  # noqa: DTZ005 (local)
        return start, end and end.astimezone()
    except (OverflowError, ValueError, OSError):
        raise CommandError("logs-period-out-of-range") from None


def survey_exclusions(added: Sequence[str], choices: Choices, paths: Sequence[Path] = ()) -> bool:
    """Adds the folders of newly excluded projects to `choices`. Returns whether a name looks misspelt."""
    if not added:
        return False
    log_cache.clear(home())
    files, scrubber = paths or logs.find(Selection()), local_scrubber()
    every = survey_paths(files, Selection(), scrubber, found=not paths).projects
    left = survey_paths(files, replace(choices.selection(), projects=()), scrubber, found=not paths)
    choices.keep_folders(left.excluded_folders)
    misspelt = likely_typos([name for name in added if not among(name, every)], left.projects)
    for name, project in misspelt.items():
        warn("projects-slip", name=name, project=project)
    return bool(misspelt)
