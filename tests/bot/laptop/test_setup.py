"""`retrocoach setup`, which the pasted line ends in."""

import sys

import pytest

from bot.laptop import installer
from bot.laptop.state import Agent
from tests.support.sessions import you

pytestmark = pytest.mark.usefixtures("managers")


async def test_one_yes_pairs_pushes_and_schedules(unpaired, managers):
    unpaired.works("a", you("rename the basket"))
    said = await unpaired.ok("setup", await unpaired.code(), typed="yes\n")
    assert said.count("Go ahead?") == 1 and "Next retro:" in said
    assert await unpaired.prompts() == ["rename the basket"] and Agent.load().timer


async def test_a_no_sends_and_schedules_nothing_and_the_same_code_asks_again(unpaired):
    unpaired.works("a", you("rename the basket"))
    unpaired.works("b", you("price the falcon"), project="falcon")
    code = await unpaired.code()
    for typed in ("no\n", ""):
        assert "Nothing is scheduled" in await unpaired.ok("setup", code, typed=typed)
    assert await unpaired.prompts() == [] and not Agent.load().timer
    await unpaired.ok("setup", "--exclude", "falcon", typed="yes\n")
    assert await unpaired.prompts() == ["rename the basket"] and Agent.load().timer


async def test_with_no_logs_yet_it_approves_nothing(unpaired):
    said = await unpaired.ok("setup", await unpaired.code())
    assert "nothing was sent" in said and "No project is approved yet" in said


async def test_with_no_logs_and_no_pushes_it_says_how_to_go_on(unpaired, bot, home):
    bot.change(public_url=None)
    said = await unpaired.ok("setup", await unpaired.code())
    assert "nothing was sent" in said and "retrocoach seal" in said and not (home / "week.sealed").exists()


async def test_off_the_vpn_it_stops_and_the_same_line_finishes_later(unpaired, relay):
    unpaired.works("a", you("rename the basket"))
    code, relay.offline = await unpaired.code(), True
    failed = await unpaired.run("setup", code, typed="yes\n")
    assert failed.exit_code == 3 and "paste the line again" in failed.output and not Agent.load().timer
    relay.offline = False
    await unpaired.ok("setup", code, typed="yes\n")
    assert await unpaired.prompts() == ["rename the basket"]


async def test_for_a_bot_that_takes_no_pushes_it_seals_a_file(unpaired, bot, person, home):
    bot.change(public_url=None)
    unpaired.works("a", you("rename the basket"))
    await unpaired.ok("setup", await unpaired.code(), typed="yes\n")
    await person.upload({"week.sealed": (home / "week.sealed").read_bytes()})
    assert await unpaired.prompts() == ["rename the basket"] and not Agent.load().timer


@pytest.fixture
def installed(home, monkeypatch):
    """The command as the installer leaves it."""
    command = installer.program("retrocoach")
    command.parent.mkdir(parents=True)
    command.write_text(f"#!{installer.program('python')}\n")
    command.chmod(0o755)
    monkeypatch.setattr(sys, "prefix", str(installer.environment()))
    return command


async def test_the_command_is_linked_even_if_a_step_fails_and_path_needs_a_yes(unpaired, installed, home):
    result = await unpaired.run("setup", "not-a-code")
    link = home / ".local/bin/retrocoach"
    assert result.exit_code == 2 and link.resolve() == installed
    assert "to your PATH" in result.output and f"command is {link}" in result.output


async def test_path_is_not_asked_about_if_it_has_the_folder(laptop, installed, home, managers, monkeypatch):
    monkeypatch.setenv("PATH", f"{managers}:{home}/.local/bin")
    said = await laptop.ok("setup")
    assert "PATH" not in said and "another install" not in said


async def test_another_install_of_the_command_is_left_alone(laptop, installed, home):
    other = home / ".local/bin/retrocoach"
    other.parent.mkdir(parents=True, exist_ok=True)
    other.write_text("from pipx")
    assert f"start this one as {installed}" in await laptop.ok("setup") and other.read_text() == "from pipx"


async def test_an_update_keeps_the_name_and_moves_the_hook_to_the_new_install(unpaired, home, monkeypatch):
    await unpaired.ok("pair", await unpaired.code(), "--name", "work laptop")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", "/old/bin/python")
        await unpaired.ok("agent", "hook")
    assert "Paired as work laptop" in await unpaired.ok("setup", await unpaired.code())
    settings = (home / ".claude" / "settings.json").read_text()
    assert "/old/bin/python" not in settings and settings.count("bot.laptop.advice") == 1
