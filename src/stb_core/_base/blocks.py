"""Long work in short blocks, which gives threads, progress reports and a prompt Ctrl-C."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from .checks import show, whole_number
from .errors import OptionError
from .forks import LateModule, load_fork_hooks
from .limits import MAX_THREADS

if TYPE_CHECKING:
    from concurrent import futures
else:
    futures = LateModule("concurrent.futures")

Progress: TypeAlias = Callable[[int, int], object]
"""Called as `progress(done, total)`, in the calling thread."""


def check_options(threads: int | None, progress: Progress | None) -> int | None:
    if progress is not None and not callable(progress):
        raise OptionError(f"progress must be a function of (done, total), not {show(progress)}")
    if threads is None:
        return None
    return whole_number(threads, "threads", OptionError, 1, limit=MAX_THREADS)


def part_of(progress: Progress | None, part: int, parts: int) -> Progress | None:
    """The reports of one of several equal parts of some work, counted from 0."""
    return progress and (lambda done, total: progress(part * total + done, parts * total))


def slices(count: int, size: int) -> list[slice]:
    """Short runs of `count` items, between which Ctrl-C is heard."""
    return [slice(first, first + size) for first in range(0, count, size)]


def run_blocks(
    work: Callable[[int], object],
    stages: Sequence[Sequence[int]],
    threads: int | None = None,
    progress: Progress | None = None,
) -> None:
    """Call `work` for every block. A stage's blocks may run at once, after all earlier stages."""
    total = sum(map(len, stages))
    workers = min(threads or _processors(), max(map(len, stages), default=0))
    if sys.platform == "emscripten":  # Python in a browser has no threads.
        workers = 1
    waiting: deque[int] = deque()
    done: list[int] = []
    reported = 0

    def report() -> None:
        nonlocal reported
        if progress and reported < len(done):
            reported = len(done)
            progress(reported, total)

    def drain(after_each: Callable[[], None] = lambda: None) -> None:
        while True:
            try:
                block = waiting.popleft()
            except IndexError:
                return
            work(block)
            done.append(block)
            after_each()

    if workers < 2:
        for stage in stages:
            waiting.extend(stage)
            drain(report)
        return
    load_fork_hooks()
    # A pool for each call, so that a forked child never inherits a dead one.
    with futures.ThreadPoolExecutor(workers - 1) as pool:
        try:
            for stage in stages:
                waiting.extend(stage)
                others = [pool.submit(drain) for _ in range(min(workers, len(stage)) - 1)]
                drain(report)
                for other in others:
                    other.result()
                report()
        finally:
            waiting.clear()


def _processors() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Meter:
    """Adds up pieces of work, for a progress report whose total is known beforehand."""

    def __init__(self, progress: Progress | None, total: int) -> None:
        self._progress, self._total, self._done = progress, total, 0

    def add(self, work: int) -> None:
        self._done += work
        self._report(self._done)

    def part(self, work: int) -> Progress | None:
        """The `progress` for a call that does this much of the work."""
        before, self._done = self._done, self._done + work
        return self._progress and (lambda done, total: self._report(before + work * done // total))

    def _report(self, done: int) -> None:
        if self._progress and done:
            self._progress(min(done, self._total), self._total)
