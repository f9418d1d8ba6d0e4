"""The cache of scrubbed sessions, for the commands that read no other setting."""

from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from bot.local.files import home
from bot.settings import env_file
from storage import log_cache

_KEEP_DAYS = "RETROCOACH_KEEP_LOGS_DAYS"


def cache_for(paths: Sequence[Path], *, wanted: bool) -> Path | None:
    """Returns the cache's folder, cleared of what has expired. Logs that are given by path are not kept."""
    if paths or not wanted:
        return None
    log_cache.clear_older(home(), _retention())
    return log_cache.folder_in(home())


def _retention() -> timedelta:
    in_file = map(env_file.name_on, env_file.lines_of(home() / env_file.NAME))
    if _KEEP_DAYS not in {*env_file.environment(), *in_file}:
        return timedelta(days=env_file.DEFAULT_KEEP_LOGS_DAYS)
    from bot.settings.schema import read_settings  # slow to import

    return read_settings().keep_logs
