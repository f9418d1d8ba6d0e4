"""`retrocoach review`: one review with no conversation, for pipelines."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.exceptions import Exit

from bot.cli.errors import reporting_errors
from bot.cli.options import Number, with_cache, with_format, with_paths, with_selection_options

if TYPE_CHECKING:
    from bot.local.selection import SelectionOptions


def _print_schema(_context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        from reports.review import json_schema

        click.echo(json_schema(), nl=False)
        raise Exit


@click.command()
@with_paths
@with_format("json", "html", help="The form of the result.")
@click.option(
    "--fail-under",
    type=Number(0, 4),
    metavar="SCORE",
    help="Exit with 1 unless the mean of the scores reaches this.",
)
@click.option("--include-automated", is_flag=True, help="Review scripted and sub-agent sessions too.")
@with_cache
@with_selection_options
@click.option(
    "--schema",
    is_flag=True,
    callback=_print_schema,
    is_eager=True,
    expose_value=False,
    help="Print the JSON Schema and exit.",
)
@reporting_errors()
def review(
    paths: tuple[Path, ...],
    format: str,
    fail_under: float | None,
    include_automated: bool,
    cache: bool,
    options: "SelectionOptions",
) -> None:
    """Review your sessions once, with no conversation. Neither the logs nor the review are kept."""
    import asyncio

    from tzlocal import get_localzone

    from bot import wiring
    from bot.local import logs
    from bot.local.scrubbing import local_scrubber
    from bot.local.selection import choose
    from bot.settings.schema import read_settings
    from bot.terminal.chat import local_time_zone
    from bot.terminal.single_review import review_once
    from coach_prompts.texts import Catalogue
    from reports import review as report
    from reports.phrases import Phrases
    from transcripts.controls import printable

    settings = read_settings()
    prompts, phrases = wiring.load_prompts(settings), Phrases(Catalogue(), get_localzone())
    selection = choose(paths, options, automated=include_automated)
    extract = logs.load(paths, selection, local_scrubber())
    if not extract.sessions:
        raise Exit(2)
    zone = local_time_zone() or "UTC"
    result = asyncio.run(review_once(settings, prompts, extract, selection, cache=cache, time_zone=zone))

    if format == "json":
        text = report.as_json(result, phrases)
    else:
        text = printable(
            report.as_page(result, prompts.rubric, phrases, "html" if format == "html" else "md")
        )
    click.echo(text.encode(), nl=False)
    if result.gaps:
        click.echo(printable(phrases.caveats(result)[0]), err=True)
    mean = report.mean_score(result)
    if fail_under is not None and (mean is None or mean < fail_under):
        key = "fail-under-no-scores" if mean is None else "fail-under"
        click.echo(phrases.catalogue.text(key, mean=f"{mean or 0:.2f}", least=f"{fail_under:g}"), err=True)
        raise Exit(3 if mean is None and result.gaps else 1)
