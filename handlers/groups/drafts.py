"""The reviewers' queue of drafts, the doubtful ones first: showing, holding and approving."""

import re

from coach.group_totals import doubts_about
from handlers.core.context import Context
from handlers.core.events import Approved, Envelope
from handlers.core.messages import Block, Buttons
from handlers.groups import names, overview
from handlers.groups.context import GroupContext, group_button
from handlers.groups.draft_card import card, label_of
from storage.groups.access import ReviewerAccess, Work, work_in
from storage.queue import outbox
from storage.records.group import CohortReview, Period

_LABEL = re.compile(r"(?P<period>[0-9]{1,6})\.(?P<member>[0-9]{1,6})")

Draft = tuple[Work, CohortReview]


async def announce(group_ctx: GroupContext, period: Period, *, waiting_no_longer: bool = False) -> None:
    """Tells the reviewers once when every submission has its draft, and then only of new drafts."""
    submitted = [work for work in await work_in(group_ctx.vault, period) if work.submitted]
    if not period.is_past or (
        period.stage == "closed" and not waiting_no_longer and not all(w.record for w in submitted)
    ):
        return
    waiting = {
        work.member.number: work.record for work in submitted if work.record and work.record.status == "draft"
    }
    if period.stage == "closed" or waiting.keys() - set(period.announced):
        doubtful = sum(bool(doubts_about(record.review)) for record in waiting.values())
        for ctx in await group_ctx.everyone("reviewer"):
            line = ctx.paragraph(
                "drafts-ready",
                name=group_ctx.group.name,
                period=period.name,
                count=len(waiting),
                doubtful=doubtful,
            )
            ctx.say(line, group_ctx.buttons(ctx, "queue", f"missing {period.number}"))
    period.delivered = [number for number in period.delivered if number not in waiting]
    period.announced = sorted({*period.announced, *waiting})
    period.stage = "announced" if period.stage == "closed" else period.stage


