"""Spreads a large history over several processes, one file at a time."""

import gc
import marshal
import mmap
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from transcripts.files.reader import FileReader, FileResult

Files = Sequence[tuple[Path, bool]]
_Send = Callable[[bytes], object]
_Receive = Callable[[], bytes]  # raises EOFError once the worker has ended, for whatever reason

_RESULT = msgspec.msgpack.Decoder(tuple[int, FileResult])  # several times quicker than pickling
_PIPE_BYTES = 1 << 20  # the most that Linux allows by default


def read_shared(
    reader: FileReader, files: Files, others: int, progress: Callable[[int], None]
) -> dict[int, FileResult]:
    """Reads the files in this process and so many others, and returns the results by their places.

    Some systems allow no more processes, or end one. What it would have read is then missing.
    """
    # Forking saves each worker its start-up, but is safe only with one thread, and not on macOS.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    results: dict[int, FileResult] = {}
    with ExitStack() as ending, suppress(OSError, ImportError):
        gc.freeze()  # or a collection would make each process copy the memory that they share
        ending.callback(gc.unfreeze)
        taken: Any = mmap.mmap(-1, len(files)) if can_fork else _spawning().RawArray("b", len(files))
        start, work = _forked if can_fork else _spawned, partial(_work, reader, files, taken)
        workers = [ending.enter_context(start(work)) for _ in range(others)]
        for place in _take(taken):
            results[place] = reader.path(*files[place])
            progress(place)
        for receive in workers:
            with suppress(EOFError):
                while len(results) < len(files):
                    place, results[place] = _RESULT.decode(receive())
    return results


def _take(taken: MutableSequence[int]) -> Iterator[int]:
    """Yields the places of the files that no process has taken. If two take one at once, both read it."""
    for place in range(len(taken)):
        if not taken[place]:
            taken[place] = 1
            yield place


def _work(reader: FileReader, files: Files, taken: MutableSequence[int], send: _Send) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    # After a fault the parent reads these files itself, and reports it.
    with suppress(Exception):
        # All are sent at the end, as the parent is busy reading until then.
        for result in [msgspec.msgpack.encode((place, reader.path(*files[place]))) for place in _take(taken)]:
            send(result)


@contextmanager
def _forked(work: Callable[[_Send], None]) -> Iterator[_Receive]:
    """Runs a worker in a copy of this process, without `multiprocessing`, which is slow to import."""
    import fcntl

    readable, writable = os.pipe()
    with os.fdopen(readable, "rb") as pipe:
        with os.fdopen(writable, "wb") as sender:
            with suppress(OSError):  # with room for its results, it ends while they are being taken in
                fcntl.fcntl(sender, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
            if not (worker := os.fork()):
                try:
                    pipe.close()  # or sending would wait for good if the parent were killed
                    work(lambda result: marshal.dump(result, sender))
                    sender.flush()
                finally:
                    os._exit(0)
        try:
            yield partial(marshal.load, pipe)
        finally:
            with suppress(ProcessLookupError, ChildProcessError):  # where SIGCHLD is ignored, it is gone
                os.kill(worker, signal.SIGKILL)
                os.waitpid(worker, 0)


@contextmanager
def _spawned(work: Callable[[_Send], None]) -> Iterator[_Receive]:
    pipe, sender = _spawning().Pipe(duplex=False)
    with pipe:
        with sender:
            worker = _spawning().Process(target=work, args=(sender.send_bytes,))
            worker.start()
        try:
            yield pipe.recv_bytes
        finally:
            worker.kill()
            worker.join()


def _spawning() -> Any:
    import multiprocessing

    return multiprocessing.get_context("spawn")
