"""`retrocoach extract`: its formats, its choice of logs and its errors."""

import json
import os
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.support.extract_command import run, save, turns, typed
from tests.support.log_formats import SCRUBBER, START, TOKEN, Claude, samples
from transcripts.extract import encode
from transcripts.reading import read_paths
from transcripts.scrub import scanner
from transcripts.selection import Selection


def ago(days):
    return datetime.now(UTC) - timedelta(days=days)


@pytest.mark.parametrize("count", [1, 3])
def test_json_that_is_written_in_pieces_is_the_whole_extract(count):
    paths = [save(name, data) for name, data in list(samples().items())[:count]]
    whole = read_paths(paths, Selection(), SCRUBBER)
    assert len(whole.sessions) == count
    assert run(*paths, "--format", "json").stdout_bytes == encode(whole) + b"\n"


def test_json_has_the_promised_shape():
    result = run(save("screen", samples()["scrollback"]), save("junk", b"junk"), "--format", "json")
    extract = json.loads(result.stdout)
    assert extract["version"] == 1
    assert extract["sessions"][0].keys() >= {"id", "agent", "project", "turns"}
    assert extract["sessions"][0]["turns"][0].items() >= {"n": 1, "role": "human", "at": None}.items()
    assert extract["skipped"][0]["why"] in result.stderr
    assert "known format" in result.stderr


def test_found_logs_cover_14_days_and_named_ones_any_date(home):
    old = save(home / ".claude/projects/a/old.jsonl", Claude("old", ago(20)).user("old"))
    save(home / ".claude/projects/a/new.jsonl", Claude("new", ago(13)).user("new"))
    assert typed() == ["new"]
    assert typed("--all") == typed("--days", 30) == ["old", "new"]
    assert typed(old) == ["old"]
    assert typed(old, "--days", 14) == []


def test_an_empty_period_says_how_to_widen_it(home):
    save(home / ".claude/projects/a/old.jsonl", Claude("old", ago(20)).user("old"))
    result = run()
    assert (result.exit_code, "--all" in result.stderr) == (0, True)


def test_a_file_last_written_before_the_period_is_not_opened(tmp_path):
    path = save(tmp_path / "logs/junk", b"junk")
    os.utime(path, (ago(20).timestamp(),) * 2)
    extract = read_paths([path.parent], Selection(since=ago(14)), SCRUBBER)
    assert (extract.skipped, extract.unselected) == ([], 1)


def test_addresses_and_placeholders_do_not_depend_on_the_period():
    log = save("log", Claude().user("ask ann@garden.dev").later(days=3).user("ask bob@garden.dev"))
    assert turns(log, "--since", "2026-03-04") == turns(log)[1:]
    assert typed(log, "--since", "2026-03-04") == ["ask [EMAIL_2]"]


@pytest.mark.skipif(os.name == "nt", reason="needs tzset")
def test_dates_are_whole_local_days(monkeypatch):
    log = save(
        "log", Claude(start=START.replace(hour=14)).user("evening").later(hours=1).user("past midnight")
    )
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        days = typed(log, "--until", "2026-03-02"), typed(log, "--since", "2026-03-03"), run(log).stdout
    time.tzset()
    assert days[:2] == (["evening"], ["past midnight"])
    assert "## 2026-03-03" in days[2]


def test_a_log_without_times_lies_in_every_period():
    assert len(typed(save("screen", samples()["scrollback"]), "--days", 1)) == 2


def test_projects_are_chosen_by_their_real_names_even_when_those_are_hidden(monkeypatch):
    logs = [
        save(name, Claude(name, cwd=f"/srv/{name}").user(f"in {n}"))
        for n, name in enumerate(("Apollo", "shed"))
    ]
    monkeypatch.setenv("RETROCOACH_REDACT", "apollo, other")
    assert typed(*logs, "--project", "apollo") == typed(*logs, "--exclude", "shed") == ["in 0"]
    assert typed(*logs, "--exclude", "apollo") == ["in 1"]
    assert "Apollo" not in run(*logs).stdout


