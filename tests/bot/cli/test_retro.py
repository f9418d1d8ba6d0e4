"""The real command, with piped replies."""

import asyncio
import re
import signal
import stat
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli.main import app
from handlers.retro import review
from tests.support import player
from tests.support.command import run, start, with_claude, write
from tests.support.logs import FOOTER, as_log, first_week, push
from tests.support.sessions import agent, session, you

# Each with whether the rules find a point in it.
LONG_LOGS = {"v1.0.120-long": True, "v2.1.22-long": False, "v2.1.121-long": False, "v2.1.108-long": False}


@pytest.fixture
def logs(tmp_path):
    return write(first_week(), tmp_path / "logs")


def saved(result):
    return Path(re.findall(r"Saved as (.+)", result.out)[-1])


async def test_the_demo_holds_a_retro_shows_the_follow_up_and_leaves_nothing(home):
    result = await run("demo", fresh=True)
    first, second = result.out.split("a week later")
    assert result.code == 0 and "# Retro notes, 2026-W49" in first and FOOTER in first
    assert "3 of 4 pushes" in second and "billing got 6%" in second
    assert list(home.iterdir()) == []


def test_a_retro_that_fails_to_open_gives_exit_code_3_unless_a_retry_mends_it(logs, home, monkeypatch):
    async def broken(*arguments):
        if next(failures, False):
            raise RuntimeError
        await working(*arguments)

    def ended(*words, typed=""):
        nonlocal failures
        failures = iter([True, True])
        return CliRunner().invoke(app, words, input=typed, catch_exceptions=False)

    working, failures = review.review_new, iter(())
    monkeypatch.setattr(review, "review_new", broken)
    demo = ended("demo")
    assert demo.exit_code == 3 and "The demo stopped" in demo.output and "That was" not in demo.output
    assert ended("retro", str(logs)).exit_code == 3
    assert ended("retro", str(logs), "--profile", "other", typed="retry\n").exit_code == 0


async def test_end_of_input_leaves_it_open_and_the_notes_are_private(logs, home):
    first = await run("retro", logs, lines=["wrong 2 CI ran them"])
    assert first.code == 0 and "stays open" in first.out and not list(home.rglob("retro-notes-*"))
    second = await run("retro", logs, lines=["notes", "accept 1"])
    notes = saved(second)
    assert "Picking up" in second.out and list(home.rglob("retro-notes-*")) == [notes]
    assert "CI ran them" in notes.read_text() and "**Accepted.**" in notes.read_text()
    for private in (notes, *home.rglob("master.key"), *home.rglob("retrocoach.db")):
        assert stat.S_IMODE(private.stat().st_mode) == 0o600
    assert "CI ran them" in (await run("memory")).out
    assert "nothing about you" in (await run("memory", "--profile", "other")).out


async def test_each_log_resumes_its_own_retro(logs):
    await run("retro", logs / "orders.jsonl")
    await run("retro", logs / "cart.jsonl")
    assert "The footer is fixed" in (await run("retro", logs / "orders.jsonl", lines=["show 1"])).out


async def test_a_line_that_was_cut_short_by_ctrl_c_is_answered_next_time(logs, model):
    asked = asyncio.Event()

    async def hang(call):
        asked.set()
        await asyncio.sleep(60)

    model.play["Reply"] = hang
    process = await start("retro", logs, **with_claude(model))
    process.stdin.write(b"was that so bad?\n")
    await asyncio.wait_for(asked.wait(), 60)
    process.send_signal(signal.SIGINT)
    assert b"Traceback" not in (await process.communicate(b""))[1]
    model.play["Reply"] = lambda call: player.reply(f"About: {player.last_line(call)}")
    assert "About: was that so bad?" in (await run("retro", logs, **with_claude(model))).out


@pytest.mark.parametrize("stopped", [b"retry", b"retro lessons"])
async def test_long_work_that_ctrl_c_stopped_does_not_run_before_a_removal(logs, model, stopped):
    asked = asyncio.Event()

    async def hang(call):
        asked.set()
        await asyncio.sleep(60)

    await run("retro", logs)
    model.play.update(Collection=hang, Incidents=hang)
    process = await start("retro", logs, **with_claude(model))
    process.stdin.write(stopped + b"\n")
    await asyncio.wait_for(asked.wait(), 60)
    process.send_signal(signal.SIGINT)
    await process.communicate(b"")
    model.requests.clear()
    assert "Removed shop" in (await run("tell", "remove", "project", "shop", **with_claude(model))).out
    assert model.requests == []


async def test_notes_that_are_not_ours_or_were_edited_are_never_overwritten(logs, tmp_path):
    notes = saved(await run("retro", logs, "--notes-dir", "mine", lines=["notes"]))
    notes.write_text("my own additions")
    updated = saved(await run("retro", logs, "--notes-dir", "mine", lines=["accept 1"]))
    assert notes.read_text() == "my own additions" and updated.name == f"{notes.stem}-2.md"


