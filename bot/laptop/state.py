"""The pairing, what has been pushed, and how the agent is set up."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from msgspec import field

from bot.errors import CommandError
from bot.local.files import StateFile, make_device_folder
from bot.local.write_errors import explaining_file_errors
from transcripts import seal

FIRST_PUSH = timedelta(days=14)
_MAX_LOCK_WAIT_SECONDS = 20


def now() -> datetime:
    return datetime.now(UTC)


class Pairing(StateFile, kw_only=True):
    """This computer's keys, and the bot and account that it is paired with."""

    file = "pairing.json"

    code: seal.Code
    keys: seal.Keys
    name: str
    replaces: str | None = None
    registered: bool = False
    sequence: int = 0
    last_push: int = 0  # as in `seal.Label`
    restored_to: int | None = None  # as the bot last said, until the record of sent turns has taken it in

    @classmethod
    def load(cls) -> "Pairing":
        if pairing := cls.find():
            return pairing
        raise CommandError("device-not-paired")

    @property
    def first_due(self) -> datetime:
        """The start of the first push's period.

        The code's time is the bot's, so a clock that is ahead here cannot put this into the future.
        """
        return min(now(), self.code.expires_at) - FIRST_PUSH

    @property
    def receiver(self) -> dict[str, str]:
        return {"account": self.code.account, "platform": self.code.platform.capitalize()}

    def label(self, purpose: seal.Purpose) -> seal.Label:
        label = seal.Label(purpose=purpose, name=self.name, sequence=self.sequence, last_push=self.last_push)
        if not self.registered:
            label.secret, label.replaces = self.code.secret, self.replaces
        return label


class Progress(StateFile):
    """How far the pushes have got."""

    file = "progress.json"

    # The person agreed to send nothing older. No push moves it forward.
    due_from: datetime | None = None
    ask_from: datetime | None = None  # from here to `due_from`, turns go only after a preview
    waiting: dict[str, datetime] = field(default_factory=dict)  # unapproved projects, and their `due_from`
    look_alikes: list[str] = field(default_factory=list)
    # The choices under which the last push of all that was due was made.
    only: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    prompts_only: bool = False
    # Whether turns that the bot lost in a restore are still to be offered, and whether it has said so.
    lost_turns: Literal["none", "untold", "told"] = "none"
    synced_at: datetime | None = None
    next_retro: datetime | None = None
    trouble: str = ""  # why the last scheduled run failed

    def ask_before(self, at: datetime) -> None:
        """Makes unsent turns from before `at` wait for a preview."""
        if self.due_from and self.due_from < at:
            self.ask_from, self.due_from = self.ask_from or self.due_from, at


class Advice(StateFile):
    """The accepted recommendations, as the session-start hook shows them."""

    file = "advice.json"

    message: str = ""


class Received(StateFile):
    """The bot's lessons, and what became of them."""

    file = "lessons.json"

    waiting: list[seal.Proposal] = field(default_factory=list)
    answered: list[str] = field(default_factory=list)
    hooks: dict[str, str] = field(default_factory=dict)  # the theme id of each, by repository and name
    landings: dict[str, seal.Landed] = field(default_factory=dict)  # for the next push to tell


class Agent(StateFile):
    """How the timer, the hook and the notes folder are set up."""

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
def device_lock() -> Iterator[None]:
    """Lets one command at a time change these files, so that its requests also arrive in order.

    A file that cannot be used meanwhile raises CommandError.
    """
    with explaining_file_errors():
        try:
            with FileLock(make_device_folder() / "lock", timeout=_MAX_LOCK_WAIT_SECONDS, mode=0o600):
                yield
        except Timeout:
            raise CommandError("device-busy", 3) from None
