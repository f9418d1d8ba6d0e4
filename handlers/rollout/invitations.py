"""`/retro invite` and `/retro announce`: an admin lets people in to the bot itself."""

import re

from handlers.core.context import Context
from handlers.core.events import Identity
from handlers.core.messages import Block, Button, Buttons, Message, Paragraph
from handlers.core.roles import roles_of
from handlers.groups import invitations, reaching
from handlers.groups.invitations import PERSONAL_LASTS, SHARED_LASTS, way_in
from storage.groups import groups

DEFAULT_PLACES = 50
MAX_PLACES = 1000
_MENTION = re.compile(r"@[^@]*")


def is_admin(ctx: Context) -> bool:
    """Says whether the person is an admin, and tells them if not."""
    if not (is_one := ctx.who in ctx.services.admins):
        ctx.say(ctx.paragraph("admins-only", account=f"{ctx.who.platform}:{ctx.who.user}"))
    return is_one


async def invite(ctx: Context, args: str) -> None:
    if not is_admin(ctx):
        return
    word = _MENTION.sub("", args).strip().lower()

    def personal() -> str:
        return groups.invite(ctx.vault, "reviewer" if word == "reviewer" else "member", None, PERSONAL_LASTS)

    if word in ("", "reviewer"):
        key = "invited-as-reviewer" if word else "invited"
        if not await reaching.invite_mentioned(ctx, args, personal if word else lambda: None, key):
            how = ctx.paragraph(f"invite-{word or 'member'}", days=PERSONAL_LASTS.days)
            ctx.say(how, way_in(ctx, personal()), *([] if word else [ctx.aside("invite-how")]))
    elif (places := _places(word)) is None:
        ctx.say(ctx.paragraph("invite-how"))
    elif _needs_link(ctx):
        code = groups.invite(ctx.vault, "member", None, SHARED_LASTS, places)
        how = ctx.paragraph("invite-many", count=places, days=SHARED_LASTS.days)
        ctx.say(how, way_in(ctx, code), ctx.commands("invite end"))
    else:
        ctx.say(ctx.paragraph("invite-not-needed"), ctx.paragraph("invite-how"))


async def preview_invite(ctx: Context, args: str) -> Paragraph | str | None:
    if ctx.who not in ctx.services.admins:
        return "invite"
    if _MENTION.sub("", args).strip().lower() == "reviewer":
        return ctx.paragraph("will-invite-founder")
    return ctx.paragraph("will-invite-to-bot", people=args) if args.startswith("@") else None


async def preview_end(ctx: Context, args: str) -> Paragraph:
    return ctx.paragraph("will-end-bot-invitations")


async def end_all(ctx: Context, args: str) -> None:
    if is_admin(ctx):
        groups.end_invitations(ctx.vault, group_id=None)
        roles = await roles_of(ctx)
        own = [
            f"{kind} invite end" for kind, role in (("team", "lead"), ("cohort", "reviewer")) if role in roles
        ]
        more: list[Block] = [ctx.paragraph("invite-groups-go-on"), ctx.commands(*own)] if own else []
        ctx.say(ctx.paragraph("invite-ended"), *more)


async def announce(ctx: Context, args: str) -> None:
    """Posts a Start button in the channel where it was typed."""
    if not is_admin(ctx):
        return
    places = _places(args.lower() or "many")
    if ctx.typed_in is None or ctx.platform is None or places is None:
        ctx.say(ctx.paragraph("announce-how"))
        return
    start = Button(ctx.text("button-start"), "/start", f"{ctx.catalogue.command} start")
    if _needs_link(ctx):
        vault = ctx.vault.fresh()  # the button may be pressed before this event is committed
        code = groups.invite(vault, "member", None, SHARED_LASTS, places)
        await vault.commit()
        start.link = ctx.platform.invitation(code) or ""
    post = Message([ctx.paragraph("announcement"), ctx.paragraph("announcement-privacy"), Buttons([start])])
    if await reaching.post_in(ctx, ctx.vault, Identity(ctx.who.platform, ctx.typed_in.place), post):
        terms = [ctx.paragraph("announced-link", count=places, days=SHARED_LASTS.days)] if start.link else []
        ctx.say(ctx.paragraph("announced"), *terms, ctx.commands("usage", *["invite end"] * len(terms)))


def _needs_link(ctx: Context) -> bool:
    return ctx.who.platform not in invitations.MEMBERS_ONLY_PLATFORMS


def _places(word: str) -> int | None:
    """Returns the number of people that the word asks for, if it is one that is allowed."""
    places = (
        DEFAULT_PLACES if word in ("many", "link") else int(word) if re.fullmatch("[0-9]{1,4}", word) else 0
    )
    return places if 1 <= places <= MAX_PLACES else None
