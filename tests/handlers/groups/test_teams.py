from datetime import timedelta
from itertools import combinations

from click.testing import CliRunner

from bot.cli.main import app
from tests.handlers.groups.support import members, months, people_counted
from tests.support.logs import FOOTER, first_week, pushes


async def a_month_of_work(school, people, week):
    for person in people:
        await person.upload(first_week(week))
    await school.later(days=31)


async def test_fewer_than_five_learn_at_once_that_they_get_no_figure_and_are_not_nagged(school, lead):
    assert "With fewer than five, there are never any totals" in lead.transcript
    people = await members(school, 4)
    for words in ("team", "team report"):
        said = await lead.command(words)
        assert "gets no totals" in said and "invite a neighbouring one" in said
    assert "gets no totals" in await people[0].command("team report")
    heard = len(lead.messages)
    await a_month_of_work(school, people, 0)
    assert lead.messages[heard:] == school.channel("C1").messages[1:] == []  # after the Join button
    assert "no totals yet" in await lead.command("team company")


async def test_the_head_count_moves_only_at_every_fifth_person(school, lead):
    said = [await lead.command("team")]
    for number in range(10):
        await school.joined(f"Dev{number}", "Payments")
        said.append(await lead.command("team"))
    assert said[:10] == [said[0]] * 5 + [said[5]] * 5
    assert "Fewer than 5 have joined" in said[0] and "5 to 9 people" in said[5] and "10 to 14" in said[10]


async def test_whoever_asks_for_a_ranking_is_told_that_there_is_none(school, lead):
    director = await school.someone("Director")
    for person, words in [
        (director, "team bottom 10"),
        (director, "team company"),
        (lead, "team ranking"),
        (lead, "team report Dev0"),
    ]:
        assert "Nobody gets a ranking" in await person.command(words)


def test_the_command_line_points_to_the_chat_for_a_company_report():
    result = CliRunner().invoke(app, ["report", "company"])
    assert result.exit_code == 2 and "/retro team company" in result.stderr


async def test_totals_follow_corrections_and_leave_out_what_would_hold_of_everyone(school, bot, lead):
    people = await members(school, 5)
    for person in people:
        await person.upload(first_week())
        await person.say("wrong 2 the tests ran in another terminal")
    await school.later(days=31)
    (month,) = await months(bot)
    # Each left their one question open, and seemed to push unchecked two times in three.
    assert "question_left_hanging" not in month.rates and month.rates["unverified_ship"] < 0.65


async def test_months_are_guarded_against_subtraction_however_far_apart(school, bot, lead):
    people = await members(school, 6)
    for person in people:
        await person.upload(pushes(0, False))
    await school.later(days=155)
    for person in people[:5]:
        await person.upload(pushes(22, False))
    await school.later(days=31)
    assert await people_counted(bot) == [6, None, None, None, None, None]


async def test_five_give_totals_with_no_name_or_quote_and_each_is_told(school, lead):
    people = await members(school, 5)
    await a_month_of_work(school, people, 0)
    await lead.command("team report")
    await lead.command("team company")
    seen = lead.transcript + school.channel("C1").transcript
    assert "rests on 5 people" in seen and "Payments" in lead.messages[-1].file.text
    assert not any(private in seen for private in ("Dev0", FOOTER, "billing"))
    assert "totals of Payments for 2026-12" in await people[0].command("status")


async def test_a_month_is_added_up_once_so_leaving_changes_no_report(school, lead):
    people = await members(school, 6)
    await a_month_of_work(school, people, 0)
    await lead.command("team report")
    await people[0].command("team leave yes")
    await school.later(hours=2)
    await lead.command("team report")
    assert lead.messages[-1].file.text == lead.messages[-2].file.text


async def test_no_month_is_one_person_apart_from_an_earlier_one(school, bot, lead):
    people, counted = await members(school, 7), []
    for month, size in enumerate([5, 7, 6, 5]):
        await a_month_of_work(school, people[:size], month * 4)
        name = f"{bot.now.replace(day=1) - timedelta(days=1):%Y-%m}"
        counted.append({p.who for p in people if f"Payments for {name}" in await p.command("status")})
    assert [len(month) for month in counted] == await people_counted(bot) == [5, 7, 5, 5]
    assert all(len(one ^ other) != 1 for one, other in combinations(counted, 2))


async def test_a_withheld_month_is_told_of_and_none_is_lost_to_a_command_or_downtime(school, bot, lead):
    people = await members(school, 6)
    for person in people:
        await person.upload(first_week())
    bot.now += timedelta(days=15)
    await lead.command("team")
    await a_month_of_work(school, people[:5], 4)
    assert await people_counted(bot) == [6, None] and "no totals for 2027-01" in lead.transcript


async def test_nobody_is_counted_in_two_teams(school, lead):
    (person,) = await members(school, 1)
    await school.found(lead, "team", "Search", "C2")
    await person.command(f"join {school.codes['Search']}")
    assert "only one team" in await person.say("agree")


async def test_a_lead_is_not_asked_for_logs_until_they_take_part(school, lead):
    await lead.command("resume")
    heard = len(lead.messages)
    for _ in range(5):
        await school.later(weeks=1)
    assert lead.messages[heard:] == []
    await lead.upload(first_week())
    await school.later(weeks=1)
    assert "no new logs" in lead.transcript
