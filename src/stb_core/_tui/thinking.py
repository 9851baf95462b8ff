"""Slow work, off the thread that draws the screen.

Textual's thread workers would hold up quitting until a solve or a compile was done.
"""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

Result = TypeVar("Result")

_ONE_AT_A_TIME = threading.Lock()  # Two solves of a large box would double the memory.
_SECONDS_BETWEEN_REPORTS = 0.5


class _UnwantedError(Exception):
    pass


async def think(job: Callable[[], Result]) -> Result:
    """The job's result. If the caller is cancelled first, the job is skipped or ignored."""
    outcome: Future[Result] = Future()
    threading.Thread(target=_work, args=(job, outcome), daemon=True).start()
    return await asyncio.wrap_future(outcome)


async def think_aloud(job: Callable[..., Result], show: Callable[[str], object]) -> Result:
    """Like `think`, for a job that takes `progress=`. `show` gets text such as " 40%".

    If the caller is cancelled, the job stops at its next report, and so holds up no other.
    """
    share, is_wanted = 0.0, True

    def progress(done: int, total: int) -> None:
        nonlocal share
        if not is_wanted:
            raise _UnwantedError
        share = done / total if total else 0.0

    work = asyncio.ensure_future(think(partial(job, progress=progress)))
    try:
        while not (await asyncio.wait([work], timeout=_SECONDS_BETWEEN_REPORTS))[0]:
            # A job may have several stages, and compiling between them reports nothing.
            show(f" {int(100 * share)}%" if 0 < share < 1 else "")
        return work.result()
    finally:
        work.cancel()
        is_wanted = False


def is_thinking() -> bool:
    return _ONE_AT_A_TIME.locked()


def _work(job: Callable[[], Result], outcome: Future[Result]) -> None:
    try:
        with _ONE_AT_A_TIME:
            if not outcome.set_running_or_notify_cancel():
                return
            result = job()
    except Exception as error:
        outcome.set_exception(error)
    else:
        outcome.set_result(result)
