"""Every role asks for every resource, by typing and with forged button data."""

import pytest

from handlers.core.events import Command, ForGroup, InGroup, Pressed
from storage.groups import groups
from tests.support.logs import first_week, pushes

# What only that resource would show, wherever it turned up.
MARKS = {
    "cohort review": "ok now fix the footer",
    "roster": "Idle",
    "conversation": "said in confidence",
    "private retro": "feature0",
    "team member": "Dev0",
    "team totals": "totals by period",
    "company view": "Teams side by side",
    "invitation": "/retro join",
}
ALLOWED = {
    "reviewer": {"cohort review", "roster", "invitation"},
    "classmate": set(),
    "other reviewer": set(),
    "team lead": {"team totals", "invitation"},
    "teammate": {"team totals"},
    "admin": {"company view"},
    "stranger": set(),
}
VERBS = ["queue 1.1", "missing", "report", "invite", "invite reviewer", "company", "use Level 1"]
CHANGES = [
    "edit 1.1 drop 1",
    "hold 1.1",
    "approve 1.1",
    "approve all",
    "publish",
    "reply 1.1 hello",
    "remove 1",
    "remind",
    "publish 1 yes",
    "extend Idle",
    "period X 2028-01-01",
]


@pytest.mark.long
async def test_no_role_gets_or_changes_what_is_not_theirs(school, bot):
    admin = await school.someone("Admin", admin=True)
    roles = {"admin": admin, "stranger": await school.someone("Stranger")}
    for role, kind, name in [
        ("reviewer", "cohort", "Level 1"),
        ("other reviewer", "cohort", "Level 2"),
        ("team lead", "team", "Payments"),
    ]:
        roles[role] = founder = await school.someone(role.title())
        assert "takes an admin" in await founder.command(f"{kind} new {name}")
        await founder.command((await admin.command("invite reviewer")).split("/retro ")[-1])
        await school.found(founder, kind, name, f"C-{name}")
    owner, roles["classmate"], _ = [await school.joined(user, "Level 1") for user in ("Ada", "Bo", "Idle")]
    await owner.upload(pushes(0, False))
    await owner.say("private")
    await owner.say("said in confidence")
    retro_buttons = [owner.button(action) for action in ("show 1", "wrong 1", "notes")]
    await owner.upload(first_week())
    await owner.say("submit")
    team = [await school.joined(f"Dev{number}", "Payments") for number in range(6)]
    for person in team[:5]:
        await person.upload(pushes(0, False))
    roles["teammate"] = team[5]
    await school.later(days=20)

    database = bot.services.database
    (cohort,) = await groups.find(database, place="C-Level 1")
    (payments,) = await groups.find(database, kind="team")
    for role in sorted(roles, key=lambda role: role == "reviewer"):
        person, before = roles[role], len(roles[role].transcript)
        verbs = VERBS if role == "reviewer" else VERBS + CHANGES
        for home in (cohort, payments):
            for verb in verbs:
                await person.send(
                    Pressed(f"/{home.kind} @{home.id[:8]} {verb}"), Pressed(f"/cohort @{home.id[:8]} {verb}")
                )
                # A reviewer of another cohort would be answered about their own.
                if role != "other reviewer":
                    await person.send(
                        Command(f"{home.kind} {verb}"), InGroup(home.place, "", f"{home.kind} {verb}")
                    )
                # Even a request that got past the person's own queue is refused by the group's.
                word, _, words = verb.partition(" ")
                await bot.send_to_group(
                    home, ForGroup((await person.vault()).person, person.who, words, word)
                )
        await person.send(*retro_buttons)
        got = person.transcript[before:]
        assert {resource for resource, mark in MARKS.items() if mark in got} == ALLOWED[role], role
    assert (
        "1.1 Ada" in await roles["reviewer"].command("cohort queue") and "Your review" not in owner.transcript
    )
    assert [period.name for period in (await groups.record_of(database, cohort.id)).periods] == ["Module 1"]
    assert "Wrong" not in await owner.command("memory")
