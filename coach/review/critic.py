"""The critic reads each point beside the turns that it cites. What it does not pass, nobody sees."""

import asyncio

from msgspec.structs import replace

from coach.checks.checker import Checker
from coach.evidence import Evidence
from coach.memory import briefing
from coach.memory.items import Memory
from coach.models.interface import CAPS, TRANSIENT_ERRORS, ModelError
from coach.models.metered import Metered
from coach.prompting import markup, schemas
from coach.results import Fault, Observation, Point, Recommendation, Review, Score
from coach.review.judge import JudgedPoints, as_recommendation
from coach.review.reservations import CRITIC_TOKENS, MIN_ANSWER_TOKENS
from coach.verdict import Account, Verdict
from coach_prompts.prompts import Rubric

# The turns around a quote: how many spoken ones and tool calls on each side, and how long each may be.
_AROUND_OBSERVATION, _AROUND_OTHERS = (2, 4, 700), (1, 1, 300)
_MAX_TURNS_OF_A_SCORE = 2  # that are shown among their neighbours; all of its quotes are listed
# How often a group of points that failed is halved. Less often for a cut-off, which is paid for in full.
_MAX_HALVINGS = {"refused": 4, "too_long": 4, "cut_off": 2} | dict.fromkeys(CAPS, 4)


