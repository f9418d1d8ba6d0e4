"""Compares the advice and priorities that the person chose last time with what they did afterwards."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Literal

import msgspec
from msgspec.structs import replace

from coach import process_pool
from coach.memory import habits
from coach.memory.items import Count, Memory, OpenQuestion, Tracked
from coach.rates import Rate
from coach.results import Observation, Review, Score, make_id
from coach.signals import rule_for
from coach.signals.occasion import Kind, Occasion
from coach.verdict import NO_COUNT, Trial, Verdict, holds
from transcripts.session import Session

WEEKS_TO_RETIRE = 2
WEEKS_TO_QUESTION = 3
DAYS_A_QUESTION_STAYS_OPEN = 35
MAX_TIME_BEFORE = timedelta(weeks=4)  # how far back from its acceptance a habit is counted


def is_later(at: datetime | None, tracked: Tracked) -> bool:
    """Whether a turn came after the advice was accepted. One without a time never counts."""
    return at is not None and at > tracked.at


async def give_verdicts(
    memory: Memory,
    sessions: Sequence[Session],
    context: Sequence[Session],
    collected: Mapping[str, list[Trial]] | None,
) -> list[Verdict]:
    """Returns a verdict on each accepted recommendation.

    `sessions` has the turns under review, and `context` those sessions whole, with earlier ones.
    `collected` is None where no model has read the period. It holds an empty list for advice whose every
    occasion failed the quote check.
    """
    accepted = memory.accepted
    of_habits = []
    if kinds := {kind for tracked in accepted if (kind := _counted_by(tracked))}:
        packed = msgspec.msgpack.encode(context)
        of_habits = await process_pool.run(len(packed), habits.find_occasions, packed, kinds)
    return [_give_verdict(tracked, memory, sessions, of_habits, collected) for tracked in accepted]


def _counted_by(tracked: Tracked) -> Kind | None:
    """Returns the kind whose habit this advice is, if code can count that."""
    advice = tracked.recommendation
    return advice.signal if advice.by_rule and habits.can_see(advice.signal) else None


def _give_verdict(
    tracked: Tracked,
    memory: Memory,
    sessions: Sequence[Session],
    of_habits: Sequence[Occasion],
    collected: Mapping[str, list[Trial]] | None,
) -> Verdict:
    advice = tracked.recommendation
    earlier = [count for count in tracked.counts.values() if count.change is not None]
    verdict = Verdict(
        recommendation=tracked.id,
        text=advice.text,
        trials=[],
        before=NO_COUNT,
        earlier_retros=sum((count.rate for count in earlier), NO_COUNT),
        earlier_set_aside=sum(count.set_aside for count in earlier),
        line=tracked.line,
    )
    later = {(s.id, turn.n) for s in sessions for turn in s.turns if is_later(turn.at, tracked)}
    if not later:
        verdict.blind = "nothing_later"
    elif kind := _counted_by(tracked):
        own = [occasion for occasion in of_habits if occasion.kind == kind]
        now = [o for o in own if (o.evidence[-1].session, o.evidence[-1].turn) in later]
        now.sort(key=lambda occasion: occasion.evidence[-1].at or tracked.at)
        verdict.counted_by, verdict.before = kind, _rate_before(tracked, own, memory)
        verdict.trials = [Trial(not o.slipped, o.evidence) for o in _uncorrected(now, memory)]
        verdict.set_aside = len(now) - len(verdict.trials)
    elif collected is not None and not advice.by_rule:
        verdict.trials = [t for t in collected.get(tracked.id, []) if is_later(t.evidence[-1].at, tracked)]
        verdict.blind = "unchecked" if collected.get(tracked.id) == [] else None
    else:
        verdict.blind = "cannot_see" if advice.signal and not habits.can_see(advice.signal) else "needs_model"
    return verdict


def _rate_before(tracked: Tracked, occasions: Sequence[Occasion], memory: Memory) -> Rate:
    """Returns how often the habit was kept before the advice. The stored count serves once logs are gone."""
    start = tracked.at - MAX_TIME_BEFORE
    before = [o for o in occasions if (at := o.evidence[-1].at) and start <= at <= tracked.at]
    if len(before) < tracked.before.total:
        return tracked.before
    counted = _uncorrected(before, memory)
    return Rate(sum(not occasion.slipped for occasion in counted), len(counted))


def _uncorrected(occasions: Sequence[Occasion], memory: Memory) -> list[Occasion]:
    return [occasion for occasion in occasions if not (occasion.slipped and memory.corrects(occasion))]


def record_outcomes(memory: Memory, review: Review, retro: str, week: str) -> None:
    """Stores the verdicts' counts, retires habits that hold, and stops repeating advice that is not taken."""
    for verdict in standing(review, memory).verdicts:
        tracked = memory.tracking(verdict.recommendation)
        if tracked is None or tracked.status == "declined":
            continue
        now = verdict.now
        tracked.counts[retro] = Count(
            week, now.hits, now.total, verdict.change, verdict.set_aside, verdict.in_part
        )
        if verdict.before and verdict.before.total:
            tracked.before = verdict.before
        is_in_place = verdict.rests_on_line and verdict.line and verdict.line.found
        tracked.status = "retired" if is_in_place else _status_after(tracked.weeks)


