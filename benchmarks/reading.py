"""How fast real logs are read, how long each command takes, and how fast bad input is refused.

    python -m benchmarks.reading [peers] [commands] [refusals] [--shared DIR] [--ccusage PROGRAM]

It needs Linux, and for the first two parts a folder with `weeks/` and `tools/plain_reader.py`. Every program
runs on copies of the logs in a scratch home. It exits with 1 when a bound is missed.
"""

import argparse
import asyncio
import gzip
import json
import os
import resource
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import zstandard

from tests.loopback.slack import LoopbackSlack
from tests.support.bot import code_in
from tests.support.logs import as_log
from tests.support.planted_secrets import ALNUM, made
from tests.support.sessions import session, you
from transcripts import limits
from transcripts.files.cache import SETTLED_SECONDS

RETROCOACH = str(Path(sys.executable).with_name("retrocoach"))
EXTRACT = [RETROCOACH, "extract", "--all", "--format", "json"]
CCUSAGE = ["claude", "daily", "--offline", "--json"]
MAX_MEMORY_BYTES = 1_000 * limits.MB
# Each is timed once it has run before. So `retro` resumes, and `push` finds nothing new.
COMMANDS = (
    "--help", "extract --all", "week --all --no-cache", "week --all", "review --all", "retro --all",
    "lessons --all --repo cli", "memory", "doctor", "push --all --yes",
)  # fmt: skip


class Run(NamedTuple):
    wall: float
    cpu: float  # user and system, workers included
    megabytes: float  # peak of all processes together
    status: int


class Job(NamedTuple):
    command: list[str]
    home: Path
    prepare: Callable[[], object] = lambda: None  # before each run, and not timed
    in_child: Callable[[], None] | None = None


def run(job: Job, watch_memory: bool = False) -> Run:
    # The system's own PATH, so that `doctor` finds no coding agent to start.
    environ = {"HOME": str(job.home), "PATH": os.defpath, "RETROCOACH_MODEL": "none"}
    job.prepare()
    peak = 0.0
    with (job.home / "out").open("wb") as out, (job.home / "err").open("wb") as err:
        start = time.perf_counter()
        process = subprocess.Popen(
            job.command,
            env=environ,
            cwd=job.home,
            stdout=out,
            stderr=err,
            preexec_fn=job.in_child,
            stdin=subprocess.DEVNULL,
        )
        while not (ended := os.wait4(process.pid, os.WNOHANG if watch_memory else 0))[0]:
            peak = max(peak, resident(process.pid))
            time.sleep(0.01)
        wall = time.perf_counter() - start
    _, status, usage = ended
    process.returncode = os.waitstatus_to_exitcode(status)
    return Run(wall, usage.ru_utime + usage.ru_stime, peak, process.returncode)


def resident(pid: int) -> float:
    """Returns the megabytes of a process and its children. Pages that they share count in each."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return pages * resource.getpagesize() / 1e6 + sum(resident(int(child)) for child in children)
    return 0


def compare(jobs: dict[str, Job], rounds: int) -> dict[str, Run]:
    """Returns each job's medians of interleaved rounds, after one that warms caches and watches memory."""
    first = {name: run(job, watch_memory=True) for name, job in jobs.items()}
    timed = [{name: run(job) for name, job in jobs.items()} for _ in range(rounds)]
    medians = {}
    for name in jobs:
        runs = [one[name] for one in timed]
        if any(one.status for one in runs):
            sys.exit(f"{name} failed: {(jobs[name].home / 'err').read_text()}")
        wall, cpu = statistics.median(one.wall for one in runs), statistics.median(one.cpu for one in runs)
        medians[name] = Run(wall, cpu, first[name].megabytes, 0)
        show(name, medians[name])
    return medians


def show(name: str, took: Run) -> None:
    memory = f" {took.megabytes:5.0f} MB" if took.megabytes else ""
    print(f"  {name:44} {took.wall:6.2f} s wall {took.cpu:6.2f} s CPU{memory}")


def within(name: str, value: float, bound: float) -> bool:
    print(f"  {name}: {value:.2f} (at most {bound}){'' if value <= bound else '  MISSED'}")
    return value <= bound


