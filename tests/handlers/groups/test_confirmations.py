"""What is taken from a reviewer's sentence, and said before a yes. It is Friday, 18 December."""

import pytest

from tests.support.logs import pushes


async def test_an_extension_is_proposed_in_words_and_only_if_it_would_be_given(teacher, student):
    said = await teacher.say("give Ada an extension until the following Monday")
    assert "Give Ada until Mon, Dec 28, 2026, 23:59" in said
    assert "Ada now has until Dec 28" in await teacher.say("yes")
    for text, why in [
        ("give Ada an extension until Dec 20", "is not due until Dec 22"),
        ("give Zoe an extension until December 30", "I find no “Zoe”"),
    ]:
        said = await teacher.say(text)
        assert why in said and "Shall I" not in said
    assert "Ada, до ср, 20 янв" in await teacher.say("продли Аде до 20-го")


async def test_a_day_is_sought_from_the_deadline_that_it_follows(teacher):
    for text, due in [
        ("push the deadline back to Monday", "to Mon, Dec 28"),
        ("move the deadline earlier, to Monday", "to Mon, Dec 21"),
        ("add module 2, due two weeks after the first one", "Module 2 to Level 1, due Tue, Jan 5"),
        ("add module 2, due on the 20th", "due Wed, Jan 20"),
        ("set the deadline to December 23 at 18:00 Moscow time", "to Wed, Dec 23, 2026, 15:00 (UTC)"),
        ("extend the 1st module by 2 days", "to Thu, Dec 24, 2026, 18:00"),
        ("перенеси дедлайн на 24-е", "станет чт, 24 дек"),
    ]:
        assert due in await teacher.say(text), text


async def test_one_student_can_be_asked_about_and_reminded(school, teacher, student):
    boris, chen = [await school.joined(name, "Level 1") for name in ("Boris", "Chen")]
    await student.submit(pushes(0, True))
    await boris.upload(pushes(0, False))
    said = await teacher.say("who is missing, is it boris?")
    assert said.startswith("Boris has not submitted") and "Submitted: Ada." in said
    # Logs that wait are private, so he looks like anyone who has sent none.
    assert (await teacher.command("cohort missing Chen")).replace("Chen has", "Boris has") == said
    assert (await teacher.command("cohort queue Ada")).startswith("Ada has submitted")
    for name in ("Ada", "Zoe"):
        assert "reminded nobody" in await teacher.command(f"cohort remind {name}")
    assert "is due: Chen." in await teacher.say("remind Chen to submit")
    before = len(boris.messages)
    assert "Reminded 1" in await teacher.say("yes")
    assert "no submission from you" in chen.transcript and len(boris.messages) == before


async def test_a_student_is_taken_out_after_one_yes(teacher, student):
    assert "Take Ada out of Level 1?" in await teacher.say("Ada dropped out, please remove her")
    assert "Ada is no longer in" in await teacher.say("yes")


async def test_a_new_group_is_named_as_it_was_asked_for(teacher):
    said = await teacher.say("create a team called Payments with Sara as the lead")
    assert "team Payments, with you as its lead" in said and "team invite reviewer" in said
    assert "«Курс для джунов»" in await teacher.say("создай курс для джунов")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Please tell the instructor that I'll be late", "with your name: “I'll be late”"),
        ("how do I write to the instructor?", "your next message goes to them"),
    ],
)
async def test_only_the_message_itself_is_for_the_instructor(student, text, answer):
    assert answer in await student.say(text)


@pytest.mark.parametrize(
    ("text", "until"), [("pause for two weeks from Monday", "Jan 4"), ("я в отпуске до 20-го", "20 дек")]
)
async def test_a_pause_ends_when_they_are_back(teacher, text, until):
    assert until in await teacher.say(text)


async def test_with_no_totals_a_lead_is_told_what_they_need_and_where_they_go(lead):
    said = await lead.command("team report")
    assert "They need 5 members who each have a retro" in said and "in the team's channel" in said


async def test_a_proposed_deadline_takes_another_day_or_hour(teacher):
    assert "Fri, Jan 15, 2027, 18:00" in await teacher.say("Module 2 is due January 15 at six pm")
    assert "Thu, Jan 14, 2027, 18:00" in await teacher.say("no, Thursday")
    assert "Thu, Jan 14, 2027, 12:00" in await teacher.say("make it noon")
    assert "cohort period Module 2 2027-01-14 12:00 Build a" in await teacher.say("yes")
    assert "changed nothing" in await teacher.say("yes")


async def test_a_proposed_extension_takes_another_number_of_days(teacher, student):
    assert "Dec 24" in await teacher.say("give Ada two more days")
    assert "Dec 25" in await teacher.say("no, three")


async def test_a_deadline_counts_from_the_day_that_is_named(teacher):
    assert "Jan 8, 2027" in await teacher.say("Set up Module 2, due three weeks from today, on testing")
    assert "Dec 28, 2026" in await teacher.say("Module 2 is due a week from Monday")


async def test_someone_who_has_the_invitation_is_not_asked_for_it_and_joins_with_a_yes(school, teacher):
    ada = await school.someone("Ada")
    await ada.command(f"join {school.codes['Level 1']}")
    assert "You are in" not in await ada.say("ok")
    assert "[Join]" in await ada.say("when is the deadline?")
    assert "You are in Level 1" in await ada.say("yes")


async def test_a_lead_is_refused_a_persons_data_and_not_the_teams(lead):
    assert (await lead.say("export Mark's logs")).startswith("I rank nobody")
    assert "I rank nobody" not in await lead.say("show me Payments's results")
