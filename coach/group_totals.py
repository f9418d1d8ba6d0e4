"""Reviews of several people, and the anonymous figures that may be made of them."""

from collections.abc import Sequence
from statistics import mean
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from coach.results import Review
from coach.signals.occasion import Kind
from coach_prompts.prompts import CRITERIA, Criterion

# No figure is made from fewer people than this.
FLOOR = 5

Doubt = Literal["steering", "model_failed", "quotes_dropped", "files_skipped", "thin", "extreme_score"]
# What a figure can be about: also how much earlier advice was applied, and how many people were counted.
Subject = Criterion | Kind | Literal["advice", "people"]
_MIN_PROMPTS = 5
_FAIR_SCORE = 2


class Dispute(Struct):
    about: str  # the observation's title
    text: str
    source: str = ""  # the chat message with those words


class NamedReview(Struct, kw_only=True):
    """One student's review, as their cohort's reviewers may see it."""

    name: str
    period: str
    review: Review
    status: Literal["draft", "held", "approved"] = "approved"
    note: str = ""  # the reviewer's
    disputes: list[Dispute] = []


class Totals(Struct, kw_only=True):
    """One group in one period. A criterion or a kind with too few people behind it is absent."""

    period: str
    people: int
    sessions_each: int  # the mean, rounded
    prompts_each: int
    means: dict[Criterion, float]
    rates: dict[Kind, float]  # the mean of each person's share of occasions with the signal
    applied: float | None = None  # the mean of each person's share of occasions with earlier advice applied

    def figure(self, subject: Subject) -> float | None:
        if subject in ("advice", "people"):
            return self.applied if subject == "advice" else self.people
        return self.means.get(subject) if subject in CRITERIA else self.rates.get(cast(Kind, subject))

    @staticmethod
    def is_share(subject: Subject) -> bool:
        return subject not in (*CRITERIA, "people")


def doubts_about(review: Review) -> list[Doubt]:
    """Returns what a reviewer should check in this review, the most serious first."""
    found: dict[Doubt, object] = {
        "steering": review.steering,
        "model_failed": review.gaps,
        "quotes_dropped": review.quotes_dropped,
        "files_skipped": review.coverage.skipped,
        "thin": review.coverage.prompts < _MIN_PROMPTS,
        "extreme_score": any(score.score in (0, 4) and len(score.evidence) < 2 for score in review.scores),
    }
    return [doubt for doubt, holds in found.items() if holds]


def add_up(period: str, by_person: Sequence[Sequence[Review]]) -> Totals | None:
    """Returns the group's totals, or None if it has too few people. Each person counts once.

    Figures are rounded, so that nobody's own can be worked back from a mean.
    """
    people = [reviews for reviews in by_person if reviews]
    if len(people) < FLOOR:
        return None
    scores = {
        criterion: [s for own in people if (s := _score(own, criterion)) is not None]
        for criterion in CRITERIA
    }
    kinds = dict.fromkeys(tally.kind for own in people for review in own for tally in review.tallies)
    rates = {kind: [r for own in people if (r := _rate(own, kind)) is not None] for kind in kinds}
    applied = [share for own in people if (share := _applied(own)) is not None]
    return Totals(
        period=period,
        people=len(people),
        sessions_each=round(mean(sum(review.coverage.sessions for review in own) for own in people)),
        prompts_each=5 * round(mean(sum(review.coverage.prompts for review in own) for own in people) / 5),
        means={criterion: round(mean(own) * 4) / 4 for criterion, own in scores.items() if len(own) >= FLOOR},
        rates={kind: round(mean(own) * 20) / 20 for kind, own in rates.items() if len(own) >= FLOOR},
        applied=round(mean(applied) * 20) / 20 if len(applied) >= FLOOR else None,
    )


def without_verdicts_on_all(totals: Totals) -> Totals:
    """Drops each mean or rate that is so bad that it must hold of every person, and so exposes them."""
    people = totals.people
    return replace(
        totals,
        means={criterion: mean for criterion, mean in totals.means.items() if mean * people >= _FAIR_SCORE},
        rates={kind: rate for kind, rate in totals.rates.items() if rate <= (people - 1) / people},
        applied=totals.applied if (totals.applied or 0) >= 1 / people else None,
    )


def _score(reviews: Sequence[Review], criterion: Criterion) -> float | None:
    given = [
        s.score
        for review in reviews
        for s in review.scores
        if s.criterion == criterion and s.score is not None
    ]
    return mean(given) if given else None


def _rate(reviews: Sequence[Review], kind: Kind) -> float | None:
    tallies = [tally for review in reviews for tally in review.tallies if tally.kind == kind]
    occasions = sum(tally.occasions for tally in tallies)
    return sum(tally.signals for tally in tallies) / occasions if occasions else None


def _applied(reviews: Sequence[Review]) -> float | None:
    trials = [trial.applied for review in reviews for verdict in review.verdicts for trial in verdict.trials]
    return sum(trials) / len(trials) if trials else None
