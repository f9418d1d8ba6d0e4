"""Runs inbox events as DBOS jobs, one at a time for each person. Only ids pass through the engine."""

import asyncio
import logging
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from dbos import DBOS, SetEnqueueOptions, SetWorkflowID

from handlers.dispatch import work_off
from handlers.services import Services
from storage import inbox

log = logging.getLogger(__name__)

# Raise this when the workflow changes shape. The inbox is the truth, so stranded jobs lose nothing.
_VERSION = "1"
_QUEUE = "people"
_AT_ONCE = 32
_SETTLE_SECONDS = 0.2  # for DBOS to record that its steps have ended
_ENQUEUE_AGAIN_SECONDS = 60


class Jobs:
    def __init__(self, services: Services, home: Path) -> None:
        self._services = services
        self._run = secrets.token_hex(4)
        self._enqueued: set[str] = set()
        self._running: set[asyncio.Task[None]] = set()
        self._stopping = False
        DBOS(
            config={
                "name": "retrocoach",
                "system_database_url": _sqlite_for_jobs(home),
                "application_version": _VERSION,
                "log_level": "WARNING",
            }
        )

        @DBOS.step(name="work_off")
        async def step(person: str) -> None:
            if self._stopping:
                return
            work = asyncio.create_task(work_off(services, person))
            self._running.add(work)
            await asyncio.wait([work])
            self._running.discard(work)
            # Not raised, since DBOS would store the error unencrypted. The event stays in the inbox.
            if not work.cancelled() and (error := work.exception()):
                log.error("A job failed and will be started again", exc_info=error)

        @DBOS.workflow(name="events")
        async def workflow(person: str) -> None:
            await step(person)

        self._workflow = workflow

    async def start(self) -> None:
        DBOS.launch()
        await DBOS.register_queue_async(
            _QUEUE, worker_concurrency=_AT_ONCE, partition_concurrency=1, polling_interval_sec=0.1
        )

    async def enqueue_due(self) -> None:
        """A job works off all that is due for its person, so one too many finds nothing and ends."""
        database = self._services.database
        now = database.now()
        wanted = {
            f"{due.id:012}-{self._run}-{int(now - due.since) // _ENQUEUE_AGAIN_SECONDS}": due.person
            for due in await inbox.due(database, self._services.chats)
        }
        for job in sorted(wanted.keys() - self._enqueued):
            with SetWorkflowID(job), SetEnqueueOptions(queue_partition_key=wanted[job]):
                await DBOS.enqueue_workflow_async(_QUEUE, self._workflow, wanted[job])
        self._enqueued = set(wanted)

    async def clear_finished(self) -> None:
        finished = await DBOS.list_workflows_async(
            status=["SUCCESS", "ERROR", "CANCELLED"], load_input=False, load_output=False
        )
        await DBOS.delete_workflows_async([job.workflow_id for job in finished])

    async def interrupt(self) -> None:
        """Ends running handlers before their clients are closed under them. Their events stay due."""
        self._stopping = True
        for work in self._running:
            work.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await asyncio.sleep(_SETTLE_SECONDS)

    def stop(self) -> None:
        """Call this last: it shuts down the event loop's default executor."""
        DBOS.destroy(destroy_registry=True)


def _sqlite_for_jobs(home: Path) -> str:
    """A file of its own, in the journal mode that lets DBOS poll while it writes."""
    path = home / "jobs.db"
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    return f"sqlite:///{path}"
