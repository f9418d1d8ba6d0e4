"""Nothing that lasts is guessed from a sentence."""

from datetime import timedelta

import pytest

from coach.memory.corrected import as_corrected
from storage.vault import OWN
from tests.support import player
from tests.support.logs import KEY_QUESTION, first_week, github_token, push, pushes, work
from tests.support.player import heard, reply
from tests.support.sessions import agent, edit, shell, you

ELSEWHERE = "I run the tests in another terminal"
OFFER = "Is that how you always work? If so, I can stop raising “shipping unchecked”."


async def next_week(person, files):
    person.bot.next_week()
    return await person.upload(files)


def untested(project, week):
    return {"a.jsonl": work(f"aa11bb2{week}", push("refunds", tested=False), week=week, project=project)}


@pytest.mark.parametrize(
    "said",
    [
        ELSEWHERE,
        "Yesterday I ran the tests by hand",
        "I rarely run the tests in CI",
        "wrong 2 the tests run in CI",
        "right 2 the tests only run in CI",
        "тесты гоняю в другом терминале",
    ],
)
async def test_no_sentence_silences_a_check_by_itself(person, said):
    await person.upload(first_week())
    await person.say(said)
    assert "> push it" in await next_week(person, pushes(1, False, False))


@pytest.mark.parametrize(
    "reason", ["they run in CI", "Die Tests laufen woanders", "テストは別の端末で実行します"]
)
async def test_a_reason_in_any_language_holds_once_it_is_confirmed(person, reason):
    await person.upload(first_week())
    said = await person.say(f"wrong 2 {reason}")
    assert OFFER in said and "[Yes, in shop] [Yes, everywhere] [Just this once]" in said
    assert "in any project" in await person.press("remember everywhere")
    assert "> push it" not in await next_week(person, untested("billing", 1))
    assert f"Not raised in any project (shipping unchecked): {reason}" in await person.command("memory")


@pytest.mark.parametrize("answer", ["yes", "Yes please!", "да", "remember here", "Yes, in shop"])
async def test_a_fact_about_one_project_leaves_the_others(person, answer):
    await person.upload(first_week())
    assert OFFER in await person.say(ELSEWHERE)
    said = await person.say(answer)
    assert (
        "Пункт 2 снят" in said if answer == "да" else "unchecked” in shop" in said and "withdrawn 2" in said
    )
    assert "> push it" not in await next_week(person, untested("shop", 1))
    assert "> push it" in await next_week(person, untested("billing", 2))


@pytest.mark.parametrize(
    "lines",
    [["no"], ["ok"], ["хорошо, спасибо"], ["just this once"], ["yes, but not always"], ["show 1", "yes"]],
)
async def test_anything_but_a_plain_yes_to_the_question_confirms_nothing(person, lines):
    await person.upload(first_week())
    await person.say("wrong 2 they ran in CI")
    for line in lines:
        await person.say(line)
    assert "> push it" in await next_week(person, pushes(1, False))


async def test_a_yes_that_comes_days_later_confirms_nothing(person, bot):
    await person.upload(first_week())
    await person.say("wrong 2 they ran in CI")
    bot.now += timedelta(days=5)
    assert "From now on" not in await person.say("yes")


async def test_it_works_for_any_signal_and_after_a_reason_that_comes_days_late(person, bot):
    await person.upload(first_week())
    await person.press("wrong 1")
    bot.now += timedelta(days=2)
    assert "stop raising “leaving a question open”" in await person.say("we settle those at stand-up")
    await person.say("yes")
    said = await next_week(person, first_week(1))
    assert KEY_QUESTION not in said and "> push it" in said


async def test_a_fact_does_not_explain_a_push_over_a_failing_test(person):
    await person.upload(pushes(0, False))
    await person.say(ELSEWHERE)
    await person.say("remember everywhere")
    red = [you("Add coupons"), edit("src/cart.py"), shell("pytest", "1 failed"), shell("git push"), agent()]
    assert "Code went out" in await next_week(person, {"red.jsonl": work("aa11bb22", *red, week=1)})


