"""`retrocoach week`: where the newest week of the logs went."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.exceptions import Exit

from bot.cli.errors import reporting_errors
from bot.cli.options import with_log_cache, with_paths, with_selection_options

if TYPE_CHECKING:
    from bot.local.selection import SelectionOptions


@click.command()
@with_paths
@with_selection_options
@with_log_cache
@reporting_errors()
def week(paths: tuple[Path, ...], options: "SelectionOptions", cache: bool) -> None:
    """Show your latest week by work item and day. It asks no model and sends nothing."""
    from msgspec.structs import replace

    from bot.local import logs
    from bot.local.kept_logs import cache_for
    from bot.local.scrubbing import local_scrubber
    from bot.local.selection import choose
    from bot.terminal.chat import local_time_zone
    from bot.terminal.screen import Screen
    from coach.week.counting import count_latest_week
    from coach_prompts.texts import Catalogue
    from handlers.core.week_message import as_blocks
    from transcripts.selection import select

    selection = choose(paths, options)
    extract = logs.load(paths, selection, local_scrubber(), cache_for(paths, wanted=cache))
    if not extract.sessions:
        raise Exit(2)
    sessions = select(extract.sessions, replace(selection, projects=()))
    counted = count_latest_week(sessions, local_time_zone() or "UTC")
    Screen().show(as_blocks(Catalogue(), counted, bars=True))
