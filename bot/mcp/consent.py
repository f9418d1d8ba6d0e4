"""The person's yes to one host seeing their scrubbed logs. The host's model cannot give it through a tool."""

import asyncio
import re
from contextlib import closing
from shlex import quote

from bot import wiring
from bot.errors import CommandError
from bot.settings.schema import read_settings
from bot.terminal.profiles import DEFAULT_PROFILE, PLATFORM, open_profile
from coach_prompts.texts import Catalogue
from handlers.core.context import profile_in
from handlers.core.services import Provider
from storage import people
from storage.vault import OWN, Vault


class Consent:
    def __init__(self, profile: str, host: str) -> None:
        self._profile, self._settings = profile, read_settings()
        # A host names itself, and the name goes into a question and into a command to paste.
        self.provider = Provider("mcp", re.sub(r"[^a-z0-9.]+", "-", host.lower())[:60].strip("-") or "agent")

    def terms(self) -> str:
        catalogue, settings = Catalogue(), self._settings
        sees = catalogue.text("consent-model-mcp", host=self.provider.host)
        return catalogue.text(
            "terminal-terms", days=settings.keep_logs.days, home=str(settings.home), sees=sees
        )

    def is_given(self) -> bool:
        with closing(wiring.open_database(self._settings)) as database, asyncio.Runner() as runner:
            return runner.run(self._is_in(runner.run(people.vault_of(database, PLATFORM, self._profile))))

    def give(self) -> None:
        with closing(wiring.open_database(self._settings)) as database, asyncio.Runner() as runner:
            vault = runner.run(open_profile(self._settings, database, self._profile))
            profile = runner.run(profile_in(vault))
            profile.wants_model[str(self.provider)] = True
            vault.profiles.put(OWN, profile)
            runner.run(vault.commit())

    async def require(self, vault: Vault) -> None:
        """Raises CommandError unless it is given. They may have erased everything since the last call."""
        if not await self._is_in(vault):
            raise self.refusal()

    def refusal(self) -> CommandError:
        profile = "" if self._profile == DEFAULT_PROFILE else f" --profile {quote(self._profile)}"
        return CommandError("mcp-not-allowed", allow=f"retrocoach mcp{profile} --allow {self.provider.host}")

    async def _is_in(self, vault: Vault) -> bool:
        return (await profile_in(vault)).wants_model.get(str(self.provider), False)
