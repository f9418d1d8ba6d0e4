"""Passes a student's dispute to the reviewers, and their answer back."""

from handlers.core.context import Context
from handlers.core.events import Disputed
from handlers.core.messages import Block, Buttons, Quote
from handlers.groups.context import GroupContext, group_button
from handlers.groups.draft_card import label_of, point
from storage.groups.access import name_of, record_sighting, work_in


async def pass_on(group_ctx: GroupContext, disputed: Disputed) -> None:
    """Sends the reviewers a dispute with its point and quotes, so that one message is enough to judge it."""
    numbers = [one.number for one in await group_ctx.members("member") if one.person == disputed.student]
    for work in await work_in(group_ctx.vault, group_ctx.group.period(disputed.period), numbers):
        if not (sent := work.sent.disputes[disputed.index :]):
            continue
        made, label = sent[0], label_of(work)
        numbered = work.record.review.numbered if work.record else {}
        for ctx in await group_ctx.everyone("reviewer"):
            about: list[Block] = next(
                (point(ctx, n, one) for n, one in numbered.items() if one.title == made.about),
                [ctx.paragraph("plain", text=made.about)],
            )
            buttons = group_ctx.buttons(ctx, f"reply {label}", f"edit {label}")
            buttons.buttons.append(
                group_button(ctx, group_ctx.ref, ctx.text("group-do-open"), f"queue {label}")
            )
            ctx.say(
                ctx.paragraph(
                    "dispute-arrived", student=work.name, name=group_ctx.group.name, period=work.period.name
                ),
                Quote(made.text, ""),
                *about,
                buttons,
            )
        await record_sighting(group_ctx.vault, group_ctx.group, work, "dispute")


async def reply(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Sends a reviewer's words to the student whom the label names, about a dispute or anything else."""
    label, text = [*args.split(maxsplit=1), "", ""][:2]
    name, number = group_ctx.group.name, label.partition(".")[2]
    if not (found := [one for one in await group_ctx.members("member") if str(one.number) == number]):
        ctx.say(ctx.paragraph("no-such-student", name=name), group_ctx.buttons(ctx, "queue"))
        return
    who = await name_of(group_ctx.vault, found[0])
    if not text.strip():
        ctx.say(ctx.paragraph("reply-how", student=who, name=name))
        return
    for student in await group_ctx.contexts(found):
        answer = group_button(student, group_ctx.ref, student.text("group-do-reply"), "message")
        student.say(
            student.paragraph("reviewer-reply", name=name, text=text.strip()),
            student.aside("reviewer-reply-how"),
            Buttons([answer]),
        )
    ctx.say(ctx.aside("reply-sent", student=who, name=name))
