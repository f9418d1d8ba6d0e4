"""Sessions and turns: what every reader makes and everything else works on."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, structs

Role = Literal["human", "agent", "tool"]

ToolAction = Literal[
    "shell",  # the agent ran a command
    "read",
    "edit",  # any change to a file, a new one too
    "search",
    "delegate",  # the agent started a sub-agent
    "ask",  # the agent asked through a menu, or put up a plan for approval
    "other",
    "escape",  # the person ran a command themselves, inside the session
    "outside_edit",  # a file was changed by something other than the agent
    "interruption",
    "compaction",
]

Outcome = Literal["ok", "failed", "rejected", "interrupted", "unknown"]

Origin = Literal["person", "scripted", "subagent"]

HISTORY = "history"  # the `via` of a session that is known only from the agent's list of prompts
SPECSTORY = "specstory"  # the `via` of the copies that SpecStory saves


class Tokens(Struct, omit_defaults=True):
    """What the agent's model used, each call counted once. `input` leaves out the cached part."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(
            self.input + other.input,
            self.output + other.output,
            self.cache_read + other.cache_read,
            self.cache_write + other.cache_write,
        )


class Turn(Struct, omit_defaults=True, gc=False):
    """One step of a session. `n` never changes as the log grows; dropped copies leave gaps."""

    n: int
    role: Role
    at: datetime | None
    text: str
    # The same in every copy of the record (a resume, a fork, a second upload), and in no other turn.
    key: str = ""
    # Tool turns only.
    action: ToolAction | None = None
    target: str = ""  # the command, path or pattern
    outcome: Outcome | None = None
    output_size: int = 0  # characters that the tool gave back
    # Prompts only: what the model used from here to the next prompt, its sub-agents included.
    tokens: Tokens | None = None
    branch: str = ""  # the one checked out at this turn, where the log tells it and it is not the session's
    # Earlier releases missed this turn, so their copies give each later turn a lower number.
    inserted: bool = False


class Session(Struct, omit_defaults=True):
    id: str
    agent: str
    project: str
    turns: list[Turn]
    branch: str = ""
    origin: Origin = "person"
    tokens: Tokens | None = None
    # The tool that rendered this copy, such as "specstory". Empty for the agent's own log.
    via: str = ""
    # Only where no turn has a time: when the log's file was last written, which places it in a period.
    written_at: datetime | None = None

    @property
    def prompts(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.role == "human"]

    def with_turns(self, turns: list[Turn]) -> "Session":
        """Returns a copy with other turns, and with their token total if the log counts tokens by turn."""
        if all(turn.tokens is None for turn in self.turns):
            return structs.replace(self, turns=turns)
        return structs.replace(self, turns=turns, tokens=tokens_of(turns))


def tokens_of(turns: list[Turn]) -> Tokens | None:
    used = [turn.tokens for turn in turns if turn.tokens]
    return sum(used, Tokens()) if used else None