def _status_after(weeks: Sequence[Count]) -> Literal["accepted", "retired", "questioned"]:
    # Weeks in which an earlier version counted signals do not make a run with those that count the habit.
    weeks = [week for week in weeks if week.change is not None] or weeks
    in_full = [Rate(week.applied - week.in_part, week.total) for week in weeks]
    if len(weeks) >= WEEKS_TO_RETIRE and all(map(holds, in_full[-WEEKS_TO_RETIRE:])):
        return "retired"
    no_better = [not week.applied or week.change == "none" for week in weeks[-WEEKS_TO_QUESTION:]]
    return "questioned" if sum(no_better) == WEEKS_TO_QUESTION else "accepted"


def carry_over(memory: Memory, review: Review, retro: str, week: str, now: datetime) -> list[OpenQuestion]:
    """Updates the memory with a new review. Returns the open questions that were not recalled before."""
    record_outcomes(memory, review, retro, week)
    weighed = {weighed.priority for weighed in review.priorities if weighed.shares}
    for priority in memory.priorities:
        if priority.id in weighed:
            priority.checked_in = week
    # A week with no new secret says nothing of the one that is still live.
    settled = {t.kind for t in review.tallies if not t.signals and not rule_for(t.kind).always_raised}
    memory.proposed_facts = [
        fact
        for fact in memory.proposed_facts
        if not fact.retro or (now - fact.at).days < DAYS_A_QUESTION_STAYS_OPEN
    ]
    memory.questions = [
        question
        for question in memory.questions
        if question.retro != retro
        and question.signal not in settled
        and (now - question.at).days < DAYS_A_QUESTION_STAYS_OPEN
    ]
    earlier = {question.topic: question for question in memory.questions}
    for observation in review.observations:
        if raised := earlier.pop(observation.topic, None):
            if _is_same_matter(raised, observation):
                observation.first_raised = raised.seen_at or raised.at
            raised.raised_again_in = list(dict.fromkeys([*raised.raised_again_in, retro]))
            continue
        memory.questions.append(open_question(observation, retro, now, by_rule=review.model is None))
    # What became a recommendation is followed by its verdict.
    answered = {tracked.recommendation.observation for tracked in memory.tracked}
    still_open = [
        question
        for question in earlier.values()
        if question.id.removeprefix("open-") not in answered
        and question.reminded_in in (None, retro)
        and _is_unsettled(question, review, memory)
        and not question.raised_again_in
    ]
    for question in still_open:
        question.reminded_in = retro
    return still_open


def _is_unsettled(question: OpenQuestion, review: Review, memory: Memory) -> bool:
    """Whether there is reason to recall it. A habit that these logs do not show again is let go."""
    if question.noted or not question.title or is_incident(question):  # the notes' own question has no title
        return True
    rule = rule_for(question.signal) if question.signal else None
    again = seen_again(question, review, memory)
    return rule is not None and not rule.over_when_it_ends and len(again) >= rule.min_signals


