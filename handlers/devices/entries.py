"""This folder's entries in the table of actions."""

from handlers.core.entry import Entry, says
from handlers.devices import commands

ENTRIES = [
    Entry("pair", commands.pair, section="devices", in_menu=True, in_terminal=False),
    Entry("pair windows", in_terminal=False),
    Entry(
        "devices",
        commands.manage,
        section="devices",
        needs_consent=False,
        lasting="with_args",
        in_terminal=False,
    ),
    Entry(
        "devices revoke",
        needs_consent=False,
        lasting="with_args",
        preview=commands.preview_revoke,
        in_terminal=False,
    ),
    Entry("uninstall", says("uninstall-how", buttons=("devices",)), needs_consent=False, in_terminal=False),
]
