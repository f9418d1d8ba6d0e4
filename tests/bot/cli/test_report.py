"""`retrocoach report`: reports from a folder of logs, or from the stored history."""

import asyncio
import csv
import re
import stat

import pytest
from click.testing import CliRunner

from bot.cli.main import app
from tests.support.command import with_claude, write
from tests.support.logs import FOOTER, as_log, first_week
from tests.support.sessions import agent, session, you

HOMEWORK = "Build a command that lists every overdue invoice and mails its owner a reminder."


@pytest.fixture(autouse=True)
def logging_is_left_alone(monkeypatch):
    """The command runs in this process, where its log levels would outlast the test."""
    monkeypatch.setattr("bot.log_setup.set_up_logging", lambda level: None)


def run(*arguments, lines=(), **variables):
    typed = "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(app, list(map(str, arguments)), typed, variables, catch_exceptions=False)


def log_of(prompt):
    return as_log(session(you(prompt), agent(), id="aaaa1111"))


def rows_of(file):
    return list(csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines()))


def test_a_folder_alone_gives_the_group_report_and_names_who_is_missing(tmp_path):
    for name in ("ann", "bob", "cy", "Дина", "=cmd()"):
        write(first_week(), tmp_path / "module" / name / ".claude" / "kept")
    write({"main.py": b"print(1)\n"}, tmp_path / "module" / "eve")
    write({"HEAD": b"ref"}, tmp_path / "module" / ".git")
    result = run("report", "module", "--period", "Autumn", "--csv", "people.csv")
    assert result.exit_code == 0 and result.stdout.startswith("<!doctype html>")
    assert "Autumn · 5 people" in result.stdout and "to review: eve." in result.stdout
    assert "eve is missing" in result.stderr
    assert [row["name"] for row in rows_of(tmp_path / "people.csv")] == [
        "'=cmd()",
        "ann",
        "bob",
        "cy",
        "Дина",
    ]


def test_only_what_may_be_a_log_is_named_as_skipped_and_no_link_is_followed(tmp_path):
    ann = write(first_week(), tmp_path / "module" / "ann" / "anywhere").parent
    sources = {
        "tsconfig.json": b'{"a": 1, // b\n}',
        "__init__.py": b"",
        "rows.jsonl": b'{"a": 1}\n{"a": 2}\n',
    }
    write(sources, ann / "src")
    write({"odd.md": b"no log at all", ".gitkeep": b""}, ann / ".specstory" / "history")
    for litter in (".git", "node_modules/x"):
        write({"a.jsonl": log_of("this is a fixture")}, ann / litter)
    private = write({"a.jsonl": log_of("the instructor's own")}, tmp_path / "private")
    (ann / "folder").symlink_to(private)
    (ann / "file.jsonl").symlink_to(private / "a.jsonl")
    (ann / "loop").symlink_to(ann / "loop")
    (ann.parent / "mal").symlink_to(private)
    result = run("report", "reviewer", "module", "-o", "out.html")
    page = (tmp_path / "out.html").read_text()
    assert result.stdout == "" and stat.S_IMODE((tmp_path / "out.html").stat().st_mode) == 0o600
    assert "8 prompts" in page and "1 file skipped" in page and "Skipped .specstory/history/odd.md:" in page
    assert result.stderr.count("was not followed") == 3 and "to review: mal." in page


def test_a_later_clone_is_reviewed_only_for_what_is_new(tmp_path):
    for name in ("m1/ann", "m1/bob", "m2/ann", "m2/bob"):
        write(first_week(), tmp_path / name)
    write({"new.jsonl": as_log(session(you("one more thing"), agent(), id="ffff9999"))}, tmp_path / "m2/ann")
    result = run("report", "group", "m1", "m2", "--csv", "people.csv")
    rows = [(row["period"], row["name"], row["prompts"]) for row in rows_of(tmp_path / "people.csv")]
    assert rows == [("m1", "ann", "8"), ("m1", "bob", "8"), ("m2", "ann", "1")]
    assert "Missing in m2" in result.stdout and "in an earlier folder" in result.stderr


