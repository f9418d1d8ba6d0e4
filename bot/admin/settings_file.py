"""The file of `NAME=value` lines in which `init` keeps its answers."""

import re
from collections.abc import Mapping
from pathlib import Path

from bot.settings import SetupError
from storage.disk import write_private

_NAME = re.compile(r"\s*(?:export\s+)?(\w+)\s*=")
# What needs no quoting, and means the same to Docker and systemd.
PLAIN_VALUE = re.compile(r"[\w.,:/@+=~%-]+", re.ASCII)


def names_in(file: Path) -> list[str]:
    return [name for line in _lines(file) if (name := _name_on(line))]


def refuse_repository(file: Path) -> None:
    for folder in file.resolve().parents:
        if (folder / ".git").exists():
            raise SetupError("init-in-repository", path=str(file), repository=str(folder))


def update(file: Path, values: Mapping[str, str]) -> None:
    """Every other line stays as it is."""
    kept = [line for line in _lines(file) if _name_on(line) not in values]
    lines = [*kept, *(f"{name}={value}" for name, value in values.items())]
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_private(file, "".join(f"{line}\n" for line in lines).encode())
    except OSError as error:
        raise SetupError("setup-home", path=str(file.parent), why=error.strerror or "") from None


def _lines(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8").splitlines() if file.is_file() else []


def _name_on(line: str) -> str | None:
    return name[1].upper() if (name := _NAME.match(line)) else None
