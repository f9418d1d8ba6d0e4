"""The judge turns checked moments into observations, scores and advice."""

import asyncio
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from coach.checks.checker import Checker
from coach.evidence import Evidence
from coach.lookup import excerpt
from coach.memory import briefing
from coach.memory.items import Memory
from coach.models.interface import CAPS, TRANSIENT_ERRORS, ModelError
from coach.models.metered import Metered
from coach.prompting import markup, own_prompts, schemas
from coach.results import Observation, Point, Recommendation, Review, Score, make_id
from coach.review import follow_ups
from coach.review.collectors import BATCH_BYTES, Collected
from coach.review.repair import repair
from coach.review.reservations import ANSWER_TOKENS, MIN_ANSWER_TOKENS, reserve_for_judging
from coach.signals.occasion import Occasion
from coach.verdict import Verdict
from coach_prompts.prompts import Rubric

MAX_MOMENT_BYTES = 300_000
MAX_CANDIDATES = 4
# The facts have each rule's count, and the collectors bring its telling cases, so examples are enough.
MAX_SIGNALS_OF_A_KIND, MAX_PUSHBACK_QUOTES = 5, 10
MAX_STORY_LINES = 4  # the first is the headline
MAX_LOOSE_ENDS = 2
_SERIOUS_WEIGHT = 0.5


@dataclass
class JudgedPoints:
    """The judge's points that passed the checker. The critic takes and returns these."""

    observations: list[Observation]
    advice: dict[str, Recommendation]  # by observation id
    strength: Point | None
    scores: list[Score]
    story: list[Point] = field(default_factory=list)
    loose_ends: list[Point] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)


