"""Keeps a server going: starts due jobs, sends due messages, and clears away what has expired."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from handlers.services import Services
from scheduler import merges, tick
from scheduler.courier import deliver
from scheduler.jobs import Jobs
from storage import devices, outbox, people

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_PAUSE_AFTER_ERROR = 5


class Runner:
    def __init__(self, services: Services, jobs: Jobs, committed: asyncio.Event) -> None:
        self._services, self._jobs, self._committed = services, jobs, committed
        self._delivering: set[str] = set()

    async def run(self) -> None:
        """Until cancelled."""
        clock = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
        clock.add_job(self._tidy, "interval", minutes=10, next_run_time=datetime.now(UTC))
        clock.add_job(
            tick.tick, "interval", [self._services], seconds=tick.SECONDS, next_run_time=datetime.now(UTC)
        )
        clock.add_job(merges.poll, "interval", [self._services], minutes=3, next_run_time=datetime.now(UTC))
        clock.start()
        try:
            async with asyncio.TaskGroup() as deliveries:
                while True:
                    self._committed.clear()
                    await self._start_due(deliveries)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._committed.wait(), _POLL_SECONDS)
        finally:
            clock.shutdown(wait=False)

    async def _start_due(self, deliveries: asyncio.TaskGroup) -> None:
        try:
            for person in await outbox.people_waiting(self._services.database, self._services.chats):
                if person not in self._delivering:
                    self._delivering.add(person)
                    deliveries.create_task(self._deliver(person))
            await self._jobs.enqueue_due()
        except Exception:
            log.exception("Due work could not be started; trying again shortly")
            await asyncio.sleep(_PAUSE_AFTER_ERROR)

    async def _deliver(self, person: str) -> None:
        try:
            await deliver(self._services, person)
        except Exception:
            log.exception("A message could not be sent; trying again shortly")
            await asyncio.sleep(_PAUSE_AFTER_ERROR)
        finally:
            self._delivering.discard(person)

    async def _tidy(self) -> None:
        await people.clear_expired(self._services.database)
        await devices.clear_expired(self._services.database)
        await self._jobs.clear_finished()
