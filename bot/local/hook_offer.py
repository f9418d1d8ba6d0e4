"""Shows a lesson's hook in full, installs it on a yes, and removes it again."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from bot.errors import CommandError
from bot.local import hook_settings
from bot.local.console import agrees, tell, warn
from bot.local.hook_settings import SettingsFile
from coach.lessons.hook_wording import describe
from coach.lessons.hooks import Hook
from coach_prompts.texts import Catalogue
from transcripts.controls import printable


def offer(root: Path, name: str, hook: Hook, rule: str, agents: Sequence[str]) -> bool:
    """Returns whether the hook was installed. Raises EOFError at the end of input."""
    files = [file for file in (SettingsFile(root, agent) for agent in agents) if _is_sound(file)]
    if not files:
        return False
    warn("plain", text=f"\n{describe(hook, Catalogue())}")
    for file in files:
        warn("hook-adds", path=file.name)
        entries = json.dumps({"hooks": file.entries(name, hook, rule)}, indent=2, ensure_ascii=False)
        click.echo(printable(entries), err=True)
    if not agrees("hook-apply-ask", name=name):
        return False
    written = [file for file in files if _add(file, name, hook, rule)]
    if written:
        warn("hook-undo-how", name=name)
    return bool(written)


def remove(root: Path, name: str) -> bool:
    """Removes the hooks of that name, and returns whether there were any."""
    agents = dict.fromkeys(agent for agent, own, _ in hook_settings.named(root) if own == name)
    for file in (SettingsFile(root, agent) for agent in agents):
        try:
            file.remove(name)
        except OSError as error:
            raise CommandError("hook-not-removed", path=file.name, why=error.strerror or "") from None
        tell("hook-taken-out", name=name, path=file.name)
    return bool(agents)


def _is_sound(file: SettingsFile) -> bool:
    try:
        file.hooks()
    except CommandError as refusal:
        warn(refusal.key, **refusal.values)
        return False
    return True


def _add(file: SettingsFile, name: str, hook: Hook, rule: str) -> bool:
    try:
        file.add(file.entries(name, hook, rule))
    except CommandError as refusal:
        warn(refusal.key, **refusal.values)
    except OSError as error:
        warn("lessons-refused-fault", path=file.name, why=error.strerror or "")
    else:
        warn(f"hook-written-{file.agent}", path=file.name)
        return True
    return False
