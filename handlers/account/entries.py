"""This folder's entries in the table of actions."""

from handlers.account import delays, preferences, schedule
from handlers.core.entry import Entry

ENTRIES = [
    Entry("trajectory", preferences.show_trajectory, section="progress"),
    Entry("period", preferences.name_period, lasting="with_args", free_text=True),
    Entry(
        "schedule",
        schedule.change,
        section="schedule",
        lasting="with_args",
        preview=schedule.preview_change,
        free_text=True,
        in_menu=True,
        in_terminal=False,
    ),
    Entry("resume", delays.resume, lasting="always", in_terminal=False),
    Entry(
        "mute", preferences.mute, section="preferences", lasting="with_args", preview=preferences.preview_mute
    ),
    Entry("unmute", preferences.unmute, lasting="with_args"),
    Entry(
        "directness",
        preferences.set_directness,
        section="preferences",
        lasting="with_args",
        preview=preferences.preview_directness,
    ),
    Entry(
        "language", preferences.set_language, section="preferences", needs_consent=False, lasting="with_args"
    ),
]
