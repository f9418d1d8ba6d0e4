"""Builds the database, the model and the handlers' services from the settings, for every command."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
import sqlalchemy as sa
from platformdirs import user_cache_path
from pydantic import HttpUrl

from bot.errors import CommandError
from bot.models import clients
from bot.models.agents import AGENTS
from bot.settings.redact_terms import read_terms
from bot.settings.schema import Settings
from coach.models.agent_command import MAX_CALLS_A_STAGE
from coach.models.interface import Model
from coach.models.metered import AnswerCache, Caps, Metered
from coach_prompts.prompts import Prompts
from coach_prompts.texts import Catalogue
from handlers.core.chat import Chat, Platform
from handlers.core.events import Identity
from handlers.core.services import Provider, Services
from storage.database import Clock, Database, NewerDatabase
from storage.keys import MasterKeyError
from storage.serving import InUse
from transcripts.limits import MB
from transcripts.scrub import Scrubber

SAMPLE_LOGS = Path(__file__).parent / "demo" / "logs" / "week1"


def now() -> datetime:
    return datetime.now(UTC)


def open_database(settings: Settings, clock: Clock = now) -> Database:
    """Opens the database, and makes or upgrades it if need be. Raises CommandError."""
    url = settings.database_url.get_secret_value() if settings.database_url else None
    try:
        return Database(settings.home, url, clock)
    except MasterKeyError as error:
        raise CommandError(f"setup-key-{error.cause}", path=str(error.path)) from None
    except OSError as error:
        raise CommandError("setup-home", path=str(settings.home), why=error.strerror or "") from None
    except InUse:
        raise CommandError("setup-older-bot-running") from None
    except NewerDatabase:
        raise CommandError("setup-database-newer") from None
    except (sa.exc.SQLAlchemyError, ImportError) as error:
        raise CommandError("setup-database", why=type(error).__name__) from None


async def refuse_unmoved(settings: Settings, database: Database) -> None:
    """Raises an error if PostgreSQL is empty while the bot's people are still in SQLite."""
    from storage.admin import moving  # slow to import, and no short command needs it

    if not database.is_sqlite and moving.has_sqlite_bot(settings.home) and await moving.is_empty(database):
        raise CommandError("setup-not-moved", path=str(settings.home / moving.SQLITE))


def load_prompts(settings: Settings) -> Prompts:
    try:
        return Prompts(settings.prompts_dir)
    except (msgspec.MsgspecError, OSError, UnicodeError) as error:
        raise CommandError("setup-rubric", why=str(error)) from None


def provider_of(settings: Settings) -> Provider:
    """Returns who sees scrubbed text, as a person is told before they consent."""
    address = clients.address(settings)
    if settings.model is None:
        return Provider()
    host = (HttpUrl(address).host or "") if address else ""
    if settings.model == "claude":
        return Provider("gateway", host) if clients.uses_gateway(settings) else Provider("claude")
    return Provider(settings.model, host)


def caps_of(settings: Settings) -> Caps:
    calls = MAX_CALLS_A_STAGE if settings.model in AGENTS else Caps.calls
    return Caps(settings.review_cap_usd, settings.monthly_cap_usd, calls)


def metered(settings: Settings, model: Model, prompts: Prompts, answers: AnswerCache) -> Metered:
    """Returns the model under the settings' spending caps."""
    return Metered(model, prompts, answers, caps_of(settings))


@asynccontextmanager
async def open_model(settings: Settings, *, own_logs: bool = False) -> AsyncIterator["clients.Client | None"]:
    """Yields the model client, or None if no model is set, and closes it afterwards.

    `own_logs` says that it will read only the logs of the person at this computer.
    """
    model = clients.make_model(settings, own_logs=own_logs)
    try:
        yield model
    finally:
        if model:
            await model.aclose()


def make_services(
    settings: Settings,
    database: Database,
    chats: Mapping[str, Chat],
    scrubber: Scrubber,
    model: Model | None,
    command: str = "/retro",
) -> Services:
    """Returns the services that need no chat platform. `command` is what texts call `/retro`."""
    return Services(
        database=database,
        chats=chats,
        catalogue=Catalogue(command=command),
        prompts=load_prompts(settings),
        scrubber=scrubber,
        sample_logs=SAMPLE_LOGS,
        model=model,
        provider=provider_of(settings) if model else Provider(),
        caps=caps_of(settings),
        keep_logs=settings.keep_logs,
        max_log_bytes=settings.most_log_mb * MB,
        max_events=settings.most_events,
    )


@asynccontextmanager
async def open_server_services(
    settings: Settings, database: Database, chats: Mapping[str, Platform]
) -> AsyncIterator[Services]:
    """Yields the services of `serve`, with the model's and GitHub's clients open."""
    from bot.github.client import make_client  # slow to import, and no short command needs it
    from bot.network.routes import is_loopback

    scrubber = Scrubber(terms=read_terms(settings.home), cache_dir=user_cache_path("retrocoach"))
    async with open_model(settings) as model, make_client(settings) as github:
        yield replace(
            make_services(settings, database, chats, scrubber, model, settings.slack_command),
            platforms=chats,
            github=github,
            admins=frozenset(Identity(*admin) for admin in settings.admin_accounts),
            public_url=settings.push_url,
            is_url_pinned=bool(settings.push_address and not settings.public_url),
            is_url_loopback=is_loopback(urlsplit(settings.push_url).hostname or ""),
            install_source=settings.install_source,
        )
