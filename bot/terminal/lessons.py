"""Lessons from sessions, at the terminal."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import click
from click.exceptions import Exit
from msgspec.structs import replace
from tzlocal import get_localzone

from bot.errors import CommandError
from bot.local import hook_settings, logs, repository
from bot.local.console import tell, warn
from bot.local.gone import Repository
from bot.local.scrubbing import local_scrubber
from bot.local.selection import SelectionOptions, choose
from bot.settings.schema import Settings
from bot.terminal.profiles import DEFAULT_PROFILE
from bot.terminal.proposals import open_lesson_run, save
from coach.lessons.diffs import as_one_patch
from coach.lessons.guides import Guides
from coach.lessons.ledger import LessonLedger, project_key
from coach.lessons.study import LessonFinder, Study
from coach.memory.items import Memory
from coach.models.metered import Metered
from coach.prompting.asking import Progress
from coach_prompts.texts import Catalogue, plain
from reports import lessons as report
from reports.phrases import Phrases
from storage.vault import OWN
from transcripts.controls import printable
from transcripts.selection import select
from transcripts.session import Session


@dataclass(frozen=True)
class Request:
    root: Path
    paths: list[Path]
    options: SelectionOptions
    format: Literal["markdown", "json", "patch"]
    save: Path | None


def _sessions_of(name: str, sessions: Sequence[Session], *, given: bool) -> list[Session]:
    """Returns this project's sessions, so that one project's lessons do not land in another's files.

    If it has none, logs that were `given` by path are all taken, as they may have another name for it.
    """
    own = [session for session in sessions if project_key(session.project) == project_key(name)]
    others = ", ".join(sorted({s.project for s in sessions} - {s.project for s in own}))
    if not own and not given:
        raise CommandError("lessons-not-this-repository", name=name, projects=others)
    if others:
        warn("lessons-other-projects" if own else "lessons-taken-as-this", name=name, projects=others)
    return own or list(sessions)


def propose(settings: Settings, profile: str, request: Request) -> None:
    """Prints the lessons from the selected logs, and offers to apply each."""
    selection, scrubber = choose(request.paths, request.options), local_scrubber()
    extract = logs.load(request.paths, selection, scrubber)
    if not extract.sessions:
        raise Exit(2)
    phrases, root = Phrases(Catalogue(), get_localzone()), request.root
    project = scrubber.text(root.resolve().name).text
    if not request.options.projects:
        extract.sessions = _sessions_of(project, extract.sessions, given=bool(request.paths))
    files = repository.instruction_files(root) | repository.user_level_files(root)
    sessions = select(extract.sessions, replace(selection, projects=()))
    # A patch cannot ask, and a hook is installed only on a yes.
    hooks = None if request.format == "patch" else hook_settings.installed(root)
    with open_lesson_run(settings, profile) as run:
        ledger = run.ledger()

        async def find_lessons(model: Metered | None, progress: Progress) -> Study:
            memory = await run.vault.memories.get(OWN) or Memory()
            finder = LessonFinder(phrases.catalogue, scrubber, model, ledger, memory, progress, phrases.zone)
            return await finder.study(project, sessions, files, hooks, Repository(root).has_lost)

        study = run.with_model(find_lessons, "progress-collectors", own_logs=profile == DEFAULT_PROFILE)
        run.save_ledger(ledger)
        if request.format == "json":
            text = report.as_json(study, ledger, extract.skipped)
        elif request.format == "patch":
            text = _patch(study, Guides(files, scrubber), phrases)
        else:
            count = len(extract.skipped)
            notes = [phrases.catalogue.text("coverage-skipped", count=count) + "."] if count else []
            text = report.render_studies([study], ledger, phrases, notes)
        click.echo(text.encode(), nl=False)
        asks = request.format == "markdown"
        run.offer(study.routed.proposed, root if asks else None, scrubber, study.removals)
    save(text, request.save, offer_as="lessons" if asks else None)


def show_ledger(settings: Settings, profile: str) -> None:
    phrases = Phrases(Catalogue(), get_localzone())
    with open_lesson_run(settings, profile) as run:
        lines = report.LessonPhrases(phrases).ledger(run.ledger())
    for line in lines or [phrases.catalogue.spans("ledger-empty")]:
        click.echo(printable(plain(line)))


def land(settings: Settings, profile: str, typed: str, root: Path) -> None:
    """Records that the person has made this lesson's change themselves."""
    with open_lesson_run(settings, profile) as run:
        ledger = run.ledger()
        if (theme := ledger.land(_theme_id(ledger, typed, root), run.vault.database.clock())) is None:
            warn("ledger-unknown", words=typed)
            if waiting := [theme.name for theme in ledger.waiting()]:
                warn("ledger-waiting", themes=report.listed(Catalogue(), waiting))
            raise Exit(2)
        run.save_ledger(ledger)
        tell("ledger-landed", theme=theme.name.replace("_", " "))


def undo(settings: Settings, profile: str, typed: str, root: Path, *, had_hook: bool) -> None:
    """Takes back the record that a lesson has landed. `had_hook`: its hook has just been removed."""
    wording = report.LessonPhrases(Phrases(Catalogue(), get_localzone()))
    with open_lesson_run(settings, profile) as run:
        ledger = run.ledger()
        theme = ledger.undo(_theme_id(ledger, typed, root))
        if had_hook:
            run.save_ledger(ledger)
            return
        if theme is None:
            click.echo(printable(plain(wording.can_be_undone(ledger))), err=True)
            raise Exit(2)
        run.save_ledger(ledger)
        click.echo(printable(plain(wording.undone(theme))))


def _theme_id(ledger: LessonLedger, typed: str, root: Path) -> str:
    """Returns the theme that was meant. Where projects share a theme's name, it is this repository's."""
    name = "_".join(typed.lower().split())
    own = ledger.find(name, [root.resolve().name])
    return own.id if own else name


def _patch(study: Study, guides: Guides, phrases: Phrases) -> str:
    """Returns the lessons' diffs as one patch, and warns of those that overlap."""
    for line in report.LessonPhrases(phrases).caveats(study):
        click.echo(printable(plain(line)), err=True)
    numbers = {
        lesson.change.edit: number
        for number, lesson in enumerate(study.routed.lessons, 1)
        if lesson.change and not lesson.change.is_user_level
    }
    patch, left_out = as_one_patch(numbers, guides)
    for edit in left_out:
        warn("lessons-refused-overlap", number=numbers[edit], path=edit.path)
    if not patch:
        warn("lessons-no-patch")
    return patch