def home_with(logs: Iterable[Path], home: Path, *, one_folder: bool = False) -> Path:
    """Unpacks the logs into the agents' usual folders, or all into Claude Code's."""
    for log in logs:
        with zstandard.open(log) if log.suffix == ".zst" else log.open("rb") as stream:
            data = stream.read()
        is_codex = not one_folder and b'"session_meta"' in data[:200]
        folder = home / (".codex/sessions/2026/01/01" if is_codex else f".claude/projects/{log.parent.name}")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{'rollout-' * is_codex}{log.name.removesuffix('.zst')}").write_bytes(data)
    return home


def megabytes(home: Path) -> float:
    return sum(log.stat().st_size for log in home.rglob("*.jsonl")) / limits.MB


def beside_peers(
    home: Path, peers_home: Path, plain_reader: Path, ccusage: str | None, rounds: int
) -> Iterator[bool]:
    """The peers look only in Claude Code's folder, so in their home all the same logs lie there.

    `extract` keeps no logs. A first run lacks only the scanner's compiled rules, if it needs them.
    """
    print(f"Reading {megabytes(home):.0f} MB")
    empty_cache = partial(shutil.rmtree, home / ".cache", ignore_errors=True)
    plain = [sys.executable, str(plain_reader)]
    jobs = {
        "plain_reader.py": Job([*plain, str(peers_home)], peers_home),
        "plain_reader.py, without Codex's logs": Job([*plain, str(home)], home),
        **({"ccusage": Job([ccusage, *CCUSAGE], peers_home)} if ccusage else {}),
        "extract, first run": Job(EXTRACT, home, empty_cache),
        "extract": Job(EXTRACT, home),
    }
    runs = compare(jobs, rounds)
    ratios = {name: one.wall / runs["plain_reader.py"].wall for name, one in runs.items()}
    print("  against the plain reader:", "; ".join(f"{name} {ratio:.2f}" for name, ratio in ratios.items()))
    yield within("a first run against the plain reader", ratios["extract, first run"], 2)
    yield within("a later run against the plain reader", ratios["extract"], 0.8)

    key = made("duffel_test_", (ALNUM, 20), "-", (ALNUM, 22))(Random(1))  # only Kingfisher knows it
    log = next(home.glob(".claude/projects/*")) / "key.jsonl"
    log.write_bytes(as_log(session(you(f"try {key}"))))
    show("extract with a rare key, first run", run(Job(EXTRACT, home, empty_cache)))
    show("extract with a rare key", run(Job(EXTRACT, home)))
    log.unlink()


