"""The command table. Each command imports what it needs when it runs, so that `--help` is quick."""

import typer

from bot.cli.extract import extract

app = typer.Typer(
    help="A weekly retro with a coach, from your coding agent's logs.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with local variables would print log text and keys.
    pretty_exceptions_enable=False,
)


@app.callback()
def commands() -> None:
    """Keeps each command under its own name, however few there are."""


app.command()(extract)


def main() -> None:
    app()
