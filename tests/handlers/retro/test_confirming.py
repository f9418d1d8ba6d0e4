"""What a sentence decides in a retro is named in words, and waits for a yes."""

from tests.support.logs import first_week, pushes, upload_next_week
from tests.support.player import heard, reply

ASKS = "Shall I do this?"
TESTS, ANSWER = "Ask for the tests", "Answer the agent's question"


async def test_what_a_model_hears_as_lasting_waits_for_a_yes_and_is_named_if_it_lapses(coached, model):
    acts = [
        heard("decline", "not the first", 1),
        heard("reword", "plan before coding", 2),
        heard("priority", "invoices come first", project="billing"),
    ]
    await coached.upload(first_week())
    model.play["Reply"] = lambda call: reply("I see.", heard=acts)
    sentence = "not the first, I'd rather plan before coding, and invoices come first"
    assert (await coached.say(sentence)).count(ASKS) == 1
    said = await coached.command("memory")
    for typed in ("decline 1", "reword 2 plan before coding", "priority invoices come first"):
        assert f"I got no yes, so {typed}" in said
    assert "Recommendation" not in said and "Priority" not in said
    await coached.say(sentence)
    assert "no yes" not in await coached.press("show 1")
    said = await coached.say("yes")
    assert "Declined." in said and "next time: plan before coding" in said and "that billing gets" in said


async def test_a_standing_fact_is_asked_about_by_its_points_title(coached):
    await coached.upload(first_week())
    assert "stop raising points like “About moving on”" in await coached.say(
        "wrong 1 we settle that by phone"
    )


async def test_a_sentence_finds_its_advice_or_point_and_nothing_refused_is_proposed(person):
    await person.upload(first_week())
    said = await person.say("ok I'll run tests before pushing")
    assert ASKS in said and TESTS in said and ANSWER not in said and "always work" not in said
    assert "no yes" not in await person.press("accept 2")
    await person.say("decline 2")
    said = await person.say("I'll try the first tip but not the second")
    assert said.index("Accept this") < said.index(ANSWER) < said.index("Decline this") < said.index(TESTS)
    assert "accept 1 is not done" in await person.press("right 1")
    assert "Around 2" in await person.say("where did you see me push without checking?")
    said = await person.say("3 is wrong")
    assert "no such observation" in said and ASKS not in said


async def test_where_it_is_open_which_is_meant_each_has_a_button(person):
    await person.upload(first_week())
    said = await person.say("show")
    assert "left hanging" in said and "> push it" in said
    said = await person.say("accept")
    assert said.startswith("Which one?") and said.count("[Accept]") == 2
    assert f"next time: {TESTS}" in await person.say("2")
    assert (await person.command("right")).count("[Right]") == 2
    assert "1 stands" in await person.press("right 1")


async def test_advice_from_an_earlier_retro_can_be_dropped_and_its_words_taken_back(person):
    await person.upload(pushes(0, False, False))
    await person.say("reword 1 ask the quokka for tests before each push")
    reworded = person.ref
    await upload_next_week(person, pushes(1, True))
    said = await person.say("advice")
    assert "[Drop it]" in said and "next retro" in said
    assert "Dropped." in await person.press("decline v1")
    assert "Trying" not in await person.command("status")
    await person.delete(reworded)
    await person.command("export")
    assert "quokka" not in person.messages[-1].file.text


async def test_questions_about_an_ended_retro_get_whole_answers(person):
    await person.upload(pushes(0, False, False, True))
    assert "[Write the notes]" in await person.command("history")
    await person.press("/retro history 1")
    assert await person.command("history") == "Here are your notes from the retro of Dec 18, 2026."
    said = await person.say("more")
    assert "1 of 3 times" in said and "has ended" in said and "above" not in said
    assert "logs (sessions: 1)" in await person.command("memory")
    assert "count no tokens" in await person.command("week")
    await person.say("priority the billing export")
    said = await person.say("drop the priority")
    assert "Your priority: the billing export" in said and ASKS not in said


async def test_skipping_in_a_fresh_retro_ends_that_one_unless_the_next_is_named(person):
    await person.upload(pushes(0, False))
    assert "Skip the weekly retro of Dec 25" in await person.say("please skip next week's retro")
    assert "End the open retro" in await person.say("skip this retro, no time")
    assert "Skipped, with no notes" in await person.say("yes")
    assert "Next retro: Dec 25" in await person.command("status")
