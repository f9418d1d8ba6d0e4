"""The program's own log. It holds no private text and no token."""

import logging
import traceback
from types import TracebackType

_OUR_PACKAGES = ("bot", "scheduler", "handlers", "storage", "coach")


class JournalFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have cached the whole message of an error
        return super().format(record)

    def formatException(
        self, ei: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        """Where it happened and its type. An error's own message may quote a log or a request."""
        kind, _, trace = ei
        return "".join(traceback.format_tb(trace)) + (kind.__qualname__ if kind else "")


def start_journal(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JournalFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Below warnings, libraries log payloads and addresses.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in _OUR_PACKAGES:
        logging.getLogger(package).setLevel(level)
