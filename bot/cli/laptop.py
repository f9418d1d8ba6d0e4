"""The local agent's commands: `setup`, `pair`, `push`, `seal`, `projects`, `agent` and `add-libraries`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.exceptions import Exit

from bot.cli.errors import reporting_errors
from bot.cli.group import Group
from bot.cli.options import FOLDER, PATH, with_paths, with_selection_options

if TYPE_CHECKING:
    from bot.local.selection import SelectionOptions


with_yes = click.option("--yes", "-y", is_flag=True, help="Approve the preview and the projects in it.")
with_name = click.option("--name", help="What the chat calls this computer.")
with_show = click.option("--show", is_flag=True, help="Print every word with the preview.")
with_prompts_only = click.option(
    "--prompts-only/--with-replies", default=None, help="Leave out replies and tool calls. Remembered."
)
with_all_projects = click.option(
    "--all-projects", is_flag=True, help="From now on, send new projects too without asking."
)
with_notes_dir = click.option(
    "--notes-dir", type=FOLDER, metavar="DIR", help="Fetch your notes to here. Remembered."
)

agent = Group("agent", help="Push by itself: daily, and just before the retro.")


@click.command()
@click.argument("code", nargs=-1, help="From `/retro pair`. Not needed once paired.")
@with_name
@with_yes
@with_prompts_only
@with_selection_options
@reporting_errors()
def setup(
    code: tuple[str, ...], name: str | None, yes: bool, prompts_only: bool | None, options: "SelectionOptions"
) -> None:
    """Pair, show what would be sent, ask, push, and schedule the pushes. The line from the chat runs this."""
    from bot.laptop import launcher
    from bot.laptop import setup as laptop_setup
    from bot.laptop.push import Request
    from bot.laptop.state import device_lock

    try:
        with reporting_errors(), device_lock():
            if code:
                laptop_setup.pair("".join(code), name)
            request = Request.from_options((), options, prompts_only=prompts_only, yes=yes, show=False)
            laptop_setup.hand_over(request)
    except Exit:
        launcher.put_on_path()  # the remedy for the failure is a command
        raise
    launcher.put_on_path()


@click.command()
@reporting_errors()
def add_libraries() -> None:
    """Add the libraries that a laptop's install leaves out, for `retro`, `review`, `serve` and the rest."""
    from subprocess import CalledProcessError

    from bot.errors import CommandError
    from bot.laptop import installer
    from bot.local.console import tell, warn

    warn("libraries-adding")
    try:
        installer.add_all_libraries()
    except (CalledProcessError, OSError):
        raise CommandError("libraries-failed", 3) from None
    tell("libraries-added")


@click.command()
@click.argument("code", nargs=-1, required=True, help="From `/retro pair` in the chat.")
@with_name
@reporting_errors()
def pair(code: tuple[str, ...], name: str | None) -> None:
    """Join this computer to your account at the bot. No log is read or sent."""
    from bot.laptop import pairing
    from bot.laptop.state import device_lock
    from bot.local.console import tell, warn

    with device_lock():
        # A code that was wrapped on its way here arrives as several words.
        paired, offline = pairing.pair("".join(code), name or pairing.computer_name())
    tell("pair-done", name=paired.name, **paired.receiver)
    if offline:
        warn(offline.key, **offline.values)
    tell("pair-exclusions")
    tell("pair-next-seal" if offline else "pair-next-push")


@click.command()
@with_paths
@with_yes
@with_show
@with_prompts_only
@with_all_projects
@with_notes_dir
@with_selection_options
@reporting_errors()
def push(
    paths: tuple[Path, ...],
    yes: bool,
    show: bool,
    prompts_only: bool | None,
    all_projects: bool,
    notes_dir: Path | None,
    options: "SelectionOptions",
) -> None:
    """Show what is new, ask, and send it to the bot, scrubbed and sealed. It opens no retro."""
    from bot.laptop import push as laptop_push
    from bot.laptop.state import Agent, device_lock

    with device_lock():
        if all_projects and options.projects:
            raise click.BadParameter("give --project or --all-projects, not both")
        request = laptop_push.Request.from_options(
            paths, options, all_projects=all_projects, prompts_only=prompts_only, yes=yes, show=show
        )
        if notes_dir:
            settings = Agent.load()
            settings.keep_notes_in(notes_dir)
            settings.save()
        laptop_push.push(request)


