import json
import re
from datetime import timedelta

import pytest

from coach.models.claude import Claude
from tests.support import player
from tests.support.logs import KEY_QUESTION, MONDAY, as_log, first_week, pushes, upload_next_week, work
from tests.support.sessions import agent, session, task, you


@pytest.fixture
async def committed(person):
    """Has accepted the advice to test before pushing, and never asked for notes."""
    await person.upload(pushes(0, False, False))
    assert "Ask for the tests" in await person.say("accept 1")
    return person


async def a_week_later(person, week, *tested):
    person.bot.next_week()
    return await person.upload(pushes(week, *tested))


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ((0, 5), (5, 5), "Heard."),
        ((0, 10), (6, 8), "Partially."),
        ((0, 2), (2, 2), "More often, but it could be chance."),
        ((9, 10), (10, 10), "You did this already."),
        ((2, 4), (2, 5), "No more often than before."),
        ((0, 2), (0, 1), "Not applied, as far as the log shows."),
    ],
)
async def test_the_verdict_sets_the_habit_beside_the_time_before(person, before, after, verdict):
    def tested(good, total):
        return [number < good for number in range(total)]

    await person.upload(pushes(0, *tested(*before)))
    await person.say("accept 1")
    said = await a_week_later(person, 1, *tested(*after))
    counts = rf"{after[0]} of {after[1]} push.* Before the advice: {before[0]} of {before[1]}\."
    assert re.search(rf"Last time you chose: Ask for the tests.*\n{verdict} {counts}\n> Bash: git push", said)


@pytest.mark.parametrize("words", ["advice", "What did I promise last week?"])
async def test_asking_for_advice_in_a_new_retro_first_gives_what_they_took_on_before(committed, words):
    await committed.say("priority the billing export")
    assert "You chose" not in await committed.say(words)
    await a_week_later(committed, 1, True, False)
    said = await committed.say(words)
    assert re.match(r"You chose on Dec 18, 2026: Ask for the tests.*\n.*1 of 2 push", said)
    assert "Priority, Dec 18, 2026: the billing export" in said


async def test_a_promise_that_was_recalled_in_a_later_retro_can_still_be_taken_back(committed):
    await committed.say("reword 1 ask the quokka before each push")
    reworded = committed.ref
    committed.bot.next_week()
    await committed.upload(first_week(1))
    assert "quokka" in await committed.say("advice")
    await committed.delete(reworded)
    assert "quokka" not in await committed.say("advice")
    await committed.command("export")
    assert "quokka" not in committed.messages[-1].file.text


async def test_small_weeks_add_up_to_a_change_after_the_earlier_logs_have_expired(person, bot):
    await person.upload(pushes(0, *[False] * 5))
    await person.say("accept 1")
    assert "could be chance" in await a_week_later(person, 1, True, True, True)
    for _ in range(5):
        bot.next_week()
    said = await a_week_later(person, 7, True, True)
    assert "Heard. 2 of 2" in said and "Before the advice: 0 of 5. Since the advice, in all: 5 of 5." in said


async def test_disputing_the_slips_earns_no_credit(person):
    await person.upload(pushes(0, *[False] * 5))
    await person.say("accept 1")
    await a_week_later(person, 1, *[True, False] * 5)
    await person.say("wrong v1 those ran in another terminal")
    await person.say("notes")
    assert "could be chance" in person.notes.text and "5 of 5" in person.notes.text


async def test_three_weeks_at_the_old_rate_become_a_question(person):
    await person.upload(pushes(0, True, False, False))
    await person.say("accept 1")
    asked = ["wrong advice" in await a_week_later(person, week, True, False, False) for week in (1, 2, 3)]
    assert asked == [False, False, True]


async def test_with_no_occasion_it_stays_open(committed, bot):
    bot.next_week()
    said = await committed.upload({"talk.jsonl": work("aaaa1111", you("Outline the talk"), agent(), week=1)})
    assert "Not visible. I saw no clear occasion" in said
    assert "could be chance. 1 of 1" in await a_week_later(committed, 2, True)


async def test_only_turns_known_to_be_later_are_judged(committed, bot):
    bot.next_week()
    untimed = re.sub(rb', "timestamp": "[^"]+"', b"", pushes(1, False)["pushes-1.jsonl"])
    said = await committed.upload(first_week(0) | {"untimed.jsonl": untimed})
    assert "Not visible. Nothing in these logs is known to be later" in said


