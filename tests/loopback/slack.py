"""A Slack on loopback: Web API, Socket Mode and file host, with Slack's documented rules enforced.

async with LoopbackSlack() as slack:
    ...  # start the bot with slack.api_url, slack.bot_token and slack.app_token
    person = slack.person("U1", tz="Europe/Berlin")
    await person.command("14")
    consent = await person.sees("agree")
    await person.press(consent, "Agree")
    assert slack.violations == []
"""

import asyncio
import json
import secrets
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from aiohttp import web

from tests.loopback.slack_methods import Methods
from tests.loopback.slack_people import Channel, Person, Seen, SeenFile, SeenPicture, tombstone
from tests.loopback.slack_rules import CALLS_PER_MINUTE, COHORT_SCOPES, SCOPES, Refused, labels, read
from tests.loopback.slack_socket import SocketMode

MANIFEST = Path(__file__).parents[2] / "bot" / "slack" / "manifest.json"
SIGNATURE = "a+b="  # of a public address
SIGN_IN_PAGE = "<!DOCTYPE html><html><head><title>Slack</title></head><body>Sign in</body></html>"


class Call(NamedTuple):
    method: str
    args: dict


@dataclass
class StoredFile:
    id: str
    entry: dict
    content: bytes | None
    stub: bool = False
    completed: bool = False
    deleted: bool = False
    shares: dict = field(default_factory=dict)

    def in_event(self):
        """Returns the file's entry as an event carries it: whole, or only its id."""
        return {"id": self.id, "file_access": "check_file_info"} if self.stub else self.entry


