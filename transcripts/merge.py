"""Joins copies of a session and drops copies of a turn. An agent's own log goes by identity alone."""

from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec import structs

from transcripts.copies import without_renderings
from transcripts.scrub.kinds import PLACEHOLDER
from transcripts.session import HISTORY, Session, Turn

_NEVER = datetime.max.replace(tzinfo=UTC)


def merge(sessions: Iterable[Session]) -> list[Session]:
    """Returns one session per id and one turn per key, oldest session first. The input is not changed."""
    copies: dict[str, list[Session]] = {}
    for session in sessions:
        copies.setdefault(session.id, []).append(session)
    joined = [session for same_id in copies.values() for session in _join(same_id)]

    merged = []
    seen: set[str] = set()
    for session in sorted(joined, key=_oldest_first):
        own = [turn for turn in session.turns if turn.key not in seen]
        seen.update([turn.key for turn in own if turn.key])
        if own:
            merged.append(session if len(own) == len(session.turns) else session.with_turns(own))
    return sorted(without_renderings(merged), key=_oldest_first)


def _oldest_first(session: Session) -> tuple[list[datetime], str]:
    """Orders sessions by their turns' times.

    A fork starts with its parent's times, so shared turns go to whichever ended or went on first.
    """
    return [turn.at or _NEVER for turn in session.turns], session.id


def _join(copies: list[Session]) -> list[Session]:
    if len(copies) == 1:
        return copies
    by_format: dict[str, list[Session]] = {}
    for copy in copies:
        by_format.setdefault(copy.via, []).append(copy)
    if len(by_format) > 1:
        by_format.pop(HISTORY, None)  # it has no replies, and more commands than a log
    # Formats number turns differently, so one stands for all: the agent's own, unless it holds less.
    return max(
        map(_union, by_format.values()),
        key=lambda found: (sum(len(session.prompts) for session in found), not found[0].via, found[0].via),
    )


def _union(copies: list[Session]) -> list[Session]:
    """Joins copies in one format. A copy that has diverged becomes a session of its own.

    The copy that reaches furthest is the newest, and wins, as it knows how its tool calls ended.
    """
    newest, *others = sorted(copies, key=lambda copy: copy.turns[-1].n if copy.turns else 0)[::-1]
    inserted = {turn.key: turn for copy in (*others[::-1], newest) for turn in copy.turns if turn.inserted}
    turns: dict[int, Turn] = {turn.n: turn for turn in newest.turns if not turn.inserted}
    keys = {turn.key for turn in newest.turns if turn.key} | inserted.keys()
    diverged = []
    for copy in others:
        more = [turn for turn in copy.turns if turn.key not in keys]
        clashes = [turn for turn in more if turn.n in turns and turn.key]
        if not all(_is_same_turn(turn, turns[turn.n], copy.agent) for turn in clashes):
            # Two different turns cannot share an address, and neither may be lost.
            diverged.append(structs.replace(copy.with_turns(more), id=f"{clashes[0].key[:8]}-{copy.id}"))
        else:
            turns = {turn.n: turn for turn in more} | turns
        keys.update(turn.key for turn in more if turn.key)
    whole = structs.replace(newest, turns=_in_order(turns, inserted.values()))
    return [whole.with_turns(whole.turns), *diverged]


def _is_same_turn(one: Turn, other: Turn, agent: str) -> bool:
    """Whether two turns with different keys differ only where a word of either holds a placeholder.

    Where a log has no ids, keys are made from scrubbed words. Those change with the rules, with a person's
    terms, and when a later turn shows a word to be a name.
    """
    # Aider's times come from a second file, which a copy may have been read without.
    if one.role != other.role or (one.at != other.at and agent != "aider"):
        return False
    ours, theirs = one.text.split(), other.text.split()
    return len(ours) == len(theirs) and all(
        word == their or PLACEHOLDER.search(f"{word} {their}")
        for word, their in zip(ours, theirs, strict=True)
    )


def _in_order(turns: dict[int, Turn], inserted: Iterable[Turn]) -> list[Turn]:
    """Returns all the turns by number. Those from a copy that lacked an inserted one move up to make room."""
    placed: dict[int, Turn] = {}
    for group in (sorted(inserted, key=lambda turn: turn.n), [turns[n] for n in sorted(turns)]):
        n = 0
        for turn in group:
            n = max(n, turn.n)
            while n in placed:
                n += 1
            placed[n] = turn if n == turn.n else structs.replace(turn, n=n)
    return [placed[n] for n in sorted(placed)]
