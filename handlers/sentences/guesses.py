"""Ranks the actions that a sentence may ask for, from the classifier's scores and what the person can do."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from handlers import commands
from handlers.account import faq
from handlers.core.entry import Entry
from handlers.sentences.classifier import scores_of

# To a student, "my scores" are more likely their course's than a retro's.
_OWN_ROLE = 0.1
_STANDS_IN = -0.15
_LEAST_FOR_AN_ITEM = -0.79  # low, since the rest of the topic follows it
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
    "invite end": ("cohort invite end", "team invite end"),
    "cohort invite end": ("team invite end", "invite end"),
    "team invite end": ("cohort invite end", "invite end"),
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


def split_label(label: str) -> tuple[str, str]:
    """Returns a label without the item of the FAQ that it may end in, and that item."""
    topic, _, last = label.rpartition(" ")
    return (topic, last) if topic and last in faq.ITEMS else (label, "")


def _guesses(text: str, offered: dict[str, Entry]) -> Iterator[Guess]:
    scores = scores_of(text)
    likely = (
        label for label in sorted(scores, key=scores.__getitem__) if scores[label] >= _LEAST_FOR_AN_ITEM
    )
    best_items = {topic: item for topic, item in map(split_label, likely) if item}
    for label, score in scores.items():
        if split_label(label)[1]:
            continue
        if not (entry := commands.named(label)):
            yield Guess(score, None)
        elif entry.name in offered:
            words = best_items.get(label) or label.removeprefix(entry.name).strip()
            yield Guess(score + _OWN_ROLE * ("anyone" not in entry.who), entry, words)
        elif other := next((name for name in _INSTEAD.get(entry.name, ()) if name in offered), None):
            yield Guess(score + _STANDS_IN, offered[other])
