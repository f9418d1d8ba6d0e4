"""The question that comes before anything lasting which was only taken from a sentence."""

from collections.abc import Iterable

from handlers.core.context import Context
from handlers.core.messages import Block, Button, Buttons
from storage.records.profile import Question

YES = "yes"  # a confirming button's value starts with this


def ask(ctx: Context, lines: Iterable[Block], commands: list[str], source: str, retro: str) -> list[Block]:
    """Returns the question, and makes a yes, typed or pressed, give these commands.

    `lines` say what they do, and `source` is the sentence's message.
    """
    yes = f"{YES} {ctx.message_key or source}"
    ctx.profile.pending = Question(yes, "/cancel", ctx.now, retro, commands=commands, source=source)
    buttons = [
        Button(ctx.text("button-yes"), yes, ctx.text("word-yes")),
        Button(ctx.text("button-no"), "/cancel", ctx.text("word-no")),
    ]
    return [ctx.paragraph("confirm"), *lines, Buttons(buttons)]
