"""The person's own coding agent as the model."""

import json
import os
import sys
from pathlib import Path

import pytest

from bot import wiring
from bot.settings.schema import Settings
from bot.terminal.single_review import review_once
from coach.models.agent_command import MAX_CALLS_A_STAGE
from coach_prompts.prompts import Prompts
from tests.support.command import run, write
from tests.support.lessons import WRONG, incidents, routing, saying
from tests.support.logs import FOOTER, first_week
from transcripts.reading import read_uploads
from transcripts.scrub import Scrubber
from transcripts.selection import Selection

FAILS = {
    "claude": json.dumps({"is_error": True, "subtype": "odd", "result": "the roof leaks"}),
    "codex": json.dumps({"type": "turn.failed", "error": {"message": "the roof leaks"}}),
}
FAKE_AGENT = Path(__file__).parents[2] / "support" / "fake_agent.py"


@pytest.fixture
def logs(tmp_path):
    return write(first_week(), tmp_path / "logs")


@pytest.fixture
def install(tmp_path, monkeypatch, model):
    """Puts a stand-in for an agent on the PATH. Returns a function that gives its runs so far."""

    def install(program):
        (path := tmp_path / "bin" / program).parent.mkdir()
        path.write_text(f"#!{sys.executable} -S\n{FAKE_AGENT.read_text()}")
        path.chmod(0o755)
        (runs := tmp_path / "runs").touch()
        monkeypatch.setenv("PATH", str(path.parent), prepend=os.pathsep)
        monkeypatch.setenv("FAKE_AGENT_URL", model.url)
        monkeypatch.setenv("FAKE_AGENT_RUNS", str(runs))
        return lambda: list(map(json.loads, runs.read_text().splitlines()))

    return install


@pytest.mark.parametrize(("program", "maker"), [("claude", "Anthropic"), ("codex", "OpenAI")])
async def test_one_yes_gives_a_models_retro_and_is_remembered(install, logs, program, maker):
    runs = install(program)
    first = await run("retro", logs, lines=["yes"], OPENAI_API_KEY="lying-around")
    assert "draws on your plan" in first.out and f"{maker}'s terms: https://" in first.out
    assert "I keep scrubbed logs" in first.err and "draws on your plan" not in first.err
    assert "About " in first.out and "No model is in use" not in first.out
    second = await run("retro", logs, lines=["notes"])
    assert "I found" not in second.out and "What will you settle first?" in second.out
    assert "the roof leaks" in (await run("doctor", FAKE_AGENT_OUTPUT=FAILS[program])).out
    for each in runs():
        assert FOOTER not in " ".join(each["arguments"]) and not Path(each["folder"]).exists()
        if program == "claude":
            assert each["variables"]["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"
        else:
            assert "OPENAI_API_KEY" not in each["variables"]


async def test_nothing_is_sent_without_a_yes_and_a_no_is_remembered(install, logs):
    runs = install("claude")
    assert "I found" not in (await run("retro", logs, FAKE_AGENT_SIGNED_OUT="1")).out
    assert "I found" not in (await run("retro", logs, "--profile", "student")).out
    assert "I found" in (await run("retro", logs, lines=["no"])).out
    assert "I found" not in (await run("retro", logs, lines=["yes"])).out
    assert runs() == []


@pytest.mark.parametrize(
    "command",
    [
        ("serve",),
        ("retro", "logs", "--profile", "student"),
        ("lessons", "logs", "--profile", "student"),
        ("report", "group", "."),
    ],
)
async def test_it_is_refused_for_other_peoples_logs(install, logs, command):
    runs = install("claude")
    result = await run(
        *command,
        RETROCOACH_MODEL="claude-code",
        TELEGRAM_BOT_TOKEN="1:a",
        RETROCOACH_TELEGRAM_API_URL="http://127.0.0.1:1",
    )
    assert result.code == 2 and "only for your own logs" in result.err and runs() == []


@pytest.mark.parametrize("name", ["claude-code", "codex"])
async def test_lessons_take_it_for_ones_own_logs(install, model, tmp_path, name):
    runs = install(name.removesuffix("-code"))
    model.play.update(Incidents=incidents, Routes=routing())
    result = await run("lessons", write(saying(WRONG), tmp_path / "logs"), RETROCOACH_MODEL=name)
    assert result.code == 0 and "+- Regenerate the types" in result.out and len(runs()) == 2


async def review(model_name, files):
    settings = Settings(model=model_name)
    extract = read_uploads(files.items(), Scrubber())
    return await review_once(settings, Prompts(), extract, Selection(), cache=True, time_zone="UTC")


def claude_error(**fields):
    return json.dumps({"is_error": True, "subtype": "success"} | fields)


def codex_error(message):
    return json.dumps({"type": "turn.failed", "error": {"message": message}})


@pytest.mark.parametrize(
    ("name", "output", "trouble"),
    [
        ("claude-code", claude_error(api_error="no_credential"), "signed_out"),
        ("claude-code", claude_error(api_error="usage_limit_reached", api_error_status=429), "plan_limit"),
        ("claude-code", "error: unknown option", "agent_failed"),
        ("codex", codex_error("You’ve hit your usage limit."), "plan_limit"),
        ("codex", codex_error("unexpected status 401 Unauthorized"), "signed_out"),
        ("codex", "", "agent_failed"),
    ],
)
async def test_a_failure_is_named_and_not_tried_again(install, monkeypatch, name, output, trouble):
    runs = install(name.removesuffix("-code"))
    monkeypatch.setenv("FAKE_AGENT_OUTPUT", output)
    result = await review(name, first_week())
    assert {gap.trouble for gap in result.gaps} == {trouble} and len(runs()) == 1 and result.observations


async def test_a_review_stops_at_its_limit_of_calls_and_the_next_goes_on(install, monkeypatch):
    assert wiring.caps_of(Settings(model="codex")).calls == MAX_CALLS_A_STAGE
    install("codex")
    monkeypatch.setattr(wiring, "MAX_CALLS_A_STAGE", 1)
    two_weeks = {f"{week}-{name}": log for week in (0, 1) for name, log in first_week(week).items()}
    first = await review("codex", two_weeks)
    # Either batch may get the one call, so what the scripted judge makes of the first review varies.
    assert first.gaps[0].trouble == "call_limit"
    second = await review("codex", two_weeks)
    assert second.gaps == [] and second.model == "codex"
