"""Counts and shares. Code works them out, and a model may only repeat them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from coach.checks.numbers import Amount, Number, Ratio, Unit
from coach.prompting.week import describe
from coach.results import Coverage, Review, Tally
from coach.signals.occasion import Occasion
from coach.week.values import Share
from transcripts.extract import Extract
from transcripts.session import Session

_UNIT_OF_FIELD: dict[str, Unit] = {
    "percent": "percent",
    "minutes": "minutes",
    "sessions": "sessions",
    "active_days": "days",
    "work_items": "other",
    "tokens": "tokens",
    "output_tokens": "tokens",
    "cache_read_tokens": "tokens",
}


def measure_coverage(period: Extract) -> Coverage:
    times = [turn.at for session in period.sessions for turn in session.turns if turn.at]
    return Coverage(
        sessions=len(period.sessions),
        prompts=sum(len(session.prompts) for session in period.sessions),
        projects=len({session.project for session in period.sessions}),
        skipped=period.skipped,
        automated=period.automated,
        first=min(times, default=None),
        last=max(times, default=None),
    )


def shares_of(projects: Iterable[str]) -> list[Share]:
    """Returns each project's share, largest first. `projects` has one entry for each prompt."""
    counts = Counter(projects)
    return [Share(name, n, round(100 * n / counts.total())) for name, n in counts.most_common()]


def project_shares(sessions: Sequence[Session]) -> list[Share]:
    return shares_of(session.project for session in sessions for _ in session.prompts)


def tally(occasions: Sequence[Occasion]) -> list[Tally]:
    """Counts the signals and occasions of each kind."""
    tallies = []
    for kind, total in Counter(occasion.kind for occasion in occasions).items():
        signals = [o for o in occasions if o.kind == kind and o.slipped]
        tallies.append(Tally(kind, len(signals), total, len({o.evidence[-1].session for o in signals})))
    return tallies


@dataclass
class Figures:
    """Every number that code has worked out. Each has its unit, so 17 prompts do not allow "17 times"."""

    amounts: set[tuple[Unit, float]] = field(default_factory=set)
    ratios: set[tuple[int, int]] = field(default_factory=set)
    # How often a rule fired, by the key of each turn that it cites. Only a point about that may give it.
    times_by_turn: dict[str, set[int]] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)  # of work items
    dates: set[date] = field(default_factory=set)
    allows_durations: bool = False  # time is for its owner alone

    def add(self, unit: Unit, *values: float) -> None:
        self.amounts |= {(unit, value) for value in values}

    def add_ratio(self, part: int, whole: int, unit: Unit) -> None:
        self.ratios.add((part, whole))
        self.add(unit, part, whole)

    def add_counted(self, shown: object, all_prompts: int) -> None:
        """Adds every figure of a week as a model is shown it. A field's name gives its unit."""
        if isinstance(shown, list):
            for part in shown:
                self.add_counted(part, all_prompts)
        elif isinstance(shown, dict):
            self.ratios |= {(item["minutes"], shown["minutes"]) for item in shown.get("work", ())}
            for name, value in shown.items():
                if name == "name":
                    self.names.add(value)
                elif name in ("day", "from", "to", "logs_held_from") and value:
                    self.dates.add(date.fromisoformat(value[-10:]))
                elif name == "prompts":
                    self.add_ratio(value, all_prompts, "prompts")
                elif name in _UNIT_OF_FIELD and value is not None:
                    self.add(_UNIT_OF_FIELD[name], value)
                else:
                    self.add_counted(value, value["prompts"] if name == "week_before" else all_prompts)

    def gives(self, number: Number) -> bool:
        """Whether the number is one of code's shares or measures, with its unit."""
        if isinstance(number, Ratio):
            return (number.part, number.whole) in self.ratios
        if not isinstance(number, Amount):
            return False
        units = number.implied_units or {number.unit}
        return any(unit != "other" and self.has(replace(number, unit=unit)) for unit in units)

    def has(self, amount: Amount) -> bool:
        # What is counted in times may be named by any noun, as in "nine pushes".
        units = ("other", "times", *amount.implied_units) if amount.unit == "other" else (amount.unit,)
        return any(unit in units and amount.matches(value) for unit, value in self.amounts)


def figures_of(review: Review) -> Figures:
    coverage, figures = review.coverage, Figures()
    if week := review.week:
        figures.allows_durations = True
        figures.add_counted(describe(week), week.prompts)
    figures.add("sessions", coverage.sessions)
    figures.add("projects", coverage.projects)
    for counted in review.tallies:
        figures.ratios |= {
            (counted.signals, counted.occasions),
            (counted.occasions - counted.signals, counted.occasions),
            (counted.sessions, coverage.sessions),
        }
        figures.add("sessions", counted.sessions)
    tallies = {t.kind: {t.signals, t.occasions, t.occasions - t.signals} for t in review.tallies}
    for signal in review.signals:
        for piece in signal.evidence:
            known = figures.times_by_turn.setdefault(piece.key, set())
            known |= {signal.times, *tallies.get(signal.kind, ())}
    for verdict in review.verdicts:
        total = len(verdict.trials)
        figures.add_ratio(verdict.applied, total, "times")
        figures.add_ratio(total - verdict.applied, total, "times")
        if verdict.before:
            figures.add_ratio(verdict.before.hits, verdict.before.total, "times")
    for shares in [review.shares, *(priority.shares for priority in review.priorities)]:
        for share in shares:
            figures.add_ratio(share.prompts, sum(s.prompts for s in shares), "prompts")
            figures.add("percent", share.percent)
    if review.priorities:
        figures.add("percent", 0)
    figures.ratios |= {(score.score, 4) for score in review.scores if score.score is not None}
    return figures