class LoopbackSlack:
    """The workspace and its servers.

    Times are in seconds. The app has the manifest's scopes, until a test changes `scopes`.

    Slack sends an unacked event again at once, after a minute and after five; `retry_delays` is shorter.
    `post_interval=0` lifts all rate limits.

    Three origins serve files: `url` stands for files.slack.com, `grid_url` for files-origin.slack.com, which
    needs the token too, and `public_url` for slack-files.com, which must never see it.
    """

    team, bot_user, bot_id = "T0LOOP", "UBOT", "BBOT"

    def __init__(
        self, *, post_interval=1.0, burst=5, ack_deadline=3.0, retry_delays=(0, 1, 5), share_delay=0.05
    ):
        self.post_interval, self.burst, self.share_delay = post_interval, burst, share_delay
        self.page_size = 200
        self.enterprise_grid = False  # every download is redirected to `grid_url`
        self.public_endings = ()  # downloads of files with these endings are redirected to `public_url`
        self.days_ago = 0  # when what happens next is dated; it may only fall
        self.upload_ban = None  # the error with which the workspace refuses the bot's uploads
        self.bot_token = "-".join(["xoxb", "loopback", secrets.token_hex(4)])
        self.app_token = "-".join(["xapp", "loopback", secrets.token_hex(4)])
        self.events = set(json.loads(MANIFEST.read_text())["settings"]["event_subscriptions"]["bot_events"])
        self.scopes = set(json.loads(MANIFEST.read_text())["oauth_config"]["scopes"]["bot"])
        self.violations = []
        self.calls = []  # also "download" and "upload"
        self.people = {}
        self.channels = {}
        self.files = {}
        self.socket = SocketMode(self.violations, ack_deadline, retry_delays)
        self._methods = Methods(self)
        self._faults = defaultdict(deque)
        self._called_at = defaultdict(list)
        self._microseconds = 0

    async def __aenter__(self):
        app = web.Application(client_max_size=1 << 30)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_get("/link", self.socket.serve)
        app.router.add_get("/files-pri/{id}/{name}", self._download)
        app.router.add_get("/files-pri/{id}/download/{name}", self._download)
        app.router.add_get("/files-pub/{id}", self._download_public)
        app.router.add_post("/upload/{id}", self._upload)
        app.router.add_get("/signin", self._sign_in)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        for _ in range(3):
            await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url, self.grid_url, self.public_url = (
            f"http://127.0.0.1:{port}" for _, port in self._runner.addresses
        )
        self.api_url = f"{self.url}/api/"
        return self

    async def __aexit__(self, *_):
        await self.socket.close()
        await self._runner.cleanup()

    # What a test uses

    def person(self, user="U1", tz="UTC", **profile):
        """Returns the person with this id, new if need be. `profile` may give a `name` and a `language`."""
        return self.people.setdefault(user, Person(self, user, tz, **profile))

    def group(self, title="general", *, has_bot=True, private=False):
        """Returns a new channel."""
        place = f"C{len(self.channels) + 1:04}"
        self.channels[place] = Channel(self, place, title, has_bot, private)
        return self.channels[place]

    def allow_cohorts(self):
        """Adds the optional scopes."""
        self.scopes |= COHORT_SCOPES

    async def connected(self, timeout=30.0):
        try:
            await asyncio.wait_for(self.socket.open.wait(), timeout)
        except TimeoutError:
            raise AssertionError(f"The bot did not connect within {timeout} s: {self.violations}") from None

    async def disconnected(self, timeout=10.0):
        async with asyncio.timeout(timeout):
            while self.socket.open.is_set():  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def redeliver(self, ts=None):
        """Sends again, as if the ack were lost, the event of message `ts`, or the last thing a person did."""
        bot = self.bot_user
        for envelope in reversed(self.socket.envelopes):
            event = envelope.payload.get("event", {})
            if event.get("ts") == ts if ts else event.get("message", event).get("user") != bot:
                await self.connected()
                await self.socket.send(envelope.kind, envelope.payload, envelope.tries).tried.wait()
                return
        raise AssertionError("There is no such event")

    def lose_pending(self):
        """Drops every event that is not yet acked, as when an outage outlasts Slack's retries."""
        for envelope in self.socket.envelopes:
            envelope.lost = not envelope.acked

    def expire(self, before, *, free_plan=False, files_only=False):
        """Hides all that is older than message `before`, and sends no event.

        A free plan hides it and says so. A paid plan's retention rule deletes it, or only its files.
        """
        for room in [*self.people.values(), *self.channels.values()]:
            room.is_limited = free_plan and not files_only
            for ts, message in list(room.history.items()):
                if ts >= before:
                    continue
                if files_only:
                    mode = "hidden_by_limit" if free_plan else "tombstone"
                    stubs = [{"id": entry["id"], "mode": mode} for entry in message.get("files", [])]
                    room.history[ts] = message | {"files": stubs}
                elif message.get("latest_reply", ts) >= before:
                    room.history[ts] = tombstone(message)
                else:
                    del room.history[ts]

    def fail(self, method, fault, *, times=1, after=0):
        """Lets `after` calls of a Web API method, "download" or "upload" pass, then fails `times` calls.

        "429", "500" and "garbled" do nothing but fail. "dropped" and "fatal_error" do the work first.
        A read of the history also takes "cut_short": it says that there is more, and gives no cursor.
        A download also takes "sign_in_page" and "redirect:URL". Any other fault is Slack's error code.
        """
        self._faults[method] += [None] * after + [str(fault)] * times

    def called(self, method):
        """Returns the arguments of each call of this method."""
        return [call.args for call in self.calls if call.method == method]

    def event(self, event):
        """Sends any event, and returns its envelope."""
        return self.socket.send(
            "events_api",
            {
                "type": "event_callback",
                "token": "unused",
                "team_id": self.team,
                "api_app_id": "A0LOOP",
                "event": json.loads(json.dumps(event)),
                "event_id": f"Ev{secrets.token_hex(5).upper()}",
                "event_time": int(time.time()),
                "authorizations": [{"team_id": self.team, "user_id": self.bot_user, "is_bot": True}],
            },
        )

    # The workspace, as people and methods change it

    def next_ts(self):
        now = time.time_ns() // 1000 - self.days_ago * 86_400 * 10**6
        self._microseconds = max(self._microseconds + 1, now)
        return "{}.{:06}".format(*divmod(self._microseconds, 10**6))

    def keep_file(self, name, content, stub=False, **fields):
        file_id = f"F{len(self.files) + 1:06}"
        entry = {
            "id": file_id,
            "name": name,
            "mode": "hosted",
            "is_external": False,
            "size": len(content or b""),
            "url_private": f"{self.url}/files-pri/{file_id}/{quote(name, safe='')}",
            "url_private_download": f"{self.url}/files-pri/{file_id}/download/{quote(name, safe='')}",
        }
        self.files[file_id] = StoredFile(file_id, entry | fields, content, stub)
        return self.files[file_id]

    def store(self, person, message, thread):
        """Adds a message to a conversation, and returns it with the envelope of its event."""
        message = {"type": "message", "ts": self.next_ts()} | message
        if thread:
            root = person.history[thread]
            assert root.get("thread_ts", thread) == thread, "a reply cannot have a thread of its own"
            person.history[thread] = root | {
                "thread_ts": thread,
                "reply_count": root.get("reply_count", 0) + 1,
                "latest_reply": message["ts"],
            }
            message |= {"thread_ts": thread, "parent_user_id": root["user"]}
        self._put(person, message)
        mention = None
        is_mention = person.kind != "im" and person.has_bot and f"<@{self.bot_user}>" in message["text"]
        if is_mention and "app_mention" in self.events and "app_mentions:read" in self.scopes:
            where = {"type": "app_mention", "channel": person.place, "event_ts": message["ts"]}
            mention = self.event(message | where)
        return message, self.announce(person, message) or mention

    def replace(self, person, message):
        change = {"message": message, "previous_message": person.history[message["ts"]], "ts": self.next_ts()}
        self._put(person, message)
        return self.announce(person, change | {"subtype": "message_changed", "hidden": True})

    def announce(self, person, event):
        """Sends a message's event if the bot may hear the conversation. It hears of its own messages too."""
        kind = person.scope_prefix
        may_hear = f"{kind}:history" in self.scopes and f"message.{kind}" in self.events
        if person.kind != "im" and not (person.has_bot and may_hear):
            return None
        place = {
            "type": "message",
            "channel": person.place,
            "channel_type": person.kind,
            "event_ts": event["ts"],
        }
        return self.event(event | place)

    def show_ephemeral(self, person, channel, text, thread=None):
        seen = Seen(read(text, None), self.next_ts(), thread, channel, time.monotonic(), ephemeral=True)
        person.show(seen)
        return seen

    def _put(self, person, message):
        ts, blocks = message["ts"], message.get("blocks", [])
        person.history[ts] = message
        if message["user"] != self.bot_user:
            return
        thread = message["thread_ts"] if message.get("thread_ts", ts) != ts else None
        seen = Seen(read(message["text"], blocks), ts, thread, person.place, time.monotonic(), raw=message)
        seen.buttons = labels(blocks)
        for entry in message.get("files", []):
            name, content = entry["name"], self.files[entry["id"]].content
            if content.startswith(b"\x89PNG"):
                seen.picture = SeenPicture(name, content)
            else:
                seen.file = SeenFile(name, content.decode(errors="replace"))
        person.show(seen)

    # HTTP

    async def _api(self, request):
        method = request.match_info["method"]
        body = (
            await request.json()
            if request.content_type == "application/json" and request.body_exists
            else None
        )
        args = {**request.query, **(body or await request.post())}
        fault = self._record(method, args)
        if (response := _http_fault(fault)) is not None:
            return response
        try:
            self._admit(method, request, args)
            if fault not in (None, "dropped", "fatal_error", "cut_short"):
                raise Refused(fault)
            answer = {"ok": True} | getattr(self._methods, method.replace(".", "_"))(args)
        except Refused as refusal:
            if refusal.why:
                self.violations.append(f"{method}: {refusal.why}")
            if refusal.code == "ratelimited":
                return _http_fault("429")
            answer = {"ok": False, "error": refusal.code} | refusal.extra
        if fault == "dropped":
            request.transport.abort()
        if fault == "cut_short":
            answer |= {"messages": answer["messages"][:1], "has_more": True, "response_metadata": {}}
        if fault == "fatal_error":
            answer = {"ok": False, "error": fault}
        return web.json_response(answer, headers={"x-oauth-scopes": ",".join(sorted(self.scopes))})

    def _record(self, method, args):
        self.calls.append(Call(method, args))
        return self._faults[method].popleft() if self._faults[method] else None

    def _admit(self, method, request, args):
        """Checks a call's method, token, scope and rate limit."""
        opens_socket = method == "apps.connections.open"
        if not opens_socket and method not in SCOPES:
            raise Refused("unknown_method", "the loopback does not know this method")
        token = _token(request)
        if token not in (self.bot_token, self.app_token):
            raise Refused("invalid_auth" if token else "not_authed", "a wrong token")
        if opens_socket != (token == self.app_token):
            raise Refused("not_allowed_token_type", "the other kind of token")
        scope = SCOPES.get(method)
        if method.startswith("conversations.") and (channel := self.channels.get(args.get("channel"))):
            scope = f"{channel.scope_prefix}:{scope.partition(':')[2]}"
            if scope not in self.scopes:  # it is optional, so asking is no fault
                raise Refused("missing_scope", needed=scope)
        if scope and scope not in self.scopes:
            raise Refused("missing_scope", f"{scope} is missing", needed=scope)
        if self.post_interval and method in CALLS_PER_MINUTE:
            now = time.monotonic()
            recent = self._called_at[method] = [at for at in self._called_at[method] if now - at < 60]
            if len(recent) >= CALLS_PER_MINUTE[method]:
                raise Refused("ratelimited", "too many calls in a minute")
            recent.append(now)

    async def _download(self, request):
        fault = self._record("download", {"file": request.match_info["id"], "token": _token(request)})
        if (response := _http_fault(fault)) is not None:
            return response
        if fault and fault.startswith("redirect:"):
            raise web.HTTPFound(fault.removeprefix("redirect:"))
        if fault == "sign_in_page" or _token(request) != self.bot_token or "files:read" not in self.scopes:
            raise web.HTTPFound("/signin")
        file = self.files.get(request.match_info["id"])
        if not file or file.deleted:
            raise web.HTTPNotFound
        if self.enterprise_grid and str(request.url.origin()) == self.url:
            raise web.HTTPFound(f"{self.grid_url}{request.raw_path}")
        # Only a request to view a PDF is known to be redirected.
        endings = self.public_endings + (() if "/download/" in request.path else (".pdf",))
        if file.entry["name"].endswith(endings):
            raise web.HTTPFound(f"{self.public_url}/files-pub/{file.id}?sig={quote(SIGNATURE, safe='')}")
        response = web.StreamResponse(headers={"Content-Type": "application/octet-stream"})
        await response.prepare(request)
        if fault == "dropped":
            await response.write(file.content[: len(file.content) // 2])
            request.transport.abort()
        else:
            await response.write(file.content)
        return response

    async def _download_public(self, request):
        self._record("public_download", {"file": request.match_info["id"]})
        if "Authorization" in request.headers:
            self.violations.append("download: the token went to the public file host")
        if request.raw_path.partition("?sig=")[2] != quote(SIGNATURE, safe=""):
            raise web.HTTPForbidden
        return web.Response(body=self.files[request.match_info["id"]].content)

    async def _upload(self, request):
        file = self.files[request.match_info["id"]]
        content = await request.read()
        if (response := _http_fault(self._record("upload", {"file": file.id}))) is not None:
            return response
        if len(content) != file.entry["size"]:
            self.violations.append(f"upload: {len(content)} bytes, but {file.entry['size']} were announced")
        file.content = content
        return web.Response(text=f"OK - {len(content)}")

    async def _sign_in(self, request):
        return web.Response(text=SIGN_IN_PAGE, content_type="text/html")


def _token(request):
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _http_fault(fault):
    match fault:
        case "429":
            answer = {"ok": False, "error": "ratelimited"}
            return web.json_response(answer, status=429, headers={"Retry-After": "1"})
        case "500":
            return web.Response(status=500, text="<html>Server error</html>", content_type="text/html")
        case "garbled":
            return web.Response(text='{"ok": tr', content_type="application/json")
    return None
