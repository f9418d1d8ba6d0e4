"""Messages that a coding agent passes on. It may have made them up, so they decide nothing that lasts."""

import secrets

from handlers.core.context import Context
from handlers.core.events import Command, Said

_PREFIX = "relayed-"  # of a message's ref, which the commands that follow from it inherit
_MAX_QUOTED = 300


class Unconfirmed(Exception):
    """Stops a relayed message before anything is committed. `question` is for the person."""

    def __init__(self, message: Said | Command, question: str) -> None:
        self.message, self.question = message, question


def new_ref() -> str:
    return _PREFIX + secrets.token_hex(8)


def decisions(ctx: Context) -> dict[object, str]:
    """Returns what the person has decided, each in words. It is empty unless the message is relayed."""
    if not _message(ctx):
        return {}
    memory, words = ctx.memory, ctx.phrases.remembered
    settings = [
        f"directness {memory.directness}",
        *([f"language {memory.language}"] if memory.language else []),
        *(f"mute {criterion}" for criterion in memory.muted),
        *(f"period {one.name} {one.first} {one.last}" for one in memory.periods),
    ]
    return {
        **{(t.id, t.status == "declined", t.recommendation.text): words(t) for t in memory.tracked},
        **{(one.id, one.kind): words(one) for one in memory.corrections},
        **{(one.id, one.project): words(one) for one in memory.facts},
        **{one.id: words(one) for one in memory.priorities},
        **{one: one for one in settings},
    }


def stop_if_changed(ctx: Context, before: dict[object, str]) -> None:
    after = decisions(ctx)
    changes = [ctx.text("mcp-drops", what=before[key]) for key in before if key not in after]
    changes += [ctx.text("mcp-keeps", what=after[key]) for key in after if key not in before]
    if changes:
        stop(ctx, changes)


def stop(ctx: Context, changes: list[str]) -> None:
    """Raises Unconfirmed if the message that is being handled is relayed."""
    if message := _message(ctx):
        words = " ".join(message.text.split())
        words = words if len(words) <= _MAX_QUOTED else f"{words[:_MAX_QUOTED]}…"
        raise Unconfirmed(message, "\n".join([ctx.text("mcp-confirm", words=words), *changes]))


def _message(ctx: Context) -> Said | Command | None:
    event = ctx.envelope.event if ctx.envelope else None
    return event if isinstance(event, Said | Command) and event.ref.startswith(_PREFIX) else None
