"""A real `retrocoach serve` and real laptop commands, with a relay recording all that passes between them."""

import asyncio
import socket
import sys
import zlib
from datetime import UTC, datetime, timedelta

import pytest

from bot.local import files
from tests.bot.laptop.support import Relay, write_log
from tests.loopback.slack import LoopbackSlack
from tests.support import command, shifted
from tests.support.bot import code_in
from tests.support.logs import as_log, github_token, push
from tests.support.sessions import agent, session, you

HEAVY = {"sqlalchemy", "alembic", "dbos", "anthropic", "slack_sdk", "aiohttp", "apscheduler"}


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@pytest.mark.long
async def test_pair_push_and_two_fridays_with_nothing_readable_on_the_wire(home, tmp_path):
    port, token, prompt = free_port(), github_token(), "rename the quince basket"
    write_log(home / ".claude", "a", you(f"{prompt} with {token}"), agent(), push("coupons", tested=False))
    ahead = tmp_path / "days-ahead"
    ahead.write_text("0")
    async with LoopbackSlack() as slack, Relay(port) as relay:
        server = await command.start(
            "serve",
            program=(sys.executable, "-P", shifted.__file__, ahead),
            RETROCOACH_HOME=str(tmp_path / "server"),
            SLACK_BOT_TOKEN=slack.bot_token,
            SLACK_APP_TOKEN=slack.app_token,
            RETROCOACH_SLACK_API_URL=slack.api_url,
            RETROCOACH_LISTEN=f"127.0.0.1:{port}",
            RETROCOACH_PUBLIC_URL=relay.url,
        )
        try:
            await slack.connected(90)
            person = slack.person("U1")
            await person.command("pair")
            await person.press(await person.sees("Type agree"), "Agree")
            paired = await command.run(
                "pair", code_in((await person.sees("retrocoach pair ")).text), fresh=True
            )
            assert paired.code == 0, paired.err
            await person.sees("A new device is paired")
            pushed = await command.run(
                "push", "--notes-dir", "notes", lines=["yes"], PYTHONPROFILEIMPORTTIME="1"
            )
            imported = {line.rpartition("|")[2].strip() for line in pushed.err.splitlines()}
            assert pushed.code == 0 and "cryptography" in imported
            assert imported & HEAVY == set()
            ahead.write_text("7")
            opening = await person.sees("1 session, 3 prompts", timeout=30)
            await person.say("right 2 I was in a hurry", thread=opening.thread_ts)
            await person.press(await person.sees("Noted: 2 stands"), "Accept")
            await person.say("notes", thread=opening.thread_ts)
            await person.sees("retro-notes-", timeout=30)

            (files.device_folder() / "progress.json").unlink()  # so that the timer finds a push due
            timer = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", "bot.laptop.scheduled", str(files.home())
            )
            assert await timer.wait() == 0
            assert len(relay.requests) == 5

            later = session(push("fees", tested=True), id="b", start=datetime.now(UTC) + timedelta(days=8))
            command.write({"b.jsonl": as_log(later)}, home / ".claude" / "projects" / "-srv-shop")
            assert (await command.run("push", "--yes")).code == 0
            ahead.write_text("14")
            second = await person.sees("Last time", timeout=30)
            assert "1 of 1 push" in second.text and "has not synced" in second.text
        finally:
            server.terminate()
            journal = b"".join(await server.communicate())
    (notes,) = (tmp_path / "notes").iterdir()
    assert "3 prompts" in notes.read_text()
    stored = b"".join(path.read_bytes() for path in (tmp_path / "server").rglob("*") if path.is_file())
    for private in (token, prompt, "coupons", "3 prompts"):
        assert private.encode() not in relay.wire + stored + journal, private
    assert not any(inflates(relay.wire[start:]) for start in range(len(relay.wire))), "merely compressed"
    assert b"Traceback" not in journal


def inflates(data):
    try:
        return b"sessions" in zlib.decompressobj().decompress(data)
    except zlib.error:
        return False
