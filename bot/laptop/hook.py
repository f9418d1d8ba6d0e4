"""Puts the advice hook into Claude Code's settings, and takes it out again. All else there is kept."""

import json
import os
import platform
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.errors import CommandError
from bot.laptop.state import Advice, Agent
from storage.disk import write_private

_MODULE = "bot.laptop.advice"

Settings = dict[str, Any]


def install(agent: Agent) -> Path:
    """Adds the hook, after backing the settings file up. Returns that file."""
    path = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude").absolute() / "settings.json"
    if agent.hook not in (None, str(path)):
        uninstall(agent)
    existed = path.exists()
    before = path.read_bytes() if existed else b"{}"
    settings = _parsed(before, path)
    if not _remove(settings):
        agent.hook_made_file = not existed
        if existed:
            write_private(_backup(path), before)
    _add(settings)
    path.parent.mkdir(parents=True, exist_ok=True)
    _write(path, _as_json(settings))
    agent.hook = str(path)
    return path


def refresh(agent: Agent) -> None:
    """Points an installed hook at this Python, so that it outlives the install that added it."""
    if not is_installed(agent):
        return
    path = Path(agent.hook or "")
    with suppress(CommandError):  # Claude Code runs no hook from a file that does not parse
        settings = _parsed(path.read_bytes(), path)
        if json.dumps(_command()["command"]) not in json.dumps(settings) and _remove(settings):
            _add(settings)
            _write(path, _as_json(settings))


def _add(settings: Settings) -> None:
    ours = {"type": "command", **_command(), "timeout": 5}
    settings.setdefault("hooks", {}).setdefault("SessionStart", []).append(
        {"matcher": "startup", "hooks": [ours]}
    )


def _command() -> Settings:
    # With -P, a package named `bot` in the project is not run.
    program, *arguments = [Path(sys.executable).as_posix(), "-P", "-m", _MODULE, Advice.path().as_posix()]
    if platform.system() == "Windows":
        # With `args`, Claude Code uses no shell, which there may be Git Bash or PowerShell.
        return {"command": program, "args": arguments}
    # Through the shell, so that a Retrocoach that has been removed fails no session.
    return {"command": f"{shlex.join([program, *arguments])} 2>/dev/null || true"}


def uninstall(agent: Agent) -> None:
    if agent.hook and (path := Path(agent.hook)).exists():
        settings, backup = _parsed(path.read_bytes(), path), _backup(path)
        if _remove(settings):
            before = backup.read_bytes() if backup.exists() else None
            if before is not None and _tidied(_parsed(before, backup)) == _tidied(settings):
                _write(path, before)  # nothing else has changed, so even the layout comes back
                backup.unlink()
            elif agent.hook_made_file and not _tidied(settings):
                path.unlink()
            else:
                _write(path, _as_json(_tidied(settings)))
    agent.hook, agent.hook_made_file = None, False


def is_installed(agent: Agent) -> bool:
    path = Path(agent.hook or "")
    return path.is_file() and _MODULE.encode() in path.read_bytes()


def _parsed(data: bytes, path: Path) -> Settings:
    try:
        settings: Settings = json.loads(data.strip() or b"{}")
        groups = settings.get("hooks", {}).get("SessionStart", [])
        if isinstance(groups, list) and all(isinstance(group.get("hooks", []), list) for group in groups):
            return settings
    except (ValueError, AttributeError):
        pass
    raise CommandError("hook-settings-unreadable", path=str(path))


def _remove(settings: Settings) -> bool:
    """Takes the hook out of the settings, and returns whether it was there."""
    groups, found = settings.get("hooks", {}).get("SessionStart", []), False
    for group in list(groups):
        others = [hook for hook in group.get("hooks", []) if _MODULE not in str(hook)]
        if others != group.get("hooks", []):
            found, group["hooks"] = True, others
            if not others:
                groups.remove(group)
    return found


def _tidied(settings: Settings) -> Settings:
    """Returns the settings without the empty containers that only our hook needed."""
    hooks = {
        event: groups
        for event, groups in settings.get("hooks", {}).items()
        if groups or event != "SessionStart"
    }
    if hooks:
        return settings | {"hooks": hooks}
    return {key: value for key, value in settings.items() if key != "hooks"}


def _backup(path: Path) -> Path:
    return path.with_name(f"{path.name}.before-retrocoach")


def _as_json(settings: Settings) -> bytes:
    return json.dumps(settings, indent=2, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def _write(path: Path, data: bytes) -> None:
    """Writes the file. A link into someone's dotfiles stays a link, and the file keeps its mode."""
    target = path.resolve()
    mode = target.stat().st_mode if target.exists() else 0o600
    write_private(target, data)
    target.chmod(mode)
