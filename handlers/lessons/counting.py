"""Counts each retro's sessions for the ledger of lessons, and tells the person what has changed."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace

from msgspec import Struct

from coach.lessons.ledger import LessonLedger, Standing, Theme
from coach.lessons.study import LessonFinder
from coach.models.metered import Metered
from coach.results import Review
from handlers.core import tasks
from handlers.core.context import Context
from handlers.core.messages import Block, Paragraph
from reports.lessons import LessonPhrases
from storage import logs
from storage.lessons import keep_ledger, ledger_in
from transcripts.session import Session

_MAX_NEWS = 2
_TRENDS_BY_URGENCY = ("persists", "dropped", "unclear", "too_early")


class _Counted(Struct):
    ledger: LessonLedger
    news: list[Block]


async def count_by_rules(ctx: Context, ledger: LessonLedger, sessions: Sequence[Session]) -> list[Block]:
    """Updates `ledger`, and returns the news for the opening."""
    await asyncio.to_thread(finder(ctx, ledger, None).count_by_rules, sessions)
    return _news(ctx, ledger, sessions, from_model=False)


def projects_for_model(ctx: Context, ledger: LessonLedger, review: Review) -> set[str]:
    """Returns the review's projects with a lesson that only a model can count."""
    projects = {share.project for share in review.shares}
    return set(filter(ledger.needs_a_model, projects)) if ctx.services.model else set()


async def count_by_model(ctx: Context, retro_id: str) -> None:
    """Has the model count the retro's sessions after its opening, with what the review left of its cap."""
    retro, ledger, services = await ctx.vault.retros.get(retro_id), await ledger_in(ctx.vault), ctx.services
    if not (retro and retro.review and (projects := projects_for_model(ctx, ledger, retro.review))):
        return
    left = replace(services.caps, review=max(services.caps.review - retro.review.cost.usd, 0))

    async def count() -> _Counted:
        covered = set(await ctx.vault.covered.get(retro_id) or ())
        # Each is read whole, or its earlier part would pass for free of mistakes.
        held = await held_sessions(ctx, projects)
        if not (sessions := [one for one in held if any(turn.key in covered for turn in one.turns)]):
            return _Counted(ledger, [])
        model = replace(services, caps=left).metered(ctx.vault)
        trouble = await finder(ctx, ledger, model).count_by_model(sessions)
        news = _news(ctx, ledger, sessions, from_model=True)
        if trouble:
            news.append(ctx.aside("ledger-uncounted", trouble=ctx.phrases.trouble(trouble)))
        return _Counted(ledger, news)

    counted = await tasks.compute(ctx, count, _Counted, inputs=ledger)
    keep_ledger(ctx.vault, counted.ledger)
    if counted.news:
        ctx.say(*counted.news, thread=retro_id)


async def held_sessions(ctx: Context, projects: Collection[str] | None = None) -> list[Session]:
    """Returns the person's private sessions, or those of these projects."""
    return await logs.read(ctx.vault, await logs.private_uploads(ctx.vault), projects)


def finder(ctx: Context, ledger: LessonLedger, model: Metered | None) -> LessonFinder:
    return LessonFinder(
        ctx.catalogue, ctx.services.scrubber, model, ledger, ctx.memory, zone=ctx.phrases.zone
    )


def _news(
    ctx: Context, ledger: LessonLedger, sessions: Sequence[Session], *, from_model: bool
) -> list[Block]:
    """Returns the lessons whose standing has changed or that were broken again, and marks them as told."""
    projects, ids = [session.project for session in sessions], {session.id for session in sessions}

    def is_news(theme: Theme, standing: Standing) -> bool:
        if from_model != (theme.read_by == "model" and standing.source == "session"):
            return False
        trend, week = ledger.mentioned.get(theme.id + standing.source, (None, None))
        broken_again = standing.trend == "persists" and bool(theme.hits & ids)
        # An opening that is made again in the same week must say the same.
        return bool(standing.after.total) and (trend != standing.trend or week == ctx.week or broken_again)

    news = [
        (theme, standing)
        for theme in ledger.themes
        if theme.covers(projects)
        for standing in ledger.standings(theme)
        if is_news(theme, standing)
    ]
    news.sort(key=lambda pair: _TRENDS_BY_URGENCY.index(pair[1].trend))
    del news[_MAX_NEWS:]
    ledger.mentioned |= {theme.id + each.source: (each.trend, ctx.week) for theme, each in news}
    return [Paragraph(LessonPhrases(ctx.phrases).in_short(standing)) for _, standing in news]
