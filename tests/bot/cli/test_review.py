import json
from pathlib import Path

import jsonschema
import pytest

from tests.loopback.model import Status
from tests.support import player
from tests.support.command import run, with_claude, write
from tests.support.logs import FOOTER, as_log, first_week
from tests.support.sessions import agent, session, you

ROOT = Path(__file__).parents[3]
SCHEMA = ROOT / "docs" / "review.schema.json"


@pytest.fixture
def logs(tmp_path):
    return write(first_week(), tmp_path / "logs")


async def checked(logs, *options, **variables):
    """The review, after holding it to the schema and each quote to the extract."""
    result = await run("review", logs, "--format", "json", *options, **variables)
    review = json.loads(result.out)
    jsonschema.validate(review, json.loads(SCHEMA.read_text()))
    extract = json.loads((await run("extract", logs, "--format", "json")).out)
    turns = {(each["id"], turn["n"]): turn["text"] for each in extract["sessions"] for turn in each["turns"]}
    for part in ("signals", "observations", "scores", "recommendations"):
        for piece in (piece for item in review[part] for piece in item["evidence"]):
            assert piece["quote"] in turns[piece["session"], piece["turn"]]
    return result, review


async def test_the_published_schema_is_current():
    assert (await run("review", "--schema")).out == SCHEMA.read_text()


async def test_with_no_model_all_scores_are_null_the_signals_stand_and_nothing_is_kept(logs, home, model):
    result, review = await checked(logs, **with_claude(model) | {"RETROCOACH_MODEL": ""})
    assert result.code == 0 and [score["score"] for score in review["scores"]] == [None] * 8
    assert [signal["kind"] for signal in review["signals"]].count("unverified_ship") == 2
    assert review["coverage"]["prompts"] == 8 and review["coverage"]["skipped"] == []
    assert list(home.iterdir()) == [] and model.requests == []


async def test_fail_under_holds_the_mean_and_a_rerun_is_free(logs, model):
    first, review = await checked(logs, "--fail-under", "3", **with_claude(model))
    assert first.code == 0 and review["mean_score"] == 3 and review["cost"]["calls"] == 3
    # With another hash seed, which must not change what is asked.
    second = await run("review", logs, "--fail-under", "3.5", fresh=True, **with_claude(model))
    assert second.code == 1 and "Task framing: 3 of 4" in second.out and len(model.requests) == 3
    await run("review", logs, "--no-cache", **with_claude(model))
    assert len(model.requests) == 6


async def test_fail_under_never_passes_without_scores(logs, model):
    assert (await run("review", logs, "--fail-under", "1")).code == 1
    assert (await run("review", logs, "--fail-under", "nan")).code == 2
    model.play["Collection"] = lambda call: Status(401)
    down = await run("review", logs, "--fail-under", "1", **with_claude(model))
    assert down.code == 3 and "refused the API key" in down.err and FOOTER in down.out


async def test_a_local_server_and_a_teams_own_prompt_are_used(logs, model, tmp_path):
    own = write({"judge.md": b"Judge as this team does."}, tmp_path / "prompts")
    variables = {"RETROCOACH_LOCAL_MODEL_URL": model.url, "RETROCOACH_PROMPTS_DIR": str(own)}
    _, review = await checked(logs, RETROCOACH_MODEL="local", RETROCOACH_STRONG_MODEL="big", **variables)
    assert review["model"] == "big" and review["cost"]["usd"] == 0
    assert model.requests[1].instructions.startswith("Judge as this team does.")


async def test_scripted_sessions_are_reviewed_only_on_request(tmp_path):
    log = as_log(session(you("Summarise the diff"), agent(), id="aaaa1111"))
    logs = write(
        {
            "a.jsonl": log.replace(
                b'"isSidechain"', b'"entrypoint": "sdk-cli", "promptSource": "sdk", "isSidechain"'
            )
        },
        tmp_path / "logs",
    )
    assert (await run("review", logs)).code == 2
    assert "1 session, 1 prompt" in (await run("review", logs, "--include-automated")).out


async def test_text_stays_text_on_the_page(tmp_path, model):
    def judge(call):
        quote = player.collected_quotes(call)[0]
        return player.judgement(call) | {"observations": [player.observation(quote, "x", "See <img src=x>.")]}

    model.play["Judgement"] = judge
    logs = write(
        {"a.jsonl": as_log(session(you("<script>alert(1)</script>"), agent(), id="aaaa1111"))},
        tmp_path / "logs",
    )
    page = (await run("review", logs, "--format", "html", **with_claude(model))).out
    assert "&lt;script&gt;alert(1)" in page and "<script" not in page and "<img" not in page
