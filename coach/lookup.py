"""One person's sessions, read-only: the only thing that a model's look-ups and quotes can reach."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, tzinfo

from msgspec import Struct, structs

from coach.evidence import Evidence, cite
from transcripts.merge import merge
from transcripts.session import Role, Session, Turn

# What a model tends to straighten or curl when it copies, and the bracket that fencing replaces.
_ALIKE = ("'‘’", '"“”', "<‹")
_MIN_ID_LENGTH = 4
_OPENING_LENGTH = 100

Hit = tuple[Session, Turn]


def find_piece(quote: str, text: str) -> str | None:
    """Returns the piece of the text that a quote matches, apart from spacing and quote marks."""
    words = quote.split()
    if not words:
        return None
    if (exact := quote.strip()) in text:
        return exact
    pattern = r"\s+".join("".join(map(_any_alike, word)) for word in words)
    found = re.search(pattern, text)
    return found[0] if found else None


def _any_alike(character: str) -> str:
    return next((f"[{group}]" for group in _ALIKE if character in group), re.escape(character))


class Logs:
    """Sessions in memory, with their turns found by address. A model is shown their times in `zone`."""

    def __init__(self, sessions: Sequence[Session], zone: tzinfo = UTC) -> None:
        self.sessions, self.zone = sessions, zone
        self._known: dict[str, dict[int, int]] = {}

    def _places(self, session: Session) -> dict[int, int]:
        if session.id not in self._known:
            self._known[session.id] = {turn.n: place for place, turn in enumerate(session.turns)}
        return self._known[session.id]

    def turns_at(self, session_id: str, n: int) -> Iterator[tuple[Session, Turn]]:
        """Yields the turns at an address. Short ids can collide, so there may be several."""
        for session in self.sessions:
            named = session.id == session_id or (
                len(session_id) >= _MIN_ID_LENGTH and session.id.startswith(session_id)
            )
            if named and (place := self._places(session).get(n)) is not None:
                yield session, session.turns[place]

    def check(self, session_id: str, n: int, role: Role, quote: str) -> Evidence | None:
        """Returns evidence, if that speaker wrote those words in that turn."""
        for session, turn in self.turns_at(session_id, n):
            piece = find_piece(quote, turn.text) if turn.role == role else None
            # A letter or two is in every turn, and shows nothing unless it is all that was said.
            if piece and (len(piece) >= 4 or piece == turn.text.strip()):
                return cite(session, turn, piece)
        return None

    def turns_of(self, evidence: Evidence) -> list[tuple[Session, Turn]]:
        """Returns the turn that evidence cites, if it is held.

        It goes by the key, since a later release may number a log's turns otherwise.
        """
        at_address = list(self.turns_at(evidence.session, evidence.turn))
        if same := [(session, turn) for session, turn in at_address if turn.key == evidence.key]:
            return same
        own = (session for session in self.sessions if session.id == evidence.session)
        moved = [(session, turn) for session in own for turn in session.turns if turn.key == evidence.key]
        return moved or [(session, turn) for session, turn in at_address if evidence.quote in turn.text]

    def readdressed(self, evidence: Iterable[Evidence]) -> list[Evidence]:
        """Returns the evidence with the numbers that its turns have now. What is not held is left out."""
        return [structs.replace(piece, turn=turn.n) for piece in evidence for _, turn in self.turns_of(piece)]

    def text_of(self, evidence: Evidence) -> str:
        return next((turn.text for _, turn in self.turns_of(evidence)), evidence.quote)

    def around(self, session: Session, turn: Turn, *, spoken: int, tools: int) -> list[Turn]:
        """Returns the turn, that many spoken turns on each side, and the nearest tool calls among them."""
        place = self._places(session)[turn.n]
        before = _nearest(reversed(session.turns[:place]), spoken, tools)
        return [*reversed(before), turn, *_nearest(iter(session.turns[place + 1 :]), spoken, tools)]


class SessionSummary(Struct, gc=False):
    """A session's line in the index that the coach is shown."""

    id: str
    project: str
    first: datetime | None
    last: datetime | None
    last_turn: int
    opens_with: str

    def joined(self, later: "SessionSummary") -> "SessionSummary":
        """Returns the summary of this copy of a session together with one that arrived later."""
        end = later if later.last_turn >= self.last_turn else self
        opens_with = self.opens_with or later.opens_with
        return structs.replace(self, last=end.last, last_turn=end.last_turn, opens_with=opens_with)


