"""`init`: a few questions, then the settings file, the database and a check of all of it."""

import asyncio
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from bot import wiring
from bot.admin import doctor, model_checks, settings_file
from bot.local.console import ask, confirm, tell
from bot.settings.schema import SETTINGS_FILE, Settings, read_settings, variables

# A token in the wrong place would be sent to a service that it is not for.
_TOKEN_PREFIXES = {"SLACK_BOT_TOKEN": "xoxb-", "SLACK_APP_TOKEN": "xapp-"}
# For each kind of model, the settings that it needs and those that it may have.
_MODEL_SETTINGS = {
    "claude": (["ANTHROPIC_API_KEY"], []),
    "bedrock": (["AWS_REGION"], ["AWS_BEARER_TOKEN_BEDROCK"]),
    "vertex": (["ANTHROPIC_VERTEX_PROJECT_ID", "CLOUD_ML_REGION"], []),
    "foundry": (["ANTHROPIC_FOUNDRY_RESOURCE"], ["ANTHROPIC_FOUNDRY_API_KEY"]),
    "local": (
        ["RETROCOACH_LOCAL_MODEL_URL"],
        ["RETROCOACH_STRONG_MODEL", "RETROCOACH_LOCAL_MODEL_KEY", "RETROCOACH_LOCAL_MODEL_CONTEXT"],
    ),
    "none": ([], []),
}
_KEYS = (
    "ANTHROPIC_API_KEY",
    "AWS_BEARER_TOKEN_BEDROCK",
    "ANTHROPIC_FOUNDRY_API_KEY",
    "RETROCOACH_LOCAL_MODEL_KEY",
)


def run_wizard() -> int:
    """Returns the exit code. Nothing is written until the last question is answered."""
    settings = read_settings()
    file = settings.home / SETTINGS_FILE
    settings_file.refuse_repository(file)
    tell("init-hello", path=str(file))
    interview = _Interview(settings)
    try:
        serves = interview.run()
    except EOFError:
        tell("admin-unchanged")
        return 0
    settings_file.update(file, interview.answers)
    tell("init-saved", path=str(file))
    wiring.open_database(read_settings()).close()
    code = doctor.run_checks()
    if serves:
        tell("init-keep-key", home=str(settings.home))
    if not code:
        tell("init-next-serve" if serves else "init-next-terminal")
    return code


@dataclass
class _Interview:
    settings: Settings
    answers: dict[str, str] = field(default_factory=dict)

    def run(self) -> bool:
        """Asks every question, and returns whether a bot is wanted."""
        now = self.settings
        slack, telegram = bool(now.slack_bot_token), bool(now.telegram_bot_token)
        places = {
            (False, False): "terminal",
            (True, False): "slack",
            (False, True): "telegram",
            (True, True): "both",
        }
        place = _choose("init-where", list(places.values()), places[slack, telegram])
        if place in ("slack", "both"):
            if not slack:
                tell("init-slack", manifest=str(files("bot.slack") / "manifest.json"))
            self._setting("SLACK_APP_TOKEN", secret=True)
            self._setting("SLACK_BOT_TOKEN", secret=True)
        if place in ("telegram", "both"):
            if not telegram:
                tell("init-telegram")
            self._setting("TELEGRAM_BOT_TOKEN", secret=True)
        if place != "terminal":
            self._setting("RETROCOACH_ADMINS", optional=True)
            self._setting("RETROCOACH_PUBLIC_URL", optional=True)
        self._model()
        if place != "terminal":
            with suppress(EOFError):  # no answer leaves these off
                self._laptops()
        return place != "terminal"

    def _laptops(self) -> None:
        self._setting("RETROCOACH_INSTALL_SOURCE", optional=True)
        so_far = self._so_far()
        if so_far.push_address or (not so_far.public_url and confirm("init-offer-push-listener")):
            self._setting("RETROCOACH_PUSH_ADDRESS", optional=True)

    def _model(self) -> None:
        chosen = str(self.settings.model)
        model = _choose("init-model", tuple(_MODEL_SETTINGS), chosen if chosen in _MODEL_SETTINGS else "none")
        self.answers["RETROCOACH_MODEL"] = model
        needed, optional = _MODEL_SETTINGS[model]
        for name in needed:
            self._setting(name, secret=name in _KEYS)
        with suppress(EOFError):  # a script written for 0.2.0 has no more lines
            for name in optional:
                self._setting(name, secret=name in _KEYS, optional=True)
        if model == "local":
            tell("init-ollama", window=str(self._so_far().local_model_context))
        # Only the API can tell whether a key is tied to a workspace.
        if model == "claude" and asyncio.run(model_checks.needs_workspace(self._so_far())):
            self._setting("ANTHROPIC_WORKSPACE_ID")

    def _so_far(self) -> Settings:
        """Returns the settings with the answers that are not yet written."""
        given = {variables()[name]: _parsed(name, value) for name, value in self.answers.items()}
        return self.settings.model_copy(update=given)

    def _setting(self, name: str, *, secret: bool = False, optional: bool = False) -> None:
        if os.environ.get(name):
            tell("init-from-environment", name=name)
            return
        is_set = variables()[name] in self.settings.model_fields_set
        if is_set:
            tell("init-is-set", name=name)
        question = "init-ask-" + name.lower().replace("_", "-")
        while True:
            value = ask(question, secret=secret).replace(", ", ",")
            if not value and (is_set or optional):
                return
            try:
                self.answers[name] = _checked(name, value)
                return
            except ValueError as error:
                tell(
                    "init-does-not-fit-because" if str(error) else "init-does-not-fit",
                    name=name,
                    why=str(error),
                )


def _choose(key: str, choices: Sequence[str], default: str) -> str:
    while (choice := ask(key, default=default).lower() or default) not in choices:
        tell("init-choose", choices=", ".join(choices))
    return choice


def _parsed(name: str, value: str) -> Any:
    field_name = variables()[name]
    settings = Settings.__pydantic_validator__.validate_assignment(
        Settings.model_construct(), field_name, value
    )
    return getattr(settings, field_name)


def _checked(name: str, value: str) -> str:
    """Returns the value to write. Raises ValueError, with the reason if the setting's own check has one."""
    try:
        parsed = _parsed(name, value)
    except ValidationError as error:
        raise ValueError(error.errors()[0].get("ctx", {}).get("error", "")) from None
    value = parsed if isinstance(parsed, str) else value
    if not (settings_file.PLAIN_VALUE.fullmatch(value) and value.startswith(_TOKEN_PREFIXES.get(name, ""))):
        raise ValueError
    return value
