"""`retrocoach pr`: the retro of one pull request, for a terminal or a pipeline."""

from pathlib import Path
from typing import Literal

import click

from bot.cli.errors import reporting_errors
from bot.cli.options import EXISTING_FOLDER, PATH, with_format, with_profile, with_save
from bot.errors import CommandError


@click.command()
@click.argument("url", help="The pull request, or owner/name#number.")
@click.argument(
    "paths",
    nargs=-1,
    type=PATH,
    metavar="[PATH]...",
    help="Logs in which to find your sessions on its branch.",
)
@click.option(
    "--sessions", is_flag=True, help="Find those sessions in the agents' usual folders. Never in CI."
)
@click.option(
    "--private-issues", is_flag=True, help="Also read, and quote, issues in other private repositories."
)
@click.option(
    "--repo", type=EXISTING_FOLDER, metavar="DIR", help="A checkout, in which to offer each change."
)
@with_format("json", help="The form of the result.")
@with_save
@with_profile
@reporting_errors()
def pr(
    url: str,
    paths: tuple[Path, ...],
    sessions: bool,
    private_issues: bool,
    repo: Path | None,
    format: Literal["markdown", "json"],
    save: Path | None,
    profile: str,
) -> None:
    """Ask of a pull request: given only what was specified up front, could an agent have got it right?"""
    from bot.local.repository import refuse_home
    from bot.settings.schema import read_settings
    from bot.terminal import pull_request
    from coach.pull_request.values import parse_address

    if (address := parse_address(url)) is None:
        raise CommandError("pr-bad-address")
    if repo:
        refuse_home(repo)
    request = pull_request.Request(address, list(paths), sessions, repo, format, save, private_issues)
    pull_request.run_retro(read_settings(), profile, request)
