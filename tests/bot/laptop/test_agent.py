"""No real service manager is ever called: PATH holds only stand-ins that record their arguments."""

import json
import plistlib
import shutil
import subprocess
from datetime import timedelta
from xml.etree import ElementTree

import pytest

from bot.laptop import service_managers
from bot.laptop.state import Advice, Agent, Progress
from bot.local import files
from tests.bot.laptop.support import write_log
from tests.support.logs import first_week
from tests.support.sessions import you

ANALYZE = shutil.which("systemd-analyze")
MINUTE = timedelta(minutes=1)

pytestmark = pytest.mark.usefixtures("managers")


def use(monkeypatch, timer):
    monkeypatch.setattr(service_managers, "for_this_system", lambda: timer)
    return timer.path()


@pytest.mark.parametrize(
    ("timer", "on", "off"),
    [
        (
            service_managers.Systemd(),
            "systemctl --user enable --now retrocoach.timer",
            "disable --now retrocoach.timer",
        ),
        (service_managers.Launchd(), "launchctl bootstrap gui/", "launchctl bootout gui/"),
        (
            service_managers.TaskScheduler(),
            "schtasks /Create /F /TN retrocoach-",
            "/Delete /F /TN retrocoach-",
        ),
    ],
)
async def test_install_status_and_uninstall(laptop, managers, monkeypatch, timer, on, off):
    path, calls = use(monkeypatch, timer), managers / "calls"
    assert "No project is approved yet" in await laptop.ok("agent", "install")
    assert on in calls.read_text() and "Timer: active" in await laptop.ok("agent", "status")
    if path.suffix == ".plist":
        assert "bot.laptop.scheduled" in plistlib.loads(path.read_bytes())["ProgramArguments"]
    if path.suffix == ".xml":
        assert "bot.laptop.scheduled" in ElementTree.parse(path).find(".//{*}Arguments").text
    calls.unlink()
    await laptop.ok("agent", "uninstall")
    assert off in calls.read_text() and not list(path.parent.glob(f"{path.stem}.*"))
    assert "Timer: not installed" in await laptop.ok("agent", "status")


@pytest.mark.skipif(not ANALYZE, reason="systemd-analyze is not installed")
async def test_systemd_accepts_the_units_with_an_awkward_folder(unpaired, monkeypatch, tmp_path):
    unpaired.becomes_another('my "100%" $data')
    await unpaired.pair()
    path = use(monkeypatch, service_managers.Systemd())
    await unpaired.ok("agent", "install")
    assert 'my \\"100%%\\" $$data"' in path.with_suffix(".service").read_text()
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    command = [ANALYZE, "--user", "--man=no", "verify", path, path.with_suffix(".service")]
    verified = subprocess.run(command, capture_output=True, text=True, check=False)  # noqa: ASYNC221
    assert verified.returncode == 0 and "retrocoach." not in verified.stderr, verified.stderr


async def test_a_failing_manager_leaves_no_timer_and_names_another_way(laptop, managers, monkeypatch):
    path = use(monkeypatch, service_managers.Systemd())
    (managers / "broken").touch()
    result = await laptop.run("agent", "install")
    assert result.exit_code == 3 and "retrocoach agent run" in result.stderr and not path.exists()


async def test_the_scheduled_run_sees_the_variables_of_the_install(laptop, monkeypatch, tmp_path):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "elsewhere"))
    monkeypatch.setenv("RETROCOACH_REDACT", "Bluebird")
    await laptop.ok("agent", "install", "--all-projects")
    monkeypatch.delenv("CLAUDE_CONFIG_DIR")
    monkeypatch.delenv("RETROCOACH_REDACT")
    write_log(tmp_path / "elsewhere", "a", you("about Bluebird"))
    laptop.works("b", you("in the default folder"))
    await laptop.ok("agent", "run")
    assert await laptop.prompts() == ["about [TERM_1]"]


async def test_it_pushes_daily_and_just_before_the_retro_wherever_that_moves(laptop, person, relay, bot):
    async def pushes_at(at):
        before, bot.now = len(relay.requests), at
        laptop.set_clock(at)
        await laptop.ok("agent", "run")
        return len(relay.requests) > before

    start = laptop.today().replace(second=0)
    message_key = start + timedelta(hours=30)
    assert await pushes_at(start)
    await person.command(f"schedule {message_key:%a %H:%M} UTC")
    times = [
        start + 600 * MINUTE,
        start + 1440 * MINUTE,
        message_key - 31 * MINUTE,
        message_key - 20 * MINUTE,
        message_key - 5 * MINUTE,
    ]
    assert [await pushes_at(at) for at in times] == [False, True, False, True, False]
    assert Progress.load().next_retro == message_key


