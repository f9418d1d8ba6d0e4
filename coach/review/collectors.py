"""Collectors: calls to the small model that read every turn of the period and return quotes to check."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo

from coach.checks.checker import Checker
from coach.evidence import Evidence
from coach.memory.follow_up import is_later
from coach.memory.items import Tracked
from coach.models import urgency
from coach.models.interface import ModelError
from coach.models.metered import Metered
from coach.prompting import batches, markup, schemas
from coach.prompting.asking import Progress, ask_all, batch_size
from coach.results import Gap, Point, Unread
from coach.review.reservations import COLLECTOR_TOKENS
from coach.verdict import Trial
from coach_prompts.prompts import Rubric
from transcripts.session import Session

# Well inside any Claude window: a small model reads a short batch more closely than a long one.
BATCH_BYTES = 120_000
# A person waits for the opening, so a week of 500 prompts is read in one round.
_AT_ONCE = 16
_AT_ONCE_IN_BULK = 8  # nobody waits, and each running request takes half a megabyte


@dataclass(frozen=True)
class Moment:
    found: schemas.Moment
    evidence: list[Evidence]


@dataclass(frozen=True)
class _BatchRead:
    span: list[Unread]
    # How many moments and pushback quotes had been collected before this batch.
    moments: int
    pushback: int


@dataclass
class Collected:
    sessions: Sequence[Session] = ()  # the period
    last_retro: Sequence[Point] = ()  # what it told them
    moments: list[Moment] = field(default_factory=list)
    pushback: list[Evidence] = field(default_factory=list)
    trials: dict[str, list[Trial]] = field(default_factory=dict)  # by recommendation id
    steering: list[Evidence] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    batches_read: list[_BatchRead] = field(default_factory=list)

    def give_up_later_half(self) -> list[Unread]:
        """Drops the moments of the later half of the batches, and returns the turns that those held."""
        half = len(self.batches_read) // 2
        later = self.batches_read[half:]
        del self.batches_read[half:], self.moments[later[0].moments :], self.pushback[later[0].pushback :]
        return [turns for batch in later for turns in batch.span]


@dataclass(frozen=True)
class _Reading:
    batch: batches.Batch
    watched: list[Tracked]
    answer: schemas.Collection


async def collect(
    model: Metered,
    rubric: Rubric,
    sessions: Sequence[Session],
    tracked: Sequence[Tracked],
    checker: Checker,
    progress: Progress,
    reserve: Callable[[list[int]], Awaitable[None]] | None = None,
) -> Collected:
    """Reads the sessions in batches. Before the first call, `reserve` is given the bytes of each."""
    zone = checker.logs.zone
    criteria = markup.data("rubric", {scale.id: scale.asks for scale in rubric.criteria})
    room = model.room("collector") - markup.size(criteria + _watch_list(tracked, zone))
    planned = await asyncio.to_thread(batches.make_batches, sessions, min(BATCH_BYTES, batch_size(room)))
    if reserve:
        await reserve([markup.size(criteria) + sum(piece.size for piece in batch) for batch in planned])

    async def ask(batch: batches.Batch) -> _Reading:
        watched = [t for t in tracked if any(is_later(piece.turn.at, t) for piece in batch)]
        parts = (criteria, _watch_list(watched, zone) + batches.render(batch, checker.logs))
        return _Reading(
            batch, watched, await model.ask("collector", parts, schemas.Collection, COLLECTOR_TOKENS)
        )

    collected = Collected(sessions)
    at_once = _AT_ONCE_IN_BULK if urgency.current.get() == urgency.Urgency.BULK else _AT_ONCE
    for batch, result in await ask_all(planned, ask, progress, at_once):
        if isinstance(result, ModelError):
            collected.gaps.append(
                Gap("collectors", result.trouble, batches.span(batch), result.detail.category)
            )
        else:
            _add_checked(result, collected, checker)
    return collected


def _watch_list(tracked: Sequence[Tracked], zone: tzinfo) -> str:
    watched = [
        {
            "number": number,
            "text": item.recommendation.text,
            "trigger": item.recommendation.trigger,
            "check": item.recommendation.check,
            "accepted": markup.when(item.at, zone),
        }
        for number, item in enumerate(tracked, 1)
    ]
    return markup.data("recommendations", watched) if watched else ""


def _add_checked(reading: _Reading, collected: Collected, checker: Checker) -> None:
    answer, own = reading.answer, {(piece.session.id, piece.turn.n) for piece in reading.batch}

    def checked(what: str, quotes: Sequence[schemas.Quote]) -> list[Evidence]:
        evidence = checker.evidence(what, quotes) or []
        # The lead-in belongs to another batch, or to an earlier retro.
        return evidence if any((piece.session, piece.turn) in own for piece in evidence) else []

    before = (len(collected.moments), len(collected.pushback))
    collected.batches_read.append(_BatchRead(batches.span(reading.batch), *before))
    collected.moments += [
        Moment(m, found) for m in answer.moments if (found := checked("moment", m.evidence))
    ]
    for quote in answer.pushback:
        collected.pushback += [piece for piece in checked("moment", [quote]) if piece.role == "human"]
    for quote in answer.steering:
        collected.steering += checked("moment", [quote])
    for trial in answer.trials:
        if 1 <= trial.recommendation <= len(reading.watched):
            trials = collected.trials.setdefault(reading.watched[trial.recommendation - 1].id, [])
            found = checked("verdict", trial.evidence)
            if found and not any(found[-1].key == known.evidence[-1].key for known in trials):
                trials.append(Trial(trial.applied, found))
