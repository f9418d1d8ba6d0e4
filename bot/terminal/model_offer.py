"""Offers a model that is at hand, once: Claude if there is an API key, or else a signed-in coding agent."""

from contextlib import closing
from typing import TYPE_CHECKING

from bot import wiring
from bot.models.agents import AGENTS, make_agent
from bot.settings.schema import Settings
from bot.terminal.profiles import DEFAULT_PROFILE, PLATFORM
from handlers.core.context import profile_in
from storage import people

if TYPE_CHECKING:
    from bot.terminal.repl import Repl


def with_wanted_model(settings: Settings, repl: "Repl", *, own_logs: bool) -> Settings:
    """Returns the settings with the model that the person has said yes to. It asks at most one question."""
    candidates, answers = _at_hand(settings, own_logs=own_logs), repl.profile().wants_model
    if wanted := next(filter(answers.get, candidates), None):
        return candidates[wanted]
    for provider, candidate in candidates.items():
        if provider not in answers and _is_ready(candidate, repl):
            return candidate if _offer(candidate, repl) else settings
    return settings


async def with_wanted_agent(settings: Settings) -> Settings:
    """Returns the settings with the coding agent that the person's own retros use, if any."""
    with closing(wiring.open_database(settings)) as database:
        if not await people.is_known(database, PLATFORM, DEFAULT_PROFILE):
            return settings
        answers = (await profile_in(await people.vault_of(database, PLATFORM, DEFAULT_PROFILE))).wants_model
    candidates = _at_hand(settings, own_logs=True)
    wanted = candidates.get(next(filter(answers.get, candidates), ""))
    return wanted if wanted and wanted.model in AGENTS else settings


def _at_hand(settings: Settings, *, own_logs: bool) -> dict[str, Settings]:
    """Returns the settings for each model that could be used, by its provider."""
    names = ["claude"] if settings.anthropic_api_key else []
    names += [str(name) for name, agent in AGENTS.items() if own_logs and agent.find()]
    candidates = (settings.model_copy(update={"model": name}) for name in names)
    return {str(wiring.provider_of(candidate)): candidate for candidate in candidates}


def _is_ready(candidate: Settings, repl: "Repl") -> bool:
    return candidate.model not in AGENTS or repl.runner.run(
        make_agent(candidate, own_logs=True).is_signed_in()
    )


def _offer(candidate: Settings, repl: "Repl") -> bool | None:
    provider = wiring.provider_of(candidate)
    sees = repl.services.catalogue.text(f"consent-model-{provider.kind}", host=provider.host)
    wanted = repl.ask(f"{candidate.model}-offer", sees=sees, cap=f"{candidate.review_cap_usd:.2f}")
    repl.accepted_model = bool(wanted)
    if wanted is not None:
        repl.remember(lambda profile: profile.wants_model.update({str(provider): bool(wanted)}))
    return wanted
