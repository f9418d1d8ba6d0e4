"""Old buttons, late files, second cohorts, and people who leave."""

import pytest

from handlers.core.events import InGroup
from handlers.groups import reviewing
from storage import people
from storage.export import everything_in
from storage.groups import groups
from storage.groups.access import ReviewerAccess
from tests.support.logs import FOOTER, first_week, pushes


async def reviewed(teacher, student, files):
    await student.submit(files)
    await teacher.command("cohort review")
    await teacher.command("cohort approve all")


async def test_with_two_cohorts_a_dispute_and_a_departure_go_to_the_one_meant(school, teacher, student):
    await reviewed(teacher, student, first_week())
    older = student.button("wrong 1")
    other = await school.someone("Other", admin=True)
    await school.found(other, "cohort", "Level 2", "C2")
    await student.command(f"join {school.codes['Level 2']}")
    await student.say("agree")
    await reviewed(other, student, pushes(0, False))

    assert (
        "reviewers of Level 2" in await student.say("dispute 1 not so") and "not so" not in other.transcript
    )
    await student.send(older)
    await student.say("we had settled it")
    await student.press("dispute 1")
    assert "we had settled it" in teacher.transcript and "settled" not in other.transcript
    await teacher.command("cohort reply 1.1 You are right.")
    assert "in Level 1: You are right." in student.transcript
    assert "Your dispute in Module 1 went" in await student.command("status")
    assert "Leave Level 1?" in await student.command("cohort leave Level 1")


async def test_a_button_joins_or_submits_only_what_it_showed(school, teacher, student):
    await student.upload(pushes(0, True))
    stale = student.button("submit")
    await student.upload(first_week())
    assert "Nothing is submitted yet" in await student.send(stale)
    await school.later(hours=1)
    await student.upload(pushes(1, True))
    assert "Sessions so far: 1;" in await student.say("submit")

    await school.found(teacher, "cohort", "Level 2", "C2")
    person = await school.someone("Bo")
    await person.command(f"join {school.codes['Level 1']}")
    first = person.button("agree")
    await person.command(f"join {school.codes['Level 2']}")
    assert "You are in Level 1" in await person.send(first)


async def test_an_old_button_leaves_the_next_period_alone_and_a_closed_one_can_reopen(teacher, student):
    await student.submit(pushes(0, True))
    await teacher.command("cohort missing")
    old = teacher.button("/retro cohort review")
    await teacher.send(old)
    await teacher.command("cohort period Module 2 2027-01-15 9am")
    await teacher.send(old)
    assert "Module 2: 0 of 1" in await teacher.command("cohort missing")
    assert "Module 2 is due Jan 15, 2027, 09:00" in await teacher.command("cohort")
    assert "Module 1 is due Dec 30" in await teacher.command("cohort period Module 1 2026-12-30")


async def test_a_late_student_can_add_files_until_approval(teacher, student):
    await teacher.command("cohort review")
    await student.submit(pushes(0, False))
    await student.submit(first_week())
    assert "4 sessions" in await teacher.command("cohort queue")


async def test_a_failed_draft_holds_up_nobody_and_can_be_tried_again(school, teacher, student, monkeypatch):
    make_draft = reviewing.make_draft

    async def fail_for_bo(ctx, due):
        assert ctx.who.user != "Bo"
        await make_draft(ctx, due)

    for each in (student, await school.joined("Bo", "Level 1")):
        await each.submit(first_week())
    with monkeypatch.context() as patch:
        patch.setattr(reviewing, "make_draft", fail_for_bo)
        await teacher.command("cohort review")
        await school.later(minutes=16)
    assert "Drafts waiting: 1" in teacher.transcript
    assert "No draft yet for: Bo" in await teacher.command("cohort approve all")
    assert "Drafts waiting: 1" in await teacher.press("/retro cohort review")


async def test_remove_reaches_submissions_and_offered_quotes(teacher, student):
    await student.submit(pushes(0, False))
    assert "I hold 1 session" in await student.command("status")
    await student.command("remove")
    await student.command("remove 1")
    assert "Missing: Ada" in await teacher.command("cohort missing")
    await reviewed(teacher, student, first_week())
    await student.say("offer 1")
    await student.command("remove project shop")
    assert FOOTER not in await everything_in(await student.vault())


async def test_a_reviewers_save_does_not_bring_back_what_the_student_withdrew(bot, teacher, student):
    await student.submit(first_week())
    await teacher.command("cohort review")
    database = bot.services.database
    (home,) = await groups.find(database)
    vault, group = await people.open_vault(database, home.id), await groups.record_of(database, home.id)
    access = await ReviewerAccess.of(vault, group, (await teacher.vault()).person)
    (work,) = await access.work(group.period(1))
    await student.command("remove project shop")
    await access.save(work)
    await vault.commit()
    assert FOOTER not in await everything_in(await student.vault())


@pytest.mark.parametrize("commands", [["cohort leave", "cohort close yes"], ["forget", "forget everything"]])
async def test_a_cohort_does_not_outlive_its_last_reviewer(school, teacher, student, commands):
    await student.submit(first_week())
    for words in commands:
        await teacher.command(words)
    await school.later(minutes=1)
    assert "Level 1 is closed" in student.transcript and FOOTER not in await everything_in(
        await student.vault()
    )
    successor = await school.someone("Next", admin=True)
    assert "is ready" in await successor.send(InGroup("C1", "", "cohort new Again"))


async def test_a_reviewer_can_remove_someone(teacher, student):
    assert "1 Ada" in await teacher.command("cohort remove")
    await teacher.command("cohort remove 1")
    assert "removed from Level 1" in student.transcript and "0 of 0" in await teacher.command(
        "cohort missing"
    )


async def test_leaving_and_looking_never_wait_for_a_new_consent(bot, model, student):
    bot.use(model)
    assert "Nobody else has seen" in await student.command("status")
    await student.command("cohort leave")
    assert "You have left" in await student.press("/retro cohort leave")
