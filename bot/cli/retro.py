"""`retrocoach retro`, and the commands that show what it remembers."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.errors import reporting_errors
from bot.cli.options import with_notes_dir, with_paths, with_profile, with_selection_options

if TYPE_CHECKING:
    from bot.local.selection import SelectionOptions


with_words = click.argument("words", nargs=-1)


@click.command()
@with_paths
@with_notes_dir
@with_profile
@with_selection_options
@reporting_errors()
def retro(paths: tuple[Path, ...], notes_dir: Path | None, profile: str, options: "SelectionOptions") -> None:
    """Hold a retro on what no earlier one has covered. End of input leaves it open to resume."""
    from bot.settings.schema import read_settings
    from bot.terminal.retro import run_retro

    run_retro(read_settings(), profile, list(paths), options, notes_dir)


@click.command()
@with_words
@with_profile
@reporting_errors()
def memory(words: tuple[str, ...], profile: str) -> None:
    """List what the coach remembers. `memory delete 2` removes one item."""
    _command(["memory", *words], profile)


@click.command()
@with_words
@with_profile
@reporting_errors()
def trajectory(words: tuple[str, ...], profile: str) -> None:
    """Show your scores by `weeks`, `months` or named `periods`."""
    _command(["trajectory", *words], profile)


@click.command()
@with_words
@with_profile
@reporting_errors()
def tell(words: tuple[str, ...], profile: str) -> None:
    """Give any other /retro command, such as `tell directness blunt` or `tell forget`."""
    _command(list(words) or ["help"], profile)


def _command(words: list[str], profile: str) -> None:
    from bot.settings.schema import read_settings
    from bot.terminal.repl import run_command

    run_command(read_settings(), profile, " ".join(words))