async def test_a_habit_that_holds_is_retired(committed):
    assert "stop checking" not in await a_week_later(committed, 1, True)
    assert "stop checking" in await a_week_later(committed, 2, True)
    assert "you chose" not in await a_week_later(committed, 3, True)


async def test_advice_not_applied_for_three_weeks_becomes_a_question_and_is_not_repeated(committed):
    for week in (1, 2):
        assert "wrong advice" not in await a_week_later(committed, week, False)
    assert "Was it the wrong advice" in await a_week_later(committed, 3, False)
    assert "> push it" not in await a_week_later(committed, 4, False)


async def test_a_disputed_verdict_is_recounted(committed):
    await a_week_later(committed, 1, True, False)
    await committed.say("wrong v1 that run was in another terminal")
    await committed.say("notes")
    assert "1 of 1" in committed.notes.text and "1 more set aside on your word" in committed.notes.text


async def test_calling_it_deliberate_ends_the_checking(committed):
    await a_week_later(committed, 1, False)
    await committed.say("deliberate v1 CI gates every merge")
    said = await a_week_later(committed, 2, False, True)
    assert "you chose" not in said and "> push it" not in said


async def test_deliberate_does_not_come_back_but_wrong_covers_only_that_case(person, bot):
    await person.upload(first_week())
    await person.say("wrong 1 we settled it")
    await person.say("deliberate 2 CI runs the tests")
    bot.next_week()
    said = await person.upload(first_week(1))
    assert KEY_QUESTION in said and "no passing check" not in said


async def test_declined_advice_is_not_offered_again(person):
    await person.upload(pushes(0, False))
    await person.say("decline 1")
    assert "you chose" not in await a_week_later(person, 1, False)
    assert "no recommendations" in await person.say("advice")


async def test_a_priority_is_set_beside_its_real_share_once(person, bot):
    await person.upload(first_week())
    await person.say("My priority next week is billing")
    await person.say("yes")
    bot.next_week()
    assert "billing got 12% of your prompts since (1 of 8); shop 88%" in await person.upload(first_week(1))
    assert "Your priority" not in await a_week_later(person, 2, True)


async def test_a_priority_that_got_nothing_shows_zero(person):
    await person.upload(first_week())
    await person.say("priority finish billing")
    assert "billing got 0%" in await a_week_later(person, 1, True)


async def test_what_is_still_open_is_recalled_once_and_what_recurs_is_marked(person):
    await person.upload(first_week())
    said = await a_week_later(person, 1, False)
    assert "Still open from week 51: A question was left hanging." in said
    assert re.search("This also came up on Dec 1[4-7], 2026", said)  # the logs' day, not the retro's
    assert "hanging" not in await a_week_later(person, 2, False)


async def test_collectors_look_for_the_models_advice_and_code_counts_it(coached, model):
    def watch(call):
        assert json.loads(player.tagged("recommendations", call))[0]["check"] == player.ADVICE["check"]
        quotes = player.prompts_in(call.prompt)
        seen = [
            (quotes[0], True),
            (quotes[0], True),
            (quotes[1], False),
            (quotes[2] | {"quote": "made up"}, True),
        ]
        trials = [{"recommendation": 1, "evidence": [quote], "applied": applied} for quote, applied in seen]
        return player.collection(call) | {"trials": trials}

    await coached.upload(first_week())
    await coached.say("accept 1")
    await coached.say("notes")
    model.play["Collection"] = watch
    said = await a_week_later(coached, 1, True, True)
    assert "\nApplied on 1 of 2 occasions. I have no count from before" in said
    judged = next(call for call in reversed(model.requests) if call.shape == "Judgement")
    assert (
        "We arrived here: About late limits" in judged.prompt
        and "What will you settle first?" in judged.prompt
    )


ACCOUNT = "You said what done meant on Monday."


@pytest.fixture
async def followed_up(coached, model):
    """A collector has found a slip in the first prompt. The judge withdraws it, and credits the second."""

    def watch(call):
        trial = {"recommendation": 1, "evidence": player.prompts_in(call.prompt)[:1], "applied": False}
        return player.collection(call) | {"trials": [trial]}

    def judgement(call):
        (habit,) = json.loads(player.tagged("recommendations", call))
        missed = player.collected_quotes(call)[2]
        corrections = [
            {"quote": habit["found"][0]["evidence"][0], "habit": "no_occasion"},
            {"quote": missed, "habit": "partly"},
            {"quote": missed | {"quote": "made up"}, "habit": "not_applied"},
        ]
        account = {"evidence": [missed], "text": ACCOUNT}
        follow_up = {"recommendation": habit["number"], "corrections": corrections, "account": account}
        return player.judgement(call) | {"follow_ups": [follow_up]}

    await coached.upload(first_week())
    await coached.say("accept 1")
    model.play |= {"Collection": watch, "Judgement": judgement}
    return coached


