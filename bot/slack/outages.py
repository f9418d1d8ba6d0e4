"""Slack retries an event for five minutes. After a longer outage, the bot reads what it missed."""

import asyncio
import logging
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.slack.gateway import SlackGateway
from handlers.desk import profile_in
from storage import outbox, people
from storage.database import Database

log = logging.getLogger(__name__)

_CHECK_SECONDS = 30
_OUTAGE_SECONDS = 240


async def bridge_outages(gateway: SlackGateway, database: Database, heartbeat: Path) -> None:
    """`heartbeat` is touched while connected, so its time tells when an outage began."""
    while True:
        try:
            while not await gateway.is_connected():  # noqa: ASYNC110 (the SDK has no event for it)
                await asyncio.sleep(1)
            last = heartbeat.stat().st_mtime if heartbeat.exists() else time.time()
            if time.time() - last > _OUTAGE_SECONDS:
                await _catch_up(gateway, database, datetime.fromtimestamp(last, UTC))
            heartbeat.touch()
        except Exception:
            log.exception("Could not catch up after an outage; trying again shortly")
        await asyncio.sleep(_CHECK_SECONDS)


async def _catch_up(gateway: SlackGateway, database: Database, last_connected: datetime) -> None:
    # A dead socket is not noticed at once. What was already taken in is known by its key.
    since = last_connected - timedelta(seconds=2 * _CHECK_SECONDS)
    for account in await people.accounts_on(database, "slack"):
        vault = await people.vault_of(database, "slack", account)
        thread = await outbox.ref_of(vault, (await profile_in(vault)).latest_retro or "")
        await gateway.catch_up(account, since, [thread] if thread else [])