def is_incident(question: OpenQuestion) -> bool:
    """Whether it is about one event whose outcome no later log need show, such as a pasted secret."""
    return question.signal in ("secret_pasted", "question_left_hanging")


def seen_again(question: OpenQuestion, review: Review, memory: Memory) -> list[Occasion]:
    """Returns the review's signals of the habit that the question is about, if its rule is reliable."""
    if not (question.by_rule and question.signal) or is_incident(question):
        return []
    if rule_for(question.signal).lead_only:
        return []
    of_its_kind = (signal for signal in review.signals if signal.kind == question.signal)
    return [one for one in of_its_kind if _is_same_matter(question, one) and not memory.corrects(one)]


def _is_same_matter(question: OpenQuestion, found: Observation | Occasion) -> bool:
    """Whether a point of the question's kind is about the same thing. Another instruction is not."""
    keys = {piece.key for piece in question.evidence}
    return question.signal != "repeated_instruction" or any(piece.key in keys for piece in found.evidence)


def open_question(observation: Observation, retro: str, at: datetime, *, by_rule: bool) -> OpenQuestion:
    return OpenQuestion(
        id=f"open-{observation.id}",
        at=at,
        retro=retro,
        topic=observation.topic,
        title=observation.title,
        question=observation.question,
        signal=observation.signal,
        evidence=observation.evidence,
        by_rule=by_rule,
    )


def reopen(memory: Memory, review: Review, observation: str, retro: str, at: datetime) -> None:
    """Brings back the open question of one of the review's observations."""
    for found in review.numbered.values():
        if found.id == observation and not any(
            question.topic == found.topic for question in memory.questions
        ):
            memory.questions.append(open_question(found, retro, at, by_rule=review.model is None))


def standing(review: Review, memory: Memory) -> Review:
    """Returns the review with corrections applied. The stored one stays whole, so they can be undone."""
    return replace(
        review,
        story=[point for point in review.story if not memory.disputes(point.evidence)],
        loose_ends=[point for point in review.loose_ends if not memory.disputes(point.evidence)],
        strength=None if review.strength and memory.disputes(review.strength.evidence) else review.strength,
        scores=[
            Score(score.criterion, reopened=True)
            if memory.disputes(score.evidence) or score.criterion in memory.unscored_in(review)
            else score
            for score in review.scores
        ],
        verdicts=[_recount(verdict, memory) for verdict in review.verdicts],
    )


def as_observation(verdict: Verdict) -> Observation:
    """Returns a verdict as an observation of its slips, so that it can be shown and corrected."""
    slips = [trial.evidence[-1] for trial in verdict.trials if not trial.applied]
    evidence = slips or verdict.example
    return Observation(
        id=make_id(verdict.recommendation, *(piece.key for piece in evidence)),
        topic=verdict.counted_by or verdict.text,
        title=verdict.text,
        text="",
        question="",
        evidence=evidence,
        signal=verdict.counted_by,
    )


def _recount(verdict: Verdict, memory: Memory) -> Verdict:
    tracked = memory.tracking(verdict.recommendation)
    facts = memory.facts_about(tracked) if tracked else []
    # A fact removes the good occasions with the bad, or it would turn the verdict into "heard".
    seen = [t for t in verdict.trials if not any(fact.holds_in(t.evidence) for fact in facts)]
    trials = [t for t in seen if t.applied or not memory.disputes(t.evidence)]
    set_aside = verdict.set_aside + len(verdict.trials) - len(trials)
    # The count from before takes in the project that a fact is about, so it no longer compares.
    before = NO_COUNT if facts and verdict.before else verdict.before
    account = verdict.account
    if account and (len(trials) < len(verdict.trials) or memory.disputes(account.evidence)):
        account = None
    return replace(verdict, trials=trials, set_aside=set_aside, before=before, account=account)
