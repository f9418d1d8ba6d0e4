"""`retrocoach init`, `doctor` and `admin …`."""

from pathlib import Path

import click
from click.exceptions import Exit

from bot.cli.errors import reporting_errors
from bot.cli.group import Group
from bot.cli.options import EXISTING_FILE, PATH

admin = Group("admin", help="Back up, restore, move, change keys and remove people.")

with_yes = click.option("--yes", is_flag=True, help="Do not ask first.")


@click.command()
@reporting_errors()
def init() -> None:
    """Set Retrocoach up, for a terminal or as a bot, and check the result."""
    from bot.admin import init_wizard

    raise Exit(init_wizard.run_wizard())


@click.command()
@click.option(
    "--live",
    is_flag=True,
    help="Instead, send every real request to the model, and post and upload in an admin's own chat. "
    "States its cost and asks first. The result can be pasted into a bug report.",
)
@with_yes
@reporting_errors()
def doctor(live: bool, yes: bool) -> None:
    """Check settings, scopes, model, database and log folders, and say how to mend each."""
    if live:
        from bot.admin import live as live_checks

        raise Exit(live_checks.run_checks(yes=yes))
    from bot.admin import doctor as checks

    raise Exit(checks.run_checks())


@admin.command()
@click.argument("file", type=PATH, help="The file to write. It must not exist.")
@reporting_errors()
def backup(file: Path) -> None:
    """Write the database to one file, without the master key. The bot can keep running."""
    from bot.admin import maintenance

    maintenance.run(maintenance.back_up, file)


@admin.command()
@click.argument("file", type=EXISTING_FILE, help="A file that `backup` wrote.")
@click.option("--replace", is_flag=True, help="Destroy what the database holds now.")
@click.option(
    "--erasures-lost", is_flag=True, help="Go on without the record of erasures. Erased people may return."
)
@click.option("--tell-nobody", is_flag=True, help="Send no notice, as when the bot has not run since.")
@reporting_errors()
def restore(file: Path, replace: bool, erasures_lost: bool, tell_nobody: bool) -> None:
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
@click.option("--destroy-old", is_flag=True, help="After a leak. Every device must then pair again.")
@with_yes
@reporting_errors()
def rotate_sealing_key(destroy_old: bool, yes: bool) -> None:
    """Make a new key for devices that pair from now on. Paired ones keep working."""

    from bot.admin import maintenance

    maintenance.run(maintenance.rotate_sealing_key, destroy_old=destroy_old, yes=yes)


@admin.command()
@click.argument("account", help="As slack:U123, telegram:456 or terminal:PROFILE.")
@with_yes
@reporting_errors()
def remove(account: str, yes: bool) -> None:
    """Erase someone who has left, as their own `forget` would."""
    from bot.admin import maintenance

    maintenance.run(maintenance.remove, account, yes=yes)
