"""What handlers and the outbox need from a chat platform. `bot/` fills these."""

from typing import Literal, Protocol

from handlers.core.events import Account, ChatEvent, File, Identity
from handlers.core.messages import Message


class SendLater(Exception):
    """The message may or may not have arrived. The outbox waits, then sends it again with `again` set."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds


class RecipientBarred(SendLater):
    """An admin's rule keeps the bot from writing to this person. It may be lifted, or may stay for good."""


class Undeliverable(Exception):
    """No retry can help. The argument is the platform's error code, never any of the text."""


class FilesBanned(Undeliverable):
    """The workspace takes no such file from the bot, so asking for it again is of no use."""


DownloadCause = Literal["too_large", "sign_in_page", "unknown_host", "external", "gone", "unreachable"]


class DownloadFailed(Exception):
    def __init__(self, cause: DownloadCause) -> None:
        super().__init__(cause)
        self.cause: DownloadCause = cause


class Chat(Protocol):
    async def post(self, user: str, message: Message, *, thread: str | None, marker: str, again: bool) -> str:
        """Sends to the user's private chat, or to a group's `place`, and gives the message's id.

        `marker` is opaque and the same on every try. With `again`, an earlier try may have arrived,
        whole or in part, and must not be doubled.
        """

    async def update(self, user: str, ref: str, message: Message) -> None:
        """Replaces a short message that `post` sent."""

    async def download(self, file: File, limit: int) -> bytes:
        """Returns a file of at most `limit` bytes. Retries what may pass, then raises DownloadFailed."""

    async def account(self, user: str) -> Account:
        """Returns the user's details. It never raises: what cannot be learnt just now is left empty."""


class Platform(Chat, Protocol):
    """A chat that has groups and can be written to unasked, as a terminal cannot."""

    async def show_home(self, user: str, message: Message) -> None:
        """Replaces the user's home page, where the platform has one."""

    async def remove(self, place: str, ref: str) -> bool:
        """Deletes someone's message from a group, and says whether the bot was allowed to."""

    async def show_typing(self, user: str, thread: str | None, text: str) -> None:
        """Shows that the bot is writing, until it is cancelled. `text` is for where that takes words."""

    def accounts_in(self, text: str) -> list[str]:
        """Returns the accounts that the text mentions, if the bot can write to them first."""

    def command_in_group(self, command: str) -> str:
        """Returns the command as it must be typed in a group's chat to arrive."""

    def invitation(self, code: str) -> str | None:
        """Returns a link that opens a private chat and sends `join CODE`, where there are such links."""


class Receive(Protocol):
    async def __call__(self, who: Identity, event: ChatEvent, key: str) -> None:
        """Returns once the event is committed; only then may it be acknowledged.

        `key` is the same for every delivery of one event, and a second delivery is ignored.
        """
