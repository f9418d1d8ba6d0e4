"""The pull-request retro at the terminal. It reads whatever the person's own token can."""

import asyncio
import os
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Literal

import typer
from tzlocal import get_localzone

from bot import wiring
from bot.cli import logs
from bot.github.client import make_client
from bot.laptop import edits, repository
from bot.settings import Settings, SetupError
from bot.terminal.lessons import _opened
from bot.terminal.screen import Screen
from coach.lessons.ledger import LessonLedger
from coach.models.metered import Metered
from coach.pull_request.retro import Outcome, Retrospector, Unoffered
from coach.pull_request.sources import BEFORE_THE_FIRST_COMMIT
from coach.pull_request.values import Address, PullRequest
from coach_prompts.words import Words
from handlers.github_host import GitHubError
from reports.pull_request import PullRequestPhrases, as_json, render_retro
from storage.ledger import StoredLedger
from storage.lessons import keep_ledger
from storage.vault import Vault
from transcripts.scrub import Scrubber
from transcripts.session import Session

Files = dict[str, str] | None


@dataclass(frozen=True)
class Request:
    address: Address
    paths: list[Path]
    sessions: bool
    root: Path | None
    format: Literal["markdown", "json"]
    save: Path | None


def hold(settings: Settings, profile: str, request: Request) -> None:
    in_ci = bool(os.environ.get("CI") or os.environ.get("GITHUB_ACTIONS"))
    pull, files = asyncio.run(_fetch(settings, request))
    scrubber, words = logs.local_scrubber(), Words()
    sessions = _sessions(pull, request, scrubber, in_ci)
    with _opened(settings, profile) as (runner, vault, own_ledger):
        # The ledger's rules may have been made from sessions, and CI's output is not private.
        ledger = LessonLedger() if in_ci else own_ledger

        def keep() -> None:
            if not in_ci:
                keep_ledger(vault, ledger)
                runner.run(vault.commit())

        outcome = runner.run(_think(settings, vault, scrubber, pull, sessions, files, ledger))
        keep()
        phrases = PullRequestPhrases(words, get_localzone(), outcome)
        text = as_json(phrases) if request.format == "json" else render_retro(phrases)
        typer.echo(text.encode(), nl=False)
        if gaps := outcome.reading.gaps:
            logs.warn("plain", text=phrases.trouble(gaps[0].trouble))
        if request.root and request.format == "markdown":
            for lesson in edits.offer(outcome.routed.lessons, request.root, scrubber, words):
                if theme := ledger.of(lesson):
                    ledger.land(theme.id, vault.database.clock())
                    keep()
    if request.save:
        _save(text, request.save)


async def _fetch(settings: Settings, request: Request) -> tuple[PullRequest, Files]:
    async def wait(seconds: float) -> None:
        logs.warn("pr-waiting", seconds=round(seconds))
        await asyncio.sleep(seconds)

    with_model = wiring.provider_of(settings).kind != "none"
    async with make_client(settings, wait) as github:
        if github is None:
            raise SetupError("setup-github-token")
        try:
            pull = await github.pull_request(request.address, author=None)
            if request.root:
                return pull, repository.instruction_files(request.root)
            return pull, await github.instruction_files(pull.address.repository) if with_model else None
        except GitHubError as error:
            logs.warn(f"github-{error.cause}", minutes=error.minutes, host=github.host)
            raise typer.Exit(2 if error.cause == "not_found" else 3) from None


def _sessions(
    pull: PullRequest, request: Request, scrubber: Scrubber, in_ci: bool
) -> list[Session] | Unoffered:
    if in_ci:
        return "in_ci"
    if not (request.sessions or request.paths):
        return "not_asked"
    since = (pull.began_at - BEFORE_THE_FIRST_COMMIT).replace(tzinfo=None)
    selection = logs.choose(request.paths, None, since, None, False, None, None)
    if not (request.paths or logs.find(selection)):
        return []
    return logs.load(request.paths, selection, scrubber).sessions


async def _think(
    settings: Settings,
    vault: Vault,
    scrubber: Scrubber,
    pull: PullRequest,
    sessions: list[Session] | Unoffered,
    files: Files,
    ledger: LessonLedger,
) -> Outcome:
    words, screen, prompts = Words(), Screen(), wiring.load_prompts(settings)

    async def progress(done: int, total: int) -> None:
        screen.progress(words.spans("pr-reading", done=done, total=total))

    answers = StoredLedger(vault, timedelta(days=settings.keep_logs_days))
    async with wiring.open_model(settings) as model:
        metered = Metered(model, prompts, answers, wiring.caps_of(settings)) if model else None
        try:
            return await Retrospector(words, scrubber, metered, progress).hold(pull, sessions, files, ledger)
        finally:
            screen.end_progress()


def _save(text: str, path: Path) -> None:
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except OSError as error:
        logs.warn("lessons-not-saved", path=str(path), why=error.strerror or "")
        raise typer.Exit(2) from None
    logs.warn("lessons-saved", path=str(path))
