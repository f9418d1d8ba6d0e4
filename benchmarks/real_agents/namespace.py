"""Runs a command with an empty environment, in a network namespace that has only loopback. Linux only."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

# With process ids of its own, all that the command started ends with it.
_UNSHARE = ("unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc")
_TOOLS = ("unshare", "ip", "tmux", "node", "git")


def run_isolated(command: Sequence[str | Path], home: Path) -> int:
    """Returns the command's exit code. It has only HOME, a PATH with the tools that agents need, and LANG."""
    found = {tool: shutil.which(tool) or shutil.which(tool, path="/usr/sbin:/sbin") for tool in _TOOLS}
    if missing := [tool for tool, path in found.items() if not path]:
        raise SystemExit(f"Install {', '.join(missing)} first.")
    folders = dict.fromkeys(
        [*(str(Path(path).parent) for path in found.values() if path), "/usr/bin", "/bin"]
    )
    environ = {"HOME": str(home), "PATH": ":".join(folders), "LANG": "C.UTF-8"}
    start = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    return subprocess.run([*_UNSHARE, *start, *command], env=environ, check=False).returncode


def require_isolation() -> None:
    """Stops unless loopback is the only network that is up."""
    links = subprocess.run(["ip", "-o", "link", "show", "up"], capture_output=True, text=True, check=True)
    if [line.split(": ")[1] for line in links.stdout.splitlines()] != ["lo"]:
        raise SystemExit("Agents are started only in a namespace that has nothing but loopback.")
