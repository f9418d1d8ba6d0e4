"""A Telegram Bot API on loopback, with its documented rules enforced.

async with LoopbackTelegram() as telegram:
    ...  # start the bot with telegram.api_url and telegram.token
    person = telegram.person("101", language="ru")
    await person.start()
    consent = await person.sees("agree")
    await person.press(consent, "Agree")
    assert telegram.violations == []
"""

import asyncio
import json
import secrets
import time
from collections import defaultdict, deque
from dataclasses import dataclass

from aiohttp import web

from tests.loopback.telegram_methods import Methods
from tests.loopback.telegram_people import Group, Person
from tests.loopback.telegram_rules import Flood, Refused

_STRINGS = {"action", "text", "caption", "callback_query_id", "file_id", "language_code", "parse_mode"}
_MAX_SECONDS_BETWEEN_POLLS = 1.0  # after this long without one, the bot counts as gone


@dataclass
class Call:
    method: str
    args: dict
    result: object = None


class LoopbackTelegram:
    """The Bot API server. `time_scale` is the length of a second in the flood limits; 0 lifts them."""

    username = "retrocoach_test_bot"

    def __init__(self, *, time_scale=1.0, burst=5):
        self.bot_user = {"id": 4242, "is_bot": True, "first_name": "Retrocoach", "username": self.username}
        self.token = f"4242:{secrets.token_urlsafe(26)}"
        self.flood = Flood(time_scale, burst)
        self.violations = []
        self.calls = []  # also "download"
        self.people = {}
        self.rooms = {}  # place: person, group or topic
        self.moved = {}
        self.files = {}
        self.menus = {}  # language, or "" for all: commands
        self.unanswered = set()  # callback queries
        self.webhook = False
        self.allowed_updates = None
        self.updates = []  # all that there ever were
        self.pending = []  # those not yet confirmed
        self.next_update_id = 1000
        self.polling, self.polled_at = 0, float("-inf")
        self.changed = asyncio.Event()
        self._methods = Methods(self)
        self._faults = defaultdict(deque)
        self._last_id = 100_000

    async def __aenter__(self):
        app = web.Application(client_max_size=1 << 30)
        app.router.add_get("/file/bot{token}/documents/{id}", self._download)
        app.router.add_route("*", "/bot{token}/{method}", self._api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = self.api_url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # What a test uses

    def person(self, user="101", tz=None, **profile):
        """Returns the person with this id, new if need be.

        `profile` may give a `name` and a `language`. Telegram never learns `tz`.
        """
        if str(user) not in self.people:
            self.people[str(user)] = Person(self, user, **profile)
        return self.people[str(user)]

    def group(self, title="general", *, kind="supergroup", admin=True, has_bot=True):
        """Returns a new supergroup, or with `kind` a "group" or a "channel"."""
        chat_id = -self.next_id() - (0 if kind == "group" else 10**12)
        return Group(self, {"id": chat_id, "type": kind, "title": title}, admin, has_bot)

    async def connected(self, timeout=30.0):
        await self._until(lambda: self.polling, timeout, "The bot did not poll")

    async def disconnected(self, timeout=10.0):
        await self._until(lambda: not self.polling, timeout, "The bot did not stop polling")
        self.polled_at = float("-inf")

    async def settled(self, timeout=10.0):
        """Waits until the bot has confirmed every update."""
        await self._until(lambda: not self.pending, timeout, "The bot did not confirm its updates")

    async def redeliver(self):
        """Offers the last update again, as if its confirmation were lost."""
        await self.deliver(**{k: v for k, v in self.updates[-1].items() if k != "update_id"})

    def fail(self, method, fault, *, times=1, after=0):
        """Lets `after` calls of a method or "download" pass, then fails `times` calls.

        "429", "500" and "garbled" do nothing but fail. "dropped" does the work first. Any other fault is
        the description of a bad request.
        """
        self._faults[method] += [None] * after + [str(fault)] * times

    def called(self, method):
        return [call.args for call in self.calls if call.method == method]

    async def deliver(self, wait=True, **content):
        """Queues any update, if the bot asked for its kind."""
        if self.allowed_updates and not content.keys() & set(self.allowed_updates):
            return
        update = json.loads(json.dumps({"update_id": self.next_update_id} | content))
        self.next_update_id += 1
        self.updates.append(update)
        self.pending.append(update)
        self.wake_polls()

        def over():
            gone = not self.polling and time.monotonic() - self.polled_at > _MAX_SECONDS_BETWEEN_POLLS
            return gone or update not in self.pending

        if wait:
            await self._until(over, 30, "The bot did not confirm an update")

    # The world, as people and methods change it

    def next_id(self):
        self._last_id += 1
        return self._last_id

    def message(self, chat, topic=None, **content):
        in_topic = {"message_thread_id": topic, "is_topic_message": True} if topic else {}
        return {"message_id": self.next_id(), "date": int(time.time()), "chat": chat} | in_topic | content

    def keep_file(self, content):
        entry = {"file_id": secrets.token_hex(16), "file_unique_id": secrets.token_hex(6)}
        self.files[entry["file_id"]] = (entry | {"file_size": len(content)}, content)
        return self.files[entry["file_id"]][0]

    def wake_polls(self):
        """Wakes every poll that waits."""
        self.changed.set()
        self.changed = asyncio.Event()

    async def _until(self, holds, timeout, complaint):
        deadline, pause = time.monotonic() + timeout, 0.005
        while not holds():
            assert time.monotonic() < deadline, f"{complaint} within {timeout} s: {self.violations}"
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, 0.05)  # thirty people may be waiting at once

    # HTTP

    async def _api(self, request):
        form = await request.post()
        call = Call(request.match_info["method"], {name: _value(name, form[name]) for name in form})
        try:
            fault = self._admit(call, request)
            if fault == "garbled":
                return web.Response(text='{"ok": tr', content_type="application/json")
            if not hasattr(Methods, call.method):
                raise Refused(404, "Not Found", "the loopback does not know this method")
            call.result = await getattr(self._methods, call.method)(call.args)
        except Refused as refusal:
            return self._refusal(call, refusal)
        if fault == "dropped":
            request.transport.abort()
        return web.json_response({"ok": True, "result": call.result})

    async def _download(self, request):
        call = Call("download", {"file_id": request.match_info["id"]})
        try:
            self._admit(call, request)
        except Refused as refusal:
            return self._refusal(call, refusal)
        return web.Response(body=self.files[call.args["file_id"]][1])

    def _admit(self, call, request):
        """Records a call, checks its token, and applies any fault that the test has asked for."""
        self.calls.append(call)
        if request.match_info["token"] != self.token:
            raise Refused(401, "Unauthorized", "a wrong token")
        match fault := self._faults[call.method].popleft() if self._faults[call.method] else None:
            case None | "dropped" | "garbled":
                return fault
            case "429":
                raise Refused(429, "Too Many Requests: retry after 1", retry_after=1)
            case "500":  # a proxy's error page may quote the address
                raise Refused(500, f"Internal Server Error at {request.path}")
        raise Refused(400, f"Bad Request: {fault}")

    def _refusal(self, call, refusal):
        if refusal.why:
            self.violations.append(f"{call.method}: {refusal.why}")
        answer = {"ok": False, "error_code": refusal.status, "description": refusal.description}
        parameters = {"parameters": refusal.parameters} if refusal.parameters else {}
        return web.json_response(answer | parameters, status=refusal.status)


def _value(name, sent):
    if isinstance(sent, web.FileField):
        return sent.filename, sent.file.read()
    return sent if name in _STRINGS else json.loads(sent)
