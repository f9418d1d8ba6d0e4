"""Reads `settings.env`. A line takes effect as it was written, or its number is named in an error."""

import json
import os
import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from bot.errors import CommandError

NAME = "settings.env"
REDACT = "RETROCOACH_REDACT"
DEFAULT_KEEP_LOGS_DAYS = 30
QUOTES = "\"'“”„‘’«»"

_PREFIX = "RETROCOACH_"
_HOME = "RETROCOACH_HOME"  # it says where the file is
_ASSIGNMENT = r"\s*(?:export\s+)?([A-Za-z_]\w*)\s*=([^\0]*)"
_QUOTED = r"""\s*(?:"([^"]*)"|'([^']*)'|[“„‘«]([^“”’»]*)[“”’»])(?:\s+#.*|\s*)"""
_COMMENT = r"\s+#(?:\s.*)?\Z"
# Neither `Project #7` nor `Falcon, #channel` is a comment. Any other `#` after a space may be one.
_MAY_BE_COMMENT = r"[^\s,;]\s+#(?!\d)|\s#\s"


class Assignment(NamedTuple):
    line: int
    value: str


def lines_of(path: Path) -> list[str]:
    """Returns the file's lines, or none if it does not exist."""
    try:
        data = path.read_bytes()
        return data.decode(json.detect_encoding(data)).splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise CommandError("settings-unreadable", path=str(path), why=error.strerror or "") from None
    except UnicodeError:
        raise CommandError("settings-encoding", path=str(path)) from None


def name_on(line: str) -> str | None:
    """Returns the name that this line assigns to, if any."""
    return found[1].upper() if (found := re.fullmatch(_ASSIGNMENT, line)) else None


def environment() -> dict[str, str]:
    """Returns the variables that have a value, by their names in upper case."""
    return {name.upper(): value for name, value in os.environ.items() if value}


def read(path: Path, known: Collection[str]) -> dict[str, Assignment]:
    """Returns the assignments by name. Several lines of terms are joined with line breaks."""
    found: dict[str, Assignment] = {}
    for number, line in enumerate(lines_of(path), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            name, value = _parse(line, known, {name: each.value for name, each in found.items()})
            earlier = found.get(name)
            if earlier and name == REDACT:
                value = f"{earlier.value}\n{value}"
            elif earlier and earlier.value != value:
                raise CommandError("settings-twice", name=name, first=str(earlier.line))
        except CommandError as error:
            raise CommandError(error.key, path=str(path), line=str(number), **error.values) from None
        if value:
            found[name] = Assignment(number, value)
    return found


def in_effect(path: Path, known: Collection[str]) -> dict[str, str]:
    """Returns the known settings that the environment does not override. Warns of each other line."""
    import logging

    from coach_prompts.texts import Catalogue

    variables, values = environment(), {}
    for name, each in read(path, known).items():
        # Docker or systemd may have put this same file into the environment. Terms add up.
        if variables.get(name) == each.value or name == REDACT:
            continue
        if name in known and name not in variables and name != _HOME:
            values[name] = each.value
        else:
            key = "settings-overridden" if name in known and name in variables else "settings-no-effect"
            logging.getLogger(__name__).warning(
                Catalogue().text(key, name=name, line=str(each.line), path=str(path))
            )
    return values


def _parse(line: str, known: Collection[str], earlier: Mapping[str, str]) -> tuple[str, str]:
    """Returns a line's name and value. `earlier` holds the values that `${NAME}` may refer to."""
    assignment = re.fullmatch(_ASSIGNMENT, line)
    # Appending to a file that lacks its last line break puts two settings on one line.
    if not assignment or any(f"{name}=" in assignment[2].partition(" # ")[0] for name in known):
        raise CommandError("settings-bad-line")
    name, text = assignment[1].upper(), assignment[2]
    if name not in known and (nearest := _intended_name(name, known)):
        raise CommandError("settings-misspelt", nearest=nearest)
    value = _checked_terms(text) if name == REDACT else _unquoted(text)
    return name, _expanded(value, {**os.environ, **earlier})


def _intended_name(name: str, known: Collection[str]) -> str | None:
    """Returns the setting that this name misspells, or None if it looks like another program's."""
    if "REDACT" in name:
        return REDACT
    if _PREFIX + name in known:
        return _PREFIX + name
    return next(iter(get_close_matches(name, known, 1, 0 if name.startswith("RETRO") else 0.9)), None)


def _unquoted(text: str) -> str:
    if text.lstrip().startswith(tuple(QUOTES)):
        if not (quoted := re.fullmatch(_QUOTED, text)):
            raise CommandError("settings-bad-quotes")
        return "".join(quoted.groups(""))
    value = re.sub(_COMMENT, "", text)
    if re.search(r"\s#", value):
        raise CommandError("settings-unclear-comment")
    return value.strip()


def _checked_terms(text: str) -> str:
    """Returns the terms with their quotes and any trailing comment, whose words may be terms too."""
    masked = re.sub(rf"(?<!\w)[{QUOTES}].*?[{QUOTES}](?!\w)", lambda quoted: "x" * len(quoted[0]), text)
    comment = re.search(_COMMENT, masked)
    # In `Project # 7, Northwind`, what looks like a comment holds terms.
    end = comment.start() if comment and not re.search(r"#\s+\d|[,;]", comment[0]) else len(text)
    if re.search(_MAY_BE_COMMENT, masked[:end]):
        raise CommandError("settings-unclear-comment")
    return text.strip()


def _expanded(value: str, variables: Mapping[str, str]) -> str:
    """Returns the value with each `${NAME}` replaced."""
    from dotenv.variables import Variable, parse_variables  # most laptops have no file to read

    parts = list(parse_variables(value))
    if any(isinstance(p, Variable) and p.default is None and p.name not in variables for p in parts):
        raise CommandError("settings-unset-variable")
    return "".join(part.resolve(variables) for part in parts)
