"""`/retro memory`: lists what the coach remembers, and deletes items."""

import re

from msgspec.structs import replace

from coach.memory.items import Item, Memory, Tracked
from coach_prompts.texts import Span
from handlers.account.preferences import settings_line
from handlers.core.context import Context
from handlers.core.messages import Block, Paragraph
from handlers.core.withdrawal_log import record
from handlers.privacy import remove_messages
from handlers.privacy.edits import tell_of_lost_notes


async def show_or_delete(ctx: Context, args: str) -> None:
    memory = ctx.memory
    if deleting := re.fullmatch(r"(?:delete|remove)\s+([\d\s,]+)", args, re.IGNORECASE):
        numbers = {int(number) for number in re.findall(r"\d{1,6}", deleting[1])}
        # By the list that they were shown: an item added since must not shift what a number means.
        ids = {id for number, id in enumerate(ctx.profile.memory_listed, 1) if number in numbers}
        if chosen := [item for item in memory.items if item.id in ids]:
            for item in chosen:
                await record(ctx, "memory_item", item.id)
                tell_of_lost_notes(ctx, await remove_messages.delete_item(ctx, item.id))
            # Its text is not repeated, as that would put it in one more message.
            deleted = [n for n, id in enumerate(ctx.profile.memory_listed, 1) if id in {i.id for i in chosen}]
            ctx.say(ctx.paragraph("memory-items-deleted", numbers=", ".join(map(str, deleted))))
            return
    lines: list[Block] = [ctx.paragraph("memory-no-such-item")] if args not in ("", "delete") else []
    lines.append(ctx.paragraph("memory-title" if memory.items else "memory-empty"))
    shown = (_as_it_stands(item, memory) for item in memory.items)
    lines += [Paragraph([Span(f"{n}. {ctx.phrases.remembered(item)}")]) for n, item in enumerate(shown, 1)]
    ctx.profile.memory_listed = [item.id for item in memory.items]
    ctx.say(*lines, settings_line(ctx), ctx.aside("memory-how"))


def _as_it_stands(item: Item, memory: Memory) -> Item:
    """Shows accepted advice that a correction or a fact has set aside as no longer checked."""
    if isinstance(item, Tracked) and item.status == "accepted" and item not in memory.accepted:
        return replace(item, status="questioned")
    return item
