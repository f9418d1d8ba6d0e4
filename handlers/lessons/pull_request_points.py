"""A pull request's findings as the points of a retro, so that they can be discussed and corrected.

Of the pull request itself, such a retro keeps only the quotes and where each is from.
"""

from collections.abc import Sequence

from coach.evidence import Evidence
from coach.lessons.finding import Lesson
from coach.pull_request.retro import Outcome
from coach.results import Coverage, Observation, Review, make_id
from handlers.core.context import Context
from handlers.lessons.commands import MAX_IN_CHAT
from reports.pull_request import PullRequestPhrases
from storage.lessons import keep_ledger, ledger_in
from storage.records.retro import PullRequestOrigin, Retro


def of_lesson(ctx: Context, lesson: Lesson) -> Observation:
    finding = lesson.finding
    return Observation(
        id=make_id("pull_request", finding.id),
        topic=finding.theme,
        title=finding.title,
        text=finding.what,
        question=ctx.text("pr-point-question"),
        evidence=list(dict.fromkeys([*finding.evidence, *lesson.evidence])),
    )


def of_comment(ctx: Context, piece: Evidence) -> Observation:
    id = make_id("pull_request", piece.key)
    title, question = ctx.text("pr-point-raised"), ctx.text("pr-point-question")
    return Observation(
        id=id, topic=f"comment_{id}", title=title, text="", question=question, evidence=[piece]
    )


def points_of(ctx: Context, outcome: Outcome) -> list[Observation]:
    """Returns the lessons that the chat shows, or if no model has answered, what reviewers raised."""
    if outcome.answered:
        return [of_lesson(ctx, lesson) for lesson in outcome.routed.proposed[:MAX_IN_CHAT]]
    points = (of_comment(ctx, piece) for piece in outcome.caught)
    return [point for point in points if not ctx.memory.corrects(point)][:MAX_IN_CHAT]


def as_retro(ctx: Context, id: str, phrases: PullRequestPhrases, points: Sequence[Observation]) -> Retro:
    outcome = phrases.outcome
    cited = [piece for point in points for piece in point.evidence]
    places = {
        PullRequestOrigin.address_of(piece): phrases.source(piece)
        for piece in cited
        if (piece.session, piece.turn) in outcome.sources.places
    }
    review = Review(
        coverage=Coverage(sessions=0, prompts=0, projects=1),
        shares=[],
        signals=[],
        tallies=[],
        scores=[],
        rubric="",
        observations=list(points),
        model=ctx.services.provider.kind if outcome.answered else None,
    )
    origin = PullRequestOrigin(outcome.pull.id, str(outcome.pull.address), outcome.sources.project, places)
    return Retro(
        id=id,
        opened_at=ctx.now,
        active_at=ctx.now,
        reviewed_at=ctx.now,
        week=ctx.week,
        state="open",
        asked=False,
        uploads=[],
        review=review,
        pull_request=origin,
    )


async def recount(ctx: Context, retro: Retro, point: Observation) -> None:
    """Makes the pull request count towards the point's theme only while the point stands."""
    if (origin := retro.pull_request) is None:
        return
    ledger = await ledger_in(ctx.vault)
    if (theme := ledger.find(point.topic, [origin.project])) and origin.id in ledger.units:
        (theme.hits.discard if ctx.memory.correction_of(point.id) else theme.hits.add)(origin.id)
        keep_ledger(ctx.vault, ledger)
