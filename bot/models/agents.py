"""Makes a person's own coding agent their model, and only for their own logs."""

from bot.errors import CommandError
from bot.settings.schema import Settings
from coach.models.agent_command import AgentCommand
from coach.models.claude_code import ClaudeCode
from coach.models.codex import Codex

AGENTS: dict[str | None, type[AgentCommand]] = {"claude-code": ClaudeCode, "codex": Codex}


def make_agent(settings: Settings, *, own_logs: bool) -> AgentCommand:
    """Raises CommandError unless the logs are the person's own, since a plan is for one person."""
    kind = AGENTS[settings.model]
    if not own_logs:
        raise CommandError("setup-agent-not-own", model=str(settings.model))
    if (path := kind.find()) is None:
        raise CommandError("setup-agent-missing", model=str(settings.model), program=kind.program)
    return kind(path, settings.small_model, settings.strong_model, settings.model_calls)
