"""What Slack sends, through the real Bolt client."""

import logging
from datetime import UTC, datetime

import pytest

from bot.slack.chat import SlackChat, make_client
from bot.slack.errors import SlackSetupError
from bot.slack.gateway import SlackGateway
from coach_prompts.texts import Span
from handlers.core.events import Command, Deleted, Edited, Identity, Pressed, Said
from handlers.core.messages import Attachment, Message, Paragraph
from tests.bot.slack.support import running, settled
from tests.loopback.slack import LoopbackSlack
from tests.support.gateways import QUESTION, Inbox, until


async def post(slack, user, message, thread=None):
    chat = SlackChat(make_client(slack.bot_token, slack.api_url))
    await chat.post(user, message, thread=thread, marker="m", again=False)
    return slack.people[user].messages[-1]


@pytest.fixture
async def slack():
    async with LoopbackSlack() as slack:
        yield slack
        assert slack.violations == []


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
async def person(slack, inbox):
    async with running(slack, inbox):
        yield slack.person("U1")


async def test_a_message_arrives_as_it_was_typed(person, inbox):
    typed = "if a < b && c > d see https://example.com/?a=1&b=2 or settings.py not <!channel> &lt;"
    root = await person.say(typed)
    reply = await person.say("and this", thread=root)
    loud = await person.say("and this too", thread=root, broadcast=True)
    assert inbox.events == [
        Said(typed, root),
        Said("and this", reply, root),
        Said("and this too", loud, root),
    ]
    assert {who for who, _, _ in inbox.got} == {Identity("slack", "U1")}


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("<https://example.com/a|the ticket>", "the ticket (https://example.com/a)"),
        ("<mailto:a@example.com|a@example.com>", "a@example.com"),
        ("<@U2> in <#C1|general>, <!here> <!subteam^S1|@ops>", "@U2 in #general, @here @ops"),
    ],
)
async def test_links_and_mentions_arrive_as_plain_words(slack, person, inbox, sent, typed):
    await slack.store(person, {"user": "U1", "text": sent}, None)[1].tried.wait()
    assert inbox.events[0].text == typed


async def test_files_sent_together_are_one_event_and_can_be_fetched(slack, person, inbox):
    await person.upload({"a.jsonl": b"one", "b.jsonl": b"three"})
    [said] = inbox.events
    assert [(file.name, file.size) for file in said.files] == [("a.jsonl", 3), ("b.jsonl", 5)]
    chat = SlackChat(make_client(slack.bot_token, slack.api_url))
    assert await chat.download(said.files[1], 100) == b"three"


async def test_edits_and_deletions_are_passed_on_and_previews_are_not(person, inbox):
    ts = await person.upload({"a.jsonl": b"1", "b.jsonl": b"2"}, "first")
    a, b = (file.id for file in inbox.events[0].files)
    await person.unfurl(ts)
    await person.edit(ts, "a < b")
    await person.delete_file(ts, "a.jsonl")
    await person.delete(ts)
    assert inbox.events[1:] == [Edited(ts, "a < b", [a, b]), Edited(ts, "a < b", [b]), Deleted(ts)]
    assert len(set(inbox.keys)) == 4


async def test_a_deleted_thread_root_is_a_deletion(person, inbox):
    root = await person.say("root")
    await person.say("reply", thread=root)
    await person.delete(root)
    assert inbox.got[-1][:2] == (Identity("slack", "U1"), Deleted(root))


async def test_all_else_is_acknowledged_and_ignored(slack, person, inbox):
    own = await post(slack, "U1", QUESTION)
    await SlackChat(make_client(slack.bot_token, slack.api_url)).update("U1", own.ts, QUESTION)
    notes = await post(slack, "U1", Message([], Attachment("notes.md", "text")))
    await person.delete(notes.ts)
    slack.store(person, {"user": "U9", "bot_id": "B9", "text": "another bot"}, None)
    slack.store(person, {"user": "U1", "subtype": "pinned_item", "text": "pinned"}, None)
    for channel, kind in (("C1", "channel"), ("G1", "mpim")):
        place = {"channel": channel, "channel_type": kind}
        slack.event({"type": "message", "user": "U1", "text": "hi", "ts": slack.next_ts()} | place)
    slack.event({"type": "file_shared", "file_id": "F1", "user_id": "U1"})
    slack.event({"type": "tokens_revoked", "tokens": {"bot": ["UBOT"]}})
    await settled(slack)
    assert inbox.got == []


