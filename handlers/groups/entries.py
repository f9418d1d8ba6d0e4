"""This folder's entries in the table of actions."""

from functools import partial

from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.groups import commands, invitations, previews, students, submissions

_Entry = partial(Entry, in_terminal=False)
_ForReviewer = partial(_Entry, who=("reviewer",))
_ForLead = partial(_Entry, who=("lead",))
_in_cohort, _in_team = partial(previews.in_group, "cohort"), partial(previews.in_group, "team")


async def _cohort(ctx: Context, args: str) -> None:
    await commands.on_command(ctx, "cohort", args, ctx.typed_in)


async def _team(ctx: Context, args: str) -> None:
    await commands.on_command(ctx, "team", args, ctx.typed_in)


ENTRIES = [
    _Entry("cohort", _cohort, section="groups", lasting="with_args", free_text=True, in_menu=True),
    _Entry("cohort new", who=("founder",), lasting="with_args", preview=previews.new("cohort")),
    _Entry(
        "cohort leave",
        who=("student", "reviewer"),
        needs_consent=False,
        lasting="always",
        preview=previews.leave("cohort"),
    ),
    _ForReviewer("cohort invite", lasting="always", preview=_in_cohort(previews.invite)),
    _ForReviewer(
        "cohort invite end", lasting="always", preview=previews.saying("cohort", "will-end-invitations")
    ),
    _ForReviewer("cohort period", lasting="with_args", preview=_in_cohort(previews.period)),
    _ForReviewer("cohort missing"),
    _ForReviewer("cohort remind", lasting="always", preview=_in_cohort(previews.remind)),
    _ForReviewer("cohort extend", lasting="always", preview=_in_cohort(previews.extend)),
    _ForReviewer("cohort review", lasting="always", preview=_in_cohort(previews.review)),
    _ForReviewer("cohort queue"),
    _ForReviewer("cohort all"),  # it asks
    _ForReviewer("cohort publish", lasting="with_args"),  # by itself it only shows the post
    _ForReviewer("cohort post", lasting="with_args"),
    _ForReviewer("cohort report"),
    _ForReviewer("cohort remove", lasting="with_args", preview=_in_cohort(previews.remove)),
    _ForReviewer("cohort close", lasting="always", preview=previews.saying("cohort", "will-close")),
    _Entry("cohort scores", who=("student",)),
    _Entry("deadline", students.deadline, section="groups", who=("student", "reviewer"), is_bare=True),
    _Entry(
        "instructor",
        commands.write_to_instructor,
        preview=previews.message,
        section="groups",
        who=("student",),
        lasting="with_args",
        free_text=True,
    ),
    _Entry("team", _team, section="groups", lasting="with_args", free_text=True),
    _Entry("team new", who=("founder",), lasting="with_args", preview=previews.new("team")),
    _ForLead("team invite", lasting="always", preview=_in_team(previews.invite)),
    _ForLead("team invite end", lasting="always", preview=previews.saying("team", "will-end-invitations")),
    _ForLead("team share", lasting="always", preview=previews.saying("team", "will-share")),
    _ForLead("team sprint", lasting="with_args", preview=_in_team(previews.sprint)),
    _Entry("team report", who=("lead", "member")),
    _Entry("team company", who=("admin",)),
    _Entry(
        "team leave",
        who=("lead", "member"),
        needs_consent=False,
        lasting="always",
        preview=previews.leave("team"),
    ),
    _Entry("join", invitations.join, lasting="with_args", preview=invitations.preview_join),
    _Entry(
        "submit",
        submissions.submit,
        preview=submissions.preview_submit,
        is_bare=True,
        who=("student",),
        lasting="always",
        waits_for_uploads=True,
    ),
    _Entry(
        "private",
        submissions.keep_private,
        preview=previews.private,
        is_bare=True,
        who=("student",),
        lasting="always",
        waits_for_uploads=True,
    ),
]
