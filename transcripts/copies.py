"""Drops what a rendered copy, such as a screen capture, shares with a better copy of the conversation.

A rendering keeps no record ids, and may have another session id or none. So this goes by wording, and only
by a prompt together with its reply: the same prompt alone may have been typed twice.
"""

import re
from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from transcripts.session import HISTORY, Session, Turn

# Screens wrap lines and draw Markdown, and each copy numbers its own placeholders.
_NOT_COMPARED = re.compile(r"\[[A-Z_]+\d*\]|\]\([^)\s]*\)|[\W_]")
_MAX_LETTERS_COMPARED = 120
_MIN_LETTERS_SHARED = 50  # fewer, such as a greeting and its answer, recur by chance
_MAX_ZONE_OFFSET = timedelta(hours=14)  # some renderings give local times without their zone


class _Exchange(NamedTuple):
    prompt: str  # its first letters
    reply: str  # the first letters of the first one
    at: datetime | None
    turns: list[Turn]


def without_renderings(sessions: list[Session]) -> list[Session]:
    """Returns the sessions, the rendered ones cut to what no better copy holds."""
    if not any(map(_is_rendered, sessions)):
        return sessions
    kept = []
    holders: dict[tuple[str, str], list[list[_Exchange]]] = defaultdict(list)
    for session in sorted(sessions, key=_best_first):
        exchanges = own = _exchanges(session)
        if _is_rendered(session):
            others = {id(other): other for one in exchanges for other in holders[one.prompt, one.reply]}
            for other in others.values():
                own = _not_in(other, own)
        for one in own:
            if one.prompt and one.reply:
                holders[one.prompt, one.reply].append(own)
        if len(own) == len(exchanges):
            kept.append(session)
        elif any(one.prompt for one in own):
            kept.append(session.with_turns([turn for one in own for turn in one.turns]))
    return kept


def _is_rendered(session: Session) -> bool:
    return session.via not in ("", HISTORY)


def _best_first(session: Session) -> tuple[bool, bool, int, int, str]:
    is_undated = not any(turn.at for turn in session.turns)
    return _is_rendered(session), is_undated, -len(session.prompts), -len(session.turns), session.id


def _exchanges(session: Session) -> list[_Exchange]:
    groups: list[list[Turn]] = []
    for turn in session.turns:
        if turn.role == "human" or not groups:
            groups.append([])
        groups[-1].append(turn)
    return [
        _Exchange(_letters(turns, "human"), _letters(turns, "agent"), turns[0].at, turns) for turns in groups
    ]


def _letters(turns: list[Turn], role: str) -> str:
    text = next((turn.text for turn in turns if turn.role == role), "")
    return _NOT_COMPARED.sub("", text[: 4 * _MAX_LETTERS_COMPARED])[:_MAX_LETTERS_COMPARED]


def _not_in(original: list[_Exchange], copy: list[_Exchange]) -> list[_Exchange]:
    """Returns the exchanges that are the copy's own: all of them, if it is no copy of the original."""
    times = {(one.prompt, one.reply): one.at for one in original if one.prompt and one.reply}
    shared = [place for place, one in enumerate(copy) if (one.prompt, one.reply) in times]
    pairs = {(copy[place].prompt, copy[place].reply) for place in shared}
    if sum(len(prompt + reply) for prompt, reply in pairs) < _MIN_LETTERS_SHARED:
        return copy
    first = copy[shared[0]]
    at = times[first.prompt, first.reply]
    if len(pairs) == 1 and at and first.at and abs(at - first.at) > _MAX_ZONE_OFFSET:
        return copy  # a routine that is run every day
    prompts, replies = {one.prompt for one in original}, {one.reply for one in original}

    def is_held(place: int, one: _Exchange) -> bool:
        # A screen folds a long paste, and may be captured before the reply.
        is_same_reply = one.reply in replies and len(one.reply) >= _MIN_LETTERS_SHARED
        is_known = one.prompt in prompts and (not one.reply or place < shared[-1])
        return place in shared or is_same_reply or is_known or (not one.prompt and place < shared[0])

    return [one for place, one in enumerate(copy) if not is_held(place, one)]
