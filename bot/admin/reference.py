"""Makes the pages that follow from the code: `python -m bot.admin.reference`, in the checkout."""

from collections import Counter
from collections.abc import Iterator
from inspect import cleandoc
from pathlib import Path
from typing import Any

import click
import sqlalchemy as sa

from bot.cli.main import app
from bot.settings.schema import SETTINGS_FILE, Settings, variables
from coach_prompts.texts import Catalogue
from handlers.commands import TABLE
from storage.admin.inventory import KEPT, record_type
from storage.tables import metadata

_GENERATED_NOTE = "<!-- Made by `.venv/bin/python -m bot.admin.reference`. Edit the code, not this page. -->"

_MIN_USES_OF_SHARED = 3

_CHAT = """Each follows `/retro`, or in a terminal `retrocoach tell`. You can also ask in your own words.
With no model, the bot understands English and Russian. [Your retro](retro.md) has the words to use
inside a retro."""

_COMMANDS = """Results go to standard output, progress and warnings to standard error.

| Exit code | Meaning |
| --- | --- |
| 0 | A result was made. |
| 1 | `--fail-under` was not met. |
| 2 | Bad usage, a fault in the set-up, or nothing readable. |
| 3 | A service failed or the disk is full, and there is no result. |"""

_SETTINGS = f"""Each is an environment variable, or a `NAME=value` line in `{SETTINGS_FILE}` in the data
folder, which `retrocoach init` writes. The environment wins, and an empty value counts as unset.
A line that cannot be read, a misspelt name, or two values for one name stops the command.
`retrocoach doctor` checks them. [A proxy and a company's CA](network.md) are set in the environment."""

_INVENTORY = """All that the bot stores, for a privacy officer or a works council. [Privacy](privacy.md) says
who can read what, and the [threat model](threat-model.md) what that rests on.

- Encrypted fields are under AES-256-GCM, with a key for each person or group. Whoever holds both the
  database and the master key can open them. Columns in the clear need only the database or a backup.
- Every row with a `person_id` is in that person's `/retro export`, and is deleted when they are erased.
- `account` is the chat platform's id for the person. Names that end in `_at` are times. Where a row has an
  encrypted body, `created_at` is when it was last written.
- `alembic_version` and `sqlite_sequence` are the database's own bookkeeping.

## Outside the database

| Where | What |
| --- | --- |
| `master.key`, `retired-keys/` | The master key, and earlier ones that old backups need. |
| `settings.env` | Tokens and settings. |
| `erasures/` | Random ids of erased people and groups, revoked devices and destroyed keys. Kept for good. |
| `log-cache/` | Scrubbed sessions, encrypted, that `retro` and `week` need not read again. |
| The job engine's tables | Random ids of people whose events are being handled. No text. |
| Backups | The tables below as they were, still encrypted. |
| The program's log | Times, counts and kinds of error. No private text and no token. |"""


def pages() -> dict[str, str]:
    return {
        "chat.md": _page("Chat commands", _CHAT, *_chat_commands()),
        "commands.md": _page("Command line", _COMMANDS, *_command_line()),
        "settings.md": _page("Settings", _SETTINGS, _settings()),
        "data-inventory.md": _page(
            "Data inventory", _INVENTORY, "## Tables", *map(_stored, metadata.sorted_tables)
        ),
    }


def _page(title: str, *parts: str) -> str:
    return "\n\n".join([f"# {title}", _GENERATED_NOTE, *parts]) + "\n"


def _table(head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _chat_commands() -> Iterator[str]:
    catalogue = Catalogue()
    entries = [entry for entry in TABLE.values() if not (entry.in_retro or entry.is_small_talk)]
    for title, for_anyone in (("For anyone", True), ("In a course or a team, and for admins", False)):
        yield f"## {title}"
        yield "\n".join(
            f"- `{catalogue.text(f'example-{entry.key}')}`: {catalogue.text(f'about-{entry.key}')}"
            for entry in entries
            if ("anyone" in entry.who) == for_anyone
        )


def _command_line() -> Iterator[str]:
    """Yields a section for each command. An option that several describe alike is described once."""
    commands = dict(_leaves(app, "retrocoach"))
    uses = Counter(tuple(_parameter(each)) for command in commands.values() for each in command.params)
    shared = [list(row) for row, count in uses.items() if count >= _MIN_USES_OF_SHARED and row[1]]
    yield "## Shared arguments and options"
    yield _table(["Argument or option", "Meaning"], shared)
    for name, command in commands.items():
        arguments = [_argument(each) for each in command.params if each.param_type_name == "argument"]
        yield f"## `{' '.join([name, *arguments])}`"
        yield cleandoc(command.help or "")
        rows = [_parameter(each) for each in command.params]
        if own := [f"- {row[0]}: {row[1]}" for row in rows if row[1] and row not in shared]:
            yield "\n".join(own)
        if also := [f"{row[0].split()[0].rstrip('`,')}`" for row in rows if row in shared and "--" in row[0]]:
            yield f"Shared: {', '.join(also)}."


def _leaves(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    """Yields each command that has none below it, with its full name."""
    if isinstance(command, click.Group):
        for word, each in command.commands.items():
            yield from _leaves(each, f"{name} {word}")
    else:
        yield name, command


def _argument(parameter: Any) -> str:
    name = (parameter.metavar or parameter.name).upper().strip("[].…") + ("…" if parameter.nargs < 0 else "")
    return str(name if parameter.required else f"[{name}]")


def _parameter(parameter: Any) -> list[str]:
    meaning = " ".join((parameter.help or "").split())
    if parameter.param_type_name == "argument":
        return [f"`{_argument(parameter)}`", meaning]
    name = ", ".join([*parameter.opts, *parameter.secondary_opts])
    if not parameter.is_flag:
        choices = "|".join(getattr(parameter.type, "choices", ()))
        name += " " + (choices or parameter.metavar or parameter.name.upper())
        if isinstance(parameter.default, str):
            meaning += f" Default: `{parameter.default}`."
    return [f"`{name}`", meaning.strip()]


def _settings() -> str:
    rows = []
    for variable, name in variables().items():
        field = Settings.model_fields[name]
        has_default = field.default_factory is None and field.default not in (None, "")
        rows.append([f"`{variable}`", f"`{field.default}`" if has_default else "", field.description or ""])
    return _table(["Setting", "Default", "Meaning"], rows)


def _stored(table: sa.Table) -> str:
    if (kept := KEPT.get(table.name)) is None:
        raise LookupError(f"Describe the table {table.name} in storage/admin/inventory.py")
    clear = [column.name for column in table.c if not isinstance(column.type, sa.LargeBinary)]
    encrypted = getattr(record_type(table), "__struct_fields__", None) or [
        column.name for column in table.c if column.name not in clear
    ]
    lines = [f"### `{table.name}`", "", kept.what, "", f"- Kept: {kept.how_long}"]
    for label, names in (("In the clear", clear), ("Encrypted", encrypted)):
        if names:
            lines.append(f"- {label}: " + ", ".join(f"`{name}`" for name in names))
    return "\n".join(lines)


if __name__ == "__main__":
    for file, text in pages().items():
        (Path("docs") / file).write_text(text, encoding="utf-8")
