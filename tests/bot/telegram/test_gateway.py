"""What Telegram sends, through the real library."""

import logging
import traceback
from importlib.resources import files

import pytest

from bot.telegram.connection import make_bot
from bot.telegram.errors import TelegramSetupError
from bot.telegram.gateway import TelegramGateway
from bot.telegram.menu import COMMANDS
from handlers.core.chat import DownloadFailed, SendLater
from handlers.core.events import Account, Command, Edited, GroupMoved, Identity, InGroup, Pressed, Said
from tests.bot.telegram.support import logs, post, running
from tests.loopback.telegram import LoopbackTelegram
from tests.support.gateways import QUESTION, until


async def test_commands_arrive_as_the_words_after_retro(person, inbox):
    typed = {
        "/retro": "",
        "/retro  schedule fri 16:00 ": "schedule fri 16:00",
        "/start": "start",
        "/start Ab_1-x": "join Ab_1-x",
        "/Status@Retrocoach_Test_Bot": "status",
        "/memory forget\n2": "memory forget\n2",
    }
    refs = [await person.say(text) for text in typed]
    assert [event.text for event in inbox.events] == list(typed.values())
    assert inbox.events[1:3] == [Command("schedule fri 16:00", ref=refs[1]), Command("start", "ru", refs[2])]
    assert {who for who, _, _ in inbox.got} == {Identity("telegram", "101")}


async def test_paths_replies_and_forwarded_commands_are_conversation(person, inbox):
    first = await person.say("/src/app.py is <b>wrong</b>")
    reply = await person.say("and this", thread=first)
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Someone"}
    forwarded = await person.say("/forget", forward_origin=origin)
    assert inbox.events == [
        Said("/src/app.py is <b>wrong</b>", first),
        Said("and this", reply, first),
        Said("/forget", forwarded),
    ]


async def test_a_reply_carries_the_button_of_the_message_that_it_answers(person, inbox, chat):
    await person.start()
    await person.say("about that", thread=await post(chat, "101"))
    assert inbox.events[-1].button == QUESTION.blocks[-1].buttons[0].value


async def test_the_menu_account_and_invitation_are_ready(telegram, person, chat):
    await until(lambda: "" in telegram.menus)
    names = " ".join(each["command"] for each in telegram.menus[""])
    assert names == "retro sample history status memory schedule pair cohort help"
    await person.start()
    assert await chat.account("101") == Account("Student", None, "ru")
    assert chat.invitation("a-B_1") == "https://t.me/retrocoach_test_bot?start=a-B_1"
    assert chat.invitation("a b") is None


async def test_each_catalogue_gives_a_menu_in_its_language(telegram, inbox, tmp_path, monkeypatch):
    folder = tmp_path / "catalogue" / "eo"
    folder.mkdir(parents=True)
    (folder / "telegram.ftl").write_text("".join(f"about-{name} = Jen\n" for name in COMMANDS))
    (folder.parent / "en").symlink_to(files("coach_prompts") / "catalogue" / "en")
    monkeypatch.setattr("bot.telegram.menu.files", lambda package: tmp_path)
    monkeypatch.setattr("coach_prompts.texts._catalogue", lambda: folder.parent)
    async with running(telegram, inbox):
        await until(lambda: "eo" in telegram.menus)
    assert {each["description"] for each in telegram.menus["eo"]} == {"Jen"}


async def test_an_album_is_one_event_and_an_edit_keeps_all_its_files(person, inbox, chat):
    ref = await person.upload({"a.jsonl": b"one", "b.jsonl": b"three"}, "my week")
    await person.edit(ref, "my month")
    said, edited = inbox.events
    assert (said.text, [(f.name, f.size) for f in said.files]) == (
        "my week",
        [("a.jsonl", 3), ("b.jsonl", 5)],
    )
    assert edited == Edited(ref, "my month", [file.id for file in said.files])
    assert await chat.download(said.files[1], 100) == b"three"


