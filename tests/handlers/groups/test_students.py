"""A student's scores, deadlines, messages to the instructor and late work."""

import re

import pytest
from msgspec.structs import replace

from handlers.core.events import Pressed
from tests.support.bot import as_text
from tests.support.logs import KEY_QUESTION, first_week, pushes


async def test_a_student_sees_the_eight_scores_that_the_instructor_sees(school, bot, model):
    def scores_in(text):
        return re.search(r"Scores((?:\n.+: (?:\d of 4|not visible)){8})", text)[1]

    bot.use(model)
    teacher = await school.someone("Teacher", admin=True)
    await school.found(teacher, "cohort", "Level 1", "C1")
    student = await school.joined("Ada", "Level 1")
    await student.submit(first_week())
    await teacher.command("cohort review")
    card = await teacher.command("cohort queue")
    assert "no scores yet" in await student.command("cohort scores")
    await teacher.command("cohort approve all")
    assert scores_in(student.transcript) == scores_in(card)
    await student.command("mute framing")
    await teacher.command("cohort edit 1.1 score framing 1")
    for said in (await student.say("scores"), await student.command("cohort scores")):
        assert "Task framing: 1 of 4" in said and len(re.findall(r": (?:\d of 4|not visible)\.", said)) == 8


async def test_a_student_writes_to_the_right_instructor_and_is_answered(school, teacher, student):
    assert "Shall I do this?" in await student.say("tell my instructor that I am ill this week")
    assert "ill this week" not in teacher.transcript
    await student.say("yes")
    arrived = teacher.messages[-1]
    assert "Ada writes, in Level 1" in as_text(arrived)
    await teacher.send(teacher.button_in(arrived))
    await teacher.say("Get well soon")
    answer = student.messages[-1]
    assert "Get well soon" in as_text(answer)
    await student.send(replace(student.message("Thank you"), button=student.button_in(answer).value))
    await student.say("a stray line")
    assert "Thank you" in teacher.transcript and "stray" not in teacher.transcript
    assert "What you wrote to the reviewers of Level 1" in await student.command("status")

    other = await school.someone("Other", admin=True)
    await school.found(other, "cohort", "Level 2", "C2")
    await student.command(f"join {school.codes['Level 2']}")
    await student.say("agree")
    assert "Nothing is sent yet" in await student.command("instructor about Level 1")
    buttons = {button.label: button.value for button in student.messages[-1].blocks[-1].buttons}
    await student.send(Pressed(buttons["Level 1"]))
    await student.say("For the first one")
    assert "first one" in teacher.transcript and "Ada writes" not in other.transcript


async def test_a_student_reads_the_assignment_of_the_work_that_is_still_due(teacher, student):
    assert "Students can read" in await teacher.command("cohort period Module 1 2026-12-22 Build a *cart*")
    await student.submit(first_week())
    for asked in ("deadline", "what is the assignment?", "show me the homework", "покажи задание"):
        assert "Build a *cart*" in await student.say(asked), asked
    await teacher.command("cohort period Module 2 2026-12-29 Add coupons")
    said = await student.say("deadline")
    assert "Add coupons" in said and "Build a" not in said


async def test_work_after_the_post_waits_and_an_extension_takes_it_in(school, teacher, student):
    idle = await school.joined("Bo", "Level 1")
    assert "is due Dec 22, 2026, 18:00 (UTC). You have not" in await student.say("when is the deadline?")
    await school.later(days=5)
    await teacher.command("cohort publish")
    await teacher.press("/retro cohort publish")
    assert "is closed" in await student.say("deadline")
    said = await student.upload(first_week())
    assert "Nothing is submitted: Module 1" in said and KEY_QUESTION not in said
    await student.press("/retro cohort late")
    assert "Ada asks for more time" in as_text(teacher.messages[-1])
    assert "stay as they are" in await teacher.press("/retro cohort extend")
    assert "within your extension" in await student.press("submit")
    assert "Drafts waiting: 1" in as_text(teacher.messages[-1])
    await teacher.command("cohort approve all")
    assert KEY_QUESTION in student.transcript and "No period" in await teacher.command("cohort publish")
    assert "you have had your review" in await student.upload(pushes(0, True))

    assert "Nothing is submitted: Module 1" in await idle.upload(first_week())
    await teacher.command("cohort extend bo 2026-12-24 09:00")
    await school.later(days=1)
    assert "Nothing is submitted: Module 1" in await idle.press("submit")
    assert KEY_QUESTION in await idle.say("private")


async def test_an_extension_is_for_the_one_person_who_is_meant(school, teacher):
    first, second = [await school.joined(name, "Level 1") for name in ("Анна Ким", "Анна Ли")]
    assert "[Анна Ким] [Анна Ли]" in await teacher.command("cohort extend Анне")
    for unclear in ("0.9", "Ким 2020-01-01", "Ким 30 Dec"):
        assert "Name a student" in await teacher.command(f"cohort extend {unclear}")
    assert "Who gets until" in await teacher.command("поток продлить Анне Ли 30.12.2026")  # it is scrubbed
    assert "Анна Ли now has until Dec 30" in await teacher.press("/retro cohort extend 0.2")
    assert "Dec 30" in await second.say("deadline") and "Dec 22" in await first.say("deadline")
    assert "Reminded 1" in await teacher.command("cohort remind") and "no submission" not in second.transcript


@pytest.mark.parametrize("command", ["deadline", "status"])
async def test_logs_that_wait_are_named_with_the_button_that_submits_them(student, command):
    await student.upload(first_week())
    said = await student.command(command)
    assert "wait for you to submit them" in said
    assert "drop your logs" not in said
    assert "Submitted" in await student.press("submit 1")
    assert "wait for you" not in await student.command(command)
