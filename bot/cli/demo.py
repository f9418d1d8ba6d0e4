"""`retrocoach demo`."""

from pathlib import Path

import click

from bot.cli.errors import reporting_errors
from bot.cli.options import with_notes_dir


@click.command()
@with_notes_dir
@reporting_errors()
def demo(notes_dir: Path | None) -> None:
    """Hold two retros on bundled sample logs, a week apart. Your own logs and data are left alone."""
    from bot.demo.play import play
    from bot.settings.schema import read_settings

    play(read_settings(), notes_dir)
