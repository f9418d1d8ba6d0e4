"""`retrocoach lessons`: the diffs that it proposes and applies."""

import pytest

from tests.loopback.model import Status
from tests.support.command import with_claude, write
from tests.support.lessons import (
    DATES,
    PNPM,
    WRONG,
    contents,
    diffs_in,
    git_apply,
    incident,
    incidents,
    proposal,
    routing,
    run,
    saying,
    studied,
)
from tests.support.logs import github_token, work
from tests.support.player import prompts_in
from tests.support.sessions import agent, edit, shell, you

CENTS = "Always format money with the cents helper."


@pytest.fixture
def at(tmp_path, repo):
    """The arguments that read these logs for the repository."""
    return lambda files: (write(files, tmp_path / "logs"), "--repo", repo)


async def test_repeated_instructions_become_diffs_and_end_of_input_applies_none(at, repo):
    before = f"# Shop\r\nDeploy with {github_token()}\r\n\r\n- Keep it small".encode()
    (repo / "CLAUDE.md").write_bytes(before)
    result = await run(*at(saying(f"Fix the cart total. {PNPM}", DATES)))
    diffs = diffs_in(result.stdout_bytes)
    assert result.exit_code == 0 and len(diffs) == 2
    assert f"+- {PNPM}\r\n".encode() in diffs[0] and github_token() not in result.output
    for diff in diffs:
        git_apply(repo, diff, "--check")
    assert contents(repo) == {"CLAUDE.md": before}


@pytest.mark.parametrize("before", [None, b"- Keep it small"])
async def test_two_lessons_on_one_file_apply_by_yes_and_as_one_patch(at, repo, tmp_path, before):
    files = {"CLAUDE.md": before} if before else {}
    arguments, copy = at(saying(PNPM, DATES)), write(files, tmp_path / "copy")
    write(files, repo)
    git_apply(copy, (await run(*arguments, "--format", "patch")).stdout_bytes)
    result = await run(*arguments, typed="y\nyes\n")
    assert f"+- {DATES}" in result.stderr
    assert (repo / "CLAUDE.md").read_text().endswith(f"- {PNPM}\n- {DATES}\n")
    assert contents(repo) == contents(copy)
    again = await run(*arguments, typed="y\ny\n")
    assert contents(repo) == contents(copy)
    assert "Too early to tell. Before: 2 of 2 sessions" in again.stdout


async def test_only_the_lesson_that_they_pick_is_applied_and_no_report_is_overwritten(at, repo):
    arguments = (*at(saying(PNPM, DATES)), "--save", "report.md")
    result = await run(*arguments, typed="n\ny\n")
    assert contents(repo) == {"CLAUDE.md": f"- {DATES}\n".encode()}
    assert (await run(*arguments)).exit_code == 2
    assert (repo.parent / "report.md").read_text() == result.stdout


@pytest.mark.parametrize("where", ["shop/AGENTS.md", "shop/.cursor/rules/js.mdc", "home/.claude/CLAUDE.md"])
async def test_a_rule_that_is_written_anywhere_is_not_proposed_again(at, tmp_path, where):
    path = tmp_path / where
    write({path.name: b"# Tools\n- Install with pnpm. We never\n  touch npm here.\n"}, path.parent)
    [lesson] = (await studied(*at(saying(PNPM))))["lessons"]
    assert (lesson["change"], lesson["finding"]["cause"]) == (None, "drift")
    assert lesson["finding"]["destination"] == "hook" and "pnpm" in lesson["written"]


async def test_the_line_is_the_rule_without_the_scolding(at):
    logs = saying(
        "I told you to use pnpm for installs, not npm!", "Again, don't add comments to generated code"
    )
    logs |= saying(WRONG, "Don't commit the migration yet", "Why did you delete the cart tests", first=2)
    rules = {lesson["finding"]["rule"] for lesson in (await studied(*at(logs)))["lessons"]}
    assert rules == {"Use pnpm for installs, not npm.", "Don't add comments to generated code."}