async def test_logs_are_found_and_next_weeks_run_gives_the_verdict(home, tmp_path):
    def log(name, days, tested):
        made = session(push("tax", tested=tested), id=name, start=datetime.now(UTC) + timedelta(days=days))
        write({f"{name}.jsonl": as_log(made)}, home / ".claude" / "projects" / "-srv-shop")

    (tmp_path / "reflection-notes").mkdir()
    log("aaaa1111", -2, tested=False)
    first = await run("retro", lines=["accept 1", "notes"])
    assert "--notes-dir reflection-notes" in first.out and not list((tmp_path / "reflection-notes").iterdir())
    log("bbbb2222", 5, tested=True)
    assert "1 of 1 push" in (await run("retro")).out


async def test_a_key_in_the_environment_sends_nothing_until_claude_is_accepted_once(logs, model):
    key = with_claude(model) | {"RETROCOACH_MODEL": ""}
    unanswered = await run("retro", logs, lines=["show 1"], **key)
    assert "I found an Anthropic API key" in unanswered.out and "The footer is fixed" in unanswered.out
    assert model.requests == []
    accepted = await run("retro", logs, "--profile", "b", lines=["agree"], **key)
    assert "About moving on" in accepted.out
    again = await run("retro", logs, "--profile", "b", lines=["so?"], **key)
    assert "API key" not in again.out and "What would you do next time?" in again.out


async def test_an_excluded_project_reaches_no_model_though_an_earlier_run_stored_it(logs, model, tmp_path):
    await run("retro", logs)
    write({"new.jsonl": as_log(session(you("Rename the basket"), agent(), id="dddd4444"))}, logs)
    await run("retro", logs, "--exclude", "billing", lines=["so?", "notes"], **with_claude(model))
    assert model.requests and not any("proration" in call.prompt for call in model.requests)


async def test_what_is_remembered_of_an_excluded_project_reaches_no_model(logs, model):
    await run("retro", logs, lines=["wrong 1 the key is a dummy", "accept 1"])
    new = write({"new.jsonl": as_log(session(you("Round it"), agent(), id="dddd4444", project="tax"))}, logs)
    await run("retro", new, "--exclude", "shop", lines=["so?", "notes"], **with_claude(model))
    assert model.requests and not any("is a dummy" in call.prompt for call in model.requests)


async def test_a_log_cannot_send_control_codes_or_markup_to_the_terminal(tmp_path):
    said = "No, I told you [bold red]not[/] to \x1b]0;title\x07 delete that"
    made = session(you(said), agent(), id="aaaa1111")
    result = await run("retro", write({"a.jsonl": as_log(made)}, tmp_path / "logs"), lines=["notes"])
    assert "[bold red]not[/]" in result.out and "\x1b" not in result.out


@pytest.mark.parametrize(
    ("variables", "remedy"),
    [
        ({"RETROCOACH_MODEL": "gpt"}, "'codex' or 'none'"),
        ({"RETROCOACH_MODEL": "claude"}, "ANTHROPIC_API_KEY is not set"),
        ({"RETROCOACH_DATABASE_URL": "nonsense"}, "Check RETROCOACH_DATABASE_URL"),
    ],
)
async def test_a_bad_setting_is_named_with_its_remedy(logs, variables, remedy):
    result = await run("retro", logs, **variables)
    assert result.code == 2 and remedy in result.err and "Traceback" not in result.err


async def test_a_real_log_gets_a_retro_and_notes(shared):
    for number, (name, has_a_point) in enumerate(LONG_LOGS.items()):
        log = shared / "logs" / "claude-code" / f"{name}.jsonl"
        result = await run("retro", log, "--profile", f"person{number}", lines=["show 1", "notes"])
        assert result.code == 0, name
        assert ("right 1" in result.out) == has_a_point, name
        assert ("One question to sit with" in saved(result).read_text()) == has_a_point, name


async def test_pipes_carry_utf_8_whatever_the_code_page(logs):
    result = await run("retro", logs, lines=["wrong 2 их запускал CI", "notes"], PYTHONIOENCODING="cp1252")
    assert result.code == 0 and "│" in result.out and "их запускал CI" in saved(result).read_text("utf-8")


@pytest.mark.parametrize("is_offered", [True, False])
async def test_the_first_retro_says_each_of_its_terms_once(logs, model, is_offered):
    variables = with_claude(model)
    if is_offered:
        del variables["RETROCOACH_MODEL"]
    result = await run("retro", logs, lines=["agree"] * is_offered, **variables)
    said = result.out + result.err
    assert said.count("I keep scrubbed logs") == said.count("sees the scrubbed text") == 1
