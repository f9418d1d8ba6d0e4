"""What a student can do in a cohort's review: see its scores, and send the reviewers a dispute or a quote."""

from coach.group_totals import Dispute
from coach.results import Review
from coach_prompts.prompts import Rubric
from coach_prompts.texts import Span
from handlers.core import withdrawal_log
from handlers.core.actions import Action
from handlers.core.context import Context
from handlers.core.events import Disputed
from handlers.core.group_events import tell_group
from handlers.core.messages import Block, Paragraph, Quote
from handlers.retro.thread import Thread
from storage.groups import groups
from storage.records.group import Sent

WHOLE_REVIEW = "0"  # in place of a point's number


def score_list(ctx: Context, rubric: Rubric, review: Review) -> list[Block]:
    """Returns the eight scores, which a student and their reviewers see alike, if a model gave them."""
    lines = [f"\n{rubric.scale(one.criterion).name}: {ctx.phrases.score(one)}" for one in review.scores]
    return [Paragraph([*ctx.paragraph("cohort-scores").spans, *map(Span, lines)])] if review.model else []


async def score_blocks(ctx: Context, key: str) -> list[Block]:
    """Returns each score with its reason, as the reviewers have it, or nothing if the review is not approved.

    The retro's own copy would miss a reviewer's later edit, and the student's corrections do not count here.
    """
    id, _, number = key.partition(":")
    group, record = await groups.record_of(ctx.services.database, id), await ctx.vault.cohort_reviews.get(key)
    if not (group and record and record.status == "approved"):
        return []
    if record.review.model is None:
        return [ctx.paragraph("scores-need-model")]
    rubric = ctx.services.prompts.rubric_to_show(ctx.catalogue.language, group.rubric)
    blocks: list[Block] = [ctx.paragraph("scores-of", name=group.name, period=group.period(int(number)).name)]
    for score in record.review.scores:
        name, level = rubric.scale(score.criterion).name, ctx.phrases.score(score)
        blocks.append(ctx.paragraph("score-line", name=name, score=level, reason=score.reason))
        blocks += [Quote(piece.quote, ctx.phrases.source(piece)) for piece in score.evidence[-1:]]
    return blocks


async def dispute(thread: Thread, action: Action) -> None:
    """Passes on only the words given here, or the reason of their correction, and shows them what went."""
    ctx, found = thread.ctx, thread.point(action.target)
    correction = ctx.memory.correction_of(found[1].id) if found else None
    retro, target = thread.retro, found[1].id if found else action.target
    unsent = retro.unsent_disputes.get(target)
    text = action.text or unsent or (correction.why if correction else "")
    cohorts = await _cohort_of(thread)
    if not (cohorts and text and (found or target == WHOLE_REVIEW)):
        thread.add("dispute-how" if cohorts else "not-a-cohort-review")
        return
    about = found[1].title if found else ctx.text("dispute-about-all")
    # Words with no number were only guessed to be for the reviewer.
    if action.text and (not found or await _needs_confirming(thread)):
        retro.unsent_disputes[target] = text
        thread.add("dispute-confirm" if found else "dispute-pass-on", name=await _name(thread), about=about)
        thread.buttons("dispute", target=target, number=found[0] if found else target)
        return
    retro.unsent_disputes.pop(target, None)
    sent = await ctx.vault.sent.get(thread.retro.cohort) or Sent()
    if not any((known.about, known.text) == (about, text) for known in sent.disputes):
        sent.disputes = [*sent.disputes, Dispute(about, text, _source_of(thread, text))]
        ctx.vault.sent.put(thread.retro.cohort, sent)
        period = int(thread.retro.cohort.partition(":")[2])
        await tell_group(ctx.vault, cohorts[0], Disputed(ctx.vault.person, period, len(sent.disputes) - 1))
    thread.add("dispute-sent", text=text, name=await _name(thread))


def _source_of(thread: Thread, text: str) -> str:
    """Returns the latest of the person's messages that holds these words."""
    lines = reversed(thread.retro.lines)
    return next((line.ref for line in lines if line.speaker == "person" and text in line.text), "")


async def offer(thread: Thread, action: Action) -> None:
    found, cohorts = thread.point(action.target), await _cohort_of(thread)
    own = [piece for piece in found[1].evidence if piece.role == "human"] if found else []
    if not (cohorts and own):
        thread.add("offer-how" if cohorts else "not-a-cohort-review")
        return
    sent = await thread.ctx.vault.sent.get(thread.retro.cohort) or Sent()
    taking_back = own[-1] in sent.quotes
    if sent.quotes:
        await withdrawal_log.record(thread.ctx, "offered_quote", thread.retro.cohort)
    sent.quotes = [] if taking_back else [own[-1]]
    thread.ctx.vault.sent.put(thread.retro.cohort, sent)
    thread.add(
        "quote-taken-back" if taking_back else "quote-offered",
        number=found[0] if found else "",
        name=await _name(thread),
    )
    thread.blocks.append(Quote(own[-1].quote, thread.ctx.catalogue.text("speaker-human")))


async def _needs_confirming(thread: Thread) -> bool:
    """Says whether a typed line could be for either of two cohorts, as it can with no threads."""
    database, person = thread.ctx.services.database, thread.ctx.vault.person
    own = await groups.members(database, person_id=person, role="member")
    return sum([len(await groups.find(database, id=member.group, kind="cohort")) for member in own]) > 1


async def _name(thread: Thread) -> str:
    group = await groups.record_of(thread.ctx.services.database, thread.retro.cohort.partition(":")[0])
    return group.name if group else ""


async def _cohort_of(thread: Thread) -> list[groups.GroupRef]:
    database, group = thread.ctx.services.database, thread.retro.cohort.partition(":")[0]
    still_in = await groups.members(database, group_id=group, person_id=thread.ctx.vault.person)
    return await groups.find(database, id=group) if still_in else []
