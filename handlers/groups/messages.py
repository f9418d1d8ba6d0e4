"""A student's message to their cohort's reviewers. It is passed on as written, and not kept."""

from handlers.core.context import Context
from handlers.core.messages import Quote
from handlers.groups import daily_limits
from handlers.groups.context import GroupContext
from storage.groups.access import name_of, record_message
from storage.groups.groups import Member

NO_PERIOD = 0  # in a label such as 0.7, which then names only a student
MAX_MESSAGES_A_DAY = 10


def may_write(group_ctx: GroupContext, ctx: Context) -> bool:
    """Counts one more message of the student's, and tells them if it is one too many."""
    if not (is_allowed := daily_limits.allows(group_ctx, f"write/{ctx.vault.person}", MAX_MESSAGES_A_DAY)):
        ctx.say(ctx.paragraph("message-too-many", count=MAX_MESSAGES_A_DAY))
    return is_allowed


async def pass_on(group_ctx: GroupContext, ctx: Context, student: Member, text: str) -> None:
    name, label = group_ctx.group.name, f"{NO_PERIOD}.{student.number}"
    if not text.strip():
        ctx.say(ctx.paragraph("message-how", name=name))
    elif may_write(group_ctx, ctx):
        who = await name_of(group_ctx.vault, student)
        for reviewer in await group_ctx.everyone("reviewer"):
            reviewer.say(
                reviewer.paragraph("message-arrived", student=who, name=name),
                Quote(text.strip(), ""),
                group_ctx.buttons(reviewer, f"reply {label}"),
            )
        record_message(ctx.vault, group_ctx.ref.id, group_ctx.group)
        ctx.say(ctx.paragraph("dispute-sent", name=name, text=text.strip()))
