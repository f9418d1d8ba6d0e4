"""The opening, and what it keeps back for `show`, `more` and the notes."""

import json

import pytest

from coach.prompting import own_prompts
from handlers.core.messages import Quote
from tests.support import player
from tests.support.logs import first_week
from tests.support.sessions import agent, edit, interruption, session, you
from transcripts.extract import Extract, encode

STORY, LOOSE_END = "The week went to the shop's checkout.", "Proration was only explained."
PUT_OFF = "You left proration for later."


@pytest.fixture
def told(model):
    """A model that tells a story, names a loose end, and has a moment to spare."""

    def collection(call):
        collected = player.collection(call)
        for moment in list(collected["moments"]):
            if "proration" in moment["evidence"][0]["quote"]:
                collected["moments"] += [
                    moment | {"about": "put_off", "note": PUT_OFF},
                    moment | {"about": "put_off", "note": "You put it off nineteen times."},
                ]
        return collected

    def judgement(call):
        quotes = player.collected_quotes(call)
        (proration,) = [quote for quote in quotes if "proration" in quote["quote"]]
        others = [quote for quote in quotes if quote != proration]
        return player.judgement(call) | {
            "story": [{"evidence": others[-1:], "text": STORY}],
            "loose_ends": [{"evidence": [proration], "text": LOOSE_END}],
            "observations": [player.observation(None, "moving_on", evidence=others[:3])],
        }

    model.play |= {"Collection": collection, "Judgement": judgement}
    return model


async def test_it_opens_with_the_story_then_one_quote_and_a_step_for_each_finding(coached, told):
    opening = await coached.upload(first_week())
    order = [opening.index(text) for text in (STORY, LOOSE_END, "1. About moving on", player.ADVICE["text"])]
    assert order == sorted(order)
    (quote,) = [block for block in coached.messages[-1].blocks if isinstance(block, Quote)]
    assert "session" not in quote.source
    assert "session 3f9a11c2, turn 1" in await coached.say("show 1")
    assert "session c41d09aa, turn 1" in await coached.press("show story")
    assert player.ADVICE["text"] in await coached.press("accept 1")


async def test_the_judge_and_the_critic_see_how_the_work_ended_and_a_settled_end_goes(coached, told):
    told.play["Critique"] = lambda call: player.critique(call, loose_end_1={"evidence_shows_it": False})
    opening = await coached.upload(first_week())
    assert STORY in opening and LOOSE_END not in opening
    assert PUT_OFF not in await coached.say("more")
    strong = [call for call in told.requests if call.shape in ("Judgement", "Critique")]
    assert len(strong) == 2 and all("By the day." in player.tagged("endings", call) for call in strong)


async def test_what_else_was_seen_reaches_more_the_discussion_and_the_notes_once_checked(coached, told):
    assert PUT_OFF not in await coached.upload(first_week())
    shown = await coached.say("more")
    assert shown.startswith(PUT_OFF) and "Explain how proration works" in shown and "nineteen" not in shown
    assert PUT_OFF not in await coached.say("more")
    await coached.say("what else did you see?")
    await coached.say("notes")
    for call in told.requests[-2:]:
        first = json.loads(player.tagged("moments", call).split("\n")[1])
        assert (first["about"], first["note"]) == ("put_off", PUT_OFF)


async def test_a_withdrawn_log_takes_its_story_and_moments_along(coached, told):
    await coached.upload(first_week())
    upload = coached.ref
    await coached.say("a thought")
    await coached.delete(upload)
    (retro,) = (await (await coached.vault()).retros.find()).values()
    assert retro.review.story == retro.review.loose_ends == retro.review.moments == []


async def test_with_no_model_more_shows_what_else_the_rules_saw(person):
    stopped = session(
        you("Rename the tables"),
        edit("db.py"),
        interruption(),
        you("No, that is wrong. Only the orders"),
        agent(),
    )
    extract = encode(Extract(sessions=[stopped]))
    assert "Only the orders" not in await person.upload({"extract.json": extract})
    assert "Only the orders" in await person.say("What else did you see?")
    assert "nothing more" in await person.say("more")


async def test_a_third_finding_that_makes_the_opening_too_long_waits_behind_more(coached, model):
    def judgement(call):
        judged = player.judgement(call)
        quotes = list({(q["session"], q["turn"]): q for q in player.collected_quotes(call)}.values())
        long = "You go on to a new job. " * 12
        topics = zip(("first_habit", "second_habit", "third_habit"), quotes, strict=False)
        return judged | {"observations": [player.observation(q, t, long) for t, q in topics]}

    model.play["Judgement"] = judgement
    opening = await coached.upload(first_week())
    assert "2. About second habit" in opening and "third habit" not in opening
    assert (await coached.say("more")).startswith("About third habit")


@pytest.mark.parametrize("count", [3, 400])
async def test_the_judge_reads_every_prompt_in_order_and_long_ones_are_cut_to_fit(coached, model, count):
    typed = [f"Step {n} begins. {'Some more words. ' * 30}Step {n} ends." for n in range(count)]
    made = session(*([you(text), agent()] for text in typed), you("/exit"))
    await coached.upload({"extract.json": encode(Extract(sessions=[made]))})
    listed = player.tagged("prompts", next(call for call in model.requests if call.shape == "Judgement"))
    shown = [json.loads(line)[1] for line in listed.split("\n") if line.startswith("[")]
    assert [(text[:15], text[-15:]) for text in shown] == [(text[:15], text[-15:]) for text in typed]
    assert (shown == typed) == (count == 3) and len(listed) <= own_prompts.MAX_BYTES


@pytest.mark.parametrize("said", ["wrong s2 I finished it on Friday", "no, I finished that on Friday"])
async def test_a_loose_end_can_be_denied_and_then_reaches_no_model(coached, told, said):
    heard = player.heard("wrong", "I finished that on Friday", 2) | {"of_story": True}
    told.play["Reply"] = lambda call: player.reply(heard=[heard] * ("that" in player.last_line(call)))
    await coached.upload(first_week())
    assert f"s2. {LOOSE_END}" in await coached.say("show story")
    assert "withdrawn s2" in await coached.say(said)
    shown = await coached.say("show story")
    assert STORY in shown and LOOSE_END not in shown
    await coached.say("notes")
    assert LOOSE_END not in player.tagged("review", told.requests[-1])
