"""The fixed set of kinds, and the placeholders that stand for them."""

import re

# Where hits overlap, the kind that comes first here names them: vendors, then general kinds.
_SECRETS = (
    "private_key",
    "anthropic_key",
    "openai_key",
    "github_token",
    "gitlab_token",
    "aws_key",
    "google_key",
    "azure_key",
    "slack_token",
    "telegram_token",
    "discord_token",
    "stripe_key",
    "npm_token",
    "pypi_token",
    "docker_token",
    "huggingface_token",
    "sendgrid_key",
    "twilio_key",
    "shopify_token",
    "digitalocean_token",
    "cloudflare_token",
    "atlassian_token",
    "supabase_key",
    "vault_token",
    "yandex_token",
    "jwt",
    "webhook",
    "api_key",
    "password",
    "cookie",
    "token",
    "secret",
)
_PERSONAL = (
    "email",
    "phone",
    "card",
    "iban",
    "id_number",
    "ip",
    "address",
    "birth_date",
    "user",
    "name",
    "term",
)

KINDS: tuple[str, ...] = _SECRETS + _PERSONAL
SECRET_KINDS = frozenset(_SECRETS)  # to be rotated
PERSONAL_KINDS = frozenset(_PERSONAL)

# Stands for a whole text that could not be scrubbed.
DROPPED = "[TEXT_DROPPED]"

PLACEHOLDER = re.compile(rf"\[({'|'.join(KINDS).upper()})_([0-9]{{1,12}})\]")


def placeholders(text: str) -> list[tuple[str, str]]:
    """Returns the kind and exact text of each placeholder, in order, repeats included."""
    return [(match[1].lower(), match[0]) for match in PLACEHOLDER.finditer(text)]


def may_stand_for(scrubbed: str, original: str) -> bool:
    """Whether a branch or a path is the scrubbed one, with some name in the place of each placeholder."""
    kept = PLACEHOLDER.split(scrubbed)[::3]
    return bool(re.fullmatch("[^/]+".join(map(re.escape, kept)), original))
