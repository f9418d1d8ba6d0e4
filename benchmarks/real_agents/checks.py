"""The checks, and the entry point that runs one of them with one agent under `run_isolated`."""

import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from benchmarks.real_agents import as_model, hooks, mcp_retro, reading, refusal
from benchmarks.real_agents.agents import AGENTS, Agent
from benchmarks.real_agents.namespace import require_isolation


@dataclass(frozen=True)
class Check:
    # Takes the agent and the folder where it is installed, and returns what is wrong. HOME is empty.
    run: Callable[[Agent, Path], list[str]]
    agents: Collection[str]


CHECKS = {
    "reading": Check(reading.check, AGENTS),
    "refusal": Check(refusal.check, refusal.ASKING),
    "as_model": Check(as_model.check, ("claude-code", "codex")),
    "mcp_retro": Check(mcp_retro.check, ("claude-code", "codex")),
    "hooks": Check(hooks.check, ("claude-code", "codex")),
}


def main(check: str, agent: str, installed: str) -> str | None:
    """Returns what went wrong, if anything."""
    require_isolation()
    try:
        return "\n".join(CHECKS[check].run(AGENTS[agent], Path(installed))) or None
    except TimeoutError as error:
        return str(error)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
