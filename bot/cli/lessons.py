"""`retrocoach lessons`: what a repository should learn from its sessions, as proposed diffs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.errors import reporting_errors
from bot.cli.options import Paths, Profile, Save, with_selection_options

if TYPE_CHECKING:
    from bot.local.selection import SelectionOptions


Repository = Annotated[
    Path, typer.Option("--repo", metavar="DIR", exists=True, file_okay=False, help="The repository.")
]
Format = Annotated[
    Literal["markdown", "json", "patch"],
    typer.Option(help="Only Markdown goes on to ask. A patch holds all the diffs, for `git apply`."),
]


@reporting_errors()
@with_selection_options
def lessons(
    paths: Paths = None,
    repo: Repository = Path(),
    format: Format = "markdown",
    save: Save = None,
    landed: Annotated[
        str | None, typer.Option(metavar="THEME", help="Only note that you made this change yourself.")
    ] = None,
    undo: Annotated[
        str | None,
        typer.Option(metavar="THEME", help="Only take back that a lesson landed, and remove its hook."),
    ] = None,
    ledger: Annotated[bool, typer.Option("--ledger", help="Only show whether the lessons held.")] = False,
    send: Annotated[
        bool, typer.Option("--send", help="Only send the instruction files to your bot. It asks first.")
    ] = False,
    received: Annotated[
        bool,
        typer.Option("--received", help="Only go through the lessons that your bot sent. It asks first."),
    ] = False,
    profile: Profile = "default",
    *,
    options: "SelectionOptions",
) -> None:
    """Propose changes that keep your agent's mistakes from coming back. It asks before it writes."""
    from bot.local.repository import refuse_home

    if not (landed or undo or ledger):
        refuse_home(repo)
    if send or received:
        from bot.laptop import instructions, received_lessons
        from bot.laptop.state import device_lock

        run = instructions.send if send else received_lessons.offer
        with device_lock():
            run(repo, options.projects[0] if options.projects else repo.resolve().name)
        return
    had_hook = False
    if undo:
        from bot.laptop import received_lessons
        from bot.local import hook_offer

        name = "_".join(undo.lower().split())
        had_hook = hook_offer.remove(repo, name)
        if had_hook and received_lessons.note_undone(repo, name):
            return
    # Only now, as a laptop's install lacks their libraries.
    from bot.settings.schema import read_settings
    from bot.terminal import lessons as terminal_lessons

    if undo:
        terminal_lessons.undo(read_settings(), profile, undo, repo, had_hook=had_hook)
    elif landed:
        terminal_lessons.land(read_settings(), profile, landed, repo)
    elif ledger:
        terminal_lessons.show_ledger(read_settings(), profile)
    else:
        request = terminal_lessons.Request(repo, paths or [], options, format, save)
        terminal_lessons.propose(read_settings(), profile, request)