async def judge(
    model: Metered, rubric: Rubric, review: Review, collected: Collected, memory: Memory, checker: Checker
) -> JudgedPoints:
    room = model.room("judge")
    scales = _scales(rubric, memory, room // 2)
    known = briefing.for_judging(review, memory, checker.logs, room)
    signals = [signal for signal in review.signals if not memory.silences(signal)]
    lines = _moment_lines(_weightiest(signals), collected, memory, review)
    known += follow_ups.describe(review.verdicts, memory, checker, room // 5)
    pleas = {piece.key for piece in collected.steering}
    if review.week:
        left = room - markup.size(scales + known)  # of which the moments get half at least
        known += own_prompts.render(collected.sessions, pleas, review.zone, min(room // 4, left // 2))
    answer = await _ask(model, scales, known, lines, len(collected.batches_read))
    # A judge may find nothing to raise. One that also has no score, beside a serious signal, has not looked.
    serious = any(
        signal.weight >= _SERIOUS_WEIGHT and not memory.silences(signal) for signal in review.signals
    )
    if serious and not (answer.observations or any(score.score is not None for score in answer.scores)):
        raise ModelError("malformed")
    answer_checker = _AnswerChecker(review, collected, memory, checker)
    facts = briefing.facts_and_memory(review, memory, room)
    mended = await repair(model, (scales, facts), answer, answer_checker.faults_in, checker.logs)
    judged = answer_checker.read(mended)
    turns = [turn for session in collected.sessions for turn in session.turns if turn.key not in pleas]
    judged.verdicts = follow_ups.apply(answer.follow_ups, review.verdicts, turns, memory, checker)
    return judged


def _scales(rubric: Rubric, memory: Memory, room: int) -> str:
    """Returns the rubric. If its anchors do not fit, only the critic holds the scores against them."""
    scales = [scale for scale in rubric.criteria if scale.id not in memory.muted]
    whole = markup.data("rubric", scales)
    return whole if markup.size(whole) <= room else markup.data("rubric", {s.id: s.asks for s in scales})


async def _ask(model: Metered, scales: str, known: str, lines: list[str], batches: int) -> schemas.Judgement:
    """Asks the judge. If the request, the answer or the cost is too large, asks once more for less."""

    async def sifted(lines: list[str], max_bytes: int) -> list[str]:
        room = min(model.room("judge") - markup.size(scales + known), max_bytes)
        try:
            return await _sift(model, lines, room)
        except ModelError as error:
            can_give_up_a_batch = error.trouble in CAPS and batches > 1
            if can_give_up_a_batch or error.trouble in TRANSIENT_ERRORS or room <= 0:
                raise
        # Without the sifter, every other moment has to do.
        while sum(map(markup.size, lines)) > room:
            lines = lines[1::2]
        return lines

    async def ask(lines: list[str], max_tokens: int, ending: str = "") -> schemas.Judgement:
        parts = (scales, known + markup.wrap("moments", "\n" + "".join(lines)) + ending)
        return await model.ask("judge", parts, schemas.Judgement, max_tokens, MIN_ANSWER_TOKENS)

    lines = await sifted(lines, MAX_MOMENT_BYTES)
    size = sum(map(markup.size, lines))
    try:
        return await ask(lines, ANSWER_TOKENS)
    except ModelError as error:
        if error.trouble not in ("too_long", "cut_off", *CAPS):
            raise
        trouble = error.trouble
    await reserve_for_judging(model, markup.size(known), size)
    if trouble == "too_long":
        return await ask(await sifted(lines, size // 2), ANSWER_TOKENS)
    # A cap refuses the doubled limit after a cut-off, yet may pay for a part of it.
    max_tokens = ANSWER_TOKENS * 2 if trouble in CAPS else ANSWER_TOKENS
    return await ask(await sifted(lines, MAX_MOMENT_BYTES), max_tokens, markup.data("brief", True))


def as_recommendation(
    advice: schemas.Advice, evidence: list[Evidence], observation: Observation | None = None
) -> Recommendation:
    return Recommendation(
        id=make_id("advice", advice.text, evidence[-1].key),
        text=advice.text,
        trigger=advice.trigger,
        check=advice.check,
        suggested=" ".join(advice.suggested.split()),
        evidence=evidence,
        observation=observation.id if observation else None,
        signal=observation.signal if observation else None,
    )


def _weightiest(signals: Sequence[Occasion]) -> list[Occasion]:
    """Returns the weightiest few signals of each kind."""
    by_kind: dict[str, list[Occasion]] = {}
    for signal in sorted(signals, key=lambda signal: -signal.weight):
        by_kind.setdefault(signal.kind, []).append(signal)
    return [signal for own in by_kind.values() for signal in own[:MAX_SIGNALS_OF_A_KIND]]


def _moment_lines(
    signals: Sequence[Occasion], collected: Collected, memory: Memory, review: Review
) -> list[str]:
    """Returns a line for each moment, in time order. Fields with their usual value are left out."""
    usual = {
        "project": review.shares[0].project if review.shares else None,
        "reads_as": "neutral",
        "times": 1,
    }

    def line(evidence: Sequence[Evidence], **about: object) -> tuple[float, str]:
        last = evidence[-1]
        about |= {"at": markup.when(last.at, review.zone), "project": last.project}
        stated = {name: value for name, value in about.items() if value not in (None, usual.get(name))}
        # Lists, as the names of the fields would be a seventh of the request.
        quotes = [list(quote.values()) for quote in markup.quotes(evidence)]
        return last.at.timestamp() if last.at else 0, markup.line(stated | {"evidence": quotes})

    lines = [line(signal.evidence, rule=signal.kind, times=signal.times) for signal in signals]
    for moment in collected.moments:
        found = moment.found
        if memory.explains(found.about, moment.evidence):
            continue
        note = excerpt(found.note, "", 600)
        lines.append(
            line(
                moment.evidence,
                about=found.about,
                criterion=found.criterion,
                reads_as=found.reads_as,
                note=note,
            )
        )
    lines += [line(told.evidence, about="last_retro", note=told.text) for told in collected.last_retro]
    cited = {piece.key for signal in signals if signal.kind == "pushback" for piece in signal.evidence}
    pushback = [piece for piece in collected.pushback if piece.key not in cited]
    step = math.ceil(len(pushback) / MAX_PUSHBACK_QUOTES) or 1
    lines += [line([piece], about="pushback") for piece in pushback[::step]]
    return [text for _, text in sorted(lines, key=lambda dated: dated[0])]


async def _sift(model: Metered, lines: list[str], room: int) -> list[str]:
    """Cuts the moments down to `room` bytes. The small model reads all, and keeps the weightier half."""

    async def weightier(group: list[str]) -> list[str]:
        listed = "".join(f"{number} {line}" for number, line in enumerate(group, 1))
        half = len(group) // 2
        answer = await model.ask("sifter", [markup.wrap("moments", listed, keep=half)], schemas.Sifting, 4000)
        kept = [number for number in dict.fromkeys(answer.keep) if 1 <= number <= len(group)][:half]
        return [group[number - 1] for number in sorted(kept)]

    if room <= 0:
        raise ModelError("too_long")
    while sum(map(markup.size, lines)) > room:
        groups = markup.pack(lines, min(model.room("sifter") * 9 // 10, BATCH_BYTES))
        lines = [line for kept in await asyncio.gather(*map(weightier, groups)) for line in kept]
    return lines


@dataclass
class _AnswerChecker:
    review: Review
    collected: Collected
    memory: Memory
    checker: Checker

    def faults_in(self, answer: schemas.Judgement) -> list[str]:
        """Returns what the judge could mend in an answer. Nothing is recorded as dropped."""
        trial = replace(self, checker=self.checker.for_trial())
        trial.read(answer)
        return trial.checker.faults

    def read(self, answer: schemas.Judgement) -> JudgedPoints:
        judged = JudgedPoints([], {}, None, [])
        if self.review.week:
            judged.story = self._passages("story", answer.story[:MAX_STORY_LINES])
            loose_ends = self._passages("loose_end", answer.loose_ends[:MAX_LOOSE_ENDS])
            judged.loose_ends = [end for end in loose_ends if self._is_new(end.evidence)]
        for found in answer.observations[:MAX_CANDIDATES]:
            if (observation := self._observation(found)) is None:
                continue
            if any(known.topic == observation.topic for known in judged.observations):
                continue
            judged.observations.append(observation)
            if found.advice and self.checker.advice(found.advice, observation.evidence):
                judged.advice[observation.id] = as_recommendation(
                    found.advice, observation.evidence, observation
                )
        if (strength := answer.strength) and (
            evidence := self._claim("strength", strength.evidence, strength.text)
        ):
            judged.strength = Point(strength.text, evidence)
        for scored in {score.criterion: score for score in answer.scores}.values():
            if scored.score not in range(5) or scored.criterion in self.memory.muted:
                continue
            if evidence := self._claim("score", scored.evidence, scored.reason):
                judged.scores.append(Score(scored.criterion, scored.score, scored.reason, evidence))
        return judged

    def _passages(self, what: str, passages: Sequence[schemas.Passage]) -> list[Point]:
        """Returns those that pass. They judge nobody, so the agent's words are evidence enough."""
        return [
            Point(passage.text.strip(), evidence)
            for passage in passages
            if passage.text.strip() and (evidence := self.checker.claim(what, passage.evidence, passage.text))
        ]

    def _is_new(self, evidence: Sequence[Evidence]) -> bool:
        """Whether the evidence is more than what the last retro had."""
        old = {piece.key for told in self.collected.last_retro for piece in told.evidence}
        return any(piece.key not in old for piece in evidence)

    def _observation(self, found: schemas.Observation) -> Observation | None:
        title, text, question = found.wording.title, found.wording.text, found.wording.question
        evidence = self._claim("observation", found.evidence, title, text, question)
        if not evidence:
            return None
        if not (title.strip() and text.strip() and question.strip()):
            self.checker.drop("observation", "no_evidence")
            return None
        topic = "_".join(re.findall(r"[^\W_]+", found.topic.casefold()))[:60]
        turns = {piece.key for piece in evidence}
        observation = Observation(
            id=make_id(topic, *(piece.key for piece in evidence)),
            topic=topic,
            title=title,
            text=text,
            question=question,
            evidence=evidence,
            signal=found.signal,
            criterion=found.criterion,
            seen_failing=any(s.seen_failing and s.evidence[-1].key in turns for s in self.review.signals),
        )
        if self.memory.silences(observation):
            self.checker.drop("observation", "corrected")
            return None
        return observation

    def _claim(self, what: str, quotes: Sequence[schemas.Quote], *prose: str) -> list[Evidence] | None:
        evidence = self.checker.claim(what, quotes, *prose)
        if not evidence:
            return None
        turns = {piece.key for piece in evidence}
        if not self._is_new(evidence):
            self.checker.drop(what, "no_evidence")
            return None
        signals = [signal for signal in self.review.signals if signal.evidence[-1].key in turns]
        # Under a new label, a silenced signal is still the same thing.
        if self.memory.disputes(evidence) or any(
            self.memory.corrects(signal) for signal in signals if signal.kind != "pushback"
        ):
            self.checker.drop(what, "corrected")
            return None
        # The person is judged, so their own words or a rule must be behind it; a plea for a score is neither.
        pleas = {piece.key for piece in self.collected.steering}
        if not signals and not any(piece.role == "human" and piece.key not in pleas for piece in evidence):
            self.checker.drop(what, "no_evidence")
            return None
        return evidence