def test_the_name_in_git_is_scrubbed(home):
    (home / ".gitconfig").write_text("[user]\nname = Ysolde Marrow\n")
    assert "Marrow" not in typed(save("log", Claude().user("sign it Ysolde Marrow")))[0]


def test_scripted_sessions_show_only_when_asked_for():
    log = save("log", Claude(entrypoint="sdk-cli").user("nightly"))
    assert (typed(log), typed(log, "--automated")) == ([], ["nightly"])


@pytest.mark.parametrize(
    "options",
    [
        "--all --days 3",
        "--since 2026-03-02 --until 2026-03-01",
        "--days 0",
        "--days 99999999999",
        "--since soon",
    ],
)
def test_a_period_that_makes_no_sense_is_bad_usage(options):
    result = run(save("log", Claude().user("go")), *options.split())
    assert (result.exit_code, result.stdout) == (2, "")


def test_with_nothing_readable_each_file_is_named_with_its_cause():
    result = run(save("blank", b""), "gone")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "blank: It is empty" in result.stderr
    assert "gone: There is no such file" in result.stderr


def test_with_no_logs_it_says_where_it_looked(monkeypatch):
    monkeypatch.setenv("CODEX_HOME", "/nowhere/codex")
    result = run()
    assert result.exit_code == 2
    assert str(Path("/nowhere/codex/sessions")) in result.stderr


def test_the_listing_shows_prompts_and_says_what_else_is_held():
    log = save("log", Claude().user(f"use {TOKEN}").says("A reply").bash("make"))
    listing, full = run(log).stdout, run(log, "--full").stdout
    for expected in (
        "## 2026-03-02",
        "### garden",
        "use [GITHUB_TOKEN_1]",
        "replies (1)",
        "github_token (1)",
    ):
        assert expected in listing
    assert "A reply" not in listing
    assert "A reply" in full and "Bash: make" in full


def test_log_text_stays_text_in_the_listing():
    log = Claude(cwd="/srv/[a](b)").user("\x1b]52;c;AAAA\x07\x9b2J![x](y)").user("```\n# Heading")
    listing = run(save("log", log)).stdout
    assert "\x1b" not in listing and "\x9b" not in listing
    assert "### `[a](b)`" in listing and "![x](y)`" in listing
    assert "\n  ````\n  ```\n  # Heading\n  ````" in listing


def test_text_that_could_not_be_scrubbed_is_dropped_and_reported(monkeypatch):
    def fail(sheet, *_):
        if "rosebud" in sheet.text:
            raise RuntimeError
        return []

    monkeypatch.setattr(scanner, "find", fail)
    result = run(save("log", Claude().user("rosebud")), "--format", "json")
    assert "rosebud" not in result.stdout
    assert json.loads(result.stdout)["dropped"] >= 1
    assert "could not be scrubbed" in result.stderr


def test_an_interrupted_command_does_not_exit_as_a_low_score_does(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(scanner, "find", interrupt)
    assert run(save("log", Claude().user("go"))).exit_code == 130


@pytest.mark.parametrize("arguments", [["--help"], ["extract", "log"]])
def test_no_chat_model_or_database_library_is_loaded(arguments):
    save("log", Claude().user("go"))
    command = [sys.executable, "-X", "importtime", "-c", "from bot.cli.main import main; main()", *arguments]
    timings = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in timings.splitlines()}
    assert "click" in loaded
    assert not loaded & {"anthropic", "slack_sdk", "telegram", "sqlalchemy", "dbos", "aiohttp", "sqlite3"}
    assert not loaded & {"pydantic", "rich"}
    assert ("logging" in loaded) == (arguments[0] != "extract")  # which sets up no log


@pytest.mark.parametrize(("file", "status"), [("log", 0), ("missing", 2)])
def test_the_quick_exit_lets_libraries_tidy_up_and_keeps_the_status(file, status):
    save("log", Claude().user("go"))
    script = (
        "import atexit, bot.cli.main as cli; app = cli.app;"
        "cli.app = lambda: (atexit.register(print, 'tidied', end=''), app()); cli.main()"
    )
    ended = subprocess.run([sys.executable, "-c", script, "extract", file], capture_output=True, check=False)
    assert (ended.returncode, ended.stdout[-6:]) == (status, b"tidied")
