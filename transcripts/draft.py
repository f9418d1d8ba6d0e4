"""A session as a reader finds it. A draft is unscrubbed, and never leaves this package."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct

from transcripts import failures, tools
from transcripts.project_names import project_name
from transcripts.session import Origin, Outcome, Role, Tokens, ToolAction

UNIQUE_LENGTH = 32  # an id of this many characters is taken to be globally unique

_NO_TOKENS = Tokens()


class Step(Struct, gc=False):
    """A turn before it is scrubbed and numbered."""

    role: Role
    at: datetime | None
    text: str  # of a tool call, only the tool's name
    record: str = ""  # the agent's own identity for it, where the format has one
    action: ToolAction | None = None
    target: str = ""
    outcome: Outcome | None = None
    output_size: int = 0
    failure: str = ""  # whole, since it may be cut only after scrubbing
    tokens: Tokens | None = None
    copied: bool = False  # takes a number, but makes no turn: it is another session's, or canned
    branch: str = ""  # see Turn
    inserted: bool = False  # see Turn
    # What the turn shows, where `text` holds more, such as an envelope. If nothing, the step makes no turn.
    # Numbers and keys go by `text`, so that a better rule for envelopes changes no stored address.
    typed: str | None = None


class Draft(Struct):
    """An unscrubbed session, which a reader builds step by step."""

    agent: str
    id: str = ""
    folder: str = ""
    visited: set[str] = set()  # the other folders in which it worked
    slug: str = ""  # stands for the folder where a log has only its path with dashes for slashes
    remote: str = ""  # the address of its repository, where the log has one
    login: str = ""  # the person's, where the log names it
    branch: str = ""
    origin: Origin = "person"
    parent: str = ""  # the session that started this sub-agent
    via: str = ""
    steps: list[Step] = []
    prompt: Step | None = None  # the latest prompt
    repository: str = ""  # the main checkout, where `folder` is known to lie in one of its worktrees
    written_at: datetime | None = None  # see Session

    @property
    def project(self) -> str:
        return project_name(self.repository or self.folder)

    @property
    def lacks_prompts(self) -> bool:
        """Whether the agent worked for a person with nothing to set it off, as if the format had changed."""
        if self.prompt or self.origin != "person":
            return False
        return any(step.action not in ("escape", "interruption", "compaction") for step in self.steps)

    def relative(self, path: str) -> str:
        return tools.relative(path, self.folder)

    def locate(self, folder: str) -> None:
        """Sets the project's folder when it is learnt only after the calls."""
        self.folder = folder
        for step in self.steps:
            if step.action != "shell":
                step.target = self.relative(step.target)

    def identity(self, record_id: str) -> str:
        """Returns a globally unique id for a record, or an empty string if there can be none.

        A UUID is the same in every copy of its record. A shorter id means nothing beyond its session.
        """
        if len(record_id) >= UNIQUE_LENGTH:
            return record_id
        return f"{self.id} {record_id}" if self.id and record_id else ""

    def human(
        self, text: str, at: datetime | None = None, record: str = "", typed: str | None = None
    ) -> None:
        """Adds a prompt. `typed` is the person's part of it, if not all; see Step."""
        if text := text.strip():
            self.add_prompt(Step("human", at, text, record, typed=None if typed == text else typed))

    def add_prompt(self, step: Step) -> None:
        self.steps.append(step)
        if step.typed != "":
            self.prompt = step

    def start_from_plan(self) -> None:
        """Notes that a plan from an earlier session stands for the prompt. It makes no turn."""
        self.prompt = self.prompt or Step("human", None, "", typed="")

    def reply(self, text: str, at: datetime | None = None, record: str = "") -> None:
        if text := text.strip():
            self.steps.append(Step("agent", at, text, record))

    def call(
        self, tool: str, arguments: Mapping[str, Any] | str, at: datetime | None = None, record: str = ""
    ) -> Step:
        action, target = tools.describe(tool, arguments, self.folder)
        step = Step("tool", at, tool or "Tool", record, action, target, "unknown")
        self.steps.append(step)
        return step

    def escape(self, command: str, at: datetime | None = None, record: str = "") -> Step:
        """Adds a shell command that the person ran themselves, inside the session."""
        target = tools.without_contents(command.strip())
        step = Step("tool", at, "Ran by hand", record, "escape", target, "unknown")
        self.steps.append(step)
        return step

    def outside_edit(self, path: str, at: datetime | None = None, record: str = "") -> None:
        target = self.relative(path)
        self.steps.append(Step("tool", at, "Changed outside the agent", record, "outside_edit", target, "ok"))

    def interruption(self, at: datetime | None = None, record: str = "") -> None:
        if not self.steps or self.steps[-1].action != "interruption":
            self.steps.append(Step("tool", at, "Interrupted", record, "interruption", "", "interrupted"))

    def compaction(self, at: datetime | None = None, record: str = "") -> None:
        """Adds a compaction, unless the last step is one.

        Agents note one compaction in two records, the event and its summary.
        """
        if not self.steps or self.steps[-1].action != "compaction":
            self.steps.append(Step("tool", at, "Conversation compacted", record, "compaction", "", "ok"))

    def spend(self, tokens: Tokens, prompt: Step | None = None) -> None:
        """Adds token usage to a prompt, by default the latest."""
        step = prompt or self.prompt
        if step is None or step.typed == "":
            step = next((one for one in self.steps if one.typed != ""), None)
        if step and tokens != _NO_TOKENS:
            step.tokens = step.tokens + tokens if step.tokens else tokens


def record_result(step: Step, output: str, failed: bool = False) -> None:
    """Records how a call ended."""
    step.output_size = len(output)
    if failed or (failures.runs_checks(step) and failures.reports_failure(output)):
        step.outcome, step.failure = "failed", failures.start_and_end(output)
    else:
        step.outcome = "ok"


def moment(value: object) -> datetime | None:
    """Parses an ISO time, or seconds or milliseconds since 1970. A time without a zone counts as UTC."""
    try:
        if isinstance(value, str):
            at = datetime.fromisoformat(value)
        elif isinstance(value, int | float):
            at = datetime.fromtimestamp(value / 1000 if value > 1e11 else value, UTC)
        else:
            return None
    except (ValueError, OverflowError, OSError):
        return None
    if not 2000 <= at.year < 3000:
        return None
    if at.tzinfo is UTC:
        return at
    return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
