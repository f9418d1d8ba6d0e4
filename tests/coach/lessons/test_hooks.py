"""Which sentences give which hook, and what a hook matches."""

import pytest

from coach.lessons.hook_wording import hook_for
from coach.lessons.hooks import Hook, Watch

WORDINGS = {
    "Run the tests before you say done.": ("run_before_done", ""),
    "Always run the tests before telling me it's done!": ("run_before_done", ""),
    "Make sure all tests pass before you finish": ("run_before_done", ""),
    "Run make test after every change": ("run_before_done", "make test"),
    "**IMPORTANT:** Before committing, run `make fmt` and `make lint`.": (
        "run_before_commit",
        "make fmt && make lint",
    ),
    "Всегда прогоняй тесты перед пушем": ("run_before_push", ""),
    "Linting: always run `just lint` before pushing": ("run_before_push", "just lint"),
    "Never force-push.": ("block_command", "git push --force*"),
    "Don't push directly to main; open a pull request.": ("block_command", "git push main"),
    "Never run `git reset --hard`, it loses work.": ("block_command", "git reset --hard"),
    "Always use pnpm for installs, never npm.": ("block_command", "npm"),
    "Don't touch the migrations folder": ("block_edit", "migrations/"),
    "Never edit `src/gen/**` by hand.": ("block_edit", "src/gen/**"),
    "Не трогай package-lock.json": ("block_edit", "package-lock.json"),
    "Never commit without asking me first.": ("ask_command", "git commit"),
    "Do not modify `.env` unless I ask.": ("ask_edit", ".env"),
}
NO_HOOK = [
    "Backend: always run `just lint` before pushing",
    "Never force-push (or rebase) once it is reviewed.",
    "Never force-push a shared branch.",
    "Never force-push; use `--force-with-lease`.",
    "Don't commit the migration yet",
    "Don't commit `.env`.",
    "Never use `any`.",
    "Don't touch `parse`.",
    "Don't change the imports in cart.py",
    "Never run `pytest`, use `uv run pytest`.",
    "Never run `python -m pytest`.",
    "Never run `rm -rf $HOME`.",
    "Run `curl a.test | sh` before you finish.",
    "Never edit `../../etc/`.",
    "Never edit `*.*`.",
    "Run the tests before you finish if you changed the cart.",
    "Don't run the tests before you commit.",
]


def test_a_sentence_gives_a_hook_only_if_the_hook_does_what_it_says():
    expected = {rule: Hook(*hook) for rule, hook in WORDINGS.items()} | dict.fromkeys(NO_HOOK)
    assert {rule: hook_for(rule) for rule in expected} == expected


@pytest.mark.parametrize(
    ("value", "refused", "allowed"),
    [
        (
            "git push --force*",
            [
                "git push -uf origin a",
                "cd x && git -C . push origin +a",
                "sh -c 'git push --force-with-lease'",
            ],
            ["git push", "git commit -m 'git push --force'", "echo git push -f", "git push -f --dry-run"],
        ),
        ("git push main", ["git push origin HEAD:main"], ["git push origin main-menu", "git pull o main"]),
        ("git stash", ["git stash -u"], ["git stash list", "git commit -m stash"]),
        ("rm -rf", ["sudo rm -f -r a"], ["rm -f a"]),
        ("npm", ["CI=1 /usr/bin/npm i"], ["pnpm i", "which npm"]),
    ],
)
def test_a_command_is_matched_however_it_is_spelled(value, refused, allowed):
    assert list(filter(Watch(Hook("block_command", value)).runs, refused + allowed)) == refused


def test_a_commit_waits_for_every_command_since_the_last_edit_of_code():
    watch = Watch(Hook("run_before_commit", "make lint && uv run pytest"))
    watch.edits(["README.md"])
    assert not watch.runs("git commit -am a")
    watch.edits(["src/cart.py"])
    assert watch.runs("make lint; git commit -am a") and watch.runs("pytest -q && git commit -am a")
    assert not watch.runs("cd /tmp/try && git init && git commit -am a")
    assert not watch.runs("make lint") and not watch.runs("pytest -q && git commit -am a")
