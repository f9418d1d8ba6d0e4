"""`retrocoach lessons`: the written rules that could go, and chores that become skills."""

import asyncio
import subprocess

import pytest

from tests.support.command import write
from tests.support.lessons import contents, run, saying, studied
from tests.support.logs import work
from tests.support.sessions import agent, shell, you

RULES = """# Shop

## Rules
- Always format money with the cents helper.
- Use pnpm, not npm.
- Keep routes in `src/old_routes.py`.
- Run `make types` after a migration.
- Run `make lint` often, and see `src/cart.py`, `cart/total.py`, `src/built/api.py` and `origin/main`.
- Put a new page in `src/pages/about.py`, for example.

## Backend
- Use tabs for indentation.

## Frontend
- Use spaces for indentation.

## Notes
- Always format money with the `cents` helper
- Use npm.

```
- Use yarn, not pnpm.
```
"""


@pytest.fixture
def at(tmp_path, repo):
    return lambda files: (write(files, tmp_path / "logs"), "--repo", repo)


async def test_only_rules_that_are_stale_doubled_or_contradicted_go_and_each_on_a_yes(at, repo):
    write({"CLAUDE.md": RULES.encode(), "Makefile": b"lint:\n\truff\n", ".gitignore": b"built/\n"}, repo)
    write({"AGENTS.md": b"- Always format money with the cents helper.\n"}, repo)
    write({"cart.py": b""}, repo / "src")
    write({"total.py": b""}, repo / "src/cart")
    await asyncio.to_thread(subprocess.run, ["git", "init", "--quiet", repo], check=True)
    before, arguments = contents(repo), at(saying())
    found = [(each["why"], each["other"]) for each in (await studied(*arguments))["removals"]]
    assert found == [
        ("doubled", "Always format money with the cents helper."),
        ("contradicted", "Use pnpm, not npm."),
        ("stale", "src/old_routes.py"),
        ("stale", "make types"),
    ]
    assert "Rules that could go" in (await run(*arguments)).stdout and contents(repo) == before
    await run(*arguments, typed="y\nn\ny\ny\nn\n")
    gone = set(RULES.split("\n")) - set((repo / "CLAUDE.md").read_text().split("\n"))
    assert gone == {
        "- Always format money with the `cents` helper",
        "- Use npm.",
        "- Keep routes in `src/old_routes.py`.",
    }


async def test_a_chore_becomes_a_skill_in_ones_own_words_with_its_usual_commands(at, repo):
    asks = ["Open a draft PR"] * 3 + ["Open a draft PR for the cart's rounding"]
    steps = shell("uv run pytest -q && git push"), shell("gh pr create --draft --fill"), agent()
    logs = {
        f"{n}.jsonl": work(f"chores0{n}", you(ask), shell(f"cat file{n}"), *steps, hour=n)
        for n, ask in enumerate(asks)
    }
    result = await run(*at(logs), typed="y\n")
    skill = (repo / ".claude/skills/open-pull-request/SKILL.md").read_text()
    assert "same chore 4 times" in result.stdout and "disable-model-invocation: true" in skill
    assert "\nOpen a draft PR\n" in skill and "cat file" not in skill
    assert skill.endswith("- `uv run pytest -q`\n- `git push`\n- `gh pr create --draft --fill`\n")
    again = await run(*at(logs), typed="y\n")
    assert "has a skill for it" in again.stdout and "Apply" not in again.stderr


async def test_a_wish_that_is_said_in_passing_is_not_copied_as_a_rule(at):
    logs = saying("Don't fix anything, but tell me why the cart is slow")
    study = await studied(*at(logs | saying("Is the tax right? Do not change anything", count=1, first=2)))
    [lesson] = study["lessons"]
    assert lesson["finding"]["rule"].startswith("When asked only to check")
