"""The bot as a long-running process."""

import asyncio
import logging
import secrets
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import replace
from functools import partial

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from bot import wiring
from bot.http.listener import listening
from bot.settings import Settings, SetupError
from bot.slack.chat import SlackChat, make_client
from bot.slack.gateway import SlackGateway, SlackSetupError
from bot.slack.outages import bridge_outages
from handlers.intake import receive
from handlers.services import Services
from scheduler.jobs import Jobs
from scheduler.runner import Runner
from storage.database import Database
from transcripts.scrub import Scrubber

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    """Until SIGTERM or Ctrl-C. Work that is cut short is in the inbox, and goes on at the next start."""
    if not (settings.slack_bot_token and settings.slack_app_token):
        raise SetupError("setup-no-platform")
    this = asyncio.current_task()
    assert this
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, this.cancel)
    with closing(wiring.open_database(settings)) as database, suppress(asyncio.CancelledError):
        try:
            with FileLock(settings.home / "serve.lock", timeout=5):
                await _run(settings, database)
        except Timeout:
            raise SetupError("setup-already-serving", path=str(settings.home)) from None
        except SlackSetupError as error:
            raise SetupError("setup-platform", why=str(error)) from None


async def _run(settings: Settings, database: Database) -> None:
    assert settings.slack_bot_token and settings.slack_app_token
    terms = [term.strip() for term in settings.redact.split(",") if term.strip()]
    scrubber = Scrubber(terms=terms, cache_dir=user_cache_path("retrocoach"))
    # Its rules take seconds to load, and the first event has three in which to be acknowledged.
    await asyncio.to_thread(scrubber.text, secrets.token_urlsafe(48))
    api_url = str(settings.slack_api_url).rstrip("/") + "/" if settings.slack_api_url else None
    client = make_client(settings.slack_bot_token.get_secret_value().strip(), api_url)
    committed = asyncio.Event()
    jobs = None
    try:
        async with wiring.open_model(settings) as model:
            chats = {"slack": SlackChat(client)}
            services = wiring.make_services(
                settings, database, chats, scrubber, model, settings.slack_command
            )
            public_url = str(settings.public_url or f"http://{settings.listen}").rstrip("/")
            services = replace(services, platforms=chats, public_url=public_url, committed=committed.set)
            gateway = SlackGateway(
                client,
                settings.slack_app_token.get_secret_value(),
                partial(receive, services),
                settings.slack_command,
            )
            jobs = Jobs(services, settings.home)
            await jobs.start()
            try:
                await gateway.start()
                log.info("Connected to Slack. Model: %s", services.provider)
                if settings.model is None and settings.anthropic_api_key:
                    log.warning("ANTHROPIC_API_KEY is not used until RETROCOACH_MODEL=claude is set")
                async with _listening(services, settings.listen), asyncio.TaskGroup() as tasks:
                    tasks.create_task(Runner(services, jobs, committed).run())
                    tasks.create_task(bridge_outages(gateway, database, settings.home / "slack.connected"))
            finally:
                await gateway.stop()
                await jobs.interrupt()
    finally:
        if jobs:
            jobs.stop()


@asynccontextmanager
async def _listening(services: Services, address: str) -> AsyncIterator[None]:
    host, _, port = address.rpartition(":")
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(listening(services, host.strip("[]"), int(port)))
        except (OSError, OverflowError) as error:
            raise SetupError("setup-listen", address=address, why=type(error).__name__) from None
        yield
