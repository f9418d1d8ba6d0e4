"""`retrocoach serve`."""

from bot.cli.errors import reporting_setup_errors


def serve() -> None:
    """Run the bot on each chat platform that has a token."""
    import asyncio

    from bot import server
    from bot.settings import read_settings

    with reporting_setup_errors(serving=True):
        asyncio.run(server.serve(read_settings()))
