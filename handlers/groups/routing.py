"""Handles one event in a group's queue."""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from handlers.core.context import Context
from handlers.core.events import (
    Alarm,
    AskedInGroup,
    Disputed,
    DraftReady,
    Event,
    ForGroup,
    LogInGroup,
    StrangerInGroup,
)
from handlers.core.group_events import GROUP_ACCOUNT
from handlers.core.services import Services
from handlers.groups import (
    channel,
    disputes,
    draft_edits,
    drafts,
    expiry,
    extensions,
    invitations,
    membership,
    messages,
    notices,
    overview,
    periods,
    publishing,
    settings,
    students,
    team_setup,
    teams,
)
from handlers.groups.context import GroupContext
from storage.groups import groups
from storage.queue import alarms
from storage.vault import Vault

_STUDENT_VERBS = ("message", "late", "scores")
_LOOKS_EVERY = timedelta(days=1)

GroupCommand = Callable[[GroupContext, Context, str], Awaitable[None]]


async def handle(services: Services, vault: Vault, event: Event) -> None:
    group_refs = await groups.find(services.database, id=vault.person)
    if not group_refs:  # its row fails its check
        return
    group_ref, group = group_refs[0], await vault.groups.get(groups.RECORD)
    assert group
    group_ctx = GroupContext(services, vault, group_ref, group)
    await _repair(group_ctx)
    match event:
        case _ if not await groups.has_reviewer(services.database, group_ref.id):
            await membership.end(group_ctx)
        case Alarm():
            await (periods.on_alarm(group_ctx) if group_ref.kind == "cohort" else teams.on_alarm(group_ctx))
        case DraftReady():
            await drafts.announce(group_ctx, group.period(event.period))
        case Disputed():
            await disputes.pass_on(group_ctx, event)
        case LogInGroup():
            await notices.turn_away_log(group_ctx, event)
        case AskedInGroup():
            await channel.answer(group_ctx, event)
        case StrangerInGroup():
            await notices.show_the_way_in(group_ctx)
        case ForGroup() if ctx := await group_ctx.context_of(event.person, event.who):
            await _obey(group_ctx, ctx, event)
    if group_ctx.ended:
        groups.delete(vault)
        return
    if group_ref.kind == "cohort":
        due = [periods.next_alarm(group_ctx), await expiry.remove_expired(group_ctx)]
    else:
        due = [teams.next_alarm(group_ctx)]
    vault.groups.put(groups.RECORD, group)
    # An admin can remove the last reviewer with no event here, so it looks at least this often.
    alarms.set_to(
        vault, group_ref.platform, GROUP_ACCOUNT, min(filter(None, [*due, group_ctx.now + _LOOKS_EVERY]))
    )


async def _repair(group_ctx: GroupContext) -> None:
    """Undoes what a clock that was ahead left in the group's record."""
    group = group_ctx.group
    group.founded = min(group.founded, group_ctx.now)
    group.noticed_at = {key: moment for key, moment in group.noticed_at.items() if moment <= group_ctx.now}
    if group_ctx.ref.kind == "cohort":
        await periods.repair(group_ctx)
    else:
        teams.repair(group_ctx)


async def _obey(group_ctx: GroupContext, ctx: Context, event: ForGroup) -> None:
    own = await groups.members(group_ctx.vault.database, group_id=group_ctx.ref.id, person_id=event.person)
    is_reviewer = any(member.role == "reviewer" for member in own)
    student = [member for member in own if member.role == "member"]
    if event.verb == "join":
        await invitations.admit(group_ctx, ctx, event.args)
    elif not own:
        ctx.say(ctx.paragraph("not-yours"))
    elif event.verb == "leave":
        await membership.leave(group_ctx, ctx, event.args)
    elif group_ctx.ref.kind == "team" and is_reviewer and event.verb in _TEAM:
        await _TEAM[event.verb](group_ctx, ctx, event.args)
    elif group_ctx.ref.kind == "team" and not (is_reviewer and event.verb in (*_COMMON, "bind")):
        await teams.answer(group_ctx, ctx, event.verb, event.args, is_lead=is_reviewer)
    elif not is_reviewer or (student and event.verb in _STUDENT_VERBS):
        await _serve_student(group_ctx, ctx, student[0], event)
    elif event.verb == "bind":
        await settings.bind(group_ctx, ctx, event.place)
    elif action := (_COMMON | _COHORT).get(event.verb):
        await action(group_ctx, ctx, event.args)
    else:
        count = len(await group_ctx.members("member"))
        open_periods = [period for period in group_ctx.group.periods if not period.is_past]
        ctx.say(
            ctx.paragraph("cohort-title", name=group_ctx.group.name, count=count),
            *[(await overview.who_submitted(group_ctx, ctx, period))[0] for period in open_periods],
            *group_ctx.due_lines(ctx),
            *([] if event.verb == "use" else [ctx.paragraph("cohort-help")]),
            group_ctx.buttons(ctx, "missing", "queue", "report"),
        )


async def _serve_student(
    group_ctx: GroupContext, ctx: Context, student: groups.Member, event: ForGroup
) -> None:
    match event.verb:
        case "message":
            await messages.pass_on(group_ctx, ctx, student, event.args)
        case "late":
            await extensions.ask(group_ctx, ctx, student, event.args)
        case "scores":
            ctx.say(*await students.scores(ctx, group_ctx.ref, group_ctx.group))
        case _:
            ctx.say(
                ctx.paragraph("cohort-member-help", name=group_ctx.group.name),
                *group_ctx.due_lines(ctx, student.number),
                group_ctx.buttons(ctx, "scores", "message"),
            )


_COMMON: dict[str, GroupCommand] = {
    "invite": invitations.invite_to_group,
    "language": settings.set_language,
    "close": membership.close,
}
_TEAM: dict[str, GroupCommand] = {"share": team_setup.share, "sprint": team_setup.set_sprints}
_COHORT: dict[str, GroupCommand] = {
    "rubric": settings.set_rubric,
    "period": periods.set_period,
    "missing": periods.missing,
    "extend": extensions.extend,
    "remind": periods.remind,
    "review": periods.close_now,
    "queue": drafts.show,
    "approve": drafts.approve,
    "hold": drafts.hold,
    "edit": draft_edits.edit,
    "reply": disputes.reply,
    "all": drafts.ask_about_all,
    "share": invitations.share,
    "zone": periods.set_zone,
    "remove": membership.remove,
    "publish": publishing.publish,
    "post": publishing.edit_post,
    "report": publishing.report,
}
