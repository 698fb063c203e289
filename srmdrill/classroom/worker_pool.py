"""Shares a large class, or a long paper, among worker processes."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from threading import Thread
from typing import cast
lazy import multiprocessing
lazy from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

# Set in a forked worker only.
_run_job: Callable[[int], object]


def map_in_workers[T, R](
    function: Callable[[T], R],
    items: Sequence[T],
    chunk_size: int,
    max_worker_count: int,
    allows_spawn: bool = False,
) -> Generator[R]:
    """As `map`. Forked workers inherit `function` and `items`, so only the results are pickled.

    Where forking is unsafe, `allows_spawn` starts new processes, and both are pickled too.
    """
    worker_count = min(os.process_cpu_count() or 1, max_worker_count, len(items) // chunk_size)
    can_fork = _is_fork_safe()
    if worker_count < 2 or not (can_fork or allows_spawn):
        yield from map(function, items)
        return
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    inherited = (lambda index: function(items[index])) if can_fork else None
    executor = ProcessPoolExecutor(worker_count, context, _initialize_worker, (inherited,))
    map_tasks = partial(executor.map, chunksize=chunk_size, buffersize=4 * worker_count)
    # Otherwise each fork's garbage collector would touch, and so copy, all inherited memory.
    gc.freeze()
    result_count = 0
    try:
        results = (
            map_tasks(_call_job, range(len(items))) if can_fork else map_tasks(function, items)
        )
        for result in cast("Iterator[R]", results):
            result_count += 1
            yield result
    except BrokenExecutor:  # A worker was killed, so this process does the rest.
        yield from map(function, items[result_count:])
    finally:
        executor.shutdown(cancel_futures=True)
        gc.unfreeze()


def _is_fork_safe() -> bool:
    """It is not on macOS, nor in a process that has other threads."""
    return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1


def _initialize_worker(run_job: Callable[[int], object] | None) -> None:
    """The parent process handles Ctrl-C, and no worker outlives it."""
    global _run_job
    if run_job:
        _run_job = run_job

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    for name in ("SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=exit_with_parent, daemon=True).start()


def _call_job(index: int) -> object:
    return _run_job(index)
