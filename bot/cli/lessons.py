"""`retrocoach lessons`: what a repository should learn from its sessions, as proposed diffs."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from bot.cli.errors import reporting_errors
from bot.cli.options import (
    EXISTING_FOLDER,
    with_format,
    with_paths,
    with_profile,
    with_save,
    with_selection_options,
)

if TYPE_CHECKING:
    from bot.local.selection import SelectionOptions


@click.command()
@with_paths
@click.option("--repo", type=EXISTING_FOLDER, default=".", metavar="DIR", help="The repository.")
@with_format(
    "json", "patch", help="Only Markdown goes on to ask. A patch holds all the diffs, for `git apply`."
)
@with_save
@click.option("--landed", metavar="THEME", help="Only note that you made this change yourself.")
@click.option("--undo", metavar="THEME", help="Only take back that a lesson landed, and remove its hook.")
@click.option("--ledger", is_flag=True, help="Only show whether the lessons held.")
@click.option("--send", is_flag=True, help="Only send the instruction files to your bot. It asks first.")
@click.option(
    "--received", is_flag=True, help="Only go through the lessons that your bot sent. It asks first."
)
@with_profile
@with_selection_options
@reporting_errors()
def lessons(
    paths: tuple[Path, ...],
    repo: Path,
    format: Literal["markdown", "json", "patch"],
    save: Path | None,
    landed: str | None,
    undo: str | None,
    ledger: bool,
    send: bool,
    received: bool,
    profile: str,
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
        request = terminal_lessons.Request(repo, list(paths), options, format, save)
        terminal_lessons.propose(read_settings(), profile, request)
