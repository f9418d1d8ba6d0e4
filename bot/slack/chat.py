"""What the bot sends to Slack and fetches from it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from slack_sdk.web.async_client import AsyncWebClient

from bot.chat_common import MAX_ACCOUNT_SECONDS, NotNow, Pace, RateLimit
from bot.slack import upload
from bot.slack.channels import dropping_if_channel_is_closed, is_channel
from bot.slack.dms import DirectMessages
from bot.slack.download import download
from bot.slack.errors import BAD_BLOCKS, NO_THREAD, translate_errors, was_refused
from bot.slack.logs import library_logger
from bot.slack.markup import mentioned_ids, unlink
from bot.slack.render import MAX_FALLBACK_LENGTH, Json, Part, render, render_home
from bot.slack.threads import for_thread
from coach_prompts.texts import Catalogue, Span
from handlers.core.chat import SendLater, Undeliverable
from handlers.core.events import Account, File
from handlers.core.messages import Message, Paragraph

log = logging.getLogger(__name__)

EVENT_TYPE = "retrocoach_message"  # Slack drops metadata whose type has a dot
MAX_MESSAGES_SEARCHED = 600  # messages outside threads that are searched for an earlier try
MAX_REFUSED_POSTS = 1000  # that are remembered
# Slack allows the whole workspace 50 updates a minute. Progress lines may take 20 of them.
MAX_UPDATES_PER_MINUTE = 48
MAX_PROGRESS_PER_HALF_MINUTE = 10


def make_client(token: str, api_url: str | None = None) -> AsyncWebClient:
    """Returns a client that never retries. By default the SDK resends, which can double a post."""
    return AsyncWebClient(
        token, base_url=api_url or AsyncWebClient.BASE_URL, retry_handlers=[], logger=library_logger()
    )


def _caption_for(file_name: str, user: str) -> Part:
    return render(Message([Paragraph([Span(file_name)])]), user)[0]


@dataclass(frozen=True)
class _Outgoing:
    """One part of a message, with all that tells it from any other."""

    part: Part
    marker: str
    number: int
    file: upload.Upload | None

    @property
    def payload(self) -> Json:
        return {"marker": self.marker, "part": self.number}

    @property
    def label(self) -> str:
        return f"{self.marker}:{self.number}"

    def among(self, messages: list[Json]) -> str | None:
        return next((str(message["ts"]) for message in messages if self._matches(message)), None)

    def _matches(self, message: Json) -> bool:
        if self.file:
            return upload.holds(message, self.file, self.label)
        return bool(message.get("metadata", {}).get("event_payload") == self.payload)


class SlackChat:
    """Implements `handlers.core.chat.Platform`. All times are in seconds.

    `pace` lies between posts to one person or channel, after a first `burst`. `share_wait` bounds the
    wait for an upload to show. `retry_pause` comes before the second try of a download.
    `command` is the app's slash command.
    """

    def __init__(
        self,
        client: AsyncWebClient,
        *,
        command: str = "/retro",
        pace: float = 1.0,
        burst: int = 3,
        share_wait: float = 5.0,
        retry_pause: float = 0.5,
    ) -> None:
        self._client = client
        self._dms = DirectMessages(client)
        self._pace = Pace(pace, burst)
        self._updates = RateLimit(MAX_UPDATES_PER_MINUTE, 60 * pace)
        self._progress_updates = RateLimit(MAX_PROGRESS_PER_HALF_MINUTE, 30 * pace)
        self._command = command
        # For each post whose last try Slack refused outright: the ids of its parts that had gone before.
        self._refused: dict[tuple[str, str], list[str]] = {}
        self._share_wait = share_wait
        self._retry_pause = retry_pause

    async def post(self, user: str, message: Message, *, thread: str | None, marker: str, again: bool) -> str:
        """Returns the first part's `ts`, or the file's id if Slack is slow to show an upload."""
        if thread and not is_channel(user):
            message = for_thread(message, self._command)
        with dropping_if_channel_is_closed(user):
            return await self._post(user, message, thread, marker, again)

    async def _post(self, user: str, message: Message, thread: str | None, marker: str, again: bool) -> str:
        # The last part is the first file's caption. A file that has none is captioned with its name.
        parts: list[tuple[Part, upload.Upload | None]] = [(part, None) for part in render(message, user)]
        for file in upload.uploads_in(message):
            if parts and not parts[-1][1]:
                parts[-1] = (parts[-1][0], file)
            else:
                parts.append((_caption_for(file.name, user), file))
        if not parts:
            raise Undeliverable("no_text")
        outgoing = [_Outgoing(part, marker, number, file) for number, (part, file) in enumerate(parts, 1)]
        refs = self._refused.pop((user, marker), None)
        if not again:
            refs = []
        elif refs is None:
            refs = await self._already_posted(outgoing, user, thread)
        try:
            channel = await self._dms.channel(user)
            for each in outgoing[len(refs) :]:
                refs.append(await self._send(each, channel, thread))
        except (NotNow, Undeliverable) as failure:
            # Then the next try need not spend the workspace's few reads of the history.
            if was_refused(failure):
                self._refused[user, marker] = refs
                if len(self._refused) > MAX_REFUSED_POSTS:
                    del self._refused[next(iter(self._refused))]
            raise
        return refs[0]

    async def _already_posted(self, outgoing: list[_Outgoing], user: str, thread: str | None) -> list[str]:
        """The ids of the parts that an earlier try posted. Parts go in order, so they are the first ones."""
        earlier, refs = await self._recent(user, thread), []
        for each in outgoing:
            ref = each.among(earlier) or (each.file and await self._late_upload(each, user, thread))
            if not ref:
                break
            refs.append(ref)
        return refs

    async def update(self, user: str, ref: str, message: Message) -> None:
        """Replaces a message. A progress line is skipped when many are changing, as the next soon follows."""
        is_progress = message.is_work_in_progress
        if is_progress and (self._progress_updates.is_reached or self._updates.is_reached):
            return
        parts = render(message, user)
        if len(parts) != 1:
            raise Undeliverable("msg_too_long" if parts else "no_text")
        async with self._progress_updates if is_progress else nullcontext(), self._updates:
            channel = await self._dms.channel(user)
            with translate_errors():
                await self._client.chat_update(
                    channel=channel,
                    ts=ref,
                    blocks=parts[0].blocks,
                    text=unlink(parts[0].text)[:MAX_FALLBACK_LENGTH],
                    parse="none",
                )

    async def upload_bytes(self, user: str, name: str, content: bytes) -> File:
        channel = await self._dms.channel(user)
        await self._pace.wait(channel)
        file_id = await upload.store(self._client, upload.Upload(name, content))
        await upload.share(self._client, file_id, name, _caption_for(name, user), file_id, channel, None)
        await self._wait_for(lambda: upload.shared_at(self._client, file_id, channel))
        return File(file_id, name, len(content))

    async def download(self, file: File, limit: int) -> bytes:
        return await download(self._client, file, limit, self._retry_pause)

    async def account(self, user: str) -> Account:
        try:
            with translate_errors():
                async with asyncio.timeout(MAX_ACCOUNT_SECONDS):
                    found = (await self._client.users_info(user=user, include_locale=True))["user"]
        except (SendLater, Undeliverable):
            return Account()
        name = found.get("profile", {}).get("display_name") or found.get("real_name") or found.get("name")
        return Account(name or "", found.get("tz") or None, found.get("locale") or None)

    async def show_home(self, user: str, message: Message) -> None:
        view = render_home(message, user, Catalogue().spans("slack-home-too-long"))
        try:
            with translate_errors():
                await self._client.views_publish(user_id=user, view=view)
        except Undeliverable as refusal:
            if refusal.args[0] == "not_enabled":
                log.error("The Slack app has no Home tab. To mend it, turn the tab on under App Home.")
            raise

    async def show_typing(self, user: str, thread: str | None, text: str) -> None:
        """Sets a thread's status. Outside one Slack has no such sign, so a line stands there meanwhile."""
        channel = await self._dms.channel(user)
        with translate_errors():
            if thread:
                status = partial(
                    self._client.assistant_threads_setStatus, channel_id=channel, thread_ts=thread
                )
                shown = asyncio.ensure_future(status(status=text))
            else:
                await self._pace.wait(channel)
                shown = asyncio.ensure_future(
                    self._client.chat_postMessage(
                        channel=channel,
                        text=text,
                        mrkdwn=False,
                        parse="none",
                        unfurl_links=False,
                        unfurl_media=False,
                    )
                )
            try:
                await asyncio.shield(shown)
                await asyncio.Event().wait()
            except asyncio.CancelledError:
                posted = await shown
                await (
                    status(status="")
                    if thread
                    else self._client.chat_delete(channel=channel, ts=posted["ts"])
                )
                raise

    async def remove(self, place: str, ref: str) -> bool:
        """Removes nothing, since a Slack bot may delete only its own messages."""
        return False

    def accounts_in(self, text: str) -> list[str]:
        return mentioned_ids(text)

    def command_in_group(self, command: str) -> str:
        return command

    def invitation(self, code: str) -> str | None:
        return None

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
                # The plain text says the same, and names each button's typed form.
                log.warning("Slack refused a message's blocks (%s), so it goes as plain text.", code)
                bare = replace(outgoing, part=Part([], outgoing.part.text))
                return await self._send(bare, channel, thread)
            raise

    async def _send_text(self, outgoing: _Outgoing, channel: str, thread: str | None) -> str:
        with translate_errors():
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
        self, outgoing: _Outgoing, file: upload.Upload, channel: str, thread: str | None
    ) -> str:
        file_id = await upload.store(self._client, file)
        await upload.share(self._client, file_id, file.name, outgoing.part, outgoing.label, channel, thread)
        # Slack shares the file later; a post sent meanwhile would overtake it.
        return await self._wait_for(lambda: upload.shared_at(self._client, file_id, channel)) or file_id

    async def _late_upload(self, outgoing: _Outgoing, user: str, thread: str | None) -> str | None:
        """Waits for an earlier try's upload, which may be accepted and not yet in the history."""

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
        try:
            async for message in self._dms.read(channel):
                messages.append(message)
                if len(messages) >= MAX_MESSAGES_SEARCHED:
                    break
            if thread:
                messages += [message async for message in self._dms.read(channel, thread)]
        except NotNow as failure:
            # A channel's history is optional. Without it, a duplicate is better than a loss.
            if not (is_channel(user) and failure.code == "missing_scope"):
                raise
        return [message for message in messages if message.get("user") != user]
