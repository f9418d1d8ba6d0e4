"""The arguments and options that several commands share."""

import math
import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
COUNT = click.IntRange(min=1)
_DAY = click.DateTime(["%Y-%m-%d"])


class Number(click.FloatRange):
    """A number in a range. Click's own lets `nan` through, which no comparison fails."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


def _profile_name(_context: click.Context, _option: click.Parameter, name: str) -> str:
    if not re.fullmatch(r"\w[\w .-]{0,63}", name):
        raise click.BadParameter("use up to 64 letters, digits, spaces, dots and dashes")
    return name


with_profile = click.option(
    "--profile",
    default="default",
    metavar="NAME",
    callback=_profile_name,
    help="Keeps another person's history apart.",
)
with_notes_dir = click.option(
    "--notes-dir", type=FOLDER, metavar="DIR", help="Where the notes go. By default, a private folder."
)
with_save = click.option("--save", type=PATH, metavar="FILE", help="Also write it to this new file.")
with_cache = click.option(
    "--cache/--no-cache", default=True, help="Keep the model's answers, encrypted, and reuse them."
)
with_log_cache = click.option(
    "--cache/--no-cache",
    default=True,
    help="Keep what the agents' folders gave, scrubbed and encrypted, and reuse it.",
)
with_paths = click.argument(
    "paths",
    nargs=-1,
    # One file that cannot be read is skipped, and does not stop the others.
    type=click.Path(readable=False, path_type=Path),
    metavar="[PATH]...",
    help="Logs, folders or archives, read whatever their dates. Without any, the agents' usual folders.",
)


def with_format(*formats: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds `--format`, which is Markdown unless it is one of these."""
    return click.option("--format", type=click.Choice(["markdown", *formats]), default="markdown", help=help)


def with_selection_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that choose a period and projects. The command gets them together, as `options`."""

    @click.option("--days", type=COUNT, metavar="N", help="The last N days. Without a PATH, 14.")
    @click.option("--since", type=_DAY, metavar="DATE", help="The first day.")
    @click.option("--until", type=_DAY, metavar="DATE", help="The last day.")
    @click.option("--all", is_flag=True, help="Every log, however old.")
    @click.option(
        "--project", "projects", multiple=True, metavar="NAME", help="Only this project. May be repeated."
    )
    @click.option(
        "--exclude", "excluded", multiple=True, metavar="NAME", help="Not this project. May be repeated."
    )
    @wraps(command)
    def run(**arguments: Any) -> None:
        from bot.local.selection import SelectionOptions

        options = SelectionOptions(*map(arguments.pop, SelectionOptions.__struct_fields__))
        command(options=options, **arguments)

    return run
