"""What a lead sets up for a team: its Join button and its sprints."""

import re
from contextlib import suppress
from datetime import date, timedelta

from handlers.core.context import Context
from handlers.core.events import Identity
from handlers.core.messages import Button, Buttons, Message
from handlers.groups import invitations, reaching, team_periods, teams
from handlers.groups.context import GroupContext

_SPRINT = re.compile(r"([0-9])\s*[^\W\d]*(?:[^\d]+([0-9]{4}-[0-9]{2}-[0-9]{2}))?")
_MONTHS = re.compile(r"off|month\w*|месяц\w*|выкл\w*")
_MAX_DAYS_AWAY = 366


async def share(group_ctx: GroupContext, ctx: Context, args: str, place: str | None = None) -> None:
    """Posts the Join button in the team's chat, or in `place` if it has just been bound there."""
    ref, catalogue, name = group_ctx.ref, group_ctx.catalogue, group_ctx.group.name
    if not (place := place or ref.place):
        ctx.say(ctx.paragraph("bind-how", kind=ref.kind))
        return
    code = await invitations.posted_code(group_ctx)
    link = group_ctx.services.platforms[ref.platform].invitation(code)
    join = Button(
        catalogue.text("button-join"), f"/join {code}", f"{catalogue.command} join {code}", link or ""
    )
    post = Message([group_ctx.paragraph("team-join-post", name=name), Buttons([join])])
    if await reaching.post_in(ctx, group_ctx.vault, Identity(ref.platform, place), post):
        ctx.say(ctx.paragraph("team-join-posted", name=name, days=invitations.SHARED_LASTS.days))


async def set_sprints(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    group = group_ctx.group
    if (chosen := sprints_in(group_ctx, args)) is None:
        example = f"{_this_monday(group_ctx) + timedelta(weeks=1)}"
        how = ctx.paragraph("team-sprint-how", weeks=team_periods.MAX_SPRINT_WEEKS, example=example)
        ctx.say(teams.period_line(group, ctx.catalogue), how)
        return
    await teams.on_alarm(group_ctx)  # a period that has ended keeps its dates
    weeks, first_day = chosen
    is_news = weeks != (group.rhythm.weeks if group.rhythm else 0)
    if is_news or weeks:
        team_periods.choose(group, weeks, first_day, group_ctx.now)
    ctx.say(teams.period_line(group, ctx.catalogue))
    # They agreed to be counted, and are owed word of how often.
    for member in await group_ctx.everyone("member") if is_news else ():
        if member.who != ctx.who:
            member.say(
                member.paragraph("team-rhythm-changed", name=group.name),
                teams.period_line(group, member.catalogue),
            )


def _this_monday(group_ctx: GroupContext) -> date:
    today = group_ctx.phrases.day(group_ctx.now)
    return today - timedelta(days=today.weekday())


def sprints_in(group_ctx: GroupContext, args: str) -> tuple[int, date] | None:
    """Returns a sprint's weeks, or 0 for months, and the first day of any sprint."""
    words, monday = args.strip().lower(), _this_monday(group_ctx)
    if _MONTHS.fullmatch(words):
        return 0, monday
    if (found := _SPRINT.fullmatch(words)) and 1 <= int(found[1]) <= team_periods.MAX_SPRINT_WEEKS:
        with suppress(ValueError):
            first_day = date.fromisoformat(found[2]) if found[2] else monday
            return (int(found[1]), first_day) if abs((first_day - monday).days) <= _MAX_DAYS_AWAY else None
    return None
