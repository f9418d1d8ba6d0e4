"""How each agent is pointed at a loopback model, and what it calls its tools."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.real_agents.model import Call

_KEY = "dummy-key"
_MODEL = "claude-sonnet-4-5"  # for agents that ask for a name


@dataclass(frozen=True)
class Agent:
    name: str  # as in an extract
    package: str
    program: str
    # Takes the home folder, the project and the model's URL. Writes settings, and returns variables.
    configure: Callable[[Path, Path, str], dict[str, str]]
    arguments: tuple[str, ...]  # with which it asks for no permission
    ready: str  # on the screen once it takes a prompt
    shell: Callable[[str], Call]
    write: Callable[[Path, str], Call]
    stop_keys: tuple[str, ...] = ("Escape",)
    logs_escapes: bool = True  # the commands that are run with `!`
    after_escape: tuple[str, ...] = ()  # the keys that leave its shell mode


def save(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")


def _claude_code(home: Path, project: Path, url: str) -> dict[str, str]:
    state = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": [_KEY], "rejected": []},
        "projects": {str(project): {"hasTrustDialogAccepted": True}},
    }
    save(home / ".claude.json", state)
    quiet = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}
    return {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": _KEY, **quiet}


def _codex(home: Path, project: Path, url: str) -> dict[str, str]:
    settings = f"""
        model_provider = "scripted"
        model_providers.scripted = {{name = "scripted", base_url = "{url}/v1", env_key = "SCRIPTED_KEY"}}
        check_for_update_on_startup = false
        analytics.enabled = false
        projects."{project}".trust_level = "trusted"
    """
    save(home / ".codex" / "config.toml", settings)
    return {"SCRIPTED_KEY": _KEY}


def codex_call(tool: str, argument: object) -> Call:
    return Call("exec", f"text(await tools.{tool}({json.dumps(argument)}));")


def _gemini_cli(home: Path, project: Path, url: str) -> dict[str, str]:
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False},
    }
    save(home / ".gemini" / "settings.json", settings)
    save(home / ".gemini" / "trustedFolders.json", {str(project): "TRUST_FOLDER"})
    return {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": _KEY}


def _opencode(home: Path, project: Path, url: str) -> dict[str, str]:
    provider = {"anthropic": {"options": {"baseURL": f"{url}/v1", "apiKey": _KEY}}}
    save(home / ".config/opencode/opencode.json", {"provider": provider, "enabled_providers": ["anthropic"]})
    return {"OPENCODE_DISABLE_MODELS_FETCH": "1", "OPENCODE_DISABLE_AUTOUPDATE": "1"}


def _qwen_code(home: Path, project: Path, url: str) -> dict[str, str]:
    settings = {"security": {"auth": {"selectedType": "anthropic"}}, "general": {"enableAutoUpdate": False}}
    save(home / ".qwen" / "settings.json", settings)
    return {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": _KEY, "ANTHROPIC_MODEL": _MODEL}


def _pi(home: Path, project: Path, url: str) -> dict[str, str]:
    save(home / ".pi/agent/models.json", {"providers": {"anthropic": {"baseUrl": url}}})
    return {"ANTHROPIC_API_KEY": _KEY, "PI_OFFLINE": "1"}


def _copilot_cli(home: Path, project: Path, url: str) -> dict[str, str]:
    save(home / ".copilot" / "config.json", {"trustedFolders": [str(project)], "banner": "never"})
    provider = {"TYPE": "anthropic", "BASE_URL": url, "API_KEY": _KEY}
    variables = {f"COPILOT_PROVIDER_{name}": value for name, value in provider.items()}
    return variables | {"COPILOT_MODEL": _MODEL, "COPILOT_OFFLINE": "true"}


AGENTS = {
    agent.name: agent
    for agent in (
        Agent(
            "claude-code",
            "@anthropic-ai/claude-code",
            "claude",
            _claude_code,
            ("--permission-mode", "acceptEdits", "--allowedTools", "Bash"),
            ready="accept edits on",
            shell=lambda command: Call("Bash", {"command": command}),
            write=lambda path, text: Call("Write", {"file_path": str(path), "content": text}),
        ),
        Agent(
            "codex",
            "@openai/codex",
            "codex",
            _codex,
            ("--ask-for-approval", "never", "--sandbox", "danger-full-access"),
            ready="OpenAI Codex",
            shell=lambda command: codex_call("exec_command", {"cmd": command}),
            write=lambda path, text: codex_call(
                "apply_patch", f"*** Begin Patch\n*** Add File: {path}\n+{text}\n*** End Patch"
            ),
        ),
        Agent(
            "gemini-cli",
            "@google/gemini-cli",
            "gemini",
            _gemini_cli,
            ("--yolo", "--model", "flash"),
            ready="Type your message",
            shell=lambda command: Call("run_shell_command", {"command": command}),
            write=lambda path, text: Call("write_file", {"file_path": str(path), "content": text}),
            after_escape=("Escape",),
        ),
        Agent(
            "opencode",
            "opencode-ai",
            "opencode",
            _opencode,
            (),
            ready="Ask anything",
            shell=lambda command: Call("bash", {"command": command, "description": "Run it"}),
            write=lambda path, text: Call("write", {"filePath": str(path), "content": text}),
            stop_keys=("Escape", "Escape"),
        ),
        Agent(
            "qwen-code",
            "@qwen-code/qwen-code",
            "qwen",
            _qwen_code,
            ("--yolo",),
            ready="Type your message",
            shell=lambda command: Call("run_shell_command", {"command": command, "is_background": False}),
            write=lambda path, text: Call("write_file", {"file_path": str(path), "content": text}),
            stop_keys=(),  # it declines to run `sleep`, so there is nothing to stop
            logs_escapes=False,
        ),
        Agent(
            "pi",
            "@mariozechner/pi-coding-agent",
            "pi",
            _pi,
            (),
            ready="~/garden",
            shell=lambda command: Call("bash", {"command": command}),
            write=lambda path, text: Call("write", {"path": str(path), "content": text}),
        ),
        Agent(
            "copilot-cli",
            "@github/copilot",
            "copilot",
            _copilot_cli,
            ("--allow-all-tools",),
            ready="commands",
            shell=lambda command: Call("bash", {"command": command, "description": "Run it"}),
            write=lambda path, text: Call("create", {"path": str(path), "file_text": text}),
            stop_keys=("C-c",),
        ),
    )
}
