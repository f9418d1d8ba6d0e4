"""The command table. Each command imports what it needs when it runs, so that `--help` is quick."""

import typer

app = typer.Typer(
    help="A weekly retro with a coach, from your coding agent's logs.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with local variables would print log text and keys.
    pretty_exceptions_enable=False,
)


def main() -> None:
    app()
