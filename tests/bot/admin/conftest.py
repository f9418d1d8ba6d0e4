import asyncio

import pytest
from click.testing import CliRunner

from bot.cli.main import app
from tests.bot.admin.support import Site


@pytest.fixture
def run():
    """The real command, in this process."""

    async def run(*arguments, typed=""):
        words = list(map(str, arguments))
        return await asyncio.to_thread(CliRunner().invoke, app, words, input=typed, catch_exceptions=False)

    return run


@pytest.fixture
def site(bot, run, monkeypatch):
    monkeypatch.setenv("RETROCOACH_HOME", str(bot.home))
    return Site(bot, run)