async def test_the_model_never_sees_the_assignment_and_a_second_report_is_free(tmp_path, model):
    for name in ("ann", "bob"):
        write({"a.jsonl": log_of(f"{name} says: {HOMEWORK}")}, tmp_path / "module" / name)
    write({"task.md": HOMEWORK.encode()}, tmp_path)
    options = ("module", "--assignment", "task.md")
    first = await asyncio.to_thread(run, "report", "reviewer", *options, **with_claude(model))
    assert "3 of 4" in first.stdout and "bob says: [ASSIGNMENT_TEXT]" in first.stdout
    assert "paid for: 6" in first.stderr and not any("overdue" in call.prompt for call in model.requests)
    await asyncio.to_thread(run, "report", "group", *options, **with_claude(model))
    assert len(model.requests) == 6

    capped = with_claude(model) | {"RETROCOACH_MONTHLY_CAP_USD": "0.0001"}
    assert "3 of 4" in (await asyncio.to_thread(run, "report", "reviewer", *options, **capped)).stdout
    result = await asyncio.to_thread(run, "report", *options, "--no-cache", **capped)
    assert result.exit_code == 2 and len(model.requests) == 6


def write_class(folder, count):
    for number in range(count):
        write({"a.jsonl": log_of(f"Student {number} wants cents")}, folder / "module" / f"s{number}")


async def test_a_class_that_would_pass_the_monthly_cap_is_told_before_any_call(tmp_path, model):
    write_class(tmp_path, 6)
    capped = with_claude(model) | {"RETROCOACH_MONTHLY_CAP_USD": "0.6"}
    refused = await asyncio.to_thread(run, "report", "module", **capped)
    assert (refused.exit_code, refused.stdout, model.requests) == (2, "", [])
    capped["RETROCOACH_MONTHLY_CAP_USD"] = re.search(r"MONTHLY_CAP_USD to (\d+)", refused.stderr)[1]
    result = await asyncio.to_thread(run, "report", "module", **capped)
    assert result.exit_code == 0 and "should cost about $" in result.stderr
    assert [call.shape for call in model.requests].count("Critique") == 6


async def test_a_class_that_costs_more_than_expected_gets_no_partial_report_and_loses_nothing(
    tmp_path, model
):
    write_class(tmp_path, 3)
    model.usd_a_call = 0.4  # with no key, nothing showed beforehand that the server charges
    local = {"RETROCOACH_MODEL": "local", "RETROCOACH_LOCAL_MODEL_URL": model.url}
    stopped = await asyncio.to_thread(run, "report", "module", **local, RETROCOACH_MONTHLY_CAP_USD="2")
    assert (stopped.exit_code, stopped.stdout) == (2, "") and "2 to go" in stopped.stderr
    result = await asyncio.to_thread(run, "report", "module", **local, RETROCOACH_MONTHLY_CAP_USD="20")
    assert result.exit_code == 0 and len(model.requests) == 9


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["module/ann"], "one subfolder for each person"),
        (["module"], "Nobody has logs"),
        (["module", "module"], "Two periods are called module"),
        (["module", "--period", "a", "--period", "b"], "one --period for each"),
        (["module", "--assignment", "module/ann/task.pdf"], "not UTF-8"),
        (["module", "-o", "nowhere/out.html"], "Cannot write"),
        (["personal", "--profile", "nobody"], "no retro yet"),
    ],
)
def test_bad_usage_names_the_cause(tmp_path, arguments, said):
    write({"task.pdf": b"%PDF\xff\xfe"}, tmp_path / "module" / "ann")
    result = run("report", *arguments)
    assert (result.exit_code, result.stdout) == (2, "") and said in result.stderr


def test_the_personal_report_leaves_out_what_was_corrected(tmp_path):
    logs = write(first_week(), tmp_path / "logs")
    run("retro", logs, "--profile", "kim")
    before = run("report", "personal", "--profile", "kim").stdout
    number = before[before.index(". A question was left hanging") - 1]
    assert FOOTER in before and "Leaving a question open" in before and "<h1>kim</h1>" in before
    run("retro", logs, "--profile", "kim", lines=[f"wrong {number} I answered it aloud"])
    after = run("report", "personal", "--profile", "kim").stdout
    assert "left hanging" not in after and "Leaving a question open" not in after
    assert after.count("<h3>") == before.count("<h3>") - 1 and after.count("<li>") == before.count("<li>") - 1
