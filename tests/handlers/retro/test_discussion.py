import json
from datetime import UTC, datetime, timedelta

import pytest

from handlers.retro import discussion
from tests.loopback.model import DropStream, Refuse, Status
from tests.support import player
from tests.support.bot import Person, as_text
from tests.support.logs import FOOTER, KEY_QUESTION, as_log, first_week, pushes
from tests.support.player import heard, reply
from tests.support.sessions import agent, session, you

INVENTED = "just delete the production database"


async def test_with_no_model_the_opening_has_quotes_sources_questions_and_says_so(person):
    said = await person.upload(first_week())
    assert said.count("No model is in use") == 1
    assert "before we push? (your agent · shop · Mon, Dec 14)" in said and FOOTER not in said
    assert "What did you decide" in said and "[Right] [Wrong] [Deliberate] [Show me]" in said
    assert not any(message.file for message in person.messages)


async def test_show_gives_the_surrounding_turns(person):
    await person.upload(first_week())
    assert "The footer is fixed." in await person.say("Show 1.")
    assert "1 to 2" in await person.say("show 7")


async def test_a_retracted_observation_is_gone_from_the_notes_with_its_advice(person):
    await person.upload(first_week())
    await person.say("wrong 1 we settled it in the stand-up")
    await person.say("the pushes were to my own branch")
    await person.say("priority billing")
    offered = await person.say("notes")
    notes = person.notes
    assert notes.name == "retro-notes-2026-W51.md"
    assert FOOTER not in notes.text and "left hanging" not in notes.text and "Decisions" not in notes.text
    for kept in (
        "we settled it in the stand-up",
        "the pushes were to my own branch",
        "- billing",
        "git push",
    ):
        assert kept in notes.text
    assert "To try (1). Ask for the tests" in offered and "(2)" not in offered


async def test_a_button_asks_for_the_reason_and_a_slip_of_the_thumb_can_be_undone(person):
    await person.upload(first_week())
    assert "What did I miss?" in await person.press("wrong 1")
    await person.say("it is a test key")
    assert "it is a test key" in await person.command("memory")
    assert "stands again" in await person.press("right 1")
    await person.say("notes")
    assert FOOTER in person.notes.text and "Your corrections" not in person.notes.text


async def test_a_later_answer_updates_the_same_notes_and_another_retro_gets_its_own(person):
    await person.upload(first_week())
    await person.say("notes")
    await person.say("accept 1")
    await person.say("reword 2 Run make check before any push")
    assert person.notes.name == "retro-notes-2026-W51.md"
    assert person.notes.text.count("**Accepted.**") == 2 and "Run make check" in person.notes.text
    await person.upload(pushes(0, False))
    await person.say("notes")
    assert person.notes.name == "retro-notes-2026-W51-2.md"


async def test_a_number_keeps_its_meaning_when_another_recommendation_is_withdrawn(person):
    await person.upload(first_week())
    await person.say("advice")
    await person.say("wrong 1 settled")
    assert "Ask for the tests" in await person.say("accept 2")


@pytest.mark.parametrize(("zone", "week"), [("UTC", "2026-W53"), ("Pacific/Auckland", "2027-W01")])
async def test_the_week_is_the_iso_week_in_the_persons_zone(person, bot, zone, week):
    bot.now, bot.chat.zone = datetime(2027, 1, 3, 20, tzinfo=UTC), zone
    late = session(you("Add coupons"), agent(), start=bot.now - timedelta(hours=1))
    await person.upload({"late.jsonl": as_log(late)})
    await person.say("notes")
    assert person.notes.name == f"retro-notes-{week}.md"


async def test_an_old_thread_goes_on_and_a_loose_reply_goes_to_the_newest(person, bot):
    await person.upload(first_week())
    old = person.thread
    bot.next_week()
    await person.upload(pushes(1, False))
    assert FOOTER in await person.say("show 1", thread=old) and person.thread == old
    assert FOOTER not in await person.say("show 1") and bot.chat.sent[-1][2] is None


