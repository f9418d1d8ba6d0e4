"""The retro inside the person's own agent, through the MCP SDK's client."""

import json
import os
import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from mcp import StdioServerParameters

from bot import wiring
from bot.mcp.server import make_server
from bot.settings.schema import read_settings
from storage import tables
from tests.support import player
from tests.support.command import PROGRAM, run, write
from tests.support.host import delegated, hosting, later_pages
from tests.support.logs import FOOTER, first_week, github_token, work
from tests.support.sessions import agent, you

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def migrated(home, empty_database):
    """Spares each test the migrations."""
    (folder := read_settings().home).mkdir(mode=0o700, parents=True)
    shutil.copy(empty_database, folder)


@pytest.fixture
def logs(tmp_path):
    files = first_week() | {"key.jsonl": work("9d", you(f"Deploy with {github_token()}"), agent(), hour=4)}
    return {"paths": [str(write(files, tmp_path / "logs"))]}


@pytest.fixture
def long_logs(tmp_path):
    """Five days with one batch each, which make a large task and a small one."""
    steps = [you("Water the ferns, и розы тоже. " * 300), agent()]
    files = {f"{day}.jsonl": work(f"d{day}", steps, hour=24 * day) for day in range(5)}
    return {"paths": [str(write(files, tmp_path / "logs"))]}


async def rows(table):
    with closing(wiring.open_database(read_settings())) as database:
        return len(await database.rows(sa.select(table)))


async def test_a_retro_runs_to_its_notes_and_next_week_has_the_verdict(logs, tmp_path, home):
    async with hosting() as host:
        opening = await host.follow("start", logs=logs)
        assert "About moving on" in opening and "`right 1`" in opening
        steps = [result for result in host.results if not result.startswith("[Page 2")]
        assert len(steps) == 4  # the collectors, the judge, the critic and the opening
        assert "What would you do next time?" in await host.say("I was in a hurry")
        await host.say("It was a Friday")
        assert len(host.results[-2]) < len(host.results[-4]) / 4  # what it has read is not sent again
        assert "We arrived here" in await host.say("notes")
        await host.say("accept 1")
        assert "What will you settle first?" in next(home.rglob("retro-notes-*.md")).read_text()
        assert len(host.questions) == 2 and "Your agent (parrot)" in host.questions[0]
        assert github_token() not in "".join(host.results) and "Deploy with" in host.results[0]

    def applied(call):
        trial = {"recommendation": 1, "applied": True, "evidence": player.prompts_in(call.prompt)[:1]}
        return player.collection(call) | {"trials": [trial]}

    later = write({"next.jsonl": work("7c", you("Yes, move the key"), agent(), week=500)}, tmp_path / "later")
    async with hosting(agrees=None, mode="legacy") as host:
        host.answerer.play["Collection"] = applied
        opening = await host.follow("start", logs={"paths": [str(later)]})
    assert "**Last time** you chose: Answer an open question" in opening and "1 of 1" in opening


@pytest.mark.parametrize(("agrees", "mode"), [(False, "legacy"), (None, "auto")])
async def test_nothing_is_read_until_the_person_has_agreed_to_this_agent(logs, agrees, mode):
    await run("mcp", "--allow", "another")
    async with hosting(agrees=agrees, mode=mode) as host:
        for tool, arguments in (("start", {"logs": logs}), ("say", {"message": "agree"}), ("review", {})):
            assert "`retrocoach mcp --allow parrot`" in await host.call(tool, **arguments)
        assert await rows(tables.uploads) == 0
        assert "Your agent (parrot)" in (await run("mcp", "--allow", "parrot")).out
        assert FOOTER in await host.whole("start", logs=logs)


async def test_the_hosts_answers_are_checked_and_scrubbed_and_it_cannot_erase(logs):
    def judgement(call):
        real = player.collected_quotes(call)[0]
        invented = player.observation(real | {"quote": "I never test anything"}, "invented")
        return player.judgement(call) | {"observations": [invented, player.observation(real, "real")]}

    async with hosting() as host:
        host.answerer.play.update(
            Judgement=judgement, Reply=lambda _: player.reply(f"Is {github_token()} it?")
        )
        task = host.answerer(await host.whole("start", logs=logs))
        wrong = [answer | {"moments": 3} for answer in task["answers"]]
        assert "moments: Input should be" in await host.call("answer", task=task["task"], answers=wrong)
        assert "you gave 9" in await host.call("answer", task=task["task"], answers=wrong[:1] * 9)
        assert "No task has this id" in await host.call("answer", task="nope", answers=[])
        opening = await host.follow("answer", **task)
        assert "About real" in opening and "invented" not in opening
        reply = await host.say("Which key?")
        assert "Is " in reply and github_token() not in reply
        for _ in range(2):
            assert "`retrocoach tell forget`" in await host.say("retro forget everything")
        assert await rows(tables.uploads)
    assert "`retrocoach tell forget everything`" in (await run("tell", "forget")).out


