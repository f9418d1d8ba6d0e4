"""A review that belongs to no retro. With no model it opens no database at all."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from msgspec.structs import replace

from bot import wiring
from bot.settings.schema import Settings
from bot.terminal.profiles import DEFAULT_PROFILE, open_profile
from bot.terminal.screen import Screen
from coach.memory.items import Memory
from coach.models.interface import Model
from coach.models.metered import AnswerCache
from coach.results import Review
from coach.review.pipeline import Reviewer, Stage
from coach.week.counting import count_week
from coach_prompts.prompts import Prompts
from coach_prompts.texts import Catalogue
from storage.model_cache import StoredAnswerCache
from transcripts.extract import Extract
from transcripts.selection import Selection, select


async def review_once(
    settings: Settings,
    prompts: Prompts,
    extract: Extract,
    selection: Selection,
    *,
    cache: bool,
    time_zone: str | None = None,
) -> Review:
    """Reviews the selected turns. Only someone's own review is given a `time_zone`, and counts their week."""
    catalogue, screen = Catalogue(), Screen()

    async def progress(stage: Stage, done: int, total: int) -> None:
        screen.progress(catalogue.spans(f"progress-{stage}", done=done, total=total))

    try:
        async with open_model_and_cache(settings, cache=cache, own_logs=bool(time_zone)) as opened:
            metered = None
            if opened:
                model, answers = opened
                metered = wiring.metered(settings, model, prompts, answers)
            reviewer = Reviewer(catalogue, prompts.rubric, metered, progress)
            return await review_selected(reviewer, extract, selection, time_zone)
    finally:
        screen.end_progress()


async def review_selected(
    reviewer: Reviewer, extract: Extract, selection: Selection, time_zone: str | None
) -> Review:
    period = replace(extract, sessions=select(extract.sessions, replace(selection, projects=())))
    week = count_week(period.sessions, extract.sessions, time_zone) if time_zone else None
    return await reviewer.review(period, extract.sessions, Memory(), week)


@asynccontextmanager
async def open_model_and_cache(
    settings: Settings, *, cache: bool, own_logs: bool = False
) -> AsyncIterator[tuple[Model, AnswerCache] | None]:
    """Yields the model and its answer cache, or None with no model.

    The cached answers and the month's spending are those of the default profile.
    """
    async with wiring.open_model(settings, own_logs=own_logs) as model:
        if model is None:
            yield None
            return
        with closing(wiring.open_database(settings)) as database:
            vault = await open_profile(settings, database, DEFAULT_PROFILE)
            yield model, StoredAnswerCache(vault, settings.keep_logs if cache else None)
