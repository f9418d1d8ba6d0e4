import re
from datetime import timedelta

import pytest

from handlers.core.chat import Undeliverable
from handlers.core.events import Identity, InGroup
from handlers.groups import invitations
from storage import devices, tables
from tests.support.bot import Person
from tests.support.logs import first_week


@pytest.fixture
async def admin(bot, person):
    bot.change(admins=frozenset([Identity("slack", "U1")]))
    return person


@pytest.fixture
def by_invitation_only(monkeypatch):
    monkeypatch.setattr(invitations, "MEMBERS_ONLY_PLATFORMS", ())


async def link(admin, words):
    return re.search(r"join \w+", await admin.command(words))[0]


async def is_let_in(bot, user, way):
    return "Type agree" in await Person(bot, user).command(way)


async def test_a_link_for_many_is_bounded_expires_and_can_be_ended(bot, admin, by_invitation_only):
    way = await link(admin, "invite 2")
    assert [await is_let_in(bot, user, way) for user in ("A", "A", "B", "C")] == [True, True, True, False]
    way = await link(admin, "invite many")
    assert await is_let_in(bot, "D", way)
    await admin.press("/retro invite end")
    assert not await is_let_in(bot, "E", way)
    assert "expired" not in await Person(bot, "D").say("agree")
    way = await link(admin, "invite 5")
    bot.now += timedelta(days=31)
    assert not await is_let_in(bot, "F", way)


@pytest.mark.parametrize(
    "words", ["invite 0", "invite 1001", "invite -3", "invite ²", "announce", "announce x"]
)
async def test_words_that_do_not_fit_get_the_way_to_do_it_and_make_no_invitation(bot, admin, words):
    assert "/retro announce" in await admin.command(words)
    assert await bot.services.database.rows(tables.invitations.select()) == []


async def test_an_admin_is_told_when_the_channel_takes_no_post(bot, admin, monkeypatch):
    post = bot.chat.post

    async def only_in_private(user, message, **how):
        if user == "C1":
            raise Undeliverable("not_in_channel")
        return await post(user, message, **how)

    monkeypatch.setattr(bot.chat, "post", only_in_private)
    said = await admin.send(InGroup("C1", "general", "announce"))
    assert "I may not post" in said and "is posted" not in said


async def test_only_an_admin_may(bot, person):
    for words in ("invite 5", "invite @U2", "invite end", "usage"):
        assert "Only an admin" in await person.command(words)
    assert "Only an admin" in await person.send(InGroup("C1", "general", "announce"))
    assert {user for user, _, _ in bot.chat.sent} == {"U1"}


async def test_a_mention_gives_each_their_own_invitation_and_too_many_give_none(bot, admin):
    await admin.command("invite reviewer @U2 @U3")
    for user in ("U2", "U3"):
        invited = Person(bot, user)
        await invited.press("/retro join")
        assert "You can now start" in await invited.say("agree")
    assert "Nothing is sent" in await admin.command("invite " + " ".join(f"@U{n}" for n in range(10, 31)))
    assert Person(bot, "U10").messages == []


async def test_an_admin_gets_counts_of_those_who_agreed_and_details_only_from_five(bot, admin):
    people = [Person(bot, f"U{number}") for number in range(2, 7)]
    for person in people[:3]:
        await person.agree()
    await people[0].upload(first_week())
    said = await admin.command("usage")
    assert said.startswith("4 joined") and "1" not in said
    await people[3].agree()
    for person in people[3:]:
        await person.command("sample")
    bot.now += timedelta(days=15)
    await people[1].upload(first_week())
    await people[2].upload(first_week())
    for person, names in ((people[0], ("laptop", "desktop")), (people[1], ("sold",))):
        for name in names:
            code = devices.Issued(name, "", "slack", person.who.user, False)
            await devices.register(
                await person.vault(), name, code, devices.Details(1, name, "slack", "", False)
            )
    await people[1].command("devices revoke 1")
    said = await admin.command("usage")
    assert re.findall(r"\d+", said) == ["5", "1", "2", "14"] and "U" not in said


async def test_a_sentence_with_a_mention_writes_to_nobody_before_a_yes(bot, admin):
    await admin.say("please invite @U2")
    assert Person(bot, "U2").messages == []
    await admin.say("yes")
    assert "has invited you" in Person(bot, "U2").transcript
