"""A cohort's chat through the real Slack and Telegram libraries, under the manifest and privacy mode."""

import re
from functools import partial

import pytest

from bot.telegram.chat import TelegramChat
from bot.telegram.connection import make_bot
from bot.telegram.gateway import TelegramGateway
from handlers.core.events import Identity
from handlers.intake import receive
from tests.bot.slack.support import chat_for, running, settled
from tests.loopback.slack import LoopbackSlack
from tests.loopback.telegram import LoopbackTelegram
from tests.support.logs import pushes


@pytest.fixture(params=["slack", "telegram"])
async def platform(request, bot):
    def serve(chat):
        chats = {request.param: chat}
        bot.change(chats=chats, platforms=chats, admins={Identity(request.param, "100")})
        return partial(receive, bot.services)

    if request.param == "slack":
        async with LoopbackSlack(post_interval=0) as loopback, running(loopback, serve(chat_for(loopback))):
            yield loopback
    else:
        async with LoopbackTelegram(time_scale=0) as loopback:
            connection = make_bot(loopback.token, loopback.api_url)
            gateway = TelegramGateway(connection, serve(TelegramChat(connection, time_scale=0)), album_wait=0)
            await gateway.start()
            yield loopback
            await gateway.stop()
    assert loopback.violations == []


async def test_hints_work_as_printed_and_the_post_is_discussed_where_it_stands(platform, bot):
    is_slack, group = isinstance(platform, LoopbackSlack), platform.group("course")

    async def after(action, screen, text=""):
        await action
        if is_slack:
            await settled(platform)
        await bot.settle()
        return await screen.sees(text) if screen else None

    teacher = platform.person("100", name="Teacher")
    await after(teacher.command(""), teacher, "Type agree")
    await after(teacher.say("agree"), None)
    hint = await after(teacher.command("cohort"), teacher, "To start one")
    command = re.search(r"(/\S+) cohort new", hint.text)[1]
    typed = teacher.command("поток создать Level 1", group.place, command) if is_slack else None
    made = await after(
        typed or teacher.say(f"{command} поток создать Level 1", channel=group.place), teacher, "Share this"
    )
    await after(teacher.command("cohort period Module 1 2026-12-22"), group, "are due")
    students = [platform.person(str(number), name=f"Ada{number}") for number in range(101, 106)]
    for student in students:
        await after(
            student.command(f"вступить {re.search('[a-z]{20}', made.text)[0]}"), student, "Type agree"
        )
        for words in ("agree", "agree"):
            await after(student.say(words), None)
        await after(student.upload(pushes(0, False, True)), student, "Nothing is submitted yet")
        await after(student.say("submit"), student, "Submitted")
    for words in ("review", "approve all"):
        await after(teacher.command(f"cohort {words}"), None)
    preview = await after(teacher.command("cohort publish"), teacher, "Not posted yet")
    post = await after(teacher.press(preview, "Post it"), group, "To discuss")

    async def answered(text, expected, thread=None):
        before = set(group.history)
        answer = await after(students[0].say(text, thread, channel=group.place), group, expected)
        (asked,) = set(group.history) - before - {answer.ts}  # it was answered once
        under = answer.thread_ts if is_slack else str(answer.raw["reply_to_message"]["message_id"])
        assert under == (thread or asked if is_slack else asked)

    await answered("what should we work on?", "50% of occasions (Module 1)", post.ts)
    await answered(f"{'@retrocoach' if is_slack else command} how did Ada102 do?", "no one person")
    posted = len(group.messages)
    chatter = await students[1].say("what went well?", channel=group.place)
    await after(students[2].say("no idea, you?", chatter, channel=group.place), None)
    assert len(group.messages) == posted
    if is_slack:
        platform.scopes.remove("channels:history")
    else:
        group.admin = True
    await answered(f"@{'retrocoach' if is_slack else platform.username} how many were counted?", "counted: 5")
