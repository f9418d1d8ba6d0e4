"""Real processes. Those tests that need several run only on PostgreSQL."""

import asyncio
import json
import signal
import sqlite3
import sys
from contextlib import closing

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.wiring import now
from storage.database import Database
from storage.queue import workers
from tests.support import command, crashes, player, postgresql
from tests.support.bot import everything_in
from tests.support.fleet import fleet
from tests.support.logs import FOOTER, first_week

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's signals and limits")

PATIENCE = 90
QUICK = ("--takeover-seconds", "2")


def hold_next(model, shape):
    """Gives two events: that the next such call has come, and that it may be answered."""
    asked, go_on, usual = asyncio.Event(), asyncio.Event(), model.play[shape]

    async def hold(call):
        model.play[shape] = usual
        asked.set()
        await go_on.wait()
        return usual(call)

    model.play[shape] = hold
    return asked, go_on


async def measured(process):
    families = text_string_to_metric_families((await process.get("/metrics"))[1])
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


@pytest.mark.long
async def test_random_kills_lose_nothing_double_nothing_and_pay_once(tmp_path, database_url):
    result = await crashes.run(tmp_path, database_url, kills=6 if database_url else 2, seed=1)
    assert result.holds and result.answers_stored and result.during, result


@pytest.mark.long
async def test_a_full_disk_then_metrics_forgetting_and_a_clean_stop(processes, slack, model, database_url):
    import resource

    def invent(call):
        judged = player.judgement(call)
        judged["scores"][0]["evidence"] = [judged["scores"][0]["evidence"][0] | {"quote": "never said"}]
        return judged

    model.play["Judgement"] = invent
    person, vault = slack.person("U1"), await processes.enrol("slack", "U1")
    server = await processes.add(*QUICK, RETROCOACH_LOG_FORMAT="json")
    await server.ready()
    judging, go_on = hold_next(model, "Judgement")
    await person.upload(first_week())
    await asyncio.wait_for(judging.wait(), PATIENCE)
    assert (await measured(server))["retrocoach_queue_depth", "asked"] == 1
    if database_url is None:
        # No file can be written to beyond its first bytes, as on a disk with no room.
        limits = resource.prlimit(server.running.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.running.pid, resource.RLIMIT_FSIZE, (32768, limits[1]))
        go_on.set()
        await server.ready(503)
        await person.say("wrong 1 it was settled", wait=False)
        await person.sees("can't store anything")
        assert (await server.get("/health"))[0] == 200
        resource.prlimit(server.running.pid, resource.RLIMIT_FSIZE, limits)
    else:
        go_on.set()
        await person.say("wrong 1 it was settled")
    await person.sees("withdrawn 1", PATIENCE)
    await server.ready()
    assert [call.shape for call in model.requests] == ["Collection", "Judgement", "Judgement", "Critique"]

    async with aiohttp.request(
        "GET", f"http://127.0.0.1:{server.port}/metrics", headers={"X-Forwarded-For": "192.0.2.1"}
    ) as proxied:
        assert proxied.status == 403
    metrics = await measured(server)
    assert metrics["retrocoach_observations_disputed_total", "wrong"] == 1
    assert metrics[("retrocoach_quotes_dropped_total",)] == 1
    assert metrics[("retrocoach_spend_usd",)] > 0 == metrics[("retrocoach_events_set_aside",)]

    await person.command("forget")
    await person.command("forget everything")
    await person.sees("destroyed your key", PATIENCE)
    assert await server.stop() == 0
    if database_url:
        kept = everything_in(database_url)
    else:
        with closing(sqlite3.connect(processes.folder / "data" / "jobs.db")) as jobs:
            assert jobs.execute("SELECT count(*) FROM workflow_status").fetchone()[0]
        files = [path for path in (processes.folder / "data").iterdir() if path.is_file()]
        kept = b"".join(path.read_bytes() for path in files)
    assert vault.person.encode() not in kept + processes.log_text.encode()
    lines = [json.loads(line) for line in processes.log_text.splitlines()]
    assert lines[-1]["message"] == "Stopped" and FOOTER not in processes.log_text


