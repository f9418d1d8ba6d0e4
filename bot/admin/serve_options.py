"""The options of `serve` that can also be given as variables, though not in the settings file."""

from typing import Any

import typer

from bot.cli.serve import serve


def serve_options() -> dict[str, Any]:
    """By variable."""
    alone = typer.Typer(add_completion=False)
    alone.command()(serve)
    return {str(option.envvar): option for option in typer.main.get_command(alone).params if option.envvar}
