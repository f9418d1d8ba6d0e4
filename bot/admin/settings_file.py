"""The file of `NAME=value` lines in which `init` keeps its answers."""

import re
from collections.abc import Mapping
from pathlib import Path

from bot.errors import CommandError
from bot.settings.env_file import lines_of, name_on
from storage.disk import write_private

# What needs no quoting, and means the same to Docker and systemd.
PLAIN_VALUE = re.compile(r"[\w.,:/@+=~%-][\w.,:/@+=~%#&?\[\]-]*", re.ASCII)


def names_in(file: Path) -> list[str]:
    return [name for line in lines_of(file) if (name := name_on(line))]


def refuse_repository(file: Path) -> None:
    """Raises CommandError if the file is inside a git repository, where its tokens could be committed."""
    for folder in file.resolve().parents:
        if (folder / ".git").exists():
            raise CommandError("init-in-repository", path=str(file), repository=str(folder))


def update(file: Path, values: Mapping[str, str]) -> None:
    """Sets these values in the file. Every other line stays as it is."""
    kept = [line for line in lines_of(file) if name_on(line) not in values]
    lines = [*kept, *(f"{name}={value}" for name, value in values.items())]
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_private(file, "".join(f"{line}\n" for line in lines).encode())
    except OSError as error:
        raise CommandError("setup-home", path=str(file.parent), why=error.strerror or "") from None