async def test_a_late_fact_reaches_the_newer_retro_and_can_be_taken_back(person):
    await person.upload(first_week())
    old = person.thread
    assert "> push it" in await next_week(person, pushes(1, False))
    new = person.thread
    await person.say(ELSEWHERE, thread=old)
    await person.say("yes", thread=old)
    await person.say("notes", thread=new)
    assert "W52" in person.notes.name and "git push" not in person.notes.text
    assert "may raise “shipping unchecked” again" in await person.say("right 1", thread=new)
    assert "> push it" in await next_week(person, pushes(2, False))


@pytest.mark.parametrize("scope", ["here", "everywhere"])
async def test_a_fact_does_not_turn_a_verdict_into_heard(person, scope):
    await person.upload(pushes(0, False))
    await person.say("accept 1")
    assert "1 of 2 pushes" in await next_week(person, pushes(1, False, True))
    await person.say("wrong v1 they run in CI")
    await person.say(f"remember {scope}")
    await person.say("notes")
    assert "Not visible" in person.notes.text
    assert "1 of 1 push" not in await next_week(person, pushes(2, False, True))


@pytest.mark.parametrize("level", [1, 4])
async def test_a_fact_takes_high_scores_and_rates_with_low_ones(coached, model, level):
    def judge(call):
        assert ELSEWHERE in player.tagged("memory", call)
        first, second, third, *_ = player.collected_quotes(call)
        relabelled = player.observation(first, "on_trust", criterion="result_verification")
        scores = [
            {"criterion": name, "evidence": [third], "reason": "You take its word.", "score": level}
            for name in ("result_verification", "task_framing")
        ]
        other = player.observation(second, "big_steps")
        return {"observations": [relabelled, other], "strength": None, "scores": scores}

    await coached.upload(first_week())
    model.play["Reply"] = lambda call: reply(heard=[heard("fact", ELSEWHERE, signal="unverified_ship")])
    assert "Result verification then gets no score, high or low." in await coached.say(ELSEWHERE)
    await coached.say("remember everywhere")
    model.play["Judgement"] = judge
    said = await next_week(coached, pushes(1, True, False, True))
    assert "About big steps" in said and "on trust" not in said
    scores = await coached.say("scores")
    assert f"Task framing: {level} of 4" in scores and scores.count(" of 4") == 1
    vault = await coached.vault()
    memory = await vault.memories.get(OWN)
    for retro in (await vault.retros.find()).values():
        assert "unverified_ship" in {tally.kind for tally in retro.review.tallies}
        assert "unverified_ship" not in {t.kind for t in as_corrected(retro.review, [], memory).tallies}


@pytest.mark.parametrize("confirmed", [False, True])
async def test_what_the_model_hears_as_deliberate_lasts_only_once_confirmed(coached, model, confirmed):
    await coached.upload(first_week())
    model.play["Reply"] = lambda call: reply(heard=[heard("deliberate", "that was on purpose", 1)])
    said = await coached.say("that was on purpose")
    assert "1 was deliberate" in said and "Is that how you always work?" in said
    model.play["Reply"] = lambda call: reply()
    # The coach has asked something too, so a yes may be the answer to that.
    await coached.say("remember everywhere" if confirmed else "yes")
    assert ("About moving on" in await next_week(coached, pushes(1, True, True))) != confirmed


@pytest.mark.parametrize(
    ("lines", "recalled"),
    [
        (["I rotated the logs, the token is still live"], True),
        (["token is rotated"], True),
        (["done 1 rotation of logs, the token is still live"], True),
        (["token is rotated", "done 1"], False),
        (["wrong 1 a test key", "right 1"], True),
    ],
)
async def test_only_the_person_ends_a_secrets_reminder(person, lines, recalled):
    await person.upload({"a.jsonl": work("aa11bb22", you(f"try with {github_token()}"), agent())})
    said = [await person.say(line) for line in lines]
    assert ("[It is revoked]" in said[0]) == ("token" in lines[0])
    named_only = work("bb22cc33", you("Use the GITHUB_TOKEN variable for the API key"), agent(), week=1)
    assert ("A secret went" in await next_week(person, {"b.jsonl": named_only})) == recalled


async def test_a_count_after_wrong_withdraws_nothing(person):
    await person.upload(first_week())
    assert "withdrawn" not in await person.say("wrong 2 times in a row, the agent picked the old API")
    await person.say("notes")
    assert "git push" in person.notes.text
