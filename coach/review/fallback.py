"""Observations, advice and praise from the rules alone."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from coach.evidence import Evidence
from coach.memory.items import Memory
from coach.results import MAX_OBSERVATIONS, Observation, Point, Recommendation, Review, Tally, make_id
from coach.signals import prose, rule_for
from coach.signals.occasion import Kind, Occasion
from coach.signals.quotes import shorten
from coach_prompts.texts import Catalogue

# Below this a signal is listed but not worth a person's reply.
MIN_WEIGHT = 0.25
# What a first, a second and a third point have to weigh.
_MIN_WEIGHT_BY_PLACE = (0.0, 0.5, 0.55)
# What an earlier retro raised goes behind what is new.
_RAISED_BEFORE_DISCOUNT = 0.2

# An everyday kind is a point if one session has this many, if one weighs this much, or if it has grown.
_MIN_IN_ONE_SESSION = 3
_MIN_WEIGHT_ALONE = 0.6
_MIN_GROWTH = 1.5
_MIN_STANDARD_ERRORS = 2
_MIN_EARLIER_OCCASIONS = 20

_MIN_OCCASIONS_FOR_PRAISE = 3
_MAX_QUOTES = 3
_MILLION = 1_000_000


@dataclass(frozen=True)
class _Candidate:
    """One kind's possible point."""

    signal: Occasion  # the one that is quoted
    counted: Tally
    weight: float
    usual_rate: float | None  # set if the kind has grown well past this earlier rate


def fill(review: Review, occasions: Sequence[Occasion], memory: Memory, catalogue: Catalogue) -> None:
    """Gives the review the rules' observations, their advice, and praise if it has none."""
    # A verdict already tells of its kind, and advice that was questioned is not brought up again.
    told = {verdict.counted_by for verdict in review.verdicts if verdict.trials}
    told |= {tracked.recommendation.signal for tracked in memory.tracked if tracked.status == "questioned"}
    signals: defaultdict[Kind, list[Occasion]] = defaultdict(list)
    for signal in review.signals:
        if signal.kind not in told and signal.weight >= MIN_WEIGHT and not memory.silences(signal):
            signals[signal.kind].append(signal)
    checkouts = review.week.second_checkouts if review.week else set()
    candidates = (_candidate(signals[tally.kind], tally, occasions, checkouts) for tally in review.tallies)
    chosen = _choose([candidate for candidate in candidates if candidate], memory)
    review.observations = [_describe(candidate, catalogue) for candidate in chosen]
    review.recommendations = [recommend(o, o.signal, catalogue) for o in review.observations if o.signal]
    review.strength = review.strength or _praise(occasions, review, memory, catalogue)


def recommend(signal: Occasion | Observation, kind: Kind, catalogue: Catalogue) -> Recommendation:
    """Returns the catalogue's advice for the kind, with the signal's evidence."""
    suggested = f"signal-{kind}-suggested"
    return Recommendation(
        id=make_id("advice", kind, signal.evidence[-1].key),
        text=catalogue.text(f"signal-{kind}-advice"),
        trigger=catalogue.text(f"signal-{kind}-trigger"),
        check=catalogue.text(f"signal-{kind}-check"),
        suggested=catalogue.text(suggested) if catalogue.has(suggested) else "",
        evidence=signal.evidence,
        observation=signal.id if isinstance(signal, Observation) else None,
        signal=kind,
        by_rule=True,
    )


def _candidate(
    signals: list[Occasion], counted: Tally, occasions: Sequence[Occasion], second_checkouts: set[str]
) -> _Candidate | None:
    """Returns the point that one kind's signals make, if they make one."""
    rule = rule_for(counted.kind)
    if rule.lead_only or len(signals) < rule.min_signals:
        return None
    if not rule.everyday and rule.min_signals == 1:
        weightiest = max(signals, key=lambda signal: signal.weight)
        sessions = len({signal.evidence[-1].session for signal in signals})
        return _Candidate(weightiest, counted, weightiest.weight + 0.05 * min(sessions - 1, 4), None)

    # One such signal says little, so the point shows the session that has most of them.
    quotable = [signal.evidence[-1] for signal in signals]
    if not rule.everyday:  # its line is offered for the quote's project, and a second checkout may be gone
        quotable = [piece for piece in quotable if piece.project not in second_checkouts] or quotable
    session, times = Counter(piece.session for piece in quotable).most_common(1)[0]
    weightiest = max(signals, key=lambda signal: signal.weight)
    if rule.everyday and times < _MIN_IN_ONE_SESSION:
        session = weightiest.evidence[-1].session
    together = _together([signal for signal in signals if signal.evidence[-1].session == session])
    in_session = [
        one for one in occasions if one.kind == counted.kind and one.evidence[-1].session == session
    ]
    together = replace(together, times=sum(one.slipped for one in in_session))
    if not rule.everyday:
        return _Candidate(together, counted, together.weight + 0.025 * min(len(signals), 10), None)
    usual_rate = _outgrown_rate(counted, occasions)
    if usual_rate is None and times < _MIN_IN_ONE_SESSION and weightiest.weight < _MIN_WEIGHT_ALONE:
        return None
    weight = 0.3 + 0.025 * min(times, 8) + 0.2 * (usual_rate is not None)
    return _Candidate(together, counted, weight, usual_rate)


