"""Checks of the settings, the data and the log folders. No log is opened."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import closing
from difflib import get_close_matches
from importlib import resources

from bot import wiring
from bot.admin import settings_file
from bot.admin.findings import Finding, found
from bot.admin.maintenance import is_set_up
from bot.errors import CommandError
from bot.local.logs import places
from bot.network import routes
from bot.settings.schema import SETTINGS_FILE, Settings, variables
from storage import erasures
from storage.admin import moving
from transcripts.limits import MB

_MIN_FREE_BYTES = 500 * MB
_ENVIRONMENT_ONLY = ("RETROCOACH_HOME", *routes.PROXY_VARIABLES, *routes.TRUST_VARIABLES)


def has_chat_token(settings: Settings) -> bool:
    return bool(settings.slack_bot_token or settings.slack_app_token or settings.telegram_bot_token)


async def setting_names(settings: Settings) -> AsyncIterator[Finding]:
    file = settings.home / SETTINGS_FILE
    in_file = settings_file.names_in(file)
    yield found("ok", "doctor-settings-file" if in_file else "doctor-settings", path=str(file))
    known = [*variables(), *_ENVIRONMENT_ONLY]
    for name in sorted({*in_file, *os.environ} - set(known)):
        if name.startswith("RETROCOACH_") or name in in_file:
            nearest = get_close_matches(name, known, 1, 0)[0]
            yield found("note", "doctor-unknown-setting", name=name, nearest=nearest)
    for name in in_file:
        if name in _ENVIRONMENT_ONLY and not os.environ.get(name):
            yield found("fault", "doctor-environment-only", name=name, path=str(file))
        elif name not in (*_ENVIRONMENT_ONLY, "RETROCOACH_REDACT") and os.environ.get(name):  # terms add up
            yield found("note", "doctor-overridden", name=name, path=str(file))
    for name, fields in wiring.load_prompts(settings).unmentioned_fields().items():
        ours = resources.files("coach_prompts") / "prompts" / name
        yield found("note", "doctor-older-prompt", name=name, fields=", ".join(fields), path=str(ours))


async def data(settings: Settings) -> AsyncIterator[Finding]:
    home = settings.home
    nearest = next(folder for folder in (home, *home.parents) if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        yield found("fault", "doctor-home-unwritable", path=str(home))
        return
    if (free := shutil.disk_usage(nearest).free) < _MIN_FREE_BYTES:
        yield found("note", "doctor-little-room", path=str(home), mb=free // MB)
    for path in (home / "master.key", home / SETTINGS_FILE):
        if os.name == "posix" and path.exists() and path.stat().st_mode & 0o007:
            yield found("fault", "doctor-readable", path=str(path))
    if not is_set_up(settings):
        yield found("ok", "doctor-no-database", path=str(home))
        return
    try:
        opened = wiring.open_database(settings)
    except CommandError as error:
        yield found("fault", error.key, **error.values)
        if error.key.startswith("setup-key-"):
            lost = "doctor-key-lost-postgresql" if settings.database_url else "doctor-key-lost"
            yield found("note", lost, path=str(home))
        return
    with closing(opened) as database:
        kind = "SQLite" if database.is_sqlite else "PostgreSQL"
        yield found("ok", "doctor-database", kind=kind, path=str(home), id=database.master_key.id)
        if (record := erasures.folder_of(database)).exists() and not os.access(record, os.R_OK | os.W_OK):
            yield found("fault", "doctor-erasures-unwritable", path=str(record))
        await wiring.refuse_unmoved(settings, database)
        if not database.is_sqlite and moving.has_sqlite_bot(home):
            yield found("note", "doctor-left-over", path=str(home / moving.SQLITE))
        elif (home / moving.MOVED).exists():
            yield found("note", "doctor-left-over", path=str(home / moving.MOVED))


async def log_folders(settings: Settings) -> AsyncIterator[Finding]:
    total = 0
    for place in (place for place in places() if place.folder.is_dir()):
        files = list(place.files())
        total += len(files)
        if not all(os.access(path, os.R_OK) for path in (place.folder, *files)):
            yield found("fault", "doctor-logs-unreadable", agent=place.agent, path=str(place.folder))
        elif files:
            yield found("ok", "doctor-logs", agent=place.agent, count=len(files), path=str(place.folder))
    if not total:
        yield (
            found("ok", "doctor-logs-not-needed")
            if has_chat_token(settings)
            else found("note", "doctor-no-logs")
        )


async def chat(settings: Settings) -> AsyncIterator[Finding]:
    if not has_chat_token(settings):
        yield found("ok", "doctor-no-platform")
        return
    if settings.telegram_bot_token and "telegram:" not in settings.admins:
        yield found("fault", "doctor-no-telegram-admin")
