"""The command table. Each command imports what it needs when it runs, so that `--help` is quick."""

import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from bot.cli.admin import admin, doctor, init
from bot.cli.demo import demo
from bot.cli.extract import extract
from bot.cli.laptop import add_libraries, agent, pair, projects, push, seal, setup
from bot.cli.lessons import lessons
from bot.cli.mcp import mcp
from bot.cli.pr import pr
from bot.cli.report import report
from bot.cli.retro import memory, retro, tell, trajectory
from bot.cli.review import review
from bot.cli.serve import serve
from bot.cli.week import week
from bot.log_setup import set_up_logging

app = typer.Typer(
    help="A weekly retro with a coach, from your coding agent's logs.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with local variables would print log text and keys.
    pretty_exceptions_enable=False,
)

_ON_YOUR_LOGS = (retro, week, demo, extract, review, lessons, pr, memory, trajectory, tell, mcp)
for command in (*_ON_YOUR_LOGS, setup, pair, push, seal, projects, add_libraries, init, doctor, serve):
    app.command()(command)
app.add_typer(report, name="report")
app.add_typer(agent, name="agent")
app.add_typer(admin, name="admin")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"retrocoach {version('retrocoach')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main() -> None:
    # The libraries make a million objects that never become garbage, so look for it less often.
    gc.set_threshold(10_000)
    # Windows gives a pipe or a file its ANSI code page, which lacks most characters.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    set_up_logging(logging.WARNING)
    try:
        app()
    except Exception as error:
        _exit_if_disk_is_full(error)
        raise
    finally:
        gc.freeze()  # or Python would walk them all several times more on its way out


def _exit_if_disk_is_full(error: Exception) -> None:
    from bot.local.console import warn
    from bot.local.write_errors import explain_full_disk

    if explained := explain_full_disk(error):
        warn(explained.key, **explained.values)
        # Python would try once more to write what is left of the output, and print that failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(explained.exit_code)