@asynccontextmanager
async def paired(homes: list[Path], scratch: Path) -> AsyncIterator[None]:
    """Runs a bot on a loopback Slack, with a person for each home and that home as their computer."""
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{listener.getsockname()[1]}"
    async with LoopbackSlack() as slack:
        environ = {
            "HOME": str(scratch / "server"),
            "RETROCOACH_MODEL": "none",
            "RETROCOACH_LISTEN": address,
            "RETROCOACH_PUBLIC_URL": f"http://{address}",
            "RETROCOACH_SLACK_API_URL": slack.api_url,
            "SLACK_BOT_TOKEN": slack.bot_token,
            "SLACK_APP_TOKEN": slack.app_token,
        }
        server = await asyncio.create_subprocess_exec(
            RETROCOACH, "serve", env=environ, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        try:
            await slack.connected(60)
            for number, home in enumerate(homes, 1):
                person = slack.person(f"U{number}")
                await person.command("pair")
                await person.press(await person.sees("Type agree"), "Agree")
                code = code_in((await person.sees("retrocoach pair ")).text)
                await asyncio.to_thread(run, Job([RETROCOACH, "pair", code], home))
            yield
        finally:
            server.terminate()
            await server.wait()


async def commands(small: Path, large: Path, scratch: Path) -> list[bool]:
    print(f"Each command, on {megabytes(small):.1f} MB and on {megabytes(large):.0f} MB")
    homes = {"small": small, "large": large}
    async with paired([small, large], scratch):
        await asyncio.sleep(SETTLED_SECONDS)
        for size, home in homes.items():
            await asyncio.to_thread(run, Job(["git", "init", "cli"], home))  # most of the logs' project
            shutil.rmtree(home / ".local/share/retrocoach/log-cache", ignore_errors=True)
            for command in ("retro --all", "push --all --yes"):
                took = await asyncio.to_thread(run, Job([RETROCOACH, *command.split()], home))
                if took.status:
                    sys.exit(f"{command} failed: {(home / 'err').read_text()}")
                show(f"{command}, the first, {size}", took)
                await asyncio.sleep(2)  # the bot stores a push after it has answered
        jobs = {
            f"{command}, {size}": Job([RETROCOACH, *command.split()], home)
            for command in COMMANDS
            for size, home in homes.items()
        }
        runs = await asyncio.to_thread(compare, jobs, 3)
    growth = {name: runs[f"{name}, large"].cpu / runs[f"{name}, small"].cpu for name in COMMANDS}
    return [
        within(f"{name} again, large against small", growth[name], 1.3)
        for name in ("retro --all", "push --all --yes")
    ]


def oversized(folder: Path) -> Iterator[Path]:
    record = json.dumps({"type": "progress", "parentUuid": None}).encode() + b"\n"
    large = json.dumps({"type": "progress", "parentUuid": None, "data": "x" * 100_000}).encode() + b"\n"
    for name, piece, size in [
        ("one-line.gz", b"x", 2_000),
        ("blank-lines.gz", b"\n", 2_000),
        ("many-records.gz", record, 2_000),
        ("large-records.gz", large, 2_000),
    ]:
        block = gzip.compress(piece * (limits.MB // len(piece)))
        (folder / name).write_bytes(gzip.compress(record) + block * size)
        yield folder / name
    (folder / "large-records.zst").write_bytes(zstandard.compress(large * 10) * 2_000)
    yield folder / "large-records.zst"
    with zipfile.ZipFile(folder / "large.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for n in range(11):
            archive.writestr(str(n), bytes(100 * limits.MB))
    yield folder / "large.zip"
    with zipfile.ZipFile(folder / "many-files.zip", "w") as archive:
        for n in range(10 * limits.FILE_COUNT):
            archive.writestr(str(n), b"")
    yield folder / "many-files.zip"
    (folder / "many-values.json").write_bytes(b"[" + b"{}," * 15 * limits.MB + b"{}]")
    yield folder / "many-values.json"
    (folder / "nested.json").write_bytes(b'{"a":' * limits.MB)
    yield folder / "nested.json"


def refusals(scratch: Path) -> Iterator[bool]:
    print(f"Refusals, with the address space capped at {MAX_MEMORY_BYTES // limits.MB} MB")
    home = scratch / "oversized"
    home.mkdir()
    for file in oversized(home):
        job = Job(
            [*EXTRACT, file.name],
            home,
            in_child=lambda: resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES,) * 2),
        )
        result = run(job)
        refused = result.status == 2
        print(f"  {file.name:20} {result.wall:5.2f} s  {(home / 'err').read_text().partition(': ')[2][:50]}")
        yield refused and (result.wall <= 3 or within("seconds", result.wall, 3))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    parser.add_argument(
        "--ccusage", default=shutil.which("ccusage"), help="its native program, if you have it"
    )
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("parts", nargs="*", default=["refusals", "peers", "commands"])
    options = parser.parse_args()
    weeks = sorted(options.shared.glob("weeks/*/*.zst"), key=lambda log: log.stat().st_size)
    results: list[bool] = []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if "refusals" in options.parts:
            results += refusals(scratch)
        if not weeks:
            print(f"Speed was not measured: there is no weeks/ in {options.shared}")
        large = home_with(weeks, scratch / "large")
        if weeks and "peers" in options.parts:
            plain_reader = options.shared.resolve() / "tools" / "plain_reader.py"
            peers_home = home_with(weeks, scratch / "peers", one_folder=True)
            results += beside_peers(large, peers_home, plain_reader, options.ccusage, options.rounds)
        if weeks and "commands" in options.parts:
            small = home_with([weeks[len(weeks) // 2]], scratch / "small")
            results += asyncio.run(commands(small, large, scratch))
    sys.exit(0 if results and all(results) else 1)


if __name__ == "__main__":
    main()
