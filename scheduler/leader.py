"""What only the leading process does: it queues due events, sends due messages, and runs the timers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.interval import IntervalTrigger

from handlers.core.services import Services
from scheduler import alarms, merges
from scheduler.sender import deliver
from scheduler.workflows import Workflows
from storage import devices, people
from storage.database import Overtaken
from storage.queue import outbox

log = logging.getLogger(__name__)

# What this process commits wakes it at once. Polling finds what other processes commit, and what falls due.
_POLL_SECONDS = 0.1
_PAUSE_AFTER_ERROR = 5
_LAST_SEND_SECONDS = 2
_RECOVER_SECONDS = 2


class _Every(IntervalTrigger):  # type: ignore[misc]
    """Counts from now. APScheduler's own lists every run that a jump passed over: millions for a year."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + timedelta(seconds=self.interval_length) if previous_fire_time else now


class Leader:
    def __init__(self, services: Services, workflows: Workflows, committed: asyncio.Event) -> None:
        self._services, self._workflows, self._committed = services, workflows, committed
        self._deliveries: dict[str, asyncio.Task[None]] = {}
        self._queueing: asyncio.Task[None] | None = None

    async def run(self) -> None:
        """Does the leader's work until cancelled."""
        timers = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
        timers.add_job(self._clean_up, _Every(minutes=10))
        timers.add_job(alarms.tick, _Every(seconds=alarms.SECONDS), [self._services, 1])
        timers.add_job(_logged, _Every(seconds=_RECOVER_SECONDS), [self._workflows.recover, "recover work"])
        timers.add_job(merges.poll, _Every(minutes=3), [self._services])
        time = self._services.database.time
        changes = time.changes
        # It would warn of every tick that it skips while one waits for the database.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        logging.getLogger("apscheduler.executors.default").addFilter(_is_a_fault)
        timers.start()
        try:
            while True:
                self._committed.clear()
                if changes != time.changes:
                    changes = time.changes
                    log.warning("The system clock has jumped, or an earlier jump is now trusted")
                    # After a jump back, each would wait for the time that it was given before.
                    for job in timers.get_jobs():
                        job.modify(next_run_time=datetime.now(UTC))
                # Apart from sending, since DBOS can take a minute to notice that the database is back.
                if self._queueing is None or self._queueing.done():
                    self._queueing = asyncio.create_task(
                        _logged(self._workflows.enqueue_due, "queue due work")
                    )
                await _logged(self._start_deliveries, "look for messages")
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._committed.wait()
        finally:
            timers.shutdown(wait=False)
            await self._end()

    async def _start_deliveries(self) -> None:
        for person in await outbox.people_waiting(self._services.database, self._services.chats):
            if person not in self._deliveries:
                self._deliveries[person] = asyncio.create_task(self._deliver(person))

    async def _deliver(self, person: str) -> None:
        try:
            await _logged(lambda: deliver(self._services, person), "send a message")
        finally:
            del self._deliveries[person]

    async def _end(self) -> None:
        """Lets sending finish first, as a message that is cut off in flight would reach Telegram twice."""
        tasks = [*self._deliveries.values(), *filter(None, [self._queueing])]
        try:
            await asyncio.wait(tasks, timeout=_LAST_SEND_SECONDS)
        finally:
            for task in tasks:
                task.cancel()

    async def _clean_up(self) -> None:
        database = self._services.database
        await _logged(lambda: people.clear_expired(database, self._services.keep_logs), "clear what expired")
        await _logged(lambda: devices.clear_expired(database), "clear unfinished pushes")
        await _logged(self._workflows.clear_ended, "clear ended workflows")


def _is_a_fault(record: logging.LogRecord) -> bool:
    """False for a timer's job that a stop has cancelled, which APScheduler reports as an error."""
    return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)


async def _logged(work: Callable[[], Awaitable[None]], what: str) -> None:
    try:
        await work()
    except Overtaken:
        await asyncio.sleep(_POLL_SECONDS)  # another process leads now, as this one is about to learn
    except Exception:
        log.exception("Could not %s; trying again shortly", what)
        await asyncio.sleep(_PAUSE_AFTER_ERROR)
