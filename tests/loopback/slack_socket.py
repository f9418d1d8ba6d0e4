"""The loopback Slack's Socket Mode: envelopes, the ack deadline and redelivery."""

import asyncio
import secrets
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web


@dataclass(eq=False)
class Envelope:
    kind: str
    payload: dict
    tries: int = 0
    acked: bool = False
    answer: dict | None = None  # the ack's payload
    lost: bool = False
    tried: asyncio.Event = field(default_factory=asyncio.Event)  # its first try has ended, either way


class SocketMode:
    def __init__(self, violations, ack_deadline, retry_delays):
        self.envelopes = []
        self.tickets = set()
        self.open = asyncio.Event()
        self._violations = violations
        self._ack_deadline = ack_deadline
        self._retry_delays = retry_delays
        self._sockets = []
        self._awaited = {}  # envelope id: (socket, future)
        self._tasks = set()

    async def serve(self, request):
        if request.query.get("ticket") not in self.tickets:
            raise web.HTTPUnauthorized
        self.tickets.remove(request.query["ticket"])
        socket = web.WebSocketResponse(timeout=0.5)
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": len(self._sockets) + 1})
        self._sockets.append(socket)
        self.open.set()
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._settle(frame.json()["envelope_id"], frame.json())
        finally:
            self._sockets.remove(socket)
            if not self._sockets:
                self.open.clear()
            for envelope_id, (sent_on, _) in list(self._awaited.items()):
                if sent_on is socket:
                    self._settle(envelope_id, None)
        return socket

    def send(self, kind, payload, tries=0):
        envelope = Envelope(kind, payload, tries)
        self.envelopes.append(envelope)
        self.spawn(self._deliver(envelope))
        return envelope

    def spawn(self, coroutine):
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def recycle(self, wait=True):
        """Asks the app for a new connection, as Slack does every few hours, and waits for it."""
        old = self._sockets[-1]
        await old.send_json({"type": "disconnect", "reason": "refresh_requested"})
        async with asyncio.timeout(10):
            while wait and self._sockets in ([], [old]):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def close(self):
        for task in list(self._tasks):
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for socket in list(self._sockets):
            await socket.close()

    def _settle(self, envelope_id, ack):
        _, future = self._awaited.pop(envelope_id, (None, None))
        if future and not future.done():
            future.set_result(ack)

    async def _deliver(self, envelope):
        # Only events are sent again. While nobody is connected they wait, unless the test loses them.
        delays = self._retry_delays if envelope.kind == "events_api" else ()
        for delay in (None, *delays):
            if delay:
                await asyncio.sleep(delay)
            while not self._sockets:
                await self.open.wait()
            if not envelope.lost:
                await self._try(envelope, self._sockets[-1])
            envelope.tried.set()
            if envelope.acked or envelope.lost:
                return

    async def _try(self, envelope, socket):
        envelope_id = secrets.token_hex(8)
        frame = {
            "envelope_id": envelope_id,
            "type": envelope.kind,
            "payload": envelope.payload,
            "accepts_response_payload": envelope.kind == "slash_commands",
        }
        if envelope.kind == "events_api":
            frame |= {"retry_attempt": envelope.tries, "retry_reason": "timeout" if envelope.tries else ""}
        envelope.tries += 1
        future = asyncio.get_running_loop().create_future()
        self._awaited[envelope_id] = (socket, future)
        try:
            await socket.send_json(frame)
            ack = await asyncio.wait_for(future, self._ack_deadline)
        except ConnectionError:
            return
        except TimeoutError:
            self._violations.append(f"{envelope.kind}: no ack within {self._ack_deadline} s")
            return
        if ack is not None:
            envelope.acked, envelope.answer = True, ack.get("payload")