@click.command()
@click.option("--output", "-o", type=PATH, required=True, metavar="FILE", help="The file to write.")
@with_paths
@with_yes
@with_show
@with_prompts_only
@with_selection_options
@reporting_errors()
def seal(
    output: Path,
    paths: tuple[Path, ...],
    yes: bool,
    show: bool,
    prompts_only: bool | None,
    options: "SelectionOptions",
) -> None:
    """Write your scrubbed sessions to a file that only your bot can open, to drop into the chat."""
    from bot.laptop import push as laptop_push
    from bot.laptop.state import device_lock

    with device_lock():
        request = laptop_push.Request.from_options(
            paths, options, prompts_only=prompts_only, yes=yes, show=show
        )
        laptop_push.seal_to(output, request)


@click.command()
@click.option("--exclude", multiple=True, metavar="NAME", help="Keep it out of every command.")
@click.option("--only", multiple=True, metavar="NAME", help="Read no projects but those named so.")
@click.option("--approve", multiple=True, metavar="NAME", help="Send it unattended.")
@click.option(
    "--include",
    multiple=True,
    metavar="NAME",
    help="Read this folder, which only looks like an excluded project's.",
)
@click.option("--forget", multiple=True, metavar="NAME", help="Drop every choice about it.")
@click.option("--all-projects/--ask-first", default=None, help="What becomes of a new project.")
@click.option("--forget-terms", is_flag=True, help="Stop hiding earlier RETROCOACH_REDACT terms.")
@reporting_errors()
def projects(
    exclude: tuple[str, ...],
    only: tuple[str, ...],
    approve: tuple[str, ...],
    include: tuple[str, ...],
    forget: tuple[str, ...],
    all_projects: bool | None,
    forget_terms: bool,
) -> None:
    """Show or change which projects are read, and which are sent unattended."""
    from bot.laptop.agent import show_choices
    from bot.laptop.state import device_lock
    from bot.local.choices import Choices, joined, project_names, refuse_excluded
    from bot.local.console import warn

    with device_lock():
        choices = Choices.load()
        choices.forget(project_names(forget))
        if all_projects is not None:
            choices.all_projects = all_projects
        if all_projects:
            choices.only = []
        choices.exclude(project_names(exclude))
        refuse_excluded(
            [*project_names(only), *project_names(approve), *project_names(include)], choices.excluded
        )
        choices.included = joined(choices.included, project_names(include))
        choices.choose(project_names(only))
        choices.approve(project_names(approve))
        if forget_terms:
            choices.terms = []
        choices.save()
        show_choices()
        if exclude:
            from bot.local.selection import survey_exclusions

            survey_exclusions(project_names(exclude), choices)
            choices.save()
            warn("projects-excluded-here")


@agent.command()
@click.argument(
    "paths",
    nargs=-1,
    type=click.Path(exists=True, path_type=Path),
    metavar="[PATH]...",
    help="Read these in place of the agents' usual folders.",
)
@with_notes_dir
@with_all_projects
@click.option("--hook", is_flag=True, help="Also do what `agent hook` does.")
@reporting_errors()
def install(paths: tuple[Path, ...], notes_dir: Path | None, all_projects: bool, hook: bool) -> None:
    """Schedule the pushes with systemd, launchd or Task Scheduler."""
    from bot.laptop import agent
    from bot.laptop.state import device_lock

    with device_lock():
        agent.install(list(paths), notes_dir, all_projects=all_projects)
        if hook:
            agent.set_hook(wanted=True)


@agent.command()
@reporting_errors()
def status() -> None:
    """Show the pairing, the timer, the last push and the projects."""
    from bot.laptop import agent
    from bot.local.write_errors import explaining_file_errors

    with explaining_file_errors():
        agent.show_status()


@agent.command()
@reporting_errors()
def uninstall() -> None:
    """Remove the timer and the hook. The pairing, your choices and your notes stay."""
    from bot.laptop import agent
    from bot.laptop.state import device_lock

    with device_lock():
        agent.uninstall()


@agent.command()
@click.option("--remove", is_flag=True, help="Take it out again.")
@reporting_errors()
def hook(remove: bool) -> None:
    """Show your accepted recommendations when a Claude Code session starts."""
    from bot.laptop import agent
    from bot.laptop.state import device_lock

    with device_lock():
        agent.set_hook(wanted=not remove)


@agent.command()
@click.option("--now", is_flag=True, help="Even if no push is due.")
@reporting_errors()
def run(now: bool) -> None:
    """Do what the timer does: push the approved projects if that is due, asking nothing."""
    from bot.laptop import scheduled
    from bot.local.write_errors import explaining_file_errors

    with explaining_file_errors():
        scheduled.run(anyway=now)