async def test_each_delivery_of_one_event_has_the_same_key(slack, person, inbox):
    question = await post(slack, "U1", QUESTION)
    ts = await person.say("one")
    await slack.redeliver(ts)
    for act in (person.edit(ts, "two"), person.delete(ts), person.command(), person.press(question, "Right")):
        await act
        await slack.redeliver()
    assert inbox.keys[0::2] == inbox.keys[1::2]
    assert len(set(inbox.keys)) == 5


async def test_quick_messages_are_stored_in_order_even_if_the_first_is_slow(slack, person, inbox):
    inbox.delays = [0.1]
    for text in "abc":
        await person.say(text, wait=False)
    await settled(slack)
    assert [event.text for event in inbox.events] == ["a", "b", "c"]


async def test_an_event_that_was_not_stored_is_not_acknowledged(inbox):
    async with LoopbackSlack(ack_deadline=1) as slack, running(slack, inbox):
        inbox.failures = 1
        ts = await slack.person("U1").say("keep this")
        await settled(slack)
        assert slack.violations == ["events_api: no ack within 1 s"]
        assert inbox.events == [Said("keep this", ts)]


async def test_an_event_cut_off_by_a_restart_reaches_the_next_process(slack):
    first, second = Inbox(), Inbox()
    first.failures = 1
    async with running(slack, first):
        ts = await slack.person("U1").say("keep this", wait=False)
        await until(lambda: not first.failures)
    async with running(slack, second):
        await settled(slack)
    assert (first.events, second.events) == ([], [Said("keep this", ts)])


async def test_events_go_on_after_slack_recycles_the_socket(slack, person, inbox):
    await slack.socket.recycle()
    await person.say("still here")
    assert inbox.events[0].text == "still here"


async def test_the_gateway_knows_whether_it_is_connected(slack, inbox):
    async with running(slack, inbox) as gateway:
        assert await gateway.is_connected()
    assert not await gateway.is_connected()


async def test_a_command_in_the_dm_needs_no_pointer(person, inbox):
    assert await person.command(" 14 ") is None
    assert inbox.events == [Command("14")]


@pytest.mark.parametrize("channel", ["C1", "DCOLLEAGUE"])
async def test_a_command_elsewhere_gets_only_a_private_pointer(slack, person, inbox, channel):
    answer = await person.command("14", channel=channel)
    assert "direct messages: <@UBOT>" in answer.text
    assert inbox.events == [Command("14")]
    assert slack.called("chat.postMessage") == []


async def test_the_command_can_have_another_name(slack, inbox):
    async with running(slack, inbox, command="coach"):
        person = slack.person("U1")
        await person.command("7", name="/coach")
        assert "RETROCOACH_SLACK_COMMAND" in (await person.command("8", name="/retro")).text
    assert inbox.events == [Command("7")]


async def test_only_its_owner_can_press_a_button(slack, person, inbox):
    question = await post(slack, "U1", QUESTION)
    other = slack.person("U2")
    await other.press(question, "Right")
    assert (await other.sees("someone else's retro")).ephemeral
    await person.press(question, "Right")
    assert [got[:2] for got in inbox.got] == [
        (Identity("slack", "U1"), Pressed("right:7:1", outside_thread=True))
    ]


async def test_the_person_sees_that_a_command_or_press_was_not_stored(slack, person, inbox):
    root = await person.say("root")
    question = await post(slack, "U1", QUESTION, thread=root)
    inbox.failures = 2
    assert "didn't go through" in (await person.command()).text
    await person.press(question, "Right")
    assert (await person.sees("press the button again")).thread_ts == root


