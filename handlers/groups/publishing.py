"""Ends a cohort's period: its reviewers preview, edit and publish the group's review, and get the reports."""

import asyncio
from dataclasses import dataclass

import msgspec

from coach.group_totals import FLOOR, NamedReview, Totals, add_up, without_verdicts_on_all
from handlers.core.context import Context
from handlers.core.messages import Attachment, Block, Message
from handlers.groups import names, overview, post
from handlers.groups.context import GroupContext
from reports.group import group_report, people_csv
from reports.reviewer import reviewer_report
from storage.groups.access import Work, record_sighting, work_in
from storage.records.group import Period

_MAX_QUOTES = 3
_CONFIRMED = "yes"


@dataclass(frozen=True)
class _Ready:
    """A period whose drafts have all been approved or held."""

    period: Period
    work: list[Work]
    approved: list[Work]
    totals: Totals | None

    @property
    def offers(self) -> list[Work]:
        offered = [one for one in self.approved if one.sent.quotes and "quotes" not in self.period.post_edits]
        return sorted(offered, key=lambda one: one.sent.quotes[0].quote)[:_MAX_QUOTES]

    @property
    def quotes(self) -> list[str]:
        return [one.sent.quotes[0].quote for one in self.offers]


async def publish(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Shows the post. With a yes it goes out, if it is still what was last shown."""
    *words, last = args.split() or [""]
    is_confirmed = last.lower() == _CONFIRMED
    if not (ready := await _ready(group_ctx, ctx, " ".join(words) if is_confirmed else args)):
        return
    if is_confirmed and ready.period.previewed == _version(group_ctx, ready):
        await _send(group_ctx, ctx, ready)
        return
    if is_confirmed and ready.period.previewed:
        ctx.say(ctx.paragraph("post-changed"))
    await _preview(group_ctx, ctx, ready, with_chart=True)


async def edit_post(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    number, _, change = args.partition(" ")
    if not (ready := await _ready(group_ctx, ctx, number)):
        return
    period, totals = ready.period, ready.totals
    edits = post.edited(post.figures_of(group_ctx, totals), period.post_edits, change) if totals else {}
    if edits is None:
        ctx.say(ctx.paragraph("post-edit-how", period=period.name, name=group_ctx.group.name))
        return
    period.post_edits = edits
    await _preview(group_ctx, ctx, ready, with_chart=False)


async def _ready(group_ctx: GroupContext, ctx: Context, named: str) -> _Ready | None:
    """Returns the period with this name or number, or the first that waits. Otherwise it says why not."""
    unpublished = [p for p in group_ctx.group.periods if p.is_past and p.stage != "published"]
    period = next((p for p in unpublished if named in ("", str(p.number), p.name)), None)
    if period is None:
        ctx.say(
            ctx.paragraph("nothing-to-publish", floor=FLOOR),
            ctx.paragraph("post-will-hold"),
            *await overview.what_comes_next(group_ctx, ctx),
        )
        return None
    work = await work_in(group_ctx.vault, period)
    # A draft that never came is waited for only until the reviewers have been told of the rest.
    unready = [one for one in work if one.submitted and one.record is None and period.stage == "closed"]
    if waiting := len(unready) + sum(one.record.status == "draft" for one in work if one.record):
        ctx.say(ctx.paragraph("publish-waits", count=waiting), group_ctx.buttons(ctx, "queue"))
        return None
    approved = [one for one in work if one.record and one.record.status == "approved"]
    totals = add_up(period.name, [[one.record.review] for one in approved if one.record])
    return _Ready(period, work, approved, without_verdicts_on_all(totals) if totals else None)


def _version(group_ctx: GroupContext, ready: _Ready) -> str:
    shown = (ready.totals, len(ready.work), ready.quotes, ready.period.post_edits, group_ctx.ref.place)
    return group_ctx.vault.key.fingerprint(msgspec.json.encode(shown, order="sorted"))


async def _preview(group_ctx: GroupContext, ctx: Context, ready: _Ready, *, with_chart: bool) -> None:
    period, totals, name = ready.period, ready.totals, group_ctx.group.name
    period.previewed, edits = _version(group_ctx, ready), period.post_edits
    lines: list[Block] = []
    if totals and group_ctx.ref.place:
        if with_chart:
            for message in await post.compose(group_ctx, totals, len(ready.work), ready.quotes, edits):
                ctx.send(message)
        else:
            ctx.say(*post.text_of(group_ctx, totals, ready.quotes, edits))
        lines.append(ctx.paragraph("post-preview", name=name))
        if named := await names.named_in(group_ctx, " ".join(edits.values())):
            lines.append(ctx.paragraph("post-names-student", names=", ".join(named.values())))
        if totals.applied is None and period.number > 1:
            lines.append(ctx.aside("post-has-no-advice", floor=FLOOR))
        steps = [f"publish {period.number} {_CONFIRMED}", f"post {period.number}"]
    else:
        why = "bind-how" if totals else "publish-has-no-figures"
        lines += [
            ctx.paragraph("post-nothing", name=name, period=period.name),
            ctx.aside(why, kind="cohort", floor=FLOOR),
        ]
        steps = [f"publish {period.number} {_CONFIRMED}"]
    absent = [one.member.number for one in ready.work if not one.submitted]
    if late := sum(period.extensions.get(number, group_ctx.now) <= group_ctx.now for number in absent):
        lines.append(ctx.aside("publish-ends-late-work", period=period.name, count=late))
    buttons = group_ctx.buttons(ctx, *steps)
    buttons.buttons[0].label = ctx.text("group-do-send-post" if len(steps) > 1 else "group-do-end-period")
    ctx.say(*lines, buttons)


async def _send(group_ctx: GroupContext, ctx: Context, ready: _Ready) -> None:
    period, totals, place = ready.period, ready.totals, group_ctx.ref.place
    await post.post_group_review(group_ctx, totals, len(ready.work), ready.quotes, period.post_edits)
    for one in ready.approved if totals else ():
        is_quoted = place and one in ready.offers
        await record_sighting(group_ctx.vault, group_ctx.group, one, "quote" if is_quoted else "totals")
    period.stage, group_ctx.group.totals[period.name] = "published", totals
    key = "too-few-to-publish" if totals is None else "published" if place else "published-nowhere"
    ctx.say(
        ctx.paragraph(key, name=group_ctx.group.name, period=period.name, floor=FLOOR),
        group_ctx.buttons(ctx, "report"),
    )


async def report(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    access = await group_ctx.access(ctx)
    named = []
    for period in group_ctx.group.periods:
        for work in await access.work(period):
            if record := work.record:
                await access.saw(work, in_report=True)
                named.append(
                    NamedReview(
                        name=work.name,
                        period=period.name,
                        review=record.review,
                        status=record.status,
                        note=record.note,
                        disputes=work.sent.disputes,
                    )
                )
    if not named:
        ctx.say(ctx.paragraph("nothing-to-report"), *await overview.what_comes_next(group_ctx, ctx))
        return
    # Reviewers see each student anyway, so their totals are live and take in drafts.
    periods = dict.fromkeys(one.period for one in named)
    totals = [
        t for name in periods if (t := add_up(name, [[one.review] for one in named if one.period == name]))
    ]
    latest = [one for one in named if one.period == named[-1].period]
    phrases, rubric, name = ctx.phrases, group_ctx.rubric_for(ctx), group_ctx.group.name
    files = {
        "group": (
            "group-report.html",
            await asyncio.to_thread(group_report, phrases, rubric, name, totals, named),
        ),
        "reviewer": (
            "reviewer-report.html",
            await asyncio.to_thread(reviewer_report, phrases, rubric, name, latest),
        ),
        # Without the mark, Excel misreads every name that is not ASCII.
        "csv": ("scores.csv", "\ufeff" + people_csv(rubric, named)),
    }
    for kind, (file, text) in files.items():
        ctx.send(Message([ctx.paragraph(f"cohort-file-{kind}", name=name)], Attachment(file, text)))
