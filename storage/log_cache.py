"""Where commands keep what they read from this computer's logs, and when that goes.

transcripts/files/cache.py writes the entries. Losing one only costs time, so they all go together.
"""

import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path


def folder_in(home: Path) -> Path:
    return home / "log-cache"


def clear(home: Path) -> None:
    shutil.rmtree(folder_in(home), ignore_errors=True)


def clear_older(home: Path, age: timedelta) -> None:
    with suppress(OSError):
        for entry in folder_in(home).iterdir():
            if entry.stat().st_mtime < time.time() - age.total_seconds():
                entry.unlink()
