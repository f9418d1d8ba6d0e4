import random

import pytest

from bot.local import edits
from bot.local.repository import instruction_files
from coach.lessons.diffs import EditRefused, as_one_patch, make_change
from coach.lessons.finding import Edit, Finding, Lesson
from coach.lessons.guides import Guides
from tests.support.lessons import contents, git_apply
from tests.support.logs import github_token
from transcripts.scrub import Scrubber


@pytest.fixture(scope="module")
def scrubber(cache_dir):
    return Scrubber(cache_dir=cache_dir / "retrocoach")


def why_not(edit, files, scrubber):
    with pytest.raises(EditRefused) as refusal:
        make_change(edit, Guides(files, scrubber))
    return refusal.value.why


def test_git_makes_of_every_diff_the_file_that_we_would_write(repo, scrubber):
    chance, secret = random.Random(7), f"token: {github_token()}".encode()
    pool = [
        b"# Rules",
        b"",
        b"- one",
        b"- two ",
        b"prose",
        secret,
        b"caf\xe9",
        b"a\x0cb",
        b"\x1b[31mred",
        b"```",
    ]
    for number in range(300):
        ending = chance.choice([b"\n", b"\r\n"])
        lines = chance.sample(pool, chance.randint(0, 7))
        (repo / f"d{number}").mkdir()
        start = chance.choice([b"", b"", b"\xef\xbb\xbf"])
        (repo / f"d{number}/AGENTS.md").write_bytes(start + ending.join(lines) + chance.choice([ending, b""]))
    guides, worked = Guides(instruction_files(repo), scrubber), {}
    for path in [*guides.real, "CLAUDE.md", ".claude/skills/new/SKILL.md"]:
        anchor = chance.choice(["", "# Rules", "- one", "- two"])
        edit = Edit(path, "- new\n  rule", anchor, replaces=bool(anchor) and chance.random() < 0.3)
        try:
            worked[path] = make_change(edit, guides)
        except EditRefused as refusal:
            assert refusal.why in ("private", "bad_anchor")
    patch = "".join(each.change.diff for each in worked.values()).encode()
    assert len(worked) > 230
    assert github_token().encode() not in patch and b"\x1b" not in patch and b"_1]" not in patch
    git_apply(repo, patch)
    made = contents(repo)
    assert {p: made[p] for p in worked} == {
        p: w.after.encode(errors="surrogateescape") for p, w in worked.items()
    }


@pytest.mark.parametrize(
    "path",
    [
        "../CLAUDE.md",
        "a/../../CLAUDE.md",
        "/srv/CLAUDE.md",
        "C:/CLAUDE.md",
        "..\\CLAUDE.md",
        ".git/CLAUDE.md",
        ".git/hooks/pre-commit",
        ".claude/settings.json",
        ".claude/skills/../SKILL.md",
        "CLAUDE.md\n",
        "src/cart.py",
        "node_modules/x/CLAUDE.md",
        "~/.claude/CLAUDE.md",
        "",
    ],
)
def test_a_path_cannot_leave_the_repository_or_name_another_sort_of_file(path, scrubber):
    assert why_not(Edit(path, "- rule"), {}, scrubber) == "bad_path"


def test_a_link_is_neither_read_nor_written(repo, tmp_path, scrubber):
    (outside := tmp_path / "outside").mkdir()
    (outside / "CLAUDE.md").write_text("- theirs\n")
    (repo / "CLAUDE.md").symlink_to(outside / "CLAUDE.md")
    (repo / ".claude").symlink_to(outside)
    files = instruction_files(repo)
    assert "theirs" not in "".join(files.values())
    for path in ("CLAUDE.md", ".claude/skills/x/SKILL.md"):
        assert why_not(Edit(path, "- rule"), files, scrubber) == "bad_path"


def test_no_placeholder_secret_or_broken_yaml_is_written(scrubber):
    flow = {".github/workflows/ci.yml": "on: push\njobs:\n  test:\n    steps:\n      - run: make\n"}
    for text in ("- Ask [NAME_1] first", f"- Log in with {github_token()}"):
        assert why_not(Edit("CLAUDE.md", text), {}, scrubber) == "private"
    assert why_not(Edit(*flow, "     - run: lint", "- run: make"), flow, scrubber) == "bad_edit"
    assert why_not(Edit(*flow, "      - run: lint", "- run: gone"), flow, scrubber) == "bad_anchor"
    after = make_change(Edit(*flow, "      - run: lint", "- run: make"), Guides(flow, scrubber)).after
    assert after.endswith("      - run: make\n      - run: lint\n")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".github/workflows/ci.yml", "jobs:\n  lint:\n    steps: []"),
        (".github/workflows/ci.yml", "  test:\n    steps: []"),
        (".github/workflows/ci.yml", "lint:\n  steps: []"),
        (".github/workflows/new.yml", "Rule: run the linter"),
        (".pre-commit-config.yaml", "id: lint"),
    ],
)
def test_yaml_that_parses_and_would_still_be_refused_is_not_proposed(path, text, scrubber):
    flow = {".github/workflows/ci.yml": "on: push\njobs:\n  test:\n    steps: []\n"}
    assert why_not(Edit(path, text), flow, scrubber) == "bad_edit"


def test_two_lessons_with_one_line_write_it_once(scrubber):
    first, second = Edit("CLAUDE.md", "- Use pnpm"), Edit("CLAUDE.md", "- Use pnpm", "# Rules")
    patch, left_out = as_one_patch([first, second], Guides({"CLAUDE.md": "# Rules\n"}, scrubber))
    assert patch.count("+- Use pnpm") == 1 and left_out == [second]


@pytest.mark.parametrize(("meddle", "said"), [("edit", "has changed"), ("link", "is a link")])
def test_a_file_that_changes_while_they_think_is_refused(
    repo, tmp_path, scrubber, monkeypatch, capsys, meddle, said
):
    file, other = repo / "CLAUDE.md", tmp_path / "other.md"
    for each in (file, other):
        each.write_text("- old\n")
    change = make_change(Edit("CLAUDE.md", "- new"), Guides(instruction_files(repo), scrubber)).change
    finding = Finding(id="1", source="session", title="", what="", evidence=[])

    class Slow:
        def readline(self):
            if meddle == "edit":
                file.write_text("- mine\n")
            else:
                file.unlink()
                file.symlink_to(other)
            return "y\n"

    monkeypatch.setattr("sys.stdin", Slow())
    assert list(edits.offer([Lesson(finding=finding, change=change)], repo, scrubber)) == []
    assert said in capsys.readouterr().err
    assert not any("new" in each.read_text() for each in (file, other))
