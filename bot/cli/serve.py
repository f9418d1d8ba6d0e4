"""`retrocoach serve`."""

from typing import Annotated, Literal

import typer

from bot.cli.errors import reporting_setup_errors


def serve(
    role: Annotated[
        Literal["both", "gateway", "worker"],
        typer.Option(envvar="RETROCOACH_ROLE", help="A gateway talks to the chats; a worker runs the jobs."),
    ] = "both",
    jobs: Annotated[
        int, typer.Option(envvar="RETROCOACH_JOBS", min=1, help="Reviews of each urgency that run at once.")
    ] = 16,
    model_calls: Annotated[
        int | None,
        typer.Option(envvar="RETROCOACH_MODEL_CALLS", min=1, help="Calls in flight, for each worker."),
    ] = None,
    takeover_seconds: Annotated[
        float,
        typer.Option(
            envvar="RETROCOACH_TAKEOVER_SECONDS", min=1, help="The silence after which a process is dead."
        ),
    ] = 20,
    log_format: Annotated[
        Literal["text", "json"], typer.Option(envvar="RETROCOACH_LOG_FORMAT", help="Of standard error.")
    ] = "text",
) -> None:
    """Run the bot on each chat platform that has a token."""
    import asyncio

    from bot import journal, server
    from bot.settings import read_settings
    from scheduler.lanes import event_in_hand

    with reporting_setup_errors(serving=True):
        if log_format == "json":
            journal.write_json(event_in_hand.get)
        asyncio.run(server.serve(read_settings(), server.Options(role, jobs, model_calls, takeover_seconds)))