async def test_another_projects_lessons_stay_out_of_this_repository(at):
    result = await run(*at(saying(PNPM) | saying(DATES, project="blog")))
    assert PNPM in result.stdout and DATES not in result.stdout and "blog" in result.stderr


async def test_a_model_sees_scrubbed_files_and_its_edit_applies_to_the_real_one(at, repo, claude):
    text = f"# Shop\n\n## Types\n- They are in src/types\n\nKey: {github_token()}\n"
    (repo / "CLAUDE.md").write_text(text)
    claude.play["Routes"] = routing(edit=proposal(anchor="- They are in src/types"))
    result = await run(*at(saying(WRONG)), typed="y\n")
    assert "They are in src/types" in claude.requests[-1].prompt
    assert not any(github_token() in each for each in (result.output, *(c.prompt for c in claude.requests)))
    added = "src/types\n- Regenerate the types with `make types`.\n"
    assert (repo / "CLAUDE.md").read_text() == text.replace("src/types\n", added)


@pytest.mark.parametrize(
    ("changes", "destination", "no_diff"),
    [
        ({"cause": "one_off"}, "none", None),
        ({"destination": "ticket"}, "ticket", None),
        ({"edit": proposal("../CLAUDE.md")}, "conventions", "bad_path"),
        ({"destination": "check"}, "check", "bad_path"),
        ({"edit": proposal(text="- Format money with the cents helper")}, "check", "already_written"),
        ({"guide": "CLAUDE.md", "already_written": "with the cents helper"}, "check", "already_written"),
        (
            {"rule": CENTS, "edit": proposal("CLAUDE.md", CENTS, "- Be brief.", True)},
            "check",
            "already_written",
        ),
        ({"rule": CENTS, "destination": "ticket"}, "check", "already_written"),
        ({"destination": "skill", "edit": proposal(".claude/skills/a/SKILL.md", " ")}, "skill", "no_edit"),
    ],
)
async def test_code_overrules_a_proposal(at, repo, claude, changes, destination, no_diff):
    (repo / "CLAUDE.md").write_text(f"- {CENTS}\n- Be brief.\n")
    claude.play["Routes"] = routing(**changes)
    [lesson] = (await studied(*at(saying(WRONG, count=1))))["lessons"]
    assert (lesson["finding"]["destination"], lesson["no_diff"], lesson["change"]) == (
        destination,
        no_diff,
        None,
    )


async def test_an_unclear_rule_is_reworded_in_its_place(at, repo, claude):
    (repo / "CLAUDE.md").write_text("- Mind the types.\n")
    edit = proposal(anchor="- Mind the types.", replaces=True)
    claude.play["Routes"] = routing(
        guide="CLAUDE.md", already_written="Mind the types.", cause="source_unclear", edit=edit
    )
    result = await run(*at(saying(WRONG)), typed="y\n")
    assert "CLAUDE.md covers this, but not clearly" in result.stdout
    assert (repo / "CLAUDE.md").read_text() == edit["text"] + "\n"


async def test_a_user_level_file_is_shown_and_never_written(at, home, repo, claude):
    write({"CLAUDE.md": b"- Be brief\n"}, home / ".claude")
    claude.play["Routes"] = routing(edit=proposal("~/.claude/CLAUDE.md"))
    result = await run(*at(saying(WRONG)), typed="y\n")
    git_apply(home, *diffs_in(result.stdout_bytes), "--check")
    assert "I never write it" in result.stdout
    assert contents(home / ".claude") == {"CLAUDE.md": b"- Be brief\n"} and not contents(repo)


async def test_the_home_folder_is_not_taken_for_a_repository(at, home):
    result = await run(at(saying(PNPM))[0], "--repo", home, typed="y\n")
    assert result.exit_code == 2 and "home folder" in result.stderr and not (home / "CLAUDE.md").exists()