async def test_oauth_variables_in_the_environment_change_nothing(slack, inbox, monkeypatch, home):
    monkeypatch.setenv("SLACK_CLIENT_ID", "1.2")
    monkeypatch.setenv("SLACK_CLIENT_SECRET", "another app's")
    async with running(slack, inbox):
        await slack.person("U1").say("hello")
    assert inbox.events[0].text == "hello"
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("bot", "app", "named"),
    [
        ("wrong-one", "{app}", "SLACK_BOT_TOKEN"),
        ("{app}", "{bot}", "SLACK_BOT_TOKEN"),
        ("{bot}\nmore", "{app}", "SLACK_BOT_TOKEN"),
        ("{bot}", "wrong-one", "SLACK_APP_TOKEN"),
        ("{bot}", "{bot}", "SLACK_APP_TOKEN"),
        ("{bot}", "", "SLACK_APP_TOKEN"),
    ],
)
async def test_a_bad_token_is_named_with_its_remedy(inbox, bot, app, named):
    async with LoopbackSlack() as slack:
        bot, app = (each.format(bot=slack.bot_token, app=slack.app_token) for each in (bot, app))
        with pytest.raises(SlackSetupError, match=f"{named}.*To mend it.*set {named}") as raised:
            await SlackGateway(make_client(bot, slack.api_url), app, inbox).start()
    assert not any(token in str(raised.value) for token in (slack.bot_token, slack.app_token, "wrong-one"))


async def test_start_outlasts_a_hiccup_and_names_the_url_when_slack_stays_down(slack, inbox):
    slack.fail("auth.test", 500, times=2)
    async with running(slack, inbox):
        slack.fail("auth.test", 500, times=3)
    with pytest.raises(SlackSetupError, match="RETROCOACH_SLACK_API_URL"):
        async with running(slack, inbox):
            pass


async def test_a_missing_scope_is_logged_at_start(slack, inbox, caplog):
    slack.scopes.remove("files:read")
    async with running(slack, inbox):
        assert "lacks the scope files:read" in caplog.text


async def test_catching_up_passes_on_what_was_missed_in_order_with_the_live_keys(slack, inbox):
    person = slack.person("U1")
    slack.page_size = 2
    old = await person.say("before the outage")
    since = datetime.now(UTC)
    await person.say("one", thread=old)
    new = await person.upload({"a.jsonl": b"1"}, "two")
    await person.say("three", thread=new)
    await post(slack, "U1", QUESTION, thread=old)
    await person.say("four", thread=old, broadcast=True)
    await person.say("five")
    live = Inbox()
    async with running(slack, live):
        await settled(slack)
    slack.fail("conversations.replies", 500)
    async with running(slack, inbox) as gateway:
        assert await gateway.catch_up("U1", since)
    assert [event.text for event in inbox.events] == ["one", "two", "three", "four", "five"]
    assert inbox.got == live.got[1:]


async def test_catching_up_finds_what_slack_gave_up_on(slack, inbox):
    since = datetime.now(UTC)
    ts = await slack.person("U1").say("during a long outage")
    slack.lose_pending()
    async with running(slack, inbox) as gateway:
        await slack.socket.envelopes[0].tried.wait()
        assert inbox.events == []
        await gateway.catch_up("U1", since)
    assert inbox.events == [Said("during a long outage", ts)]


async def test_catching_up_says_when_it_could_not(slack, inbox):
    slack.person("U1")
    slack.fail("conversations.history", 500, times=3)
    async with running(slack, inbox) as gateway:
        assert not await gateway.catch_up("U1", datetime.now(UTC))


async def test_the_log_holds_no_text_and_no_token_even_at_debug(inbox, caplog):
    caplog.set_level(logging.DEBUG)
    async with LoopbackSlack(ack_deadline=0.3) as slack, running(slack, inbox):
        person = slack.person("U1")
        await post(slack, "U1", Message([Paragraph([Span("private words")])], Attachment("n.md", "private")))
        inbox.failures = 2
        await person.command("private words")
        await person.say("private words")
        slack.event({"type": "reaction_added", "reaction": "private words"})
        await settled(slack)
        slack.fail("apps.connections.open", "private words")
        await slack.socket.recycle(wait=False)
        await until(lambda: "Slack's library reported SlackApiError" in caplog.text)
    assert "Left a Slack event unacknowledged (RuntimeError)" in caplog.text
    for secret in ("private", "ticket", slack.bot_token, slack.app_token):
        assert secret not in caplog.text
