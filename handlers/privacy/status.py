"""`/retro status`: what is held about a person, what is next, and who has seen their reviews."""

from handlers.account import schedule
from handlers.core.context import Context
from handlers.core.messages import Block
from handlers.groups import expiry, students
from handlers.retro import lifecycle
from storage import coverage, devices, logs
from storage.model_cache import StoredAnswerCache


async def status(ctx: Context, args: str) -> None:
    services, private = ctx.services, await logs.private_uploads(ctx.vault)
    uploads = [*private, *await logs.submitted_uploads(ctx.vault)]
    sessions = logs.session_ids(uploads)
    fresh = len(coverage.unreviewed_prompts(private))
    lines: list[Block] = [
        ctx.paragraph("plain", text=schedule.describe_next(ctx)),
        ctx.paragraph("status-logs", sessions=len(sessions), fresh=fresh, days=services.keep_logs.days),
    ]
    if uploads:
        arrived = ctx.phrases.moment(max(upload.at for upload in uploads))
        reach = max((one.last for upload in uploads for one in upload.sessions if one.last), default=None)
        key, last_turn = ("status-reach", ctx.phrases.moment(reach)) if reach else ("status-arrived", "")
        lines.append(ctx.paragraph(key, at=arrived, until=last_turn))
    if until := await expiry.submitted_logs_expire(ctx):
        lines.append(ctx.paragraph("status-submitted", day=ctx.phrases.day(until)))
    if (last := await lifecycle.latest_head(ctx)) and last.state == "open":
        lines.append(ctx.paragraph("status-retro-open", day=ctx.phrases.day(last.opened_at)))
    lines += [ctx.paragraph("status-tracking", text=t.recommendation.text) for t in ctx.memory.accepted]
    for device in await devices.devices_of(ctx.vault):
        synced = ctx.phrases.moment(device.synced_at) if device.synced_at else ""
        lines.append(
            ctx.paragraph("status-device" if synced else "status-device-silent", name=device.name, at=synced)
        )
    lines.append(ctx.paragraph(f"consent-model-{services.provider.kind}", host=services.provider.host))
    if spent := await StoredAnswerCache(ctx.vault, None).spent_this_month():
        lines.append(ctx.paragraph("status-spent", usd=f"{spent:.2f}", cap=f"{services.caps.month:.2f}"))
    sightings = sorted(
        (await ctx.vault.sightings.find()).values(),
        key=lambda one: (one.at, one.group, one.period, one.what, one.by),
    )
    for seen in sightings:
        day = ctx.phrases.day(seen.at)
        lines.append(
            ctx.paragraph(f"seen-{seen.what}", by=seen.by, group=seen.group, period=seen.period, day=day)
        )
    if not sightings:
        lines.append(ctx.paragraph("seen-by-nobody"))
    ctx.say(*lines, *await students.waiting_logs(ctx))
