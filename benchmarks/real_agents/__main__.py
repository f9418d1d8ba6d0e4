"""Installs the latest agents, drives each through one session, and checks what Retrocoach reads of it."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.real_agents.agents import AGENTS
from benchmarks.real_agents.install import install, version
from benchmarks.real_agents.namespace import run_isolated


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agent", action="append", choices=AGENTS, help="only this one; may be repeated")
    parser.add_argument("--folder", type=Path, help="keep the agents and their logs here")
    parser.add_argument("--no-install", action="store_true", help="use the agents that --folder has")
    options = parser.parse_args()
    agents = [AGENTS[name] for name in options.agent or AGENTS]
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.folder or Path(scratch)).resolve()
        if not options.no_install:
            install(folder, [agent.package for agent in agents])
        for agent in agents:
            home = Path(tempfile.mkdtemp(prefix=f"{agent.name}-", dir=folder))
            print(f"{agent.name} {version(folder, agent.package)}, in {home}", flush=True)
            session = [sys.executable, "-m", "benchmarks.real_agents.session", agent.name, str(folder)]
            code = run_isolated(session, home)
            print("FAILED" if code else "ok", flush=True)
            failed |= bool(code)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
