"""Our calls, blocks and manifest, and the loopback's events, against Slack's published specifications."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path

import jsonschema
import pytest
from slack_sdk.models.blocks import Block

from bot.slack.chat import SlackChat, make_client
from bot.slack.gateway import SlackGateway
from bot.slack.incoming import from_event
from bot.slack.tokens import CHANNEL_SCOPES, needed_scopes
from coach_prompts.texts import Span
from handlers.core.events import Said
from handlers.core.messages import Aside, Attachment, Button, Buttons, Message, Paragraph, Picture, Quote
from tests.loopback.slack import MANIFEST, LoopbackSlack
from tests.loopback.slack_rules import COHORT_SCOPES, SCOPES
from tests.support.gateways import type_until


@pytest.fixture
def spec(shared):
    return lambda name: json.loads((shared / "specs" / "slack" / f"{name}.json").read_text())


@pytest.fixture
async def slack():
    """A Slack on which the adapter has made every call that it can make."""

    async def receive(who, event, key):
        pass

    paragraph = Paragraph([Span("a", "bold"), Span("b"), Span("c", "code")])
    message = Message(
        [paragraph, Quote("q", "s"), Aside([Span("x")]), Buttons([Button("Right", "r", "right")])]
    )
    async with LoopbackSlack() as slack:
        person, client = slack.person("U1"), make_client(slack.bot_token, slack.api_url)
        chat, gateway = SlackChat(client), SlackGateway(client, slack.app_token, receive)
        await gateway.start()
        root = await person.say("root")
        ts = await chat.post("U1", message, thread=root, marker="a", again=True)
        await chat.update("U1", ts, message)
        await slack.person("U2").press(person.messages[0], "Right")
        notes = Message([paragraph], Attachment("n.md", "n"))
        await chat.post("U1", notes, thread=root, marker="b", again=False)
        await chat.account("U1")
        await type_until(chat, "U1", root, lambda: slack.called("assistant.threads.setStatus"))
        await type_until(chat, "U1", None, lambda: person.messages[-1].text == "Thinking…")
        await chat.show_home("U1", message)
        await person.open_home()
        slack.allow_cohorts()
        await person.upload({"a.jsonl": b"1"}, channel=slack.group().place)
        chart = Message([paragraph], picture=Picture("c.png", b"\x89PNG", "A chart"))
        await chat.post("U1", chart, thread=None, marker="c", again=False)
        await gateway.catch_up("U1", datetime.now(UTC))
        await gateway.stop()
        assert {call.method for call in slack.calls} == {*SCOPES, "apps.connections.open", "upload"}
        assert slack.violations == []
        yield slack


def test_the_manifest_asks_only_for_scopes_in_use_and_the_docs_give_each_a_reason():
    assert (
        set(needed_scopes()) == {*filter(None, SCOPES.values()), "commands"} - COHORT_SCOPES - CHANNEL_SCOPES
    )
    docs = (Path(__file__).parents[3] / "docs" / "platforms.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(\w+:\w+|commands)` \| \w", docs, re.MULTILINE)) == {
        *needed_scopes(),
        *CHANNEL_SCOPES,
        *COHORT_SCOPES,
    }


async def test_the_manifest_and_every_call_and_event_are_as_documented(spec, slack):
    jsonschema.validate(json.loads(MANIFEST.read_text()), spec("manifest-v1.schema"))
    for method, args in slack.calls:
        if method != "upload":
            documented = spec(f"methods/{method}")
            assert set(documented["args"]["required"]) <= {*args, "token"}, method
            assert set(args) <= set(documented["args"]["properties"]), method
            assert SCOPES.get(method) in documented["scope"].get("bot", [None]), method
    events = [each.payload for each in slack.socket.envelopes if each.kind == "events_api"]
    assert events
    wrapper = spec("event-wrapper.schema")
    wrapper["required"].remove("authed_users")  # today's events have `authorizations` in its place
    for event in events:
        jsonschema.validate(event, wrapper)


async def test_the_sdks_models_accept_our_blocks_unchanged(slack):
    blocks = slack.called("chat.postMessage")[0]["blocks"]
    assert [Block.parse(block).to_dict() for block in blocks] == blocks


def test_slacks_own_sample_events_are_understood(spec):
    direct, in_channel = (
        spec(f"payloads/{name}")["event"] for name in ("message_im", "message_thread_reply")
    )
    assert from_event(direct)[:2] == (direct["user"], Said(direct["text"], direct["ts"]))
    assert from_event(in_channel) is None
