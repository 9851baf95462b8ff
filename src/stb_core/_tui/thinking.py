"""Slow work, off the thread that draws the screen.

Textual's thread workers would hold up quitting until a solve or a compile was done.
"""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")

_ONE_AT_A_TIME = threading.Lock()  # Two solves of a large box would double the memory.


async def think(job: Callable[[], Result]) -> Result:
    """The job's result. If the caller is cancelled first, the job is skipped or ignored."""
    outcome: Future[Result] = Future()
    threading.Thread(target=_work, args=(job, outcome), daemon=True).start()
    return await asyncio.wrap_future(outcome)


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
