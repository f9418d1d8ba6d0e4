"""What a yes to a group's command will do, in words. These read the group, and change nothing of it.

For what would be refused, or asks its own question, each gives the command: see `core/entry.py`.
"""

from collections.abc import Awaitable, Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from handlers.core.context import Context
from handlers.core.entry import Preview
from handlers.core.messages import Paragraph
from handlers.groups import commands, extensions, names, periods, students, team_setup
from handlers.groups.context import GroupContext
from reports.phrases import Phrases
from storage.groups.groups import Kind

_InGroup = Callable[[GroupContext, Context, str], Awaitable[Paragraph | str | None]]


def in_group(kind: Kind, preview: _InGroup) -> Preview:
    """Returns a preview for the group that the command would go to. If that is in doubt, it asks which."""

    async def run(ctx: Context, args: str) -> Paragraph | str | None:
        group_ctx = await commands.group_led(ctx, kind)
        return await preview(group_ctx, ctx, args) if group_ctx else f"{kind} use"

    return run


def saying(kind: Kind, key: str) -> Preview:
    """Returns a preview whose only value is the group's name."""

    async def preview(group_ctx: GroupContext, ctx: Context, args: str) -> Paragraph:
        return ctx.paragraph(key, name=group_ctx.group.name)

    return in_group(kind, preview)


def new(kind: Kind) -> Preview:
    async def preview(ctx: Context, name: str) -> Paragraph:
        pauses = kind == "cohort" and await commands.has_unused_retro(ctx)
        return ctx.paragraph(f"will-start-{kind}", name=name, pauses=int(pauses))

    return preview


def leave(kind: Kind) -> Preview:
    async def preview(ctx: Context, args: str) -> Paragraph | str:
        # For its last reviewer the next press closes the group, so that is not offered on a guess.
        led = await commands.group_led(ctx, kind)
        return ctx.paragraph("will-leave-led", name=led.group.name) if led else f"{kind} leave"

    return preview


async def invite(group_ctx: GroupContext, ctx: Context, args: str) -> Paragraph:
    name = group_ctx.group.name
    if args.lower().split()[:1] == ["reviewer"]:
        return ctx.paragraph("will-invite-reviewer", name=name)
    return ctx.paragraph("will-invite-named" if "@" in args else "will-invite-anew", name=name, people=args)


async def period(group_ctx: GroupContext, ctx: Context, args: str) -> Paragraph | str:
    group, zone = group_ctx.group, periods.zone_of_deadlines(ctx, group_ctx.group)
    asked = periods.asked_for(group_ctx, ctx, args)
    if asked is None or (asked.period and asked.period.stage == "published"):
        return f"cohort period {args}"
    old = asked.period
    if old and old.deadline == asked.deadline and not (asked.assignment or old.is_past):
        return "deadline"
    change = "new" if old is None else "earlier" if asked.deadline < old.deadline else "later"
    return ctx.paragraph(
        "will-set-assignment" if old and old.deadline == asked.deadline else f"will-set-deadline-{change}",
        name=group.name,
        period=old.name if old else asked.name,
        due=_moment(ctx, asked.deadline, zone),
        old=_moment(ctx, old.deadline, zone) if old else "",
        assignment=ctx.text("will-have-assignment", text=asked.assignment) if asked.assignment else "",
    )


async def extend(group_ctx: GroupContext, ctx: Context, args: str) -> Paragraph | str:
    found = await extensions.asked_for(group_ctx, ctx, args)
    if not isinstance(found, extensions.Extension):
        return f"cohort extend {args}"
    due = _moment(ctx, found.until, group_ctx.group.time_zone)
    return ctx.paragraph("will-extend", student=found.name, period=found.period.name, due=due)


async def remind(group_ctx: GroupContext, ctx: Context, args: str) -> Paragraph | str:
    chosen, named = await periods.meant(group_ctx, args)
    if not chosen or chosen.stage == "published" or named == {}:
        return f"cohort missing {args}"
    if not (absent := await periods.to_remind(group_ctx, chosen, named)):
        return f"cohort remind {args}"
    return ctx.paragraph("will-remind", period=chosen.name, names=", ".join(sorted(absent.values())))


async def review(group_ctx: GroupContext, ctx: Context, args: str) -> Paragraph | str:
    chosen, _ = await periods.meant(group_ctx, "")
    if not chosen or (chosen.stage == "published" and not chosen.extensions):
        return "cohort review"
    done = len(await (await group_ctx.access(ctx)).submitters(chosen))
    key = "will-review-again" if chosen.is_past else "will-review"
    return ctx.paragraph(key, period=chosen.name, done=done, total=len(await group_ctx.members("member")))


async def remove(group_ctx: GroupContext, ctx: Context, args: str) -> Paragraph | str:
    """A member's number takes them out. Anything else gets the command's own question."""
    if not args.isdigit():
        return f"cohort remove {args}"
    found = [name for one, name in (await names.roster(group_ctx)).items() if str(one.number) == args]
    return (
        ctx.paragraph("remove-one", name=group_ctx.group.name, student=found[0]) if found else "cohort remove"
    )


async def sprint(group_ctx: GroupContext, ctx: Context, args: str) -> Paragraph | str:
    if (chosen := team_setup.sprints_in(group_ctx, args)) is None:
        return "team sprint"
    return ctx.paragraph("will-set-sprints", name=group_ctx.group.name, weeks=chosen[0], day=chosen[1])


async def message(ctx: Context, text: str) -> Paragraph | str:
    cohorts = await students.cohorts_of(ctx)
    if len(cohorts) != 1:
        return "instructor"
    return ctx.paragraph("will-write", name=cohorts[0][1].name, text=text)


async def private(ctx: Context, args: str) -> Paragraph:
    return ctx.paragraph("will-keep-private")


def _moment(ctx: Context, at: datetime, zone: str) -> str:
    """It names the weekday, so that "Monday" can be checked at a glance."""
    phrases = Phrases(ctx.catalogue, ZoneInfo(zone))
    weekday = ctx.text("weekdays-short").split()[phrases.day(at).weekday()]
    return f"{weekday}, {phrases.moment(at)} ({zone})"