async def test_a_patch_names_the_themes_by_which_to_say_that_it_landed(at, repo):
    theme = (await run(*at(saying(PNPM)), "--format", "patch")).stderr.split()[-1].rstrip(".")
    assert theme in (await run("--landed", "nonsense", "--repo", repo)).stderr
    assert "has landed" in (await run("--landed", theme, "--repo", repo)).stdout


async def test_a_finding_with_an_invented_quote_is_dropped(at, claude):
    claude.play["Incidents"] = lambda call: {
        "incidents": [incident(prompts_in(call.prompt)[0] | {"quote": "never said this"})]
    }
    result = await run(*at(saying(WRONG, count=1)))
    assert "1 finding was dropped" in result.stdout and "never said" not in result.stdout


@pytest.mark.parametrize(
    ("sessions", "steps", "fails", "worth"), [(2, 5, "", 1), (1, 5, "boom", 1), (1, 5, "", 0), (2, 2, "", 0)]
)
async def test_a_skill_needs_two_of_frequency_complexity_and_brittleness(
    at, repo, claude, sessions, steps, fails, worth
):
    calls = [shell(f"make step{n}", fails if n == 1 else "") for n in range(steps)]
    release = [you("Cut a release"), *calls, agent(), you("Good, thanks")]
    logs = {f"{n}.jsonl": work(f"release{n}", release, week=n) for n in range(sessions)}
    claude.play["Incidents"] = lambda call: {
        "incidents": [incident(*prompts_in(call.prompt), kind="workflow")]
    }
    path = ".claude/skills/release/SKILL.md"
    draft = "---\ndescription: a: b: c\nallowed-tools: Bash\n---\n1. Run `make step0`."
    claude.play["Routes"] = routing(destination="skill", edit=proposal(path, draft))
    await run(*at(logs), typed="y\n")
    assert [text[:18] for text in contents(repo).values()] == [b"---\nname: release\n"] * worth
    assert not any(b"allowed-tools" in text for text in contents(repo).values())


async def test_every_prompt_reaches_a_reader_and_every_finding_a_lesson(at, claude):
    steps = [
        [you(f"Task {n} " + "pad " * 800), edit("a.py"), agent(), you(WRONG), agent()] for n in range(40)
    ]
    study = await studied(*at({"long.jsonl": work("longlong", *steps)}))
    read = [call.prompt for call in claude.requests if call.shape == "Incidents"]
    assert len(read) > 1 and all(f"Task {n} " in "".join(read) for n in range(40))
    assert [1 + len(lesson["merged"]) for lesson in study["lessons"]] == [40]


async def test_a_failed_model_leaves_the_rules_and_says_so(at, claude):
    claude.play.update(Incidents=lambda call: Status(401), Routes=lambda call: Status(401))
    result = await run(*at(saying(PNPM)))
    assert result.exit_code == 0 and f"+- {PNPM}" in result.stdout
    assert "Only rules read these parts" in result.stdout and "Rules chose where" in result.stdout


async def test_waste_in_the_real_logs_has_a_size_and_a_quote(shared, repo):
    study = await studied(shared / "logs/claude-code/v1.0.120-long.jsonl", "--repo", repo)
    largest = study["waste"][0]
    assert (largest["kind"], largest["times"], largest["characters"]) == ("huge_output", 7, 147_969)
    assert largest["subject"] in largest["evidence"][0]["quote"]


async def test_a_landing_is_taken_back_in_the_terminal(repo, tmp_path):
    proposed = await run(write(saying(PNPM), tmp_path / "logs"), "--repo", repo, "--format", "patch")
    theme = proposed.stderr.split()[-1].rstrip(".")
    assert (await run("--undo", theme, "--repo", repo)).exit_code == 2
    await run("--landed", theme, "--repo", repo)
    assert "has not landed" in (await run("--undo", theme, "--repo", repo)).stdout
    assert "No lesson has landed" in (await run("--ledger")).stdout


@pytest.fixture
def claude(model, monkeypatch):
    for name, value in with_claude(model).items():
        monkeypatch.setenv(name, value)
    model.play.update(Incidents=incidents, Routes=routing())
    return model
