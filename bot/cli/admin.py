"""`retrocoach init`, `doctor` and `admin …`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.errors import reporting_errors

admin = typer.Typer(help="Back up, restore, move, change keys and remove people.", no_args_is_help=True)

Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


@reporting_errors()
def init() -> None:
    """Set Retrocoach up, for a terminal or as a bot, and check the result."""
    from bot.admin import init_wizard

    raise typer.Exit(init_wizard.run_wizard())


@reporting_errors()
def doctor(
    live: Annotated[
        bool,
        typer.Option(
            "--live",
            help="Instead, send every real request to the model, and post and upload in an admin's own chat. "
            "States its cost and asks first. The result can be pasted into a bug report.",
        ),
    ] = False,
    yes: Yes = False,
) -> None:
    """Check settings, scopes, model, database and log folders, and say how to mend each."""
    if live:
        from bot.admin import live as live_checks

        raise typer.Exit(live_checks.run_checks(yes=yes))
    from bot.admin import doctor as checks

    raise typer.Exit(checks.run_checks())


@admin.command()
@reporting_errors()
def backup(file: Annotated[Path, typer.Argument(help="The file to write. It must not exist.")]) -> None:
    """Write the database to one file, without the master key. The bot can keep running."""
    from bot.admin import maintenance

    maintenance.run(maintenance.back_up, file)


@admin.command()
@reporting_errors()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.", exists=True, dir_okay=False)],
    replace: Annotated[bool, typer.Option("--replace", help="Destroy what the database holds now.")] = False,
    erasures_lost: Annotated[
        bool,
        typer.Option(
            "--erasures-lost", help="Go on without the record of erasures. Erased people may return."
        ),
    ] = False,
    tell_nobody: Annotated[
        bool, typer.Option("--tell-nobody", help="Send no notice, as when the bot has not run since.")
    ] = False,
) -> None:
    """Put a backup back, without the people who were erased since. Stop the bot first."""

    from bot.admin import maintenance

    maintenance.run(
        maintenance.restore_backup, file, replace=replace, erasures_lost=erasures_lost, notify=not tell_nobody
    )


@admin.command()
@reporting_errors()
def move_to_postgresql() -> None:
    """Move everything from SQLite to the empty database at RETROCOACH_DATABASE_URL. Stop the bot first."""
    from bot.admin import maintenance

    maintenance.run(maintenance.move_to_postgresql)


@admin.command()
@reporting_errors()
def verify() -> None:
    """Check that every stored record opens. Shows only counts."""

    from bot.admin import maintenance

    maintenance.run(maintenance.verify)


@admin.command()
@reporting_errors()
def rotate_master_key() -> None:
    """Put everyone's key under a new master key. Stop the bot first."""
    from bot.admin import maintenance

    maintenance.run(maintenance.rotate_master_key)


@admin.command()
@reporting_errors()
def rotate_sealing_key(
    destroy_old: Annotated[
        bool, typer.Option("--destroy-old", help="After a leak. Every device must then pair again.")
    ] = False,
    yes: Yes = False,
) -> None:
    """Make a new key for devices that pair from now on. Paired ones keep working."""

    from bot.admin import maintenance

    maintenance.run(maintenance.rotate_sealing_key, destroy_old=destroy_old, yes=yes)


@admin.command()
@reporting_errors()
def remove(
    account: Annotated[str, typer.Argument(help="As slack:U123, telegram:456 or terminal:PROFILE.")],
    yes: Yes = False,
) -> None:
    """Erase someone who has left, as their own `forget` would."""
    from bot.admin import maintenance

    maintenance.run(maintenance.remove, account, yes=yes)
