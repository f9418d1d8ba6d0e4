"""Adds up a team's totals for each month or sprint. They say nothing about any one person."""

import asyncio
from datetime import datetime

from coach.group_totals import FLOOR, Totals
from coach_prompts.texts import Catalogue
from handlers.core.context import Context
from handlers.core.messages import Attachment, Message, Paragraph
from handlers.groups import team_periods
from handlers.groups.context import GroupContext
from handlers.groups.post import post_group_review
from reports.company import company_report
from reports.group import group_report
from storage.groups import groups
from storage.groups.access import add_up_team
from storage.records.group import Group


def next_alarm(group_ctx: GroupContext) -> datetime:
    return group_ctx.vault.database.time.when_confirmed(team_periods.running(group_ctx.group).end)


def repair(group_ctx: GroupContext) -> None:
    """Undoes what a clock that was ahead did: with it, 0.2.0 closed months that had no totals."""
    group, now = group_ctx.group, group_ctx.now
    if rhythm := group.rhythm:
        rhythm.chosen_at = min(rhythm.chosen_at, now)
        rhythm.counted_until = rhythm.counted_until if group.totals else min(rhythm.counted_until, now)
        return
    this_month = f"{team_periods.month_of(now):%Y-%m}"
    group.totals = {month: made for month, made in group.totals.items() if made or month < this_month}


async def on_alarm(group_ctx: GroupContext) -> None:
    group = group_ctx.group
    # A period is added up only once, so not on the word of a clock that has just jumped.
    while (
        period := team_periods.running(group)
    ).end.timestamp() <= group_ctx.vault.database.time.confirmed():
        members = len(await group_ctx.members("member"))
        # A team that is too small was told so at the start, and need not hear it every time.
        awaited = members >= FLOOR or any(list(group.totals.values())[-1:])
        totals = await add_up_team(group_ctx.vault, group, period.name, period.start, period.end)
        await post_group_review(group_ctx, totals, members, [])
        team_periods.close(group, period, totals)
        for ctx in await group_ctx.everyone("reviewer") if totals is None and awaited else ():
            withheld = ctx.paragraph("team-period-withheld", name=group.name, period=period.name, floor=FLOOR)
            ctx.say(withheld, *await _if_too_small(group_ctx, ctx, is_lead=True))


async def answer(group_ctx: GroupContext, ctx: Context, verb: str, args: str, *, is_lead: bool) -> None:
    """Answers `report`, and any word that is no command, such as `ranking`."""
    if verb == "report":
        await report(group_ctx, ctx, args, is_lead=is_lead)
        return
    help = ctx.paragraph("team-help" if is_lead else "team-member-help", name=group_ctx.group.name)
    ctx.say(
        *await _if_too_small(group_ctx, ctx, is_lead=is_lead)
        or [await _head_count(group_ctx, ctx), period_line(group_ctx.group, ctx.catalogue)],
        help,
        group_ctx.buttons(ctx, "report", *["share"] * bool(is_lead and group_ctx.ref.place)),
    )


async def _head_count(group_ctx: GroupContext, ctx: Context) -> Paragraph:
    """Gives a range. An exact count would show whether the person who was just invited has joined."""
    least = len(await group_ctx.members("member")) // FLOOR * FLOOR
    return ctx.paragraph("team-head-count", name=group_ctx.group.name, least=least, most=least + FLOOR - 1)


def period_line(group: Group, catalogue: Catalogue) -> Paragraph:
    weeks = group.rhythm.weeks if group.rhythm else 0
    return Paragraph(catalogue.spans("team-period", weeks=weeks, day=team_periods.running(group).last_day))


async def report(group_ctx: GroupContext, ctx: Context, args: str, *, is_lead: bool = False) -> None:
    if args.strip().casefold() not in ("", group_ctx.group.name.casefold()):
        ctx.say(ctx.paragraph("team-report-of-what", name=group_ctx.group.name))
        return
    if not (totals := _totals(group_ctx.group)):
        small, place = await _if_too_small(group_ctx, ctx, is_lead=is_lead), group_ctx.ref.place
        ctx.say(
            *small[:1] or [ctx.paragraph("team-no-totals", floor=FLOOR)],
            ctx.paragraph("team-totals-will-hold", floor=FLOOR, small=len(small), posted=int(bool(place))),
            period_line(group_ctx.group, ctx.catalogue),
            *([ctx.aside("bind-how", kind="team")] if is_lead and not place else small[1:]),
            *[group_ctx.buttons(ctx, *["share"] * bool(place), "invite")] * is_lead,
        )
        return
    page = await asyncio.to_thread(group_report, ctx.phrases, group_ctx.rubric, group_ctx.group.name, totals)
    ctx.send(
        Message([ctx.paragraph("team-file", name=group_ctx.group.name)], Attachment("team-report.html", page))
    )


async def company_view(ctx: Context) -> None:
    services = ctx.services
    if ctx.who not in services.admins:
        ctx.say(ctx.paragraph("company-admins-only"))
        return
    teams: dict[str, list[Totals]] = {}
    for group_ref in await groups.find(services.database, kind="team"):
        if group := await groups.record_of(services.database, group_ref.id):
            teams[f"{group.name} ({group_ref.id[:4]})" if group.name in teams else group.name] = _totals(
                group
            )
    if not any(teams.values()):
        ctx.say(ctx.paragraph("team-no-totals", floor=FLOOR), ctx.commands("usage", "announce"))
        return
    page = await asyncio.to_thread(company_report, ctx.phrases, ctx.rubric, dict(sorted(teams.items())))
    ctx.send(Message([ctx.paragraph("company-file")], Attachment("company-report.html", page)))


async def _if_too_small(group_ctx: GroupContext, ctx: Context, *, is_lead: bool) -> list[Paragraph]:
    """Returns the notice that the team is too small for totals, if it is."""
    if len(await group_ctx.members("member")) >= FLOOR:
        return []
    small = ctx.paragraph("team-too-small", name=group_ctx.group.name, floor=FLOOR)
    return [small, ctx.paragraph("team-instead")] if is_lead else [small]


def _totals(group: Group) -> list[Totals]:
    return [totals for totals in group.totals.values() if totals]
