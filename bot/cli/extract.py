"""`retrocoach extract`: the scrubbed sessions, exactly as a review would see them."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.errors import reporting_errors
from bot.cli.options import with_format, with_paths, with_selection_options

if TYPE_CHECKING:
    from bot.local.selection import SelectionOptions


@click.command()
@with_paths
@with_format("json", help="Prompts by day and project, or everything as JSON.")
@click.option("--full", is_flag=True, help="List replies and tool calls too.")
@with_selection_options
@click.option("--automated", is_flag=True, help="Include scripted and sub-agent sessions.")
@reporting_errors()
def extract(
    paths: tuple[Path, ...], format: str, full: bool, options: "SelectionOptions", automated: bool
) -> None:
    """Print your sessions with secrets and personal data removed. Nothing is sent or kept."""
    from bot.local import logs
    from bot.local.scrubbing import local_scrubber
    from bot.local.selection import choose
    from transcripts.extract import encode_in_pieces
    from transcripts.selection import Selection, select

    selection = choose(paths, options, automated=automated)
    loaded = logs.load(paths, selection, local_scrubber())
    loaded.sessions = select(
        loaded.sessions, Selection(selection.since, selection.until, automated=automated)
    )
    if format == "json":
        for piece in encode_in_pieces(loaded):
            click.echo(piece, nl=False)
        click.echo(b"")
        return
    from coach_prompts.texts import Catalogue
    from reports.extract import listing

    click.echo(listing(loaded, Catalogue(), full=full).encode(), nl=False)
