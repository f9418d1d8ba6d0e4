"""The pairing, what has been pushed, and how the agent is set up."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import field

from bot.laptop.files import Kept, Stop, make_folder
from transcripts import seal

_WAIT_SECONDS = 20


def now() -> datetime:
    return datetime.now(UTC)


class Pairing(Kept, kw_only=True):
    file = "pairing.json"

    code: seal.Code
    keys: seal.Keys
    name: str
    replaces: str | None = None
    registered: bool = False
    sequence: int = 0

    @classmethod
    def load(cls) -> "Pairing":
        if pairing := cls.find():
            return pairing
        raise Stop("device-not-paired")

    @property
    def receiver(self) -> dict[str, str]:
        return {"account": self.code.account, "platform": self.code.platform.capitalize()}

    def label(self, purpose: seal.Purpose) -> seal.Label:
        label = seal.Label(purpose=purpose, name=self.name, sequence=self.sequence)
        if not self.registered:
            label.secret, label.replaces = self.code.secret, self.replaces
        return label


class Progress(Kept):
    file = "progress.json"

    # Nothing before this is still to be sent, but for the projects that wait, each since its own time.
    due_from: datetime | None = None
    waiting: dict[str, datetime] = field(default_factory=dict)
    synced_at: datetime | None = None
    next_retro: datetime | None = None
    trouble: str = ""  # why the last scheduled run failed


class Sent(Kept):
    file = "sent.json"

    # By a turn's key: a digest of it as the bot has it, and the ordinal of the day on which it went.
    turns: dict[str, tuple[str, int]] = field(default_factory=dict)


class Advice(Kept):
    file = "advice.json"

    message: str = ""


class Agent(Kept):
    file = "agent.json"

    notes_dir: str | None = None
    notes_held: list[str] = field(default_factory=list)  # SHA-256 of each version that was written there
    paths: list[str] = field(default_factory=list)
    variables: dict[str, str] | None = None  # as they were at the install
    timer: str | None = None  # the file that the service manager was given
    hook: str | None = None  # the settings file that holds it
    hook_made_file: bool = False

    def keep_notes_in(self, folder: Path) -> None:
        if (chosen := str(folder.expanduser().absolute())) != self.notes_dir:
            self.notes_dir, self.notes_held = chosen, []


@contextmanager
def alone() -> Iterator[None]:
    """One command at a time changes these files, and its requests arrive in order."""
    try:
        with FileLock(make_folder() / "lock", timeout=_WAIT_SECONDS, mode=0o600):
            yield
    except Timeout:
        raise Stop("device-busy", 3) from None
