"""One suite, through the real command, on Slack, on Telegram and in the terminal."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.loopback.slack import LoopbackSlack
from tests.loopback.telegram import LoopbackTelegram
from tests.support import command, player
from tests.support.gateways import until
from tests.support.logs import FOOTER, as_log, first_week, github_token, push
from tests.support.server import Server
from tests.support.sessions import agent, session, you

PATIENCE = 60


class InChat:
    def __init__(self, server):
        self.server, self.person = server, server.platform.person("101")

    async def begin(self, **variables):
        await self.server.start(RETROCOACH_ADMINS="telegram:101", **variables)
        await self.person.command("")
        await self.person.press(await self.person.sees("Type agree", PATIENCE), "Agree")
        await self.sees("turn up by myself")

    async def upload(self, files):
        await self.person.upload(files)

    async def say(self, text):
        await self.person.say(text)

    async def sees(self, text):
        return (await self.person.sees(text, PATIENCE)).text

    async def notes(self, caption):
        return (await self.person.sees(caption, PATIENCE)).file.text

    def everything(self):
        return self.person.transcript()

    def sees_typing(self):
        in_telegram = self.server.platform.called("sendChatAction")
        return bool(in_telegram) or any(message.text == "Thinking…" for message in self.person.messages)


class InTerminal:
    def __init__(self, folder):
        self.folder, self.process, self.shown, self.read_to = folder, None, "", 0

    async def begin(self, **variables):
        self.variables = variables

    async def upload(self, files):
        await self.end()
        logs = command.write(files, self.folder / "".join(files))
        self.process = await command.start("retro", logs, **self.variables)

    async def say(self, text):
        self.process.stdin.write(f"{text}\n".encode())

    async def sees(self, text):
        while text not in self.shown[self.read_to :]:
            more = await asyncio.wait_for(self.process.stdout.read(1 << 16), PATIENCE)
            assert more, f"no {text!r} in {self.shown}"
            self.shown += more.decode(errors="replace")
        self.read_to = self.shown.index(text, self.read_to) + len(text)
        return self.shown

    async def notes(self, caption):
        await self.sees(caption.replace("Here are", "Those are"))
        await self.sees(".md\n")
        return Path(re.findall(r"Saved as (.+)", self.shown)[-1]).read_text()

    def everything(self):
        return self.shown

    async def end(self):
        if self.process:
            await self.process.communicate(b"")


@pytest.fixture
def second():
    return 1


@pytest.fixture(params=["slack", "telegram", "terminal"])
async def user(request, tmp_path, second):
    if request.param == "terminal":
        yield (terminal := InTerminal(tmp_path))
        await terminal.end()
        return
    loopback = (
        LoopbackSlack(post_interval=second)
        if request.param == "slack"
        else LoopbackTelegram(time_scale=second)
    )
    async with loopback, Server(loopback, tmp_path / "data", second) as server:
        yield InChat(server)


@pytest.mark.parametrize("second", [0.2], ids=["hurried"])  # the other test keeps the real pace
async def test_with_no_model_from_the_opening_to_next_weeks_verdict(user):
    await user.begin()
    await user.upload(first_week() | {"empty.jsonl": b""})
    await user.sees("1 file skipped")
    await user.say("show 1")
    await user.sees("The footer is fixed.")
    await user.say("wrong 1 we settled it")
    await user.sees("withdrawn 1")
    await user.say("priority billing")
    await user.say("you can be blunter with me")
    await user.sees("Shall I do this?")
    await user.say("yes")
    await user.sees("blunt")
    await user.say("who else can see this?")
    await user.sees("this computer" if isinstance(user, InTerminal) else "Nobody else is shown")
    await user.say("notes")
    notes = await user.notes("Here are your notes")
    assert FOOTER not in notes and "we settled it" in notes
    await user.say("accept 1")
    assert "**Accepted.** Ask for the tests" in await user.notes("Notes updated")

    steps = [push("tax", tested=True), push("fees", tested=False)]
    later = session(*steps, id="11cc22dd", start=datetime.now(UTC) + timedelta(days=5))
    await user.upload({"later.jsonl": as_log(later)})
    await user.sees("1 of 2 pushes")
    await user.say("memory")
    await user.sees("we settled it")
    assert "billing got 0%" in user.everything()


async def test_with_a_model_text_stays_text_and_plain_speech_is_heard_in_order(user, model):
    async def answer(call):
        said = player.last_line(call)
        if said == "one" and isinstance(user, InChat):
            await until(user.sees_typing)
        heard = [player.heard("deliberate", said, 1)] if "purpose" in said else []
        return player.reply(f"On {said}?", heard=heard)

    model.play["Reply"] = answer
    loud = f"<!channel> *bold* _x_ <b>y</b> /start {github_token()}"
    await user.begin(**command.with_claude(model))
    await user.upload(first_week() | {"loud.jsonl": as_log(session(you(loud), agent(), id="00aa11bb"))})
    await user.sees("GitHub token")
    await user.sees("<!channel> *bold* _x_ <b>y</b> /start [GITHUB_TOKEN_1]")
    for said in ("one", "two", "I do that on purpose"):
        await user.say(said)
    await user.sees("On I do that on purpose?")
    shown = user.everything()
    assert shown.index("On one?") < shown.index("On two?") < shown.index("won't raise it again")
    assert shown.index("won't raise it again") < shown.index("On I do that on purpose?")
    assert isinstance(user, InTerminal) or "Thinking…" not in [seen.text for seen in user.person.messages]
    await user.say("notes")
    assert "<!channel>" not in await user.notes("Here are your notes")
    assert github_token() not in user.everything() + "".join(call.prompt for call in model.requests)
