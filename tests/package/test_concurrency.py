import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import stb_core as stb


def answers(case):
    """Work that uses the thread pool, the shared caches and Hard's tables."""
    small = stb.Rules(7, faces=5 + case % 2, max_tiles=5)
    standings = stb.Standings((case % 3, 0, 2)[: 2 + case % 2], 0, rounds_left=case % 3)
    return (
        stb.solve(stb.Rules(18), "score" if case % 2 else stb.AtMost(120), threads=2).value(),
        stb.hint(small.board(), 7, standings=standings),
        stb.hint(stb.Rules(13, max_tiles=5).board(), 12, "shut"),
        stb.simulate(small, stb.Hard(), 70_000, seed=case).mean,
    )


def in_processes(method, cases):
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.map_async(answers, cases).get(timeout=600)


def test_eight_threads_at_once_agree_with_a_spawned_process():
    start, interval = Barrier(8), sys.getswitchinterval()

    def together(case):
        start.wait()
        return answers(case)

    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            found = list(pool.map(together, range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert found == in_processes("spawn", range(8))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_after_use():
    first = answers(1)
    assert in_processes("fork", [1, 2]) == [first, answers(2)]
