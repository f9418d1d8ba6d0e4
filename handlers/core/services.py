"""All that handlers are given. `bot/` makes one of these at start."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Literal

from coach.models.interface import Model
from coach.models.metered import Caps, Metered
from coach_prompts.prompts import Prompts
from coach_prompts.texts import Catalogue
from handlers.core.chat import Chat, Platform
from handlers.core.events import Command, Identity, Said
from handlers.core.github_host import GitHub
from storage.database import Database
from storage.model_cache import StoredAnswerCache
from storage.vault import Vault
from transcripts.scrub import Scrubber


@dataclass(frozen=True)
class Provider:
    """Who sees scrubbed text, as the person is told before they agree."""

    kind: Literal[
        "none", "claude", "gateway", "bedrock", "vertex", "foundry", "local", "claude-code", "codex", "mcp"
    ] = "none"
    host: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.host}".strip()


@dataclass(frozen=True)
class Services:
    database: Database
    chats: Mapping[str, Chat]  # by platform
    catalogue: Catalogue
    prompts: Prompts
    scrubber: Scrubber
    sample_logs: Path  # the folder that the sample retro is about
    platforms: Mapping[str, Platform] = field(default_factory=dict)  # those of the chats that are no terminal
    github: GitHub | None = None
    admins: frozenset[Identity] = frozenset()
    public_url: str | None = None  # where local agents reach the bot
    is_url_pinned: bool = False  # that address is the bot's own TLS listener
    is_url_loopback: bool = False  # it leads to the bot only from the bot's own computer
    install_source: str | None = None  # the URL from which laptops install
    model: Model | None = None
    provider: Provider = field(default_factory=Provider)
    caps: Caps = field(default_factory=Caps)
    keep_logs: timedelta = timedelta(days=30)
    max_log_bytes: int = 200_000_000  # of one person's scrubbed logs at a time
    max_events: int = 1000  # from one person in ten minutes
    # How long a retro waits for the rest of a submission that arrives as several messages.
    gather_seconds: float = 1.5
    # Called after each commit, so that new work and messages need not wait for a poll.
    committed: Callable[[], None] = lambda: None
    # Is given a relayed message that was dropped, and the question to ask the person about it.
    unconfirmed: Callable[[Said | Command, str], None] = lambda message, question: None

    def metered(self, vault: Vault, *, reuse: bool = True, keep: bool = True) -> Metered | None:
        if self.model is None:
            return None
        answers = StoredAnswerCache(vault, self.keep_logs if keep else None, reuse)
        return Metered(self.model, self.prompts, answers, self.caps)
