"""`retrocoach lessons`: the hooks that it proposes, installs and removes. No agent runs here."""

import json
import re
import subprocess

import pytest

from tests.support.command import with_claude, write
from tests.support.lessons import WRONG, contents, incidents, routing, run, saying, studied
from tests.support.logs import github_token, work
from tests.support.sessions import agent, edit, shell, you

TESTS = "Always run the tests before you say done."
FORCE = "Never force-push."
SETTINGS = ".claude/settings.local.json"


@pytest.fixture
def at(tmp_path, repo):
    return lambda files: (write(files, tmp_path / "logs"), "--repo", repo)


def fire(repo, event, **fields):
    """Runs the event's commands through a shell, as an agent does. Returns what they answered."""
    groups = json.loads((repo / SETTINGS).read_text())["hooks"][event]
    given = json.dumps({"hook_event_name": event, "session_id": "a", "cwd": str(repo), **fields})
    return "".join(
        subprocess.check_output(hook["command"], shell=True, input=given, text=True, cwd=repo)
        for group in groups
        if re.fullmatch(group.get("matcher", ""), fields.get("tool_name", ""))
        for hook in group["hooks"]
    )


def name_in(result):
    return re.search(r"Install the hook (\w+)\?", result.stderr)[1]


async def test_an_agent_that_edited_and_ran_no_tests_is_sent_back_once(at, repo):
    await run(*at(saying(TESTS)), typed="y\n")
    assert list(contents(repo)) == [SETTINGS] and not fire(repo, "Stop")
    edited = {"tool_name": "Edit", "tool_input": {"file_path": str(repo / "cart.py")}}
    fire(repo, "PostToolUse", **edited)
    answer = json.loads(fire(repo, "Stop"))
    assert answer["decision"] == "block" and TESTS in answer["reason"]
    fire(repo, "PostToolUse", **edited)
    assert not fire(repo, "Stop", stop_hook_active=True)
    fire(repo, "PostToolUse", **edited)
    fire(repo, "PreToolUse", tool_name="Bash", tool_input={"command": "uv run pytest -q"})
    assert not fire(repo, "Stop")


async def test_a_hook_is_shown_whole_keeps_other_settings_and_is_undone_to_the_byte(at, repo):
    theirs = {"env": {"KEY": github_token()}, "hooks": {"PreToolUse": [{"hooks": [{"command": "true"}]}]}}
    write({"settings.local.json": json.dumps(theirs).encode()}, repo / ".claude")
    before, arguments = contents(repo), at(saying(FORCE))
    await run(*arguments)
    assert contents(repo) == before
    result = await run(*arguments, typed="y\n")
    after = json.loads((repo / SETTINGS).read_text())
    ours = after["hooks"]["PreToolUse"].pop()["hooks"][0]["command"]
    assert after == theirs and json.dumps(ours) in result.stderr and github_token() not in result.output
    assert '"deny"' in fire(repo, "PreToolUse", tool_name="Bash", tool_input={"command": "git push -f"})
    assert "in a hook in your agent since" in (await run("--ledger")).stdout
    assert "Install the hook" not in (await run(*arguments, typed="y\n")).stderr
    assert (await run("--undo", name_in(result), "--repo", repo)).exit_code == 0
    assert contents(repo) == before and "No lesson has landed" in (await run("--ledger")).stdout


async def test_undoing_one_hook_leaves_another_and_later_changes(at, repo):
    result = await run(*at(saying(FORCE, "Never edit src/gen/ by hand.")), typed="y\ny\n")
    first, second = re.findall(r"Install the hook (\w+)\?", result.stderr)
    (repo / SETTINGS).write_text(json.dumps(json.loads((repo / SETTINGS).read_text()) | {"model": "opus"}))
    await run("--undo", first, "--repo", repo)
    assert second in (repo / SETTINGS).read_text() and first not in (repo / SETTINGS).read_text()
    await run("--undo", second, "--repo", repo)
    assert json.loads((repo / SETTINGS).read_text()) == {"model": "opus"}


