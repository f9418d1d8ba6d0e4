"""`retrocoach mcp`: the retro inside the person's own coding agent."""

from typing import Annotated

import typer

from bot.cli.errors import reporting_errors
from bot.cli.options import NotesDir, Profile


@reporting_errors()
def mcp(
    notes_dir: NotesDir = None,
    profile: Profile = "default",
    allow: Annotated[
        str | None,
        typer.Option(metavar="AGENT", help="Agree that this agent sees your scrubbed logs, and exit."),
    ] = None,
) -> None:
    """Serve the retro to your own coding agent, over MCP on standard input and output."""
    if allow is not None:
        from bot.local.console import tell
        from bot.mcp.consent import Consent

        consent = Consent(profile, allow)
        typer.echo(consent.terms())
        consent.give()
        tell("mcp-allowed", host=consent.provider.host)
    else:
        from bot.mcp.server import make_server

        make_server(profile, notes_dir).run()
