"""A session's project and period."""

import os
from datetime import timedelta

import pytest

from tests.support.log_formats import SCRUBBER, START, Claude, causes, only, read, samples
from transcripts.extract import encode
from transcripts.reading import read_paths
from transcripts.selection import Selection, select

DAY = timedelta(days=1)


@pytest.mark.parametrize(
    ("cwd", "project"),
    [
        ("C:\\Users\\kim\\garden", "garden"),
        ("/Users/kim", "home"),
        ("C:\\Users\\kim", "home"),
        ("/srv/garden/.claude/worktrees/try-1", "garden"),
        ("/home/kim/.cursor/worktrees/garden/abc", "garden"),
        ("/home/kim/.codex/worktrees/1f2e/garden/beds", "garden"),
        ("C:\\Users\\kim\\.claude-worktrees\\garden\\calm-owl", "garden"),
        ("/home/kim/.worktrees/garden/fix", "garden"),
        ("/home/kim/code/garden/.worktrees/fix/beds", "garden"),
        ("/home/kim/code/garden/.newtool/worktrees/fix", "garden"),
        ("/home/kim/code/garden.worktrees/fix", "garden"),
        ("/home/kim/.newtool/newtool-worktrees/garden/fix", "garden"),
        ("/home/kim/.maker/newtool/worktrees/garden/fix", "garden"),
        ("/srv/worktrees/gitlab.example.dev/club/garden/fix", "garden"),
        ("/home/kim/.dotfiles/.worktrees/fix", ".dotfiles"),
        ("/home/kim/code/worktrees", "worktrees"),
        ("/home/kim/.claude/worktrees/fix", "home"),
    ],
)
def test_the_project_is_the_folders_name_or_its_repositorys_and_never_the_login(cwd, project):
    assert only(Claude(cwd=cwd).user("go")).project == project


@pytest.mark.parametrize("git", ["garden/.git", "garden/.bare", "garden.git"])
def test_a_worktree_of_any_name_is_traced_by_gits_files_but_not_for_an_upload(tmp_path, git):
    (own := tmp_path / git / "worktrees" / "fix").mkdir(parents=True)
    (own / "commondir").write_text("../..")
    (worktree := tmp_path / "fix").mkdir()
    (worktree / ".git").write_text(f"gitdir: {own}")
    log = Claude(cwd=str(worktree)).user("go")
    (path := tmp_path / "log.jsonl").write_bytes(bytes(log))
    assert read_paths([path], Selection(), SCRUBBER).sessions[0].project == "garden"
    assert only(log).project == "fix"


def test_an_undated_log_lies_in_the_period_in_which_it_was_written(tmp_path):
    (path := tmp_path / "screen.txt").write_bytes(samples()["scrollback"])
    os.utime(path, (START.timestamp(),) * 2)
    periods = [Selection(START + n * DAY, START + (n + 1) * DAY) for n in (-1, 0, 1)]
    assert [len(read_paths([path], period, SCRUBBER).sessions) for period in periods] == [0, 1, 0]
    uploaded = read(encode(read_paths([path], Selection(), SCRUBBER))).sessions
    assert [len(select(uploaded, period)) for period in periods] == [0, 1, 0]


def test_a_log_without_prompts_is_named_only_if_the_agent_worked_in_the_period(tmp_path):
    (tmp_path / "idle").write_bytes(bytes(Claude("idle").user("<bash-input>ls</bash-input>")))
    (tmp_path / "odd").write_bytes(bytes(Claude("odd").says("Done.")))
    assert [cause for _, cause in causes(read_paths([tmp_path], Selection(), SCRUBBER))] == ["no_prompts"]
    assert causes(read_paths([tmp_path], Selection(until=START), SCRUBBER)) == []
