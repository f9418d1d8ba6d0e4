"""A review that runs short of money, or that the model refuses a part of."""

import json
from contextlib import aclosing
from datetime import UTC

import pytest
from msgspec.structs import replace

from coach.memory.items import Memory
from coach.models.claude import FALLBACK, Claude
from coach.models.metered import Caps, Metered
from coach.review.pipeline import Reviewer
from coach_prompts.prompts import Prompts
from coach_prompts.texts import Catalogue
from reports.phrases import Phrases
from tests.coach.review.support import AnswerCache, days
from tests.loopback.model import CutOff, Refuse
from tests.support import player
from transcripts.extract import Extract


async def review(server, sessions, caps=None, cache=None, **models):
    prompts, cache = Prompts(), AnswerCache() if cache is None else cache
    async with aclosing(Claude(server.key, server.url, pause=0, **models)) as claude:
        reviewer = Reviewer(Catalogue(), prompts.rubric, Metered(claude, prompts, cache, caps or Caps()))
        return await reviewer.review(Extract(sessions=sessions), sessions, Memory())


def shapes(server):
    return [call.shape for call in server.requests]


@pytest.mark.parametrize(
    ("caps", "trouble"),
    [(Caps(review=0.7), "review_cap"), (Caps(review=1.1), "review_cap"), (Caps(month=0.8), "monthly_cap")],
)
async def test_what_was_collected_before_a_cap_is_judged_and_the_rest_is_named(model, caps, trouble):
    result = await review(model, days(24, prompts=24, size=400), caps, small="claude-sonnet-5-5")
    assert result.model and any(score.score is not None for score in result.scores)
    assert {(gap.stage, gap.trouble) for gap in result.gaps} == {("collectors", trouble)}
    assert 0 < shapes(model).count("Collection") == 24 - len(result.gaps)
    assert result.cost.usd <= min(caps.review, caps.month)
    assert "not read in full" in Phrases(Catalogue(), UTC).coverage(result)


async def test_collectors_that_keep_retrying_leave_the_judge_its_share(model):
    model.play["Collection"] = lambda call: player.collection(call) if "task0x" in call.prompt else CutOff()
    result = await review(model, days(12), Caps(review=1), small="claude-sonnet-5-5")
    assert result.model and result.cost.usd <= 1


async def test_nothing_is_paid_if_the_cap_could_not_pay_for_the_judge(model):
    result = await review(model, days(2), Caps(review=0.1))
    assert model.requests == [] and {gap.trouble for gap in result.gaps} == {"review_cap"}


@pytest.mark.parametrize(
    "name", ["claude-opus-5-6", "claude-opus-4-8", "anthropic.claude-sonnet-5-5", "ours"]
)
async def test_a_model_outside_the_price_table_judges_under_the_default_cap(model, name):
    model.aliases = {"anthropic.claude-sonnet-5-5": "claude-sonnet-5-5", "ours": "claude-opus-5-6"}
    sessions = days(3, prompts=24, size=800)
    result = await review(model, sessions, small="claude-haiku-4-5-20251001", strong=name)
    assert (result.model, result.gaps) == (name, [])


async def test_a_refused_request_goes_to_the_fallback_model_once_which_is_then_named_as_judge(model):
    model.play["Judgement"] = lambda call: (
        player.judgement(call) if call.model == FALLBACK else Refuse("cyber")
    )
    cache = AnswerCache()
    result = await review(model, days(1), cache=cache)
    assert (result.model, result.gaps, shapes(model).count("Judgement")) == (FALLBACK, [], 2)
    again = await review(model, days(1), cache=cache)
    assert (again.model, again.cost.calls) == (FALLBACK, 0)


@pytest.mark.parametrize(
    ("category", "fallback"), [("bio", "claude-unknown"), ("reasoning_extraction", FALLBACK)]
)
async def test_a_refusal_that_no_fallback_can_take_is_reported_with_its_category(model, category, fallback):
    model.play["Critique"] = lambda call: Refuse(category)
    (gap,) = (await review(model, days(1), fallback=fallback)).gaps
    assert (gap.stage, gap.trouble, gap.category) == ("critic", "refused", category)
    asked = [call.prompt for call in model.requests if call.shape == "Critique"]
    assert len(asked) == len(set(asked))