async def test_what_lasts_needs_the_persons_own_yes_in_the_dialog(logs):
    async def remembered():
        return (await run("memory")).out

    async with hosting(mode="legacy") as host:
        await host.follow("start", logs=logs)
        await host.say("notes")
        before, host.agrees = await remembered(), False
        for message in ("accept 1", "deliberate 1", "retro directness blunt", "memory delete 1"):
            assert "I changed nothing" in await host.say(message)
            assert f"“{message}”" in host.questions[-1]
        assert "I would remember: Recommendation, accepted" in host.questions[1]
        await host.call("say", message="accept 1")  # and the host never opens the dialog
        await host.say("yes")
        assert await remembered() == before


async def test_a_decision_that_the_host_hears_in_a_sentence_is_confirmed_and_not_asked_for_twice(logs):
    heard = player.heard("wrong", "that was a demo", 1)
    async with hosting() as host:
        await host.follow("start", logs=logs)
        host.answerer.play["Reply"] = lambda _: player.reply("I see.", heard=[heard])
        assert "I see." in await host.say("No, that was a demo")
        assert "I would remember: Wrong" in host.questions[-1] and "a dialog ask" in host.results[-2]
        assert "Wrong (" in (await run("memory")).out


async def test_sub_agents_read_a_long_history_and_a_new_host_goes_on_from_there(long_logs):
    async with hosting() as host, hosting() as sub_agent:
        first, second = delegated(await host.call("start", logs=long_logs))
        page = await sub_agent.call("read", task=first)
        assert later_pages(page) and "First get these" in await sub_agent.call(
            "answer", task=first, answers=[{}]
        )
        await sub_agent.do(first)
        assert max(len(result.encode()) for result in sub_agent.results) <= 30_000
        assert delegated(await host.call("continue")) == [second]
        assert "<turn " not in "".join(host.results)
        assert (await run("memory")).code == 0  # the profile is not locked meanwhile
    async with hosting() as host:
        opening = await host.follow("start", logs=long_logs)
    assert "About moving on" in opening and second in host.results[0] and first not in "".join(host.results)


async def test_a_task_that_the_host_declines_is_named_as_unread(logs):
    async with hosting() as host:
        task = host.answerer(await host.whole("start", logs=logs))
        opening = await host.follow("answer", task=task["task"], answers=[])
        assert "question was left hanging" in opening and "`retry`" in opening
        assert "About moving on" in await host.say("retry")


async def test_what_cannot_be_read_is_explained_without_the_name_of_an_excluded_project(logs):
    async with hosting() as host:
        assert "No agent logs were found" in await host.call("start")
        assert "billing" not in await host.call("start", logs=logs | {"exclude": ["biling"]})
        assert "Nothing was sent" in host.results[-1]


async def test_a_pipeline_gets_its_review_over_standard_input_and_nothing_is_kept(long_logs):
    server = StdioServerParameters(command=PROGRAM, args=["mcp"], env=dict(os.environ))
    async with hosting(server, mode="legacy") as host:
        review = json.loads(await host.follow("review", logs=long_logs, format="json"))
    assert review["coverage"]["prompts"] == 5 and len(review["observations"]) == 2
    assert [await rows(table) for table in (tables.uploads, tables.retros, tables.answers)] == [0, 0, 0]


async def test_the_plugin_has_the_packages_version_and_names_only_tools_that_the_server_has():
    plugin = ROOT / json.loads((ROOT / ".claude-plugin/marketplace.json").read_text())["plugins"][0]["source"]
    # Claude Code updates an installed plugin only when its version changes.
    package = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert json.loads((plugin / ".claude-plugin/plugin.json").read_text())["version"] == package["version"]
    (server,) = json.loads((plugin / ".mcp.json").read_text())["mcpServers"]
    tools = await make_server("default", None).list_tools()
    texts = [path.read_text().replace(",", " ") for path in plugin.rglob("*.md")]
    named = {word for text in texts for word in text.split() if word.startswith("mcp__")}
    assert named and named <= {f"mcp__plugin_retrocoach_{server}__{tool.name}" for tool in tools}
