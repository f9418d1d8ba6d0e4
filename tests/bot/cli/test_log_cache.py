"""Commands read only the logs that changed, and what they keep for that changes nothing and is private."""

import os
import time
from random import Random

import pytest
from click.testing import CliRunner

from bot.cli.main import app
from bot.local import files
from storage import log_cache
from tests.support.logs import as_log
from tests.support.planted_secrets import ALNUM, made
from tests.support.sessions import agent, session, you
from transcripts import formats
from transcripts.files import cache
from transcripts.reading import read_and_survey
from transcripts.scrub import Scrubber
from transcripts.selection import Selection

TOKEN = made("ghp_", (ALNUM, 36))(Random(1))


@pytest.fixture(autouse=True)
def every_log_counts(monkeypatch):
    monkeypatch.setattr(cache, "SETTLED_SECONDS", -1)


@pytest.fixture
def opened(monkeypatch):
    """The names of the logs that are parsed."""
    read, names = formats.read, []
    monkeypatch.setattr(formats, "read", lambda log: names.append(log.path.stem) or read(log))
    return names


@pytest.fixture
def logs(home):
    folder = home / ".claude/projects/work"
    folder.mkdir(parents=True)
    for project in ("shop", "payroll"):
        write_log(folder, project)
    return folder


def write_log(folder, project, last="tidy the Nightjar module"):
    steps = [you(f"deploy with {TOKEN}"), agent("Working on it. " * 1200), you(last), agent()]
    (folder / f"{project}.jsonl").write_bytes(as_log(session(*steps, id=project, project=project)))


def run(*words, typed=""):
    result = CliRunner().invoke(app, words, input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def entries():
    return list(log_cache.folder_in(files.home()).glob("*"))


def reads_alike(logs, scrubber=None, **selection):
    """Reads twice with the cache and once without. Returns the extract, which must be the same."""
    arguments = [logs], Selection(**selection), scrubber or Scrubber()
    first, second = (read_and_survey(*arguments, cache=logs.parent / "cache")[0] for _ in range(2))
    assert first == second == read_and_survey(*arguments)[0]
    return first


@pytest.mark.parametrize("command", ["retro", "week"])
def test_running_again_reads_only_what_changed(logs, opened, command):
    first = run(command, "--all")
    opened.clear()
    assert run(command, "--all") == first or command == "retro"
    assert opened == []
    write_log(logs, "shop", "and now the footer")
    run(command, "--all")
    assert opened == ["shop"]


def test_entries_are_private_and_encrypted(logs):
    run("retro", "--all")
    assert len(entries()) == 2
    for entry in entries():
        assert os.name != "posix" or entry.stat().st_mode & 0o077 == 0
        assert not any(word in entry.read_bytes() for word in (b"Working", b"shop", b"payroll", b"ghp_"))


@pytest.mark.parametrize("command", ["extract", "review", "week --no-cache", "week {logs}"])
def test_other_commands_keep_nothing(logs, command):
    run(*(word.format(logs=logs) for word in command.split()), "--all")
    assert entries() == []


@pytest.mark.parametrize(
    "commands",
    [
        [("tell", "forget"), ("tell", "forget", "everything")],
        [("tell", "remove", "project", "payroll")],
        [("projects", "--exclude", "payroll")],
    ],
)
def test_what_is_erased_or_excluded_goes(logs, commands):
    run("retro", "--all")
    assert entries()
    for words in commands:
        run(*words)
    assert entries() == []


def test_an_excluded_project_gets_no_entry(logs):
    run("retro", "--all", "--exclude", "payroll")
    assert len(entries()) == 1


def test_entries_expire_with_the_logs(logs, monkeypatch):
    run("retro", "--all")
    os.utime(entries()[0], (time.time() - 3 * 86400,) * 2)
    monkeypatch.setenv("RETROCOACH_KEEP_LOGS_DAYS", "2")
    run("memory")
    assert len(entries()) == 1


@pytest.mark.parametrize(("days", "place"), [(30, ""), (2, "environment"), (2, "file"), (60, "file")])
def test_entries_expire_for_one_who_never_holds_a_retro(logs, monkeypatch, days, place):
    run("week", "--all")
    if place == "environment":
        monkeypatch.setenv("RETROCOACH_KEEP_LOGS_DAYS", str(days))
    elif place == "file":
        (files.home() / "settings.env").write_text(f"RETROCOACH_KEEP_LOGS_DAYS={days}")
    kept, _ = both = entries()
    for entry, age in zip(both, (days - 1, days + 1), strict=True):
        os.utime(entry, (time.time() - age * 86400,) * 2)
    monkeypatch.setattr(cache.CachingReader, "path", cache.FileReader.path)  # which writes and removes none
    run("week", "--all")
    assert entries() == [kept]


def test_the_result_is_the_same_whatever_was_read_before(logs):
    assert "[GITHUB_TOKEN_1]" in reads_alike(logs).sessions[0].turns[0].text
    assert "Nightjar" not in str(reads_alike(logs, Scrubber(terms=["Nightjar"])))
    assert "Nightjar" in str(reads_alike(logs))
    assert "Nightjar" not in str(reads_alike(logs, Scrubber(names=["Nightjar"])))
    assert len(reads_alike(logs).sessions) == 2
    assert len(reads_alike(logs, projects=("shop",)).sessions) == 1
    assert len(reads_alike(logs, excluded=("shop",)).sessions) == 1
    assert len(list((logs.parent / "cache").iterdir())) == 1
    start = reads_alike(logs).sessions[0].turns[0].at
    assert reads_alike(logs, until=start).sessions == []


def test_a_log_that_changed_in_its_middle_alone_is_read_again(logs):
    reads_alike(logs)
    log = logs / "shop.jsonl"
    before = log.stat()
    log.write_bytes(
        log.read_bytes().replace(b"it. " + b"Working on it. " * 600, b"IT. " + b"Working on it. " * 600, 1)
    )
    os.utime(log, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "IT." in str(reads_alike(logs))


def test_new_code_and_damaged_entries_are_read_past(logs, opened, monkeypatch):
    reads_alike(logs)
    for damage in (b"", b"x" * 100):
        next((logs.parent / "cache").iterdir()).write_bytes(damage)
        assert len(reads_alike(logs).sessions) == 2
    opened.clear()
    monkeypatch.setattr(cache, "_code_version", lambda: "another")
    read_and_survey([logs], Selection(), Scrubber(), cache=logs.parent / "cache")
    assert len(opened) == 2


def test_a_folder_that_becomes_a_worktree_changes_its_project(logs, home):
    (worktree := home / "fix").mkdir()
    log = logs / "shop.jsonl"
    log.write_bytes(log.read_bytes().replace(b"/srv/shop", bytes(worktree)))
    assert {one.project for one in reads_alike(logs).sessions} == {"fix", "payroll"}
    (own := home / "store/.git/worktrees/fix").mkdir(parents=True)
    (own / "commondir").write_text("../..")
    (worktree / ".git").write_text(f"gitdir: {own}")
    assert {one.project for one in reads_alike(logs).sessions} == {"store", "payroll"}


def test_real_logs_read_alike(shared, tmp_path):
    arguments = [shared / "weeks/engineer-c", shared / "logs/codex"], Selection(), Scrubber()
    first, second = (read_and_survey(*arguments, cache=tmp_path / "cache")[0] for _ in range(2))
    assert first == second and len(list((tmp_path / "cache").iterdir())) > 10
