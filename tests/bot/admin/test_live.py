"""`doctor --live`, against the loopback model and chats."""

import re
from typing import get_args

import pytest

from coach.models.claude import FALLBACK, SMALL, STRONG
from coach_prompts.prompts import Job, Prompts
from tests.loopback.model import CutOff, LoopbackModel, Refuse, Status
from tests.loopback.telegram import LoopbackTelegram
from tests.support.command import with_claude


def emptiest(call):
    """The least that fits the request's schema."""

    def fill(schema):
        if "$ref" in schema:
            return fill(call.schema["$defs"][schema["$ref"].rpartition("/")[2]])
        if choices := schema.get("anyOf") or schema.get("allOf"):
            return fill(choices[-1])
        if "properties" in schema:
            return {name: fill(part) for name, part in schema["properties"].items()}
        blank = {"array": [], "string": "", "integer": 0, "boolean": False, "null": None}
        return schema["enum"][0] if "enum" in schema else blank[schema["type"]]

    return fill(call.schema)


@pytest.fixture
async def claude(monkeypatch):
    async with LoopbackModel(emptiest) as model:
        for name, value in with_claude(model).items():
            monkeypatch.setenv(name, value)
        yield model


@pytest.fixture
async def telegram(monkeypatch):
    async with LoopbackTelegram() as telegram:
        monkeypatch.setenv("TELEGRAM_BOT_TOKEN", telegram.token)
        monkeypatch.setenv("RETROCOACH_TELEGRAM_API_URL", telegram.api_url)
        monkeypatch.setenv("RETROCOACH_ADMINS", "telegram:777123")
        yield telegram


@pytest.mark.parametrize("typed", ["", "no\n", "\n"])
async def test_it_states_its_cost_and_without_a_yes_sends_nothing(run, claude, telegram, typed):
    result = await run("doctor", "--live", typed=typed)
    assert re.search(r"costs \$0\.\d\d at most", result.stderr) and "posts" in result.stderr
    assert (result.exit_code, result.stdout) == (0, "")
    assert claude.requests == claude.rejections == telegram.calls == []


async def test_every_job_goes_to_its_model_with_its_real_instructions(run, claude):
    result = await run("doctor", "--live", typed="yes\n")
    assert result.exit_code == 0 and "anthropic 2." in result.stdout and "req_loopback" in result.stdout
    expected = {
        (Prompts().instructions(job), SMALL if job in ("collector", "sifter", "intent") else STRONG)
        for job in get_args(Job)
    }
    sent = {(call.instructions, call.model) for call in claude.requests}
    assert sent == expected | {(Prompts().instructions("judge"), FALLBACK)}
    assert len({call.shape for call in claude.requests}) == len(get_args(Job))


async def test_failures_are_named_in_lines_that_are_safe_to_paste(run, claude, telegram, monkeypatch):
    ours = "arn:aws:bedrock:eu:123456789012:profile/acme"
    faults = {"Critique": Refuse("cyber"), "Notes": Status(400, message=f"{ours} {claude.key} at 127.0.0.1")}
    claude.aliases[ours], claude.play = STRONG, lambda call: faults.get(call.shape) or emptiest(call)
    monkeypatch.setenv("RETROCOACH_STRONG_MODEL", ours)
    result = await run("doctor", "--live", "--yes")
    assert result.exit_code == 2 and "Telegram: could" in result.stdout
    assert (
        "critic on strong failed: refused status=200 category=cyber request_id=req_loopback" in result.stdout
    )
    assert "notes on strong failed: bad_request status=400 error_type=invalid_request_error" in result.stdout
    private = ("123456789012", "acme", claude.key, telegram.token, "127.0.0.1", "777123")
    assert [each for each in private if each in result.output] == []


async def test_it_spends_no_more_than_it_stated(run, claude):
    claude.play = lambda call: CutOff()
    result = await run("doctor", "--live", "--yes")
    stated, spent = (float(re.search(r"\$([\d.]+\d)", text)[1]) for text in (result.stderr, result.stdout))
    assert result.exit_code == 2 and stated / 2 < spent <= stated


async def test_a_refused_key_is_tried_once(run, claude, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "wrong")
    assert (await run("doctor", "--live", "--yes")).exit_code == 2 and len(claude.rejections) == 1


async def test_with_nothing_set_up_it_says_so(run):
    result = await run("doctor", "--live", "--yes")
    assert result.exit_code == 2 and "retrocoach init" in result.stderr


async def test_a_cap_under_which_no_review_fits_fails_the_live_run(run, claude, monkeypatch):
    monkeypatch.setenv("RETROCOACH_REVIEW_CAP_USD", "0.1")
    result = await run("doctor", "--live", "--yes")
    assert result.exit_code == 2 and "Raise RETROCOACH_REVIEW_CAP_USD" in result.stdout


@pytest.mark.parametrize(("cap", "is_noted"), [("2", True), ("20", False)])
async def test_a_cap_that_would_not_cover_a_usual_week_is_noted(run, claude, monkeypatch, cap, is_noted):
    monkeypatch.setenv("RETROCOACH_SMALL_MODEL_PRICE", "5/25")
    monkeypatch.setenv("RETROCOACH_REVIEW_CAP_USD", cap)
    assert ("500 prompts" in (await run("doctor")).stdout) == is_noted


@pytest.mark.parametrize("options", [[], ["--live", "--yes"]])
@pytest.mark.parametrize(("window", "code"), [(4096, 2), (32768, 0)])
async def test_a_small_window_is_found_on_a_server_that_may_charge(run, monkeypatch, options, window, code):
    async with LoopbackModel(emptiest) as model:
        model.ollama_window, model.fingerprint = window, "fp_ollama"
        monkeypatch.setenv("RETROCOACH_MODEL", "local")
        monkeypatch.setenv("RETROCOACH_LOCAL_MODEL_URL", model.url)
        monkeypatch.setenv("RETROCOACH_LOCAL_MODEL_KEY", model.key)
        monkeypatch.setenv("RETROCOACH_STRONG_MODEL", "our-own")
        result = await run("doctor", *options)
    assert (result.exit_code, "OLLAMA_CONTEXT_LENGTH" in result.stdout) == (code, bool(code))
    assert not options or "our-own" not in result.stdout
