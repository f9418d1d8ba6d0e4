"""A verdict on a recommendation that the person accepted, as a value."""

from datetime import date
from typing import Literal

from msgspec import Struct

from coach.evidence import Evidence
from coach.rates import Rate, is_lower
from coach.signals.occasion import Kind

Outcome = Literal["heard", "partially", "not_applied", "not_visible"]
# How a habit compares with the time before its advice.
Change = Literal[
    "rose",  # by more than chance explains
    "unproven",  # it is higher, but chance could explain that
    "already",  # it holds, and it did before
    "none",  # it is no higher
    "unknown",  # there is no count from before
]

NO_COUNT = Rate(0, 0)


def holds(applied: Rate) -> bool:
    """Whether a habit was kept. One slip in five is allowed."""
    return applied.total > 0 and applied.hits * 5 >= applied.total * 4


def change_of(before: Rate, now: Rate, since: Rate) -> Change:
    """Compares a habit with the time before its advice. `since` is all that followed it, `now` included."""
    if not before.total:
        return "unknown"
    if holds(before) and holds(now):
        return "already"
    if now.share <= before.share:
        return "none"
    return "rose" if is_lower(before, than=since) else "unproven"


def outcome_of(now: Rate, change: Change | None) -> Outcome:
    """Returns the outcome. Only a rise gives the advice credit.

    `change` is None for what 0.2.0 and earlier stored. That keeps the outcome which the person was shown.
    """
    if now.total and not now.hits:
        return "not_applied"
    if not now.total or change not in ("rose", None):
        return "not_visible"
    return "heard" if holds(now) else "partially"


class Trial(Struct, frozen=True):
    """One occasion on which a recommendation could have been applied."""

    applied: bool
    evidence: list[Evidence]
    in_part: bool = False  # it was a fair attempt, which counts as applied


class Account(Struct, frozen=True):
    """How a habit that a model counted went, in a sentence."""

    text: str
    evidence: list[Evidence]


class LineCheck(Struct, frozen=True):
    """Whether a recommendation's line was in the instruction files, in a copy newer than its acceptance."""

    found: bool
    day: date  # of that copy, in the person's time zone


class Verdict(Struct, kw_only=True):
    """How often the person applied a recommendation that they had accepted, and how often before."""

    recommendation: str  # its id
    text: str
    trials: list[Trial]
    counted_by: Kind | None = None
    set_aside: int = 0  # occasions that the person disputed
    # Why there are no trials, if it is not simply that no occasion arose.
    blind: Literal["nothing_later", "needs_model", "cannot_see", "unchecked"] | None = None
    before: Rate | None = None  # None only in what 0.2.0 and earlier stored
    earlier_retros: Rate = NO_COUNT  # what they counted since the advice
    earlier_set_aside: int = 0
    line: LineCheck | None = None
    account: Account | None = None

    @property
    def applied(self) -> int:
        return sum(trial.applied for trial in self.trials)

    @property
    def in_part(self) -> int:
        return sum(trial.in_part for trial in self.trials)

    @property
    def now(self) -> Rate:
        return Rate(self.applied, len(self.trials))

    @property
    def change(self) -> Change | None:
        if self.before is None:
            return None
        # A rise must stand even if the disputed occasions were slips, since nobody disputed those before.
        since = self.earlier_retros + self.now + Rate(0, self.earlier_set_aside + self.set_aside)
        return change_of(self.before, self.now, since)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.now, self.change)

    @property
    def rests_on_line(self) -> bool:
        """Whether the line in the instruction files is all that can be seen of this advice."""
        return self.line is not None and self.blind in ("cannot_see", "needs_model")

    @property
    def example(self) -> list[Evidence]:
        """The evidence of the account, or of the latest good occasion if the habit was kept, or of a slip."""
        if self.account:
            return self.account.evidence
        kept = holds(self.now)
        typical = [trial.evidence for trial in self.trials if trial.applied == kept]
        # "Edit: cart.py" shows a reader nothing, but a rule's command is the very thing that it counts.
        in_words = [one for one in typical if self.counted_by or one[-1].role != "tool"]
        return (in_words or typical)[-1] if typical else []
