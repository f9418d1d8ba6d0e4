"""What Slack sends to the bot, over Socket Mode. An event is acknowledged only once it is committed."""

import asyncio
import logging
import re
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from datetime import datetime

from slack_bolt import BoltResponse
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.error import BoltUnhandledRequestError
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.web.async_client import AsyncWebClient

from bot.chat_common import Arrival, with_retries
from bot.network.routes import slack_proxy
from bot.slack import channels, history, tokens
from bot.slack.dms import DirectMessages
from bot.slack.errors import SlackSetupError, translate_errors
from bot.slack.incoming import Json, for_bot_in_channel, from_command, from_event, is_log_in_channel
from bot.slack.logs import library_logger
from bot.slack.markup import escape
from bot.slack.missing import Missing
from bot.slack.render import read_button
from bot.slack.threads import is_outside_thread
from coach_prompts.texts import Catalogue
from handlers.core.chat import Receive, SendLater, Undeliverable
from handlers.core.events import HomeOpened, Identity, InGroup, Pressed
from handlers.privacy.held_messages import HeldMessages
from storage.database import is_outage

log = logging.getLogger(__name__)

MAX_CONNECT_SECONDS = 30.0
RECOVERY_SECONDS = 20.0
MAX_UNSTORED_EVENTS = 10_000
MAX_SIDE_CALL_SECONDS = 1.0  # of the 3 s in which Slack wants its ack
# Slack allows 50 calls a minute of each method that reads. Catching up takes 40 at most, and then 30.
READ_PAUSE = 2.0
_ANY = re.compile("")


