"""`retrocoach report`: a report as one HTML file."""

from pathlib import Path
from typing import Literal

import click
from click.exceptions import Exit

from bot.cli.errors import reporting_errors
from bot.cli.group import Group
from bot.cli.options import EXISTING_FILE, EXISTING_FOLDER, FILE, with_cache, with_profile


class _GroupByDefault(Group):
    """Takes `report FOLDER` as `report group FOLDER`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] in ("team", "company") and not Path(args[0]).is_dir():
            from bot.local.console import warn

            warn("team-reports-in-chat")
            raise Exit(2)
        named = not args or args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["group", *args])


report = _GroupByDefault(
    "report", help="Make a report as one HTML file. `report FOLDER` is short for `report group FOLDER`."
)

with_output = click.option("--output", "-o", type=FILE, metavar="FILE", help="By default, standard output.")


@report.command()
@with_profile
@click.option(
    "--by", type=click.Choice(["weeks", "months", "periods"]), default="weeks", help="The trajectory's steps."
)
@with_output
@reporting_errors()
def personal(profile: str, by: Literal["weeks", "months", "periods"], output: Path | None) -> None:
    """Your latest retro, as it stands after your corrections."""
    import asyncio

    from bot.settings.schema import read_settings
    from bot.terminal.own_report import own_report
    from bot.terminal.reports import write_report

    write_report(asyncio.run(own_report(read_settings(), profile, by)), output)


@report.command("group")
@click.argument(
    "folders",
    nargs=-1,
    required=True,
    type=EXISTING_FOLDER,
    metavar="FOLDER...",
    help="Holds one subfolder for each person. Several are several periods, oldest first.",
)
@click.option(
    "--period",
    "names",
    multiple=True,
    metavar="NAME",
    help="Names a period, once for each FOLDER. By default, its name.",
)
@click.option(
    "--assignment",
    "assignments",
    multiple=True,
    type=EXISTING_FILE,
    metavar="FILE",
    help="Text that is not judged as the student's own. One for all FOLDERs, or one for each.",
)
@click.option("--csv", "table", type=FILE, metavar="FILE", help="Also write each person's figures as CSV.")
@with_output
@with_cache
@click.pass_context
@reporting_errors()
def of_folders(
    context: click.Context,
    folders: tuple[Path, ...],
    names: tuple[str, ...],
    assignments: tuple[Path, ...],
    table: Path | None,
    output: Path | None,
    cache: bool,
) -> None:
    """The class as a whole: radar, dynamics, distributions and the table of people."""
    from bot.settings.schema import read_settings
    from bot.terminal.reports import make_periods, report_on_class

    settings, periods = read_settings(), make_periods(list(folders), list(names), list(assignments))
    report_on_class(
        settings, periods, output, table, for_reviewer=context.info_name == "reviewer", cache=cache
    )


report.add_command(
    click.Command(
        "reviewer",
        params=of_folders.params,
        callback=of_folders.callback,
        help="For each person, what to check first and the evidence behind each score.",
    )
)
