"""Slack's client sends no slash command from a thread, so there the bot names its command without one."""

from typing import Any

from msgspec.structs import replace

from coach_prompts.texts import Span
from handlers.core.messages import Aside, Block, Buttons, Message, Paragraph


def is_outside_thread(press: dict[str, Any]) -> bool:
    """Says whether a pressed button's message stands in the chat itself, as a thread's first one does."""
    message = press.get("message") or {}
    return bool(message) and message.get("thread_ts") in (None, message.get("ts"))


def for_thread(message: Message, command: str) -> Message:
    """Changes only code spans and buttons' typed forms that begin with `command`. Quotes stay as typed."""

    def typed(text: str) -> str:
        return text.removeprefix("/") if text.partition(" ")[0] == command else text

    def changed(block: Block) -> Block:
        match block:
            case Paragraph(spans) | Aside(spans):
                return type(block)([Span(typed(s.text), "code") if s.style == "code" else s for s in spans])
            case Buttons(buttons):
                return Buttons([replace(button, typed_form=typed(button.typed_form)) for button in buttons])
        return block

    return replace(message, blocks=[changed(block) for block in message.blocks])
