"""Starts and stops the parts of a serving process: a gateway, a worker, or both."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Coroutine
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from filelock import FileLock, Timeout

from bot import wiring
from bot.errors import CommandError
from bot.http import health
from bot.http.listener import listening, listening_for_pushes
from bot.network.routes import is_loopback
from bot.platforms import Gateways, make_adapters
from bot.server.storage_notice import Receiver
from bot.server.tuning import tune_for_serving
from bot.settings.schema import Settings
from coach import process_pool
from handlers.core.services import Services
from scheduler.leader import Leader
from scheduler.membership import Member
from scheduler.workflows import Workflows, sqlite_for_workflows
from storage import people
from storage.database import Database, parse_url
from storage.queue import workers
from storage.serving import LOCK_FILE

log = logging.getLogger("bot.server")

_FINISH_SECONDS = 4  # for running jobs; Docker allows ten in all
_STOP_SECONDS = 20


@dataclass(frozen=True)
class Options:
    role: Literal["both", "gateway", "worker"]
    jobs: int
    takeover_seconds: float


async def serve(settings: Settings, options: Options) -> None:
    """Runs until SIGTERM or Ctrl-C. Work that is cut short stays in the inbox, for the next process."""
    this = asyncio.current_task()
    assert this
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, _stop, this)
    try:
        with suppress(asyncio.CancelledError), ExitStack() as last:
            async with AsyncExitStack() as stack:
                await _run(settings, options, stack, last)
        log.info("Stopped")
    except Timeout:
        raise CommandError("setup-already-serving", path=str(settings.home)) from None
    except workers.OtherMasterKey:
        raise CommandError("setup-key-other-replica", path=str(settings.home / "master.key")) from None


def _stop(serving: asyncio.Task[None]) -> None:
    """Cancels the serving task, and ends the process if stopping takes too long."""
    if not serving.cancelling():
        serving.cancel()
        # A thread that waits for an absent database cannot be interrupted. Nothing is lost by leaving.
        deadline = threading.Timer(_STOP_SECONDS, os._exit, [1])
        deadline.daemon = True
        deadline.start()


async def _run(settings: Settings, options: Options, stack: AsyncExitStack, last: ExitStack) -> None:
    """Starts every part, and waits until a background task ends.

    Parts stop in the reverse order: first those on `stack`, then those on `last`.
    """
    adapters = make_adapters(settings)
    database = last.enter_context(closing(wiring.open_database(settings)))
    await wiring.refuse_unmoved(settings, database)
    if database.is_sqlite:
        if options.role != "both":
            raise CommandError("setup-role-needs-postgresql")
        last.enter_context(FileLock(settings.home / LOCK_FILE, timeout=5))
    last.enter_context(process_pool.in_other_processes())
    committed = asyncio.Event()
    chats = {name: adapter.chat for name, adapter in adapters.items()}
    services = await stack.enter_async_context(wiring.open_server_services(settings, database, chats))
    services = replace(services, committed=committed.set)
    if options.role != "worker":
        # Its rules take seconds to load, and the first event has three in which to be acknowledged.
        await asyncio.to_thread(services.scrubber.warm_up)
        # Before anything is served from an older copy of the database, or from what a wrong clock wrote.
        await people.clear_expired(database, services.keep_logs)
    gateways = Gateways(adapters, Receiver(services), receiving=options.role != "worker")
    member = Member(database, may_lead=options.role != "worker", takeover_seconds=options.takeover_seconds)
    started = asyncio.Event()

    async def parts() -> dict[str, bool]:
        own = {"serving": started.is_set(), "database": member.can_write}
        return own | await gateways.connected(leading=member.leads)

    host, _, port = settings.listen.rpartition(":")
    try:
        await stack.enter_async_context(
            listening(services, host.strip("[]"), int(port), health.routes(database, parts))
        )
    except (OSError, OverflowError) as error:
        raise CommandError("setup-listen", address=settings.listen, why=type(error).__name__) from None
    if settings.push_address:
        await _listen_for_pushes(services, settings.push_address, settings.push_listen, stack)

    await member.join(alone=database.is_sqlite)
    stack.push_async_callback(member.leave)
    tasks = [_spawn(member.keep_beating(), stack), _spawn(member.keep_checking(), stack)]
    workflows = Workflows(services, member.id, _workflows_url(settings, database), options.jobs)
    last.callback(workflows.stop)
    stack.push_async_callback(gateways.stop)
    await gateways.start()
    await workflows.start(working=options.role != "gateway")
    duties = partial(_lead, services, member, workflows, gateways, committed)
    tasks.append(_spawn(member.whenever_leading(duties), stack))
    stack.push_async_callback(workflows.wind_down, _FINISH_SECONDS)
    tune_for_serving()
    started.set()
    stack.callback(started.clear)

    log.info("Connected to %s. Role: %s. Model: %s", " and ".join(adapters), options.role, services.provider)
    if settings.model is None and settings.anthropic_api_key:
        log.warning("ANTHROPIC_API_KEY is not used until RETROCOACH_MODEL=claude is set")
    ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    ended.pop().result()


async def _listen_for_pushes(
    services: Services, address: str, bind: str | None, stack: AsyncExitStack
) -> None:
    host, _, port = (bind or address).rpartition(":")
    # The name that laptops use may be a container's host's, or lead here to another of our addresses.
    bound_host = host.strip("[]") if bind or is_loopback(host) else None
    try:
        await stack.enter_async_context(listening_for_pushes(services, bound_host, int(port)))
    except OSError as error:
        raise CommandError("setup-push-listen", port=port, why=error.strerror or "") from None
    log.info("Taking pushes over TLS at %s", address)


async def _lead(
    services: Services, member: Member, workflows: Workflows, gateways: Gateways, committed: asyncio.Event
) -> None:
    database = workers.while_leading(services.database, member.id)
    async with asyncio.TaskGroup() as duties:
        duties.create_task(
            Leader(replace(services, database=database.retrying()), workflows, committed).run()
        )
        duties.create_task(gateways.lead(database))


def _workflows_url(settings: Settings, database: Database) -> str:
    if database.is_sqlite or settings.database_url is None:
        return sqlite_for_workflows(settings.home)
    return parse_url(settings.database_url.get_secret_value()).render_as_string(hide_password=False)


def _spawn(work: Coroutine[None, None, None], stack: AsyncExitStack) -> asyncio.Task[None]:
    """Starts a task, which is cancelled and awaited when `stack` unwinds to this point."""
    task = asyncio.create_task(work)
    stack.push_async_callback(asyncio.wait, [task])
    stack.callback(task.cancel)
    return task
