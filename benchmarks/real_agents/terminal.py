"""An agent's interactive screen, in a tmux server of its own."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.real_agents.agents import Agent
from benchmarks.real_agents.namespace import require_isolation

_MAX_WAIT_SECONDS = 90
_PAUSE_SECONDS = 0.7  # agents take keys that come faster for a paste


class Terminal:
    def __init__(self, socket: Path) -> None:
        self._socket = socket

    def tmux(self, *arguments: str | Path) -> str:
        command = ["tmux", "-S", self._socket, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def screen(self) -> str:
        return self.tmux("capture-pane", "-p")

    def press(self, *keys: str) -> None:
        for key in keys:
            time.sleep(_PAUSE_SECONDS)
            self.tmux("send-keys", key)

    def submit(self, text: str) -> None:
        time.sleep(_PAUSE_SECONDS)
        self.tmux("send-keys", "-l", text)
        self.wait_for(text)
        self.press("Enter")

    def wait_for(self, text: str) -> None:
        self.wait_until(lambda: text in self.screen(), repr(text))

    def wait_until(self, condition: Callable[[], bool], what: str) -> None:
        deadline = time.monotonic() + _MAX_WAIT_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"Waited in vain for {what}. The screen:\n{self.screen().rstrip()}")
            time.sleep(0.3)


@contextmanager
def started(
    agent: Agent, installed: Path, project: Path, model_url: str, arguments: Sequence[str] = ()
) -> Iterator[Terminal]:
    """Starts the agent in the project, and waits until it takes a prompt. Call it under `run_isolated`."""
    require_isolation()
    variables = [
        f"{name}={value}" for name, value in agent.configure(Path.home(), project, model_url).items()
    ]
    command = ["env", *variables, f"{installed}/node_modules/.bin/{agent.program}", *agent.arguments]
    terminal = Terminal(Path.home() / "tmux.socket")
    session = ["new-session", "-d", "-x", "140", "-y", "50", "-c", str(project), *command, *arguments]
    terminal.tmux("set-option", "-g", "remain-on-exit", "on", ";", *session)  # to show why it ended
    try:
        terminal.wait_for(agent.ready)
        yield terminal
    finally:
        terminal.tmux("kill-server")
