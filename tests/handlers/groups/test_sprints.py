from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handlers.groups import team_periods
from storage.records.group import Group
from tests.handlers.groups.support import members, months, people_counted
from tests.support.logs import pushes


async def test_a_sprint_has_totals_and_none_is_one_person_apart_from_a_month_or_a_sprint(school, bot, lead):
    people = await members(school, 6)
    for person in people:
        await person.upload(pushes(0, False))
    bot.now += timedelta(days=15)  # December has ended, and its alarm has not run yet
    assert "every 2 weeks. The next totals run up to Jan 17, 2027" in await lead.command(
        "team sprint 2 weeks from 2027-01-04"
    )
    assert "has changed its periods" in people[0].transcript
    for week, size in ((2, 6), (4, 5)):
        for person in people[:size]:
            await person.upload(pushes(week, False))
        await school.later(days=16)
    assert await people_counted(bot) == [6, 6, None]
    assert [one.period for one in await months(bot) if one] == ["2026-12", "2027-01-01–2027-01-17"]
    assert "2027-01-01–2027-01-17. This rests on 6 people" in school.channel("C1").transcript
    assert "no totals for 2027-01-18–2027-01-31" in lead.transcript
    assert "each month. The next totals run up to Feb 28" in await lead.command("team sprint off")
    await lead.command("team company")
    assert "2027-01-17" in lead.messages[-1].file.text


@pytest.mark.parametrize("words", ["", "0", "5", "12", "2 2027-02-30", "2 9999-01-01", "soon"])
async def test_a_sprint_that_cannot_be_changes_nothing(lead, words):
    said = await lead.command(f"team sprint {words}")
    assert "each month" in said and "1 to 4" in said


async def test_a_member_sees_the_head_count_and_sets_nothing(school, lead):
    member, *_ = await members(school, 6)
    posts = len(school.channel("C1").messages)
    for words in ("team", "team sprint 1", "team share"):
        assert "5 to 9 people have joined" in await member.command(words)
    assert "each month" in await lead.command("team sprint") and len(school.channel("C1").messages) == posts


@given(
    st.sampled_from(["UTC", "America/Los_Angeles", "Pacific/Kiritimati", "Pacific/Pago_Pago"]),
    st.lists(st.tuples(st.integers(0, 900), st.integers(0, 4), st.integers(-40, 40)), max_size=12),
)
def test_whatever_a_lead_chooses_periods_follow_on_and_none_is_short(zone, choices):
    now = datetime(2026, 10, 20, 3, tzinfo=UTC)
    group, made = Group(name="Payments", founded=now, time_zone=zone), []
    for hours, weeks, offset in [*choices, (2000, 0, 0)]:
        now += timedelta(hours=hours)
        while (period := team_periods.running(group)).end <= now:
            assert period.name not in group.totals and period.end - period.start >= timedelta(days=6)
            assert not made or period.start == made[-1].end
            team_periods.close(group, period, None)
            made.append(period)
        team_periods.choose(group, weeks, date(2026, 11, 2) + timedelta(days=offset), now)
        assert team_periods.running(group).end > now
    assert made
