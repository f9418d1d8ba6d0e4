"""`retrocoach report`: checks what was asked for, and writes the report."""

import asyncio
import os
from pathlib import Path

import click
from tzlocal import get_localzone

from bot import wiring
from bot.errors import CommandError
from bot.local.console import warn
from bot.local.scrubbing import local_scrubber
from bot.settings.schema import Settings
from bot.terminal.folder_reviews import Period, review_folders
from bot.terminal.people_folders import name_of, people_in
from coach_prompts.texts import Catalogue
from reports.group import group_report, people_csv
from reports.phrases import Phrases
from reports.reviewer import reviewer_report
from storage.disk import write_private


def report_on_class(
    settings: Settings,
    periods: list[Period],
    output: Path | None,
    table: Path | None,
    *,
    for_reviewer: bool,
    cache: bool,
) -> None:
    """Reviews everyone, and writes the group's or the reviewer's report. `table` gets the figures as CSV."""
    prompts, phrases = wiring.load_prompts(settings), Phrases(Catalogue(), get_localzone())
    for path in filter(None, (output, table)):  # before any model is paid
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise CommandError("report-no-such-place", file=str(path))
    done = asyncio.run(review_folders(settings, prompts, phrases, local_scrubber(), periods, cache=cache))
    if not done.named:
        raise CommandError("report-nobody")
    if for_reviewer:
        page = reviewer_report(phrases, prompts.rubric, "", done.named, done.missing)
    else:
        page = group_report(phrases, prompts.rubric, "", done.totals, done.named, done.missing)
    write_report(page, output)
    if table:
        # Excel needs the byte-order mark to read names that are not ASCII.
        write_report(people_csv(prompts.rubric, done.named), table, "utf-8-sig")
    costs = [one.review.cost for one in done.named]
    if calls := sum(cost.calls for cost in costs):
        warn("report-cost", calls=calls, usd=f"{sum(cost.usd for cost in costs):.2f}")


def make_periods(folders: list[Path], names: list[str], assignments: list[Path]) -> list[Period]:
    """Pairs each folder with its name and assignment. Raises CommandError if they do not match up."""
    if len(names) not in (0, len(folders)):
        raise CommandError("report-period-count")
    if len(assignments) not in (0, 1, len(folders)):
        raise CommandError("report-assignment-count")
    folders = [folder.resolve() for folder in folders]
    names = names or [name_of(folder) for folder in folders]
    for folder, name in zip(folders, names, strict=True):
        if names.count(name) > 1:
            raise CommandError("report-period-twice", period=name)
        if not people_in(folder):
            raise CommandError("report-no-people", folder=str(folder))
    texts = []
    for path in assignments:
        try:
            texts.append(path.read_text(encoding="utf-8-sig"))
        except UnicodeError:
            raise CommandError("report-not-text", file=str(path)) from None
    if len(texts) < len(folders):
        texts = (texts or [""]) * len(folders)
    return list(map(Period, names, folders, texts))


def write_report(text: str, path: Path | None, encoding: str = "utf-8") -> None:
    """Writes to the file, or to standard output if there is none."""
    data = text.encode(encoding, errors="replace")
    if path is None:
        click.echo(data, nl=False)
        return
    try:
        if path.exists() and not path.is_file():  # a pipe or a device
            path.write_bytes(data)
        else:
            write_private(path.resolve(), data)
    except OSError as error:
        raise CommandError("report-cannot-write", file=str(path), why=error.strerror or "") from None
    warn("report-written", file=str(path))
