"""Puts lessons' hooks into a repository's agent settings, and takes them out. All else there is kept."""

import hashlib
import json
import os
import platform
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from bot.errors import CommandError
from bot.local.files import device_folder, make_device_folder
from coach.lessons.hooks import Hook
from storage.disk import write_private
from transcripts.controls import printable

FILES = {"claude-code": ".claude/settings.local.json", "codex": ".codex/hooks.json"}
_EDIT_TOOLS = {"claude-code": "Edit|Write|MultiEdit|NotebookEdit", "codex": "apply_patch"}
_MODULE = "bot.local.hook_runner"
_MAX_RULE_LENGTH = 300
_TIMEOUT_SECONDS = 20

Json = dict[str, Any]


@dataclass(frozen=True)
class SettingsFile:
    """One agent's settings in one repository. Its methods raise CommandError for a file that is not sound."""

    root: Path
    agent: str

    @property
    def name(self) -> str:
        return FILES[self.agent]

    @property
    def path(self) -> Path:
        return self.root.resolve() / self.name

    def hooks(self) -> list[tuple[str, Hook]]:
        """Returns those of ours that it holds, with their names."""
        groups = (
            group for groups in self._parsed(self._read()).get("hooks", {}).values() for group in groups
        )
        found = (_ours(handler) for group in groups for handler in group.get("hooks", []))
        return list(dict.fromkeys(filter(None, found)))

    def entries(self, name: str, hook: Hook, rule: str) -> Json:
        """Returns all that `add` would put under "hooks"."""
        # Not every shell reads a backslash or a quote in single quotes alike, and agents expand `${...}`.
        rule = " ".join(re.sub(r"[\\$]", "", printable(rule)).replace("'", "’").split())[:_MAX_RULE_LENGTH]
        # With -P, a package named `bot` in the project is not run.
        words = [Path(sys.executable).as_posix(), "-P", "-m", _MODULE, name, hook.template, hook.value, rule]
        # With `args`, Claude Code uses no shell, which on Windows may be Git Bash or PowerShell.
        command = (
            {"command": words[0], "args": words[1:]} if _is_windows() else {"command": shlex.join(words)}
        )
        handlers = {"hooks": [{"type": "command", **command, "timeout": _TIMEOUT_SECONDS}]}
        edits = _EDIT_TOOLS[self.agent]
        entries: Json = {"PreToolUse": [{"matcher": edits if hook.is_on_edits else "Bash", **handlers}]}
        if hook.is_reminder:
            entries["PostToolUse"] = [{"matcher": edits, **handlers}]
        if hook.template == "run_before_done":
            entries["Stop"] = [handlers]
        return entries

    def add(self, entries: Json) -> None:
        before = self._read()
        settings = self._parsed(before)
        if not self.hooks():
            self._copy.unlink(missing_ok=True)
            if before is not None:
                make_device_folder()
                write_private(self._copy, before)
        for event, groups in entries.items():
            settings.setdefault("hooks", {}).setdefault(event, []).extend(groups)
        self._write(_as_json(settings, like=before))

    def remove(self, name: str) -> bool:
        """Takes out the hooks of that name, and returns whether there were any."""
        if all(own != name for own, _ in self.hooks()):
            return False
        before = self._read()
        settings = _without(self._parsed(before), name)
        first = self._copy.read_bytes() if self._copy.exists() else None
        if first is not None and _without(self._parsed(first), name) == settings:
            self._write(first)  # nothing else has changed, so even the layout comes back
        elif settings:
            self._write(_as_json(settings, like=before))
        else:
            self.path.unlink()
        if not self.hooks():
            self._copy.unlink(missing_ok=True)
        return True

    @property
    def _copy(self) -> Path:
        """The file as it was before our first hook. It is kept out of the repository: it may hold keys."""
        return device_folder() / f"settings-{hashlib.sha256(os.fsencode(self.path)).hexdigest()[:16]}.json"

    def _read(self) -> bytes | None:
        if Path(os.path.realpath(self.path)) != self.path:
            raise CommandError("lessons-refused-outside", path=self.name)
        try:
            return self.path.read_bytes() if self.path.exists() else None
        except OSError:
            raise CommandError("hook-file-unreadable", path=self.name) from None

    def _parsed(self, data: bytes | None) -> Json:
        try:
            settings: Json = json.loads((data or b"").strip() or b"{}")
            msgspec.convert(settings, _Shape)
        except (ValueError, msgspec.ValidationError):
            raise CommandError("hook-file-unreadable", path=self.name) from None
        return settings

    def _write(self, data: bytes) -> None:
        mode = self.path.stat().st_mode if self.path.exists() else 0o644
        self.path.parent.mkdir(exist_ok=True)
        write_private(self.path, data)
        self.path.chmod(mode)


class _Group(msgspec.Struct):
    hooks: list[Json] = []


class _Shape(msgspec.Struct):
    hooks: dict[str, list[_Group]] = {}


def usable_agents() -> list[str]:
    """On Windows, Codex has no way to start a hook without a shell."""
    return ["claude-code"] if _is_windows() else list(FILES)


def installed(root: Path) -> dict[str, list[Hook]]:
    """Returns the repository's hooks of ours, for each agent that can have them here."""
    hooks: dict[str, list[Hook]] = {agent: [] for agent in usable_agents()}
    for agent, _, hook in named(root):
        hooks[agent].append(hook)
    return hooks


def named(root: Path) -> Iterator[tuple[str, str, Hook]]:
    """Yields the agent, the name and the hook of each. A file that cannot be read has none."""
    for agent in usable_agents():
        with suppress(CommandError):
            yield from ((agent, name, hook) for name, hook in SettingsFile(root, agent).hooks())


def _is_windows() -> bool:
    return platform.system() == "Windows"


def _ours(handler: Json) -> tuple[str, Hook] | None:
    with suppress(ValueError, TypeError, msgspec.ValidationError):
        words = [*shlex.split(str(handler.get("command"))), *handler.get("args", [])]
        name, template, value = words[words.index(_MODULE) + 1 :][:3]
        return name, msgspec.convert({"template": template, "value": value}, Hook)
    return None


def _without(settings: Json, name: str) -> Json:
    """Returns the settings without that hook, and without the containers that are then empty."""

    def others(group: Json) -> list[Json]:
        return [each for each in group.get("hooks", []) if (_ours(each) or ("",))[0] != name]

    events = {
        event: [group | {"hooks": others(group)} for group in groups if others(group)]
        for event, groups in settings.get("hooks", {}).items()
    }
    kept = settings | {"hooks": {event: groups for event, groups in events.items() if groups}}
    return {key: value for key, value in kept.items() if value or key != "hooks"}


def _as_json(settings: Json, like: bytes | None) -> bytes:
    indent = re.search(rb"\n([ \t]+)", like or b"")
    text = json.dumps(settings, indent=indent[1].decode() if indent else 2, ensure_ascii=False)
    return text.encode(errors="backslashreplace") + b"\n"