async def test_the_judge_corrects_the_occasions_and_tells_how_it_went_after_the_findings(followed_up):
    said = await a_week_later(followed_up, 1, True, True)
    assert said.index("1. About moving on") < said.index(f"{ACCOUNT} (Applied on 0 of 1 occasion")
    assert "and in part on 1.)" in said


async def test_an_account_that_the_critic_fails_takes_its_occasions_along(followed_up, model):
    model.play["Critique"] = lambda call: player.critique(call, follow_up_1={"evidence_shows_it": False})
    said = await a_week_later(followed_up, 1, True, True)
    assert ACCOUNT not in said and "no occasion that I am sure of" in said


async def test_an_account_with_no_ruling_leaves_its_occasions_and_a_partial_one_is_still_partial(
    followed_up, model
):
    model.play["Critique"] = lambda call: {
        "rulings": [one for one in player.critique(call)["rulings"] if one["point"] != "follow-up-1"]
    }
    said = await a_week_later(followed_up, 1, True, True)
    assert ACCOUNT not in said and "Applied on 1 of 1 occasion. On 1 it was only in part." in said


async def test_two_weeks_of_partial_attempts_are_not_yet_a_habit(followed_up):
    for week in (1, 2):
        await a_week_later(followed_up, week, True, True)
    await followed_up.say("notes")
    assert "in part on 1" in followed_up.notes.text
    assert "Recommendation, accepted" in await followed_up.command("memory")


async def test_an_account_can_be_withdrawn_though_it_counts_no_slip(followed_up):
    await a_week_later(followed_up, 1, True, True)
    await followed_up.say("wrong v1 that was my colleague")
    await followed_up.say("notes")
    assert "You chose" in followed_up.notes.text and ACCOUNT not in followed_up.notes.text


async def test_an_account_goes_with_the_log_that_it_tells_of(followed_up):
    followed_up.bot.next_week()
    await followed_up.upload(pushes(1, True, True))
    upload = followed_up.ref
    await followed_up.say("a thought")
    retros = (await followed_up.vault()).retros
    assert ACCOUNT in str(await retros.find())
    await followed_up.delete(upload)
    assert ACCOUNT not in str(await (await followed_up.vault()).retros.find())


@pytest.mark.parametrize(
    ("answer", "recalled"), [("right 1", ["About moving on"]), ("wrong 1 not mine", []), ("done 1", [])]
)
async def test_the_judge_is_told_what_the_last_retro_said_of_this_project(coached, model, answer, recalled):
    assert "billing" in (await coached.upload(first_week())).partition("2. About late limits")[2]
    await coached.say(answer)
    await a_week_later(coached, 1, True)
    judged = next(call for call in reversed(model.requests) if call.shape == "Judgement")
    lines = map(json.loads, player.tagged("moments", judged).strip().split("\n"))
    assert [line["note"][:15] for line in lines if line.get("about") == "last_retro"] == recalled


STORY, LOOSE_END = "The week turned on one doubt.", "One matter still waits."


def with_a_story(call):
    """The story quotes what the first observation does, and the loose end the last retro, if there is one."""
    lines = map(json.loads, player.tagged("moments", call).strip().split("\n"))
    old = [player.as_quote(line["evidence"][0]) for line in lines if line.get("about") == "last_retro"]
    first = player.collected_quotes(call)[:1]
    return player.judgement(call) | {
        "story": [{"evidence": first, "text": STORY}],
        "loose_ends": [{"evidence": old[:1] or first, "text": LOOSE_END}],
    }


async def test_a_story_that_fell_with_a_correction_is_not_sent_to_the_model_again(coached, model):
    model.play["Judgement"] = with_a_story
    await coached.upload(first_week())
    await coached.say("tell me about the doubt")
    assert STORY in model.requests[-1].prompt
    await coached.say("wrong 1 not mine")
    await coached.say("notes")
    assert model.requests[-1].shape == "Notes"
    assert STORY not in model.requests[-1].prompt and LOOSE_END not in model.requests[-1].prompt


