"""Turns a draft into a session: scrubbed, numbered, and with an identity for each turn."""

import re
from collections import Counter
from hashlib import blake2s

from msgspec import Struct, structs

from transcripts import failures
from transcripts.controls import all_printable
from transcripts.draft import Draft, Step
from transcripts.scrub import Scrubber, Workspace
from transcripts.session import SPECSTORY, Session, Turn, tokens_of

_MAX_CALL_LENGTH = 600
_EMPTY_HASH = blake2s(digest_size=7)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_PLAIN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,79}")
_PLAIN_KEY = re.compile(r"[A-Za-z0-9_.:-]{0,16}")


class Finished(Struct):
    """A scrubbed session, the count of redacted values by kind, and the count of dropped texts."""

    session: Session
    found: dict[str, int]
    dropped: int


def finish(draft: Draft, scrubber: Scrubber) -> Finished:
    steps = [(n, step) for n, step in enumerate(draft.steps, 1) if not step.copied]
    project = draft.project
    branches = dict.fromkeys([step.branch for _, step in steps])
    fields = [project, draft.branch, *branches, _unless_uuid(draft.id)]
    # A step's envelopes are needed only where its key is made from them.
    texts = [step.typed if step.typed is not None and step.record else step.text for _, step in steps]
    for text, (_, step) in zip(texts, steps, strict=True):
        fields += (text, step.typed or "", step.target, step.failure)
    workspace = Workspace(draft.folder, project, draft.remote, (draft.branch, *branches), draft.login)
    clean, found, dropped = _scrub(fields, scrubber, workspace)

    # A turn without a time of its own takes that of the turn before it.
    at = next((step.at for _, step in steps if step.at), None)
    turns = []
    for text, (n, step) in zip(texts, steps, strict=True):
        at = step.at or at
        text, target = clean[text], clean[step.target]
        if step.role == "tool":
            text = _call_text(step, text, target, clean[step.failure])
        key = step.record and digest(step.record)
        turn = Turn(
            n, step.role, at, text, key, step.action, target, step.outcome, step.output_size, step.tokens
        )
        if step.branch:
            turn.branch = _one_line(clean[step.branch])
        turn.inserted = step.inserted
        turns.append(turn)
    session_id = _safe_id(draft.id, clean, turns)
    if draft.via == SPECSTORY:
        _key_by_time(turns)
    _fill_missing_keys(turns, session_id)
    turns = [
        turn if step.typed is None else structs.replace(turn, text=clean[step.typed])
        for turn, (_, step) in zip(turns, steps, strict=True)
        if step.typed != ""
    ]
    project, branch = _one_line(clean[project]), _one_line(clean[draft.branch])
    written_at = None if at else draft.written_at
    session = Session(
        session_id, draft.agent, project, turns, branch, draft.origin, tokens_of(turns), draft.via, written_at
    )
    return Finished(session, found, dropped)


def rescrub(session: Session, scrubber: Scrubber) -> Finished:
    """Scrubs a session from an extract again. An extract may come from anywhere, so no string is trusted."""
    names = [session.project, session.branch, session.agent, session.via]
    fields = [*names, _unless_uuid(session.id)]
    for turn in session.turns:
        fields += (turn.text, turn.target, turn.branch)
    branches = {session.branch, *(turn.branch for turn in session.turns)}
    clean, found, dropped = _scrub(
        fields, scrubber, Workspace(project=session.project, branches=tuple(branches))
    )
    turns = [
        structs.replace(
            turn,
            text=clean[turn.text],
            target=clean[turn.target],
            branch=_one_line(clean[turn.branch]),
            key=turn.key if _PLAIN_KEY.fullmatch(turn.key) else "",
        )
        for turn in session.turns
    ]
    session_id = _safe_id(session.id, clean, turns)
    _fill_missing_keys(turns, session_id)
    project, branch, agent, via = (_one_line(clean[name]) for name in names)
    session = structs.replace(
        session, id=session_id, agent=agent, project=project, turns=turns, branch=branch, via=via
    )
    return Finished(session, found, dropped)


def digest(identity: str) -> str:
    hashed = _EMPTY_HASH.copy()  # quicker than setting one up
    hashed.update(identity.encode())
    return hashed.hexdigest()


def _scrub(
    fields: list[str], scrubber: Scrubber, workspace: Workspace
) -> tuple[dict[str, str], dict[str, int], int]:
    """Returns each field's scrubbed text by its original, then the counts that Finished holds."""
    distinct = list(dict.fromkeys(fields))
    scrubbed = scrubber.texts(all_printable(distinct), workspace)
    return dict(zip(distinct, scrubbed.texts, strict=True)), scrubbed.found, scrubbed.dropped


def _call_text(step: Step, tool: str, target: str, failure: str) -> str:
    line = f"{tool}: {failures.shortened(_one_line(target), _MAX_CALL_LENGTH)}" if target else tool
    return "\n".join([line, *failures.error_lines(failure, step)]) if failure else line


def _one_line(text: str) -> str:
    return " ".join(text.split()) if "\n" in text else text


def _unless_uuid(session_id: str) -> str:
    return "" if _UUID.fullmatch(session_id) else session_id


def _safe_id(session_id: str, clean: dict[str, str], turns: list[Turn]) -> str:
    """Returns the agent's own id if it is safe to show.

    Otherwise it is a hash of the first exchange, which stays the same as the log grows.
    """
    scrubbed = clean.get(session_id, session_id)
    if scrubbed == session_id and _PLAIN_ID.fullmatch(session_id):
        return session_id
    return digest("\0".join([scrubbed, *(f"{turn.at} {turn.text.split()[:40]}" for turn in turns[:2])]))


def _key_by_time(turns: list[Turn]) -> None:
    """Keys prompts by time and text, since SpecStory may save one session under two agents' ids."""
    repeats: Counter[str] = Counter()
    for turn in turns:
        if turn.role == "human" and turn.at:
            identity = f"{turn.at.timestamp()} {turn.text}"
            repeats[identity] += 1
            turn.key = digest(f"{repeats[identity]} {identity}")


def _fill_missing_keys(turns: list[Turn], session_id: str) -> None:
    """Keys each turn whose record has no id by the turn before it and its own scrubbed words."""
    before = session_id
    for turn in turns:
        if not (has_id := bool(turn.key)):
            # Only a prompt's words are final: a reply or a call may still have been under way.
            turn.key = digest(f"{before} {turn.role} {turn.text if turn.role == 'human' else ''}")
        if not (turn.inserted and has_id):  # copies that lack it have keyed the turns after it
            before = turn.key
