"""Ranks the actions that a sentence may ask for, from the classifier's scores and what the person can do."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from handlers import commands
from handlers.core.entry import Entry
from handlers.sentences.classifier import scores_of

# To a student, "my scores" are more likely their course's than a retro's.
_OWN_ROLE = 0.1
_STANDS_IN = -0.15
# What serves a person who cannot do the thing itself: the first of these that they can.
_INSTEAD = {
    "dispute": ("instructor", "grading"),
    "cohort new": ("teaching",),
    "cohort period": ("instructor", "teaching"),
    "cohort extend": ("instructor", "teaching"),
    "cohort invite": ("teaching",),
    "cohort scores": ("scores",),
    "submit": ("course",),
    "deadline": ("course",),
    "coursework": ("course",),
    "cohort publish": ("coursework",),
    "cohort report": ("coursework",),
    "course": ("coursework",),
    "team new": ("team",),
    "team report": ("team",),
    "team invite": ("invite",),
    "offboarding": ("cohort remove",),
    "cohort remove": ("offboarding",),
}


@dataclass(frozen=True)
class Guess:
    score: float
    entry: Entry | None  # none if the sentence asks for nothing
    words: str = ""  # those that its label has after the entry's name, as in "directness gentle"


def ranked(text: str, entries: Collection[Entry]) -> list[Guess]:
    """Returns one guess for each of these entries and one for no request, the likeliest first."""
    best: dict[Entry | None, Guess] = {}
    for guess in sorted(_guesses(text, {entry.name: entry for entry in entries}), key=lambda one: -one.score):
        best.setdefault(guess.entry, guess)
    return list(best.values())


def _guesses(text: str, offered: dict[str, Entry]) -> Iterator[Guess]:
    for label, score in scores_of(text).items():
        if not (entry := commands.named(label)):
            yield Guess(score, None)
        elif entry.name in offered:
            words = label.removeprefix(entry.name).strip()
            yield Guess(score + _OWN_ROLE * ("anyone" not in entry.who), entry, words)
        elif other := next((name for name in _INSTEAD.get(entry.name, ()) if name in offered), None):
            yield Guess(score + _STANDS_IN, offered[other])
