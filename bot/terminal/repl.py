"""The terminal's read-and-answer loop: each line becomes an event, handled before the next is read."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from shlex import quote

from filelock import FileLock, Timeout

from bot import wiring
from bot.errors import CommandError
from bot.local.scrubbing import local_scrubber
from bot.local.write_errors import explain_full_disk
from bot.settings.schema import Settings
from bot.terminal.chat import TerminalChat
from bot.terminal.model_offer import with_wanted_model
from bot.terminal.profiles import DEFAULT_PROFILE, PLATFORM
from bot.terminal.screen import Screen
from coach.memory.items import Memory
from coach_prompts.texts import Catalogue, Value
from handlers.account import consent
from handlers.core.context import Context, profile_in
from handlers.core.events import Command, Event, Identity, Said
from handlers.core.messages import Aside, Paragraph
from handlers.core.services import Services
from handlers.intake import receive
from handlers.retro import lifecycle
from scheduler.inline import run_inline
from storage import log_cache, people
from storage.database import Clock
from storage.queue import inbox
from storage.records.profile import Profile
from storage.records.retro import Retro
from storage.vault import OWN, Vault
from transcripts.scrub import Scrubber

REFLECTION_NOTES = "reflection-notes"
QUIT_WORDS = ("quit", "exit", "/quit", "/exit", "выход")
_YES = ("agree", "yes", "y", "соглашаюсь", "да")
_NO = ("no", "n", "нет")


@dataclass
class Repl:
    runner: asyncio.Runner
    vault: Vault
    who: Identity
    chat: TerminalChat
    services: Services
    pending: list[str] = field(default_factory=list)  # lines that were read for a question and are no answer
    terms_are_new: bool = False
    accepted_model: bool = False  # in this run, after an offer that said who sees the text

    def send(self, event: Event) -> None:
        """Stores the event, and runs its handler and all the work that follows from it."""
        key, line = secrets.token_hex(8), event.text if isinstance(event, Said) else ""
        self._write(lambda: receive(self.services, self.who, event, key), line, "line-not-stored")
        self._write(lambda: run_inline(self.services, self.vault.person), line, "line-stored")
        self.chat.screen.end_progress()
        if self.chat.output_error:
            raise self.chat.output_error

    def _write(
        self, work: Callable[[], Coroutine[None, None, None]], line: str = "", quit_key: str = ""
    ) -> None:
        """Runs `work`. On a full disk, it waits for the person to make room and tries again.

        `quit_key` names the text that says what became of `line` if they leave instead.
        """
        screen, catalogue = self.chat.screen, self.services.catalogue
        while True:
            try:
                return self.runner.run(work())
            except Exception as error:
                if not (stop := explain_full_disk(error)):
                    raise
                if screen.interactive:
                    screen.warn(catalogue.spans("disk-full-wait", **stop.values))
                typed = screen.read() if screen.interactive else None
                if typed is None or typed.lower() in QUIT_WORDS:
                    if line:
                        screen.warn(catalogue.spans(quit_key, line=self.services.scrubber.text(line).text))
                    raise
                self.pending += filter(None, [typed])

    def say(self, line: str) -> None:
        if self.services.model and self.chat.screen.interactive:
            self.chat.screen.progress(self.services.catalogue.spans("thinking"))
        self.send(Said(line, secrets.token_hex(8)))

    def read(self) -> str | None:
        line = self.pending.pop(0) if self.pending else self.chat.screen.read()
        if line and not self.chat.screen.interactive:
            self.chat.screen.echo(self.services.scrubber.text(line).text)
        return line

    def tell(self, key: str, /, **values: Value) -> None:
        self.chat.screen.show([Aside(self.services.catalogue.spans(key, **values))])

    def show_new_terms(self, home: Path) -> None:
        """Says what is kept and who sees it, on the first run and whenever that has changed."""
        catalogue, provider = self.services.catalogue, self.services.provider
        if self.terms_are_new:
            key = f"consent-model-{provider.kind}"
            sees = "" if self.accepted_model else catalogue.text(key, host=provider.host)
            terms = catalogue.spans(
                "terminal-terms", days=self.services.keep_logs.days, home=str(home), sees=sees
            )
            self.chat.screen.warn(terms)

    def is_erased(self) -> bool:
        return self.runner.run(people.open_vault(self.vault.database, self.vault.person)) is None

    def failed_events(self) -> set[int]:
        """Returns the numbers of the events that wait for `retry`."""
        return {event.id for event in self.runner.run(inbox.unhandled(self.vault)) if event.is_set_aside}

    def profile(self) -> Profile:
        return self.runner.run(profile_in(self.vault))

    def latest_retro(self) -> Retro | None:
        return self.runner.run(self.vault.retros.get(self.profile().latest_retro or ""))

    def remember(self, change: Callable[[Profile], None]) -> None:
        """Applies a change to the stored profile."""

        async def store() -> None:
            profile = await profile_in(self.vault)
            change(profile)
            self.vault.profiles.put(OWN, profile)
            await self.vault.commit()

        self._write(store)

    def store(self, memory: Memory) -> None:
        """Replaces the stored memory."""

        async def store() -> None:
            self.vault.memories.put(OWN, memory)
            await self.vault.commit()

        self._write(store)

    def offer_reflection_notes(self) -> None:
        """Offers to put the notes in `./reflection-notes` too, if that exists. It takes a typed yes."""
        folder = Path(REFLECTION_NOTES).absolute()
        if not (self.chat.saved and self.chat.notes_dir == self.chat.private_dir and folder.is_dir()):
            return
        notes, self.chat.saved = self.chat.saved, None
        if not self.chat.screen.interactive:
            self.tell("notes-folder-hint", folder=REFLECTION_NOTES)
        elif str(folder) not in self.profile().notes_folders:
            answer = self.ask("notes-folder-offer", folder=str(folder))
            self.remember(lambda profile: profile.notes_folders.update({str(folder): bool(answer)}))
            if answer:
                self.chat.notes_dir = folder
                self.chat.save(notes)

    def ask(self, key: str, /, **values: Value) -> bool | None:
        """Asks for a yes or no. A line that is neither gives None, and is kept for the discussion."""
        self.chat.screen.show([Paragraph(self.services.catalogue.spans(key, **values))])
        line = self.chat.screen.read()
        # A script's `skip` was written for the retro, not for a question that it could not see.
        if (line or "").lower() in (*_YES, *_NO, *(["skip"] if self.chat.screen.interactive else [])):
            return (line or "").lower() in _YES
        self.pending += filter(None, [line])
        return None


@contextmanager
def lock_profile(
    settings: Settings,
    profile: str,
    scrubber: Scrubber,
    notes_dir: Path | None,
    screen: Screen,
    clock: Clock = wiring.now,
) -> Iterator[Repl]:
    """Opens and locks the profile, and yields its loop, which has no model yet."""
    private = (
        settings.home / "notes"
        if profile == DEFAULT_PROFILE
        else settings.home / "profiles" / profile / "notes"
    )
    chat = TerminalChat(screen, Catalogue(), notes_dir.absolute() if notes_dir else private, private)
    with ExitStack() as stack:
        database = stack.enter_context(closing(wiring.open_database(settings, clock)))
        runner = stack.enter_context(asyncio.Runner())
        stack.callback(screen.end_progress)
        runner.run(people.clear_expired(database, settings.keep_logs))
        log_cache.clear_older(settings.home, settings.keep_logs)
        vault = runner.run(people.vault_of(database, PLATFORM, profile))
        try:
            stack.enter_context(FileLock(settings.home / f"terminal-{profile}.lock", timeout=0))
        except Timeout:
            raise CommandError("setup-profile-in-use", profile=profile) from None
        services = replace(
            wiring.make_services(settings, database, {PLATFORM: chat}, scrubber, None), gather_seconds=0
        )
        repl = Repl(runner, vault, Identity(PLATFORM, profile), chat, services)
        if not notes_dir and repl.profile().notes_folders.get(str(Path(REFLECTION_NOTES).absolute())):
            chat.notes_dir = Path(REFLECTION_NOTES).absolute()
        yield repl


@contextmanager
def open_repl(
    settings: Settings,
    profile: str,
    scrubber: Scrubber,
    notes_dir: Path | None = None,
    *,
    clock: Clock = wiring.now,
    offer_model: bool = False,
) -> Iterator[Repl]:
    """Opens and locks the profile, and yields its loop, with the model that the settings name."""
    with lock_profile(settings, profile, scrubber, notes_dir, Screen(), clock) as repl:
        own_logs = profile == DEFAULT_PROFILE
        if offer_model and settings.model is None:
            settings = with_wanted_model(settings, repl, own_logs=own_logs)
        models = AsyncExitStack()
        try:
            model = repl.runner.run(
                models.enter_async_context(wiring.open_model(settings, own_logs=own_logs))
            )
            provider, caps = wiring.provider_of(settings), wiring.caps_of(settings)
            repl.services = replace(repl.services, model=model, provider=provider, caps=caps)
            repl.runner.run(prepare_profile(repl))
            yield repl
        finally:
            repl.runner.run(models.aclose())


def run_command(settings: Settings, profile: str, args: str) -> None:
    """Handles `/retro ARGS` and prints the answer."""
    with open_repl(settings, profile, local_scrubber()) as repl:
        repl.show_new_terms(settings.home)
        # The next step that an answer names is typed at the shell, where there is no `/retro`.
        command = "retrocoach tell"
        if profile != DEFAULT_PROFILE:
            command += f" --profile {quote(profile)}"
        repl.services = replace(repl.services, catalogue=Catalogue(command=command))
        repl.send(Command(args))


async def prepare_profile(repl: Repl, *, go_on: bool = False) -> None:
    """Records consent, which running the command with this model is. Drops unfinished work unless `go_on`."""
    ctx = await Context.open(repl.services, repl.vault, repl.who)
    repl.terms_are_new = not consent.is_given(repl.services, ctx.profile)
    if repl.terms_are_new:
        consent.grant(ctx)
    if not go_on:
        await lifecycle.abandon_unfinished(ctx)
    await ctx.commit()