async def test_the_last_story_is_recalled_and_its_loose_end_is_not_told_twice(coached, model):
    model.play["Judgement"] = with_a_story
    assert LOOSE_END in await coached.upload(pushes(0, False, False))
    assert LOOSE_END not in await a_week_later(coached, 1, True)
    assert STORY in next(call for call in reversed(model.requests) if call.shape == "Judgement").prompt


async def test_a_story_that_may_tell_of_a_project_left_out_is_not_recalled(coached, model):
    model.play["Judgement"] = with_a_story
    await coached.upload(first_week())
    await a_week_later(coached, 1, True)
    judged = next(call for call in reversed(model.requests) if call.shape == "Judgement")
    assert LOOSE_END in judged.prompt and STORY not in judged.prompt


async def test_the_stories_since_go_with_a_project_that_they_do_not_quote(coached, model):
    model.play["Judgement"] = with_a_story
    await coached.upload(first_week())
    assert STORY in await a_week_later(coached, 1, True)
    await coached.command("remove project billing")
    await coached.say("yes")
    stored = str(await (await coached.vault()).retros.find())
    assert LOOSE_END in stored and STORY not in stored


async def test_the_smallest_window_holds_a_review_and_a_talk_with_a_full_memory(coached, model, monkeypatch):
    monkeypatch.setattr(Claude, "room", 28_220)  # as a local model's at 16,384 tokens
    await coached.upload(first_week())
    for number in range(15):
        await coached.say(f"priority {number} {'get the whole of the invoice run out ' * 8}")
    assert "About moving on" in await a_week_later(coached, 1, True)
    assert "What would you do next time?" in await coached.say("tell me about the doubt")


async def test_advice_that_fell_with_its_point_is_not_listed_as_checked(committed):
    await committed.say("wrong 1 that was a draft")
    assert "Recommendation, no longer checked: Ask for the tests" in await committed.command("memory")


async def test_a_point_of_the_last_retro_is_not_raised_again_on_its_old_quotes(coached, model):
    def judgement(call):
        lines = map(json.loads, player.tagged("moments", call).strip().split("\n"))
        old = next(line["evidence"][0] for line in lines if line.get("about") == "last_retro")
        return player.judgement(call) | {
            "observations": [player.observation(player.as_quote(old), "old_news")]
        }

    await coached.upload(first_week())
    model.play["Judgement"] = judgement
    assert "old news" not in await a_week_later(coached, 1, True)
    assert model.requests[-1].shape == "Critique"


async def test_the_model_cannot_bring_back_what_is_deliberate(coached, model):
    await coached.upload(first_week())
    await coached.say("deliberate 1 it is how I triage")
    said = await a_week_later(coached, 1, True)
    assert "About moving on" not in said and "About late limits" in said


async def test_a_correction_reopens_the_score_that_stood_on_it(coached):
    await coached.upload(first_week())
    assert "Task framing: 3 of 4" in await coached.say("scores")
    assert "reopens the score for: Task framing." in await coached.say("wrong 1 that was a typo")
    scores = await coached.say("scores")
    assert "Task framing: reopened" in scores and "Result verification: 3 of 4" in scores
    assert "Task framing: –" in await coached.command("trajectory")


async def test_the_trajectory_runs_by_week_month_or_named_period_and_marks_a_new_judge(coached, bot, model):
    def lower(call):
        judged = player.judgement(call)
        return judged | {"scores": [score | {"score": 2} for score in judged["scores"]]}

    await coached.upload(first_week())
    model.play["Judgement"] = lower
    await a_week_later(coached, 1, True, True)
    weeks = await coached.command("trajectory")
    assert "2026-W51 → 2026-W52" in weeks and "Task framing: 3 → 2" in weeks and "claude-sonnet-5-5" in weeks
    assert "Task framing: 2.5" in await coached.command("trajectory months")
    await coached.command("period Sprint 9 2026-12-21 2026-12-27")
    assert re.search(r"Sprint 9\nTask framing: 2\n", await coached.command("trajectory periods"))

    bot.services.prompts.rubric.criteria[0].anchors[2] = "Another standard."
    await a_week_later(coached, 2, True, True)
    months = await coached.command("trajectory months")
    assert "Task framing: 2.5 → 2" in months and "Compare across that change with care" in months


