"""The bot as a long-running process."""

import asyncio
import logging
import secrets
import signal
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from dataclasses import replace
from functools import partial

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from bot import wiring
from bot.github.client import make_client
from bot.http.listener import listening
from bot.platforms import SETUP_ERRORS, make_edges
from bot.settings import Settings, SetupError
from bot.slack.gateway import SlackGateway
from bot.slack.outages import bridge_outages
from handlers.events import Identity
from handlers.intake import receive
from scheduler.jobs import Jobs
from scheduler.runner import Runner
from transcripts.scrub import Scrubber

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    """Until SIGTERM or Ctrl-C. Work that is cut short is in the inbox, and goes on at the next start."""
    this = asyncio.current_task()
    assert this
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, this.cancel)
    try:
        with suppress(asyncio.CancelledError), ExitStack() as last:
            async with AsyncExitStack() as stack:
                await _run(settings, stack, last)
    except Timeout:
        raise SetupError("setup-already-serving", path=str(settings.home)) from None
    except SETUP_ERRORS as error:
        raise SetupError("setup-platform", why=str(error)) from None


async def _run(settings: Settings, stack: AsyncExitStack, last: ExitStack) -> None:
    """What is put on `last` is closed after all that is on `stack`."""
    edges = make_edges(settings)
    database = last.enter_context(closing(wiring.open_database(settings)))
    last.enter_context(FileLock(settings.home / "serve.lock", timeout=5))
    terms = [term.strip() for term in settings.redact.split(",") if term.strip()]
    scrubber = Scrubber(terms=terms, cache_dir=user_cache_path("retrocoach"))
    # Its rules take seconds to load, and the first event has three in which to be acknowledged.
    await asyncio.to_thread(scrubber.text, secrets.token_urlsafe(48))
    model = await stack.enter_async_context(wiring.open_model(settings))
    chats, committed = {name: edge.chat for name, edge in edges.items()}, asyncio.Event()
    services = replace(
        wiring.make_services(settings, database, chats, scrubber, model, settings.slack_command),
        platforms=chats,
        github=await stack.enter_async_context(make_client(settings)),
        admins=frozenset(
            Identity(*admin.strip().split(":")) for admin in settings.admins.split(",") if admin.strip()
        ),
        public_url=str(settings.public_url or f"http://{settings.listen}").rstrip("/"),
        committed=committed.set,
    )
    host, _, port = settings.listen.rpartition(":")
    try:
        await stack.enter_async_context(listening(services, host.strip("[]"), int(port)))
    except (OSError, OverflowError) as error:
        raise SetupError("setup-listen", address=settings.listen, why=type(error).__name__) from None

    gateways = [edge.gateway(partial(receive, services)) for edge in edges.values()]
    jobs = Jobs(services, settings.home)
    last.callback(jobs.stop)
    for gateway in gateways:
        stack.push_async_callback(gateway.stop)
        await gateway.start()
    await jobs.start()
    stack.push_async_callback(jobs.interrupt)
    log.info("Connected to %s. Model: %s", " and ".join(edges), services.provider)
    if settings.model is None and settings.anthropic_api_key:
        log.warning("ANTHROPIC_API_KEY is not used until RETROCOACH_MODEL=claude is set")
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(Runner(services, jobs, committed).run())
        for gateway in gateways:
            if isinstance(gateway, SlackGateway):
                tasks.create_task(bridge_outages(gateway, database, settings.home / "slack.connected"))
