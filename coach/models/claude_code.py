"""Claude Code as the model."""

import json
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from coach.models.agent_command import AgentCommand
from coach.models.interface import Cost, Detail, ErrorKind, Tier
from coach.models.outcome import ERROR_BY_STATUS, Outcome

_ERROR_BY_REASON: dict[str | None, ErrorKind] = {
    "no_credential": "signed_out",
    "authentication_error": "signed_out",
    "usage_limit_reached": "plan_limit",
    "prompt_too_long": "too_long",
    "error_max_structured_output_retries": "malformed",
    "refusal": "refused",
}


class _Usage(msgspec.Struct):
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_input_tokens: int = 0
    cache_creation_input_tokens: int = 0


class _Result(msgspec.Struct):
    is_error: bool
    subtype: str
    usage: _Usage = msgspec.field(default_factory=_Usage)
    structured_output: Any = None
    result: str = ""
    stop_reason: str | None = None
    terminal_reason: str | None = None
    api_error: str | None = None
    api_error_type: str | None = None
    api_error_status: int | None = None


class ClaudeCode(AgentCommand):
    program = "claude"
    room = 600_000
    status_arguments = ("auth", "status")
    dropped_variables = ("ANTHROPIC_API_KEY",)
    added_variables: ClassVar = {
        # Otherwise an `@path` in a log makes it send that file, unscrubbed, even with every tool off.
        "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        # Each of our own tries would be ten of its own, or five for a malformed answer.
        "CLAUDE_CODE_MAX_RETRIES": "2",
        "MAX_STRUCTURED_OUTPUT_RETRIES": "2",
    }
    default_names: ClassVar = {"small": "haiku", "strong": "sonnet"}

    def arguments(self, tier: Tier, instructions: Path, schema: dict[str, Any]) -> list[str]:
        return [
            "--print",
            "--safe-mode",  # no hooks, plugins or rules files. `--bare` would drop the sign-in too.
            *("--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence"),
            *("--system-prompt-file", str(instructions), "--model", self.name(tier)),
            *("--effort", "low" if tier == "small" else "medium"),
            *("--output-format", "json", "--json-schema", json.dumps(schema, separators=(",", ":"))),
        ]

    def read(self, output: bytes) -> Outcome | None:
        try:
            result = msgspec.json.decode(output, type=_Result)
        except msgspec.DecodeError:
            return None
        cost = Cost(1, *msgspec.structs.astuple(result.usage))
        if result.structured_output is not None:
            return Outcome(text=json.dumps(result.structured_output, ensure_ascii=False), cost=cost)
        reasons = (
            result.api_error,
            result.api_error_type,
            result.terminal_reason,
            result.subtype,
            result.stop_reason,
        )
        trouble = next(filter(None, map(_ERROR_BY_REASON.get, reasons)), None)
        if not (trouble or result.is_error):
            return Outcome(text=result.result, cost=cost)
        status = result.api_error_status
        by_status = ERROR_BY_STATUS.get(status, "bad_request") if status and status < 500 else "unreachable"
        return Outcome(trouble or by_status, cost=cost, detail=Detail(status, message=result.result))
