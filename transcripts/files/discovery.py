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
    # Several have `|` between them. The same folders hold settings, keys and tool output, which stay shut.
    pattern: str

    def files(self) -> Iterator[Path]:
        # Most people use few agents, and looking for a folder costs far less than compiling its pattern.
        patterns = self.pattern.split("|") if os.path.isdir(self.folder) else ()  # noqa: PTH112
        return (path for one in patterns for path in sorted(self.folder.glob(one)) if path.is_file())


def usual_places(environ: Mapping[str, str], home: Path, platform: str = sys.platform) -> list[Place]:
    def folder(variable: str, default: Path) -> Path:
        return Path(os.path.expanduser(environ.get(variable) or default))  # noqa: PTH111 (never raises)

    def database(agent: str, variable: str) -> Place:
        usual = data / agent.lower()
        chosen = usual / environ.get(variable, "")  # a relative name counts from the usual folder
        if chosen.name and chosen != usual:
            return Place(agent, chosen.parent, chosen.name)
        return Place(agent, usual, f"{usual.name}*.db")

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
    cursor = dict.fromkeys((home / ".cursor", folder("CURSOR_DATA_DIR", home / ".cursor")))  # only its CLI's
    copilot_cli = folder("COPILOT_HOME", home / ".copilot") / "session-state"
    pi = folder("PI_CODING_AGENT_SESSION_DIR", folder("PI_CODING_AGENT_DIR", home / ".pi/agent") / "sessions")
    qwen = folder("QWEN_RUNTIME_DIR", folder("QWEN_HOME", home / ".qwen"))
    copilot = [editors / name / "User" for name in ("Code", "Code - Insiders")]
    return [
        *(Place("Claude Code", root / "projects", "**/*.jsonl") for root in claude),
        Place("Claude Code", claude[0], "history.jsonl"),
        Place("Codex", codex / "sessions", "**/*.json*"),
        Place("Codex", codex / "archived_sessions", "**/*.json*"),
        *(Place("Cursor", root / "projects", "*/agent-transcripts/**/*.*") for root in cursor),
        Place("Cursor", editors / "Cursor" / "User" / "globalStorage", "state.vscdb"),
        Place("Gemini CLI", folder("GEMINI_CLI_HOME", home) / ".gemini" / "tmp", "*/chats/**/*.json*"),
        *(Place("Copilot Chat", user / "workspaceStorage", "*/chatSessions/*.json*") for user in copilot),
        *(
            Place("Copilot Chat", user / "globalStorage", "emptyWindowChatSessions/*.json*")
            for user in copilot
        ),
        Place("Copilot CLI", copilot_cli, "*/events.jsonl|*.jsonl"),  # the second in early releases
        database("OpenCode", "OPENCODE_DB"),
        database("Kilo", "KILO_DB"),
        Place("Cline", folder("CLINE_SESSION_DATA_DIR", cline / "sessions"), "*/*.messages.json"),
        *_extension_places(editors, home),
        Place("Pi", pi, "*/*.jsonl|*.jsonl"),  # a chosen folder has none for each project
        Place(
            "Antigravity", home / ".gemini", "antigravity*/brain/*/.system_generated/logs/transcript.jsonl"
        ),
        Place("Qwen Code", qwen / "projects", "*/chats/*.jsonl"),
        Place("Kiro", folder("KIRO_HOME", home / ".kiro") / "sessions" / "cli", "*.jsonl"),
        Place("Droid", folder("FACTORY_HOME_OVERRIDE", home) / ".factory" / "sessions", "**/*.jsonl"),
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
    upwards = [folder, *folder.parents]
    top = next((level for level, each in enumerate(upwards) if os.path.lexists(each / ".git")), 0)
    # SpecStory writes into the folder that the editor has open, which may be any up to the checkout's top.
    opened = [folder, *(each for each in upwards[1 : top + 1] if os.path.lexists(each / ".specstory"))]
    return [
        *(Place("SpecStory", each / ".specstory" / "history", "*.md") for each in opened),
        Place("Aider", upwards[top], ".aider.chat.history.md"),
    ]
