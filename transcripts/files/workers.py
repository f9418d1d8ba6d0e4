"""Spreads a large history over several processes, one file at a time."""

import gc
import mmap
import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import msgspec

from transcripts.files.reader import FileReader, FileResult

Files = Sequence[tuple[Path, bool]]

_RESULT = msgspec.msgpack.Decoder(tuple[int, FileResult])  # several times quicker than pickling


def read_shared(
    reader: FileReader, files: Files, others: int, progress: Callable[[int], None]
) -> dict[int, FileResult]:
    """Reads the files in this process and so many others, and returns the results by their places.

    Some systems allow no more processes, or end one. What it would have read is then missing.
    """
    # Forking saves each worker its start-up, but is safe only with one thread, and not on macOS.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
    results: dict[int, FileResult] = {}
    with ExitStack() as ending, suppress(OSError, ImportError):
        gc.freeze()  # or a collection would make each process copy the memory that they share
        ending.callback(gc.unfreeze)
        # Only a forked process inherits a plain mapping, which saves importing ctypes.
        taken: Any = mmap.mmap(-1, len(files)) if can_fork else context.RawArray("b", len(files))
        pipes = []
        for _ in range(others):
            pipe, sender = context.Pipe(duplex=False)
            pipes.append(ending.enter_context(pipe))
            with sender:
                worker = context.Process(target=_work, args=(reader, files, taken, pipe, sender))
                worker.start()
            ending.callback(worker.join)
            ending.callback(worker.kill)
        for place in _take(taken):
            results[place] = reader.path(*files[place])
            progress(place)
        for pipe in pipes:
            with suppress(EOFError):
                while len(results) < len(files):
                    place, results[place] = _RESULT.decode(pipe.recv_bytes())
    return results


def _take(taken: MutableSequence[int]) -> Iterator[int]:
    """Yields the places of the files that no process has taken. If two take one at once, both read it."""
    for place in range(len(taken)):
        if not taken[place]:
            taken[place] = 1
            yield place


def _work(
    reader: FileReader, files: Files, taken: MutableSequence[int], far_end: Connection, sender: Connection
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    far_end.close()  # or sending would wait for good if the parent were killed
    # After a fault the parent reads these files itself, and reports it.
    with suppress(Exception):
        # All are sent at the end, as the parent is busy reading until then.
        for result in [msgspec.msgpack.encode((place, reader.path(*files[place]))) for place in _take(taken)]:
            sender.send_bytes(result)