async def test_nobody_else_can_use_a_button(person, bot):
    await person.upload(first_week())
    other = Person(bot, "U2")
    await other.agree()
    for action in ("show 1", "wrong 1", "notes"):
        assert (
            await other.send(person.button(action))
            == "That button belongs to no retro of yours that I still hold."
        )
    assert "Wrong" not in await person.command("memory")


async def test_quick_messages_are_answered_in_order(coached, model):
    model.play["Reply"] = lambda call: reply(f"On {player.last_line(call)}?")
    await coached.upload(first_week())
    said = await coached.send(*(coached.message(word) for word in ("one", "two", "three")))
    assert said.split("\n") == ["On one?", "On two?", "On three?"]


async def test_an_edit_replaces_the_reply_and_a_deletion_withdraws_it(coached, model):
    await coached.upload(first_week())
    await coached.say("first wording")
    edited = coached.ref
    await coached.say("deliberate 1 a private reason")
    deleted, calls = coached.ref, len(model.requests)
    assert await coached.edit(edited, "second wording") + await coached.delete(deleted) == ""
    assert len(model.requests) == calls
    await coached.say("notes")
    asked = model.requests[-1].prompt
    assert "second wording" in asked and "first wording" not in asked
    assert "private reason" not in asked + coached.notes.text


async def test_the_coach_looks_things_up_before_it_answers(coached, model):
    def play(call):
        found = player.prompts_in(player.tagged("lookup", call) or "")
        lookups = [{"search": "proration", "session": None, "turn": None}]
        return reply("You did ask about it.", found) if found else reply("", lookups=lookups)

    model.play["Reply"] = play
    await coached.upload(first_week())
    assert "> Explain how proration works (you · billing" in await coached.say("did I touch billing at all?")


async def test_plain_speech_corrects_accepts_and_asks_for_notes(coached, model):
    acts = [
        heard("notes", "write it up"),
        heard("deliberate", "I do that on purpose", 1),
        heard("accept", "I'll take the second", 2),
        heard("priority", "billing comes first", project="billing"),
    ]
    model.play["Reply"] = lambda call: reply("Understood.", heard=acts)
    await coached.upload(first_week())
    await coached.say("advice")
    await coached.say("I do that on purpose. I'll take the second, billing comes first, so write it up")
    assert "Then write the notes." in as_text(coached.messages[-1])
    await coached.say("yes")
    notes = coached.notes.text
    assert "**Deliberate (About moving on).** I do that on purpose" in notes
    assert "- billing comes first" in notes
    assert notes.count("About moving on") == 1 and "We arrived here: About late limits" in notes
    assert "**Accepted.**" in notes


async def test_the_model_cannot_act_on_words_that_the_person_did_not_just_say(coached, model):
    acts = [
        heard("deliberate", FOOTER, 1),
        heard("notes", "write the notes"),
        heard("wrong", "e", 1),
        heard("notes", "sure"),
    ]
    model.play["Reply"] = lambda call: reply(heard=acts)
    await coached.upload(first_week())
    assert await coached.say("hm, not sure") == "What would you do next time?"


@pytest.mark.parametrize(
    "answer",
    [
        reply(f'You told it to "{INVENTED}".'),
        reply("You said this.", [{"session": "3f9a11c2", "turn": 5, "role": "human", "quote": INVENTED}]),
        reply("You did that on 9 of 11 days."),
        reply('In your log you typed "force push to main".'),
        reply("On Tuesday you deleted the production database and hid the evidence."),
    ],
)
async def test_a_reply_that_the_logs_do_not_bear_out_is_tried_again_and_then_withheld(coached, model, answer):
    model.play["Reply"] = lambda call: answer
    await coached.upload(first_week())
    assert (await coached.say("did I ever type force push to main?")).startswith("I dropped my answer")
    assert "<rejected>" in model.requests[-1].prompt


