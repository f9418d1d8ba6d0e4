"""Lessons at the terminal. The ledger is the one that this profile's retros keep up."""

import asyncio
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Literal

import typer
from msgspec.structs import replace
from tzlocal import get_localzone

from bot import wiring
from bot.cli import logs
from bot.laptop import edits, repository
from bot.settings import Settings
from bot.terminal.chat import PLATFORM
from bot.terminal.screen import Screen
from coach.lessons.diffs import as_one_patch
from coach.lessons.guides import Guides
from coach.lessons.ledger import LessonLedger, project_key
from coach.lessons.study import Student, Study
from coach.memory import Memory
from coach.models.metered import Metered
from coach_prompts.words import Words, plain
from reports import lessons as report
from reports.phrases import Phrases
from storage import people
from storage.ledger import StoredLedger
from storage.lessons import keep_ledger, ledger_in
from storage.vault import OWN, Vault
from transcripts.controls import printable
from transcripts.extract import Extract
from transcripts.scrub import Scrubber
from transcripts.selection import Selection, select
from transcripts.session import Session


@dataclass(frozen=True)
class Request:
    project: str
    root: Path
    extract: Extract
    selection: Selection
    format: Literal["markdown", "json", "patch"]
    save: Path | None


def sessions_of(name: str, sessions: Sequence[Session], *, given: bool) -> list[Session]:
    """One project's lessons must not land in another's files. Logs given by hand may have another name."""
    own = [session for session in sessions if project_key(session.project) == project_key(name)]
    others = ", ".join(sorted({s.project for s in sessions} - {s.project for s in own}))
    if not own and not given:
        logs.warn("lessons-not-this-repository", name=name, projects=others)
        raise typer.Exit(2)
    if others:
        logs.warn("lessons-other-projects" if own else "lessons-taken-as-this", name=name, projects=others)
    return own or list(sessions)


def propose(settings: Settings, profile: str, scrubber: Scrubber, request: Request) -> None:
    phrases, root = Phrases(Words(), get_localzone()), request.root
    files = repository.instruction_files(root) | repository.user_level_files(root)
    with _opened(settings, profile) as (runner, vault, ledger):
        study = runner.run(_study(settings, vault, ledger, scrubber, request, files))
        keep_ledger(vault, ledger)
        runner.run(vault.commit())
        if request.format == "json":
            text = report.as_json(study, ledger, request.extract.skipped)
        elif request.format == "patch":
            text = _patch(study, Guides(files, scrubber), phrases)
        else:
            count = len(request.extract.skipped)
            notes = [phrases.words.text("coverage-skipped", count=count) + "."] if count else []
            text = report.render_studies([study], ledger, phrases, notes)
        typer.echo(text.encode(), nl=False)
        left = [lesson for lesson in study.routed.lessons if lesson.finding.destination != "none"]
        if request.format == "markdown":
            for lesson in edits.offer(study.routed.lessons, root, scrubber, phrases.words):
                left.remove(lesson)
                if theme := ledger.of(lesson):
                    ledger.land(theme.id, vault.database.clock())
                    keep_ledger(vault, ledger)
                    runner.run(vault.commit())
    if any(map(ledger.of, left)):
        logs.warn("lessons-by-hand")
    _save(text, request)


def show_ledger(settings: Settings, profile: str, landed: str | None, root: Path) -> None:
    phrases = Phrases(Words(), get_localzone())
    with _opened(settings, profile) as (runner, vault, ledger):
        if landed is None:
            for line in report.Wording(phrases).ledger(ledger) or [phrases.words.spans("ledger-empty")]:
                typer.echo(printable(plain(line)))
            return
        name = "_".join(landed.lower().split())
        own = ledger.find(name, [root.resolve().name])
        if (theme := ledger.land(own.id if own else name, vault.database.clock())) is None:
            logs.warn("ledger-unknown", words=landed)
            raise typer.Exit(2)
        keep_ledger(vault, ledger)
        runner.run(vault.commit())
        logs.tell("ledger-landed", theme=theme.name.replace("_", " "))


@contextmanager
def _opened(settings: Settings, profile: str) -> Iterator[tuple[asyncio.Runner, Vault, LessonLedger]]:
    with closing(wiring.open_database(settings)) as database, asyncio.Runner() as runner:
        runner.run(people.clear_expired(database))
        vault = runner.run(people.vault_of(database, PLATFORM, profile))
        people.keep(vault)
        runner.run(vault.commit())
        yield runner, vault, runner.run(ledger_in(vault))


async def _study(
    settings: Settings,
    vault: Vault,
    ledger: LessonLedger,
    scrubber: Scrubber,
    request: Request,
    files: dict[str, str],
) -> Study:
    words, screen = Words(), Screen()

    async def progress(done: int, total: int) -> None:
        screen.progress(words.spans("progress-collectors", done=done, total=total))

    answers = StoredLedger(vault, timedelta(days=settings.keep_logs_days))
    memory = await vault.memories.get(OWN) or Memory()
    sessions = select(request.extract.sessions, replace(request.selection, projects=()))
    async with wiring.open_model(settings) as model:
        prompts, caps = wiring.load_prompts(settings), wiring.caps_of(settings)
        metered = Metered(model, prompts, answers, caps) if model else None
        try:
            student = Student(words, scrubber, metered, ledger, memory, progress)
            return await student.study(request.project, sessions, files)
        finally:
            screen.end_progress()


def _patch(study: Study, guides: Guides, phrases: Phrases) -> str:
    for line in report.Wording(phrases).caveats(study):
        typer.echo(printable(plain(line)), err=True)
    numbers = {
        lesson.change.edit: number
        for number, lesson in enumerate(study.routed.lessons, 1)
        if lesson.change and not lesson.change.is_user_level
    }
    patch, left_out = as_one_patch(numbers, guides)
    for edit in left_out:
        logs.warn("lessons-refused-overlap", number=numbers[edit], path=edit.path)
    return patch


def _save(text: str, request: Request) -> None:
    path = request.save
    if path is None and request.format == "markdown" and sys.stdin.isatty() and sys.stdout.isatty():
        offered = Path(f"lessons-{wiring.now().astimezone():%Y-%m-%d-%H%M}.md")
        logs.warn("lessons-save-ask", path=str(offered))
        path = offered if edits.says_yes() else None
    if path is None:
        return
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except OSError as error:
        logs.warn("lessons-not-saved", path=str(path), why=error.strerror or "")
        raise typer.Exit(2) from None
    logs.warn("lessons-saved", path=str(path))
