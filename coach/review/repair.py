"""Gives the judge one chance to mend the points that failed a check."""

from collections.abc import Callable
from typing import Any

from coach.lookup import Logs
from coach.models.interface import ModelError
from coach.models.metered import Metered
from coach.prompting import markup, schemas

REPAIR_TOKENS = 2800
MAX_REPAIR_BYTES = 20_000
_TURN_LENGTH = 200
_LISTS = ("observations", "story", "loose_ends", "scores")


async def repair(
    model: Metered,
    known: tuple[str, str],
    answer: schemas.Judgement,
    faults_in: Callable[[schemas.Judgement], list[str]],
    logs: Logs,
) -> schemas.Judgement:
    """Returns the answer, with each faulty point replaced by the judge's mended one if that passes.

    `known` is the rubric and the facts. The request holds only the faulty points and the turns that they
    cite, so it costs a fraction of the first. If it fails, the answer stays as it was.
    """
    points = _points_of(answer)
    faulty = [
        (part, place, faults)
        for part, listed in points.items()
        for place, point in enumerate(listed)
        if (faults := faults_in(_judgement({part: [point]})))
    ]
    if not faulty:
        return answer
    rejected = [_rejected(part, points[part][place], faults, logs) for part, place, faults in faulty]
    scales, facts = known
    room = min(model.room("judge") - markup.size(scales + facts), MAX_REPAIR_BYTES)
    parts = [facts + "".join(markup.pack(rejected, room)[0])]
    if any(part == "scores" for part, _, _ in faulty):
        parts.insert(0, scales)
    try:
        mended = _points_of(await model.ask("judge", parts, schemas.Judgement, REPAIR_TOKENS))
    except ModelError:
        return answer
    for part, place, _ in faulty:
        draft = points[part][place]
        candidates = [
            point
            for point in mended[part]
            if point not in points[part]
            and _is_same_point(point, draft)
            and not faults_in(_judgement({part: [point]}))
        ]
        points[part][place] = next(iter(candidates), draft)
    return _judgement(points)


def _points_of(answer: schemas.Judgement) -> dict[str, list[Any]]:
    """Returns the answer's points by the field that holds them, the weightiest kinds first."""
    points = {part: list(getattr(answer, part)) for part in _LISTS}
    return points | {"strength": [answer.strength] if answer.strength else []}


def _judgement(points: dict[str, list[Any]]) -> schemas.Judgement:
    strength = next(iter(points.get("strength", ())), None)
    return schemas.Judgement(strength=strength, **{part: points.get(part, []) for part in _LISTS})


def _is_same_point(mended: object, draft: object) -> bool:
    """Whether they have the same topic or criterion. Points with neither are matched by their order."""
    return all(getattr(mended, name, None) == getattr(draft, name, None) for name in ("topic", "criterion"))


def _rejected(part: str, point: Any, faults: list[str], logs: Logs) -> str:
    turns = "".join(
        markup.surroundings(
            logs, quote.session, quote.turn, quote.quote[:30], spoken=1, tools=1, size=_TURN_LENGTH
        )
        for quote in point.evidence
    )
    draft = markup.line({"faults": faults, "draft": point.model_dump()})
    return markup.wrap("rejected", draft + markup.wrap("logs", turns), part=part)
