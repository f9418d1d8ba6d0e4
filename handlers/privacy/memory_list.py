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
from storage import logs


async def show_or_delete(ctx: Context, args: str) -> None:
    memory = ctx.memory
    deleting = re.fullmatch(r"(?:delete|remove)\s+([\d\s,]+)", args, re.IGNORECASE)
    if deleting and (chosen := _chosen(ctx, deleting[1])):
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
    lines += [settings_line(ctx), ctx.aside("memory-how")]
    sessions = logs.session_ids(await logs.all_uploads(ctx.vault))
    retros, days = await ctx.vault.reviewed_retros(), ctx.services.keep_logs.days
    if not args and (sessions or retros):
        lines.append(ctx.paragraph("memory-also-held", sessions=len(sessions), days=days, retros=len(retros)))
        lines += [ctx.commands("export", "remove")] if ctx.platform else []
    ctx.say(*lines)


async def preview_delete(ctx: Context, args: str) -> Paragraph | str:
    chosen = _chosen(ctx, args)
    items = " ".join(ctx.phrases.remembered(item) for item in chosen)
    return ctx.paragraph("will-delete-item", text=items) if chosen else "memory"


def _chosen(ctx: Context, words: str) -> list[Item]:
    """Returns the items by the list that they were shown: one added since must not shift a number."""
    numbers = {int(number) for number in re.findall(r"\d{1,6}", words)}
    ids = {id for number, id in enumerate(ctx.profile.memory_listed, 1) if number in numbers}
    return [item for item in ctx.memory.items if item.id in ids]


def _as_it_stands(item: Item, memory: Memory) -> Item:
    """Shows accepted advice that a correction or a fact has set aside as no longer checked."""
    if isinstance(item, Tracked) and item.status == "accepted" and item not in memory.accepted:
        return replace(item, status="questioned")
    return item
