from importlib.resources import files

import pytest

from bot.settings.schema import read_settings
from coach.models.claude import STRONG
from tests.loopback.github import LoopbackGitHub
from tests.loopback.model import LoopbackModel, Status
from tests.loopback.slack import LoopbackSlack
from tests.loopback.telegram import LoopbackTelegram
from tests.support.command import with_claude, write
from tests.support.logs import first_week


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("RETROCOACH_HOME", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def given(monkeypatch):
    return lambda **variables: [monkeypatch.setenv(*each) for each in variables.items()]


@pytest.fixture
async def probed():
    async with LoopbackModel(lambda call: {"ready": True}) as model:
        yield model


@pytest.fixture
async def slack(given):
    async with LoopbackSlack() as slack:
        given(RETROCOACH_SLACK_API_URL=slack.api_url)
        yield slack


def failures(result):
    return [line for line in result.stdout.splitlines() if line.startswith("FAIL")]


async def test_it_names_the_fields_that_a_teams_prompt_was_written_without(run, data, tmp_path, given):
    ours = files("coach_prompts") / "prompts"
    older = (ours / "judge.md").read_bytes().replace(b"**loose_ends**", b"")
    edited = (ours / "voice.md").read_bytes() + b"Be brief."
    given(RETROCOACH_PROMPTS_DIR=str(write({"judge.md": older, "voice.md": edited}, tmp_path / "prompts")))
    result = await run("doctor")
    (note,) = [line for line in result.stdout.splitlines() if "older version" in line]
    assert result.exit_code == 0 and "Your judge.md" in note and "never mentions loose_ends." in note


async def test_in_a_terminal_it_finds_the_logs_makes_nothing_and_tries_no_stray_key(
    run, data, home, given, probed
):
    write(first_week(), home / ".claude" / "projects" / "shop")
    given(ANTHROPIC_API_KEY=probed.key, ANTHROPIC_BASE_URL=probed.url, RETROCOACH_MODLE="claude")
    given(RETROCOACH_LOG_FORMAT="json")
    result = await run("doctor")
    assert result.exit_code == 0 and "Claude Code: 3 files" in result.stdout
    assert "The nearest is RETROCOACH_MODEL." in result.stdout and "LOG_FORMAT" not in result.stdout
    assert probed.requests == [] and not data.exists()


async def test_it_names_every_fault_at_once_and_shows_no_token(run, site, person, given, slack, probed):
    slack.scopes -= {"files:read", "im:write"}
    (site.home / "master.key").unlink()
    wrong = slack.app_token + "x"
    given(
        SLACK_BOT_TOKEN=slack.bot_token, SLACK_APP_TOKEN=wrong, RETROCOACH_PUBLIC_URL="http://coach.invalid"
    )
    given(**with_claude(probed) | {"ANTHROPIC_API_KEY": "not-the-key"})
    result = await run("doctor")
    expected = [
        "master.key is missing",
        "HTTPS",
        "ANTHROPIC_API_KEY",
        "files:read",
        "im:write",
        "SLACK_APP_TOKEN",
    ]
    assert result.exit_code == 2
    assert all(part in line for part, line in zip(expected, failures(result), strict=True))
    assert not any(token in result.output for token in (slack.bot_token, wrong, "not-the-key"))
    assert not (site.home / "master.key").exists()


async def test_a_model_is_asked_a_fixed_question_and_its_outage_is_no_fault(run, home, given, probed):
    write(first_week(), home / ".claude" / "projects" / "shop")
    given(**with_claude(probed), RETROCOACH_SMALL_MODEL=STRONG)
    assert f"{STRONG} answers" in (await run("doctor")).stdout
    assert [call.prompt for call in probed.requests] == ["Set ready to true."]
    probed.play = lambda call: Status(429, retry_after=3600)
    assert (await run("doctor")).exit_code == 3


async def test_telegram_and_github_tokens_are_tried_and_no_update_is_taken(run, given):
    async with LoopbackTelegram() as telegram, LoopbackGitHub() as github:
        given(TELEGRAM_BOT_TOKEN=telegram.token, RETROCOACH_TELEGRAM_API_URL=telegram.api_url)
        given(**github.variables)
        (no_admin,) = failures(await run("doctor"))
        assert "RETROCOACH_ADMINS" in no_admin and [call.method for call in telegram.calls] == ["getMe"]
        given(RETROCOACH_ADMINS="telegram:1", TELEGRAM_BOT_TOKEN="4242:wrong", GITHUB_TOKEN="wrong")
        first, second = failures(await run("doctor"))
        assert "BotFather" in first and "GITHUB_TOKEN cannot read" in second


async def test_init_keeps_tokens_private_and_a_second_run_keeps_them(run, data, slack, probed, given):
    given(ANTHROPIC_BASE_URL=probed.url)
    # The first answer is the wrong one of the two tokens.
    answers = [
        "slack",
        slack.bot_token,
        slack.app_token,
        slack.bot_token,
        "slack:U1",
        "",
        "claude",
        probed.key,
    ]
    result = await run("init", typed="\n".join(answers) + "\n")
    assert result.exit_code == 0 and "retrocoach serve" in result.stdout and "try again" in result.stdout
    assert "every scope" in result.stdout and not slack.socket.open.is_set()
    assert not any(token in result.output for token in (slack.bot_token, slack.app_token, probed.key))
    assert all(
        path.stat().st_mode & 0o077 == 0 for path in (data, data / "settings.env", data / "master.key")
    )
    again = await run("init", typed="\n" * 7)
    assert again.exit_code == 0 and "Create New App" in result.stdout and "Create New App" not in again.stdout
    settings = read_settings()
    assert settings.slack_app_token.get_secret_value() == slack.app_token and settings.model == "claude"
    given(RETROCOACH_MODEL="none")
    assert read_settings().model == "none"
    (data / "settings.env").chmod(0o644)
    assert "chmod 600" in failures(await run("doctor"))[0]


async def test_init_writes_nothing_when_input_ends_or_into_a_repository(run, data):
    assert (await run("init", typed="telegram\n")).exit_code == 0 and not data.exists()
    (data.parent / ".git").mkdir()
    result = await run("init", typed="terminal\nnone\n")
    assert result.exit_code == 2 and "Git repository" in result.output and not data.exists()


async def test_a_key_that_needs_a_workspace_is_told_so_and_init_asks_for_it(run, data, given, probed):
    probed.workspace = "wrkspc_01"
    given(ANTHROPIC_BASE_URL=probed.url)
    result = await run("init", typed=f"terminal\nclaude\n{probed.key}\nwrkspc_01\n")
    assert f"{STRONG} answers" in result.stdout and read_settings().anthropic_workspace_id == "wrkspc_01"
    assert probed.requests[0].headers["x-api-key"] == probed.key  # as it is a gateway
    given(ANTHROPIC_WORKSPACE_ID="wrkspc_02")
    assert any("Set ANTHROPIC_WORKSPACE_ID" in line for line in failures(await run("doctor")))


async def test_the_providers_own_explanation_is_shown_without_the_key(run, given, probed):
    probed.play = lambda call: Status(400, message=f"{probed.key} has reached its API usage limits.\x1b[2J")
    given(**with_claude(probed))
    result = await run("doctor")
    (line,) = [line for line in failures(result) if "Model" in line]
    assert "spending limit" in line and "reached its API usage limits" in line and "req_loopback" in line
    assert probed.key not in result.output and "\x1b" not in result.output


async def test_a_cap_under_which_no_review_fits_is_a_fault(run, given, probed):
    given(**with_claude(probed), RETROCOACH_STRONG_MODEL_PRICE="30/150")
    assert any("Raise RETROCOACH_REVIEW_CAP_USD" in line for line in failures(await run("doctor")))
    given(RETROCOACH_STRONG_MODEL_PRICE="3/15")
    assert "RETROCOACH_REVIEW_CAP_USD" not in (await run("doctor")).stdout


async def test_ollamas_small_window_is_found_by_init(run, data, given, probed):
    probed.ollama_window, probed.served = 4096, ["qwen3:8b"]
    given(RETROCOACH_LOCAL_MODEL_OPTIONS='{"reasoning_effort": "low"}')
    result = await run("init", typed=f"terminal\nlocal\n{probed.url}\n\n\n16384\n")
    assert any("OLLAMA_CONTEXT_LENGTH=16384" in line for line in failures(result))
    assert probed.requests[0].body["reasoning_effort"] == "low"
    probed.ollama_window = 16384
    assert "reads a request of full size" in (await run("doctor")).stdout


async def test_a_server_that_may_charge_is_named_with_its_assumed_price_and_sent_little(run, given, probed):
    given(
        RETROCOACH_MODEL="local", RETROCOACH_LOCAL_MODEL_URL=probed.url, RETROCOACH_LOCAL_MODEL_KEY=probed.key
    )
    assert (
        "count it at 5/25 dollars" in (await run("doctor")).stdout
        and sum(len(call.prompt) for call in probed.requests) < 30_000
    )


async def test_init_takes_the_lines_that_0_2_0_asked_for_a_local_model(run, data, probed):
    await run("init", typed=f"terminal\nlocal\n{probed.url}/v1\nmine\n")
    assert (read_settings().model, read_settings().strong_model) == ("local", "mine")
