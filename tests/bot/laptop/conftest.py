import pytest

from bot.http.listener import listening
from tests.bot.laptop.support import Laptop, Relay


@pytest.fixture
async def relay(bot, person):
    """The real listener, behind a relay that records the wire and can be taken offline."""

    class Current:
        def __getattr__(self, name):
            return getattr(bot.services, name)

    bot.now = Laptop.today()
    async with listening(Current(), "127.0.0.1", 0) as port, Relay(port) as relay:
        bot.change(public_url=relay.url)
        yield relay


@pytest.fixture
def unpaired(home, person, relay, monkeypatch):
    return Laptop(home, person, monkeypatch)


@pytest.fixture
async def laptop(unpaired):
    assert (await unpaired.pair()).exit_code == 0
    return unpaired


@pytest.fixture
def managers(tmp_path, monkeypatch):
    """Leaves only stand-ins for the service managers on PATH, which record their arguments."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("systemctl", "launchctl", "schtasks"):
        (folder / name).write_text(
            f'#!/bin/sh\necho {name} "$@" >> {folder}/calls\ntest ! -e {folder}/broken\n'
        )
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    return folder
