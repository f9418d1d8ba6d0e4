"""Scores a pushback finder against model-labelled prompts of real logs."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from coach.signals import find_occasions
from transcripts.reading import read_paths
from transcripts.scrub import Scrubber
from transcripts.selection import Selection
from transcripts.session import Session

Finder = Callable[[list[Session]], set[str]]


LABEL_LENGTH = 60


@dataclass(frozen=True)
class Judged:
    """A labelled prompt, known by how it starts, and whether the finder flagged it."""

    file: str
    starts: str
    pushback: bool
    flagged: bool
    read: bool  # a prompt that the reader lost counts as not flagged


@dataclass(frozen=True)
class Score:
    prompts: list[Judged]

    @property
    def precision(self) -> float:
        return _share(one.pushback for one in self.prompts if one.flagged)

    @property
    def recall(self) -> float:
        return _share(one.flagged for one in self.prompts if one.pushback)

    @property
    def f1(self) -> float:
        both = self.precision + self.recall
        return 2 * self.precision * self.recall / both if both else 0.0

    def __str__(self) -> str:
        return (
            f"precision {self.precision:.2f}  recall {self.recall:.2f}  F1 {self.f1:.2f}  "
            f"({len(self.prompts)} prompts, {sum(one.pushback for one in self.prompts)} pushback, "
            f"{sum(one.flagged for one in self.prompts)} flagged, "
            f"{sum(not one.read for one in self.prompts)} not found in their log)"
        )


def score(find: Finder, shared: Path) -> Score:
    """Scores `find`, which gets each log's sessions and returns the keys of the prompts that it flags."""
    labels: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    with (shared / "logs" / "pushback.jsonl").open(encoding="utf-8") as lines:
        for label in map(json.loads, lines):
            labels[label["file"]][label["starts"]] = label["pushback"]
    scrubber = Scrubber()
    judged = []
    for file, labelled in labels.items():
        sessions = read_paths([shared / "logs" / file], Selection(), scrubber).sessions
        flagged = find(sessions)
        prompts = [(" ".join(turn.text.split()), turn.key) for one in sessions for turn in one.prompts]
        for starts, pushback in labelled.items():
            keys = {key for text, key in prompts if text[:LABEL_LENGTH] == starts}
            keys = keys or {key for text, key in prompts if _same_up_to_placeholder(text, starts)}
            judged.append(Judged(file, starts, pushback, bool(keys & flagged), bool(keys)))
    return Score(judged)


def by_rules(sessions: list[Session]) -> set[str]:
    """Returns the keys of the prompts that the rules flag as pushback."""
    signals = (one for one in find_occasions(sessions) if one.kind == "pushback" and one.slipped)
    return {signal.evidence[-1].key for signal in signals}


def _same_up_to_placeholder(text: str, starts: str) -> bool:
    """Whether a scrubbed prompt matches a label up to its first placeholder. Labels hold raw text."""
    cuts = [cut for mark in "[~" if 0 <= (cut := text.find(mark)) < LABEL_LENGTH]
    if text.startswith("["):  # the replacement comes first, so what follows it has to do
        return any(len(part) >= 20 and part[:20] in starts for part in re.split(r"\[[A-Z_]+_\d+\]", text)[:3])
    return any(cut >= 10 and starts.startswith(text[:cut]) for cut in cuts)


def _share(outcomes: Iterable[bool]) -> float:
    counted = list(outcomes)
    return sum(counted) / len(counted) if counted else 0.0
