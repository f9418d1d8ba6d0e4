"""One review: signals, collectors, judge, critic. Where the model fails, the signals are reported alone."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import msgspec

from coach import process_pool
from coach.checks import figures
from coach.checks.checker import Checker
from coach.evidence import Evidence
from coach.lookup import Logs
from coach.memory import briefing, follow_up, priorities
from coach.memory.items import Memory
from coach.models.interface import CAPS, ModelError
from coach.models.metered import Metered
from coach.prompting import markup
from coach.results import MAX_OBSERVATIONS, Gap, Observation, Review, Score
from coach.review import fallback
from coach.review.advice import limit_advice
from coach.review.collectors import Collected, collect
from coach.review.critic import criticise
from coach.review.judge import JudgedPoints, judge
from coach.review.moments import keep_moments, moments_by_rules
from coach.review.reservations import judging_cost, reserve_for_judging
from coach.signals import find_occasions, rule_for
from coach.signals.occasion import Occasion
from coach.signals.steering import find_steering
from coach.week.assignment import is_housekeeping
from coach.week.values import Week
from coach_prompts.prompts import CRITERIA, Rubric
from coach_prompts.texts import Catalogue
from transcripts.extract import Extract
from transcripts.session import Session

Stage = Literal["collectors", "judge", "critic"]
Progress = Callable[[Stage, int, int], Awaitable[None]]

_SIGNAL_BYTES = 120  # what the judge is told of a signal beside its quotes
_MAX_OPENING_WORDS = 250


async def ignore_progress(*_: object) -> None:
    """A progress callback that does nothing."""


@dataclass(frozen=True)
class Reviewer:
    catalogue: Catalogue
    rubric: Rubric
    model: Metered | None
    progress: Progress = ignore_progress
    last: Review | None = None  # of the person's last retro, so that a thread can be followed across weeks

    async def review(
        self, period: Extract, context: Sequence[Session], memory: Memory, week: Week | None = None
    ) -> Review:
        """Reviews a period. It holds only the turns under review; `context` holds those sessions whole."""
        # Packed, since pickling a week would hold up the event loop ten times as long.
        under_review = {session.id: {turn.n for turn in session.turns} for session in period.sessions}
        packed = msgspec.msgpack.encode(context)
        occasions, steering = await process_pool.run(len(packed), _find_by_rules, packed, under_review)
        del packed
        # Counted as the week is, so that a person sees one number of prompts.
        worked = [s.with_turns([t for t in s.turns if not is_housekeeping(t)]) for s in period.sessions]
        review = Review(
            coverage=figures.measure_coverage(msgspec.structs.replace(period, sessions=worked)),
            shares=figures.project_shares(worked),
            signals=[occasion for occasion in occasions if occasion.slipped],
            tallies=figures.tally(occasions),
            scores=[Score(criterion) for criterion in CRITERIA],
            rubric=self.rubric.version,
            priorities=[priorities.weigh_priority(p, worked, week) for p in memory.priorities],
            steering=steering,
            week=week,
        )
        checker = Checker(Logs(context, review.zone), said=briefing.own_words(memory))
        collected = await self._collect(period, review, memory, checker)
        # A count from half of the period would pass for the whole.
        trials = collected.trials if collected and not collected.gaps else None
        review.verdicts = await follow_up.give_verdicts(memory, period.sessions, context, trials)

        judged = await self._judge(review, collected, memory, checker) if collected else None
        held_back = _adopt(judged, review) if judged else []
        # If the judge found nothing, that stands. If the checks left nothing, the rules may still speak.
        lost = any(
            dropped.what == "observation" and dropped.why != "corrected" for dropped in checker.dropped
        )
        if not judged or (lost and not review.observations):
            fallback.fill(review, occasions, memory, self.catalogue)
        limit_advice(review, memory, self.catalogue)
        # Only for its owner: a cohort's reviewer approves all that the student sees, and never saw these.
        if collected and review.week:
            review.moments = keep_moments(collected, held_back, review, memory, checker)
        elif review.week:
            review.moments = moments_by_rules(review, memory, self.catalogue)

        review.dropped = checker.dropped
        review.quotes_checked, review.quotes_dropped = checker.checked, checker.failed
        if self.model:
            review.cost = self.model.cost
        return review

    async def _collect(
        self, period: Extract, review: Review, memory: Memory, checker: Checker
    ) -> Collected | None:
        if self.model is None:
            return None
        known = briefing.for_judging(review, memory, checker.logs, self.model.room("judge"))
        signal_bytes = sum(
            markup.size(markup.line(markup.quotes(s.evidence))) + _SIGNAL_BYTES for s in review.signals
        )
        watched = [tracked for tracked in memory.accepted if not tracked.recommendation.by_rule]
        collected = await collect(
            self.model,
            self.rubric,
            period.sessions,
            watched,
            checker,
            lambda done, total: self.progress("collectors", done, total),
            partial(reserve_for_judging, self.model, markup.size(known), signal_bytes),
        )
        review.gaps += collected.gaps
        review.steering = list({piece.key: piece for piece in collected.steering + review.steering}.values())
        collected.steering = review.steering
        collected.last_retro = briefing.told_in(self.last, memory, checker.logs) if self.last else []
        return collected if collected.batches_read else None

    async def _judge(
        self, review: Review, collected: Collected, memory: Memory, checker: Checker
    ) -> JudgedPoints | None:
        assert self.model
        checker.figures = figures.figures_of(review)
        stage: Stage = "judge"
        try:
            await self.progress(stage, 0, 1)
            judged = await self._judge_within_cap(review, collected, memory, checker)
            stage = "critic"
            await self.progress(stage, 0, 1)
            judged = await criticise(self.model, self.rubric, review, judged, memory, checker)
        except ModelError as error:
            review.gaps.append(Gap(stage, error.trouble, category=error.detail.category))
            return None
        review.model = self.model.name
        return judged

    async def _judge_within_cap(
        self, review: Review, collected: Collected, memory: Memory, checker: Checker
    ) -> JudgedPoints:
        """Runs the judge. If a cap cannot pay for all moments, the later ones are reported as unread."""
        assert self.model
        while True:
            try:
                return await judge(self.model, self.rubric, review, collected, memory, checker)
            except ModelError as error:
                can_pay = await self.model.available() >= judging_cost(self.model)
                if error.trouble not in CAPS or len(collected.batches_read) < 2 or not can_pay:
                    raise
                review.gaps.append(Gap("judge", error.trouble, collected.give_up_later_half()))


def _find_by_rules(packed: bytes, under_review: dict[str, set[int]]) -> tuple[list[Occasion], list[Evidence]]:
    def is_under_review(evidence: Evidence) -> bool:
        return evidence.turn in under_review.get(evidence.session, ())

    context = msgspec.msgpack.decode(packed, type=list[Session])
    occasions = [o for o in find_occasions(context) if is_under_review(o.evidence[-1])]
    return occasions, list(filter(is_under_review, find_steering(context)))


def _adopt(judged: JudgedPoints, review: Review) -> list[Observation]:
    """Gives the review the judge's points. Returns the last observation if the opening has no room for it."""
    review.observations, held_back = judged.observations[:MAX_OBSERVATIONS], []
    if review.week and len(review.observations) == MAX_OBSERVATIONS and _words(judged) > _MAX_OPENING_WORDS:
        signal = review.observations[-1].signal
        if not (signal and rule_for(signal).always_raised):
            held_back.append(review.observations.pop())
    review.recommendations = [judged.advice[o.id] for o in review.observations if o.id in judged.advice]
    review.strength, review.story, review.loose_ends = judged.strength, judged.story, judged.loose_ends
    review.verdicts = judged.verdicts
    scored = {score.criterion: score for score in judged.scores}
    review.scores = [scored.get(score.criterion, score) for score in review.scores]
    return held_back


def _words(judged: JudgedPoints) -> int:
    """Returns about how many of the judge's words an opening would show."""
    texts = [point.text for point in (*judged.story, *judged.loose_ends, judged.strength) if point]
    for one in judged.observations[:MAX_OBSERVATIONS]:
        texts += [one.title, one.text, one.question, one.evidence[-1].quote]
        texts += [judged.advice[one.id].text] if one.id in judged.advice else []
    return sum(len(text.split()) for text in texts)