async def test_notes_and_advice_come_back_and_edited_notes_are_kept(laptop, person, tmp_path):
    await person.upload(first_week())
    await person.say("notes")
    await laptop.ok("agent", "install", "--notes-dir", "notes")
    await laptop.ok("agent", "run")
    (notes,) = (tmp_path / "notes").iterdir()
    assert notes.read_text() == person.notes.text and Advice.load().message == ""
    notes.write_text("my own words")
    await laptop.ok("agent", "run", "--now")
    assert len(list(notes.parent.iterdir())) == 1
    await person.say("accept 1")
    await laptop.ok("agent", "run", "--now")
    assert {path.read_text() for path in notes.parent.iterdir()} == {"my own words", person.notes.text}
    (tracked,) = (await (await person.vault()).memories.get("own")).accepted
    advice = Advice.load().message
    assert tracked.recommendation.text in advice and tracked.recommendation.evidence[0].quote not in advice


THEIRS = """{
    "model": "opus",
    "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo héllo"}]}], "Stop": []}
}"""


@pytest.fixture
def settings(home):
    (home / ".claude").mkdir()
    return home / ".claude" / "settings.json"


async def test_the_hook_merges_backs_up_and_leaves_no_trace(unpaired, settings, tmp_path):
    (tmp_path / "dotfile").write_text(THEIRS)
    (tmp_path / "dotfile").chmod(0o644)
    settings.symlink_to(tmp_path / "dotfile")
    for _ in range(2):
        await unpaired.ok("agent", "hook")
    merged = json.loads(settings.read_text())
    assert merged["hooks"]["SessionStart"].pop()["matcher"] == "startup" and merged == json.loads(THEIRS)
    assert settings.with_name("settings.json.before-retrocoach").read_text() == THEIRS
    await unpaired.ok("agent", "uninstall")
    assert settings.read_text() == THEIRS and list(settings.parent.iterdir()) == [settings]
    assert settings.is_symlink() and settings.stat().st_mode & 0o777 == 0o644


async def test_removing_the_hook_keeps_later_changes_and_no_file_of_its_own(unpaired, settings):
    await unpaired.ok("agent", "hook")
    await unpaired.ok("agent", "hook", "--remove")
    assert not settings.exists()
    await unpaired.ok("agent", "hook")
    settings.write_text(json.dumps(json.loads(settings.read_text()) | {"theme": "dark"}))
    await unpaired.ok("agent", "hook", "--remove")
    assert json.loads(settings.read_text()) == {"theme": "dark"}


@pytest.mark.parametrize("text", ["{ // mine", "[]", '{"hooks": []}', '{"hooks": {"SessionStart": {}}}'])
async def test_settings_that_are_not_understood_are_left_alone(unpaired, settings, text):
    settings.write_text(text)
    result = await unpaired.run("agent", "hook")
    assert result.exit_code == 2 and "left alone" in result.stderr and settings.read_text() == text


async def test_the_hook_shows_the_person_the_advice_and_never_fails(unpaired, settings, tmp_path):
    def session_starts():
        done = subprocess.run(command, shell=True, capture_output=True, text=True, check=True)
        return done.stdout + done.stderr

    await unpaired.ok("agent", "hook")
    command = json.loads(settings.read_text())["hooks"]["SessionStart"][0]["hooks"][0]["command"]
    (tmp_path / "bot.py").write_text("print('the project has a bot of its own')")
    assert session_starts() == ""
    Advice(message="Run the tests first").save()
    assert json.loads(session_starts()) == {"systemMessage": "Run the tests first"}
    Advice.path().write_text("{")
    assert session_starts() == ""


async def test_on_windows_the_hook_needs_no_shell_and_replaces_one_that_did(unpaired, settings, monkeypatch):
    await unpaired.ok("agent", "hook")
    monkeypatch.setattr("platform.system", lambda: "Windows")
    await unpaired.ok("agent", "hook")
    ((hook,),) = (group["hooks"] for group in json.loads(settings.read_text())["hooks"]["SessionStart"])
    Advice(message="Сначала тесты").save()
    shown = subprocess.check_output([hook["command"], *hook["args"]])  # noqa: ASYNC221
    assert json.loads(shown.decode("ascii")) == {"systemMessage": "Сначала тесты"}
    await unpaired.ok("agent", "hook", "--remove")
    assert not settings.exists()


async def test_the_windows_task_of_0_2_0_is_found_and_then_replaced(laptop, managers, monkeypatch):
    path, calls = use(monkeypatch, service_managers.TaskScheduler()), managers / "calls"
    Agent(timer=str(path.with_name("task.xml"))).save()
    await laptop.ok("agent", "status")
    await laptop.ok("agent", "install")
    query, create, delete = calls.read_text().splitlines()
    assert (query, delete) == ("schtasks /Query /TN retrocoach", "schtasks /Delete /F /TN retrocoach")
    laptop.becomes_another("colleague")
    assert path.stem in create and service_managers.TaskScheduler().path().stem not in create


async def test_a_fault_in_the_settings_file_stops_the_timer_and_shows_in_the_status(laptop):
    laptop.works("a", you("about Falcon"))
    await laptop.ok("agent", "install", "--all-projects")
    (files.home() / "settings.env").write_text("RETROCOACH_REDCAT=Falcon\n")
    assert (await laptop.run("agent", "run")).exit_code == 2 and await laptop.held() == []
    assert "nearest is RETROCOACH_REDACT" in await laptop.ok("agent", "status")
