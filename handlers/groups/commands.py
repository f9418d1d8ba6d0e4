"""`/retro cohort …` and `/retro team …`: finds the group, and passes the command on as its event."""

from typing import cast

from handlers.account.schedule import find_zone
from handlers.core.context import Context
from handlers.core.events import ForGroup, InGroup
from handlers.core.group_events import tell_group
from handlers.core.messages import Buttons
from handlers.core.wording import in_english
from handlers.groups import dictation, students, teams
from handlers.groups.context import GroupContext, example_deadline, group_button
from storage import people
from storage.devices import devices_of
from storage.groups import groups
from storage.groups.groups import GroupRef, Kind, Member
from storage.records.group import Group

KINDS = ("cohort", "team")
_END_IN_A_FIXED_WORD = ("approve", "publish", "leave", "close", "language")


async def on_command(ctx: Context, kind: str, text: str, typed_in: InGroup | None = None) -> None:
    kind = cast(Kind, kind)
    named, _, rest = text.partition(" ") if text.startswith("@") else ("", "", text)
    verb, words = [*in_english(rest, "in-group-commands").split(maxsplit=1), "", ""][:2]
    verb, place = verb.lower(), typed_in.place if typed_in else None
    if verb == "invite":
        words = in_english(words, "after-group-commands")
    elif verb in _END_IN_A_FIXED_WORD:
        first, _, last = words.rpartition(" ")
        words = f"{first} {in_english(last, 'after-group-commands')}".strip()
    own = await _own_groups(ctx, kind)
    if ctx.platform is None:
        ctx.say(ctx.paragraph("groups-need-chat"))
    elif verb == "new":
        await _create(ctx, kind, " ".join(words.split()) or (typed_in.title if typed_in else ""), place)
    elif kind == "team" and verb == "company":
        await teams.company_view(ctx)
    elif group_ref := await _meant(
        ctx,
        own,
        named[1:],
        words if verb in ("use", "bind", "leave") and words != "yes" else "",
        None if verb == "bind" else place,
    ):
        ctx.profile.group = group_ref.id
        dictation.await_words(ctx, group_ref, verb, words)
        if verb == "zone" and ctx.profile.zone_from is None and (zone := find_zone(words)):
            ctx.profile.time_zone, ctx.profile.zone_from = zone, "person"  # for their next cohort
        await tell_group(ctx.vault, group_ref, ForGroup(ctx.vault.person, ctx.who, words, verb, place))
        if not verb and len(own) > 1:
            ctx.say(ctx.aside("group-switch"), _choices(ctx, own))
    elif own and not named:
        ctx.say(ctx.paragraph("which-group", kind=kind, names=", ".join(own.values())), _choices(ctx, own))
    else:
        ctx.say(ctx.paragraph("not-yours" if named else f"no-{kind}"))


async def write_to_instructor(ctx: Context, text: str) -> None:
    """Passes a student's words on. With two cohorts it asks first, since they could go to the wrong one."""
    cohorts = await students.cohorts_of(ctx)
    if len(cohorts) == 1:
        await on_command(ctx, "cohort", f"@{cohorts[0][0].id[:8]} message {text}")
    elif cohorts:
        buttons = [group_button(ctx, group_ref, group.name, "message") for group_ref, group, _ in cohorts]
        ctx.say(ctx.paragraph("message-which"), Buttons(buttons))
    else:
        ctx.say(ctx.paragraph("message-no-cohort"))


async def group_led(ctx: Context, kind: Kind) -> GroupContext | None:
    """Returns the group that their next command would go to, if they run it.

    It is only for reading: its vault is not committed, since the group's own events write its record.
    """
    database, place = ctx.services.database, ctx.typed_in.place if ctx.typed_in else None
    ref = await _meant(ctx, await _own_groups(ctx, kind), "", "", place)
    if ref and await groups.members(database, group_id=ref.id, person_id=ctx.vault.person, role="reviewer"):
        vault, group = await people.open_vault(database, ref.id), await groups.record_of(database, ref.id)
        return GroupContext(ctx.services, vault, ref, group) if vault and group else None
    return None


def _choices(ctx: Context, own: dict[GroupRef, str]) -> Buttons:
    return Buttons([group_button(ctx, group_ref, name, "use") for group_ref, name in own.items()])


async def _own_groups(ctx: Context, kind: Kind) -> dict[GroupRef, str]:
    database, found = ctx.services.database, {}
    for member in await groups.members(database, person_id=ctx.vault.person):
        for group_ref in await groups.find(database, id=member.group, kind=kind):
            if group := await groups.record_of(database, group_ref.id):
                found[group_ref] = group.name
    return found


async def _meant(
    ctx: Context, own: dict[GroupRef, str], id: str, name: str, place: str | None
) -> GroupRef | None:
    """Returns the group that the command is for.

    It is always one of the person's own, whatever a button claims.
    """
    if id:
        return next((group_ref for group_ref in own if group_ref.id.startswith(id)), None)
    if name:
        return next(
            (group_ref for group_ref, its in own.items() if its.casefold() == name.strip().casefold()), None
        )
    here = await groups.bound_to(ctx.services.database, ctx.who.platform, place) if place else None
    current = [group_ref for group_ref in own if group_ref.id == ctx.profile.group]
    return here if here in own else next(iter(current or (own if len(own) == 1 else ())), None)


async def _create(ctx: Context, kind: Kind, name: str, place: str | None) -> None:
    who, database = ctx.who, ctx.services.database
    if not (who in ctx.services.admins or ctx.profile.may_start_groups):
        ctx.say(ctx.paragraph("may-not-start-groups", account=f"{who.platform}:{who.user}"))
    elif not name:
        ctx.say(ctx.paragraph(f"{kind}-needs-name"))
    elif place and await groups.find(database, platform=who.platform, place=place):
        ctx.say(ctx.paragraph("place-taken"))
    else:
        # With no language set, each member keeps their own, and the channel gets English.
        language = ctx.memory.language or (None if ctx.catalogue.language == "en" else ctx.catalogue.language)
        group = Group(name=name[:80], founded=ctx.now, time_zone=ctx.profile.time_zone, language=language)
        vault = groups.create(ctx.vault, kind, who.platform, place, group)
        founder = Member(
            vault.person, ctx.vault.person, "reviewer", 0, who.platform, who.user, database.now()
        )
        groups.add_member(vault, founder)
        ctx.profile.group = vault.person
        ctx.say(
            ctx.paragraph(f"{kind}-made", name=group.name, example=example_deadline(ctx)),
            *([] if place else [ctx.aside("bind-how", kind=kind)]),
        )
        if kind == "cohort" and await has_unused_retro(ctx):
            ctx.profile.schedule.paused = True
            ctx.say(ctx.aside("cohort-own-retro-paused"))
        for verb in ("invite", "share") if kind == "team" and place else ("invite",):
            group_ref = GroupRef(vault.person, kind, who.platform, place)
            await tell_group(vault, group_ref, ForGroup(founder.person, who, "", verb))


async def has_unused_retro(ctx: Context) -> bool:
    """Says whether their weekly retro is on, and they have never used it. Starting a cohort then pauses it.

    Someone who came to teach should not be asked for their own logs every Friday.
    """
    profile = ctx.profile
    return not (profile.schedule.paused or profile.latest_retro or await devices_of(ctx.vault))
