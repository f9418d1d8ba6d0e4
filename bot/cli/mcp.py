"""`retrocoach mcp`: the retro inside the person's own coding agent."""

from pathlib import Path

import click

from bot.cli.errors import reporting_errors
from bot.cli.options import with_notes_dir, with_profile


@click.command()
@with_notes_dir
@with_profile
@click.option("--allow", metavar="AGENT", help="Agree that this agent sees your scrubbed logs, and exit.")
@reporting_errors()
def mcp(notes_dir: Path | None, profile: str, allow: str | None) -> None:
    """Serve the retro to your own coding agent, over MCP on standard input and output."""
    if allow is not None:
        from bot.local.console import tell
        from bot.mcp.consent import Consent

        consent = Consent(profile, allow)
        click.echo(consent.terms())
        consent.give()
        tell("mcp-allowed", host=consent.provider.host)
    else:
        from bot.mcp.server import make_server

        make_server(profile, notes_dir).run()
