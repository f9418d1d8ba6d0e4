"""A session as the rules see it: cut at each prompt, with its words and commands read once."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from coach.evidence import Evidence
from coach.signals import commands, files, pasted, phrases, prose
from coach.signals.branches import SHARED_BRANCHES, branch_name
from coach.signals.commands import Command
from coach.signals.quotes import quote, shorten
from transcripts.session import Session, Turn

_SLASH_COMMAND = re.compile(r"\s*/[\w:-]+(?:\s|$)")


@dataclass(slots=True, eq=False)
class Exchange:
    """A prompt and all that happened up to the next. What precedes the first prompt has `prompt=None`."""

    prompt: Turn | None
    words: str = ""  # see prose.own_words
    claims: str = ""  # the same, less quotations, courtesies and what merely might happen
    work: list[Turn] = field(default_factory=list)
    carried: pasted.Carried | None = None

    @property
    def is_command(self) -> bool:
        return self.prompt is not None and bool(_SLASH_COMMAND.match(self.prompt.text))

    @property
    def asks_to_compact(self) -> bool:
        return self.words.lstrip().startswith(("/compact", "/compress", "/summarize"))

    @property
    def spoken(self) -> Turn | None:
        """The prompt, unless it is a slash command."""
        return None if self.is_command else self.prompt

    @property
    def agent_acted(self) -> bool:
        return any(by_agent(turn) for turn in self.work)

    @property
    def stopped(self) -> bool:
        """Whether it ended because the person broke in."""
        return bool(self.work) and (
            self.work[-1].action == "interruption" or self.work[-1].outcome in ("rejected", "interrupted")
        )

    @property
    def reply(self) -> Turn | None:
        """What the agent said last, if it then waited for the person."""
        last = next((turn for turn in reversed(self.work) if by_agent(turn)), None)
        return last if last and last.role == "agent" and not self.stopped else None


class Dialogue:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.exchanges = [Exchange(None)]
        self._commands: dict[str, list[Command]] = {}
        for turn in session.turns:
            if not turn.text.strip():
                continue  # nothing to quote
            if turn.role == "human":
                words = prose.own_words(turn.text)
                claims = phrases.blank("harmless", prose.unquoted(words))
                self.exchanges.append(Exchange(turn, words, claims, carried=pasted.find(turn.text, claims)))
            else:
                self.exchanges[-1].work.append(turn)

    def about(self, turn: Turn | None) -> str:
        """Returns a name for the work at that turn: its own branch, the file edited most, or the project."""
        branch = (turn and turn.branch) or self.session.branch
        return self._most_edited if branch in SHARED_BRANCHES else shorten(branch_name(branch))

    @cached_property
    def _most_edited(self) -> str:
        edits = Counter(files.name(turn.target) for turn in self.session.turns if edited(turn))
        return shorten(edits.most_common(1)[0][0] if edits else self.session.project)

    @property
    def tokens_read(self) -> int:
        """What the agent's model took in over the whole session, cached or not. 0 if the log does not say."""
        used = self.session.tokens
        return used.input + used.cache_read + used.cache_write if used else 0

    def quote(self, turn: Turn, at: int = 0) -> Evidence:
        return quote(self.session, turn, at)

    def asked(self, exchange: Exchange, about: phrases.Table | None = None) -> list[Evidence]:
        """Returns the exchange's prompt as evidence; with `about`, only if it holds such a phrase."""
        if exchange.prompt is None:
            return []
        if about is None:
            return [self.quote(exchange.prompt)]
        match = phrases.find(about, exchange.words)
        return [self.quote(exchange.prompt, match.start())] if match else []

    def commands(self, turn: Turn) -> list[Command]:
        """Returns the commands that the turn ran. A refused one ran nothing."""
        if turn.action not in ("shell", "escape") or turn.outcome == "rejected":
            return []
        if turn.target not in self._commands:
            self._commands[turn.target] = commands.parse(turn.target)
        return self._commands[turn.target]

    def with_next(self) -> Iterator[tuple[Exchange, Exchange]]:
        """Each exchange with the one after it; an empty one follows the last."""
        return zip(self.exchanges, [*self.exchanges[1:], Exchange(None)], strict=True)


def by_agent(turn: Turn) -> bool:
    return turn.action not in ("escape", "outside_edit", "interruption", "compaction")


def edited(turn: Turn) -> bool:
    return turn.action == "edit" and turn.outcome not in ("failed", "rejected", "interrupted")


def completed(turn: Turn) -> bool:
    """Whether the command went through. The person's own commands seldom record an outcome, so count."""
    return turn.outcome == "ok" or (turn.action == "escape" and turn.outcome in (None, "unknown"))


def in_order(*evidence: Evidence) -> list[Evidence]:
    """Sorts one session's evidence by turn, keeping one piece for each turn."""
    return sorted({piece.turn: piece for piece in evidence}.values(), key=lambda piece: piece.turn)
