"""Groups of commands, as the command line shows and runs them."""

from collections import UserDict
from importlib import import_module
from typing import Any

import click
from click.exceptions import Exit

_INTERRUPTED = 130


class Group(click.Group):
    """Lists its commands in the order in which they were added, each with all of its description."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, command.help or "") for name, command in self.commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            raise Exit(_INTERRUPTED) from None  # Click's 1 would say that `--fail-under` was not met


class LazyCommands(UserDict[str, Any]):
    """Commands by name. It is given the module of bot.cli that holds each, and imports that when asked."""

    def __getitem__(self, name: str) -> Any:
        return getattr(import_module(f"bot.cli.{self.data[name]}"), name.replace("-", "_"))
