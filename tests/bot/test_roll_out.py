"""From first contact on, through the real command and client libraries, on Slack and on Telegram."""

import pytest

from tests.loopback.slack import LoopbackSlack
from tests.loopback.telegram import LoopbackTelegram
from tests.support.server import Server

SECOND = 0.05
PATIENCE = 30
ADMIN = "101"
NEWCOMER = {LoopbackSlack: "U2", LoopbackTelegram: "202"}


@pytest.fixture(params=["slack", "telegram"])
async def chat(request, tmp_path):
    is_slack = request.param == "slack"
    loopback = LoopbackSlack(post_interval=SECOND) if is_slack else LoopbackTelegram(time_scale=SECOND)
    async with loopback, Server(loopback, tmp_path / "data", SECOND) as server:
        await server.start(RETROCOACH_ADMINS=f"{request.param}:{ADMIN}")
        yield loopback


async def test_a_sample_is_three_taps_from_first_contact_at_most(chat):
    person = chat.person(ADMIN)
    if isinstance(chat, LoopbackSlack):
        await person.open_home()  # 1
        await person.press(await person.homes.sees("I'm Retrocoach", PATIENCE), "See a sample")  # 2
        await person.open_home("messages")  # 3
    else:
        await person.start()  # 1
        await person.press(await person.sees("See a sample first", PATIENCE), "See a sample")  # 2
    point = await person.sees("A question was left hanging", PATIENCE)
    assert point.text.startswith("Sample retro.")
    assert point.thread_ts is None  # a thread would take another tap
    await person.press(point, "Right")
    await person.sees("Noted: 1 stands", PATIENCE)
    await person.say("notes")
    assert "Sample retro." in (await person.sees("Here are your notes", PATIENCE)).file.text

    # An announcement: Start, the private chat, the sample.
    room, newcomer = chat.group(), chat.person(NEWCOMER[type(chat)])
    await person.command("announce", channel=room.place)
    await person.press(await person.sees("Type agree", PATIENCE), "Agree")
    await newcomer.press(await room.sees("Press Start", PATIENCE), "Start")  # 1, and 2 in the private chat
    await newcomer.press(await newcomer.sees("See a sample first", PATIENCE), "See a sample")  # 3
    await newcomer.sees("Sample retro.", PATIENCE)


async def test_a_team_is_joined_by_its_button_and_on_slack_by_a_mention(chat):
    lead, member, room = chat.person(ADMIN), chat.person(NEWCOMER[type(chat)]), chat.group()
    await lead.command("start")
    await lead.press(await lead.sees("Type agree", PATIENCE), "Agree")
    await lead.command("team new Payments", channel=room.place)
    post = await room.sees("Join Payments", PATIENCE)
    await member.press(post, "Join")
    await member.press(await member.sees("I read nothing before that", PATIENCE), "Agree")
    await member.press(await member.sees("Join Payments?", PATIENCE), "Join")
    await member.sees("You are in Payments", PATIENCE)
    await lead.command("team")
    await lead.sees("Fewer than 5 have joined", PATIENCE)
    assert room.messages == [post]
    if isinstance(chat, LoopbackSlack):
        invited, outsider = chat.person("U04BX7QK2LM", language="ru-RU"), chat.person("U9")
        await lead.command(f"team invite <@{invited.id}|anna>", channel=room.place)
        await invited.press(await invited.sees("приглашает вас в «Payments»", PATIENCE), "Начать")
        outsider.team = "T0OTHER"
        await outsider.press(post, "Join")
        await outsider.sees("people of the workspace that installed me", PATIENCE)
        assert outsider.messages == []
    else:
        await lead.command("team invite @ann")
        await lead.sees("forward this to them", PATIENCE)
        assert "?start=" in (await lead.sees("lets them join", PATIENCE)).text
    await lead.command("usage")
    await lead.sees("2 joined", PATIENCE)
