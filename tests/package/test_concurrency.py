import ast
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier, Event

import pytest

import stb_core as stb
from stb_core._base.forks import first_use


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


@pytest.mark.heavy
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


@pytest.mark.heavy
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


@pytest.mark.heavy
@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't fork")
def test_a_fork_that_waits_holds_none_of_the_locks_that_logging_needs():
    script = FORK_DURING_A_FIRST_CALL.replace("as stb\n", "as stb\nimport logging\n")
    command = [sys.executable, "-Wignore::DeprecationWarning", "-c", script, "numba:<module>"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=110, check=True)
    assert (result.stdout, result.stderr) == ("56.891636087\n", "")


def test_no_thread_waits_for_anothers_first_use():
    def enter():
        with first_use.lock:
            entered.set()

    entered = Event()
    with ThreadPoolExecutor(1) as pool, first_use.lock:
        pool.submit(enter)
        assert entered.wait(10)


def unguarded_imports(node, is_late=False):
    """The lines of the imports that run in a call, and that a fork wouldn't wait for."""
    is_call = isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module")
    if is_late and (is_call or isinstance(node, (ast.Import, ast.ImportFrom))):
        yield node.lineno
    for child in ast.iter_child_nodes(node):
        yield from unguarded_imports(child, is_late or isinstance(node, ast.FunctionDef))


def test_every_late_import_stands_under_the_lock():
    sample = "import a\ndef f():\n late_import(b)\n import c\n import_module(d)"
    assert list(unguarded_imports(ast.parse(sample))) == [4, 5]
    package = Path(stb.__file__).parent
    found = [
        f"{path.relative_to(package)}:{line}"
        for path in package.rglob("*.py")
        if not path.is_relative_to(package / "_cli")  # It owns its process, and never forks.
        if path.name != "forks.py"
        for line in unguarded_imports(ast.parse(path.read_text(encoding="utf-8")))
    ]
    assert not found, "use `LateModule` or `late_import`"


WATCH_IMPORTS = """
import sys
import game_needs
from stb_core._base.forks import first_use

class Watcher:
    def find_spec(self, name, path, target=None):
        has_hook = name in ("logging", "concurrent.futures.thread")
        frame, callers = sys._getframe(), set()
        while frame := frame.f_back:
            callers.add(frame.f_code.co_name)
        if not first_use.lock._is_owned() or (has_hook and "load_fork_hooks" not in callers):
            print(name)

print(*sys.modules.keys() & {"logging", "concurrent.futures.thread"}, end="")
sys.meta_path.insert(0, Watcher())
list(game_needs.everything())
"""


@pytest.mark.heavy
@pytest.mark.parametrize("backend", ["numpy", "numba"])
def test_what_numpy_and_numba_import_late_stands_under_the_lock_too(backend):
    variables = os.environ | {"STB_BACKEND": backend, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", WATCH_IMPORTS]
    result = subprocess.run(command, capture_output=True, text=True, env=variables, check=True)
    assert result.stdout == ""