async def test_an_invented_quote_does_not_reach_the_notes(coached, model):
    def invent(call):
        written = player.notes(call)
        written["entries"][0]["evidence"][0]["quote"] = INVENTED
        return written | {"question": f"Why did you say “{INVENTED}”?"}

    model.play["Notes"] = invent
    await coached.upload(first_week())
    await coached.say("notes")
    assert INVENTED not in coached.notes.text and "2 entries were dropped" in coached.notes.text
    assert "About moving on" in coached.notes.text


@pytest.mark.parametrize("fault", [Status(500), Refuse(), DropStream()])
async def test_a_failing_model_loses_nothing_at_any_step(coached, model, fault):
    working = dict(model.play)
    model.play.update(dict.fromkeys(working, lambda call: fault))
    opening = await coached.upload(first_week())
    assert "rules and counting alone" in opening and KEY_QUESTION in opening and "[Try again]" in opening
    assert "Your message is kept" in await coached.say("the key is for staging only")
    await coached.say("notes")
    assert "the key is for staging only" in coached.notes.text

    model.play.update(working)
    assert await coached.say("retry") == "What would you do next time?"
    assert "About moving on" in await coached.say("retry")
    await coached.say("notes")
    assert "We arrived here" in coached.notes.text and coached.notes.name == "retro-notes-2026-W51-2.md"


async def test_retry_answers_the_message_that_failed(coached, model):
    await coached.upload(first_week())
    model.play["Reply"] = lambda call: Status(529)
    await coached.say("was that so bad?")
    model.play["Reply"] = lambda call: reply(f"About: {player.last_line(call)}")
    await coached.say("show 1")
    assert await coached.say("retry") == "About: was that so bad?"


async def test_a_fault_of_ours_is_owned_kept_and_leaks_nothing(person, monkeypatch):
    async def broken(ctx, said):
        raise RuntimeError(said.text)

    await person.upload(first_week())
    with monkeypatch.context() as patch:
        patch.setattr(discussion, "on_message", broken)
        assert "type retry" in await person.say("wrong 1 it was settled")
    assert "withdrawn 1" in await person.say("retry")


async def test_text_stays_text_in_the_notes(person):
    await person.upload(first_week())
    await person.say("see ![x](http://example.com/a.png) <img src=x>\n# Your corrections")
    await person.say("notes")
    assert r"- see \![x\](http://example.com/a.png) \<img src=x> # Your corrections" in person.notes.text


async def test_a_stray_message_days_after_the_notes_changes_nothing(person, bot):
    await person.upload(first_week())
    await person.say("notes")
    bot.now += timedelta(days=3)
    assert "Hello!" in await person.say("hello again")


async def test_the_memory_in_a_prompt_is_bounded(coached, model):
    await coached.upload(first_week())
    await coached.send(*(coached.message(f"priority item{number} " + "long " * 200) for number in range(20)))
    await coached.say("so?")
    remembered = json.loads(player.tagged("memory", model.requests[-1]))["priorities"]
    assert len(remembered) == 15 and remembered[-1]["text"].startswith("item19")
    assert max(len(priority["text"]) for priority in remembered) < 310


async def test_a_numbered_list_answers_each_of_its_points(person):
    await person.upload(first_week())
    assert (
        await person.say("1. moved it on Monday\n2. Thaddeus reviews them\nbefore release")
        == "Kept for the notes."
    )
    listed = person.ref
    await person.say("notes")
    notes = person.notes.text
    assert (
        notes.index("Thaddeus reviews them before release") < notes.index(FOOTER) < notes.index("on Monday")
    )
    assert "How did you know" not in notes
    await person.edit(listed, "1. moved it on Monday\n2. nobody knows")
    await person.command("history 1")
    assert [person.notes.text.count(words) for words in ("on Monday", "nobody knows", "Thaddeus")] == [
        1,
        1,
        0,
    ]
