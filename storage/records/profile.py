"""A person's settings, consent and open questions."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from storage.records.schedule import Schedule
from transcripts.extract import Skipped


class Dictation(Struct, tag="Dictation"):
    """A cohort's button asked for words: their next message completes this command."""

    command: str
    at: datetime
    takes: Literal["words", "edit", "yes"] = "words"  # a yes is not added: it gives the command as it is


class Question(Struct, tag="Question"):
    """The bot's last message asked for a yes or a no. Each stands for the button with this value."""

    yes: str
    no: str
    at: datetime
    retro: str = ""  # if it was asked in one
    labels: dict[str, str] = {}  # the value of each of its buttons, since people type those too
    commands: list[str] = []  # what a yes carries out, where a sentence was taken to ask for it
    source: str = ""  # that sentence's message


class Profile(Struct, kw_only=True):
    name: str = ""
    language: str | None = None
    # The model provider that was named when they were asked, and when they agreed.
    asked_about: str | None = None
    agreed_to: str | None = None
    held: list[bytes] = []  # events that wait for consent, or for a retro to open
    time_zone: str = "UTC"
    zone_from: Literal["platform", "person"] | None = None
    zone_asked: bool = False
    schedule: Schedule = field(default_factory=Schedule)
    latest_retro: str | None = None
    memory_listed: list[str] = []  # ids, as `/retro memory` last numbered them
    uploads_listed: list[str] = []
    withdrawals: list[str] = []  # the names of the recorded ones that these records have had applied
    revision: int = 0  # counts those that removed something, and so made running work out of date
    asked_to_forget: datetime | None = None
    may_start_groups: bool = False
    group: str | None = None  # the one that they last worked in
    pending: Question | Dictation | None = None  # what their next message may answer
    joining: list[str] = []  # the codes of groups whose terms they have been shown
    # Uploads that a student has yet to submit or keep private.
    undecided: list[str] = []
    undecided_skipped: list[Skipped] = []
    choice_key: str = field(default="", name="choice_slot")
    choice_at: datetime | None = None
    # The terminal's remembered answers.
    wants_model: dict[str, bool] = {}  # by provider
    notes_folders: dict[str, bool] = {}
