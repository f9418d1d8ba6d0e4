"""Presents a pull request as scrubbed sessions, so that the batching and the quote checker serve it too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from coach.pull_request.values import PullRequest, Remark, Voice, Withheld
from coach.results import make_id
from transcripts.scrub import Scrubber, may_stand_for
from transcripts.session import Role, Session, Turn

Part = Literal["ticket", "description", "later", "thread", "review", "comment", "diff"]

# As in a log, `human` is whoever asks and corrects, and `agent` whoever did the work.
_ROLES: dict[Voice, Role] = {"reviewer": "human", "author": "agent", "bot": "tool"}
# Branch names come back, so older work under the same name is not this pull request's.
BEFORE_THE_FIRST_COMMIT = timedelta(days=14)


class Place(Struct, frozen=True):
    """Where on GitHub a turn is."""

    part: Part
    voice: Voice | Literal["code"]
    name: str  # of the issue or file
    url: str


@dataclass(frozen=True)
class Sources:
    """A pull request's parts as scrubbed sessions, with each turn's place on GitHub."""

    title: str
    upfront: list[Session]
    threads: list[Session]  # the resolved first
    resolved: int
    talk: list[Session]
    diff: list[Session]
    places: dict[tuple[str, int], Place]
    withheld: list[Withheld]

    @property
    def project(self) -> str:
        return self.upfront[0].project

    @property
    def sessions(self) -> list[Session]:
        return [*self.upfront, *self.threads, *self.talk, *self.diff]


def present(pull: PullRequest, scrubber: Scrubber) -> Sources:
    places: dict[tuple[str, int], Place] = {}
    project = pull.address.repository.partition("/")[2]

    def session(id: str, said: Sequence[tuple[Place, Remark]]) -> list[Session]:
        turns = []
        for n, (place, remark) in enumerate(said, 1):
            places[id, n] = place
            role = "human" if place.part in ("ticket", "description") else _ROLES[remark.voice]
            turns.append(Turn(n, role, remark.at, remark.text, make_id(pull.id, id, place.url, str(n))))
        return [Session(id, "github", project, turns)] if turns else []

    def spoken(part: Part, remarks: Sequence[Remark], name: str = "") -> Iterator[tuple[Place, Remark]]:
        return ((Place(part, remark.voice, name, remark.url), remark) for remark in remarks)

    def code(part: Part, text: str, name: str, url: str) -> tuple[Place, Remark]:
        return Place(part, "code", name, url), Remark("bot", pull.began_at, text, url)

    # No id may begin another, or be longer than what a model is shown of one.
    upfront, talk, threads = [], [], []
    for n, ticket in enumerate(pull.tickets, 1):
        upfront += session(f"issue{n:03}", [*spoken("ticket", ticket.upfront, ticket.name)])
        talk += session(f"later{n:03}", [*spoken("later", ticket.later, ticket.name)])
    upfront += session("descript", [*spoken("description", [pull.description])])
    talk += session("reviews", [*spoken("review", pull.reviews)])
    talk += session("comments", [*spoken("comment", pull.comments)])
    for n, thread in sorted(enumerate(pull.threads, 1), key=lambda each: not each[1].resolved):
        name = f"{thread.path}:{thread.line}" if thread.line else thread.path
        state = ("resolved" if thread.resolved else "open") + (", outdated" if thread.outdated else "")
        hunk = code("thread", f"{name} ({state})\n{thread.hunk}", name, thread.remarks[0].url)
        threads += session(f"thr{n:05}", [hunk, *spoken("thread", thread.remarks, name)])
    discussed = {thread.path for thread in pull.threads}
    # If the spending cap cuts the reading short, it is the lock file that goes unread.
    changes = sorted(pull.changes, key=lambda change: (change.path not in discussed, len(change.patch)))
    files = [code("diff", f"{c.path}\n{c.patch}", c.path, f"{pull.url}/files") for c in changes]
    diff = session("diff", files)

    resolved = sum(thread.resolved for thread in pull.threads)
    return _scrubbed(
        Sources(pull.title, upfront, threads, resolved, talk, diff, places, pull.withheld), scrubber
    )


def _scrubbed(raw: Sources, scrubber: Scrubber) -> Sources:
    """Scrubs all the texts in one call, so that a value has one placeholder throughout."""
    texts = [
        raw.title,
        *(session.project for session in raw.sessions),
        *(turn.text for session in raw.sessions for turn in session.turns),
        *(place.name for place in raw.places.values()),
        *(withheld.name for withheld in raw.withheld),
    ]
    result = scrubber.texts(texts)
    clean = dict(zip(texts, result.texts, strict=True))

    def cleaned(sessions: list[Session]) -> list[Session]:
        return [
            replace(s, project=clean[s.project], turns=[replace(t, text=clean[t.text]) for t in s.turns])
            for s in sessions
        ]

    lost = [Withheld("unscrubbable", count=result.dropped)] if result.dropped else []
    return Sources(
        clean[raw.title],
        cleaned(raw.upfront),
        cleaned(raw.threads),
        raw.resolved,
        cleaned(raw.talk),
        cleaned(raw.diff),
        {address: replace(place, name=clean[place.name]) for address, place in raw.places.items()},
        [replace(withheld, name=clean[withheld.name]) for withheld in raw.withheld] + lost,
    )


def on_the_branch(pull: PullRequest, sessions: Sequence[Session]) -> list[Session]:
    """Returns the sessions that worked on the pull request's branch, cut to its time.

    A folder need not have its repository's name, so an edit to a file of the diff also counts.
    """
    repository = pull.address.repository.partition("/")[2].casefold()
    paths = tuple(f"/{change.path}" for change in pull.changes)

    def in_time(turn: Turn) -> bool:
        return turn.at is None or pull.began_at - BEFORE_THE_FIRST_COMMIT <= turn.at <= (
            pull.merged_at or turn.at
        )

    def in_repository(session: Session) -> bool:
        edited = (f"/{turn.target}".replace("\\", "/") for turn in session.turns if turn.action == "edit")
        return session.project.casefold() == repository or any(path.endswith(paths) for path in edited)

    timely = (
        s.with_turns([*filter(in_time, s.turns)]) for s in sessions if may_stand_for(s.branch, pull.branch)
    )
    return [session for session in timely if session.prompts and in_repository(session)]
