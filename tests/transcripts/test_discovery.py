"""Where each agent keeps its logs, on each operating system."""

import pytest

from bot.laptop.scheduled import VARIABLES
from tests.support import more_agents as logs
from tests.support.extract_command import save, typed
from tests.support.log_formats import samples, specstory
from transcripts.files.discovery import usual_places


@pytest.mark.parametrize(
    ("platform", "environ", "path"),
    [
        ("linux", {}, ".claude/projects/p/s/subagents/a.jsonl"),
        ("linux", {"CLAUDE_CONFIG_DIR": "c"}, "c/projects/p/s.jsonl"),
        ("linux", {"CODEX_HOME": "x"}, "x/sessions/2026/03/02/rollout-1.jsonl.zst"),
        ("linux", {}, ".codex/archived_sessions/rollout-1.jsonl"),
        ("linux", {"GEMINI_CLI_HOME": "g"}, "g/.gemini/tmp/p/chats/s.json"),
        ("linux", {}, ".cursor/projects/p/agent-transcripts/s/s.jsonl"),
        ("linux", {"XDG_CONFIG_HOME": "c"}, "c/Cursor/User/globalStorage/state.vscdb"),
        ("darwin", {}, "Library/Application Support/Code/User/workspaceStorage/w/chatSessions/s.jsonl"),
        ("win32", {"APPDATA": "r"}, "r/Cursor/User/globalStorage/state.vscdb"),
    ],
)
def test_logs_are_found_where_each_agent_keeps_them(home, platform, environ, path):
    for other in (
        ".codex/history.jsonl",
        ".codex/auth.json",
        ".claude/projects/p/s/tool-results/x.txt",
        path,
    ):
        save(home / other, b"")
    places = usual_places({name: str(home / value) for name, value in environ.items()}, home, platform)
    assert [file for place in places for file in place.files()] == [home / path]


@pytest.mark.parametrize(
    ("environ", "path", "log"),
    [
        ({"QWEN_HOME": "~/q"}, "q/projects/p/chats/s.jsonl", logs.qwen),
        ({"QWEN_HOME": "~/q", "QWEN_RUNTIME_DIR": "HOME/r"}, "r/projects/p/chats/s.jsonl", logs.qwen),
        ({"PI_CODING_AGENT_SESSION_DIR": "HOME/p"}, "p/s.jsonl", logs.pi),
        ({"OPENCODE_DB": "HOME/o/work.db"}, "o/work.db", logs.opencode_database),
        ({"OPENCODE_DB": "work.db"}, ".local/share/opencode/work.db", logs.opencode_database),
        ({"KILO_DB": "work.db"}, ".local/share/kilo/work.db", logs.opencode_database),
        ({"CLINE_SESSION_DATA_DIR": "HOME/c"}, "c/s/s.messages.json", logs.cline),
        ({"KIRO_HOME": "HOME/k"}, "k/sessions/cli/s.jsonl", logs.kiro),
        ({"FACTORY_HOME_OVERRIDE": "HOME/f"}, "f/.factory/sessions/p/s.jsonl", logs.droid),
        (
            {"CURSOR_DATA_DIR": "HOME/c"},
            "c/projects/p/agent-transcripts/s/s.jsonl",
            lambda: samples(first=logs.FIRST)["cursor"],
        ),
        ({}, ".copilot/session-state/s.jsonl", logs.copilot_cli),
    ],
)
def test_a_log_is_read_from_where_its_agent_was_told_to_keep_it(home, monkeypatch, environ, path, log):
    save(home / path, log())
    for name, value in environ.items():
        monkeypatch.setenv(name, value.replace("HOME", str(home)))
    assert typed("--all")[0] == logs.FIRST


def test_the_timer_keeps_every_variable_that_moves_a_folder(home):
    asked = set()

    class Watched(dict):
        def get(self, name, default=None):
            asked.add(name)
            return default

    usual_places(Watched(), home, "win32")
    assert {"QWEN_HOME", "OPENCODE_DB"} < asked <= set(VARIABLES)


def test_specstory_is_found_in_each_folder_up_to_the_checkouts_top(home, monkeypatch):
    for folder, prompt in (("", "outside"), ("garden", "dig"), ("garden/pump", "prime")):
        log = specstory(("User", prompt), ("Agent", "ok")).replace("Session 0", f"Session {prompt}")
        save(home / folder / ".specstory/history/a.md", log.encode())
    save(home / "garden/.git/HEAD", b"")
    monkeypatch.chdir(save(home / "garden/pump/src/a.py", b"").parent)
    assert sorted(typed("--all")) == ["dig", "prime"]