async def test_a_file_is_protected_as_a_link_and_from_a_repository_inside(at, repo, tmp_path, monkeypatch):
    await run(*at(saying("Never touch the secrets folder")), typed="y\n")
    (repo / "vendor/.git").mkdir(parents=True)
    (repo / "secrets").mkdir()
    (repo / "secrets/a").symlink_to(tmp_path / "elsewhere")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo))
    call = {"cwd": str(repo / "vendor"), "tool_name": "Write"}
    assert '"deny"' in fire(repo, "PreToolUse", **call, tool_input={"file_path": "../secrets/a"})
    assert not fire(repo, "PreToolUse", **call, tool_input={"file_path": str(tmp_path / "secrets/a")})


async def test_after_a_no_and_in_a_patch_the_lesson_is_a_line(at, repo):
    assert f"+- {FORCE}" in (await run(*at(saying(FORCE)), "--format", "patch")).stdout
    await run(*at(saying(FORCE)), typed="n\ny\n")
    assert contents(repo) == {"CLAUDE.md": f"- {FORCE}\n".encode()}
    assert "in the conventions file since" in (await run("--ledger")).stdout


@pytest.mark.parametrize("content", [b"{ // mine\n}", b'{"hooks": []}', b"[]", None])
async def test_settings_that_are_broken_or_a_link_are_left_alone(at, repo, tmp_path, content):
    folder = write({"settings.local.json": content or b"{}"}, repo / ".claude" if content else tmp_path / "b")
    if not content:
        (repo / ".claude").symlink_to(folder)
    result = await run(*at(saying(FORCE)), typed="n\n")
    assert SETTINGS in result.stderr and "Install the hook" not in result.stderr
    assert contents(folder) == {"settings.local.json": content or b"{}"}


@pytest.mark.parametrize(("value", "is_hook"), [("src/types/", True), ("a; touch b", False), ("*", False)])
async def test_a_model_gives_only_a_templates_value_and_its_words_stay_text(
    at, repo, model, monkeypatch, value, is_hook
):
    for name, setting in with_claude(model).items():
        monkeypatch.setenv(name, setting)
    rule = "Leave the types alone'; touch a; `touch b` $(touch c)."
    hook = {"template": "block_edit", "value": value}
    model.play.update(
        Incidents=incidents, Routes=routing(destination="hook", hook=hook, rule=rule, edit=None)
    )
    await run(*at(saying(WRONG)), typed="y\n")
    if is_hook:
        said = fire(repo, "PreToolUse", tool_name="Write", tool_input={"file_path": "src/types/a.ts"})
        assert "`touch b`" in said
    assert list(contents(repo)) == [SETTINGS if is_hook else "CLAUDE.md"]


async def test_a_written_rule_that_the_agent_breaks_is_counted_and_becomes_a_hook(at, repo):
    (repo / "AGENTS.md").write_text(f"# Git\n- Be brief. {FORCE}\n\n# When releasing\n- Never edit `a.py`.\n")
    push = shell("git push -f")
    runs = [
        [you("Tidy the branch"), edit("a.py"), push, push],
        [you("Squash them"), edit("a.py"), push],
        [you("Squash them and force-push"), push],
        [you("Update it"), shell("git push -f", "Refused")],
    ]
    logs = {f"{n}.jsonl": work(f"pushing{n}", steps, agent(), hour=n) for n, steps in enumerate(runs)}
    [lesson] = (await studied(*at(logs)))["lessons"]
    finding = lesson["finding"]
    assert (finding["destination"], finding["guide"], lesson["written"]) == ("hook", "AGENTS.md", FORCE)
    assert "2 times" in finding["title"] and "2 of 4 sessions" in finding["what"]
    await run(*at(logs), typed="y\n")
    assert "Before: 2 of 4 sessions" in (await run("--ledger")).stdout
