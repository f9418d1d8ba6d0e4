"""Slack retries an event for five minutes. After a longer outage, the bot reads what it missed."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta

from bot.slack.gateway import SlackGateway
from handlers.desk import profile_in
from storage import outbox, people, workers
from storage.database import Database

log = logging.getLogger(__name__)

CHECK_SECONDS = 30
_OUTAGE_SECONDS = 240


async def bridge_outages(gateway: SlackGateway, database: Database) -> None:
    """The mark needs both Slack and the database, so it tells when an outage of either began."""
    while True:
        try:
            while not await gateway.is_connected():  # noqa: ASYNC110 (the SDK has no event for it)
                await asyncio.sleep(1)
            last = await workers.last_connected(database, "slack") or database.now()
            if database.now() - last > _OUTAGE_SECONDS:
                await _catch_up(gateway, database, datetime.fromtimestamp(last, UTC))
            await workers.mark_connected(database, "slack", database.now())
        except Exception as error:
            log.warning("Could not look for missed messages (%s); trying again shortly", type(error).__name__)
        await asyncio.sleep(CHECK_SECONDS)


async def _catch_up(gateway: SlackGateway, database: Database, last_connected: datetime) -> None:
    # A dead socket is not noticed at once. What was already taken in is known by its key.
    since = last_connected - timedelta(seconds=2 * CHECK_SECONDS)
    for account in await people.accounts_on(database, "slack"):
        vault = await people.vault_of(database, "slack", account)
        thread = await outbox.ref_of(vault, (await profile_in(vault)).latest_retro or "")
        await gateway.catch_up(account, since, [thread] if thread else [])
