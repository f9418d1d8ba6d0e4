"""This folder's entries in the table of actions."""

from functools import partial

from handlers.core.entry import Entry
from handlers.rollout import invitations, usage

_Entry = partial(Entry, in_terminal=False)
_ForAdmin = partial(_Entry, who=("admin",))

ENTRIES = [
    _Entry(
        "invite",
        invitations.invite,
        section="groups",
        lasting="with_args",
        preview=invitations.preview_invite,
    ),
    _ForAdmin("invite end", invitations.end_all, lasting="always", preview=invitations.preview_end),
    _ForAdmin("announce", invitations.announce, section="groups"),  # a sentence only gets the way to do it
    _ForAdmin("usage", usage.show, section="groups"),
]
