"""Codex as the model."""

import json
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from coach.models.agent_command import AgentCommand
from coach.models.interface import Cost, Detail, ErrorKind, Tier
from coach.models.outcome import BAD_REQUEST_PHRASES, Outcome

_DEFAULT_MODEL = "codex"  # stands for whichever one Codex chooses
_FEATURES_OFF = (
    "shell_tool",
    "view_image",
    "goals",
    "hooks",
    "plugins",
    "apps",
    "sleep_tool",
    "image_generation",
)
_SETTINGS = (
    "approval_policy=never",
    "agents.enabled=false",
    "skills.include_instructions=false",
    "include_environment_context=false",
    "include_permissions_instructions=false",
    "web_search=disabled",
    "project_doc_max_bytes=0",
    "analytics.enabled=false",  # the person may have chosen that in the settings file, which is ignored
)
# Its errors have no code, so the wording has to tell.
_ERROR_PHRASES: dict[ErrorKind, tuple[str, ...]] = {
    "plan_limit": ("usage limit",),
    "signed_out": ("401", "sign in again", "log in again"),
    "too_long": BAD_REQUEST_PHRASES["too_long"],
    "bad_request": ("invalid_request_error", "status 400", "status 404"),
}


class _Usage(msgspec.Struct):
    input_tokens: int = 0  # with the cached ones
    cached_input_tokens: int = 0
    output_tokens: int = 0


class _Part(msgspec.Struct):
    """An event's item or error."""

    type: str = ""
    text: str = ""
    message: str = ""


class _Event(msgspec.Struct):
    type: str
    item: _Part | None = None
    error: _Part | None = None
    usage: _Usage | None = None


class Codex(AgentCommand):
    program = "codex"
    room = 360_000
    status_arguments = ("login", "status")
    dropped_variables = ("OPENAI_API_KEY", "CODEX_API_KEY")
    default_names: ClassVar = {"small": _DEFAULT_MODEL, "strong": _DEFAULT_MODEL}

    def arguments(self, tier: Tier, instructions: Path, schema: dict[str, Any]) -> list[str]:
        schema_file = instructions.with_name("schema.json")
        schema_file.write_text(json.dumps(schema), encoding="utf-8")
        settings = (
            *_SETTINGS,
            f"model_instructions_file={json.dumps(str(instructions), ensure_ascii=False)}",
            f"model_reasoning_effort={'low' if tier == 'small' else 'medium'}",
        )
        return [
            *("exec", "--ephemeral", "--ignore-user-config", "--ignore-rules", "--skip-git-repo-check"),
            *("--sandbox", "read-only", "--json", "--output-schema", str(schema_file)),
            *(f"--disable={feature}" for feature in _FEATURES_OFF),
            *(f"--config={setting}" for setting in settings),
            *([] if self.name(tier) == _DEFAULT_MODEL else [f"--model={self.name(tier)}"]),
            "-",
        ]

    def read(self, output: bytes) -> Outcome | None:
        try:
            *events, last = msgspec.json.Decoder(_Event).decode_lines(output)
        except (msgspec.DecodeError, ValueError):
            return None
        if last.error:
            said = last.error.message.lower()
            named = (kind for kind, phrases in _ERROR_PHRASES.items() if any(p in said for p in phrases))
            return Outcome(next(named, "unreachable"), detail=Detail(message=last.error.message))
        if (used := last.usage) is None:
            return None
        texts = [event.item.text for event in events if event.item and event.item.type == "agent_message"]
        cached = used.cached_input_tokens
        return Outcome(
            text="".join(texts[-1:]), cost=Cost(1, used.input_tokens - cached, used.output_tokens, cached)
        )
