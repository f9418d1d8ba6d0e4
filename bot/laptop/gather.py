"""Works out what would leave this computer."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.laptop.sent import SentRecord
from bot.local.exclusion import comparable_name
from transcripts.extract import Extract, Skipped
from transcripts.scrub import Scrubber, placeholders
from transcripts.selection import Selection
from transcripts.session import Turn


@dataclass(frozen=True)
class Outgoing:
    extract: Extract
    real_names: dict[str, list[str]]  # by the name under which the bot will know them
    automated: int  # sessions that stay here


def outgoing(
    read: Extract,
    selection: Selection,
    sent: SentRecord | None,
    names: Collection[str],
    scrubber: Scrubber,
    *,
    prompts_only: bool,
) -> Outgoing:
    """Returns the selected turns that are not yet in `sent`, as an extract."""
    sessions = [
        session.with_turns(turns)
        for session in read.sessions
        if not (sent and sent.is_copy(session))
        and (turns := _unsent(session.prompts if prompts_only else session.turns, selection, sent))
    ]
    redacted: Counter[str] = Counter()
    for session in sessions:
        texts = [session.project, session.branch, *(f"{t.text} {t.target} {t.branch}" for t in session.turns)]
        redacted.update(kind for kind, _ in set(placeholders("\n".join(texts))))
    # A log's path names its project, which may be one that was not chosen.
    skipped = [Skipped(f"#{number}", one.cause, one.why) for number, one in enumerate(read.skipped, 1)]
    extract = Extract(
        sessions=sessions, skipped=skipped, redacted=dict(sorted(redacted.items())), dropped=read.dropped
    )
    scrubbed = {name: scrubber.text(name).text for name in sorted(names)}
    real_names = {
        project: [
            name
            for name in scrubbed
            if comparable_name(project) in (comparable_name(name), comparable_name(scrubbed[name]))
        ]
        for project in sorted({session.project for session in sessions})
    }
    return Outgoing(extract, real_names, read.automated)


def scope(selection: Selection, *, prompts_only: bool) -> str:
    """Returns a digest that differs whenever other turns of an unchanged log may be selected."""
    period = [str(selection.since), str(prompts_only)]
    if selection.until:
        period.append(f"until {selection.until}")
    return digest(period, selection.projects, selection.excluded, selection.included)


def digest(*lists: Iterable[str]) -> str:
    text = ascii([sorted(map(str.casefold, names)) for names in lists])
    return hashlib.blake2s(text.encode(), digest_size=8).hexdigest()


def _unsent(turns: list[Turn], selection: Selection, sent: SentRecord | None) -> list[Turn]:
    """Returns the new turns, and those that have grown since they were sent."""
    if sent is None:
        return list(filter(selection.holds, turns))
    unsent = [turn for turn in turns if (sent.has_grown(turn) if sent.has(turn) else selection.holds(turn))]
    # Of two copies of a turn the bot believes the one whose session reaches further.
    furthest = next(filter(sent.has, reversed(turns)), None)
    if unsent and furthest and furthest.n > unsent[-1].n and any(map(sent.has, unsent)):
        unsent.append(furthest)
    return unsent
