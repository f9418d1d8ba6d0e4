"""Lets the person see and change what the coach remembers, and how it speaks to them."""

import re
from datetime import date
from typing import cast, get_args

from coach.memory import follow_up, trajectory
from coach.memory.items import Directness, NamedPeriod
from coach_prompts.prompts import Criterion, Rubric
from coach_prompts.texts import languages
from handlers.core.context import Context
from handlers.core.messages import Block, Paragraph
from handlers.core.withdrawal_log import record
from handlers.core.wording import from_english, in_english

_MAX_STEPS = 8
_MIN_NAME = 4


def settings_line(ctx: Context) -> Paragraph:
    memory = ctx.memory
    muted = ", ".join(ctx.rubric.scale(criterion).name for criterion in memory.muted)
    return ctx.paragraph("memory-settings", directness=_directness(ctx), count=len(memory.muted), muted=muted)


def _directness(ctx: Context) -> str:
    return from_english(ctx.memory.directness, ctx.catalogue)


async def mute(ctx: Context, args: str) -> None:
    if criterion := _criterion(ctx, args):
        ctx.memory.muted = list(dict.fromkeys([*ctx.memory.muted, criterion]))
        ctx.say(ctx.paragraph("muted", name=ctx.rubric.scale(criterion).name))


async def preview_mute(ctx: Context, args: str) -> Paragraph | str:
    criterion = criterion_named(ctx.rubric, args)
    return ctx.paragraph("will-mute", name=ctx.rubric.scale(criterion).name) if criterion else "mute"


async def unmute(ctx: Context, args: str) -> None:
    if criterion := _criterion(ctx, args):
        ctx.memory.muted = [muted for muted in ctx.memory.muted if muted != criterion]
        ctx.say(ctx.paragraph("unmuted", name=ctx.rubric.scale(criterion).name))


async def set_directness(ctx: Context, args: str) -> None:
    if args.lower() not in get_args(Directness):
        ctx.say(ctx.paragraph("directness-how", directness=_directness(ctx)))
        return
    ctx.memory.directness = cast(Directness, args.lower())
    ctx.say(
        ctx.paragraph(
            "directness-set" if ctx.services.model else "directness-set-no-model", directness=_directness(ctx)
        )
    )


async def preview_directness(ctx: Context, args: str) -> Paragraph | str:
    if (tone := in_english(args).lower()) not in get_args(Directness):
        return "directness"
    return ctx.paragraph("will-directness", directness=from_english(tone, ctx.catalogue))


async def set_language(ctx: Context, args: str) -> None:
    if args.lower() in languages():
        ctx.profile.language = ctx.memory.language = args.lower()
    ctx.say(ctx.paragraph("language", codes=", ".join(languages())))


async def name_period(ctx: Context, args: str) -> None:
    memory = ctx.memory
    if (deleting := re.fullmatch(r"delete\s+(.+)", in_english(args))) and any(
        p.name == deleting[1] for p in memory.periods
    ):
        await record(ctx, "period", deleting[1])
        memory.periods = [period for period in memory.periods if period.name != deleting[1]]
        ctx.say(ctx.paragraph("memory-deleted", text=deleting[1]))
        return
    try:
        name, first, last = args.rsplit(maxsplit=2)
        start, end = sorted([date.fromisoformat(first), date.fromisoformat(last)])
        period = NamedPeriod(name, start, end, ctx.ref)
    except ValueError:
        known = [ctx.paragraph("period", name=p.name, first=p.first, last=p.last) for p in memory.periods]
        ctx.say(*known, ctx.paragraph("period-how"))
        return
    memory.periods = [*(known for known in memory.periods if known.name != name), period]
    ctx.say(
        ctx.paragraph("period", name=name, first=period.first, last=period.last), ctx.aside("period-named")
    )


async def show_trajectory(ctx: Context, args: str) -> None:
    by = args.lower() or "weeks"
    if by in get_args(trajectory.Grouping):
        ctx.say(*await trajectory_lines(ctx, cast(trajectory.Grouping, by)))
    else:
        ctx.say(ctx.paragraph("trajectory-how"))


async def trajectory_steps(ctx: Context, by: trajectory.Grouping) -> list[trajectory.Step]:
    reviews = [
        (
            ctx.phrases.day(retro.review.coverage.last or retro.opened_at),
            follow_up.standing(retro.review, ctx.memory),
        )
        for retro in (await ctx.vault.retros.find_without_signals()).values()
        if retro.review
    ]
    return trajectory.trace(reviews, by, ctx.memory.periods)[-_MAX_STEPS:]


async def trajectory_lines(ctx: Context, by: trajectory.Grouping) -> list[Block]:
    steps = await trajectory_steps(ctx, by)
    if not steps:
        return [ctx.paragraph("trajectory-no-periods" if by == "periods" else "trajectory-empty")]
    lines: list[Block] = [
        ctx.paragraph("trajectory-title", periods=" → ".join(step.period for step in steps))
    ]
    for scale in ctx.rubric.criteria:
        if scale.id not in ctx.memory.muted:
            levels = " → ".join(f"{s.scores[scale.id]:g}" if scale.id in s.scores else "–" for s in steps)
            lines.append(ctx.paragraph("trajectory-line", name=scale.name, levels=levels))
    if len(steps) == 1:
        lines.append(ctx.aside("trajectory-one"))
    for place, step in enumerate(steps):
        if place == 0 or (step.rubric, step.model) != (steps[place - 1].rubric, steps[place - 1].model):
            key = "trajectory-judge-changed" if place else "trajectory-judge"
            lines.append(ctx.aside(key, period=step.period, model=step.model, rubric=step.rubric))
    return lines


def criterion_named(rubric: Rubric, words: str) -> Criterion | None:
    wanted = re.sub(r"[\W_]+", " ", words).strip().lower()
    found = [
        s.id
        for s in rubric.criteria
        if wanted in re.sub(r"[\W_]+", " ", s.name.lower()) or wanted in s.id.replace("_", " ")
    ]
    return found[0] if len(found) == 1 and len(wanted) >= _MIN_NAME else None


def _criterion(ctx: Context, words: str) -> Criterion | None:
    if (criterion := criterion_named(ctx.rubric, words)) is None:
        ctx.say(
            ctx.paragraph("which-criterion", names=", ".join(scale.name for scale in ctx.rubric.criteria))
        )
    return criterion