async def test_edits_and_photos_are_passed_on(person, inbox):
    ref = await person.say("one")
    for text in ("two", "one"):
        await person.edit(ref, text)
    await person.photo()
    assert inbox.events[1:3] == [Edited(ref, "two"), Edited(ref, "one")]
    assert inbox.events[3].files[0].name == "photo.jpg"
    assert len(set(inbox.keys)) == 4


async def test_an_open_album_is_not_confirmed_holds_up_only_its_chat_and_survives_a_restart(telegram, inbox):
    person = telegram.person("101")
    async with running(telegram, inbox, album_wait=60):
        await person.upload(logs(2), wait=False)
        await person.say("after", wait=False)
        await telegram.person("102").say("other", wait=False)
        await until(lambda: inbox.got)
    assert ([event.text for event in inbox.events], len(telegram.pending)) == (["other"], 4)
    async with running(telegram, inbox):
        await telegram.settled()
    mine = [event for who, event, _ in inbox.got if who.user == "101"]
    assert [(event.text, len(event.files)) for event in mine] == [("", 2), ("after", 0)]
    assert len(set(inbox.keys)) == 3


async def test_an_album_that_trickles_in_is_one_event(telegram, inbox):
    async with running(telegram, inbox, album_wait=0.6):
        for _ in range(2):
            polls, document = len(telegram.called("getUpdates")), telegram.keep_file(b"1")
            await telegram.person().say("", wait=False, document=document, media_group_id="7")
            await until(lambda polls=polls: len(telegram.called("getUpdates")) > polls)
        await telegram.settled()
    assert [len(event.files) for event in inbox.events] == [2]


async def test_albums_across_the_edge_of_a_poll_stay_whole(telegram, inbox):
    for _ in range(16):
        await telegram.person().upload(logs(7))
    await telegram.person().upload(logs(500))
    async with running(telegram, inbox):
        await telegram.settled()
    assert [len(event.files) for event in inbox.events] == [7] * 16 + [10] * 50


async def test_an_edit_to_an_album_from_before_a_restart_withdraws_nothing(telegram, inbox):
    async with running(telegram, inbox):
        ref = await telegram.person().upload(logs(2), "one")
    async with running(telegram, inbox):
        await telegram.person().edit(ref, "two")
    assert [type(event) for event in inbox.events] == [Said]


async def test_what_was_not_stored_is_not_confirmed_and_keeps_its_order(telegram, person, inbox):
    inbox.failures = 10**6
    for text in "ab":
        await person.say(text, wait=False)
    await until(lambda: inbox.failures < 10**6 - 2)
    assert len(telegram.pending) == 2
    inbox.failures = 0
    await telegram.settled()
    assert [event.text for event in inbox.events] == ["a", "b"]


async def test_update_ids_may_start_anew_lower(telegram, inbox, monkeypatch):
    monkeypatch.setattr("bot.telegram.gateway.LONG_POLL", 0)
    async with running(telegram, inbox):
        await telegram.person().say("a")
        await until(lambda: "offset" not in telegram.called("getUpdates")[-1])
        telegram.next_update_id = 5
        await telegram.person().say("b")
    assert [event.text for event in inbox.events] == ["a", "b"]


async def test_a_press_is_answered_and_counts_only_in_private(telegram, person, inbox, chat):
    group = telegram.group()
    await person.start()
    for room in (group, person):
        await post(chat, str(room.chat["id"]))
        await person.press(room.messages[0], "Right")
    await telegram.redeliver()
    await until(lambda: not telegram.unanswered)
    assert inbox.events[1:] == [Pressed("right:7:1")] * 2
    assert inbox.keys[1] == inbox.keys[2]


