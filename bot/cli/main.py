"""The command table. Each command imports what it needs when it runs, so that all start quickly."""

import atexit
import gc
import io
import os
import sys
import threading
from contextlib import suppress

import click

from bot.cli.group import Group, LazyCommands

_COMMANDS = LazyCommands({
    "retro": "retro", "week": "week", "demo": "demo", "extract": "extract", "review": "review",
    "lessons": "lessons", "pr": "pr", "memory": "retro", "trajectory": "retro", "tell": "retro", "mcp": "mcp",
    "setup": "laptop", "pair": "laptop", "push": "laptop", "seal": "laptop", "projects": "laptop",
    "add-libraries": "laptop", "init": "admin", "doctor": "admin", "serve": "serve", "report": "report",
    "agent": "laptop", "admin": "admin",
})  # fmt: skip


@click.group("retrocoach", cls=Group, commands=_COMMANDS, context_settings={"show_default": True})
@click.version_option(package_name="retrocoach", message="retrocoach %(version)s", help="Print the version.")
def app() -> None:
    """A weekly retro with a coach, from your coding agent's logs."""


def main() -> None:
    # Windows gives a pipe or a file its ANSI code page, which lacks most characters.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.argv[1:2] != ["extract"]:  # it loads nothing that logs, and `logging` is slow to import
        from bot.log_setup import set_up_logging

        set_up_logging()
    # Registered first, this runs last: when the threads have ended and the libraries have tidied up.
    atexit.register(_exit_at_once, succeeded := threading.Event())
    try:
        app()
    except SystemExit as ending:
        if not ending.code:
            succeeded.set()
        raise
    except Exception as error:
        _exit_if_disk_is_full(error)
        raise
    finally:
        gc.freeze()  # or Python would walk them all several times more on its way out


def _exit_at_once(succeeded: threading.Event) -> None:
    """Saves Python taking every module apart, which leaves nothing but the streams to be finished."""
    if succeeded.is_set():
        with suppress(OSError, ValueError, AttributeError):  # a stream is full, closed or missing
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)


def _exit_if_disk_is_full(error: Exception) -> None:
    from bot.local.console import warn
    from bot.local.write_errors import explain_full_disk

    if explained := explain_full_disk(error):
        warn(explained.key, **explained.values)
        # Python would try once more to write what is left of the output, and print that failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(explained.exit_code)
