"""This folder's entries in the table of actions."""

from handlers.core.entry import Entry
from handlers.lessons import commands, github_link, pull_requests

ENTRIES = [
    Entry(
        "lessons",
        commands.command,
        section="lessons",
        lasting="with_args",
        waits_for_uploads=True,
        in_terminal=False,
    ),
    Entry("lessons drop files", needs_consent=False, lasting="always", waits_for_uploads=True),
    Entry("pr", pull_requests.command, section="lessons", in_terminal=False),
    Entry("github", github_link.command, section="lessons", lasting="with_args", in_terminal=False),
    Entry("github unlink", needs_consent=False, lasting="always", in_terminal=False),
]