async def show(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Shows the review with this label or student's name, else the first that waits, else what is left."""
    access, unfinished = await _unfinished(group_ctx, ctx)
    drafts = _drafts(unfinished)
    waiting = [draft for draft in drafts if draft[1].status == "draft"]
    chosen = await labelled(group_ctx, access, args) or await _latest_of(group_ctx, access, args)
    has_closed = any(period.is_past for period in group_ctx.group.periods)
    if args and not (chosen or re.search(r"\d", names.HIDDEN_NAME.sub("", args))):
        steps = [group_ctx.buttons(ctx, "queue", "report")] if has_closed else None
        named, period = await names.named_in(group_ctx, args), overview.current_period(group_ctx)
        first = await overview.standings(group_ctx, ctx, period, named, args) if period else []
        if len(named) > 1 or not first:
            first.append(ctx.paragraph("no-review-by-name", name=group_ctx.group.name))
        elif named and not has_closed:
            first.append(ctx.paragraph("no-review-yet"))
        ctx.say(*first, *steps or await overview.what_comes_next(group_ctx, ctx))
        return
    if chosen := chosen or next(iter(waiting), None):
        await access.saw(chosen[0])
        ctx.say(*card(group_ctx, ctx, *chosen, len(waiting)))
        return
    lines: list[Block] = [ctx.paragraph("queue-held" if drafts else "queue-empty", name=group_ctx.group.name)]
    if not has_closed:
        ctx.say(*lines, *await overview.what_comes_next(group_ctx, ctx))
        return
    held = [
        group_button(ctx, group_ctx.ref, f"{label_of(w)} {w.name}", f"queue {label_of(w)}") for w, _ in drafts
    ]
    lines += [Buttons(held)] if held else []
    commands = []
    if undrafted := [work for work in unfinished if not work.record]:
        lines.append(ctx.paragraph("queue-undrafted", names=", ".join(work.name for work in undrafted)))
        commands.append(f"review {undrafted[0].period.number}")
    if period := next((p for p in group_ctx.group.periods if p.is_past and p.stage != "published"), None):
        commands.append(f"publish {period.number}")
    ctx.say(*lines, group_ctx.buttons(ctx, *commands, "report"))


async def ask_about_all(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Asks before approving all: the button lies beside others, and what is sent cannot be called back."""
    drafts = _drafts((await _unfinished(group_ctx, ctx))[1])
    chosen = [r for work, r in drafts if r.status == "draft" and args in ("", str(work.period.number))]
    if not chosen:
        await show(group_ctx, ctx, "")
        return
    doubtful = sum(bool(doubts_about(record.review)) for record in chosen)
    ctx.say(
        ctx.paragraph("approve-all-sure", name=group_ctx.group.name, count=len(chosen), doubtful=doubtful),
        group_ctx.buttons(ctx, f"approve {args} all" if args else "approve all", "queue"),
    )


async def approve(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    access = await group_ctx.access(ctx)
    if found := re.fullmatch(r"(?:(\d+) )?all", args.lower()):
        drafts = _drafts((await _unfinished(group_ctx, ctx))[1])
        # A button names its period, so that an old one cannot approve the next module unseen.
        chosen = [d for d in drafts if d[1].status == "draft" and found[1] in (None, str(d[0].period.number))]
    else:
        draft = await _unapproved(group_ctx, access, args)
        chosen = [draft] if draft else []
    for work, record in chosen:
        record.status, record.approved_at = "approved", group_ctx.now
        await access.save(work)
        for student in await group_ctx.contexts([work.member]):
            student.later(Envelope(Approved(group_ctx.ref.id, work.period.number), outbox.new_key()))
    key, first = ("approved", chosen[0][0].name) if chosen else ("no-such-draft", "")
    ctx.say(ctx.aside(key, count=len(chosen), student=first, name=group_ctx.group.name))
    await show(group_ctx, ctx, "")


async def hold(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    access = await group_ctx.access(ctx)
    if draft := await _unapproved(group_ctx, access, args):
        draft[1].status = "held"
        await access.save(draft[0])
    else:
        ctx.say(ctx.aside("no-such-draft", name=group_ctx.group.name))
    await show(group_ctx, ctx, "")


async def _unfinished(group_ctx: GroupContext, ctx: Context) -> tuple[ReviewerAccess, list[Work]]:
    access, periods = await group_ctx.access(ctx), group_ctx.group.periods
    return access, [work for period in periods if period.is_past for work in await access.unfinished(period)]


def _drafts(work: list[Work]) -> list[Draft]:
    """Returns the reviews that are not approved, the most doubtful first."""
    drafts = [(one, one.record) for one in work if one.record and one.record.status != "approved"]
    return sorted(drafts, key=lambda d: (not d[1].review.steering, -len(doubts_about(d[1].review))))


async def labelled(group_ctx: GroupContext, access: ReviewerAccess, label: str) -> Draft | None:
    """Returns the review that a label such as 2.7 names, approved or not. It opens no other."""
    if found := _LABEL.fullmatch(label.strip()):
        for period in group_ctx.group.periods:
            if period.is_past and period.number == int(found["period"]):
                for work in await access.work(period, [int(found["member"])]):
                    return (work, work.record) if work.record else None
    return None


async def _latest_of(group_ctx: GroupContext, access: ReviewerAccess, name: str) -> Draft | None:
    """Returns the latest review of the student with this name, if only one has it."""
    named = await names.named_in(group_ctx, name) if name and not _LABEL.fullmatch(name) else {}
    for period in reversed(group_ctx.group.periods) if len(named) == 1 else ():
        if draft := await labelled(group_ctx, access, f"{period.number}.{next(iter(named)).number}"):
            return draft
    return None


async def _unapproved(group_ctx: GroupContext, access: ReviewerAccess, label: str) -> Draft | None:
    draft = await labelled(group_ctx, access, label)
    return draft if draft and draft[1].status != "approved" else None
