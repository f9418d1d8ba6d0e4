"""Our requests, and the loopback's replies and updates, against the Bot API's published specification."""

import json

import pytest
from telegram import Update

from bot.telegram.incoming import Translator
from handlers.core.messages import Message, Quote
from tests.bot.telegram.support import NOTES, PNG, RICH, logs, post, running, saying
from tests.loopback.telegram import LoopbackTelegram
from tests.loopback.telegram_methods import Methods
from tests.support.gateways import QUESTION, Inbox, type_until, until

PLAIN = {"Integer": int, "String": str, "Boolean": bool, "Float": float, "InputFile": tuple}


@pytest.fixture
def spec(shared):
    return json.loads((shared / "specs" / "telegram" / "bot-api.json").read_text(encoding="utf-8"))


def faults(spec, value, kinds):
    """Nothing, if the value is of one of these kinds."""
    return min((faults_as(spec, value, kind) for kind in kinds), key=len)


def faults_as(spec, value, kind):
    if kind in PLAIN:
        return [] if type(value) is PLAIN[kind] else [f"{value!r} is no {kind}"]
    if kind.startswith("Array of "):
        if not isinstance(value, list):
            return [f"{value!r} is no array"]
        return [fault for each in value for fault in faults_as(spec, each, kind.removeprefix("Array of "))]
    described = spec["types"].get(kind) or spec["methods"][kind]
    if described.get("subtypes"):
        return faults(spec, value, described["subtypes"])
    if not isinstance(value, dict):
        return [f"{value!r} is no {kind}"]
    fields = {each["name"]: each for each in described.get("fields", [])}
    found = [
        f"{kind} lacks {name}" for name, each in fields.items() if each["required"] and name not in value
    ]
    for name, inner in value.items():
        found += faults(spec, inner, fields[name]["types"]) if name in fields else [f"{kind} has no {name}"]
    return found


async def test_every_request_reply_and_update_is_as_specified(spec, shared):
    inbox = Inbox()
    async with LoopbackTelegram(time_scale=0) as telegram, running(telegram, inbox) as (_, chat):
        person, topic = telegram.person("101"), telegram.group().topic()
        await person.edit(await person.upload(logs(2), "a", thread=await person.photo()), "b")
        await person.edit_rich(await person.say_rich(RICH), RICH[:1])
        await chat.download(inbox.events[0].files[0], 100)
        await chat.update("101", await post(chat, "101"), Message([Quote("q", "s"), *QUESTION.blocks]))
        await person.press(person.messages[0], "Right")
        await post(chat, topic.place, saying("see a.py", file=NOTES, picture=PNG))
        await chat.remove(topic.place, await person.upload(logs(1), channel=topic.place))
        await person.command(channel=topic.place, anonymous=True)
        await topic.sees("anonymous")
        await telegram.group(kind="group").migrate()
        telegram.person("102").started = True
        await chat.account("102")
        await type_until(chat, "101", None, lambda: telegram.called("sendChatAction"))
        await until(lambda: telegram.menus and not telegram.unanswered)
    calls = [call for call in telegram.calls if call.method != "download"]
    assert {call.method for call in calls} == {name for name in vars(Methods) if not name.startswith("_")}
    for call in calls:
        assert faults_as(spec, call.args, call.method) == []
        if call.result is not None:
            assert faults(spec, call.result, spec["methods"][call.method]["returns"]) == []
    assert telegram.violations == []
    assert len(faults_as(spec, {"chat_id": 1.5, "txt": "a"}, "sendMessage")) == 3

    sample = json.loads((shared / "specs" / "telegram" / "payloads" / "private_message.json").read_text())
    arrival = Translator("a_bot").arrival([Update.de_json(sample)])
    assert (arrival.user, arrival.event.text) == (
        str(sample["message"]["from"]["id"]),
        sample["message"]["text"],
    )
