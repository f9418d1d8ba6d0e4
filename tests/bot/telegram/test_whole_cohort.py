"""A cohort on the real Telegram library, with flood limits enforced at fifty times their speed."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from bot.telegram.chat import TelegramChat
from bot.telegram.connection import make_bot
from bot.telegram.gateway import TelegramGateway
from handlers.core.events import Identity
from handlers.dispatch import handle_all
from handlers.intake import receive
from scheduler.leader import Leader
from storage import people
from storage.queue import attempts
from tests.loopback.telegram import LoopbackTelegram
from tests.support import player
from tests.support.logs import FRIDAY, WEEK, first_week, push, work
from tests.support.sessions import agent, you

SCALE = 0.02
PATIENCE = 180


class Tasks:
    """Stands in for the job engine, which allows one instance a process."""

    def __init__(self, services):
        self.services, self.running = services, {}

    async def enqueue_due(self):
        for due in await attempts.due(self.services.database, self.services.chats):
            if due.person not in self.running or self.running[due.person].done():
                self.running[due.person] = asyncio.create_task(handle_all(self.services, due.person))

    async def recover(self):
        pass

    async def clear_ended(self):
        pass


@pytest.fixture
async def telegram(bot):
    async with LoopbackTelegram(time_scale=SCALE) as telegram:
        connection, committed, began = (
            make_bot(telegram.token, telegram.api_url),
            asyncio.Event(),
            datetime.now(UTC),
        )
        chats = {"telegram": TelegramChat(connection, time_scale=SCALE)}
        bot.services.database.clock = lambda: bot.now + (datetime.now(UTC) - began)
        bot.change(
            chats=chats,
            platforms=chats,
            admins={Identity("telegram", "1")},
            committed=committed.set,
            gather_seconds=0.3,
        )
        running = []

        async def start():
            gateway = TelegramGateway(connection, partial(receive, bot.services), album_wait=0.05)
            await gateway.start()
            running.extend(
                [gateway, asyncio.create_task(Leader(bot.services, Tasks(bot.services), committed).run())]
            )

        telegram.start_bot = start
        yield telegram
        running[1].cancel()
        await asyncio.wait(running[1:])
        await running[0].stop()
        assert telegram.violations == []


async def sees(screen, text):
    return await screen.sees(text, PATIENCE)


async def set_up(telegram):
    teacher, group = telegram.person("1", name="Teacher"), telegram.group("Level 1")
    await teacher.start()
    await teacher.press(await sees(teacher, "Type agree"), "Agree")
    await teacher.command("cohort new", channel=group.place)
    return teacher, group, re.search(r"https://\S+", (await sees(teacher, "Share this")).text)[0]


async def enrol(telegram, number, link):
    student = telegram.person(str(100 + number), name=f"Student {number}")
    await student.start(link)
    await student.press(await sees(student, "Type agree to go on"), "Agree")
    await student.press(await sees(student, "Join Level 1?"), "Join")
    await sees(student, "You are in Level 1")
    return student


async def test_only_the_invited_are_served_and_the_groups_quirks_are_handled(telegram, bot):
    await telegram.start_bot()
    teacher, group, link = await set_up(telegram)
    stranger = telegram.person("666")
    await stranger.start("madeupcode")
    await sees(stranger, "expired or was replaced")
    await stranger.command("14")
    await sees(stranger, "private bot")
    await stranger.upload(first_week())
    assert not await people.is_known(bot.services.database, "telegram", "666")

    student = await enrol(telegram, 1, link)
    await student.upload({"log.jsonl": b"{}"}, channel=group.place)
    await sees(student, "I removed a file")
    await student.upload({"big.jsonl": bytes(21 * 1024 * 1024)})
    assert "retrocoach extract" in (await sees(student, "only 20 MB")).text
    await group.migrate()
    await teacher.command("cohort period Module 1 2026-12-22")
    await sees(group, "logs for Module 1 are due")
    assert telegram.called("getFile") == []


@pytest.mark.long
async def test_thirty_students_over_three_modules(telegram, bot, model):
    def watch(call):
        quotes = [quote for quote in player.prompts_in(call.prompt) if quote["quote"] == "push it"]
        trials = [{"recommendation": 1, "evidence": [quote], "applied": True} for quote in quotes]
        return player.collection(call) | {"trials": trials}

    def homework(number, week):
        count = 500 if (number, week) == (0, 1) else 51 if (number, week) == (1, 2) else 1
        steps = [push("tax", tested=True)] if count == 1 else [you("Add coupons"), agent()]
        return {f"{n}.jsonl": work(f"{n:04}{number:04}", *steps, week=week) for n in range(count)}

    async def hand_in(number, student, week):
        files = homework(number, week)
        await student.upload(files)
        await student.press(
            await sees(student, f"Sessions: {len(files)}."), f"Submit: Module {week + 1}, Level 1"
        )
        await sees(student, f"Sessions so far: {len(files)};")

    bot.use(model)
    model.play["Collection"] = watch
    await telegram.start_bot()
    teacher, group, link = await set_up(telegram)
    students = await asyncio.gather(*(enrol(telegram, number, link) for number in range(30)))
    for week in range(3):
        bot.now, module = FRIDAY + week * WEEK, f"Module {week + 1}"
        await teacher.command(f"cohort period {module} {bot.now + timedelta(days=2):%Y-%m-%d}")
        await sees(group, f"logs for {module} are due")
        await asyncio.gather(*(hand_in(number, student, week) for number, student in enumerate(students)))
        await teacher.command("cohort missing")
        await teacher.press(await sees(teacher, "30 of 30 have submitted"), "Review now")
        await teacher.press(await sees(teacher, f"{module}. Drafts waiting: 30"), "Open the queue")
        await teacher.press(await sees(teacher, f"{module} · 30 waiting"), "Approve all")
        await teacher.press(await sees(teacher, "Send 30 reviews"), "Yes, send them")
        await teacher.press(await sees(teacher, "The queue is empty"), "Preview group review")
        await teacher.press(await sees(teacher, "Not posted yet"), "Post it")
        assert (await sees(group, f"{module}. This rests on 30 of 30")).picture
        await sees(group, "To discuss")
        await asyncio.gather(*(sees(student, "This thread is private") for student in students))

    assert (
        "500 sessions, 500 prompts" in students[0].transcript() and "51 sessions" in students[1].transcript()
    )
    assert teacher.transcript().count("Drafts waiting") == 3
    assert students[2].transcript().count("Applied on 1 of 1") == 2
    assert "Since Module 2" in group.transcript() and "Student" not in group.transcript()
    assert group.transcript().count("Earlier advice was applied on about 100% of occasions") == 2
    await teacher.command("cohort report")
    assert (await sees(teacher, "scores.csv")).file.text.count("Student 29") == 3
