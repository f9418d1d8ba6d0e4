"""What the tools do. Each call runs the terminal's handlers until they end or need the model."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from click.exceptions import Exit
from msgspec import structs
from tzlocal import get_localzone

from bot import wiring
from bot.local import logs, repository
from bot.local.scrubbing import local_scrubber
from bot.local.selection import SelectionOptions, choose
from bot.mcp import directions
from bot.mcp.consent import Consent
from bot.mcp.directions import Misuse
from bot.mcp.model import HostModel
from bot.mcp.pages import Pages
from bot.mcp.screen import HostScreen
from bot.mcp.tasks import Task, TaskStore, make_tasks
from bot.mcp.warnings import showing_warnings
from bot.settings.schema import read_settings
from bot.terminal.chat import local_time_zone
from bot.terminal.lines import RepositoryLines
from bot.terminal.profiles import PLATFORM
from bot.terminal.repl import lock_profile, prepare_profile
from bot.terminal.retro import read_logs
from bot.terminal.single_review import review_selected
from coach.models.metered import Caps, Metered, NoAnswerCache
from coach.review.pipeline import Reviewer
from coach_prompts.texts import Catalogue
from handlers.core import relayed
from handlers.core.events import Brought, Command, Event, Said
from handlers.dispatch import handle_all
from handlers.intake import receive
from reports import review as report
from reports.phrases import Phrases
from scheduler.sender import deliver
from storage import log_cache, people
from transcripts.controls import printable

_MAX_BULK_BYTES = 40_000  # of logs that the host reads in its own context, and not through sub-agents
_RESULT = "result"  # the id under which a long result is paged


class Coach:
    """One host's side of one profile. Its methods return a tool's result, and must not run side by side."""

    def __init__(self, profile: str, notes_dir: Path | None, host: str) -> None:
        self._profile, self._notes_dir, self._settings = profile, notes_dir, read_settings()
        self.consent = Consent(profile, host)
        self._host = self.consent.provider.host
        self.screen, self._pages, self._scrubber = HostScreen(), Pages(self._host), local_scrubber()
        self._review: Callable[[HostModel], Awaitable[str]] | None = None  # a review that is under way
        self._task_ids: set[str] = set()  # handed out since the work began
        self._answer_keys: set[str] = set()  # used since then
        self._sections: dict[str, str] = {}  # the id of the task in which the host has read each
        self._shortened: set[str] = set()  # the ids of the tasks that left such a section out
        self._unconfirmed: list[tuple[Said | Command, str]] = []  # each with its question

    def start(self, paths: list[Path], options: SelectionOptions) -> str:
        with self._reading_logs(options):
            brought = read_logs(paths, options, self._scrubber, log_cache.folder_in(self._settings.home))
        return self._handle(brought)

    def say(self, message: str, *, can_ask: bool) -> str:
        """With no dialog to ask in, the host's word is taken, as the person was told on allowing it."""
        self._unconfirmed.clear()
        ref = relayed.new_ref() if can_ask else secrets.token_hex(8)
        return self._handle(Said(printable(message).strip(), ref))

    def question(self) -> str:
        """Returns what the dialog is to ask about a message that would change what lasts, if one waits."""
        return printable(self._unconfirmed[0][1]) if self._unconfirmed else ""

    def confirm(self, question: str, *, agreed: bool) -> str:
        """Takes the dialog's answer. After a yes, the message is handled as the person's own."""
        if question != self.question():  # the host has passed on another meanwhile
            return self.go_on()
        message, _ = self._unconfirmed.pop(0)
        if agreed:
            return self._handle(structs.replace(message, ref=secrets.token_hex(8)))
        self._unconfirmed.clear()
        self.screen.warn(Catalogue().spans("mcp-not-confirmed"))
        return self._handle(None)

    def review(self, paths: list[Path], options: SelectionOptions, *, automated: bool, as_json: bool) -> str:
        with self._reading_logs(options):
            selection = choose(paths, options, automated=automated)
            extract = logs.load(paths, selection, self._scrubber)
            if not extract.sessions:
                raise Exit(2)
        prompts, phrases = wiring.load_prompts(self._settings), Phrases(Catalogue(), get_localzone())

        async def review(model: HostModel) -> str:
            reviewer = Reviewer(Catalogue(), prompts.rubric, Metered(model, prompts, NoAnswerCache(), Caps()))
            result = await review_selected(reviewer, extract, selection, local_time_zone() or "UTC")
            if as_json:
                return report.as_json(result, phrases)
            return printable(report.as_page(result, prompts.rubric, phrases, "md"))

        self._review = review
        return self.go_on()

    def go_on(self) -> str:
        if self._review is None:
            return self._handle(None)
        with self._store() as (runner, store):
            model = HostModel(self._host, store.cache)
            text = runner.run(model.attempt(self._review(model)))
            tasks = runner.run(self._hand_out(model, store))
        if text is None:
            return self._result(tasks)
        self._review = None
        warnings = self.screen.take()
        shown = directions.for_the_person(directions.SHOW_REVIEW, text)
        return self._paged(_RESULT, f"{warnings}\n\n{shown}".lstrip())

    def read(self, id: str, page: int) -> str:
        if id not in self._pages or (page == 1 and id in self._shortened):
            with self._store() as (runner, store):
                self._pages.add(id, runner.run(store.get(id)).text({}))
            self._shortened.discard(id)
        return self._pages.fetch(id, page)

    def answer(self, id: str, answers: list[dict[str, Any]]) -> str:
        with self._store() as (runner, store):
            task = runner.run(store.get(id))
            if answers and (unread := self._pages.unread(id)):
                raise Misuse(directions.unread(unread))
            runner.run(store.answer(task, answers, self._scrubber))
        if task.delegated:
            return directions.DELEGATED_TASK_DONE
        self._sections = dict.fromkeys(task.shared, id) | self._sections
        return self.go_on()

    def _handle(self, event: Event | None) -> str:
        """Handles a new event, or with None, goes on with those that wait for the model."""
        self._review = None
        with lock_profile(
            self._settings, self._profile, self._scrubber, self._notes_dir, self.screen
        ) as repl:
            run, store = repl.runner.run, TaskStore(repl.vault)
            run(self.consent.require(repl.vault))
            model = HostModel(self._host, store.cache)
            # The host would take `/retro` for a command of its own.
            services = repl.services = replace(
                repl.services,
                model=model,
                provider=self.consent.provider,
                catalogue=Catalogue(command="retro"),
                unconfirmed=lambda *stopped: self._unconfirmed.append(stopped),
            )
            run(prepare_profile(repl, go_on=event is None))
            if isinstance(event, Brought):
                RepositoryLines(repl, repository.enclosing(Path.cwd())).look_for_all()
            if event:
                run(receive(services, repl.who, event, secrets.token_hex(8)))
            run(model.attempt(handle_all(services, repl.vault.person)))
            run(deliver(services, repl.vault.person))
            return self._result(run(self._hand_out(model, store)))

    async def _hand_out(self, model: HostModel, store: TaskStore) -> list[Task]:
        """Stores and returns the next tasks. With none, the work is over, and its tasks are removed."""
        tasks = make_tasks(model.unanswered)
        if not tasks and self._unconfirmed:
            self._answer_keys |= model.used  # a yes needs them again
            return []
        if not tasks:
            await store.remove(self._task_ids, self._answer_keys | model.used)
            self._task_ids, self._answer_keys = set(), set()
            self._pages.clear()
        elif await _needs_sub_agents(tasks, store):
            for task in tasks:
                task.delegated = True
        else:
            del tasks[1:]
        await store.put(tasks)
        self._task_ids |= {task.id for task in tasks}
        self._answer_keys |= model.used
        return tasks

    def _result(self, tasks: list[Task]) -> str:
        said = self.screen.take()
        if not tasks and not self._unconfirmed:
            text = said and directions.for_the_person(directions.SHOW_AND_WAIT, said)
            return self._paged(_RESULT, text or directions.NOTHING_UNDER_WAY)
        before = f"{directions.for_the_person(directions.SHOW_NOW, said)}\n\n" if said else ""
        if not tasks:
            return self._paged(_RESULT, before + directions.CONFIRM)
        if (first := tasks[0]).delegated:
            return self._paged(_RESULT, before + directions.delegate([task.id for task in tasks]))
        self._shortened.add(first.id)
        return self._paged(first.id, before + first.text(self._sections))

    def _paged(self, id: str, text: str) -> str:
        self._pages.add(id, text)
        return self._pages.fetch(id, 1)

    @contextmanager
    def _store(self) -> Iterator[tuple[asyncio.Runner, TaskStore]]:
        """Opens the tasks. It takes no lock, as it changes no retro."""
        with closing(wiring.open_database(self._settings)) as database, asyncio.Runner() as runner:
            vault = runner.run(people.vault_of(database, PLATFORM, self._profile))
            runner.run(self.consent.require(vault))
            runner.run(people.clear_expired(database, self._settings.keep_logs))
            yield runner, TaskStore(vault)

    @contextmanager
    def _reading_logs(self, options: SelectionOptions) -> Iterator[None]:
        """Begins new work. Since the last, the host may have lost its context, or a term been added."""
        self.screen.take()
        if not self.consent.is_given():
            raise self.consent.refusal()
        self._sections.clear()
        self._unconfirmed.clear()
        self._scrubber = local_scrubber()
        with showing_warnings(self.screen, self._scrubber, options):
            yield


async def _needs_sub_agents(tasks: list[Task], store: TaskStore) -> bool:
    if tasks[0].is_bulk and sum(task.size for task in tasks) > _MAX_BULK_BYTES:
        return True
    # A sub-agent may still be at work on one, and its answer must not bring it the steps that follow.
    return any([(known := await store.find(task.id)) and known.delegated for task in tasks])
