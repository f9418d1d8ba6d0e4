"""A fork server: starts real `retrocoach` processes from one that has already imported everything.

A fork has its own environment, folder, streams, signals and exit code. It shares the hash seed and the
imported modules, so a test of either asks `command.start` for a `fresh` process.
"""

import asyncio
import atexit
import gc
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACE_VARIABLE = "TESTS_SECOND"  # the variable that shortens the pause between two posts in a chat
SLOW_TO_IMPORT = (
    "bot.cli.main",
    "bot.server.process",
    "bot.terminal.repl",
    "bot.terminal.single_review",
    "coach.models.claude",
    "alembic.command",
)


class ForkServer:
    """Asks a parent process for forks. The parent starts on first use, and ends when its socket closes."""

    def __init__(self, variables):
        self.variables, self.parent = variables, None

    async def start(self, program, arguments, variables):
        if self.parent is None:
            self._start_parent()
        # Our end and the child's end of stdin, stdout, stderr, and a pipe for its pid and exit code.
        pairs = [os.pipe()[::-1], os.pipe(), os.pipe(), os.pipe()]
        request = json.dumps([[program, *arguments], variables, str(Path.cwd())]).encode()
        socket.send_fds(self.requests, [request], [theirs for _, theirs in pairs])
        for _, theirs in pairs:
            os.close(theirs)
        process = ForkedProcess(await _writer(pairs[0][0]), *[await _reader(ours) for ours, _ in pairs[1:]])
        pid = await process.status.readline()
        assert pid, self.parent.communicate()[1].decode()
        process.pid = int(pid)
        process.ended = asyncio.create_task(process.read_exit_code())
        return process

    def _start_parent(self):
        self.requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.parent = subprocess.Popen(
                [sys.executable, "-P", __file__, str(theirs.fileno())],
                env=self.variables | {"PYTHONPATH": str(ROOT)},
                cwd=self.variables["HOME"],
                pass_fds=[theirs.fileno()],
                # A fork keeps these streams' objects, so they must be pipes from the start.
                **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
            )

    def close(self):
        if self.parent:
            self.requests.close()
            self.parent.communicate()


class ForkedProcess:
    """Stands in for `asyncio.subprocess.Process`."""

    def __init__(self, stdin, stdout, stderr, status):
        self.stdin, self.stdout, self.stderr, self.status = stdin, stdout, stderr, status
        self.pid = self.returncode = self.ended = None

    async def read_exit_code(self):
        self.returncode = int(await self.status.read())
        self.stdin.close()

    async def wait(self):
        await asyncio.shield(self.ended)
        return self.returncode

    async def communicate(self, input=None):
        if input is not None and not self.stdin.is_closing():
            self.stdin.write(input)
            self.stdin.close()
        out, err, _ = await asyncio.gather(self.stdout.read(), self.stderr.read(), self.wait())
        return out, err

    def send_signal(self, number):
        if self.returncode is not None:
            raise ProcessLookupError
        os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


async def _reader(descriptor):
    reader = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(descriptor, "rb", 0)
    )
    return reader


async def _writer(descriptor):
    loop = asyncio.get_running_loop()
    transport, protocol = await loop.connect_write_pipe(
        lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader()), os.fdopen(descriptor, "wb", 0)
    )
    return asyncio.StreamWriter(transport, protocol, None, loop)


def _preload():
    """Imports and warms up what every command needs, before the first fork."""
    gc.disable()
    for name in SLOW_TO_IMPORT:
        import_module(name)
    from platformdirs import user_cache_path

    from bot.cli.main import app
    from transcripts.scrub import Scrubber

    list(app.commands.values())  # which imports them
    Scrubber(cache_dir=user_cache_path("retrocoach")).warm_up()
    assert len(list(Path("/proc/self/task").iterdir())) == 1, "a fork would lose the other threads"
    gc.freeze()
    gc.enable()


@contextmanager
def _sigchld_blocked():
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
    yield
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])


def _fork_on_request(requests):
    """Forks once for each request. Returns only in a fork: its arguments, variables and working folder."""
    running = {}  # pid: the pipe for its exit code

    def report_exits(*_):
        with suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                report(running[ended[0]], os.waitstatus_to_exitcode(ended[1]))
                os.close(running.pop(ended[0]))

    def report(status, number):
        with suppress(BrokenPipeError):
            os.write(status, b"%d\n" % number)

    signal.signal(signal.SIGCHLD, report_exits)
    while (received := socket.recv_fds(requests, 1 << 17, 4))[0]:
        request, (*streams, status) = received[:2]
        with _sigchld_blocked():
            if pid := os.fork():
                running[pid] = status
                report(status, pid)
                for descriptor in streams:
                    os.close(descriptor)
                continue
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for number, descriptor in enumerate(streams):
            os.dup2(descriptor, number)
        for descriptor in (*streams, status, *running.values(), requests.detach()):
            os.close(descriptor)
        return json.loads(request)
    with _sigchld_blocked():
        for pid in running:
            os.kill(pid, signal.SIGKILL)
        os._exit(0)


def _run_command(arguments, variables, folder):
    """Runs the command in a fork, as if it had been started with these variables in this folder."""
    from bot.chat_common import Pace
    from bot.cli.main import main

    time_scale = float(variables.pop(PACE_VARIABLE, 1))
    real_init = Pace.__init__
    Pace.__init__ = lambda pace, interval, burst: real_init(pace, interval * time_scale, burst)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    time.tzset()
    tempfile.tempdir = None
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv = arguments
    try:
        main()
    except SystemExit as end:
        if not isinstance(end.code, int):
            raise
        # As Python ends, but without taking every module apart, which would copy all the parent's memory.
        threading._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(end.code)


if __name__ == "__main__":
    _preload()
    _run_command(*_fork_on_request(socket.socket(fileno=int(sys.argv[1]))))