def _together(signals: list[Occasion]) -> Occasion:
    """Returns the weightiest signal, with quotes from the next weightiest before its own."""
    *others, weightiest = sorted(signals, key=lambda signal: signal.weight)[-_MAX_QUOTES:]
    evidence = [*(other.evidence[-1] for other in others), *weightiest.evidence][-_MAX_QUOTES:]
    return replace(weightiest, evidence=list(dict.fromkeys(evidence)))


def _outgrown_rate(counted: Tally, occasions: Sequence[Occasion]) -> float | None:
    """Returns the person's earlier rate of this kind, if it has risen by more than chance explains."""
    dated = [one for one in occasions if one.kind == counted.kind and one.evidence[-1].at]
    first = min(dated, key=lambda one: one.occasions_before, default=None)
    if first is None or first.occasions_before < _MIN_EARLIER_OCCASIONS:
        return None
    usual, now = first.signals_before / first.occasions_before, counted.signals / counted.occasions
    pooled = (first.signals_before + counted.signals) / (first.occasions_before + counted.occasions)
    standard_error = math.sqrt(pooled * (1 - pooled) * (1 / first.occasions_before + 1 / counted.occasions))
    beyond_chance = now - usual > _MIN_STANDARD_ERRORS * standard_error
    return usual if beyond_chance and now >= _MIN_GROWTH * usual else None


def _choose(candidates: list[_Candidate], memory: Memory) -> list[_Candidate]:
    """Returns the points to show, in order. No two are shown by the same turn."""
    raised = {question.signal for question in memory.questions}

    def rank(candidate: _Candidate) -> float:
        kind = candidate.counted.kind
        is_old = kind in raised and not rule_for(kind).always_raised
        return candidate.weight - _RAISED_BEFORE_DISCOUNT * is_old

    def is_known_habit(candidate: _Candidate) -> bool:
        """Whether it would only say again that the person works as an earlier retro said."""
        rule = rule_for(candidate.counted.kind)
        is_habit = rule.min_signals > 1 or rule.over_when_it_ends
        return is_habit and candidate.counted.kind in raised and candidate.usual_rate is None

    candidates = [candidate for candidate in candidates if not is_known_habit(candidate)]
    chosen: list[_Candidate] = []
    cited: set[str] = set()
    for candidate in sorted(candidates, key=rank, reverse=True):
        if len(chosen) == MAX_OBSERVATIONS:
            break
        is_minor = candidate.weight < _MIN_WEIGHT_BY_PLACE[len(chosen)]
        if not is_minor and candidate.signal.evidence[-1].key not in cited:
            chosen.append(candidate)
            cited |= {piece.key for piece in candidate.signal.evidence}
    return chosen


def _order_in(quote: str) -> str:
    """Returns the quote's longest sentence, which leaves out a lead-in such as "no, that's wrong"."""
    return shorten(max((found[0].strip(" .") for found in prose.sentences(quote)), key=len, default=quote))


def _describe(candidate: _Candidate, catalogue: Catalogue) -> Observation:
    signal, counted = candidate.signal, candidate.counted

    def say(part: str) -> str:
        return catalogue.text(
            f"signal-{signal.kind}-{part}",
            count=counted.signals,
            occasions=counted.occasions,
            sessions=counted.sessions,
            times=signal.times,
            subject=_order_in(signal.subject) if signal.kind == "repeated_instruction" else signal.subject,
        )

    sentences = [say("seen")]
    if candidate.usual_rate is not None:
        now, before = round(100 * counted.signals / counted.occasions), round(100 * candidate.usual_rate)
        sentences.append(catalogue.text("signal-grown", now=now, before=before))
    if signal.tokens >= _MILLION:
        sentences.append(catalogue.text("signal-tokens", millions=round(signal.tokens / _MILLION)))
    return Observation(
        id=make_id(signal.kind, *(piece.key for piece in signal.evidence)),
        topic=signal.kind,
        title=say("title"),
        text=" ".join(sentences),
        question=say("question"),
        evidence=_best_quote_last(signal),
        signal=signal.kind,
        subject=signal.subject,
        seen_failing=signal.seen_failing,
        criterion=rule_for(signal.kind).criterion,
    )


def _best_quote_last(signal: Occasion) -> list[Evidence]:
    """Returns the evidence with the piece that shows it best at the end, since an opening shows only that."""
    role = rule_for(signal.kind).quoted
    best = next((piece for piece in reversed(signal.evidence) if piece.role == role), signal.evidence[-1])
    return [*(piece for piece in signal.evidence if piece is not best), best]


def _praise(
    occasions: Sequence[Occasion], review: Review, memory: Memory, catalogue: Catalogue
) -> Point | None:
    """Returns a habit that held on each of several occasions, and that no verdict already reports.

    The rule must have fired for this person before. Otherwise its silence may only mean that it sees nothing.
    """
    judged = {verdict.counted_by for verdict in review.verdicts}
    has_fired = {one.kind for one in occasions if one.signals_before} | {q.signal for q in memory.questions}
    for counted in sorted(review.tallies, key=lambda counted: -counted.occasions):
        key, total = f"signal-{counted.kind}-well", counted.occasions
        held = not counted.signals and total >= _MIN_OCCASIONS_FOR_PRAISE
        if held and catalogue.has(key) and counted.kind in has_fired - judged:
            latest = [occasion for occasion in occasions if occasion.kind == counted.kind][-1]
            return Point(catalogue.text(key, good=total, occasions=total), latest.evidence[-2:])
    return None
