"""The local agent's commands: `setup`, `pair`, `push`, `seal`, `projects`, `agent` and `add-libraries`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.errors import reporting_errors
from bot.cli.options import Paths, with_selection_options

if TYPE_CHECKING:
    from bot.local.selection import SelectionOptions


Yes = Annotated[bool, typer.Option("--yes", "-y", help="Approve the preview and the projects in it.")]
Name = Annotated[str | None, typer.Option(help="What the chat calls this computer.")]
Show = Annotated[bool, typer.Option("--show", help="Print every word with the preview.")]
PromptsOnly = Annotated[
    bool | None,
    typer.Option(
        "--prompts-only/--with-replies",
        help="Leave out replies and tool calls. Remembered.",
        show_default=False,
    ),
]
AllProjects = Annotated[
    bool, typer.Option("--all-projects", help="From now on, send new projects too without asking.")
]
NotesDir = Annotated[
    Path | None, typer.Option(metavar="DIR", file_okay=False, help="Fetch your notes to here. Remembered.")
]

agent = typer.Typer(help="Push by itself: daily, and just before the retro.", no_args_is_help=True)


@reporting_errors()
@with_selection_options
def setup(
    code: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="CODE", help="From `/retro pair`. Not needed once paired.", show_default=False
        ),
    ] = None,
    name: Name = None,
    yes: Yes = False,
    prompts_only: PromptsOnly = None,
    *,
    options: "SelectionOptions",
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
            request = Request.from_options(None, options, prompts_only=prompts_only, yes=yes, show=False)
            laptop_setup.hand_over(request)
    except typer.Exit:
        launcher.put_on_path()  # the remedy for the failure is a command
        raise
    launcher.put_on_path()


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


@reporting_errors()
def pair(
    code: Annotated[list[str], typer.Argument(metavar="CODE", help="From `/retro pair` in the chat.")],
    name: Name = None,
) -> None:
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


@reporting_errors()
@with_selection_options
def push(
    paths: Paths = None,
    yes: Yes = False,
    show: Show = False,
    prompts_only: PromptsOnly = None,
    all_projects: AllProjects = False,
    notes_dir: NotesDir = None,
    *,
    options: "SelectionOptions",
) -> None:
    """Show what is new, ask, and send it to the bot, scrubbed and sealed. It opens no retro."""
    from bot.laptop import push as laptop_push
    from bot.laptop.state import Agent, device_lock

    with device_lock():
        if all_projects and options.projects:
            raise typer.BadParameter("give --project or --all-projects, not both")
        request = laptop_push.Request.from_options(
            paths, options, all_projects=all_projects, prompts_only=prompts_only, yes=yes, show=show
        )
        if notes_dir:
            settings = Agent.load()
            settings.keep_notes_in(notes_dir)
            settings.save()
        laptop_push.push(request)


@reporting_errors()
@with_selection_options
def seal(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")],
    paths: Paths = None,
    yes: Yes = False,
    show: Show = False,
    prompts_only: PromptsOnly = None,
    *,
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


@reporting_errors()
def projects(
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Keep it out of every command.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Read no projects but those named so.")
    ] = None,
    approve: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Send it unattended.")] = None,
    include: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Read this folder, which only looks like an excluded project's."),
    ] = None,
    forget: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Drop every choice about it.")
    ] = None,
    all_projects: Annotated[
        bool | None,
        typer.Option("--all-projects/--ask-first", help="What becomes of a new project.", show_default=False),
    ] = None,
    forget_terms: Annotated[
        bool, typer.Option("--forget-terms", help="Stop hiding earlier RETROCOACH_REDACT terms.")
    ] = False,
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
@reporting_errors()
def install(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", exists=True, help="Read these in place of the agents' usual folders."),
    ] = None,
    notes_dir: NotesDir = None,
    all_projects: AllProjects = False,
    hook: Annotated[bool, typer.Option("--hook", help="Also do what `agent hook` does.")] = False,
) -> None:
    """Schedule the pushes with systemd, launchd or Task Scheduler."""
    from bot.laptop import agent
    from bot.laptop.state import device_lock

    with device_lock():
        agent.install(paths or [], notes_dir, all_projects=all_projects)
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
@reporting_errors()
def hook(remove: Annotated[bool, typer.Option("--remove", help="Take it out again.")] = False) -> None:
    """Show your accepted recommendations when a Claude Code session starts."""
    from bot.laptop import agent
    from bot.laptop.state import device_lock

    with device_lock():
        agent.set_hook(wanted=not remove)


@agent.command()
@reporting_errors()
def run(now: Annotated[bool, typer.Option("--now", help="Even if no push is due.")] = False) -> None:
    """Do what the timer does: push the approved projects if that is due, asking nothing."""
    from bot.laptop import scheduled
    from bot.local.write_errors import explaining_file_errors

    with explaining_file_errors():
        scheduled.run(anyway=now)
