"""Slack retries an event for five minutes. After a longer outage, the bot reads what it missed.

New messages come first. Looking for deletions and edits reads every thread, so it goes on in the
background. Each has a mark in the database, by the system clock, as it is compared with Slack's timestamps.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable
from datetime import UTC, datetime, timedelta

from bot.slack.gateway import SlackGateway
from bot.slack.missing import Missing, ask_about
from coach_prompts.texts import Catalogue
from handlers.privacy.held_messages import held_messages
from storage import people
from storage.database import Database, is_outage
from storage.queue import inbox, workers

log = logging.getLogger(__name__)

MESSAGES_MARK = "slack"  # until then, every new message is stored
CHANGES_MARK = "slack-changes"  # until then, every deletion and edit is
_FIRST_MARK = "slack-first"  # since then, every message that was taken in is known by its key
CHECK_SECONDS = 30
_OUTAGE_SECONDS = 240
_MAX_ROUNDS = 20
# A dead socket is not noticed at once, and clocks differ. What was already taken in is known by its key.
_MARGIN = timedelta(minutes=1)
_MARGIN_FOR_EDITS = timedelta(days=1)
_LONG_AGO = datetime.fromtimestamp(0, UTC)


async def catch_up_after_outages(gateway: SlackGateway, database: Database) -> None:
    """Runs until cancelled. Writing a mark needs Slack and the database, so a gap shows either's outage."""
    changes = _ChangeCheck(gateway, database)
    try:
        while True:
            try:
                while not await gateway.is_connected():  # noqa: ASYNC110 (the SDK has no event for it)
                    await asyncio.sleep(1)
                await _check_once(gateway, database, changes)
            except Exception as error:
                why = type(error).__name__
                log.warning("Could not look for missed messages (%s); trying again shortly", why)
            await asyncio.sleep(CHECK_SECONDS)
    finally:
        changes.cancel()


async def _check_once(gateway: SlackGateway, database: Database, changes: "_ChangeCheck") -> None:
    heard = await workers.last_connected(database, MESSAGES_MARK)
    checked = await workers.last_connected(database, CHANGES_MARK)
    was_away = heard is None or _is_in_future(heard) or time.time() - heard > _OUTAGE_SECONDS
    if heard is None:  # as after a restore: the messages that are missing here were answered already
        await workers.mark_connected(database, _FIRST_MARK, time.time())
    elif was_away:
        await _catch_up(gateway, database, heard)
    # The marks also differ when a process was stopped in the middle of the check.
    if was_away or (checked != heard and not changes.has_begun):
        await changes.begin(checked)
    now = time.time()
    await workers.mark_connected(database, MESSAGES_MARK, now)
    if changes.advance():
        await workers.mark_connected(database, CHANGES_MARK, now)


def _is_in_future(mark: float) -> bool:
    """Whether the mark was written by a clock that was ahead. It then tells nothing of the outage."""
    return mark > time.time() + _MARGIN.total_seconds()


async def _catch_up(gateway: SlackGateway, database: Database, heard: float) -> None:
    since, back_at = datetime.fromtimestamp(heard, UTC) - _MARGIN, None
    if _is_in_future(heard):
        back_at = datetime.now(UTC) - _MARGIN
        since = back_at - people.EVENT_KEYS_KEPT
    first = await workers.last_connected(database, _FIRST_MARK)
    if first is not None and first <= min(heard, time.time()):  # else its clock was ahead
        since = max(since, datetime.fromtimestamp(first, UTC))

    async def on(account: str) -> bool:
        # Someone who was erased meanwhile is not to be made again.
        is_known = await people.is_known(database, "slack", account)
        return not is_known or await gateway.catch_up(account, since, back_at)

    behind = await people.accounts_on(database, "slack")
    for _ in range(_MAX_ROUNDS):
        behind = [account for account in behind if not await _succeeds(on(account))]
        if not behind:
            return
        await asyncio.sleep(CHECK_SECONDS)
        if not await gateway.is_connected():
            raise ConnectionError  # the mark stays, so this outage and the last are read as one
    log.error("Could not read what %d people wrote during the outage.", len(behind))


class _ChangeCheck:
    """Looks for deletions and edits in everyone's chat, and tries each again until it could be read."""

    def __init__(self, gateway: SlackGateway, database: Database) -> None:
        self._gateway, self._database = gateway, database
        self._unchecked: set[str] = set()
        self._since = _LONG_AGO
        self._round: asyncio.Task[None] | None = None
        self.has_begun = False

    async def begin(self, checked: float | None) -> None:
        self._since = _LONG_AGO
        if checked is not None and not _is_in_future(checked):
            self._since = datetime.fromtimestamp(checked, UTC) - _MARGIN_FOR_EDITS
        self._unchecked |= set(await people.accounts_on(self._database, "slack"))
        self.has_begun = True

    def advance(self) -> bool:
        """Starts another round if one is needed and none is running. Returns whether everyone is checked."""
        if self._round and not self._round.done():
            return False
        self._round = asyncio.create_task(self._check_all()) if self._unchecked else None
        return self._round is None

    def cancel(self) -> None:
        if self._round:
            self._round.cancel()

    async def _check_all(self) -> None:
        for account in list(self._unchecked):
            # Removed first, so that an outage during their check adds them again.
            self._unchecked.remove(account)
            try:
                is_checked = await _succeeds(self._check(account))
            except Exception:  # the database is away, which the caller's loop reports
                is_checked = False
            if not is_checked:
                self._unchecked.add(account)

    async def _check(self, account: str) -> bool:
        if not await people.is_known(self._database, "slack", account):
            return True
        vault = await people.vault_of(self._database, "slack", account)
        if await inbox.next_for(vault):
            return False  # that message is not held yet, and may have been deleted too
        doubtful: set[Missing] = set()
        if not await self._gateway.catch_up_on_changes(
            account, await held_messages(vault), self._since, doubtful
        ):
            return False
        await ask_about(vault, account, doubtful, Catalogue(command=self._gateway.command))
        return True


async def _succeeds(catching_up: Awaitable[bool]) -> bool:
    """Returns whether it worked. A failure with one person is logged, and holds up nobody else."""
    try:
        return await catching_up
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("Could not catch up on one person")
        return False
