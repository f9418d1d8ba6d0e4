"""The leader's timers, in this process."""

import asyncio
import logging
from unittest.mock import AsyncMock

from scheduler import alarms
from scheduler.leader import Leader


async def test_a_stop_in_the_middle_of_a_tick_logs_no_error_and_a_fault_does(bot, monkeypatch, caplog):
    faults, ticking = [KeyError()], asyncio.Event()

    async def tick(*_):
        if faults:
            raise faults.pop()
        ticking.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(alarms, "tick", tick)
    monkeypatch.setattr(alarms, "SECONDS", 0.01)
    leading = asyncio.create_task(Leader(bot.services, AsyncMock(), asyncio.Event()).run())
    await asyncio.wait_for(ticking.wait(), 30)
    leading.cancel()
    await asyncio.wait([leading])
    await asyncio.sleep(0.01)
    assert [one.exc_info[0] for one in caplog.records if one.levelno >= logging.ERROR] == [KeyError]
