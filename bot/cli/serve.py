"""`retrocoach serve`."""

from typing import Literal

import click

from bot.cli.errors import reporting_errors
from bot.cli.options import COUNT, Number


@click.command()
@click.option(
    "--role",
    type=click.Choice(["both", "gateway", "worker"]),
    help="A gateway talks to the chats; a worker runs the jobs.",
)
@click.option("--jobs", type=COUNT, help="Reviews of each urgency that run at once.")
@click.option("--model-calls", type=COUNT, help="Calls in flight, for each worker.")
@click.option("--takeover-seconds", type=Number(min=1), help="The silence after which a process is dead.")
@click.option("--log-format", type=click.Choice(["text", "json"]), help="Of standard error.")
@reporting_errors()
def serve(
    role: Literal["both", "gateway", "worker"] | None,
    jobs: int | None,
    model_calls: int | None,
    takeover_seconds: float | None,
    log_format: str | None,
) -> None:
    """Run the bot on each chat platform that has a token. Each option overrides the setting of its name."""
    import asyncio
    import logging

    from bot import log_setup
    from bot.server import process
    from bot.settings.schema import read_settings
    from scheduler.worker import current_event

    log_setup.set_up_logging(logging.INFO)
    settings = read_settings()
    if (log_format or settings.log_format) == "json":
        log_setup.write_json(current_event.get)
    options = process.Options(
        role or settings.role,
        jobs or settings.jobs,
        takeover_seconds or settings.takeover_seconds,
    )
    settings.model_calls = model_calls or settings.model_calls
    asyncio.run(process.serve(settings, options))
