"""From first contact on, through the real command and client libraries, on Slack and on Telegram."""

import pytest

from tests.loopback.slack import LoopbackSlack
from tests.loopback.telegram import LoopbackTelegram
from tests.support.server import Server

SECOND = 0.05
PATIENCE = 30
ADMIN = "101"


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
