"""A course run in ordinary sentences, in private and in its chat."""

import pytest

from handlers.core.events import Account, SaidInGroup
from tests.support.bot import Person, as_text
from tests.support.logs import pushes


async def in_chat(person, text):
    """Mentions the bot in the group's chat. Returns its answers there and in private."""
    chat = Person(person.bot, "C1")
    before = len(chat.messages)
    private = await person.send(SaidInGroup("C1", text, "root", True))
    return "\n".join(map(as_text, chat.messages[before:])), private


@pytest.fixture
async def drafted(school, teacher, student):
    bo = await school.joined("Boris", "Level 1")
    for one in (student, bo):
        await one.submit(pushes(0, False, True))
    await teacher.command("cohort review")
    return student, bo


async def test_no_answer_in_a_teams_chat_tells_who_has_joined(school, lead):
    questions = ["and the verification of bob?", "what about Bob?", "What did Bob get?", "bob"]
    before = [await in_chat(lead, text) for text in questions]
    await school.joined("Bob", "Payments")
    assert [await in_chat(lead, text) for text in questions] == before
    assert "no one person" in before[2][0]
    assert "totals run up to" in (await in_chat(lead, "when does the sprint end?"))[0]
    public, private = await in_chat(lead, "switch us to one week sprints")
    assert not public and "Payments each week" in private


@pytest.mark.parametrize("has_model", [False, True])
async def test_nothing_that_a_student_asks_tells_whether_a_classmate_has_joined(
    school, bot, student, model, has_model
):
    async def answers():
        await school.later(days=1)  # for the daily limits
        questions = ["and the verification of bob?", "what about Bob?", "What did Bob get?", "bob"]
        commands = ["cohort", "cohort invite <@Bob>", "invite <@Bob>", "usage", "cohort missing"]
        commands += ["cohort remove Bob", "cohort extend Bob", "cohort queue Bob", "cohort report"]
        return [
            *[await in_chat(student, text) for text in questions],
            *[await student.command(text) for text in commands],
            *[await student.say(text) for text in ("has Bob joined?", "how many have joined?")],
        ]

    if has_model:
        bot.use(model)
        model.play["GroupReply"] = lambda call: {"about": [], "text": "What else?"}
        await student.agree()
    await answers()  # the chat's topic carries over to the next question
    before = await answers()
    await school.joined("Bob", "Level 1")
    assert await answers() == before


async def test_a_nickname_is_a_person_and_a_question_is_answered_in_its_language(teacher, student):
    await teacher.command("cohort language ru")
    for text in ("какая оценка у Адочки?", "а как дела у Льва?", "Дмитрий сдал?"):
        assert "не обсуждаю" in (await in_chat(student, text))[0]
    assert "no one person" in (await in_chat(student, "what did Igor get for framing?"))[0]
    for text in ("is Playwright enough for verification?", "what is our score in Result Verification?"):
        assert "Result verification" in (await in_chat(student, text))[0]


async def test_a_reviewers_order_in_the_chat_is_answered_in_private_and_is_for_that_cohort(
    school, teacher, student
):
    await school.found(teacher, "cohort", "Level 2", "C2")
    public, private = await in_chat(teacher, "who has not submitted?")
    assert not public and "Level 1" in private and "Missing: Ada" in private
    public, private = await in_chat(teacher, "give Ada until December 28")
    assert not public and "Shall I do this?" in private
    assert "Ada now has until Dec 28" in await teacher.say("yes")
    public, private = await in_chat(teacher, "what is verification?")
    assert "Result verification" in public and not private
    public, private = await in_chat(student, "who has not submitted?")
    assert "no one person" in public and not private


async def test_a_plain_yes_answers_the_cohorts_question_and_an_ok_does_not(teacher, drafted):
    assert "Send 2 reviews" in await teacher.say("approve them all")
    assert "Sent to" not in await teacher.say("ok")
    await teacher.say("approve them all")
    assert "Sent to 2 students" in await teacher.say("yes please")
    await teacher.command("cohort publish")
    assert "Module 1 is closed" in await teacher.say("yes")
    assert "2 of 2 have submitted" in await teacher.command("cohort missing")
    assert "Module 2 to Level 1, due Fri, Jan 8" in await teacher.say("set the deadline to January 8")


async def test_another_request_ends_editing(teacher, drafted):
    await teacher.command("cohort edit 1.1")
    assert "Your note: who has not submitted?" in await teacher.say("note who has not submitted?")
    assert "To edit the review" in await teacher.say("make it kinder")
    assert "2 of 2 have submitted" in await teacher.say("who has not submitted?")


async def test_a_student_is_found_by_name(teacher, drafted):
    assert "1.2 Boris" in await teacher.say("show me the scores of Boris")
    assert "I find no “Carla”" in await teacher.command("cohort queue Carla")
    assert (await teacher.command("cohort remove Boris")).endswith("for good.\n[2 Boris]")
    assert "Boris is no longer in" in await teacher.press("/retro cohort remove")


async def test_the_second_module_is_not_the_open_one(teacher):
    for text in ("поставь дедлайн второго модуля на 8 января", "второй модуль до 8 января"):
        assert "Модуль 2 в поток «Level 1», срок — пт, 8 янв" in await teacher.say(text)


async def test_asking_for_a_later_day_goes_to_the_instructor(student):
    assert "Отправить преподавателю" in await student.say("я заболел, можно сдать в понедельник?")


async def test_a_student_with_an_extension_is_not_said_to_need_one(school, teacher, student):
    await teacher.command("cohort review")
    assert "need an extension" in await teacher.command("cohort publish")
    await teacher.command("cohort extend Ada")
    assert "need an extension" not in await teacher.command("cohort publish")


@pytest.mark.parametrize(("language", "terms"), [("en", "Join Level 1?"), ("uk", "Вступить в поток")])
async def test_the_terms_of_joining_are_in_a_language_that_they_read(school, bot, teacher, language, terms):
    async def account(user):
        return Account(user, "UTC", language)

    await teacher.command("cohort language ru")
    bot.chat.account = account
    newcomer = await school.someone("Will")
    assert terms in await newcomer.command(f"join {school.codes['Level 1']}")


async def test_a_deadline_moved_by_some_days_counts_from_the_old_one(teacher):
    await teacher.command("cohort period Module 1 2026-12-22 18:00")
    assert "to Thu, Dec 24, 2026, 18:00" in await teacher.say("move the deadline by two days")
    assert "to Mon, Dec 21, 2026, 18:00" in await teacher.say("make the deadline one day earlier")
    assert "станет вт, 29 дек" in await teacher.say("перенеси срок на неделю")
