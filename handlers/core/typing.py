"""Shows that the coach is typing while a model works on an answer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from handlers.core import actions
from handlers.core.chat import SendLater, Undeliverable
from handlers.core.context import Context
from handlers.core.events import Command, Pressed, Said
from storage.queue import outbox

SECONDS_BEFORE_SHOWING = 1.0  # a quicker answer needs no sign
_MAX_SECONDS_TO_CLEAR = 2.0


@asynccontextmanager
async def shown(ctx: Context, event: Command | Said | Pressed) -> AsyncIterator[None]:
    """Shows the sign where the person wrote, for as long as the block runs. A failure to is ignored."""
    if not (ctx.platform and ctx.services.model) or (isinstance(event, Said) and event.files):
        yield
        return
    platform = ctx.platform

    async def show() -> None:
        await asyncio.sleep(SECONDS_BEFORE_SHOWING)
        thread = event.thread if isinstance(event, Said) else None
        if isinstance(event, Pressed) and not event.outside_thread:
            thread = await outbox.ref_of(ctx.vault, actions.from_button(event.value)[0])
        with suppress(SendLater, Undeliverable):
            await platform.show_typing(ctx.who.user, thread, ctx.text("thinking"))

    showing = asyncio.create_task(show())
    try:
        yield
    finally:
        showing.cancel()
        await asyncio.wait([showing], timeout=_MAX_SECONDS_TO_CLEAR)
