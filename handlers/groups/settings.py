"""A group's chat, language and rubric."""

from coach_prompts.texts import languages
from handlers.core.context import Context
from handlers.groups import team_setup
from handlers.groups.context import GroupContext
from storage.groups import groups


async def bind(group_ctx: GroupContext, ctx: Context, place: str | None) -> None:
    if place is None or ctx.who.platform != group_ctx.ref.platform:
        ctx.say(ctx.paragraph("bind-how", kind=group_ctx.ref.kind))
    elif {
        group_ref.id
        for group_ref in await groups.find(
            group_ctx.vault.database, platform=group_ctx.ref.platform, place=place
        )
    } - {group_ctx.ref.id}:
        ctx.say(ctx.paragraph("place-taken"))
    else:
        groups.bind(group_ctx.vault, place)
        ctx.say(ctx.paragraph("bound", name=group_ctx.group.name))
        if group_ctx.ref.kind == "team":
            await team_setup.share(group_ctx, ctx, "", place)


async def set_language(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    if args.lower() in languages():
        group_ctx.group.language = args.lower()
    ctx.say(
        ctx.paragraph(
            "group-language",
            name=group_ctx.group.name,
            code=group_ctx.catalogue.language,
            codes=", ".join(languages()),
        )
    )


async def set_rubric(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    names = group_ctx.services.prompts.rubric_names()
    if args in (*names, "default"):
        group_ctx.group.rubric = None if args == "default" else args
    ctx.say(
        ctx.paragraph(
            "group-rubric",
            rubric=group_ctx.services.prompts.rubric_named(group_ctx.group.rubric).version,
            names=", ".join(["default", *names]),
        )
    )