def summarise(session: Session) -> SessionSummary:
    first, last, prompts = session.turns[0], session.turns[-1], session.prompts
    opens_with = excerpt(prompts[0].text, "", _OPENING_LENGTH) if prompts else ""
    return SessionSummary(session.id, session.project, first.at, last.at, last.n, opens_with)


class LazyLogs:
    """Stored sessions, of which only those are read that a discussion names or searches."""

    def __init__(
        self,
        index: Iterable[SessionSummary],
        own: Collection[str],
        read: Callable[[Sequence[str]], AsyncIterator[list[Session]]],
        zone: tzinfo = UTC,
    ) -> None:
        """`own` has the ids of the retro's own sessions. `read` yields sessions by id, a few at a time."""
        # Newest first. A log without times counts as new.
        self.index = sorted(index, key=lambda one: (one.first is None, one.first or 0), reverse=True)
        self.opened = Logs([], zone)
        self._own, self._read = own, read
        self._unopened = {one.id for one in self.index}

    async def open(self, names: Iterable[str]) -> None:
        """Adds to `opened` the sessions that these ids, whole or short, may mean."""
        ids: set[str] = set()
        for name in set(names) - {session.id for session in self.opened.sessions}:
            if whole := self._unopened.intersection(stored_ids(name)):
                ids |= whole
            elif len(name) >= _MIN_ID_LENGTH:
                ids |= {id for id in self._unopened if id.startswith(name)}
        self._unopened -= ids
        async for sessions in self._read(sorted(ids)):
            self.opened.sessions = [*self.opened.sessions, *sessions]

    async def own_sessions(self) -> list[Session]:
        """Returns the retro's own sessions."""
        return await self._merged([one.id for one in self.index if one.id in self._own])

    async def on_days(self, first: date, last: date) -> list[Session]:
        """Returns the sessions that ran on any of these local days."""
        zone = self.opened.zone
        return await self._merged(
            [
                one.id
                for one in self.index
                if one.first and one.first.astimezone(zone).date() <= last
                if (one.last or one.first).astimezone(zone).date() >= first
            ]
        )

    async def _merged(self, ids: Sequence[str]) -> list[Session]:
        """Reads sessions, and leaves out the turns that a fork repeats, so that none counts twice."""
        sessions = [session async for batch in self._read(ids) for session in batch]
        return await asyncio.to_thread(merge, sessions)

    async def search(self, words: str, enough_earlier: int) -> tuple[list[Hit], list[Hit]]:
        """Returns the turns that hold all the words: in the retro's own sessions, and in earlier ones.

        The person's own turns come first in each. Earlier sessions are read newest first, and only until
        `enough_earlier` turns are found.
        """
        own: dict[str, Hit] = {}  # by key, since a fork repeats its parent's turns
        earlier: dict[str, Hit] = {}
        async for sessions in self._read([one.id for one in self.index if one.id in self._own]):
            own |= await asyncio.to_thread(_matching, sessions, words)
        async for sessions in self._read([one.id for one in self.index if one.id not in self._own]):
            found = await asyncio.to_thread(_matching, sessions, words)
            earlier |= {key: hit for key, hit in found.items() if key not in own}
            if len(earlier) >= enough_earlier:
                break
        return _prompts_first(own.values()), _prompts_first(earlier.values())


def stored_ids(session_id: str) -> list[str]:
    """Returns the ids under which a session may be stored. Merging prefixes that of a copy that diverged."""
    return [session_id, session_id.partition("-")[2]]


def _matching(sessions: Sequence[Session], words: str) -> dict[str, Hit]:
    wanted, found = words.casefold().split(), {}
    for session in sessions if wanted else ():
        for turn in session.turns:
            text = turn.text.casefold()
            if all(word in text for word in wanted):
                # Without its turns, so that a search holds only its hits in memory.
                found[turn.key] = (structs.replace(session, turns=[]), turn)
    return found


def _prompts_first(hits: Iterable[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: hit[1].role != "human")


def _nearest(turns: Iterator[Turn], spoken: int, tools: int) -> list[Turn]:
    kept = []
    for turn in turns:
        if turn.role != "tool":
            kept.append(turn)
            spoken -= 1
            if spoken <= 0:
                break
        elif tools > 0:
            kept.append(turn)
            tools -= 1
    return kept


def excerpt(text: str, focus: str, size: int) -> str:
    """Returns at most about `size` characters around `focus`, with every cut marked."""
    if len(text) <= size:
        return text
    at = max(text.casefold().find(focus.casefold()), 0) if focus else 0
    start = max(0, min(at - max(size - len(focus), 0) // 2, len(text) - size))
    end = start + max(size, len(focus))
    return ("… " if start else "") + text[start:end].strip() + (" …" if end < len(text) else "")
