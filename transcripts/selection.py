"""Which sessions and turns a person asked for."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from transcripts.session import Session, Turn


class Selection(Struct, frozen=True):
    since: datetime | None = None
    until: datetime | None = None  # the first moment after the period
    projects: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    automated: bool = False  # scripted and sub-agent sessions too
    excluded_folders: tuple[tuple[str, str], ...] = ()  # each with the excluded project that it belongs to
    included: tuple[str, ...] = ()  # folders that only look like an excluded project's

    def covers(self, at: datetime | None) -> bool:
        """Whether the time lies in the period. No time, as of an undated upload, lies in every period."""
        if at is None:
            return True
        return (self.since is None or at >= self.since) and (self.until is None or at < self.until)

    def holds(self, turn: Turn) -> bool:
        return self.covers(turn.at)

    def allows(self, *names: str) -> bool:
        """Whether the project with these names, its real and its scrubbed one, is wanted."""
        known = {name.casefold() for name in names}
        if any(excluded.casefold() in known for excluded in self.excluded):
            return False
        return not self.projects or any(wanted.casefold() in known for wanted in self.projects)

    def wants(self, session: Session) -> bool:
        return (
            (self.automated or session.origin == "person")
            and self.allows(session.project)
            and any(map(self.holds, session.turns))
            and self.covers(session.written_at)
        )


def select(sessions: Iterable[Session], selection: Selection) -> list[Session]:
    """Returns the wanted sessions, cut to the period. Turns keep their numbers."""
    wanted = filter(selection.wants, sessions)
    if selection.since is None and selection.until is None:
        return list(wanted)
    return [session.with_turns(list(filter(selection.holds, session.turns))) for session in wanted]
