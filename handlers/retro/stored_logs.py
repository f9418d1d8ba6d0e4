"""The logs that a retro's review, its week and its discussion may read."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from datetime import datetime, timedelta, tzinfo

from msgspec.structs import replace

from coach.lookup import LazyLogs, SessionSummary
from storage import logs
from storage.records.retro import Retro
from storage.records.upload import Upload
from storage.vault import Vault
from transcripts.session import Session, Turn

TWO_WEEKS = timedelta(days=15)  # with a day to spare for time zones


async def for_review(
    vault: Vault, retro: Retro, uploads: Sequence[Upload]
) -> tuple[list[Session], list[Session], set[str]]:
    """Returns the turns that the retro was given, and all the sessions of its projects as context.

    The third value has the keys of prompts in a second format's copy of a session, which no review reads.
    """
    given, projects = _given(retro, uploads)
    context = await logs.read(vault, uploads, projects)
    if len(given) == len(uploads):
        own = context
    else:
        batches = logs.read_in_batches(vault, retro.uploads, logs.session_ids(given, projects))
        keys = {turn.key async for batch in batches for session in batch for turn in session.turns}
        own = await asyncio.to_thread(cut, context, lambda turn: turn.key in keys)
    entries = (entry for upload in given for entry in upload.sessions if entry.project in projects)
    waiting = {key for entry in entries for key in entry.unreviewed}
    return own, context, waiting - {turn.key for session in context for turn in session.prompts}


async def for_discussion(vault: Vault, retro: Retro, zone: tzinfo) -> LazyLogs:
    """Returns the logs that a discussion can search. It opens only their index."""
    uploads = await logs.private_uploads(vault)
    given, _ = _given(retro, uploads)
    projects = allowed_projects(retro, uploads)
    sessions: dict[str, SessionSummary] = {}
    for upload in uploads:
        for entry in upload.sessions:
            if entry.project in projects:
                sessions[entry.id] = sessions[entry.id].joined(entry) if entry.id in sessions else entry
    # A weekly retro is given every upload, and reviews only their newest turns.
    start = retro.review.coverage.first if retro.review else None
    own = {
        entry.id
        for upload in given
        for entry in upload.sessions
        if not (start and entry.last and entry.last < start)
    }

    def read(ids: Sequence[str]) -> AsyncIterator[list[Session]]:
        return logs.read_in_batches(vault, {upload.id for upload in uploads}, ids)

    return LazyLogs(sessions.values(), own, read, zone)


async def read_since(
    vault: Vault, uploads: Sequence[Upload], since: datetime, projects: set[str] | None = None
) -> list[Session]:
    """Returns, whole, the sessions that went on after this time, and those that have no times."""
    recent = [
        replace(upload, sessions=[e for e in upload.sessions if e.last is None or e.last >= since])
        for upload in uploads
    ]
    return await logs.read(vault, recent, projects)


async def of_other_projects(
    vault: Vault,
    retro: Retro,
    uploads: Sequence[Upload],
    period: Sequence[Session],
    context: Sequence[Session],
) -> list[Session]:
    """Returns the recent sessions of projects that the context lacks, which the time before a period had."""
    others = allowed_projects(retro, uploads) - {session.project for session in context}
    times = [turn.at for session in period for turn in session.turns if turn.at]
    if not (others and times):
        return []
    return await read_since(vault, uploads, start_of_time_before(min(times), max(times)), others)


def start_of_time_before(first: datetime, last: datetime) -> datetime:
    """Returns a time that lies before all that a period is compared with."""
    return first - (last - first) - TWO_WEEKS


def allowed_projects(retro: Retro, uploads: Iterable[Upload]) -> set[str]:
    return set(filter(retro.selection.allows, {e.project for upload in uploads for e in upload.sessions}))


def cut(sessions: Iterable[Session], keep: Callable[[Turn], bool]) -> list[Session]:
    """Returns the sessions with only the turns to keep, and without those that have none."""
    kept = (session.with_turns(list(filter(keep, session.turns))) for session in sessions)
    return [session for session in kept if session.turns]


def _given(retro: Retro, uploads: Sequence[Upload]) -> tuple[list[Upload], set[str]]:
    """Returns the retro's own uploads, and their projects that it was asked to cover."""
    ids = set(retro.uploads)
    given = [upload for upload in uploads if upload.id in ids]
    return given, allowed_projects(retro, given)
