"""Chooses which other moments a review keeps, for its discussion and its notes."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import cast, get_args

from coach.checks.checker import Checker
from coach.memory.items import Memory
from coach.results import Moment, Observation, Review
from coach.review.collectors import Collected
from coach.signals import rule_for
from coach.signals.occasion import Kind
from coach_prompts.texts import Catalogue

MAX_MOMENTS = 24
MAX_NOTE_LENGTH = 400
MIN_WEIGHT = 0.2  # lower than for an observation, since the person asks for these
# A retro is the only place where these come up, so they go first and get half of the places.
_UNSETTLED = ("put_off", "circling")


def keep_moments(
    collected: Collected, held_back: Sequence[Observation], review: Review, memory: Memory, checker: Checker
) -> list[Moment]:
    """Returns moments of every kind that no observation tells of, the latest of each kind first.

    Observations that were held back lead. A person may be shown the notes, so those pass the checks too.
    """
    first = [
        Moment(
            f"{o.title.rstrip('.')}. {o.text}", o.evidence, kind=o.signal or "other", criterion=o.criterion
        )
        for o in held_back
    ]
    told = {piece.key for observation in (*review.observations, *held_back) for piece in observation.evidence}
    told |= {piece.key for piece in collected.steering}
    # What the critic found false must not come back in a collector's words.
    told |= {piece.key for dropped in checker.dropped if dropped.point for piece in dropped.point.evidence}
    told |= {piece.key for piece in review.strength.evidence} if review.strength else set()
    by_kind: dict[str, list[Moment]] = {}
    for each in reversed(collected.moments):
        moment = Moment(
            each.found.note.strip(), each.evidence[-2:], kind=each.found.about, criterion=each.found.criterion
        )
        keys = {piece.key for piece in moment.evidence}
        if not 0 < len(moment.text) <= MAX_NOTE_LENGTH or keys & told or not still_stands(moment, memory):
            continue
        kept = by_kind.setdefault(moment.kind, [])
        if len(kept) < MAX_MOMENTS and checker.for_trial().passes("moment", moment.evidence, moment.text):
            kept.append(moment)
            told |= keys
    unsettled = _in_turn([by_kind.pop(kind, []) for kind in _UNSETTLED])
    themes, half = by_kind.pop("theme", []), MAX_MOMENTS // 2  # the story has told of the themes
    return [*first, *unsettled[:half], *_in_turn([*by_kind.values(), unsettled[half:]]), *themes][
        :MAX_MOMENTS
    ]


def moments_by_rules(review: Review, memory: Memory, catalogue: Catalogue) -> list[Moment]:
    """Returns the weightiest signal of each reliable kind that no observation or verdict tells of."""
    told = {observation.signal for observation in review.observations}
    told |= {verdict.counted_by for verdict in review.verdicts if verdict.trials}
    counts = {counted.kind: counted.signals for counted in review.tallies}
    moments = []
    for signal in sorted(review.signals, key=lambda signal: -signal.weight):
        rule = rule_for(signal.kind)
        if signal.kind in told or rule.lead_only or signal.weight < MIN_WEIGHT or memory.silences(signal):
            continue
        told.add(signal.kind)
        name = catalogue.text(f"signal-{signal.kind}-name")
        text = catalogue.text("moment-by-rule", name=name, count=counts[signal.kind])
        moments.append(Moment(text, signal.evidence[-2:], kind=signal.kind, criterion=rule.criterion))
    return moments


def still_stands(moment: Moment, memory: Memory) -> bool:
    """Whether the person has neither corrected its turns nor ruled out its kind."""
    as_observation = Observation(
        id="",
        topic=moment.kind,
        title="",
        text=moment.text,
        question="",
        evidence=moment.evidence,
        signal=cast(Kind, moment.kind) if moment.kind in get_args(Kind) else None,
        criterion=moment.criterion,
    )
    return not (memory.disputes(moment.evidence) or memory.silences(as_observation))


def _in_turn(lists: Sequence[list[Moment]]) -> list[Moment]:
    """Returns the first of each list, then the second of each, and so on."""
    return [moment for moment in chain.from_iterable(zip_longest(*lists)) if moment]
