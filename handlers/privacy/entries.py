"""This folder's entries in the table of actions. They show or remove what is held, so none needs consent."""

from functools import partial

from handlers.core.entry import Entry
from handlers.privacy import export, forget, memory_list, remove_command, status

_Entry = partial(Entry, needs_consent=False)

ENTRIES = [
    _Entry("status", status.status, section="progress", in_menu=True),
    _Entry("memory", memory_list.show_or_delete, section="preferences", is_bare=True, in_menu=True),
    _Entry("memory delete", lasting="with_args", preview=memory_list.preview_delete, is_bare=True),
    _Entry("export", export.export, section="data", waits_for_uploads=True),
    _Entry(
        "remove",
        remove_command.remove,
        section="data",
        erases=True,
        lasting="with_args",
        preview=remove_command.preview,
    ),
    # By itself it only asks.
    _Entry("forget", forget.forget, section="data", erases=True, lasting="with_args"),
]
