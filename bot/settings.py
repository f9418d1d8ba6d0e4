"""Every setting, read from the environment when a command starts."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import DirectoryPath, Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from coach.models.metered import Caps

ANTHROPIC = "https://api.anthropic.com"


class SetupError(Exception):
    """The command cannot start. It names a text in the catalogue, which gives the cause and the remedy."""

    def __init__(self, key: str, /, **values: str) -> None:
        super().__init__(key)
        self.key, self.values = key, values


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="RETROCOACH_", env_ignore_empty=True, protected_namespaces=()
    )

    home: Path = Field(default_factory=lambda: user_data_path("retrocoach", appauthor=False))
    database_url: SecretStr | None = None
    keep_logs_days: int = Field(30, ge=1, le=3650)
    redact: str = ""
    prompts_dir: DirectoryPath | None = None

    model: Literal["claude", "local", "none"] | None = None
    small_model: str | None = None
    strong_model: str | None = None
    review_cap_usd: float = Field(Caps.review, ge=0)
    monthly_cap_usd: float = Field(Caps.month, ge=0)
    anthropic_api_key: SecretStr | None = Field(None, validation_alias="ANTHROPIC_API_KEY")
    anthropic_base_url: HttpUrl = Field(HttpUrl(ANTHROPIC), validation_alias="ANTHROPIC_BASE_URL")
    local_model_url: HttpUrl | None = None
    local_model_key: SecretStr | None = None
    local_model_context: int = Field(32_768, ge=16_384)

    listen: str = Field("127.0.0.1:8710", pattern=r"^.+:[0-9]{1,5}$")
    public_url: HttpUrl | None = None

    admins: str = Field("", pattern=r"^(\s*(slack|telegram):\w+\s*(,|$))*$")

    github_token: SecretStr | None = Field(None, validation_alias="GITHUB_TOKEN")
    github_api_url: HttpUrl = Field(HttpUrl("https://api.github.com"), validation_alias="GITHUB_API_URL")
    github_graphql_url: HttpUrl | None = Field(None, validation_alias="GITHUB_GRAPHQL_URL")
    github_repos: str = ""

    telegram_bot_token: SecretStr | None = Field(None, validation_alias="TELEGRAM_BOT_TOKEN")
    telegram_api_url: HttpUrl | None = None

    slack_bot_token: SecretStr | None = Field(None, validation_alias="SLACK_BOT_TOKEN")
    slack_app_token: SecretStr | None = Field(None, validation_alias="SLACK_APP_TOKEN")
    slack_api_url: HttpUrl | None = None
    slack_command: str = Field("/retro", pattern=r"^/[a-z0-9_-]{1,31}$")

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # The value is left out: it may be a key that was put in the wrong variable.
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        variable = name if name.isupper() else f"RETROCOACH_{name.upper()}"
        raise SetupError("setup-bad-setting", name=variable, why=fault["msg"]) from None
