"""Every setting, read when a command starts: from the environment, or else from a file in the data folder."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    DirectoryPath,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import CommandError
from bot.settings import env_file
from bot.settings.install_source import normalised
from coach.models.metered import Caps

ANTHROPIC = "https://api.anthropic.com"
SETTINGS_FILE = env_file.NAME
_PRICE = r"^[0-9]+(\.[0-9]+)?/[0-9]+(\.[0-9]+)?$"
_PUSH_PORT = 8711


def _host_and_port(text: str) -> str:
    """Returns `host:port`, with the push listener's usual port if the text has none."""
    found = re.fullmatch(r"(?:https://)?([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?/?", text.lower(), re.ASCII)
    if not (found and 0 < int(found[2] or _PUSH_PORT) < 2**16):
        raise ValueError("it should be a name or an IP address, as coach.corp.example or 10.0.0.5:8711")
    return f"{found[1]}:{found[2] or _PUSH_PORT}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="RETROCOACH_", env_ignore_empty=True, protected_namespaces=(), extra="ignore"
    )

    home: Path = Field(
        default_factory=lambda: user_data_path("retrocoach", appauthor=False),
        description="The folder for data, keys and `settings.env`. The platform's data folder by default."
        " Environment only.",
    )
    database_url: SecretStr | None = Field(
        None,
        description="A PostgreSQL database, as `postgresql://user:password@host/name`. Unset, SQLite in "
        "the data folder.",
    )
    keep_logs_days: int = Field(
        env_file.DEFAULT_KEEP_LOGS_DAYS,
        ge=1,
        le=3650,
        description="How many days scrubbed logs and the model's answers are kept.",
    )
    most_log_mb: int = Field(
        200, ge=1, description="Megabytes of one person's scrubbed logs, after which no more are taken."
    )
    most_events: int = Field(
        1000, ge=1, description="Messages, commands and presses taken from one person in ten minutes."
    )
    redact: str = Field(
        "",
        description="[Terms of your own](scrubbing.md#your-own-terms) to scrub, comma-separated. Those in "
        "the environment and those in the file all count.",
    )
    prompts_dir: DirectoryPath | None = Field(
        None, description="A folder whose prompts and rubric replace the built-in ones."
    )

    model: (
        Literal["claude", "bedrock", "vertex", "foundry", "local", "claude-code", "codex", "none"] | None
    ) = Field(
        None,
        description="`claude`, `bedrock`, `vertex`, `foundry`, `local` or `none`; for your own logs also "
        "`claude-code` or `codex`. Unset, a bot uses none, and the terminal offers what it finds, once.",
    )
    small_model: str | None = Field(None, description="The name of the model that reads logs.")
    strong_model: str | None = Field(None, description="The name of the model that judges and converses.")
    fallback_model: str | None = Field(
        None, description="The name of the Claude model that is asked when another refuses, or `none`."
    )
    small_model_price: str | None = Field(
        None,
        pattern=_PRICE,
        description="What the small model costs, in dollars for a million tokens in and out, as `0.1/0.5`.",
    )
    strong_model_price: str | None = Field(
        None, pattern=_PRICE, description="The same for the strong model. `0/0` is free."
    )
    review_cap_usd: float = Field(
        Caps.review, ge=0, description="The most that one review may cost, in dollars."
    )
    monthly_cap_usd: float = Field(
        Caps.month, ge=0, description="The most that one person may cost in a month, in dollars."
    )
    anthropic_api_key: SecretStr | None = Field(
        None,
        validation_alias="ANTHROPIC_API_KEY",
        description="The key for Claude. By itself it sends nothing.",
    )
    anthropic_workspace_id: str | None = Field(
        None,
        validation_alias="ANTHROPIC_WORKSPACE_ID",
        description="The workspace to bill, `wrkspc_…`, for a key that is not tied to one.",
    )
    anthropic_base_url: HttpUrl = Field(
        HttpUrl(ANTHROPIC),
        validation_alias="ANTHROPIC_BASE_URL",
        description="Anthropic's API, or a gateway to it.",
    )
    bedrock_region: str | None = Field(
        None, validation_alias="AWS_REGION", description="Bedrock's region, such as `us-east-1`."
    )
    bedrock_api_key: SecretStr | None = Field(
        None,
        validation_alias="AWS_BEARER_TOKEN_BEDROCK",
        description="A Bedrock API key. Unset, your AWS credentials are used.",
    )
    bedrock_base_url: HttpUrl | None = Field(
        None,
        validation_alias="ANTHROPIC_BEDROCK_MANTLE_BASE_URL",
        description="A private endpoint or gateway for Bedrock. Unset, it follows from the region.",
    )
    vertex_project: str | None = Field(
        None,
        validation_alias="ANTHROPIC_VERTEX_PROJECT_ID",
        description="The Google Cloud project for Vertex AI.",
    )
    vertex_region: str | None = Field(
        None,
        validation_alias="CLOUD_ML_REGION",
        description="Vertex AI's region, such as `global`, `eu` or `us-east5`.",
    )
    vertex_base_url: HttpUrl | None = Field(
        None,
        validation_alias="ANTHROPIC_VERTEX_BASE_URL",
        description="A private endpoint or gateway for Vertex AI. Unset, it follows from the region.",
    )
    foundry_resource: str | None = Field(
        None,
        validation_alias="ANTHROPIC_FOUNDRY_RESOURCE",
        description="The name of the Microsoft Foundry resource.",
    )
    foundry_api_key: SecretStr | None = Field(
        None,
        validation_alias="ANTHROPIC_FOUNDRY_API_KEY",
        description="That resource's key. Unset, your Entra ID credentials are used.",
    )
    foundry_base_url: HttpUrl | None = Field(
        None,
        validation_alias="ANTHROPIC_FOUNDRY_BASE_URL",
        description="A private endpoint or gateway for Foundry. Unset, it follows from the resource.",
    )
    local_model_url: HttpUrl | None = Field(None, description="An OpenAI-style server of your own.")
    local_model_key: SecretStr | None = Field(None, description="That server's key, if it wants one.")
    local_model_context: int = Field(
        32_768, ge=16_384, description="The local model's context window, in tokens."
    )
    local_model_options: str = Field(
        "",
        description='More fields for each request to that server, as JSON: `{"reasoning_effort":"low"}`.',
    )

    listen: str = Field(
        "127.0.0.1:8710", pattern=r"^.+:[0-9]{1,5}$", description="`host:port` for pushes and health checks."
    )
    public_url: HttpUrl | None = Field(
        None,
        description="The address of an HTTPS proxy through which laptops reach the bot. With neither this "
        "nor `RETROCOACH_PUSH_ADDRESS`, people drop sealed files into the chat.",
    )
    push_address: Annotated[str, AfterValidator(_host_and_port)] | None = Field(
        None,
        description="Turns on the [TLS listener for pushes](network.md#the-tls-listener): "
        "the `host:port` at which laptops reach this computer. The port is 8711 unless given.",
    )
    push_listen: Annotated[str, AfterValidator(_host_and_port)] | None = Field(
        None, description="The `host:port` that this listener binds. Unset, that port on every address."
    )
    install_source: Annotated[str, AfterValidator(normalised)] | None = Field(
        None,
        description="Where the line from `/retro pair` installs Retrocoach from: a git URL or a wheel's "
        "address. Everyone who pairs sees it.",
    )

    role: Literal["both", "gateway", "worker"] = Field(
        "both", description="As `serve --role`. A `gateway` talks to the chats; a `worker` runs the jobs."
    )
    jobs: int = Field(12, ge=1, description="As `serve --jobs`. Reviews of each urgency that run at once.")
    model_calls: int | None = Field(
        None, ge=1, description="As `serve --model-calls`. Model calls in flight, for each process."
    )
    takeover_seconds: float = Field(
        20, ge=1, description="As `serve --takeover-seconds`. The silence after which a process is dead."
    )
    log_format: Literal["text", "json"] = Field(
        "text", description="As `serve --log-format`. `json` writes one object a line."
    )

    admins: str = Field(
        "",
        pattern=r"^(\s*(slack|telegram):\w+\s*(,|$))*$",
        description="Comma-separated, as `slack:U123,telegram:456`. On Telegram only they and those they "
        "invite are served.",
    )

    github_token: SecretStr | None = Field(
        None,
        validation_alias="GITHUB_TOKEN",
        description="A token that may read pull requests, issues and contents.",
    )
    github_api_url: HttpUrl = Field(
        HttpUrl("https://api.github.com"),
        validation_alias="GITHUB_API_URL",
        description="GitHub's REST API. For Enterprise Server it ends in `/api/v3`.",
    )
    github_graphql_url: HttpUrl | None = Field(
        None,
        validation_alias="GITHUB_GRAPHQL_URL",
        description="GitHub's GraphQL API. Unset, it follows from the REST address.",
    )
    github_repos: str = Field(
        "", description="Repositories whose merges start a retro, as `owner/name`, comma-separated."
    )

    telegram_bot_token: SecretStr | None = Field(
        None, validation_alias="TELEGRAM_BOT_TOKEN", description="The token from BotFather."
    )
    telegram_api_url: HttpUrl | None = Field(
        None, description="A Bot API server's root, for files too. Telegram's own by default."
    )

    slack_bot_token: SecretStr | None = Field(
        None, validation_alias="SLACK_BOT_TOKEN", description="The Bot User OAuth Token, `xoxb-…`."
    )
    slack_app_token: SecretStr | None = Field(
        None, validation_alias="SLACK_APP_TOKEN", description="The app-level token for Socket Mode, `xapp-…`."
    )
    slack_api_url: HttpUrl | None = Field(
        None, description="The Web API's address, ending in `/api/`. Slack's own by default."
    )
    slack_command: str = Field(
        "/retro",
        pattern=r"^/[a-z0-9_-]{1,31}$",
        description="The slash command, as the app's manifest names it.",
    )

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @field_validator("push_address")
    @classmethod
    def _reachable(cls, address: str | None) -> str | None:
        if address and address.startswith(("0.0.0.0:", "[::]:")):
            raise ValueError("laptops are told this address, so it should be this computer's name or IP")
        return address

    @property
    def keep_logs(self) -> timedelta:
        return timedelta(days=self.keep_logs_days)

    @property
    def admin_accounts(self) -> list[tuple[str, str]]:
        """Each admin's platform, and their account on it."""
        return re.findall(r"(\w+):(\w+)", self.admins)

    @property
    def push_url(self) -> str:
        """Where local agents push. With no address set, only one on the bot's own computer can."""
        if self.push_address and not self.public_url:
            return f"https://{self.push_address}"
        host, _, port = self.listen.rpartition(":")
        own = {"0.0.0.0": "127.0.0.1", "[::]": "[::1]"}.get(host, host)
        return str(self.public_url or f"http://{own}:{port}").rstrip("/")


def variables() -> dict[str, str]:
    """Returns each setting's field name, by the name of its variable."""
    return {
        str(field.validation_alias or f"RETROCOACH_{name.upper()}"): name
        for name, field in Settings.model_fields.items()
    }


def read_settings() -> Settings:
    """Reads the environment and the settings file. Raises CommandError for a bad value."""
    try:
        fields = variables()
        in_file = env_file.in_effect(Settings().home / SETTINGS_FILE, fields)
        # A field with an alias is given by that, and any other by its own name.
        values: dict[str, Any] = {
            fields[name] if name.startswith("RETROCOACH_") else name: value for name, value in in_file.items()
        }
        return Settings(**values)
    except ValidationError as error:
        # The value is left out: it may be a key that was put in the wrong variable.
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        variable = name if name.isupper() else f"RETROCOACH_{name.upper()}"
        raise CommandError("setup-bad-setting", name=variable, why=fault["msg"]) from None
