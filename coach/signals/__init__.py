"""Moments that rules find and count, with no model. docs/signals.md lists the kinds."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import get_args

from msgspec import structs

from coach.signals.dialogue import Dialogue
from coach.signals.occasion import Kind, Occasion
from coach.signals.rule import Rule
from transcripts.session import Session


@cache
def rule_for(kind: Kind) -> Rule:
    """Returns the kind's rule, from the module of its name."""
    rule: Rule = import_module(f"{__name__}.{kind}").RULE
    return rule


def find_occasions(sessions: Sequence[Session]) -> list[Occasion]:
    """Returns every occasion, kind by kind. Those with `slipped` set are the signals."""
    dialogues = [Dialogue(session) for session in sessions]
    found = (_with_history(list(rule_for(kind).find(dialogues))) for kind in get_args(Kind))
    return _discount_overlaps([one for occasions in found for one in occasions])


def _with_history(occasions: list[Occasion]) -> list[Occasion]:
    """Gives each of one kind's occasions the counts of those at earlier times."""
    all_times = sorted(at for one in occasions if (at := one.evidence[-1].at))
    signal_times = sorted(at for one in occasions if one.slipped and (at := one.evidence[-1].at))
    return [
        structs.replace(
            one, signals_before=bisect_left(signal_times, at), occasions_before=bisect_left(all_times, at)
        )
        if (at := one.evidence[-1].at)
        else one
        for one in occasions
    ]


def _discount_overlaps(occasions: list[Occasion]) -> list[Occasion]:
    """Halves the weight of all but the weightiest of the signals that end on one turn.

    A signal that is only a lead is never shown, so it takes nothing from one that can be.
    """
    weightiest: dict[tuple[str, int], Occasion] = {}
    signals = (one for one in occasions if one.slipped)
    for signal in sorted(signals, key=lambda one: (rule_for(one.kind).lead_only, -one.weight)):
        weightiest.setdefault(_last_turn(signal), signal)
    return [
        structs.replace(one, weight=one.weight / 2)
        if one.slipped and weightiest[_last_turn(one)] is not one
        else one
        for one in occasions
    ]


def _last_turn(occasion: Occasion) -> tuple[str, int]:
    return occasion.evidence[-1].session, occasion.evidence[-1].turn
