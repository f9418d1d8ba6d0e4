"""Sets up the program's own log, which holds no private text and no token."""

import json
import logging
import traceback
from collections.abc import Callable
from datetime import UTC, datetime
from types import TracebackType

_OUR_PACKAGES = ("bot", "scheduler", "handlers", "storage", "coach")


class LogFormatter(logging.Formatter):
    """Formats a record without the message of its exception."""

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have cached the whole message of an error
        return super().format(record)

    def formatException(
        self, ei: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        """Returns the traceback and the type. An error's own message may quote a log or a request."""
        kind, _, trace = ei
        return "".join(traceback.format_tb(trace)) + (kind.__qualname__ if kind else "")


class JsonFormatter(LogFormatter):
    """Writes one object a line. `event` returns the current inbox event's number, which people quote."""

    def __init__(self, event: Callable[[], int | None]) -> None:
        super().__init__()
        self._event = event

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            "event": self._event(),
            "error": self.formatException(record.exc_info) if record.exc_info else None,
        }
        return json.dumps({name: value for name, value in line.items() if value is not None})


def write_json(event: Callable[[], int | None]) -> None:
    """Switches the log to one JSON object a line."""
    for handler in logging.getLogger().handlers:
        handler.setFormatter(JsonFormatter(event))


def set_up_logging(level: int = logging.WARNING) -> None:
    """Logs to standard error: our packages from `level`, and libraries from warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Below warnings, libraries log payloads and addresses.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in _OUR_PACKAGES:
        logging.getLogger(package).setLevel(level)
