"""An instructor with one thumb, and students who skip a step."""

from msgspec.structs import replace

from handlers.core.events import Command, InGroup
from handlers.groups import invitations
from tests.support.bot import Person, as_text
from tests.support.logs import FOOTER, first_week, pushes


async def reviewed(teacher, student):
    await student.submit(first_week())
    await teacher.command("cohort review")
    await teacher.command("cohort approve all")


async def test_a_plain_answer_to_a_dispute_reaches_that_student_and_no_other(school, teacher, student):
    await reviewed(teacher, student)
    await school.found(teacher, "cohort", "Level 2", "C2")
    namesake = await school.joined("Bo", "Level 2")  # also 1.1
    await reviewed(teacher, namesake)
    await student.say("оспорить 1 и так было решено")
    dispute = teacher.messages[-1]
    assert "и так было решено" in as_text(dispute) and f"{FOOTER} (their prompt" in as_text(dispute)

    assert "Ada (Level 1)" in await teacher.send(teacher.button_in(dispute))
    await teacher.say("Fair enough")
    await teacher.say("A stray line")
    await teacher.send(teacher.button_in(dispute))
    await school.later(hours=1)
    await teacher.say("Much later")
    await teacher.command("cohort use Level 2")
    await teacher.send(replace(teacher.message("By swipe"), button=teacher.button_in(dispute).value))
    assert "Fair enough" in student.transcript and "By swipe" in student.transcript
    assert "stray line" not in student.transcript and "Much later" not in student.transcript
    assert "From your reviewer" not in namesake.transcript

    await teacher.press("/retro cohort edit")
    await teacher.say("drop 1")
    assert "has changed your review" in as_text(student.messages[-1])
    assert "Editing is over" in await teacher.say("cancel")


async def test_each_dispute_arrives_once_and_a_plea_only_when_confirmed(teacher, student):
    await reviewed(teacher, student)
    assert "Shall I send" in await student.say("Оспорить: оценка нечестная")
    plea = student.button("dispute 0")
    assert "Sent to" not in await student.say("dispute 1") and "нечестная" not in teacher.transcript
    await student.send(plea)
    assert "оценка нечестная" in teacher.transcript
    await student.send(student.message("dispute 1 first reason"), student.message("dispute 2 second reason"))
    assert [teacher.transcript.count(f"{which} reason") for which in ("first", "second")] == [1, 1]


async def test_logs_sent_before_joining_or_never_submitted_are_offered_again(school, teacher):
    person = await school.someone("Bo")
    await person.command(f"join {school.codes['Level 1']}")
    assert "you have not joined Level 1" in await person.upload(pushes(0, True))
    joined = await person.press("agree")
    assert "Module 1 is due Dec 22" in joined and "[Submit: Module 1, Level 1]" in joined
    for times, days in enumerate((3.5, 1), 1):  # the reminder, then the deadline
        await school.later(days=days)
        assert person.transcript.count("have not submitted them") == times
    assert "after the deadline" in await person.press("submit")
    assert "is submitted" in await person.press("submit")


async def test_one_press_never_sends_every_draft_or_ends_a_period_early(school, teacher, student):
    await student.submit(pushes(0, True))
    other = await school.joined("Bo", "Level 1")
    assert "Review now" not in await teacher.say("cohort missing")
    await other.submit(pushes(0, False))
    await teacher.command("cohort review")
    await teacher.command("cohort queue")
    assert "Send 2 reviews" in await teacher.press("/retro cohort all")
    assert "Your review" not in student.transcript
    assert "Sent to 2 students" in await teacher.press("/retro cohort approve 1 all")


async def test_a_guessed_zone_is_named_and_correcting_it_keeps_the_hour(school, bot):
    bot.chat.zone = None
    teacher = await school.someone("Teacher", admin=True)
    await teacher.send(InGroup("C1", "", "cohort new Level 1"))
    assert "That is UTC" in await teacher.command("cohort period Module 1 22.12.2026 18:00")
    await teacher.command("cohort zone Москва")
    assert "18:00 (Europe/Moscow)" in as_text(school.channel("C1").messages[-1])
    await school.later(days=4, minutes=1)  # 15:01 in UTC
    assert "Drafts waiting" in teacher.transcript


async def test_the_group_sees_the_invitation_only_at_the_reviewers_word(school, teacher):
    group = school.channel("C1")
    assert "/retro join" not in group.transcript
    await teacher.press("/retro cohort share")
    await school.later(days=31)
    await teacher.command("cohort period Module 2 2027-03-01")
    school.codes["Level 1"] = as_text(group.messages[-1]).split()[-1]
    await school.joined("Bo", "Level 1")
    await teacher.command("cohort invite")
    await teacher.command("cohort period Module 3 2027-04-01")
    assert "Ask your instructor" in as_text(group.messages[-1])


async def test_a_strangers_album_or_commands_in_the_group_get_one_notice(school, bot, teacher, monkeypatch):
    monkeypatch.setattr(invitations, "MEMBERS_ONLY_PLATFORMS", ())
    album = [InGroup("C1", "", ref=f"f{n}") for n in range(3)]
    await Person(bot, "Stranger").send(*album, InGroup("C1", "", ""), InGroup("C1", "", "help"))
    group = school.channel("C1").transcript
    assert (len(bot.chat.removed), group.count("I removed"), group.count("I work in a private")) == (3, 1, 1)


async def test_a_teacher_is_not_asked_for_their_own_logs(school, bot, person):
    bot.change(admins={person.who})
    await person.send(InGroup("C1", "", "cohort new Level 1"))
    before = person.transcript
    await school.later(days=8)
    assert person.transcript == before


async def test_a_screenshot_is_told_where_the_log_is(person):
    assert "It is a picture" in await person.upload({"photo.jpg": b"\xff\xd8\xff\xe0\x00\x10JFIF\x00"})


async def test_the_first_command_brings_the_language_to_any_worker(bot):
    assert "Соглашаюсь" in await Person(bot, "Boris").send(Command("start", "ru"))


async def test_a_reply_to_an_older_retros_message_goes_to_that_retro(bot, person):
    await person.upload(first_week())
    older = person.button("show 1").value
    bot.next_week()
    await person.upload(pushes(1, False, False))
    assert FOOTER in await person.send(replace(person.message("show 1"), button=older))


async def test_a_sentence_about_the_invitation_does_not_end_it(school, teacher):
    await teacher.say("Cohort invite does not work for Bob")
    await school.joined("Bob", "Level 1")


async def test_an_edit_passes_no_new_words_on_to_the_reviewer(teacher, student):
    await reviewed(teacher, student)
    await student.say("wrong 1 the plan was bad")
    reason = student.ref
    await student.press("dispute 1")
    await student.edit(reason, "wrong 1 the plan was bad. Also I was in hospital")
    await teacher.command("cohort report")
    assert "the plan was bad" in teacher.transcript and "hospital" not in teacher.transcript
