"""From a laptop with only Python to a scheduled retro: `python -m benchmarks.install`.

A real bot serves a loopback Slack, and takes pushes on its TLS listener. The line that it posts is pasted
into a shell with an empty home folder. The libraries come from pip's usual index, with no cache.
Only `systemctl` is a stand-in: the unit's own command is then run in its place.
"""

import argparse
import asyncio
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.test_utils import TestServer, unused_port

from tests.loopback.slack import LoopbackSlack
from tests.support import shifted
from tests.support.logs import as_log
from tests.support.sessions import agent, session, you

ROOT = Path(__file__).parents[1]
PIP_VARIABLES = {
    name: value for name, value in os.environ.items() if re.match(r"PIP_|SSL_CERT|(?i:.*_proxy$)", name)
}


async def run(*command: str | Path, env: dict[str, str], typed: str = "", code: int = 0) -> str:
    """Returns all that the command printed. Stops the benchmark if it ends with another code."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, env=env, cwd=env["HOME"]
    )
    said = (await process.communicate(typed.encode()))[0].decode()
    if process.returncode != code:
        sys.exit(f"{command[0]} ended with {process.returncode}:\n{said}")
    return said


def write_log(home: Path, name: str, prompt: str) -> None:
    folder = home / ".claude" / "projects" / "-srv-shop"
    folder.mkdir(parents=True, exist_ok=True)
    made = session(
        you(prompt), agent(), id=name, project="shop", start=datetime.now(UTC) - timedelta(hours=2)
    )
    (folder / f"{name}.jsonl").write_bytes(as_log(made))


def new_laptop(home: Path) -> dict[str, str]:
    """Returns the environment of a computer that has Python and a day's log."""
    programs = home / "programs"
    programs.mkdir(parents=True)
    (programs / "python3").symlink_to(Path(sys.base_prefix, "bin", "python3"))
    (programs / "systemctl").write_text("#!/bin/sh\n")
    (programs / "systemctl").chmod(0o755)
    write_log(home, "a", "rename the basket")
    path = f"{programs}:/usr/bin:/bin"
    return PIP_VARIABLES | {"HOME": str(home), "PATH": path, "SHELL": "/bin/bash", "PIP_NO_CACHE_DIR": "1"}


def megabytes(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*")) // 10**6


async def paste(person: Any, options: argparse.Namespace, home: Path) -> None:
    """Pastes the chat's line, and then uses what it left as a person and the timer would."""
    await person.command("pair")
    await person.press(await person.sees("Type agree"), "Agree")
    (line,) = re.findall(r"python3 -c .*", (await person.sees("python3 -c ")).text)
    laptop = new_laptop(home)
    start = time.monotonic()
    said = await run(options.shell, "-c", line, env=laptop, typed="yes\nyes\n")
    seconds, size = time.monotonic() - start, megabytes(home / ".retrocoach")
    print(f"{line}\n{said}")
    answers = len(re.findall(r"Go ahead|y/N", said))
    print(f"{len(line)} characters, {answers} answers, {seconds:.0f} s, {size} MB")

    (home / "data").mkdir()
    (home / "data" / "CLAUDE.md").write_text("- Keep it small\n")
    for words in (
        "agent status",
        "projects",
        "extract",
        "seal -o a.sealed --yes",
        "lessons --send --repo data",
    ):
        await run("bash", "-lc", f"retrocoach {words}", env=laptop, typed="yes\n")
    print(
        "A new login shell finds the command.",
        await run("bash", "-lc", "retrocoach retro", env=laptop, code=2),
    )

    write_log(home, "b", "now the fees")
    (home / ".local/share/retrocoach/device/progress.json").unlink()  # so that a push is due
    unit = (home / ".config/systemd/user/retrocoach.service").read_text()
    await run(*shlex.split(re.findall(r"ExecStart=(.*)", unit)[0]), env={"HOME": str(home)})
    if options.add_libraries:
        await run("bash", "-lc", "retrocoach add-libraries && retrocoach demo", env=laptop)
        print(f"With every library, on which `demo` ran: {megabytes(home / '.retrocoach')} MB")


async def measure(options: argparse.Namespace, folder: Path) -> None:
    files, ahead = web.Application(), folder / "days-ahead"
    files.router.add_static("/", folder)
    ahead.write_text("0")
    async with LoopbackSlack() as slack, TestServer(files) as host:
        if options.git:
            source = f"git+{ROOT.as_uri()}"
        else:
            pip = (sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
            await run(*pip, env=PIP_VARIABLES | {"HOME": str(folder)})
            source = str(host.make_url(next(folder.glob("*.whl")).name))
        settings = PIP_VARIABLES | {
            "HOME": str(folder),
            "PATH": "/usr/bin:/bin",
            "SLACK_BOT_TOKEN": slack.bot_token,
            "SLACK_APP_TOKEN": slack.app_token,
            "RETROCOACH_SLACK_API_URL": slack.api_url,
            "RETROCOACH_LISTEN": f"127.0.0.1:{unused_port()}",
            "RETROCOACH_PUSH_ADDRESS": f"127.0.0.1:{unused_port()}",
            "RETROCOACH_INSTALL_SOURCE": source,
        }
        command = (sys.executable, "-P", shifted.__file__, ahead)
        bot = await asyncio.create_subprocess_exec(*command, "serve", env=settings, stderr=subprocess.DEVNULL)
        try:
            await slack.connected(90)
            print(*re.findall(r".* Laptops .*", await run(*command, "doctor", env=settings)), sep="\n")
            person = slack.person("U1")
            await paste(person, options, folder / "a laptop")
            ahead.write_text("7")
            await person.sees("2 sessions", timeout=60)
            print("A week on, the retro opened by itself, on the first push and the timer's.")
        finally:
            bot.terminate()
            await bot.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shell", default="sh", type=shutil.which, help="sh, bash, zsh or pwsh")
    parser.add_argument("--git", action="store_true", help="install the last commit by git, not a wheel")
    parser.add_argument("--add-libraries", action="store_true", help="then install the rest, and run `demo`")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(parser.parse_args(), Path(folder)))


if __name__ == "__main__":
    main()
