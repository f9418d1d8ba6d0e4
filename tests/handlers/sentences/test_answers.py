"""A reply answers what was asked, and a confirmation says what will happen."""

import re
from datetime import timedelta

import pytest

from coach_prompts.texts import Catalogue
from handlers import commands
from handlers.account import faq
from handlers.core.events import Identity, InGroup
from tests.support.bot import Person
from tests.support.logs import first_week
from tests.support.player import choosing, heard, reply, tagged

ASKS = "Shall I do this?"


@pytest.fixture
async def course(bot):
    """Returns an instructor, their invitation, and a student who has sent logs and not yet submitted them."""
    bot.change(admins={Identity("slack", "Vera")})
    teacher, student = Person(bot, "Vera"), Person(bot, "Tom")
    await teacher.agree()
    made = await teacher.send(InGroup("C1", "class", "cohort new Level 1"))
    code = re.findall(r"retro join (\w+)", made)[0]
    await teacher.command("cohort period Module 1 2026-12-22 18:00")
    await student.agree()
    await student.command(f"join {code}")
    await student.say("agree")
    await student.upload(first_week())
    return teacher, code, student


def test_every_item_of_the_faq_has_a_text_and_buttons_that_are_commands():
    assert [name for name in faq.ITEMS if not Catalogue().has(f"faq-{name}")] == []
    assert {step for item in faq.ITEMS.values() for step in item.buttons} <= commands.TABLE.keys()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_command_that_the_faq_names_exists(language):
    catalogue = Catalogue().in_language(language)
    values = dict.fromkeys(["days", "review", "month", "criteria", "provider"], "1")
    texts = " ".join(catalogue.text(f"faq-{name}", **values) for name in faq.ITEMS)
    named = re.findall(r"/retro (\w+)", texts)
    assert named and [name for name in named if not commands.named(name)] == []


async def test_a_model_picks_items_of_the_faq_alone_or_with_an_action(coached, model):
    model.play["Intent"] = choosing("", faq=["secret-sent", "no such item"])
    said = await coached.say("there was something private in that file")
    assert said.startswith("If you sent a key") and len(said.splitlines()) == 2
    offered = tagged("faq", model.requests[-1])
    assert "secret-sent: If you sent a key or a password, rotate it now.\n" in offered
    assert "no-module-deletion" not in offered
    await coached.upload(first_week())
    model.play["Reply"] = lambda call: reply("", heard=[heard("request", "x")])
    model.play["Intent"] = choosing("status", faq=["whose-retro"])
    said = await coached.say("whose logs are these, and how fresh")
    assert "your own sessions" in said and "Logs last arrived on Dec 18" in said and "up to Dec 14" in said


async def test_with_no_model_the_item_that_was_asked_about_comes_first(person):
    assert (await person.say("I accidentally sent you my api token")).startswith("If you sent a key")


async def test_a_pause_with_an_end_resumes_by_itself(bot, person):
    assert "until Jan 4, 2027" in await person.say("leave me alone till jan 4")
    assert "Paused until Jan 4" in await person.say("yes")
    bot.now += timedelta(days=16)
    assert "paused until Jan 4" in await person.command("status")
    bot.now += timedelta(days=2)
    assert "Next retro: Jan 8" in await person.command("status")
    assert "Paused until Jan 25" in await person.command("snooze 20d")
    await person.command("pause")
    bot.now += timedelta(days=30)
    assert "Weekly retros are paused." in await person.command("status")


async def test_a_confirmation_gives_its_values(person, course):
    assert "Be gentle from now on." in await person.say("go easy on me")
    assert "scoring Result verification." in await person.say("stop nagging me about tests")
    assert "на 2 ч" in await person.say("напомни часа через два")
    assert "Sessions: 3" in await course[2].say("please hand in my work")


@pytest.mark.parametrize(
    "command",
    [
        "snooze soon",
        "schedule someday",
        "remove project nothing",
        "invite @ann",
        "join abc",
        "mute cats",
        "directness loud",
    ],
)
async def test_what_would_be_refused_is_not_proposed(coached, model, command):
    model.play["Intent"] = choosing(command)
    said = await coached.say("do the thing")
    assert said and ASKS not in said


async def test_both_points_are_acknowledged_and_talk_is_answered_in_its_language(person):
    await person.upload(first_week())
    said = await person.say("both true")
    assert "1 stands" in said and "2 stands" in said
    assert "для заметок" in await person.say("да лень было расписывать задачу, думал сам догадается")


async def test_before_any_review_an_instructor_is_told_where_the_course_stands(course):
    for command in ("queue", "queue Tom", "publish", "report"):
        said = await course[0].command(f"cohort {command}")
        assert "Missing: Tom" in said and "due Dec 22" in said and "[Remind them]" in said
    assert "ничего не уйдёт" in await course[0].say("оценки пока не публикуй, я не закончила")


async def test_a_groups_invitation_can_be_ended(bot, course):
    teacher, code, _ = course
    assert "[End all invitations to the cohort]" in await teacher.command("invite end")
    assert "works any longer" in await teacher.command("cohort invite end")
    stranger = Person(bot, "Eve")
    await stranger.agree()
    assert "expired" in await stranger.command(f"join {code}")
