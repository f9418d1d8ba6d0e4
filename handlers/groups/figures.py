"""Words a group's totals. All of it is made from totals and the rubric, so it can name nobody."""

from dataclasses import dataclass
from typing import cast

from coach.group_totals import FLOOR, Subject, Totals
from coach.signals import rule_for
from coach.signals.occasion import Kind
from coach_prompts.prompts import CRITERIA, Criterion, Rubric
from coach_prompts.texts import Catalogue
from handlers.core.messages import Paragraph

SOUND_SCORE = 3
_NOTABLE_RATE = 0.1
_OFTEN_RIGHT = ("pushback", "interruption", "rejected_action")  # so having few of them is no merit
_MAX_MOVES, _MAX_STRENGTHS, _MAX_TOPICS = 4, 2, 3


def criterion_of(subject: Subject) -> Criterion | None:
    if subject in ("advice", "people"):
        return None
    return subject if subject in CRITERIA else rule_for(cast(Kind, subject)).criterion


@dataclass(frozen=True)
class Figures:
    catalogue: Catalogue
    rubric: Rubric
    totals: list[Totals]  # the latest, after the one before it; empty until the first are out

    def name(self, subject: Subject) -> str:
        if subject in CRITERIA:
            return self.rubric.scale(subject).name
        key = f"figure-{subject}" if subject in ("advice", "people") else f"signal-{subject}-name"
        return self.catalogue.text(key).capitalize()

    def value(self, subject: Subject, totals: Totals) -> str:
        figure = totals.figure(subject)
        if figure is None:
            return ""
        if Totals.is_share(subject):
            return self.catalogue.text("figure-share", percent=round(100 * figure))
        return str(figure) if subject == "people" else self.catalogue.text("score", score=figure)

    def line(self, subject: Subject) -> Paragraph:
        """Returns the subject's figure in each period, the latest first."""
        if not self.totals:
            return self._paragraph("figure-not-out", name=self.name(subject))
        if self.totals[-1].figure(subject) is None:
            return self._paragraph("figure-absent", name=self.name(subject), floor=str(FLOOR))
        known = [
            f"{value} ({one.period})" for one in self.totals[::-1] if (value := self.value(subject, one))
        ]
        return self._paragraph("figure-line", name=self.name(subject), values="; ".join(known))

    def teaching(self, subject: Subject) -> str:
        return self.catalogue.text(f"teach-{subject}" if subject in CRITERIA else f"signal-{subject}-advice")

    def strengths(self) -> list[Subject]:
        """Returns the sound criteria, or with none the rare signals, or else the best of several criteria."""
        now = self.totals[-1]
        sound: list[Subject] = [c for c in now.means if now.means[c] >= SOUND_SCORE]
        rare: list[Subject] = [
            k for k in now.rates if now.rates[k] <= _NOTABLE_RATE and k not in _OFTEN_RIGHT
        ]
        sound.sort(key=lambda subject: -(now.figure(subject) or 0))
        rare.sort(key=lambda subject: now.figure(subject) or 0)
        best: list[Subject] = [*sorted(now.means, key=now.means.__getitem__)[1:][-1:]]
        return (sound or rare or best)[:_MAX_STRENGTHS]

    def topics(self) -> list[Subject]:
        """Returns what to teach: weak criteria, then the commonest signals, then the sound criteria."""
        now, strengths = self.totals[-1], self.strengths()
        criteria = sorted(now.means, key=now.means.__getitem__)
        weak = sum(mean < SOUND_SCORE for mean in now.means.values())
        signals = [kind for kind in sorted(now.rates, key=lambda kind: -now.rates[kind]) if now.rates[kind]]
        ranked: list[Subject] = [*criteria[:weak], *signals, *criteria[weak:]]
        return [subject for subject in ranked if subject not in strengths][:_MAX_TOPICS]

    def main_criterion(self) -> Criterion | None:
        """Returns the one that the post asks about."""
        return next(filter(None, map(criterion_of, [*self.topics(), *self.strengths()])), None)

    def went_well(self) -> list[Paragraph]:
        strengths, now = self.strengths(), self.totals[-1]
        named = "; ".join(f"{self.name(subject)}: {self.value(subject, now)}" for subject in strengths)
        key = "group-well" if any(mean >= SOUND_SCORE for mean in now.means.values()) else "group-strongest"
        key = key if set(strengths) <= set(CRITERIA) else "group-well-rare"
        return [self._paragraph(key, strengths=named)] if strengths else []

    def advice_applied(self) -> list[Paragraph]:
        value = self.value("advice", self.totals[-1])
        return [self._paragraph("group-applied", share=value)] if value else []

    def movement(self) -> list[Paragraph]:
        if len(self.totals) < 2:
            return []
        before, now = self.totals
        moved = [
            (now.means[c] - old, f"{self.name(c)} {old:g} → {now.means[c]:g}")
            for c, old in before.means.items()
            if now.means.get(c, old) != old
        ]
        if not (now.means and before.means):
            moved = [
                (now.rates[kind] - old, f"{self.name(kind).lower()} {old:.0%} → {now.rates[kind]:.0%}")
                for kind, old in before.rates.items()
                if abs(now.rates.get(kind, old) - old) >= _NOTABLE_RATE - 1e-9
            ]
        largest = [text for _, text in sorted(moved, key=lambda change: -abs(change[0]))[:_MAX_MOVES]]
        key = "group-moved" if largest else "group-unmoved"
        return [self._paragraph(key, period=before.period, changes="; ".join(largest))]

    def _paragraph(self, key: str, /, **values: str) -> Paragraph:
        return Paragraph(self.catalogue.spans(key, **values))
