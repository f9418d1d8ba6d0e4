"""Makes the draft review of a submission, in its student's own queue."""

from coach.memory import follow_up, habits
from coach.memory.items import Memory, Tracked
from coach.results import Review
from coach.review.assignment import without_assignment
from coach.review.pipeline import Reviewer
from handlers.account import consent
from handlers.core import tasks
from handlers.core.context import Context
from handlers.core.events import DraftDue, DraftReady
from handlers.core.group_events import tell_group
from storage import logs
from storage.groups import groups
from storage.groups.groups import key_of
from storage.records.group import CohortReview
from transcripts.extract import Extract

_MAX_FOLLOWED = 4


async def make_draft(ctx: Context, due: DraftDue) -> None:
    """Reviews a submission, with this cohort's earlier advice and none of the student's own memory."""
    services, vault, key = ctx.services, ctx.vault, key_of(due.group, due.period)
    group, submission = await groups.record_of(services.database, due.group), await vault.submissions.get(key)
    if not (group and submission and group.period(due.period).is_past) or await vault.cohort_reviews.has(key):
        return

    has_consent = consent.is_given(services, ctx.profile)

    async def make_review() -> Review:
        given = await logs.read(vault, submission.uploads)
        sessions = without_assignment(given, group.period(due.period).assignment)
        catalogue = services.catalogue.in_language(group.language or ctx.profile.language)
        model = services.metered(vault) if has_consent else None
        reviewer = Reviewer(catalogue, services.prompts.rubric_named(group.rubric), model)
        memory = Memory(tracked=await _earlier_advice(ctx, due), language=group.language)
        period = Extract(sessions=sessions, skipped=submission.skipped)
        return await reviewer.review(period, sessions, memory)

    inputs = ([upload.id for upload in submission.uploads], has_consent)
    review = await tasks.compute(ctx, make_review, Review, inputs=inputs)
    if await groups.members(services.database, group_id=due.group, person_id=vault.person):
        vault.cohort_reviews.put(key, CohortReview(review=review))
    for group_ref in await groups.find(services.database, id=due.group):
        await tell_group(vault, group_ref, DraftReady(due.period))


async def _earlier_advice(ctx: Context, due: DraftDue) -> list[Tracked]:
    """Returns the advice of earlier periods that is still followed, by the weekly rules."""
    memory = Memory()
    for number in range(1, due.period):
        earlier = await ctx.vault.cohort_reviews.get(key_of(due.group, number))
        if earlier and earlier.approved_at:
            follow_up.record_outcomes(memory, earlier.review, str(number), f"{number:04}")
            memory.tracked += [
                Tracked(
                    id=advice.id,
                    at=earlier.approved_at,
                    retro="",
                    recommendation=advice,
                    status="accepted",
                    before=habits.rate_in(earlier.review, advice.signal),
                )
                for advice in earlier.review.recommendations
            ]
    return memory.accepted[-_MAX_FOLLOWED:]
