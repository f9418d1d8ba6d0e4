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
    await people[0].command("team leave")
    await school.later(hours=2)
    await lead.command("team report")
    assert lead.messages[-1].file.text == lead.messages[-2].file.text


async def test_two_months_never_differ_by_exactly_one_person(school, bot, lead):
    people = await members(school, 7)
    await a_month_of_work(school, people[:5], 0)
    await a_month_of_work(school, people[:6], 4)
    await a_month_of_work(school, people, 8)
    await a_month_of_work(school, people[:6], 12)
    assert await people_counted(bot) == [5, 5, 7, 5]


async def test_nobody_is_counted_in_two_teams(school, lead):
    (person,) = await members(school, 1)
    await school.found(lead, "team", "Search", "C2")
    await person.command(f"join {school.codes['Search']}")
    assert "only one team" in await person.say("agree")
