from datetime import timedelta
from itertools import combinations

import pytest

from storage import groups
from tests.support.logs import FOOTER, first_week


@pytest.fixture
async def lead(school):
    lead = await school.someone("Lead", admin=True)
    await school.found(lead, "team", "Payments", "C1")
    return lead


async def members(school, count, start=0):
    return [await school.joined(f"Dev{number}", "Payments") for number in range(start, start + count)]


async def a_month_of_work(school, people, week):
    for person in people:
        await person.upload(first_week(week))
    await school.later(days=31)


async def people_counted(bot):
    (home,) = await groups.homes(bot.services.database, kind="team")
    totals = (await groups.record_of(bot.services.database, home.id)).totals
    return [month and month.people for month in totals.values()]


async def test_fewer_than_five_give_no_figure_anywhere(school, lead):
    await a_month_of_work(school, await members(school, 4), 0)
    for words in ("team report", "team company"):
        assert "no totals yet" in await lead.command(words)
    assert school.channel("C1").messages == []


async def test_five_give_totals_with_no_name_or_quote_and_each_is_told(school, lead):
    people = await members(school, 5)
    await a_month_of_work(school, people, 0)
    await lead.command("team report")
    await lead.command("team company")
    seen = lead.transcript + school.channel("C1").transcript
    assert "5 of 5 people" in seen and "Payments" in lead.messages[-1].file.text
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


async def test_no_month_is_one_person_apart_from_the_three_before(school, bot, lead):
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
