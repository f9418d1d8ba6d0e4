"""What the bot sends to Slack and fetches from it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from time import monotonic

from slack_sdk.web.async_client import AsyncWebClient

from bot.slack import upload
from bot.slack.dms import DirectMessages
from bot.slack.download import download
from bot.slack.errors import BAD_BLOCKS, NO_THREAD, sorted_failures
from bot.slack.logs import library_logger
from bot.slack.markup import unlink
from bot.slack.pace import Pace
from bot.slack.render import MAX_FALLBACK, Json, Part, render
from coach_prompts.words import Span
from handlers.chat import SendLater, Undeliverable
from handlers.events import File
from handlers.messages import Attachment, Message, Paragraph

log = logging.getLogger(__name__)

EVENT_TYPE = "retrocoach_message"  # Slack drops metadata whose type has a dot
LOOK_BACK = 600  # messages outside threads that are searched for an earlier try
TIME_ZONE_WAIT = 5.0


def make_client(token: str, api_url: str | None = None) -> AsyncWebClient:
    """By default the SDK resends after a dropped connection, which can double a post."""
    return AsyncWebClient(
        token, base_url=api_url or AsyncWebClient.BASE_URL, retry_handlers=[], logger=library_logger()
    )


@dataclass(frozen=True)
class _Outgoing:
    """One part of a message, with all that tells it from any other."""

    part: Part
    marker: str
    number: int
    file: Attachment | None

    @property
    def payload(self) -> Json:
        return {"marker": self.marker, "part": self.number}

    @property
    def label(self) -> str:
        return f"{self.marker}:{self.number}"

    def among(self, messages: list[Json]) -> str | None:
        return next((str(message["ts"]) for message in messages if self._is(message)), None)

    def _is(self, message: Json) -> bool:
        if self.file:
            return upload.holds(message, self.file, self.label)
        return bool(message.get("metadata", {}).get("event_payload") == self.payload)


class SlackChat:
    """Fills `handlers.chat.Chat`. All times are in seconds.

    `pace` lies between posts to one person, after a first `burst`. `share_wait` bounds the wait for an
    upload to show. `retry_pause` comes before the second try of a download.
    """

    def __init__(
        self,
        client: AsyncWebClient,
        *,
        pace: float = 1.0,
        burst: int = 3,
        share_wait: float = 5.0,
        retry_pause: float = 0.5,
    ) -> None:
        self._client = client
        self._dms = DirectMessages(client)
        self._pace = Pace(pace, burst)
        self._share_wait = share_wait
        self._retry_pause = retry_pause

    async def post(self, user: str, message: Message, *, thread: str | None, marker: str, again: bool) -> str:
        """Gives the first part's `ts`, or the file's id if Slack is slow to show an upload."""
        parts = render(message, user)
        if message.file and not parts:
            parts = render(Message([Paragraph([Span(message.file.name)])]), user)
        if not parts:
            raise Undeliverable("no_text")
        channel = await self._dms.channel(user)
        earlier = await self._recent(user, thread) if again else []

        refs = []
        for number, part in enumerate(parts, 1):
            outgoing = _Outgoing(part, marker, number, message.file if number == len(parts) else None)
            ref = outgoing.among(earlier)
            if not ref and again and outgoing.file:
                ref = await self._late_upload(outgoing, user, thread)
            refs.append(ref or await self._send(outgoing, channel, thread))
        return refs[0]

    async def update(self, user: str, ref: str, message: Message) -> None:
        parts = render(message, user)
        if len(parts) != 1:
            raise Undeliverable("msg_too_long" if parts else "no_text")
        channel = await self._dms.channel(user)
        with sorted_failures():
            await self._client.chat_update(
                channel=channel,
                ts=ref,
                blocks=parts[0].blocks,
                text=unlink(parts[0].text)[:MAX_FALLBACK],
                parse="none",
            )

    async def download(self, file: File, limit: int) -> bytes:
        return await download(self._client, file, limit, self._retry_pause)

    async def time_zone(self, user: str) -> str | None:
        try:
            with sorted_failures():
                answer = await asyncio.wait_for(self._client.users_info(user=user), TIME_ZONE_WAIT)
        except (SendLater, Undeliverable):
            return None
        return answer["user"].get("tz") or None

    async def _send(self, outgoing: _Outgoing, channel: str, thread: str | None) -> str:
        await self._pace.wait(channel)
        try:
            if outgoing.file:
                return await self._send_file(outgoing, outgoing.file, channel, thread)
            return await self._send_text(outgoing, channel, thread)
        except Undeliverable as refusal:
            code = refusal.args[0]
            if thread and code in NO_THREAD:
                return await self._send(outgoing, channel, None)
            if code in BAD_BLOCKS and outgoing.part.blocks:
                # The plain text says the same, and names each button's typed twin.
                log.warning("Slack refused a message's blocks (%s), so it goes as plain text.", code)
                bare = replace(outgoing, part=Part([], outgoing.part.text))
                return await self._send(bare, channel, thread)
            raise

    async def _send_text(self, outgoing: _Outgoing, channel: str, thread: str | None) -> str:
        with sorted_failures():
            posted = await self._client.chat_postMessage(
                channel=channel,
                thread_ts=thread,
                blocks=outgoing.part.blocks or None,
                text=outgoing.part.text,
                mrkdwn=False,
                parse="none",
                unfurl_links=False,
                unfurl_media=False,
                metadata={"event_type": EVENT_TYPE, "event_payload": outgoing.payload},
            )
        return str(posted["ts"])

    async def _send_file(
        self, outgoing: _Outgoing, file: Attachment, channel: str, thread: str | None
    ) -> str:
        file_id = await upload.store(self._client, file)
        await upload.share(self._client, file_id, file.name, outgoing.part, outgoing.label, channel, thread)
        # Slack shares the file later; a post sent meanwhile would overtake it.
        return await self._wait_for(lambda: upload.shared_at(self._client, file_id, channel)) or file_id

    async def _late_upload(self, outgoing: _Outgoing, user: str, thread: str | None) -> str | None:
        """An earlier try's upload may be accepted and not yet in the history."""

        async def look() -> str | None:
            return outgoing.among(await self._recent(user, thread))

        return await self._wait_for(look, pause=self._share_wait / 3)

    async def _wait_for(self, look: Callable[[], Awaitable[str | None]], pause: float = 0.1) -> str | None:
        deadline = monotonic() + self._share_wait
        while (left := deadline - monotonic()) > 0:
            await asyncio.sleep(min(pause, left))
            if found := await look():
                return found
            pause *= 2
        return None

    async def _recent(self, user: str, thread: str | None) -> list[Json]:
        """The bot's messages among which an earlier try may be. If its thread was gone, it is outside."""
        channel = await self._dms.channel(user)
        messages = []
        async for message in self._dms.read(channel):
            messages.append(message)
            if len(messages) >= LOOK_BACK:
                break
        if thread:
            messages += [message async for message in self._dms.read(channel, thread)]
        return [message for message in messages if message.get("user") != user]
