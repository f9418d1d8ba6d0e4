"""Reports a command's errors as one line and an exit code."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from click.exceptions import Exit

from bot.errors import CommandError


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Decorates every command. An error that has no message of ours is raised again."""
    try:
        yield
    except Exception as error:
        if (explained := _explain(error)) is None:
            raise
        from bot.local.console import warn

        warn(explained.key, **explained.values)
        raise Exit(explained.exit_code) from None


def _explain(error: Exception) -> CommandError | None:
    from bot.local.write_errors import explain_full_disk

    if isinstance(error, CommandError):
        # The advice for a database that will not open is to restore it, which a full disk does not need.
        # That is left for `main` to report.
        is_full_disk = error.key in ("setup-database", "setup-home") and explain_full_disk(error)
        return None if is_full_disk else error
    # A laptop has only some of the libraries. A missing part of a package that is there is a fault of ours.
    if isinstance(error, ModuleNotFoundError) and error.name:
        library = error.name.partition(".")[0]
        return None if find_spec(library) else CommandError("libraries-missing", library=library)
    # It is slow to import, and only a command that has loaded it can raise its error.
    people = sys.modules.get("storage.people")
    if people and isinstance(error, people.ForgedIdentity):
        return CommandError("identity-altered")
    return None
