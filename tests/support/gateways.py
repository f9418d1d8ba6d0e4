"""Helpers for tests of either chat gateway."""

import asyncio

from coach_prompts.texts import Span
from handlers.core.messages import Button, Buttons, Message, Paragraph

QUESTION = Message([Paragraph([Span("Is that right?")]), Buttons([Button("Right", "right:7:1", "right 1")])])


class Inbox:
    def __init__(self):
        self.got = []
        self.failures = 0
        self.delays = []

    async def __call__(self, who, event, key):
        await asyncio.sleep(self.delays.pop(0) if self.delays else 0)
        if self.failures:
            self.failures -= 1
            raise RuntimeError(f"could not write {event}")
        self.got.append((who, event, key))

    @property
    def events(self):
        return [event for _, event, _ in self.got]

    @property
    def keys(self):
        return [key for _, _, key in self.got]


async def type_until(chat, user, thread, is_shown):
    """Has the chat show that the coach is typing, and stops that once the platform has been told."""
    typing = asyncio.create_task(chat.show_typing(user, thread, "Thinking…"))
    await until(lambda: is_shown() or (typing.done() and typing.result()))
    typing.cancel()
    await asyncio.wait([typing])


async def until(holds):
    async with asyncio.timeout(10):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