class SlackGateway:
    def __init__(
        self,
        client: AsyncWebClient,
        app_token: str,
        receive: Receive,
        command: str = "/retro",
        *,
        retry_pause: float = 0.5,
        read_pause: float = READ_PAUSE,
    ) -> None:
        self._client = client
        self._app_token = app_token.strip()
        self._receive = receive
        self.command = "/" + command.strip().removeprefix("/").lower()
        self._retry_pause = retry_pause
        self._dms = DirectMessages(client)
        self._history = DirectMessages(client, read_pause)
        self._catalogue = Catalogue()
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._bot_user = ""
        self._handler: AsyncSocketModeHandler | None = None
        self._recovery: asyncio.Task[None] | None = None
        # Slack gives up after five minutes, and someone new is in no list to catch up on.
        self._unstored: deque[Arrival] = deque(maxlen=MAX_UNSTORED_EVENTS)

    async def start(self) -> None:
        """Returns once connected. From then on the SDK reconnects by itself."""
        self._bot_user = await tokens.bot_user(self._client, self._retry_pause)
        url = await tokens.socket_url(self._client, self._app_token, self._retry_pause)
        proxy = slack_proxy(url)
        self._handler = AsyncSocketModeHandler(self._app(), self._app_token)
        self._handler.client.wss_uri, self._handler.client.proxy = url, proxy
        self._recovery = asyncio.create_task(self._keep_recovering(self._handler.client))
        try:
            await asyncio.wait_for(self._handler.client.connect(), MAX_CONNECT_SECONDS)  # type: ignore[no-untyped-call]
        except TimeoutError:
            await self.stop()
            raise SlackSetupError(f"Could not open a WebSocket to Slack. {tokens.CHECK_NETWORK}") from None

    async def stop(self) -> None:
        if self._recovery:
            self._recovery.cancel()
        if handler := self._handler:
            self._handler = None
            await handler.client.close()  # type: ignore[no-untyped-call]

    async def is_connected(self) -> bool:
        return self._handler is not None and await self._handler.client.is_connected()

    async def catch_up(self, user: str, since: datetime, back_at: datetime | None = None) -> bool:
        """Passes on what `history.missed_messages` finds. False if it is worth another try."""
        return await self._store_found(lambda: history.missed_messages(self._history, user, since, back_at))

    async def catch_up_on_changes(
        self, user: str, held: HeldMessages, since: datetime, doubtful: set[Missing]
    ) -> bool:
        """Passes on what `history.missed_changes` finds. False if it is worth another try."""
        return await self._store_found(
            lambda: history.missed_changes(self._history, user, held, since, doubtful)
        )

    async def _store_found(self, find: Callable[[], AsyncIterator[Arrival]]) -> bool:
        async def attempt() -> None:
            async for arrival in find():
                await self._store(arrival)

        try:
            await with_retries(attempt, self._retry_pause)
        except Undeliverable:
            return True  # they have left the workspace
        except SendLater:
            log.warning("Could not read one person's direct messages to catch up on them.")
            return False
        return True

    async def _keep_recovering(self, socket: SocketModeClient) -> None:
        """Keeps renewing a lost socket's address, and storing the events that met a database outage."""
        while True:
            await asyncio.sleep(RECOVERY_SECONDS)
            if not await socket.is_connected():
                # An address is short-lived, yet the SDK tries one that has failed for ever.
                socket.wss_uri = None
            await self._store_again()

    async def _store_again(self) -> None:
        while self._unstored:
            try:
                await self._store(self._unstored[0])
            except Exception as error:
                if is_outage(error):
                    return
                log.error("Gave up on storing a Slack message (%s).", type(error).__name__)
            self._unstored.popleft()

    def _app(self) -> AsyncApp:
        # With an `authorize` of our own, Bolt neither turns to OAuth when it finds SLACK_CLIENT_ID
        # nor calls auth.test on the first event, which it would acknowledge unread if that call failed.
        async def authorize(enterprise_id: str | None, team_id: str | None) -> AuthorizeResult:
            return AuthorizeResult(enterprise_id=enterprise_id, team_id=team_id, bot_user_id=self._bot_user)

        app = AsyncApp(
            name="retrocoach",
            client=self._client,
            authorize=authorize,
            logger=library_logger(),
            process_before_response=True,
            raise_error_for_unhandled_request=True,
            request_verification_enabled=False,  # the socket itself is authenticated
            attaching_conversation_kwargs_enabled=False,
        )
        app.event("message")(self._on_message)
        app.event("app_mention")(self._on_message)
        app.event("app_home_opened")(self._on_home)
        app.command(_ANY)(self._on_command)
        app.block_action(_ANY)(self._on_press)
        app.error(_on_error)
        return app

    async def _on_message(self, body: Json) -> None:
        event = body["event"]
        arrival = from_event(event) or for_bot_in_channel(event, self._bot_user)
        if is_log_in_channel(event):
            place, ts = event["channel"], event["ts"]
            title = await channels.name_of(self._client, place, MAX_SIDE_CALL_SECONDS) or place
            arrival = Arrival(event["user"], InGroup(place, title, ref=ts), f"slack:message:{place}:{ts}")
        if arrival and arrival.user != self._bot_user:
            try:
                await self._store(arrival)
            except Exception as error:
                if is_outage(error) and arrival not in self._unstored:
                    self._unstored.append(arrival)
                raise

    async def _on_home(self, body: Json, event: Json) -> None:
        if event.get("tab") == "home":  # it fires for the Messages tab too
            await self._store(Arrival(event["user"], HomeOpened(), f"slack:home:{body['event_id']}"))

    async def _on_command(self, body: Json, ack: AsyncAck) -> None:
        user = body["user_id"]
        if body["command"].lower() != self.command:
            await ack(_ephemeral(self._text("slack-other-command", typed=body["command"])))
        elif not await self._try_to_store(from_command(body, await self._channel_name(body))):
            await ack(_ephemeral(self._text("slack-command-failed")))
        elif await self._is_our_dm(user, body["channel_id"]):
            await ack()
        else:
            await ack(_ephemeral(f"{self._text('slack-see-dm')} <@{self._bot_user}>"))

    async def _channel_name(self, command: Json) -> str:
        """Returns the name of the command's channel.

        A command may call any private channel `privategroup`. Its real name needs an optional scope.
        """
        name: str = command.get("channel_name", "")
        if name != "privategroup":
            return name
        return await channels.name_of(self._client, command["channel_id"], MAX_SIDE_CALL_SECONDS) or ""

    async def _on_press(self, body: Json, action: Json, ack: AsyncAck) -> None:
        user = body["user"]["id"]
        owner, value = read_button(action.get("value", ""))
        key = f"slack:press:{user}:{action['action_ts']}"
        if channels.is_channel(owner):
            await self._on_press_in_channel(
                body, Arrival(user, Pressed(value, outside_thread=True), key), ack
            )
            return
        if user != owner:
            await self._tell_presser(body, "slack-not-your-button")
        elif missing := Missing.from_button(value):
            await ack()  # reading the message again may take longer than Slack waits
            is_stored = await self._remove_missing(user, missing, key)
            await self._tell_presser(body, "slack-missing-removed" if is_stored else "slack-press-failed")
            return
        elif not await self._try_to_store(Arrival(user, Pressed(value, is_outside_thread(body)), key)):
            await self._tell_presser(body, "slack-press-failed")
        await ack()

    async def _on_press_in_channel(self, body: Json, press: Arrival, ack: AsyncAck) -> None:
        """Takes a press of a button for everyone. A shared channel has other companies' people too."""
        workspace = (body.get("team") or {}).get("id")
        if body["user"].get("team_id") != workspace:
            await self._tell_presser(body, "slack-other-workspace")
        elif not await self._try_to_store(press):
            await self._tell_presser(body, "slack-press-failed")
        else:
            await ack()
            with suppress(SendLater, Undeliverable, TimeoutError):
                await self._tell_presser(body, "slack-see-dm", f" <@{self._bot_user}>")
            return
        await ack()

    async def _remove_missing(self, user: str, missing: Missing, key: str) -> bool:
        try:
            deletion = await history.confirmed_deletion(self._dms, user, missing, key)
        except (SendLater, Undeliverable):
            return False
        return await self._try_to_store(deletion)

    async def _store(self, arrival: Arrival) -> None:
        # Bolt runs listeners side by side; the lock keeps one person's events in their order of arrival.
        async with self._locks[arrival.user]:
            await self._receive(Identity("slack", arrival.user), arrival.event, arrival.key)

    async def _try_to_store(self, arrival: Arrival) -> bool:
        """Returns whether a command or press was stored. Slack never resends those, so the person is told."""
        try:
            await self._store(arrival)
        except Exception as error:
            log.error("Could not store a Slack command or press (%s).", type(error).__name__)
            return False
        return True

    async def _is_our_dm(self, user: str, channel: str) -> bool:
        if not channel.startswith("D"):
            return False
        try:  # it may be their DM with a colleague
            return channel == await asyncio.wait_for(self._dms.channel(user), MAX_SIDE_CALL_SECONDS)
        except (SendLater, Undeliverable, TimeoutError):
            return False

    async def _tell_presser(self, body: Json, key: str, markup: str = "") -> None:
        """Shows a message to the presser alone, since a press's ack shows no text.

        If this fails, the press stays unacked and Slack shows an error.
        """
        with translate_errors():
            async with asyncio.timeout(MAX_SIDE_CALL_SECONDS * 2):
                user = body["user"]["id"]
                await self._client.chat_postEphemeral(
                    # The Home tab is in no channel.
                    channel=(body.get("channel") or {}).get("id") or await self._dms.channel(user),
                    user=user,
                    thread_ts=_thread_of(body.get("message") or {}),
                    text=self._text(key) + markup,
                )

    def _text(self, key: str, **values: str) -> str:
        return escape(self._catalogue.text(key, command=self.command, **values))


def _thread_of(message: Json) -> str | None:
    thread: str | None = message.get("thread_ts")
    return None if thread == message.get("ts") else thread


def _ephemeral(text: str) -> Json:
    return {"response_type": "ephemeral", "text": text}


async def _on_error(error: Exception) -> BoltResponse:
    if isinstance(error, BoltUnhandledRequestError):
        return BoltResponse(status=200, body="")  # or Slack would send it three more times
    # Only the type: a database error quotes the row that it could not write.
    log.error("Left a Slack event unacknowledged (%s).", type(error).__name__)
    return BoltResponse(status=500, body="")
