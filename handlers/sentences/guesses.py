"""Ranks what a sentence may ask for, from the classifier's scores and what the person can do."""

from collections.abc import Iterator
from dataclasses import dataclass

from handlers import commands
from handlers.account import faq
from handlers.core.entry import Entry
from handlers.sentences.classifier import scores_of
from handlers.sentences.features import features_of
from handlers.sentences.situation import Situation

_STANDS_IN = -0.15
_LESS_FITTING = -0.2
# What serves a person who cannot do the thing itself: the first of these that they can.
_INSTEAD = {
    "dispute": ("instructor", "faq changing-a-score"),
    "cohort new": ("faq course-steps",),
    "cohort period": ("instructor", "faq course-steps"),
    "cohort extend": ("instructor", "faq course-steps"),
    "cohort invite": ("faq course-steps",),
    "cohort scores": ("scores",),
    "submit": ("faq joining-a-course",),
    "deadline": ("faq joining-a-course",),
    "cohort publish": ("faq class-totals",),
    "cohort report": ("faq class-totals",),
    "team new": ("team",),
    "team report": ("team",),
    "team invite": ("invite",),
    "invite end": ("cohort invite end", "team invite end"),
    "cohort invite end": ("team invite end", "invite end"),
    "team invite end": ("cohort invite end", "invite end"),
    "cohort remove": ("faq offboarding",),
}


@dataclass(frozen=True)
class Guess:
    score: float
    entry: Entry | None  # none if the sentence asks for nothing
    words: str = ""  # those that its label has after the entry's name, as in "directness gentle"

    @property
    def item(self) -> str:
        """The item of the FAQ that it is, if any."""
        return self.words if self.entry and self.entry.name == faq.COMMAND else ""


def ranked(text: str, situation: Situation) -> list[Guess]:
    """Returns a guess for each entry, each item of the FAQ and no request at all, the likeliest first."""
    best: dict[tuple[Entry | None, str], Guess] = {}
    for guess in sorted(_guesses(text, situation), key=lambda one: -one.score):
        best.setdefault((guess.entry, guess.item), guess)
    return list(best.values())


def _guesses(text: str, situation: Situation) -> Iterator[Guess]:
    offered = {entry.name for entry in situation.entries}
    for label, score in _scores(text, situation).items():
        if not (meant := commands.named(label)):
            yield Guess(score, None)
            continue
        for one in (label, *_INSTEAD.get(meant.name, ())):
            if (entry := commands.named(one)) and entry.name in offered:
                yield Guess(score + _STANDS_IN * (one != label), entry, one.removeprefix(entry.name).strip())
                break


def _scores(text: str, situation: Situation) -> dict[str, float]:
    """Returns each label's best score over the person's sections."""
    features = features_of(text)
    first, *others = (scores_of(features, section) for section in situation.sections)
    return {
        label: max([score, *(other[label] + _LESS_FITTING for other in others)])
        for label, score in first.items()
    }
