"""Moments that rules find and count, with no model. docs/signals.md says what each kind counts."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import structs

from coach.signals import (
    context_overflow,
    failure_loop,
    interruption,
    no_way_back,
    pushback,
    question_left_hanging,
    rejected_action,
    repeated_instruction,
    secret_pasted,
    silent_fix,
    token_waste,
    unverified_ship,
)
from coach.signals.dialogue import Dialogue
from coach.signals.occasion import Occasion
from transcripts.session import Session

__all__ = ["find_occasions"]

Rule = Callable[[Sequence[Dialogue]], Iterable[Occasion]]


def _each(find: Callable[[Dialogue], Iterable[Occasion]]) -> Rule:
    return lambda dialogues: (occasion for dialogue in dialogues for occasion in find(dialogue))


_RULES: list[Rule] = [
    _each(pushback.find),
    repeated_instruction.find,
    _each(interruption.find),
    _each(rejected_action.find),
    _each(silent_fix.find),
    _each(question_left_hanging.find),
    _each(failure_loop.find),
    unverified_ship.find,
    _each(no_way_back.find),
    _each(secret_pasted.find),
    _each(context_overflow.find),
    _each(token_waste.find),
]


def find_occasions(sessions: Sequence[Session]) -> list[Occasion]:
    """Every occasion, kind by kind. Those with `slipped` set are the signals."""
    dialogues = [Dialogue(session) for session in sessions]
    return _one_lead_a_moment([occasion for rule in _RULES for occasion in rule(dialogues)])


def _one_lead_a_moment(occasions: list[Occasion]) -> list[Occasion]:
    """One prompt can end signals of several kinds. All count, but only the weightiest keeps its weight."""
    leads: dict[tuple[str, int], Occasion] = {}
    for signal in sorted((one for one in occasions if one.slipped), key=lambda one: -one.weight):
        leads.setdefault(_moment(signal), signal)
    return [
        structs.replace(one, weight=one.weight / 2) if one.slipped and leads[_moment(one)] is not one else one
        for one in occasions
    ]


def _moment(occasion: Occasion) -> tuple[str, int]:
    return occasion.evidence[-1].session, occasion.evidence[-1].turn
