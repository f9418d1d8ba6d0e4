"""Installs the latest coding agents, and checks Retrocoach against each of them."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.real_agents.agents import AGENTS
from benchmarks.real_agents.checks import CHECKS
from benchmarks.real_agents.install import install, version
from benchmarks.real_agents.namespace import run_isolated


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="append", choices=CHECKS, help="only this check; may be repeated")
    parser.add_argument("--agent", action="append", choices=AGENTS, help="only this agent; may be repeated")
    parser.add_argument("--folder", type=Path, help="keep the agents and their logs here")
    parser.add_argument("--no-install", action="store_true", help="use the agents that --folder has")
    options = parser.parse_args()
    runs = [
        (check, AGENTS[name])
        for check in options.check or CHECKS
        for name in options.agent or AGENTS
        if name in CHECKS[check].agents
    ]
    if not runs:
        parser.error("none of these checks is made with these agents")
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.folder or Path(scratch)).resolve()
        if not options.no_install:
            install(folder, sorted({agent.package for _, agent in runs}))
        for check, agent in runs:
            home = Path(tempfile.mkdtemp(prefix=f"{check}-{agent.name}-", dir=folder))
            print(f"{check}: {agent.name} {version(folder, agent.package)}, in {home}", flush=True)
            command = [sys.executable, "-m", "benchmarks.real_agents.checks", check, agent.name, str(folder)]
            code = run_isolated(command, home)
            print("FAILED" if code else "ok", flush=True)
            failed |= bool(code)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
