"""Takes long work out of a person's queue, so that their other events need not wait for it.

A handler passes its long step to `compute`, and then runs three times. In the person's queue it stops at the
step, and the event moves to a task queue. There the step runs, and the event moves back with the result. The
last run is given the result, and it alone is committed. So all that comes before the step must be quick,
and must write nothing at once.
"""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import takewhile
from typing import TypeVar

import msgspec

from handlers.core.context import Context
from handlers.core.events import Envelope, Event, Said, TaskResult
from handlers.core.messages import Message
from storage.queue import inbox, outbox

Result = TypeVar("Result")


class ChangeQueue(Exception):
    """The event goes to a task queue, or back from one with this result."""

    def __init__(self, result: TaskResult | None = None) -> None:
        self.result = result


class NotYet(Exception):
    """The event is paused until another of the person's events has been handled."""

    def __init__(self, for_retro: str = "") -> None:
        self.for_retro = for_retro


async def queue_once(ctx: Context, event: Event, receipt: str = "task-receipt") -> None:
    """Queues long work that the person asked for, unless the same is under way, and tells them so."""
    if await unfinished(ctx, lambda other: other == event):
        ctx.say(ctx.paragraph("task-already"))
        return
    message_key = outbox.new_key()
    ctx.send(Message([ctx.paragraph(receipt)], purpose="progress"), message_key=message_key)
    ctx.later(Envelope(event, message_key))


async def compute(
    ctx: Context, step: Callable[[], Awaitable[Result]], kind: object, *, inputs: object = None
) -> Result:
    """Returns the result of `step`, which has run as a task. `kind` is the type to decode it as.

    What the step stages or says is discarded. It runs again if `inputs` have changed meanwhile, or if the
    person has withdrawn anything.
    """
    basis = msgspec.json.encode((ctx.profile.revision, inputs), order="deterministic")
    version = ctx.vault.key.fingerprint(basis)
    if ctx.is_task:
        value = await asyncio.to_thread(msgspec.json.encode, await step())
        raise ChangeQueue(TaskResult(version, msgspec.Raw(value)))
    stored = ctx.envelope.result if ctx.envelope else None
    if stored is None or stored.version != version:
        raise ChangeQueue
    result: Result = await asyncio.to_thread(msgspec.json.Decoder(kind).decode, stored.value)
    return result


async def wait_for_earlier(ctx: Context, matches: Callable[[Event], bool]) -> None:
    """Raises NotYet if a matching event came before this one and is unfinished."""
    earlier = takewhile(lambda row: row.key != ctx.event_id, await inbox.unhandled(ctx.vault))
    if any(_is_live(row, matches) for row in earlier):
        raise NotYet


async def wait_for_any(ctx: Context, matches: Callable[[Event], bool], for_retro: str = "") -> None:
    """Raises NotYet if a matching event is unfinished."""
    if await unfinished(ctx, matches):
        raise NotYet(for_retro)


async def cancel(ctx: Context, matches: Callable[[Event], bool]) -> bool:
    """Drops the matching events, running or not, and says whether there were any."""
    rows = await unfinished(ctx, matches)
    for row in rows:
        inbox.finish(ctx.vault, row.id)
    return bool(rows)


async def unfinished(ctx: Context, matches: Callable[[Event], bool]) -> list[inbox.Waiting]:
    """Returns the person's other matching events that are still to be handled."""
    return [r for r in await inbox.unhandled(ctx.vault) if r.key != ctx.event_id and _is_live(r, matches)]


async def unfinished_events(ctx: Context) -> list[Event]:
    rows = await inbox.unhandled(ctx.vault)
    return [_event_in(row) for row in rows if row.key != ctx.event_id and not row.is_set_aside]


def is_upload(event: Event) -> bool:
    return isinstance(event, Said) and bool(event.files)


def without_result(body: bytes) -> bytes:
    """Returns an event's body for setting aside. No withdrawal would reach a result that was kept there."""
    envelope = msgspec.json.decode(body, type=Envelope)
    envelope.result = None
    return msgspec.json.encode(envelope)


def _is_live(row: inbox.Waiting, matches: Callable[[Event], bool]) -> bool:
    return not row.is_set_aside and matches(_event_in(row))


def _event_in(row: inbox.Waiting) -> Event:
    return msgspec.json.decode(row.body, type=Envelope).event
