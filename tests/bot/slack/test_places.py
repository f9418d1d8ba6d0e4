"""The Home tab, accounts, channels and proxies, through the real Bolt client and SDK."""

import pytest

from coach_prompts.texts import Span
from handlers.core.chat import SendLater, Undeliverable
from handlers.core.events import Account, Command, HomeOpened, Identity, InGroup, Pressed
from handlers.core.messages import Attachment, Message, Paragraph, Picture
from tests.bot.slack.support import AWKWARD, chat_for, running, saying, settled
from tests.loopback.slack import LoopbackSlack
from tests.support.gateways import QUESTION, Inbox

CHART = Message(
    [Paragraph([Span("The radar")])], picture=Picture("radar.png", b"\x89PNG\xff", "Eight scores")
)


async def post(chat, place, message, marker="m", again=False):
    return await chat.post(place, message, thread=None, marker=marker, again=again)


@pytest.fixture
async def slack():
    async with LoopbackSlack(post_interval=0) as slack:
        yield slack
        assert slack.violations == []


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def chat(slack):
    return chat_for(slack)


@pytest.fixture
async def person(slack, inbox):
    async with running(slack, inbox):
        yield slack.person("U1")


async def test_the_home_tab_is_asked_for_shown_literally_and_pressed(person, inbox, chat):
    await person.open_home("messages")
    await person.open_home()
    await chat.show_home("U1", Message([*saying(AWKWARD).blocks, *QUESTION.blocks]))
    assert (person.home.text, person.home.buttons) == (f"{AWKWARD}\nIs that right?", ["Right"])
    await person.press(person.home, "Right")
    assert inbox.events == [HomeOpened(), Pressed("right:7:1")]
    inbox.failures = 1
    await person.press(person.home, "Right")
    await person.sees("press the button again")


async def test_a_home_tab_over_the_limit_says_so(slack, chat):
    person = slack.person("U1")
    await chat.show_home("U1", Message(saying("line").blocks * 101))
    assert "no room for the rest" in person.home.text


async def test_a_missing_home_tab_holds_up_nothing(slack, chat, caplog):
    slack.fail("views.publish", "not_enabled")
    with pytest.raises(Undeliverable):
        await chat.show_home("U1", QUESTION)
    assert "turn the tab on" in caplog.text


async def test_an_account_has_a_name_zone_and_language_or_is_empty(slack, chat):
    slack.person("U1", "Asia/Tokyo", name="Student", language="ru-RU")
    assert await chat.account("U1") == Account("Student", "Asia/Tokyo", "ru-RU")
    assert await chat.account("UGONE") == Account()


async def test_only_group_commands_in_a_channel_say_where_they_were_typed(slack, person, inbox):
    group, several = slack.group("course"), slack.group("mpdm-a--b--c-1")
    for text in ("cohort new A & B", "Team", "teams", "14"):
        await person.command(text, channel=group.place)
    await person.command("cohort list")
    await person.command("team new", channel=several.place)
    assert inbox.events == [
        InGroup(group.place, "course", "cohort new A & B"),
        InGroup(group.place, "course", "Team"),
        *map(Command, ("teams", "14", "cohort list", "team new")),
    ]


@pytest.mark.parametrize("private", [False, True])
async def test_of_a_channels_messages_only_the_fact_of_a_log_is_passed_on(
    slack, person, inbox, chat, private
):
    slack.allow_cohorts()
    group = slack.group("course", private=private)
    await person.say("chatter", channel=group.place)
    await person.upload({"cat.png": b"1"}, channel=group.place)
    await post(chat, group.place, saying("ours", Attachment("notes.md", "text")))
    ts = await person.upload({"cat.png": b"1", "Week.JSONL": b"2"}, "my log", channel=group.place)
    await settled(slack)
    assert [got[:2] for got in inbox.got] == [
        (Identity("slack", "U1"), InGroup(group.place, "course", ref=ts))
    ]


async def test_a_channel_gets_text_pictures_and_files(slack, chat):
    group = slack.group()
    await chat.update(group.place, await post(chat, group.place, saying("Soon")), saying("The review"))
    await post(chat, group.place, Message(CHART.blocks, Attachment("a.csv", "a,b"), CHART.picture), "n")
    assert [(seen.text, seen.picture, seen.file) for seen in group.messages] == [
        ("The review", None, None),
        ("The radar", ("radar.png", CHART.picture.png), None),
        ("a.csv", None, ("a.csv", "a,b")),
    ]


@pytest.mark.parametrize(("readable", "copies"), [(True, 1), (False, 2)])
async def test_an_unclear_channel_post_is_doubled_only_without_history(slack, chat, readable, copies):
    group = slack.group()
    if not readable:
        slack.scopes.remove("channels:history")
    slack.fail("chat.postMessage", "dropped")
    with pytest.raises(SendLater):
        await post(chat, group.place, saying("once"))
    await post(chat, group.place, saying("once"), again=True)
    assert len(group.messages) == copies


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("message", [QUESTION, CHART])
async def test_a_channel_without_the_bot_is_undeliverable_with_a_remedy(
    slack, chat, caplog, private, message
):
    with pytest.raises(Undeliverable):
        await post(chat, slack.group(has_bot=False, private=private).place, message)
    assert "/invite" in caplog.text


async def test_a_private_channel_is_called_by_its_own_name_or_by_none(slack, person, inbox):
    place = slack.group("autumn-course", private=True).place
    await person.command("cohort new", channel=place)
    slack.allow_cohorts()
    await person.command("cohort new", channel=place)
    assert [event.title for event in inbox.events] == ["", "autumn-course"]
