import multiprocessing
import subprocess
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


@pytest.mark.slow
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


FORK_DURING_A_FIRST_CALL = """
import os, signal, sys, threading, time
import stb_core as stb

def first_call():
    return stb.solve(stb.Rules(20, dice=4)).value()

def pause(frame, event, argument):
    code = frame.f_code
    place = f"{frame.f_globals.get('__name__')}:{code.co_name}"
    if event == "call" and place == sys.argv[1] and not arrived.is_set():
        arrived.set()
        time.sleep(0.2)

arrived = threading.Event()
threading.setprofile(pause)
thread = threading.Thread(target=first_call)
thread.start()
assert arrived.wait(100)
if not (child := os.fork()):
    signal.alarm(100)
    print(round(first_call(), 9), flush=True)
    os._exit(0)
os.waitpid(child, 0)
thread.join()
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't fork")
@pytest.mark.parametrize(
    "place", ["numpy:<module>", "numba.core.types:<module>", "stb_core._rules.table:_outcomes"]
)
def test_a_child_forked_during_another_threads_first_call(place):
    command = [
        sys.executable,
        "-Wignore::DeprecationWarning",
        "-c",
        FORK_DURING_A_FIRST_CALL,
        place,
    ]
    result = subprocess.run(command, capture_output=True, text=True, timeout=110, check=True)
    assert (result.stdout, result.stderr) == ("56.891636087\n", "")
