"""Fixtures for every test: a scratch home, a bot with a database, and a loopback model."""

import gc
import os
import shutil
import sys
from contextlib import closing, nullcontext
from pathlib import Path

import pytest
from hypothesis import settings

from bot.wiring import now
from storage.database import Database
from tests.loopback.model import LoopbackModel
from tests.support import command, postgresql
from tests.support.bot import Bot, Person
from tests.support.forks import ForkServer
from tests.support.player import Player
from tests.support.quick_sqlite import speed_up

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

KEPT_VARIABLES = {"PATH", "PYTHONPATH", "LANG", "TMPDIR", "SYSTEMROOT", "PYTEST_CURRENT_TEST"}
# Tests in these folders are about the database, so it runs there exactly as it does in production.
DATABASE_FOLDERS = {"storage", "scheduler", "admin"}
POSTGRESQL = os.environ.get(postgresql.VARIABLE)

gc.set_threshold(10_000)  # as the command does


def pytest_terminal_summary(terminalreporter, config):
    """Prints the seed of the order. The header has it too, but --quiet hides that."""
    seed = config.getoption("random_order_seed").removeprefix("default:")
    terminalreporter.write_line(f"For the same order: --random-order-seed={seed}")


def pytest_collection_finish():
    """Exempts what has been imported from garbage collection, which would walk it again and again."""
    gc.freeze()


@pytest.fixture(scope="session")
def cache_dir(pytestconfig):
    """A cache folder that all runs share, since the scanner takes seconds to compile its rules."""
    return pytestconfig.cache.mkdir("scanner")


@pytest.fixture(scope="session", autouse=True)
def forks(tmp_path_factory, cache_dir):
    """Lets `command.start` fork its processes from a fork server, on Linux."""
    if sys.platform != "linux":
        yield
        return
    variables = {name: os.environ[name] for name in KEPT_VARIABLES & set(os.environ)}
    variables |= {
        "HOME": str(tmp_path_factory.mktemp("forks")),
        "XDG_CACHE_HOME": str(cache_dir),
        "TZ": "UTC",
    }
    with closing(ForkServer(variables)) as command.forks:
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """An empty SQLite file, which is migrated once and copied for each test."""
    folder = tmp_path_factory.mktemp("empty")
    Database(folder, None, now).close()
    return folder / "retrocoach.db"


@pytest.fixture(scope="session")
def signed_out_agents(tmp_path_factory):
    """A folder of commands that hide any coding agent on this computer, and say that they are signed out."""
    folder = tmp_path_factory.mktemp("agents")
    for program in ("claude", "codex"):
        (folder / program).write_text("#!/bin/sh\nexit 1\n")
        (folder / program).chmod(0o755)
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, cache_dir, signed_out_agents):
    """An empty home folder and environment, so that no test sees real logs, keys, proxies or models."""
    for name in set(os.environ) - KEPT_VARIABLES:
        monkeypatch.delenv(name)
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache_dir))
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.setenv("PATH", str(signed_out_agents), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    return home


@pytest.fixture(scope="session")
def shared():
    """The folder of real logs and platform specs beside the repository. Skips the test without it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "logs").is_dir():
        pytest.skip("the real logs and platform specs (../shared) are not here")
    return folder


@pytest.fixture
async def model():
    """A loopback model. `model.play` is a Player whose answers a test can swap."""
    async with LoopbackModel(Player()) as loopback:
        yield loopback


@pytest.fixture
def database_url(home):
    """The URL of an empty PostgreSQL database under `python -m benchmarks.postgresql`, else None."""
    with postgresql.new_database(POSTGRESQL) if POSTGRESQL else nullcontext() as url:
        yield url


@pytest.fixture
async def bot(request, tmp_path, cache_dir, database_url, empty_database):
    """The bot with an empty database and a chat in memory."""
    if database_url is None:
        (tmp_path / "data").mkdir(mode=0o700, exist_ok=True)
        shutil.copy(empty_database, tmp_path / "data")
    bot = Bot(tmp_path / "data", cache_dir / "retrocoach", database_url)
    if database_url is None and request.path.parent.name not in DATABASE_FOLDERS:
        speed_up(bot.services.database)
    yield bot
    await bot.close()


@pytest.fixture
async def person(bot):
    """Someone who has agreed, with no model in use."""
    person = Person(bot)
    await person.agree()
    return person


@pytest.fixture
async def coached(bot, model):
    """Someone who has agreed, with Claude's SDK talking to the loopback model."""
    bot.use(model)
    person = Person(bot)
    await person.agree()
    return person


@pytest.fixture
def repo(tmp_path):
    """An empty folder for the repository of the project `shop`."""
    (tmp_path / "shop").mkdir()
    return tmp_path / "shop"
