"""Runs every check, and prints what each found. One that fails stops no other."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial

import click

from bot.admin import laptop_checks, local_checks, model_checks, network_checks, service_checks
from bot.admin.findings import Finding, found
from bot.errors import CommandError
from bot.local.console import tell
from bot.settings.schema import Settings, read_settings
from coach_prompts.texts import Catalogue

Check = Callable[[Settings], AsyncIterator[Finding]]

_MAX_SECONDS = 240
_CHECKS: dict[str, Check] = {
    "settings": local_checks.setting_names,
    "data": local_checks.data,
    "logs": local_checks.log_folders,
    "chat": local_checks.chat,
    "laptops": laptop_checks.laptops,
    "model": model_checks.model,
    "slack": service_checks.slack,
    "telegram": service_checks.telegram,
    "github": service_checks.github,
}


def run_checks() -> int:
    """Returns the exit code: 2 for a fault in the set-up, or else 3 if a service did not answer."""
    try:
        settings = read_settings()
    except CommandError as error:
        findings = [found("fault", error.key, **error.values)]
        show("settings", findings)
    else:
        findings = asyncio.run(_check_all(settings))
    return summarise("doctor-summary", findings)


def summarise(key: str, findings: list[Finding]) -> int:
    """Says how many checks failed, and returns the exit code."""
    failed = [finding.state for finding in findings if finding.state in ("fault", "outage")]
    tell(key, count=len(failed))
    if "fault" in failed:
        return 2
    return 3 if failed else 0


async def _check_all(settings: Settings) -> list[Finding]:
    findings = []
    for part, check in _CHECKS.items():
        own = await run_check(partial(network_checks.hosts, part), settings)
        # With no way there, the service's own check would only fail again, in vaguer words.
        if all(finding.state == "ok" for finding in own):
            own += await run_check(check, settings)
        own = [each for each in own if each.state == "ok" or each not in findings]  # one bad proxy, said once
        show(part, own)
        findings += own
    return findings


async def run_check(check: Check, settings: Settings, max_seconds: int = _MAX_SECONDS) -> list[Finding]:
    """Returns one check's findings. An error or a time-out becomes a finding too."""
    findings = []
    try:
        async with asyncio.timeout(max_seconds):
            async for finding in check(settings):
                findings.append(finding)
    except CommandError as error:
        findings.append(found("fault", error.key, **error.values))
    except TimeoutError:
        findings.append(found("outage", "doctor-slow", seconds=max_seconds))
    except Exception as error:
        # Only its type: a library's message may quote a token.
        findings.append(found("fault", "doctor-failed", why=type(error).__name__))
    return findings


def show(part: str, findings: list[Finding]) -> None:
    catalogue = Catalogue()
    for finding in findings:
        state, name = catalogue.text(f"doctor-state-{finding.state}"), catalogue.text(f"doctor-part-{part}")
        click.echo(f"{state:<5} {name:<9} {finding.text}")
