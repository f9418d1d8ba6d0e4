"""The pull-request retro at the terminal. Its report may be published, whatever the token can read."""

import asyncio
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import click
from tzlocal import get_localzone

from bot import wiring
from bot.errors import CommandError
from bot.github.client import make_client
from bot.local import logs, repository
from bot.local.console import warn
from bot.local.scrubbing import local_scrubber
from bot.local.selection import SelectionOptions, choose
from bot.settings.schema import Settings
from bot.terminal.proposals import open_lesson_run, save
from coach.lessons.ledger import LessonLedger
from coach.models.metered import Metered
from coach.prompting.asking import Progress
from coach.pull_request.retro import Outcome, PullRequestReviewer, Unoffered
from coach.pull_request.sources import BEFORE_THE_FIRST_COMMIT
from coach.pull_request.values import Address, PullRequest
from coach_prompts.texts import Catalogue
from handlers.core.github_host import GitHubError
from reports.pull_request import PullRequestPhrases, as_json, render_retro
from transcripts.scrub import Scrubber
from transcripts.session import Session

Files = dict[str, str] | None

# Azure Pipelines, Jenkins and TeamCity need not set CI.
_SET_IN_CI = ("CI", "GITHUB_ACTIONS", "TF_BUILD", "JENKINS_URL", "TEAMCITY_VERSION")


@dataclass(frozen=True)
class Request:
    address: Address
    paths: list[Path]
    sessions: bool
    root: Path | None
    format: Literal["markdown", "json"]
    save: Path | None
    private_issues: bool


def run_retro(settings: Settings, profile: str, request: Request) -> None:
    """Prints the pull request's retro and, outside CI, offers to apply its lessons."""
    in_ci = any(map(os.environ.get, _SET_IN_CI))
    if in_ci:  # a checkout may hold files that are not the repository's
        request = replace(request, root=None)
    pull, files = asyncio.run(_fetch(settings, request))
    if not request.private_issues and any(each.what in ("issue", "links") for each in pull.withheld):
        warn("pr-private-issues")
    scrubber, catalogue = local_scrubber(), Catalogue()
    sessions = _sessions(pull, request, scrubber, in_ci)
    asks = request.format == "markdown" and not in_ci
    with open_lesson_run(settings, profile) as run:
        # The ledger's rules may have been made from sessions, and CI's output is not private.
        ledger = LessonLedger() if in_ci else run.ledger()

        async def find_lessons(model: Metered | None, progress: Progress) -> Outcome:
            return await PullRequestReviewer(catalogue, scrubber, model, progress, get_localzone()).review(
                pull, sessions, files, ledger
            )

        outcome = run.with_model(find_lessons, "pr-reading")
        if not in_ci:
            run.save_ledger(ledger)
        phrases = PullRequestPhrases(catalogue, get_localzone(), outcome)
        text = as_json(phrases) if request.format == "json" else render_retro(phrases)
        click.echo(text.encode(), nl=False)
        if gaps := outcome.reading.gaps:
            warn("plain", text=phrases.trouble(gaps[0].trouble))
        if not in_ci:
            run.offer(outcome.routed.proposed, request.root if asks else None, scrubber)
    save(text, request.save, offer_as=f"pull-request-{pull.address.number}" if asks else None)


async def _fetch(settings: Settings, request: Request) -> tuple[PullRequest, Files]:
    """Returns the pull request, and the repository's instruction files if they are needed."""

    async def wait(seconds: float) -> None:
        warn("pr-waiting", seconds=round(seconds))
        await asyncio.sleep(seconds)

    with_model = wiring.provider_of(settings).kind != "none"
    async with make_client(settings, wait) as github:
        if github is None:
            raise CommandError("setup-github-token")
        try:
            pull = await github.pull_request(
                request.address, author=None, private_issues=request.private_issues
            )
            if request.root:
                return pull, repository.instruction_files(request.root)
            return pull, await github.instruction_files(pull.address.repository) if with_model else None
        except GitHubError as error:
            exit_code = 2 if error.cause == "not_found" else 3
            raise CommandError(
                f"github-{error.cause}", exit_code, minutes=error.minutes, host=github.host
            ) from None


def _sessions(
    pull: PullRequest, request: Request, scrubber: Scrubber, in_ci: bool
) -> list[Session] | Unoffered:
    """Returns the sessions since the pull request was begun, or why none were looked for."""
    if in_ci:
        return "in_ci"
    if not (request.sessions or request.paths):
        return "not_asked"
    since = (pull.began_at - BEFORE_THE_FIRST_COMMIT).replace(tzinfo=None)
    selection = choose(request.paths, SelectionOptions(since=since))
    if not (request.paths or logs.find(selection)):
        return []
    return logs.load(request.paths, selection, scrubber).sessions
