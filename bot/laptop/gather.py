"""Works out what would leave this computer."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from bot.laptop.exclusion import shape
from bot.laptop.state import Sent
from transcripts.extract import Extract, Skipped
from transcripts.reading import read_paths
from transcripts.scrub import Scrubber, placeholders
from transcripts.selection import Selection
from transcripts.session import Session, Turn


class _Survey(Selection, frozen=True):
    """Wants nothing, and notes what it was asked about: real names never get into an extract."""

    seen: set[str] = msgspec.field(default_factory=set)

    def allows(self, *names: str) -> bool:
        if super().allows(*names):
            self.seen.add(min(names, key=lambda name: len(placeholders(name))))
        return False


@dataclass(frozen=True)
class Outgoing:
    extract: Extract
    real_names: dict[str, list[str]]  # by the name under which the bot will know them


def projects_in(paths: Sequence[Path], selection: Selection, scrubber: Scrubber, *, found: bool) -> list[str]:
    """The real names of the selected projects, at the cost of parsing the logs but not of scrubbing them."""
    # A selection that names no project is not asked about any.
    survey = _Survey(selection.since, selection.until, selection.projects, (*selection.excluded, ""))
    read_paths(paths, survey, scrubber, found=found)
    return sorted(survey.seen)


def outgoing(
    read: Extract,
    selection: Selection,
    sent: Sent,
    names: list[str],
    scrubber: Scrubber,
    *,
    prompts_only: bool,
) -> Outgoing:
    sessions = [
        session.with_turns(turns)
        for session in read.sessions
        if (turns := _unsent(session.prompts if prompts_only else session.turns, selection, sent))
    ]
    redacted: Counter[str] = Counter()
    for session in sessions:
        texts = [session.project, session.branch, *(f"{turn.text} {turn.target}" for turn in session.turns)]
        redacted.update(kind for kind, _ in set(placeholders("\n".join(texts))))
    # A log's path names its project, which may be one that was not chosen.
    skipped = [Skipped(f"#{number}", one.cause, one.why) for number, one in enumerate(read.skipped, 1)]
    extract = Extract(
        sessions=sessions, skipped=skipped, redacted=dict(sorted(redacted.items())), dropped=read.dropped
    )
    scrubbed = {name: scrubber.text(name).text for name in names}
    real_names = {
        project: [name for name in names if shape(project) in (shape(name), shape(scrubbed[name]))]
        for project in sorted({session.project for session in sessions})
    }
    return Outgoing(extract, real_names)


def mark_sent(sent: Sent, sessions: list[Session], day: int) -> None:
    sent.turns.update({turn.key: (_digest(turn), day) for session in sessions for turn in session.turns})


def _unsent(turns: list[Turn], selection: Selection, sent: Sent) -> list[Turn]:
    """New turns, and those that changed: a call may end, and a prompt's tokens add up, after a push."""
    unsent = [
        turn
        for turn in turns
        if (sent.turns[turn.key][0] != _digest(turn) if turn.key in sent.turns else selection.holds(turn))
    ]
    # Of two copies of a turn the bot believes the one whose session reaches further.
    furthest = next((turn for turn in reversed(turns) if turn.key in sent.turns), None)
    if unsent and furthest and furthest.n > unsent[-1].n and any(turn.key in sent.turns for turn in unsent):
        unsent.append(furthest)
    return unsent


def _digest(turn: Turn) -> str:
    return hashlib.blake2s(msgspec.json.encode(turn), digest_size=6).hexdigest()
