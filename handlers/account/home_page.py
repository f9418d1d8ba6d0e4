"""The bot's own page: the next retro, the latest week, open advice, the trajectory and the settings."""

from handlers.account import consent, preferences, schedule
from handlers.core import unsent_weeks, week_message
from handlers.core.context import Context
from handlers.core.messages import Block, Message


async def show(ctx: Context) -> None:
    if not consent.is_given(ctx.services, ctx.profile):
        ctx.send(Message([ctx.paragraph("consent-hello"), ctx.commands("sample", "")], purpose="home"))
        return
    blocks: list[Block] = [
        ctx.paragraph("home-next", text=schedule.describe_next(ctx)),
        ctx.commands("", *(["resume"] if ctx.profile.schedule.paused else ["skip", "pause"])),
    ]
    retro = await ctx.vault.retros.get(ctx.profile.latest_retro or "")
    if retro and retro.review and (week := retro.review.week) and week.work:
        blocks += week_message.as_blocks(ctx.catalogue, week, bars=True)
    blocks.append(ctx.paragraph("home-recommendations"))
    for tracked in ctx.memory.accepted:
        outcome = next(reversed(tracked.outcomes), "unchecked")
        blocks.append(ctx.paragraph(f"home-{outcome}", text=tracked.recommendation.text))
    if not ctx.memory.accepted:
        blocks.append(ctx.aside("home-no-recommendations"))
    blocks += await preferences.trajectory_lines(ctx, "weeks")
    provider = ctx.services.provider
    blocks += [
        ctx.paragraph("home-settings"),
        preferences.settings_line(ctx),
        ctx.aside(f"consent-model-{provider.kind}", host=provider.host),
        ctx.aside("schedule-how"),
        ctx.commands("week", "memory", "history", "devices"),
    ]
    ctx.send(Message(blocks, purpose="home"), message_key=unsent_weeks.message_key())