@pytest.mark.usefixtures("postgresql_only")
async def test_a_survivor_takes_over_from_a_frozen_worker(processes, slack, model):
    person, _ = slack.person("U1"), await processes.enrol("slack", "U1")
    await processes.add("--role", "gateway", *QUICK)
    frozen = await processes.add("--role", "worker", *QUICK)
    await processes.ready()
    judging, go_on = hold_next(model, "Judgement")
    await person.upload(first_week())
    await asyncio.wait_for(judging.wait(), PATIENCE)
    frozen.running.send_signal(signal.SIGSTOP)
    survivor = await processes.add("--role", "worker", *QUICK)
    await person.sees("About moving on", PATIENCE)
    go_on.set()
    frozen.running.send_signal(signal.SIGCONT)
    assert await survivor.stop() == 0
    await person.say("show 1")
    await person.sees("Around 1", PATIENCE)
    openings = [
        one for one in person.messages if "About moving on" in one.text and "Around 1" not in one.text
    ]
    assert len(openings) == 1
    assert [call.shape for call in model.requests] == ["Collection", "Judgement", "Judgement", "Critique"]


@pytest.mark.usefixtures("postgresql_only")
async def test_one_gateway_polls_telegram_and_a_worker_makes_invitation_links(processes, telegram):
    admin, _ = telegram.person("1"), await processes.enrol("telegram", "1")
    first = await processes.add("--role", "gateway", *QUICK)
    await first.ready()
    await processes.add("--role", "gateway", *QUICK)
    await processes.add("--role", "worker", *QUICK, RETROCOACH_ADMINS="telegram:1")
    await processes.ready()
    for _ in range(2):
        await admin.say("/retro invite", wait=False)
        await admin.sees(f"t.me/{telegram.username}", PATIENCE)
        await first.kill()
    assert telegram.violations == [] and "Could not get updates" not in processes.log_text


@pytest.mark.usefixtures("postgresql_only")
async def test_work_resumes_when_postgresql_is_back(tmp_path, slack, model):
    with postgresql.cluster() as cluster:
        async with fleet(tmp_path, cluster.url, model, slack) as processes:
            person, _ = slack.person("U1"), await processes.enrol("slack", "U1")
            for role in ("gateway", "worker"):
                await processes.add("--role", role, "--takeover-seconds", "5")
            await processes.ready()
            judging, go_on = hold_next(model, "Judgement")
            await person.upload(first_week())
            await asyncio.wait_for(judging.wait(), PATIENCE)
            cluster.stop()
            go_on.set()
            await person.say("show 1", wait=False)
            await person.sees("can't store anything")
            for process in processes.processes:
                await process.ready(503)
            await asyncio.sleep(8)  # longer than it takes to be given up for dead
            await asyncio.to_thread(cluster.start)
            await person.sees("Around 1", PATIENCE)
            await processes.ready()
    assert [call.shape for call in model.requests] == ["Collection", "Judgement", "Critique"]
    assert "went wrong" not in person.transcript()


@pytest.mark.usefixtures("postgresql_only")
async def test_replicas_migrate_at_once_and_one_with_another_key_is_refused(tmp_path, database_url):
    script = (
        "import sys, pathlib, storage.database as d; d.Database(pathlib.Path(sys.argv[1]), sys.argv[2], None)"
    )
    starts = [
        await command.start(script, tmp_path / home, database_url, program=(sys.executable, "-c"))
        for home in "abcd"
    ]
    assert [((await each.communicate())[1], each.returncode) for each in starts] == [(b"", 0)] * 4
    first, second = (Database(tmp_path / home, database_url, now) for home in "ab")
    with closing(first), closing(second):
        await workers.join(first, "first")
        with pytest.raises(workers.OtherMasterKey):
            await workers.join(second, "second")
