"""A real `retrocoach serve`, between the loopback Slack and the loopback model."""

import asyncio
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.wiring import now
from storage.database import Database
from storage.queue import workers
from tests.loopback.slack import LoopbackSlack
from tests.support import command, player
from tests.support.logs import FOOTER, KEY_QUESTION, as_log, first_week, github_token, push
from tests.support.server import Server
from tests.support.sessions import agent, session, you

# The command, for which any stop was long enough to count as an outage.
AFTER_AN_OUTAGE = "import bot.slack.outages as o, bot.cli.main as m; o._OUTAGE_SECONDS = 0; m.main()"


@pytest.fixture
async def server(tmp_path):
    async with LoopbackSlack(post_interval=0.2) as slack, Server(slack, tmp_path / "data", 0.2) as server:
        yield server


async def agreed(slack):
    person = slack.person("U1", tz="Europe/Berlin")
    await person.command("14", channel="CGENERAL")
    await person.press(await person.sees("Type agree"), "Agree")
    await person.sees("~/.claude/projects/")
    return person


async def test_upload_observations_correction_notes_restart_and_next_weeks_verdict(server, model):
    def watch(call):
        quotes = [quote for quote in player.prompts_in(call.prompt) if quote["quote"] == "push it"]
        trials = [
            {"recommendation": 1, "evidence": [quote], "applied": bool(n)} for n, quote in enumerate(quotes)
        ]
        return player.collection(call) | {"trials": trials}

    slack, token = server.platform, github_token()
    await server.start(**command.with_claude(model))
    person = await agreed(slack)
    loud = session(you(f"<!channel> use {token} <http://example.com|here>"), agent(), id="00aa11bb")
    await person.upload(first_week() | {"loud.jsonl": as_log(loud)})
    receipt = await person.sees("Got 4 files")
    await person.sees("GitHub token")
    opening = await person.sees("4 sessions, 9 prompts", timeout=20)
    assert opening.thread_ts == receipt.ts and "<!channel> use [GITHUB_TOKEN_1]" in opening.text

    await person.press(opening, "Deliberate")
    await person.sees("won't raise it again")
    await person.say("I ping everyone on purpose", thread=receipt.ts)
    await person.sees("Kept as your reason")
    await person.say("and the second one?")
    await slack.redeliver()
    assert (await person.sees("What would you do next time?")).thread_ts is None
    await person.say("notes", thread=receipt.ts)
    notes = (await person.sees("retro-notes-")).file
    assert "I ping everyone on purpose" in notes.text and "<!channel>" not in notes.text
    await person.press(await person.sees("To try (1)"), "Accept")
    assert (await person.sees("Notes updated", timeout=20)).file.name == notes.name

    assert await server.stop() == 0
    await server.start(**command.with_claude(model))
    model.play["Collection"] = watch
    steps = [push("tax", tested=True), push("fees", tested=True)]
    later = session(*steps, id="11cc22dd", start=datetime.now(UTC) + timedelta(days=5))
    await person.upload({"later.jsonl": as_log(later)})
    follow_up = await person.sees("Last time", timeout=20)
    assert "Applied on 1 of 2 occasions" in follow_up.text and "About moving on" not in follow_up.text
    assert await server.stop() == 0

    assert sum("What would you do next time?" in message.text for message in person.messages) == 2
    assert all(message.channel == person.dm for message in person.messages)
    kept = server.kept()
    for private in (token, FOOTER, "on purpose", "loud.jsonl", slack.bot_token, slack.app_token, model.key):
        assert private.encode() not in kept


async def test_a_crash_in_a_review_loses_nothing_and_pays_only_for_the_call_in_flight(server, model):
    judging = asyncio.Event()

    async def hang(call):
        judging.set()
        await asyncio.sleep(60)

    model.play["Judgement"] = hang
    await server.start(**command.with_claude(model))
    person = await agreed(server.platform)
    await person.upload(first_week())
    await asyncio.wait_for(judging.wait(), 20)
    await person.say("show 1")
    await server.stop(kill=True)

    model.play["Judgement"] = player.judgement
    server.platform.fail("chat.postMessage", "dropped")
    await server.start(**command.with_claude(model))
    await person.sees("Around 1", timeout=30)
    assert [call.shape for call in model.requests] == ["Collection", "Judgement", "Judgement", "Critique"]
    assert sum("3 sessions" in message.text for message in person.messages) == 1


@pytest.mark.parametrize("hours", [-1, 45 * 24], ids=["an hour ago", "by a clock that was ahead"])
async def test_what_was_written_during_a_long_outage_is_answered(server, hours):
    await server.start()
    person = await agreed(server.platform)
    await server.stop()
    await person.upload(first_week())
    server.platform.lose_pending()
    with closing(Database(server.home, None, now)) as database:
        await workers.mark_connected(database, "slack", database.now() + hours * 3600)
    await server.start()
    assert KEY_QUESTION in (await person.sees("3 sessions", timeout=20)).text


async def test_an_outage_just_after_a_restore_has_nothing_answered_twice(server, tmp_path):
    home = {"RETROCOACH_HOME": str(server.home)}
    await server.start()
    person = await agreed(server.platform)
    assert (await command.run("admin", "backup", tmp_path / "backup", **home)).code == 0
    await person.say("memory")
    await person.sees("nothing about you")
    await server.stop()
    assert (await command.run("admin", "restore", tmp_path / "backup", "--replace", **home)).code == 0
    await server.start()
    with closing(Database(server.home, None, now)) as database:
        async with asyncio.timeout(20):
            while not await workers.last_connected(database, "slack"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    await server.stop()
    await person.say("devices", wait=False)
    server.platform.lose_pending()
    await server.start(program=(sys.executable, "-c", AFTER_AN_OUTAGE))
    await person.sees("No device is paired", timeout=20)
    assert sum("nothing about you" in message.text for message in person.messages) == 1


async def test_the_long_real_logs_get_a_retro_as_uploads(server, shared):
    await server.start()

    async def retro(number, log):
        person = server.platform.person(f"U{number}")
        await person.upload({log.name: log.read_bytes()})
        await person.press(await person.sees("Type agree"), "Agree")
        opening = await person.sees("all read", timeout=30)
        if has_point := "found nothing new" not in opening.text:
            await person.press(opening, "Show me")
            await person.sees("Around 1")
        await person.say("notes")
        notes = (await person.sees("retro-notes-")).file.text
        assert "prompts" in notes and (not has_point or "## Friction" in notes)
        return has_point

    logs = sorted((shared / "logs" / "claude-code").glob("*-long.jsonl"))
    have_points = await asyncio.gather(*(retro(number, log) for number, log in enumerate(logs)))
    assert len(have_points) == 4 and any(have_points)


@pytest.mark.parametrize("url", ["", "https://localhost:8443", "https://coach.corp.test"])
async def test_pairing_says_who_can_push_to_a_loopback_address(server, url):
    await server.start(**({"RETROCOACH_PUBLIC_URL": url} if url else {}))
    person = await agreed(server.platform)
    await person.command("pair")
    said = (await person.sees("retrocoach pair")).text
    is_loopback = "corp" not in url
    assert ("retrocoach seal" in said) == ("same computer as this bot" in said) == is_loopback
    assert "retrocoach push" in said


async def test_with_no_tokens_it_says_which_to_set():
    result = await command.run("serve")
    assert result.code == 2 and "SLACK_BOT_TOKEN and SLACK_APP_TOKEN" in result.err
