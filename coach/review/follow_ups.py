"""The judge's say on the habits that only a model can count.

A collector sees one part of the week and is a small model, so it misses occasions and stretches others.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from coach.checks.checker import Checker
from coach.memory.follow_up import is_later
from coach.memory.items import Memory, Tracked
from coach.prompting import markup, schemas
from coach.verdict import Account, Trial, Verdict
from transcripts.session import Turn

_SHOWN = (8, 4, 2, 1)  # of a habit's occasions, the first to fit; the facts have the count


def describe(verdicts: Sequence[Verdict], memory: Memory, checker: Checker, room: int) -> str:
    """Returns each such habit with the latest occasions that the collectors found, as a part of a prompt.

    If they do not fit in `room`, it returns none, and the collectors' counts stand.
    """
    described = (_habits(verdicts, memory, checker, shown) for shown in _SHOWN)
    return next((text for text in described if markup.size(text) <= room), "")


def _habits(verdicts: Sequence[Verdict], memory: Memory, checker: Checker, shown: int) -> str:
    habits = [
        {
            "number": place + 1,
            "text": verdict.text,
            "trigger": tracked.recommendation.trigger,
            "check": tracked.recommendation.check,
            "accepted": markup.when(tracked.at, checker.logs.zone),
            "found": [
                {"applied": trial.applied, "evidence": markup.quotes(trial.evidence)}
                for trial in verdict.trials[-shown:]
            ],
        }
        for place, verdict, tracked in _counted_by_model(verdicts, memory)
    ]
    return markup.data("recommendations", habits) if habits else ""


def apply(
    answers: Sequence[schemas.FollowUp],
    verdicts: Sequence[Verdict],
    turns: Sequence[Turn],
    memory: Memory,
    checker: Checker,
) -> list[Verdict]:
    """Returns the verdicts with the judge's corrections, and with its account of each if that passes.

    Both must rest on `turns`, since an earlier retro has counted what came before them.
    """
    result, by_number = list(verdicts), {answer.recommendation: answer for answer in answers}
    for place, verdict, tracked in _counted_by_model(verdicts, memory):
        if (answer := by_number.get(place + 1)) is None:
            continue
        trials = {trial.evidence[-1].key: trial for trial in verdict.trials}
        countable = {turn.key for turn in turns if is_later(turn.at, tracked)}
        for occasion in answer.corrections:
            evidence = checker.evidence("verdict", [occasion.quote])
            if evidence and evidence[0].key in countable:
                trials.pop(evidence[0].key, None)
                if occasion.habit != "no_occasion":
                    was_tried = occasion.habit != "not_applied"
                    trials[evidence[0].key] = Trial(was_tried, evidence, in_part=occasion.habit == "partly")
        in_order = sorted(trials.values(), key=lambda trial: trial.evidence[-1].at or tracked.at)
        result[place] = replace(verdict, trials=in_order, blind=None if in_order else verdict.blind)
        told = answer.account if in_order else None
        evidence = checker.claim("verdict", told.evidence, told.text) if told else None
        if told and evidence and any(piece.key in countable for piece in evidence):
            result[place].account = Account(told.text.strip(), evidence)
    return result


def _counted_by_model(verdicts: Sequence[Verdict], memory: Memory) -> Iterator[tuple[int, Verdict, Tracked]]:
    for place, verdict in enumerate(verdicts):
        tracked = memory.tracking(verdict.recommendation)
        if tracked and not verdict.counted_by and verdict.blind in (None, "unchecked"):
            yield place, verdict, tracked
