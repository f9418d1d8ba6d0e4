"""The events that handlers answer. Each platform's adapter translates its own into these.

Tags and field names are stored in the inbox, so they must not change.
"""

from datetime import datetime

from msgspec import Raw, Struct, field

from transcripts.extract import Extract
from transcripts.selection import Selection


class Identity(Struct, frozen=True):
    """One account on one platform, and so one private chat."""

    platform: str
    user: str


class Account(Struct, frozen=True):
    """What a platform tells of its user."""

    name: str = ""
    time_zone: str | None = None  # an IANA name
    language: str | None = None  # such as "ru" or "en-US"


class File(Struct, frozen=True):
    """An attachment that has not been fetched. `handle` means something only to its platform."""

    id: str
    name: str
    size: int | None = None
    handle: str = ""


class Command(Struct, tag="Command"):
    """`/retro` and the words after it. `language` is the sender's, if only this command can tell it."""

    text: str
    language: str | None = None
    ref: str = ""  # the message that it was typed as, where that can be edited or deleted


class Said(Struct, tag="Said"):
    """A private message, with or without files. `ref` and `thread` are the platform's message ids."""

    text: str
    ref: str
    thread: str | None = None
    files: list[File] = []
    button: str = ""  # with no threads: the value of the first button on the message that this answers
    removed_projects: list[str] = []  # those that they have removed since they sent these files


class Pressed(Struct, tag="Pressed"):
    """A button, as the `value` that we gave it."""

    value: str
    outside_thread: bool = False  # the platform has threads, and its message stands in none


class Edited(Struct, tag="Edited"):
    """The message as it now stands: its new text, and the ids of the files that it still has."""

    ref: str
    text: str
    files: list[str] = []


class Deleted(Struct, tag="Deleted"):
    ref: str


class HomeOpened(Struct, tag="HomeOpened"):
    """The person opened the bot's own page, where the platform has one."""


class InGroup(Struct, tag="InGroup"):
    """Something that a known person did in a group, topic or channel. `place` is its address for `post`.

    Either a command, with its words in `text`, or a message with files, which `ref` names.
    """

    place: str
    title: str
    text: str | None = None
    ref: str | None = None


class SaidInGroup(Struct, tag="SaidInGroup"):
    """A mention of the bot in a group or channel, without the bot's name, or a reply to its message there."""

    place: str
    text: str
    reply_to: str  # the message that an answer goes under
    is_mention: bool


class GroupMoved(Struct, tag="GroupMoved"):
    """A group has a new address. A topic's address is its group's, a slash, and the topic."""

    old: str
    new: str


class Pushed(Struct, tag="Pushed"):
    """What one of the person's devices sent, opened and scrubbed again. It starts no retro."""

    device: str
    upload: str  # the same if the device sends it again
    extract: Extract


class Merged(Struct, tag="Merged"):
    """A pull request of theirs was merged in a repository that an admin has enabled."""

    url: str


class Brought(Struct, tag="Brought"):
    """Logs that were read on the person's own machine. `named` if they chose the files themselves."""

    extract: Extract
    selection: Selection
    named: bool


class Alarm(Struct, tag="Alarm"):
    """The time has come that a handler last asked for."""


class WeekDue(Struct, tag="WeekDue"):
    """A retro's week is to be counted and posted, ahead of its review."""

    retro: str


class ReviewDue(Struct, tag="ReviewDue"):
    """A retro's files have all arrived."""

    retro: str


class ReviewAgain(Struct, tag="ReviewAgain"):
    """The person asked for a new review in place of the one that was made at `reviewed_at`."""

    retro: str
    reviewed_at: datetime | None


class LessonsAsked(Struct, tag="LessonsAsked"):
    project: str  # empty for all


class PullRequestAsked(Struct, tag="PullRequestAsked"):
    url: str


class ExportAsked(Struct, tag="ExportAsked"):
    """The person asked for an export that is too large to make at once."""


class LessonsDue(Struct, tag="LessonsDue"):
    """A retro has opened, and its sessions are still to be counted for the ledger."""

    retro: str


class NotesDue(Struct, tag="NotesDue"):
    retro: str
    version: str


class RetryDue(Struct, tag="RetryDue"):
    """The model was away. `what` is as in the retro's `resumes`."""

    retro: str
    what: str
    since: float
    tries: int = 0


class Failed(Struct, tag="Failed"):
    """The event with this number was set aside. `again` if it had been retried."""

    number: int
    again: bool


class TooFast(Struct, tag="TooFast"):
    """Stands in for all that a person sent past their rate limit."""


class ChoiceDue(Struct, tag="ChoiceDue"):
    """A student's files have all arrived."""


class DraftDue(Struct, tag="DraftDue"):
    group: str
    period: int


class Approved(Struct, tag="Approved"):
    group: str
    period: int


class ForGroup(Struct, tag="ForGroup"):
    """A person's command, passed from their queue to their group's."""

    person: str
    who: Identity
    args: str = field(name="words")
    verb: str
    place: str | None = None  # where it was typed


class DraftReady(Struct, tag="DraftReady"):
    period: int


class Disputed(Struct, tag="Disputed"):
    student: str
    period: int
    index: int = -1  # among what they have sent


class LogInGroup(Struct, tag="LogInGroup"):
    sender: str
    place: str
    ref: str


class AskedInGroup(Struct, tag="AskedInGroup"):
    sender: str
    said: SaidInGroup
    secrets: list[str] = []  # the kinds that its text held


class StrangerInGroup(Struct, tag="StrangerInGroup"):
    """Someone who has not been let in gave a command there."""


ChatEvent = Command | Said | Pressed | Edited | Deleted | HomeOpened | InGroup | SaidInGroup | GroupMoved
FollowOn = (
    Alarm
    | Failed
    | TooFast
    | WeekDue
    | ReviewDue
    | LessonsDue
    | NotesDue
    | RetryDue
    | ChoiceDue
    | DraftDue
    | Approved
)
Asked = ReviewAgain | LessonsAsked | PullRequestAsked | ExportAsked
GroupEvent = ForGroup | DraftReady | Disputed | LogInGroup | AskedInGroup | StrangerInGroup
Event = ChatEvent | Pushed | Merged | Brought | FollowOn | Asked | GroupEvent


class TaskResult(Struct):
    """What an event's long step returned. `version` is a hash of what it was computed from."""

    version: str
    value: Raw


class Envelope(Struct):
    """An event as the inbox keeps it, already scrubbed."""

    event: Event
    message_key: str = field(name="slot")  # of its receipt
    secrets: list[str] = []  # the kinds that its text held
    retried: bool = False  # it was set aside, and then queued again
    result: TaskResult | None = None
    # It was paused. `event` is what the message meant when it came, and answers no later question.
    is_interpreted: bool = False
    for_retro: str = ""  # the one whose opening it waits for
    # Where the person wrote: the key of the message that the thread hangs from, or empty for no thread.
    answer_in: str | None = None
