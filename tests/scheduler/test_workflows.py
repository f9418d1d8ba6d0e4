"""Two workers on one database, without the processes around them."""

import asyncio
import errno
import os
import time
from concurrent.futures import BrokenExecutor
from datetime import timedelta

import pytest
import sqlalchemy as sa

from coach import process_pool
from coach.models import urgency
from coach.models.limiter import PriorityLimiter
from coach.models.urgency import Urgency
from handlers import dispatch
from handlers.intake import receive, take
from handlers.retro import discussion
from scheduler import worker
from scheduler.alarms import tick
from scheduler.membership import Member
from scheduler.sender import deliver
from storage import people, tables
from storage.database import Overtaken
from storage.export import everything_in
from storage.queue import attempts, outbox, workers
from tests.support import player
from tests.support.bot import Person
from tests.support.logs import first_week


async def take_in(person, *events):
    for event in events:
        await receive(person.bot.services, person.who, event, next(person.bot.refs))


async def joined(bot):
    member = Member(bot.services.database, may_lead=True, takeover_seconds=1)
    await member.join(alone=False)
    return member


async def dies(bot, member):
    await bot.services.database.write(tables.workers.delete().filter_by(id=member.id))


async def due(bot):
    return await attempts.due(bot.services.database, ["slack"])


async def workflow(bot, event):
    await asyncio.create_task(worker.handle_due(bot.services, event.id, worker.queue_of(event), lambda: True))


async def crash(bot, times):
    for _ in range(times):
        await attempts.begin(bot.services.database, (await due(bot))[0])


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(worker, "MAX_SPREAD_SECONDS", 0)
    monkeypatch.setattr(worker, "FULL_DISK_PAUSE_SECONDS", 0)


async def test_even_two_workflows_at_once_answer_once_and_in_order(coached, bot, model):
    await coached.upload(first_week())
    model.play["Reply"] = lambda call: player.reply(f"About: {player.last_line(call)}")
    await take_in(coached, *(coached.message(f"question {letter}") for letter in "abc"))
    await asyncio.gather(*(workflow(bot, event) for event in await due(bot)))
    assert await due(bot) == []
    assert await coached.send() == "About: question a\nAbout: question b\nAbout: question c"


@pytest.mark.parametrize("survivor_has_finished", [False, True])
async def test_a_frozen_worker_that_wakes_writes_nothing(coached, bot, model, survivor_has_finished):
    frozen, woken = asyncio.Event(), asyncio.Event()

    async def freeze(call):
        model.play["Reply"] = lambda call: player.reply("From the survivor.")
        frozen.set()
        await woken.wait()
        return player.reply("From the sleeper.")

    await coached.upload(first_week())
    model.play["Reply"] = freeze
    await take_in(coached, coached.message("why?"))
    (event,) = await due(bot)
    asleep = asyncio.create_task(workflow(bot, event))
    await frozen.wait()
    await (workflow(bot, event) if survivor_has_finished else attempts.begin(bot.services.database, event))
    before = await everything_in(await coached.vault())
    woken.set()
    await asleep
    assert await everything_in(await coached.vault()) == before
    assert await coached.send() == "From the survivor."


async def test_one_process_leads_and_one_that_has_lost_the_lead_sends_nothing(person, bot):
    database, first, second = bot.services.database, await joined(bot), await joined(bot)
    assert (first.leads, second.leads) == (True, False)
    await take_in(person, person.message(files=first_week()))
    await dies(bot, first)
    (owner,) = await outbox.people_waiting(database, ["slack"])
    bot.change(database=workers.while_leading(database, first.id))
    with pytest.raises(Overtaken):
        await deliver(bot.services, owner)
    assert "Got 3 files" not in person.transcript and await workers.try_to_lead(database, second.id)


async def test_an_event_that_keeps_ending_the_process_is_set_aside(person, bot):
    await person.upload(first_week())
    await take_in(person, person.message("show 1"), person.message("help"))
    await crash(bot, worker.MAX_CRASHES)
    await workflow(bot, (await due(bot))[0])
    said = await person.send()
    assert "type retry" in said and "export" in said and "Around 1" not in said
    bot.now += timedelta(days=29)
    await people.clear_expired(bot.services.database, bot.services.keep_logs)
    assert "Around 1" in await person.say("retry")


async def test_a_review_that_gets_further_after_each_crash_is_not_blamed(coached, bot, model):
    crashes = []

    async def judge(call):
        crashes.extend(event.crashes for event in await due(bot))
        return player.judgement(call)

    model.play["Judgement"] = judge
    await take_in(coached, coached.message(files=first_week()))
    await workflow(bot, *await due(bot))
    await crash(bot, worker.MAX_CRASHES - 1)
    await workflow(bot, *await due(bot))
    assert crashes == [1]


