"""The MCP server and its tools. An agent starts it with every session, so the rest is imported when used."""

import asyncio
import threading
from collections.abc import Callable
from datetime import date, datetime, time
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from mcp.server.elicitation import AcceptedElicitation, ElicitationResult
from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from bot.errors import CommandError
from bot.mcp import directions
from bot.mcp.pages import DECLARED_SIZE

if TYPE_CHECKING:
    from bot.local.selection import SelectionOptions
    from bot.mcp.coach import Coach

Result = TypeVar("Result")

_TaskId = Annotated[str, Field(description="The task's id.")]


class Logs(BaseModel, extra="forbid"):
    """Which logs to read. Leave out whatever the person did not ask for."""

    days: int | None = Field(None, ge=1, description="The last N days. 14 by default.")
    since: date | None = None
    until: date | None = Field(None, description="Inclusive.")
    projects: list[str] = Field([], description="Only these.")
    exclude: list[str] = Field([], description="Not these projects.")
    paths: list[str] = Field([], description="Logs or folders, in place of the agents' usual folders.")

    def files(self) -> list[Path]:
        return [Path(path).expanduser() for path in self.paths]

    def options(self) -> "SelectionOptions":
        from bot.local.selection import SelectionOptions

        since, until = (datetime.combine(day, time()) if day else None for day in (self.since, self.until))
        return SelectionOptions(self.days, since, until, projects=self.projects, excluded=self.exclude)


class _Agreement(BaseModel):
    # A host that is set to approve everything may accept a dialog without fields by itself.
    agree: bool = Field(title="I agree")


def _agreed(asked: object) -> bool:
    return isinstance(asked, AcceptedElicitation) and bool(asked.data and asked.data.agree)


def _has_dialog(ctx: Context) -> bool:
    dialog = ctx.client_capabilities and ctx.client_capabilities.elicitation
    return bool(dialog and (dialog.form or not dialog.url))


class _Caller:
    """Runs one call at a time, in a thread, and words its errors for the host."""

    def __init__(self, profile: str, notes_dir: Path | None) -> None:
        self._profile, self._notes_dir = profile, notes_dir
        self._lock = threading.Lock()
        self._coach: Coach | None = None

    async def __call__(self, ctx: Context, work: Callable[["Coach"], Result]) -> Result:
        client = ctx.session.client_params
        return await asyncio.to_thread(self._run, client.client_info.name if client else "", work)

    def _run(self, host: str, work: Callable[["Coach"], Result]) -> Result:
        with self._lock:
            try:
                from bot.mcp.coach import Coach

                self._coach = self._coach or Coach(self._profile, self._notes_dir, host)
                return work(self._coach)
            except directions.Misuse as misuse:
                raise ToolError(str(misuse)) from None
            except Exception as error:
                from bot.local.write_errors import explain_full_disk
                from bot.mcp.screen import HostScreen
                from coach_prompts.texts import Catalogue

                known = error if isinstance(error, CommandError) else explain_full_disk(error)
                if known is None:
                    raise
                screen = self._coach.screen if self._coach else HostScreen()
                screen.warn(Catalogue().spans(known.key, **known.values))
                raise ToolError(directions.for_the_person(directions.STOPPED, screen.take())) from None


def make_server(profile: str, notes_dir: Path | None) -> MCPServer:
    server = MCPServer(
        "retrocoach", instructions=directions.SERVER, version=version("retrocoach"), log_level="WARNING"
    )
    call = _Caller(profile, notes_dir)
    tool = server.tool(
        annotations=ToolAnnotations(destructive_hint=False, open_world_hint=False),
        meta={"anthropic/maxResultSizeChars": DECLARED_SIZE},
        structured_output=False,
    )

    async def ask_once(ctx: Context) -> Elicit[_Agreement] | None:
        """Has the host's own dialog ask the person, where it has one. Its model never sees that question."""
        if not _has_dialog(ctx):
            return None
        question = await call(ctx, lambda coach: "" if coach.consent.is_given() else coach.consent.terms())
        return Elicit(question, _Agreement) if question else None

    Asked = Annotated[ElicitationResult[_Agreement], Resolve(ask_once)]

    async def with_consent(ctx: Context, asked: object, work: Callable[["Coach"], str]) -> str:
        if _agreed(asked):
            await call(ctx, lambda coach: coach.consent.give())
        return await call(ctx, work)

    @tool
    async def retrocoach_start(ctx: Context, asked: Asked, logs: Logs | None = None) -> str:
        """Begin or resume the person's retro on their work with coding agents. Only when they ask for it."""
        chosen = logs or Logs()
        return await with_consent(ctx, asked, lambda coach: coach.start(chosen.files(), chosen.options()))

    @tool
    async def retrocoach_say(
        ctx: Context, message: Annotated[str, Field(min_length=1, description="Exactly what they typed.")]
    ) -> str:
        """Pass the person's message to the coach during a retro. Never write one yourself."""
        return await call(ctx, lambda coach: coach.say(message, can_ask=_has_dialog(ctx)))

    @tool
    async def retrocoach_read(ctx: Context, task: _TaskId, page: int = 1) -> str:
        """Get a task, or a later page of a long result."""
        return await call(ctx, lambda coach: coach.read(task, page))

    @tool
    async def retrocoach_answer(
        ctx: Context,
        task: _TaskId,
        answers: Annotated[list[dict[str, Any]], Field(description="Empty only if you cannot do the task.")],
    ) -> str:
        """Hand in your answers to a task."""
        return await call(ctx, lambda coach: coach.answer(task, answers))

    async def open_question(ctx: Context) -> str:
        return await call(ctx, lambda coach: coach.question())

    Question = Annotated[str, Resolve(open_question)]

    async def ask_to_confirm(question: Question) -> Elicit[_Agreement] | None:
        return Elicit(question, _Agreement) if question else None

    @tool
    async def retrocoach_continue(
        ctx: Context,
        question: Question,
        asked: Annotated[ElicitationResult[_Agreement], Resolve(ask_to_confirm)],
    ) -> str:
        """Get the next step, once the sub-agents have finished or after an interruption."""
        if question:
            return await call(ctx, lambda coach: coach.confirm(question, agreed=_agreed(asked)))
        return await call(ctx, lambda coach: coach.go_on())

    @tool
    async def retrocoach_review(
        ctx: Context,
        asked: Asked,
        logs: Logs | None = None,
        format: Literal["markdown", "json"] = "markdown",
        include_automated: Annotated[bool, Field(description="Scripted and sub-agent runs too.")] = False,
    ) -> str:
        """Review agent sessions once, for a pipeline: no conversation, and nothing is kept."""
        chosen = logs or Logs()
        return await with_consent(
            ctx,
            asked,
            lambda coach: coach.review(
                chosen.files(), chosen.options(), automated=include_automated, as_json=format == "json"
            ),
        )

    return server
