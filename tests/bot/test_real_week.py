"""A real week of logs, from upload to notes, through a real `retrocoach serve` and each loopback chat."""

import io
import re
import sys
import zipfile

import pytest

from tests.bot.slack import file_hosts
from tests.loopback.slack import LoopbackSlack
from tests.loopback.telegram import LoopbackTelegram
from tests.loopback.telegram_people import numbered_list
from tests.support.server import Server

pytestmark = pytest.mark.long

PATIENCE = 180
ANSWERS = ["I was in a hurry before the demo", "The agent should ask me first"]


@pytest.fixture
def week(shared):
    logs = sorted((shared / "weeks" / "engineer-a").glob("*.jsonl.zst"))
    if not logs:
        pytest.skip("the real week of logs (../shared/weeks/engineer-a) is not here")
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as entries:
        for log in logs:
            entries.write(log, log.name)
    return {"week.zip": archive.getvalue()}


async def opening_of(person, week):
    await person.command("")
    await person.press(await person.sees("Type agree", PATIENCE), "Agree")
    await person.sees("I have no logs of yours yet")
    await person.upload(week)
    return await person.sees(re.compile(r"\d+ sessions, \d+ prompts"), PATIENCE)


@pytest.mark.long
async def test_on_slack_behind_enterprise_grid_with_replies_in_the_thread(week, tmp_path):
    async with LoopbackSlack() as slack, Server(slack, tmp_path / "data") as server:
        slack.enterprise_grid, person = True, slack.person("U1", tz="Europe/Berlin")
        await server.start(program=(sys.executable, file_hosts.__file__, slack.grid_url, slack.public_url))
        thread = (await opening_of(person, week)).thread_ts
        assert len(slack.called("download")) == 2

        await person.say("show 1", thread)
        assert (await person.sees("Around 1")).thread_ts == thread
        await person.say(f"1: {ANSWERS[0]}", thread)
        await person.say("notes", thread)
        notes = await person.sees("retro-notes-", PATIENCE)
        assert notes.thread_ts == thread and ANSWERS[0] in notes.file.text
        await person.say("retro history", thread)
        await person.sees("notes from the retro of")
        assert await server.stop() == 0


@pytest.mark.long
async def test_on_telegram_with_a_rich_numbered_list_for_an_answer(week, tmp_path):
    async with (
        LoopbackTelegram(time_scale=0.1) as telegram,
        Server(telegram, tmp_path / "data", 0.1) as server,
    ):
        person = telegram.person("101")
        await server.start(RETROCOACH_ADMINS="telegram:101")
        await opening_of(person, week)

        await person.say_rich([numbered_list(*ANSWERS)])
        await person.say("notes")
        notes = await person.sees("retro-notes-", PATIENCE)
        assert all(answer in notes.file.text for answer in ANSWERS)
        assert await server.stop() == 0
