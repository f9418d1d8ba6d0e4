"""A review that belongs to no retro. With no model it opens no database at all."""

from contextlib import AsyncExitStack, closing
from datetime import timedelta

from msgspec.structs import replace

from bot import wiring
from bot.settings import Settings
from bot.terminal.chat import PLATFORM
from bot.terminal.screen import Screen
from bot.terminal.sitting import DEFAULT_PROFILE
from coach.memory import Memory
from coach.models.metered import Metered
from coach.pipeline import Reviewer, Stage
from coach.review import Review
from coach_prompts.prompts import Prompts
from coach_prompts.words import Words
from storage import people
from storage.ledger import StoredLedger
from transcripts.extract import Extract
from transcripts.selection import Selection, select


async def review_once(
    settings: Settings, prompts: Prompts, extract: Extract, selection: Selection, *, cache: bool
) -> Review:
    words, screen = Words(), Screen()

    async def progress(stage: Stage, done: int, total: int) -> None:
        screen.progress(words.spans(f"progress-{stage}", done=done, total=total))

    async with AsyncExitStack() as stack:
        stack.callback(screen.end_progress)
        metered = None
        if model := await stack.enter_async_context(wiring.open_model(settings)):
            # The monthly cap and the answers are those of whoever holds retros on this machine.
            database = stack.enter_context(closing(wiring.open_database(settings)))
            await people.clear_expired(database)
            vault = await people.vault_of(database, PLATFORM, DEFAULT_PROFILE)
            people.keep(vault)
            await vault.commit()
            ledger = StoredLedger(vault, timedelta(days=settings.keep_logs_days) if cache else None)
            metered = Metered(model, prompts, ledger, wiring.caps_of(settings))
        period = replace(extract, sessions=select(extract.sessions, replace(selection, projects=())))
        return await Reviewer(words, prompts.rubric, metered, progress).review(
            period, extract.sessions, Memory()
        )
