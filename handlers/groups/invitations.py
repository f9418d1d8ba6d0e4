"""Who is served, and how a person is invited and joins."""

from datetime import timedelta

from msgspec.structs import replace

from coach_prompts.texts import languages
from handlers.core.context import Context
from handlers.core.events import Command, Event, ForGroup, Identity
from handlers.core.group_events import tell_group
from handlers.core.messages import Button, Buttons, Message, Paragraph
from handlers.core.services import Services
from handlers.groups import reaching
from handlers.groups.context import GroupContext
from storage import people
from storage.groups import groups
from storage.groups.groups import Invitation, Member, Role
from storage.records.profile import Question

# These let in only their own people. Anywhere else, anyone in the world can write to a bot.
MEMBERS_ONLY_PLATFORMS = ("slack", "terminal")
PERSONAL_LASTS = timedelta(days=7)
SHARED_LASTS = timedelta(days=30)


async def is_served(services: Services, who: Identity, event: Event) -> bool:
    if who.platform in MEMBERS_ONLY_PLATFORMS or who in services.admins:
        return True
    if await people.is_known(services.database, who.platform, who.user):
        return True
    code = event.text.rpartition(" ")[2] if isinstance(event, Command) else ""
    if (invitation := await groups.invitation(services.database, code)) is None:
        return False
    return not invitation.is_for_many or await groups.take_place(services.database, invitation)


async def without_link_for_many(services: Services, event: Event) -> Event:
    """Turns such a link into a plain start: it has let them in, and may end before they agree."""
    if isinstance(event, Command) and event.text.startswith("join "):
        invitation = await groups.invitation(services.database, event.text.removeprefix("join "))
        return replace(event, text="start") if invitation and invitation.is_for_many else event
    return event


