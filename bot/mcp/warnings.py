"""Passes on the warnings that reading logs prints. They are meant for a terminal, and are not scrubbed."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr

from click.exceptions import Exit

from bot.errors import CommandError
from bot.local.choices import Choices
from bot.local.selection import SelectionOptions
from bot.mcp.screen import HostScreen
from coach_prompts.texts import Catalogue, Span
from transcripts.scrub import Scrubber


@contextmanager
def showing_warnings(screen: HostScreen, scrubber: Scrubber, options: SelectionOptions) -> Iterator[None]:
    """Shows them scrubbed. If a project is excluded it only says that there are some: they may name it."""
    printed = io.StringIO()
    try:
        with redirect_stderr(printed):
            yield
    except Exit:
        raise CommandError("mcp-nothing-read") from None
    finally:
        if printed.getvalue() and (options.excluded or Choices.load().excluded):
            screen.warn(Catalogue().spans("mcp-warnings"))
        elif printed.getvalue():
            screen.warn([Span(scrubber.text(printed.getvalue().strip()).text)])