async def test_memory_is_listed_and_an_item_deleted_by_the_number_that_was_shown(person):
    await person.upload(first_week())
    await person.say("deliberate 2 CI runs the tests")
    assert "1. Deliberate (shipping unchecked), Dec 18, 2026: CI runs the tests" in await person.command(
        "memory"
    )
    await person.say("accept 1")
    assert "Deleted 1." in await person.command("memory delete 1")
    assert "CI runs the tests" not in await person.command("memory")
    assert "Recommendation, accepted" in await person.command("memory")
    assert "no passing check" in await a_week_later(person, 1, False)


async def test_a_muted_criterion_gets_no_score_and_no_observation(coached, bot, model):
    await coached.command("mute framing")
    await coached.command("directness blunt")
    await coached.upload(first_week())
    assert "Task framing" not in await coached.say("scores")
    assert json.loads(player.tagged("memory", model.requests[-1]))["directness"] == "blunt"

    await bot.services.model.aclose()
    bot.change(model=None)
    await coached.command("mute result_verification")
    assert "> push it" not in await a_week_later(coached, 1, False)
    await coached.command("unmute verification")
    assert "> push it" in await a_week_later(coached, 2, False)


async def test_the_retros_of_one_week_add_up(person, bot):
    await person.upload(pushes(0, False))
    await person.say("accept 1")
    bot.next_week()
    await person.upload(pushes(1, False, False, False))
    await person.say("skip")
    (log,) = pushes(1, True).values()
    await person.upload(
        {"more.jsonl": log.replace(b"5e2c80f1", b"6f3d91a2").replace(b'"uuid": "', b'"uuid": "x')}
    )
    bot.next_week()
    said = await person.upload(pushes(2, True))
    assert "could be chance. 1 of 1" in said and "stop checking" not in said


async def test_a_rewording_about_something_else_is_not_counted_by_the_old_rule(person, bot):
    await person.upload(pushes(0, False))
    assert "takes a model" in await person.say("reword 1 Write the ticket first")
    bot.next_week()
    assert "Not visible." in await person.upload(pushes(1, True))


async def test_an_answered_question_comes_back_with_its_answer(person, bot):
    await person.upload(first_week())
    await person.say("right 1 I'll move it on Monday")
    bot.next_week()
    said = await person.upload(pushes(1, True))
    assert (
        "You said: I'll move it on Monday Where does that stand now?" in said
        and "What did you decide" not in said
    )


async def test_advice_with_no_occasion_is_not_recited_every_week(person):
    await person.upload(first_week())
    await person.say("accept 1")
    recited = [
        "I saw no clear occasion" in await upload_next_week(person, pushes(week, True)) for week in (1, 2, 3)
    ]
    assert recited == [True, True, False]
    assert "Not applied" in await upload_next_week(person, first_week(4))


async def test_older_advice_is_not_said_to_be_last_times_and_more_does_not_repeat_a_verdict(committed):
    assert "Last time you chose" in await a_week_later(committed, 1, False)
    assert "Earlier you chose" in await a_week_later(committed, 2, False)
    assert "shipping unchecked" not in await committed.say("more")


async def test_advice_that_no_rule_can_see_is_recalled_only_once(person):
    order = task("Never use floats for money, keep all amounts in integer cents")
    logs = (session(order, id=f"order-{day}", start=MONDAY + timedelta(days=day)) for day in range(3))
    await person.upload({f"{log.id}.jsonl": as_log(log) for log in logs})
    assert "takes a model" in await person.say("accept 1")
    assert "cannot see this habit" in await a_week_later(person, 1, True)
    assert "you chose" not in await a_week_later(person, 2, True)


@pytest.mark.parametrize("has_story", [False, True])
async def test_an_opening_with_a_story_leaves_old_advice_with_no_news_to_the_notes(coached, model, has_story):
    def judgement(call):
        story = [{"evidence": player.collected_quotes(call)[:1], "text": "The week went to the shop."}]
        return player.judgement(call) | {"story": story * has_story, "observations": []}

    await coached.upload(first_week())
    await coached.say("accept 1")
    model.play["Judgement"] = judgement
    second, third = await a_week_later(coached, 1, True), await a_week_later(coached, 2, True)
    assert "Last time you chose" in second
    assert ("Earlier you chose" in third) != has_story
    await coached.say("notes")
    assert "You chose" in coached.notes.text