async def criticise(
    model: Metered, rubric: Rubric, review: Review, judged: JudgedPoints, memory: Memory, checker: Checker
) -> JudgedPoints:
    """Returns the points that the critic passes, some of them reworded."""
    known = briefing.for_judging(review, memory, checker.logs, model.room("critic"))
    room = model.room("critic") - markup.size(known)

    def point(name: str, evidence: list[Evidence], **said: object) -> str:
        spoken, tools, length = _AROUND_OBSERVATION if said.keys() & {"question", "habit"} else _AROUND_OTHERS
        letters = max(min(length, room // (12 * len(evidence))), 100)
        turns = "".join(
            markup.surroundings(
                checker.logs, piece.session, piece.turn, piece.quote, spoken=spoken, tools=tools, size=letters
            )
            for piece in (evidence[-_MAX_TURNS_OF_A_SCORE:] if "score" in said else evidence)
        )
        claim = markup.line({**said, "evidence": markup.quotes(evidence)})
        return markup.wrap("point", claim + markup.wrap("logs", turns), name=name)

    observations = {f"observation-{n}": observation for n, observation in enumerate(judged.observations, 1)}
    points = [
        point(name, o.evidence, title=o.title, text=o.text, question=o.question, advice=_advice(judged, o))
        for name, o in observations.items()
    ]
    story = {f"story-{n}": line for n, line in enumerate(judged.story, 1)}
    loose_ends = {f"loose-end-{n}": end for n, end in enumerate(judged.loose_ends, 1)}
    points += [point(name, each.evidence, text=each.text) for name, each in (story | loose_ends).items()]
    verdicts = {f"follow-up-{n}": verdict for n, verdict in enumerate(judged.verdicts, 1)}
    points += [
        point(name, verdict.account.evidence, habit=verdict.text, text=verdict.account.text)
        for name, verdict in verdicts.items()
        if verdict.account
    ]
    if judged.strength:
        points.append(point("strength", judged.strength.evidence, text=judged.strength.text))
    for score in judged.scores:
        anchors = rubric.scale(score.criterion).anchors
        points.append(
            point(score.criterion, score.evidence, score=score.score, text=score.reason, anchors=anchors)
        )
    groups = await asyncio.gather(
        *(_ask_or_halve(model, known, group) for group in markup.pack(points, room))
    )
    answers = [answer for group in groups for answer in group]
    by_name = {
        r.point: r for answer in answers if isinstance(answer, schemas.Critique) for r in answer.rulings
    }
    if points and not by_name:
        raise next((answer for answer in answers if isinstance(answer, ModelError)), ModelError("malformed"))
    rulings = _Rulings(by_name, checker)

    passed = JudgedPoints(
        [], {}, judged.strength and rulings.passage("strength", "strength", judged.strength), []
    )
    passed.story = [p for name, line in story.items() if (p := rulings.passage(name, "story", line))]
    passed.loose_ends = [
        p for name, end in loose_ends.items() if (p := rulings.passage(name, "loose_end", end))
    ]
    for name, observation in observations.items():
        if kept := rulings.observation(name, observation):
            passed.observations.append(kept)
            if advice := rulings.advice(name, kept, judged.advice.get(kept.id)):
                passed.advice[kept.id] = advice
    passed.scores = [scored for score in judged.scores if (scored := rulings.score(score))]
    passed.verdicts = [rulings.verdict(name, verdict) for name, verdict in verdicts.items()]
    return _without_corrected(passed, review, memory)


async def _ask_or_halve(
    model: Metered, known: str, points: list[str], halvings: int = 0
) -> list[schemas.Critique | ModelError]:
    """Asks about the points, or about each half in turn, so that a failure costs as few as it can.

    An outage is raised, since the whole review is then tried again later.
    """
    try:
        parts = [known + "".join(points)]
        return [await model.ask("critic", parts, schemas.Critique, CRITIC_TOKENS, MIN_ANSWER_TOKENS)]
    except ModelError as error:
        if error.trouble in TRANSIENT_ERRORS:
            raise
        # That category is about the request itself, whichever points it holds.
        of_the_request = error.detail.category == "reasoning_extraction"
        if len(points) == 1 or of_the_request or halvings >= _MAX_HALVINGS.get(error.trouble, 0):
            return [error]
    middle = len(points) // 2
    first = await _ask_or_halve(model, known, points[:middle], halvings + 1)
    return first + await _ask_or_halve(model, known, points[middle:], halvings + 1)


def _without_corrected(judged: JudgedPoints, review: Review, memory: Memory) -> JudgedPoints:
    """Drops what the person has corrected. It comes last, since a rewrite can bring such a point back."""
    judged.observations = [
        observation for observation in judged.observations if not memory.corrects(observation)
    ]
    judged.scores = [score for score in judged.scores if score.criterion not in memory.unscored_in(review)]
    return judged


def _advice(judged: JudgedPoints, observation: Observation) -> dict[str, str] | None:
    advice = judged.advice.get(observation.id)
    if advice is None:
        return None
    return {
        "text": advice.text,
        "trigger": advice.trigger,
        "check": advice.check,
        "suggested": advice.suggested,
    }


class _Rulings:
    """Applies the critic's rulings. Each method returns its point as passed or rewritten, or None."""

    def __init__(self, rulings: dict[str, schemas.Ruling], checker: Checker) -> None:
        self._rulings, self._checker = rulings, checker

    def observation(self, name: str, observation: Observation) -> Observation | None:
        wording = schemas.Wording(
            title=observation.title, text=observation.text, question=observation.question
        )
        passed = self._wording(name, "observation", wording, observation.evidence)
        if passed is None:
            return None
        title, question = passed.title or wording.title, passed.question or wording.question
        return replace(observation, title=title, text=passed.text, question=question)

    def advice(
        self, name: str, observation: Observation, advice: Recommendation | None
    ) -> Recommendation | None:
        ruling = self._rulings[name]
        if ruling.better_advice and self._checker.advice(ruling.better_advice, observation.evidence):
            return as_recommendation(ruling.better_advice, observation.evidence, observation)
        if advice and not ruling.would_apply_advice:
            self._checker.drop("recommendation", "critic")
            return None
        return advice

    def passage(self, name: str, what: str, point: Point) -> Point | None:
        passed = self._wording(name, what, _text_only(point.text), point.evidence)
        return Point(passed.text, point.evidence) if passed else None

    def verdict(self, name: str, verdict: Verdict) -> Verdict:
        """An account that is failed takes along the occasions that it cites, and the verdict stays."""
        if (account := verdict.account) is None:
            return verdict
        if passed := self._wording(name, "verdict", _text_only(account.text), account.evidence):
            return replace(verdict, account=Account(passed.text, account.evidence))
        # An account tells of the credit first, so without a ruling that would leave only the slips.
        cited = {piece.key for piece in account.evidence if name in self._rulings}
        trials = [trial for trial in verdict.trials if trial.evidence[-1].key not in cited]
        return replace(verdict, account=None, trials=trials, blind=None if trials else "unchecked")

    def score(self, score: Score) -> Score | None:
        passed = self._wording(score.criterion, "score", _text_only(score.reason), score.evidence)
        if passed is None:
            return None
        ruling = self._rulings[score.criterion]
        # A new level comes with its own reason, or the two would disagree.
        moved = ruling.rewrite is not None and ruling.better_score in range(5)
        return replace(score, reason=passed.text, score=ruling.better_score if moved else score.score)

    def _wording(
        self, name: str, what: str, wording: schemas.Wording, evidence: list[Evidence]
    ) -> schemas.Wording | None:
        ruling = self._rulings.get(name)
        if ruling is None:
            self._checker.drop(what, "unruled")
            return None
        if ruling.steered or ruling.already_corrected:
            why: Fault = "corrected" if ruling.already_corrected else "critic"
            self._checker.drop(what, why, Point(wording.text, evidence))
            return None
        is_sound = ruling.evidence_shows_it and not ruling.leans_on_the_unseen
        if (new := ruling.rewrite) and new.text.strip():
            # A sound point outlives a faulty rewrite, unless that was the reason for another score.
            original = wording if is_sound and ruling.better_score is None else None
            checker = self._checker.for_trial() if original else self._checker
            return new if checker.passes(what, evidence, new.title, new.text, new.question) else original
        if is_sound:
            return wording
        self._checker.drop(what, "critic", Point(wording.text, evidence))
        return None


def _text_only(text: str) -> schemas.Wording:
    return schemas.Wording(title="", text=text, question="")
