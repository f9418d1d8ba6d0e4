"""Keeps payloads and tokens out of what Slack's libraries log."""

import logging
import sys


def library_logger() -> logging.Logger:
    """The logger to hand to Bolt and the SDK. Bolt copies its level and filter to each logger it makes."""
    logger = logging.getLogger("bot.slack.library")
    logger.setLevel(logging.ERROR)
    logger.addFilter(_without_content)
    return logger


def _without_content(record: logging.LogRecord) -> bool:
    # The libraries format payloads, responses and socket tickets into their messages, at any level.
    error = sys.exc_info()[0]
    record.msg = "Slack's library reported %s in %s"
    record.args = (error.__name__ if error else "a problem", record.funcName)
    record.exc_info = record.exc_text = None
    return True
