"""`doctor --live`: states its cost, asks, and then tries the real services as a retro would use them."""

import asyncio
import math
import platform
from importlib.metadata import version

from bot import wiring
from bot.admin import live_chats, live_model, local_checks
from bot.admin.doctor import run_check, show, summarise
from bot.admin.findings import found
from bot.errors import CommandError
from bot.local.console import confirm, warn
from bot.settings.schema import Settings, read_settings

MAX_CHAT_SECONDS = 600
_PACKAGES = ("retrocoach", "anthropic", "slack-sdk", "python-telegram-bot")


def run_checks(*, yes: bool) -> int:
    """Returns the exit code, as `doctor` does. Only the result goes to standard output."""
    return asyncio.run(_run_checks(read_settings(), yes))


async def _run_checks(settings: Settings, yes: bool) -> int:
    async with wiring.open_model(settings, own_logs=True) as model:
        planned = live_model.plan(model, wiring.load_prompts(settings)) if model else []
        if not (model or local_checks.has_chat_token(settings)):
            raise CommandError("live-nothing")
        if model and (cents := math.ceil(live_model.max_usd(model, planned) * 100)):
            warn("live-will-ask", count=len(planned), usd=f"{cents / 100:.2f}")
        elif model:
            warn("live-will-ask-free", count=len(planned))
        if local_checks.has_chat_token(settings):
            warn("live-will-post")
        if not (yes or confirm("live-confirm")):
            warn("live-declined")
            return 0

        provider = wiring.provider_of(settings).kind
        show("versions", [found("ok", "live-versions", versions=_versions(), provider=provider)])
        findings = []
        if model:
            async for finding in live_model.check(settings, model, planned):
                show("model", [finding])
                findings.append(finding)
    of_chats = await run_check(live_chats.check, settings, MAX_CHAT_SECONDS)
    show("chat", of_chats)
    return summarise("live-summary", findings + of_chats)


def _versions() -> str:
    system = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    return ", ".join([*(f"{name} {version(name)}" for name in _PACKAGES), system])
