"""What `lessons` and `pr` share at the terminal: the model, the ledger, applying, and saving the report."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from bot import wiring
from bot.errors import CommandError
from bot.local import edits
from bot.local.console import read_yes_or_no, warn
from bot.settings.schema import Settings
from bot.terminal.profiles import open_profile
from bot.terminal.screen import Screen
from coach.lessons.finding import Lesson
from coach.lessons.ledger import LessonLedger
from coach.lessons.removals import Removal
from coach.models.metered import Metered
from coach.prompting.asking import Progress
from coach_prompts.texts import Catalogue
from storage.disk import write_new
from storage.lessons import keep_ledger, ledger_in
from storage.model_cache import StoredAnswerCache
from storage.vault import Vault
from transcripts.scrub import Scrubber

Result = TypeVar("Result")


@dataclass(frozen=True)
class LessonRun:
    """One run of `lessons` or `pr` for a profile. It uses the same lesson ledger as that profile's retros."""

    settings: Settings
    runner: asyncio.Runner
    vault: Vault

    def ledger(self) -> LessonLedger:
        return self.runner.run(ledger_in(self.vault))

    def save_ledger(self, ledger: LessonLedger) -> None:
        keep_ledger(self.vault, ledger)
        self.runner.run(self.vault.commit())

    def with_model(
        self,
        work: Callable[[Metered | None, Progress], Awaitable[Result]],
        progress_key: str,
        *,
        own_logs: bool = False,
    ) -> Result:
        """Runs `work` with the model, if there is one. `progress_key` names the text of its progress line.

        Only with `own_logs` may the model be the person's own agent.
        """
        settings, catalogue, screen = self.settings, Catalogue(), Screen()
        answers = StoredAnswerCache(self.vault, settings.keep_logs)
        prompts = wiring.load_prompts(settings)

        async def progress(done: int, total: int) -> None:
            screen.progress(catalogue.spans(progress_key, done=done, total=total))

        async def run_work() -> Result:
            async with wiring.open_model(settings, own_logs=own_logs) as model:
                metered = wiring.metered(settings, model, prompts, answers) if model else None
                return await work(metered, progress)

        try:
            return self.runner.run(run_work())
        finally:
            screen.end_progress()

    def offer(
        self,
        lessons: Sequence[Lesson],
        root: Path | None,
        scrubber: Scrubber,
        removals: Sequence[Removal] = (),
    ) -> None:
        """Asks about each diff if there is a `root`, and says how to note the changes that are left."""
        left = list(lessons)
        for lesson, destination in edits.offer(lessons, root, scrubber, removals) if root else ():
            left.remove(lesson)
            # Read anew: a retro in another terminal may have counted while we waited for the answer.
            ledger = self.ledger()
            if theme := ledger.of(lesson):
                theme.proposed = destination
                ledger.land(theme.id, self.vault.database.clock())
                self.save_ledger(ledger)
        if themes := [theme.name for theme in map(self.ledger().of, left) if theme]:
            warn("lessons-by-hand")
            warn("ledger-waiting", themes=", ".join(themes))


@contextmanager
def open_lesson_run(settings: Settings, profile: str) -> Iterator[LessonRun]:
    with closing(wiring.open_database(settings)) as database, asyncio.Runner() as runner:
        yield LessonRun(settings, runner, runner.run(open_profile(settings, database, profile)))


def save(text: str, path: Path | None, *, offer_as: str | None) -> None:
    """Writes the report to `path`. With none, it offers a terminal user a name that begins `offer_as`."""
    if path is None and offer_as and sys.stdin.isatty() and sys.stdout.isatty():
        offered = Path(f"{offer_as}-{wiring.now().astimezone():%Y-%m-%d-%H%M}.md")
        warn("lessons-save-ask", path=str(offered))
        path = offered if read_yes_or_no() else None
    if path is None:
        return
    try:
        write_new(path, text.encode())
    except OSError as error:
        raise CommandError("lessons-not-saved", path=str(path), why=error.strerror or "") from None
    warn("lessons-saved", path=str(path))
