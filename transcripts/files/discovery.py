"""Where each agent keeps its logs."""

import os
import sys
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path

from msgspec import Struct

_EDITORS = ("Code", "Code - Insiders", "VSCodium", "Cursor", "Windsurf")
_REMOTE_EDITORS = (".vscode-server", ".cursor-server")  # over SSH, in WSL or in a container
_EXTENSIONS = {
    "Cline": "saoudrizwan.claude-dev",
    "Roo Code": "rooveterinaryinc.roo-cline",
    "Kilo": "kilocode.kilo-code",
}


class Place(Struct, frozen=True):
    """A folder in which one agent keeps its logs."""

    agent: str
    folder: Path
    pattern: str  # the same folders hold settings, keys and tool output, which are not opened

    def files(self) -> Iterator[Path]:
        # Most people use few agents, and looking for a folder costs far less than compiling its pattern.
        found = self.folder.glob(self.pattern) if os.path.isdir(self.folder) else ()  # noqa: PTH112
        return (path for path in sorted(found) if path.is_file())


def usual_places(environ: Mapping[str, str], home: Path, platform: str = sys.platform) -> list[Place]:
    def folder(variable: str, default: Path) -> Path:
        return Path(environ.get(variable) or default)

    config = folder("XDG_CONFIG_HOME", home / ".config")
    if platform == "darwin":
        editors = home / "Library" / "Application Support"
    elif platform == "win32":
        editors = folder("APPDATA", home / "AppData" / "Roaming")
    else:
        editors = config
    if chosen := environ.get("CLAUDE_CONFIG_DIR"):
        claude = [Path(chosen)]
    else:
        claude = [home / ".claude", config / "claude"]  # the second was used by some 1.0 releases
    codex = folder("CODEX_HOME", home / ".codex")
    data = folder("XDG_DATA_HOME", home / ".local" / "share")  # these agents use it on every system
    cline = folder("CLINE_DATA_DIR", folder("CLINE_DIR", home / ".cline") / "data")
    copilot = [editors / name / "User" for name in ("Code", "Code - Insiders")]
    return [
        *(Place("Claude Code", root / "projects", "**/*.jsonl") for root in claude),
        Place("Claude Code", claude[0], "history.jsonl"),
        Place("Codex", codex / "sessions", "**/*.json*"),
        Place("Codex", codex / "archived_sessions", "**/*.json*"),
        Place("Cursor", home / ".cursor" / "projects", "*/agent-transcripts/**/*.*"),
        Place("Cursor", editors / "Cursor" / "User" / "globalStorage", "state.vscdb"),
        Place("Gemini CLI", folder("GEMINI_CLI_HOME", home) / ".gemini" / "tmp", "*/chats/**/*.json*"),
        *(Place("Copilot Chat", user / "workspaceStorage", "*/chatSessions/*.json*") for user in copilot),
        *(
            Place("Copilot Chat", user / "globalStorage", "emptyWindowChatSessions/*.json*")
            for user in copilot
        ),
        Place("Copilot CLI", folder("COPILOT_HOME", home / ".copilot") / "session-state", "*/events.jsonl"),
        Place("OpenCode", data / "opencode", "opencode*.db"),
        Place("Kilo", data / "kilo", "kilo*.db"),
        Place("Cline", cline / "sessions", "*/*.messages.json"),
        *_extension_places(editors, home),
        Place("Pi", folder("PI_CODING_AGENT_DIR", home / ".pi" / "agent") / "sessions", "*/*.jsonl"),
        Place(
            "Antigravity", home / ".gemini", "antigravity*/brain/*/.system_generated/logs/transcript.jsonl"
        ),
        Place("Qwen Code", home / ".qwen" / "projects", "*/chats/*.jsonl"),
        Place("Kiro", home / ".kiro" / "sessions" / "cli", "*.jsonl"),
        Place("Droid", home / ".factory" / "sessions", "**/*.jsonl"),
        Place("Amp", data / "amp" / "threads", "*.json"),
        Place("Windsurf", home / ".windsurf" / "transcripts", "*.jsonl"),
    ]


def _extension_places(editors: Path, home: Path) -> Iterator[Place]:
    """Yields the places of the extensions that are installed."""
    roots = [f"{editors}/{name}" for name in _EDITORS] + [f"{home}/{name}/data" for name in _REMOTE_EDITORS]
    for root, (agent, extension) in product(roots, _EXTENSIONS.items()):
        tasks = f"{root}/User/globalStorage/{extension}/tasks"
        if os.path.isdir(tasks):  # noqa: PTH112 (never raises)
            yield Place(agent, Path(tasks), "*/ui_messages.json")


def project_places(folder: Path) -> list[Place]:
    """Returns the places of the logs that lie in a project. None of them can be found from home."""
    checkouts = (each for each in (folder, *folder.parents) if os.path.lexists(each / ".git"))
    return [
        Place("SpecStory", folder / ".specstory" / "history", "*.md"),
        Place("Aider", next(checkouts, folder), ".aider.chat.history.md"),
    ]
