"""Tells whether a path or a task that a rule names is gone from a repository. In doubt, it is not."""

import re
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from bot.local.repository import text_of
from coach.lessons.paths import UNREAD

_PATH = re.compile(r"(?:\./)?((?:\.?\w[\w.-]*/)+(?:\w[\w.-]*\.\w+)?)")
_TASK = re.compile(r"(make|just|(?:npm|pnpm|yarn|bun) run) (\w[\w:-]*)")
_TASK_FILES = {"make": ("makefile", "gnumakefile"), "just": ("justfile", ".justfile")}
_TAKES_OTHER_TASKS = re.compile(r"^(?:-?include|import|mod)\b|^[^\s#]*[%$][^\n=]*:", re.MULTILINE)
_TIMEOUT_SECONDS = 20


@dataclass
class Repository:
    root: Path

    def has_lost(self, guide: str, name: str) -> bool:
        if task := _TASK.fullmatch(name):
            return self._lacks_task(_TASK_FILES.get(task[1], ("package.json",)), task[2])
        if not (path := _PATH.fullmatch(name)):
            return False
        folders = (self.root, (self.root / guide).parent)
        if any((folder / path[1]).exists() for folder in folders):
            return False
        # A rule may give only the end of a path, or one that is made by a build.
        if any(f"/{path[1]}" in f"/{file}" for file in self._files) or self._git("check-ignore", path[1]):
            return False
        top = path[1].partition("/")[0]
        is_ours = top != ".git" and any((folder / top).is_dir() for folder in folders)
        return is_ours or bool(self._git("log", "-1", "--format=%h", "--", path[1]))

    def _lacks_task(self, file_names: tuple[str, ...], task: str) -> bool:
        known = {*self._files, *(path.name for path in self.root.iterdir())}
        texts = [
            text_of(self.root / file) for file in known if PurePosixPath(file).name.lower() in file_names
        ]
        is_named = re.compile(rf"(?<![\w:-]){re.escape(task)}(?![\w-])")
        return bool(texts) and not any(
            text == UNREAD or is_named.search(text) or _TAKES_OTHER_TASKS.search(text) for text in texts
        )

    @cached_property
    def _files(self) -> list[str]:
        return self._git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")

    def _git(self, *arguments: str) -> str:
        """Returns git's output, or nothing where there is no git or no repository."""
        try:
            command = ["git", "-C", str(self.root), *arguments]
            done = subprocess.run(command, capture_output=True, timeout=_TIMEOUT_SECONDS, check=False)
        except (OSError, subprocess.TimeoutExpired):
            return ""
        return done.stdout.decode(errors="surrogateescape")