async def test_a_refused_batch_loses_only_the_eighth_that_is_refused(model):
    model.play["Collection"] = lambda call: (
        Refuse("cyber") if "task0x0 " in call.prompt else player.collection(call)
    )
    result = await review(model, days(1, prompts=32, size=200))
    (gap,) = result.gaps
    assert result.model and gap.category == "cyber" and [(u.first, u.last) for u in gap.unread] == [(1, 8)]


async def test_moments_that_the_cap_cannot_sift_are_named_and_the_others_are_judged(model):
    result = await review(model, days(60, prompts=24, size=15), Caps(review=0.3))
    judged = next(call.prompt for call in model.requests if call.shape == "Judgement")
    unread = {turns.session for gap in result.gaps for turns in gap.unread}
    assert result.model and result.cost.usd <= 0.3 and "judge" in [gap.stage for gap in result.gaps]
    assert "0000abcd" not in unread and not any(session in judged for session in unread)


FABLE = "claude-fable-5-1"


def fails_once(model, shape, fault):
    usual, faults = model.play[shape], [fault]
    model.play[shape] = lambda call: faults.pop() if faults else usual(call)


def scored(result):
    return [score.criterion for score in result.scores if score.score is not None]


@pytest.mark.parametrize("shape", ["Judgement", "Critique"])
@pytest.mark.parametrize(("strong", "cap"), [("claude-sonnet-5-5", 0.43), (FABLE, 2)])
async def test_a_retry_uses_what_money_is_left(model, shape, strong, cap):
    model.aliases = {FABLE: "claude-opus-5-6"}
    fails_once(model, shape, CutOff())
    result = await review(model, days(12, prompts=24, size=100), Caps(review=cap), strong=strong)
    assert (result.model, result.gaps, len(scored(result))) == (strong, [], 3)
    assert result.cost.usd <= cap


async def test_a_judge_that_runs_out_of_tokens_twice_is_asked_for_less(model):
    model.play["Judgement"] = lambda call: player.judgement(call) if "<brief" in call.prompt else CutOff()
    result = await review(model, days(2))
    assert result.model and len(scored(result)) == 3


@pytest.mark.parametrize("fault", [Refuse("cyber"), CutOff()])
async def test_a_point_that_the_critic_cannot_rule_on_is_dropped_and_the_others_stay(model, fault):
    model.play["Critique"] = lambda call: (
        fault if 'name="observation-1"' in call.prompt else player.critique(call)
    )
    result = await review(model, days(2))
    assert [o.topic for o in result.observations] == ["late_limits"] and len(scored(result)) == 3
    assert [(dropped.what, dropped.why) for dropped in result.dropped] == [("observation", "unruled")]


async def test_a_sifter_that_fails_does_not_cost_the_judgement(model, monkeypatch):
    monkeypatch.setattr("coach.review.judge.MAX_SIGNALS_OF_A_KIND", 400)
    sessions = days(1, prompts=400, size=1)
    turns = sessions[0].turns
    turns[2::2] = [replace(turn, text=f"No, that is wrong. {turn.text}") for turn in turns[2::2]]
    model.play["Sifting"] = lambda call: CutOff()
    model.play["Judgement"] = lambda call: player.judgement(call) | {"scores": [score_of(call)]}
    result = await review(model, sessions, Caps(review=0.215))
    assert result.model and "Sifting" in shapes(model)


def score_of(call):
    quote = player.as_quote(
        json.loads(player.tagged("moments", call).strip().split("\n")[-1])["evidence"][-1]
    )
    return {"criterion": "task_framing", "evidence": [quote], "reason": "The aim was clear.", "score": 3}


async def test_a_dear_judge_leaves_cheap_collectors_enough_for_the_whole_week(model):
    model.aliases = {FABLE: "claude-opus-5-6"}
    sessions = days(21, prompts=24, size=500)
    for each in sessions:
        for turn in each.turns[2::4]:
            each.turns[turn.n - 1] = replace(turn, text="No, that is wrong. " + turn.text)
    result = await review(model, sessions, strong=FABLE)
    assert (result.model, result.gaps) == (FABLE, []) and result.cost.usd <= 2