async def test_a_stray_cancellation_holds_up_nothing(person, bot, monkeypatch):
    async def cancelled(ctx, said):
        raise asyncio.CancelledError

    monkeypatch.setattr(discussion, "on_message", cancelled)
    await take_in(person, person.message("hello"), person.message("help"))
    await workflow(bot, (await due(bot))[0])
    assert await due(bot) == [] and "export" in await person.send()


async def test_a_worker_that_was_overtaken_cannot_set_the_event_aside(person, bot, monkeypatch):
    async def frozen(*_):
        await attempts.begin(bot.services.database, event)
        raise RuntimeError

    await take_in(person, person.message("help"))
    (event,) = await due(bot)
    with monkeypatch.context() as patch:
        patch.setattr(dispatch, "handle", frozen)
        await workflow(bot, event)
    assert "export" in await person.send()


async def test_an_event_whose_person_was_just_erased_is_not_acknowledged(person, bot):
    vault = await person.vault()
    await people.erase(await person.vault())
    with pytest.raises(sa.exc.IntegrityError):
        await take(bot.services, vault, person.who, person.message("help"), "new")


async def test_one_damaged_key_stops_nobody_elses_friday(person, bot):
    await Person(bot, "U2").agree()
    damaged = (await person.vault()).person
    await bot.services.database.write(
        tables.people.update().filter_by(id=damaged).values(wrapped_key=bytes(60)),
        tables.alarms.update().filter_by(person_id=damaged).values(due_at=1),
    )
    bot.next_week()
    for _ in range(2):
        await tick(bot.services, 1)
    assert [event.person != damaged for event in await due(bot)] == [True]


async def test_a_clean_stop_counts_against_no_event(person, bot, monkeypatch):
    async def stopped(ctx, said):
        asyncio.current_task().cancel()
        await asyncio.sleep(1)

    monkeypatch.setattr(discussion, "on_message", stopped)
    await take_in(person, person.message("show 1"))
    (event,) = await due(bot)
    with pytest.raises(asyncio.CancelledError):
        await workflow(bot, event)
    assert await due(bot) == [event]


async def test_a_full_disk_sets_nothing_aside(person, bot, monkeypatch):
    on_message, failures = discussion.on_message, iter(range(worker.MAX_CRASHES + 1))

    async def full_for_a_while(ctx, said):
        for _ in failures:
            raise OSError(errno.ENOSPC, "No space left on device")
        await on_message(ctx, said)

    await person.upload(first_week())
    monkeypatch.setattr(discussion, "on_message", full_for_a_while)
    await take_in(person, person.message("show 1"))
    await workflow(bot, *await due(bot))
    assert "Around 1" in await person.send()


async def test_a_mistake_in_a_statement_is_not_waited_out(bot):
    with pytest.raises(sa.exc.DBAPIError):
        await bot.services.database.retrying().rows(sa.text("SELECT nothing FROM people"))


async def test_at_the_models_limit_a_reply_has_a_slot_kept_and_goes_ahead():
    slots, began, ends = PriorityLimiter(6), [], {}

    async def call(name, level):
        urgency.current.set(level)
        async with slots.take():
            began.append(name)
            await ends.setdefault(name, asyncio.Event()).wait()

    wanted = [*((n, Urgency.BULK) for n in range(8)), ("a", Urgency.REPLY), ("b", Urgency.REPLY)]
    tasks = [asyncio.create_task(call(*each)) for each in wanted]
    await asyncio.sleep(0.01)
    assert began == [0, 1, 2, 3, 4, "a"]
    tasks[5].cancel()
    for name in (0, "a", "b"):
        ends[name].set()
        await asyncio.sleep(0.01)
    assert began[6:] == ["b", 6]
    for task in tasks:
        task.cancel()


async def test_a_huge_input_holds_up_no_other_and_a_crash_or_a_hang_ends_only_its_own_process(monkeypatch):
    with process_pool.in_other_processes():
        endless = asyncio.create_task(process_pool.run(process_pool.HUGE_BYTES, time.sleep, 600))
        with pytest.raises(BrokenExecutor):
            await process_pool.run(process_pool.SMALL_BYTES, os._exit, 1)
        assert (
            await process_pool.run(process_pool.SMALL_BYTES, os.getppid) == os.getpid() and not endless.done()
        )
        endless.cancel()
        monkeypatch.setattr(process_pool, "MAX_SECONDS", 0.1)
        with pytest.raises(BrokenExecutor):
            await process_pool.run(process_pool.SMALL_BYTES, time.sleep, 600)