async def test_of_a_group_only_our_commands_and_the_fact_of_a_log_are_passed_on(telegram, person, inbox):
    group = telegram.group("Course")
    topic = group.topic()
    for text in ("chatter", "/retro@another_bot"):
        await person.say(text, channel=group.place)
    await person.upload({"cat.png": b"1"}, channel=group.place)
    await person.command("post", channel=telegram.group(kind="channel").place)
    await person.command("cohort new", channel=topic.place)
    await person.say("/status", channel=group.place, message_thread_id=5)
    ref = await person.upload({"a.jsonl": b"1"}, "my log", channel=topic.place)
    assert inbox.events == [
        InGroup(topic.place, "Course", "cohort new"),
        InGroup(group.place, "Course", "status"),
        InGroup(topic.place, "Course", ref=ref),
    ]


async def test_an_anonymous_admin_is_no_person_and_is_told_once(telegram, person, inbox):
    topic = telegram.group().topic()
    for _ in range(2):
        await person.command("cohort new", channel=topic.place, anonymous=True)
    await topic.sees("Remain anonymous")
    assert (inbox.got, len(telegram.called("sendMessage"))) == ([], 1)


@pytest.mark.parametrize("announce", [True, False])
async def test_a_group_that_moves_is_reported_and_still_reached(telegram, inbox, chat, announce):
    group = telegram.group(kind="group")
    old = group.place
    await group.migrate(announce)
    inbox.failures = 1
    with pytest.raises(SendLater):
        await post(chat, old)
    await post(chat, old, again=True)
    assert len(group.messages) == len(set(inbox.keys)) == 1
    assert len(inbox.got) == 1 + 2 * announce
    assert inbox.got[0][:2] == (Identity("telegram", "0"), GroupMoved(old, group.place))


async def test_polling_outlasts_failures_and_names_each_remedy(telegram, inbox, caplog):
    telegram.webhook = True
    async with running(telegram, inbox) as (gateway, _):
        await until(lambda: "deleteWebhook" in caplog.text)
        assert not await gateway.is_connected()
        for fault in ("500", "garbled", "dropped"):
            telegram.fail("getUpdates", fault)
        telegram.webhook = False
        await until(lambda: caplog.text.count("check the network") == 3)
        await telegram.connected()
        async with make_bot(telegram.token, telegram.api_url).api as other:
            await other.get_updates()
        await until(lambda: "stop the other process" in caplog.text)
        await telegram.person().say("still here")
        assert await gateway.is_connected()
    assert [event.text for event in inbox.events] == ["still here"]
    assert not await gateway.is_connected()


async def test_a_token_that_is_revoked_while_polling_is_named(inbox, caplog):
    async with LoopbackTelegram() as telegram, running(telegram, inbox):
        telegram.token = "4242:another"
        await telegram.person().say("hello", wait=False)
        await until(lambda: "set TELEGRAM_BOT_TOKEN" in caplog.text)


@pytest.mark.parametrize("token", ["1:wrong-one", "1:wrong-one\nmore", ""])
async def test_a_bad_token_is_named_with_its_remedy_and_not_shown(inbox, token):
    async with LoopbackTelegram() as telegram:
        with pytest.raises(TelegramSetupError, match="set TELEGRAM_BOT_TOKEN") as raised:
            await TelegramGateway(make_bot(token, telegram.api_url), inbox).start()
    assert "wrong-one" not in "".join(traceback.format_exception(raised.value))


async def test_the_log_holds_no_text_and_no_token_even_at_debug(telegram, inbox, caplog):
    caplog.set_level(logging.DEBUG)
    telegram.fail("getMe", 500)
    telegram.fail("getUpdates", 500)
    telegram.fail("download", 500, times=3)
    inbox.failures = 1
    async with running(telegram, inbox) as (_, chat):
        await telegram.person().upload({"a.jsonl": b"1"}, "secret words")
        with pytest.raises(DownloadFailed) as raised:
            await chat.download(inbox.events[0].files[0], 10)
    said = caplog.text + "".join(traceback.format_exception(raised.value))
    assert "Left a Telegram update unconfirmed (RuntimeError)" in said
    assert "secret words" not in said
    assert telegram.token.partition(":")[2] not in said
