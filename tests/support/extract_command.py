"""Runs `retrocoach extract` in this process, on logs that a test has saved."""

import json
from pathlib import Path

from click.testing import CliRunner

from bot.cli.main import app


def run(*arguments):
    return CliRunner().invoke(app, ["extract", *map(str, arguments)], catch_exceptions=False)


def turns(*arguments):
    result = run("--format", "json", *arguments)
    assert result.exit_code == 0, result.stderr
    return [turn for session in json.loads(result.stdout)["sessions"] for turn in session["turns"]]


def typed(*arguments):
    """Returns the text of each prompt that the command extracts."""
    return [turn["text"] for turn in turns(*arguments) if turn["role"] == "human"]


def save(path, log):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(log))
    return path
