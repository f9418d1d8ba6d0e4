"""A person's own coding agent as the model: its unmodified command, run once for each request.

The command signs in by itself. Nothing here reads a token.
"""

import asyncio
import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

from coach.models import prices
from coach.models.interface import Answer, Detail, ModelError, Request, Spending, Tier
from coach.models.outcome import NO_ANSWER, Outcome
from coach.models.retries import Retries
from coach.models.shapes import closed_schema, with_schema, without_limits

MAX_CALLS_A_STAGE = 40  # in one review. A plan has no price that the spending caps could hold.
MAX_ANSWER_SECONDS = 600
MAX_STATUS_SECONDS = 15
CONCURRENCY = 3  # each command takes about 135 MB


class AgentCommand(ABC):
    """What the agents share. A subclass gives the command line, and reads what it prints."""

    program: ClassVar[str]
    room: ClassVar[int]
    status_arguments: ClassVar[Sequence[str]]  # with these it exits with 0 if the person is signed in
    # With an API key in its environment, the agent would bill that key and not the plan.
    dropped_variables: ClassVar[Sequence[str]]
    added_variables: ClassVar[Mapping[str, str]] = {}
    default_names: ClassVar[Mapping[Tier, str]]

    def __init__(
        self, path: str, small: str | None = None, strong: str | None = None, concurrency: int | None = None
    ) -> None:
        self._path = path
        self._chosen: dict[Tier, str | None] = {"small": small, "strong": strong}
        self._retries = Retries(concurrency or CONCURRENCY, 1.0, self.ceiling)

    @classmethod
    def find(cls) -> str | None:
        """Returns the path of the agent's command, if it is installed."""
        path = shutil.which(cls.program)
        # Windows looks in the current folder first, which may be a repository of anyone's.
        return path if path and Path(path).is_absolute() else None

    def name(self, tier: Tier) -> str:
        return self._chosen.get(tier) or self.default_names.get(tier, "")

    def price(self, tier: Tier) -> prices.Price:
        return prices.FREE

    def ceiling(self, tier: Tier, prompt_bytes: int, max_tokens: int) -> float:
        return 0

    async def ask(self, request: Request, spending: Spending | None = None) -> Answer:
        if request.size > self.room:
            raise ModelError("too_long")
        return await self._retries.ask(request, self._try, request.max_tokens, request.max_tokens, spending)

    async def is_signed_in(self) -> bool:
        with TemporaryDirectory() as folder:
            try:
                status, _, _ = await self._run(self.status_arguments, folder, None, MAX_STATUS_SECONDS)
            except OSError:  # a time-out is one
                return False
        return status == 0

    async def aclose(self) -> None:  # noqa: B027
        """No process outlives its request."""

    @abstractmethod
    def arguments(self, tier: Tier, instructions: Path, schema: dict[str, Any]) -> list[str]:
        """Returns the arguments for one request. They hold none of the person's text."""

    @abstractmethod
    def read(self, output: bytes) -> Outcome | None:
        """Returns what the command's output says, or None if it is not in the agent's format."""

    async def _try(self, request: Request, max_tokens: int) -> Outcome:
        schema = closed_schema(request.shape)
        # In an empty folder the agent finds no project's rules, hooks or servers.
        with TemporaryDirectory(prefix="retrocoach-", ignore_cleanup_errors=True) as folder:
            instructions = Path(folder, "instructions.txt")
            instructions.write_text(with_schema(request.instructions, schema), encoding="utf-8")
            arguments = self.arguments(request.tier, instructions, without_limits(schema))
            prompt = "\n\n".join(request.parts).encode()
            try:
                _, output, errors = await self._run(arguments, folder, prompt, MAX_ANSWER_SECONDS)
            except TimeoutError:
                return NO_ANSWER
            except OSError as error:
                return Outcome("agent_failed", detail=Detail(message=error.strerror or ""))
        return self.read(output) or Outcome(
            "agent_failed", detail=Detail(message=errors.decode(errors="replace"))
        )

    async def _run(
        self, arguments: Sequence[str], folder: str, prompt: bytes | None, seconds: float
    ) -> tuple[int, bytes, bytes]:
        """Returns the exit status, the output and the error output."""
        kept = {name: value for name, value in os.environ.items() if name not in self.dropped_variables}
        process = await asyncio.create_subprocess_exec(
            self._path,
            *arguments,
            cwd=folder,
            env={**kept, **self.added_variables},
            stdin=DEVNULL if prompt is None else PIPE,
            stdout=PIPE,
            stderr=PIPE,
        )
        try:
            output, errors = await asyncio.wait_for(process.communicate(prompt), seconds)
        finally:
            if process.returncode is None:
                process.terminate()  # not killed, so that npm's launcher can pass the signal on
        return await process.wait(), output, errors