async def invite_to_group(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Makes an invitation.

    A new link for members ends the last one, which is how a leaked link is stopped.
    """
    role: Role = "reviewer" if args.lower().split()[:1] == ["reviewer"] else "member"
    name = group_ctx.group.name
    if args.lower() == "end":
        groups.end_invitations(group_ctx.vault, group_id=group_ctx.ref.id)
        group_ctx.group.posted_code = None
        ctx.say(ctx.paragraph("group-invite-ended", name=name), group_ctx.buttons(ctx, "invite"))
        return

    def personal() -> str:
        return groups.invite(group_ctx.vault, role, group_ctx.ref.id, PERSONAL_LASTS)

    if await reaching.invite_mentioned(ctx, args, personal, "invited-to-group", name=name):
        return
    if role == "reviewer" or "@" in args:
        key = "invite-co-reviewer" if role == "reviewer" else "invite-to-forward"
        ctx.say(ctx.paragraph(key, name=name, days=PERSONAL_LASTS.days), way_in(ctx, personal()))
        return
    # A team's button is posted unasked, and is offered only when this ends it.
    may_post = group_ctx.ref.place and (group_ctx.ref.kind == "cohort" or group_ctx.group.posted_code)
    groups.end_invitations(group_ctx.vault, group_id=group_ctx.ref.id, role="member")
    code, group_ctx.group.posted_code = (
        groups.invite(group_ctx.vault, "member", group_ctx.ref.id, SHARED_LASTS),
        None,
    )
    ctx.say(
        ctx.paragraph("invite-members", name=group_ctx.group.name, days=SHARED_LASTS.days),
        way_in(ctx, code),
        *([group_ctx.buttons(ctx, "share")] if may_post else []),
    )


async def share(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Shows an invitation in the group's chat.

    A reviewer must ask for that, as the chat may be open to people outside the course.
    """
    if group_ctx.ref.place is None:
        ctx.say(ctx.paragraph("bind-how", kind=group_ctx.ref.kind))
        return
    group_ctx.announce(Message([await how_to_join(group_ctx, sharing=True)]))
    ctx.say(ctx.paragraph("invitation-posted", name=group_ctx.group.name))


async def how_to_join(group_ctx: GroupContext, *, sharing: bool = False) -> Paragraph:
    """Returns the line on joining, for the group's chat.

    An invitation that is shown there is renewed when it runs out.
    """
    if not (group_ctx.group.posted_code or sharing):
        return group_ctx.paragraph("join-ask-for-invitation")
    code = await posted_code(group_ctx)
    link = group_ctx.services.platforms[group_ctx.ref.platform].invitation(code)
    return group_ctx.paragraph(
        "join-by-link" if link else "join-by-code", name=group_ctx.group.name, link=link or "", code=code
    )


async def posted_code(group_ctx: GroupContext) -> str:
    """Returns the invitation that is shown in the group's chat, or a new one if that has run out."""
    code = group_ctx.group.posted_code
    if not (code and await groups.invitation(group_ctx.vault.database, code)):
        vault = group_ctx.vault.fresh()  # its button may be pressed before this event is committed
        code = group_ctx.group.posted_code = groups.invite(vault, "member", group_ctx.ref.id, SHARED_LASTS)
        await vault.commit()
    return code


async def join(ctx: Context, code: str) -> None:
    """States what the group will see. Nothing happens until they agree to that."""
    code, _, yes = code.partition(" ")
    if yes and code in ctx.profile.joining:
        await confirm(ctx, code)
        return
    invitation = await groups.invitation(ctx.services.database, code)
    if invitation is None:
        ctx.say(ctx.paragraph("invitation-unknown" if code else "join-how"))
        return
    if invitation.group is None:
        ctx.profile.may_start_groups |= invitation.role == "reviewer"
        if not invitation.is_for_many:
            groups.end_invitations(ctx.vault, id=invitation.id)
        ctx.say(ctx.paragraph("welcome-reviewer" if invitation.role == "reviewer" else "where-logs-are"))
        return
    (group_ref,) = await groups.find(ctx.services.database, id=invitation.group)
    group = await groups.record_of(ctx.services.database, group_ref.id)
    assert group
    # Someone whose own language is served must be able to read these terms in it.
    if group.language and (ctx.profile.language or "")[:2].lower() not in languages():
        ctx.profile.language = group.language
    ctx.profile.joining = [*(shown for shown in ctx.profile.joining if shown != code), code]
    terms = ctx.paragraph(f"join-{group_ref.kind}-{invitation.role}", name=group.name)
    button = join_button(ctx, code)
    ctx.profile.pending = Question(button.value, "/cancel", ctx.now, labels={button.label: button.value})
    ctx.say(terms, Buttons([button]))


async def unanswered(ctx: Context) -> str:
    """Returns the invitation whose terms they were shown last, if it still works."""
    code = "".join(ctx.profile.joining[-1:])
    return code if code and await groups.invitation(ctx.services.database, code) else ""


async def preview_join(ctx: Context, code: str) -> str | None:
    is_known = await groups.invitation(ctx.services.database, code.partition(" ")[0])
    return None if is_known else f"join {code}"


def join_button(ctx: Context, code: str) -> Button:
    return Button(ctx.catalogue.text("button-join"), f"/join {code} yes", ctx.text("typed-agree"))


async def confirm(ctx: Context, code: str | None = None) -> None:
    """Accepts an invitation.

    A button names its own invitation. A typed yes means the one that was shown last.
    """
    code = code or ctx.profile.joining[-1]
    ctx.profile.joining.remove(code)
    invitation = await groups.invitation(ctx.services.database, code)
    if invitation is None or invitation.group is None:
        ctx.say(ctx.paragraph("invitation-unknown"))
        return
    (group_ref,) = await groups.find(ctx.services.database, id=invitation.group)
    ctx.profile.group = group_ref.id
    await tell_group(ctx.vault, group_ref, ForGroup(ctx.vault.person, ctx.who, code, "join"))


async def admit(group_ctx: GroupContext, ctx: Context, code: str) -> None:
    database, person = ctx.services.database, ctx.vault.person
    invitation = await groups.invitation(database, code)
    if invitation is None or invitation.group != group_ctx.ref.id:
        ctx.say(ctx.paragraph("invitation-unknown"))
        return
    own = await groups.members(database, person_id=person, role=invitation.role)
    teams = {group_ref.id for group_ref in await groups.find(database, kind="team")}
    if any(member.group == group_ctx.ref.id for member in own):
        ctx.say(ctx.paragraph("joined-already", name=group_ctx.group.name))
    elif (
        group_ctx.ref.kind == "team"
        and invitation.role == "member"
        and teams & {member.group for member in own}
    ):
        # Someone in two teams could be found by comparing them.
        ctx.say(ctx.paragraph("one-team-only"))
    else:
        _add(group_ctx, ctx, invitation)


def _add(group_ctx: GroupContext, ctx: Context, invitation: Invitation) -> None:
    group_ctx.group.last_number += 1
    who, now = ctx.who, group_ctx.vault.database.now()
    member = Member(
        group_ctx.ref.id,
        ctx.vault.person,
        invitation.role,
        group_ctx.group.last_number,
        who.platform,
        who.user,
        now,
    )
    groups.add_member(group_ctx.vault, member)
    if invitation.role == "reviewer":
        groups.end_invitations(group_ctx.vault, id=invitation.id)
    ctx.say(
        ctx.paragraph(f"joined-{group_ctx.ref.kind}-{invitation.role}", name=group_ctx.group.name),
        *group_ctx.due_lines(ctx),
    )
    if group_ctx.ref.kind == "cohort" and invitation.role == "member":
        group_ctx.offer_waiting_files(ctx)


def way_in(ctx: Context, code: str) -> Paragraph:
    link = ctx.platform.invitation(code) if ctx.platform else None
    return ctx.paragraph("invite-link", link=link) if link else ctx.paragraph("invite-code", code=code)
