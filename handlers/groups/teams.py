"""A team gets totals for each calendar month, and nothing about anyone."""

import asyncio
from datetime import UTC, datetime, timedelta

from coach.group import FLOOR, Totals
from handlers.desk import Desk
from handlers.groups.desk import GroupDesk
from handlers.groups.publishing import post_group_review
from handlers.messages import Attachment, Message
from reports.company import company_report
from reports.group import group_report
from storage import groups
from storage.group_access import add_up_team
from storage.group_records import Group


def next_alarm(at: GroupDesk) -> datetime:
    """The end of the first month that has not been added up, also if that lies in the past."""
    month = _month_of(at.group.founded)
    while f"{month:%Y-%m}" in at.group.totals:
        month = _next_month(month)
    return _next_month(month)


async def on_alarm(at: GroupDesk) -> None:
    while (end := next_alarm(at)) <= at.now:
        start = _month_of(end - timedelta(days=1))
        month, members = f"{start:%Y-%m}", len(await at.members("member"))
        totals = await add_up_team(at.vault, at.group, month, start, end)
        await post_group_review(at, totals, members, [])
        at.group.totals[month] = totals
        for desk in await at.desks(await at.members("reviewer")) if totals is None and members else ():
            desk.say(desk.paragraph("team-month-withheld", name=at.group.name, period=month, floor=FLOOR))


async def report(at: GroupDesk, desk: Desk, words: str) -> None:
    if not (totals := _totals(at.group)):
        desk.say(desk.paragraph("team-no-totals", floor=FLOOR))
        return
    page = await asyncio.to_thread(group_report, desk.phrases, at.rubric, at.group.name, totals)
    desk.send(
        Message([desk.paragraph("team-file", name=at.group.name)], Attachment("team-report.html", page))
    )


async def company_view(desk: Desk) -> None:
    services = desk.services
    if desk.who not in services.admins:
        desk.say(desk.paragraph("admins-only", account=f"{desk.who.platform}:{desk.who.user}"))
        return
    teams: dict[str, list[Totals]] = {}
    for home in await groups.homes(services.database, kind="team"):
        if group := await groups.record_of(services.database, home.id):
            teams[f"{group.name} ({home.id[:4]})" if group.name in teams else group.name] = _totals(group)
    if not any(teams.values()):
        desk.say(desk.paragraph("team-no-totals", floor=FLOOR))
        return
    page = await asyncio.to_thread(company_report, desk.phrases, desk.rubric, dict(sorted(teams.items())))
    desk.send(Message([desk.paragraph("company-file")], Attachment("company-report.html", page)))


def _totals(group: Group) -> list[Totals]:
    return [totals for totals in group.totals.values() if totals]


def _month_of(moment: datetime) -> datetime:
    moment = moment.astimezone(UTC)
    return datetime(moment.year, moment.month, 1, tzinfo=UTC)


def _next_month(month: datetime) -> datetime:
    return _month_of(month + timedelta(days=32))
