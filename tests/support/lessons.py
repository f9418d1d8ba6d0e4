"""Helpers for tests of lessons: logs in which an instruction recurs, and the model's answers to them."""

import asyncio
import json
import re
import subprocess

from click.testing import CliRunner

from bot.cli.lessons import lessons
from coach_prompts.texts import plain
from handlers.core.context import Context
from tests.support.logs import work
from tests.support.player import prompts_in
from tests.support.sessions import agent, edit, shell, you

PNPM = "Always use pnpm for installs, never npm."
DATES = "Never format dates by hand in templates."
WRONG = "No, that's wrong: the types are generated, regenerate them"


async def run(*arguments, typed=""):
    """Runs `retrocoach lessons` in this process."""
    words = list(map(str, arguments))
    return await asyncio.to_thread(CliRunner().invoke, lessons, words, input=typed, catch_exceptions=False)


def saying(*prompts, count=2, week=0, first=0, project="shop"):
    """Returns the logs of `count` sessions, by file name. Each holds all the prompts."""
    steps = [[you(prompt), edit("src/cart.py"), agent()] for prompt in prompts]
    return {
        f"{project}-{week}-{n}.jsonl": work(
            f"{week:02}{n:02}{project}",
            you(f"Add field {week}-{n}"),
            shell("npm install"),
            agent(),
            *steps,
            week=week,
            hour=n,
            project=project,
        )
        for n in range(first, first + count)
    }


def git_apply(folder, patch, *options):
    done = subprocess.run(
        ["git", "apply", *options], cwd=folder, input=patch, capture_output=True, check=False
    )
    assert done.returncode == 0, (done.stderr, patch)


def diffs_in(report):
    return [diff for _, diff in re.findall(rb"^(`{3,})diff\n(.*?)^\1$", report, re.DOTALL | re.MULTILINE)]


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def incident(*evidence, **changes):
    return {
        "evidence": list(evidence),
        "kind": "mistake",
        "title": "Generated types were edited",
        "what": "The agent edited generated types by hand.",
        "rule": "Regenerate the types with `make types`.",
    } | changes


def incidents(call):
    return {"incidents": [incident(quote) for quote in prompts_in(call.prompt) if quote["quote"] == WRONG]}


def proposal(path="CLAUDE.md", text="- Regenerate the types with `make types`.", anchor="", replaces=False):
    return {"path": path, "text": text, "anchor": anchor, "replaces": replaces}


def routing(**changes):
    """Returns a router for the loopback model that gives every point the same destination."""

    def play(call):
        route = {
            "points": [int(n) for n in re.findall(r"<point number=(\d+)>", call.prompt)],
            "theme": "edited_generated_types",
            "guide": None,
            "already_written": None,
            "cause": "source_missing",
            "rule": "Regenerate the types with `make types`.",
            "destination": "conventions",
            "hook": None,
            "edit": proposal(),
            "why": "The agent will know that they are generated.",
        }
        return {"routes": [route | changes]}

    return play


async def studied(*arguments):
    result = await run(*arguments, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


async def run_handler(person, handler, *arguments):
    """Calls a handler directly, and returns the text that it returned or else the text that it sent."""
    ctx = await Context.open(person.bot.services, await person.vault(), person.who)
    blocks = await handler(ctx, *arguments)
    await ctx.commit()
    return await person.send() if blocks is None else "\n".join(plain(block.spans) for block in blocks)


async def ask(person, words=""):
    """Sends `/retro lessons` with these words, and returns the answer."""
    return await person.command(f"lessons {words}")
