"""What can only be seen in a fresh process."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import game_needs
import pytest
from backends import backend
from paths import DATA, PROJECT

import stb_core as stb
from stb_core._base.errors import install_command

pytestmark = pytest.mark.heavy

SOLVE = "import stb_core as stb; print(round(stb.solve(stb.Rules()).value(), 9))"
RIGHT = "11.009208593\n"
ADVICE = install_command("numba")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


def start(*arguments, stdout=subprocess.PIPE, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    command = [sys.executable, *arguments]
    return subprocess.Popen(
        command, stdout=stdout, stderr=subprocess.PIPE, text=True, env=environment
    )


def output(process):
    out, err = process.communicate(timeout=600)
    assert (process.returncode, err) == (0, "")
    return out


def python(code, **variables):
    return output(start("-c", code, **variables))


def in_kernels(code, **variables):
    return python(code, STB_BACKEND="numba", **variables)


def copy_of_the_package(folder):
    no_caches = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(Path(stb.__file__).parent, folder / "stb_core", ignore=no_caches)


def test_small_questions_import_nothing_heavy():
    code = """
import contextlib, io, sys
import stb_core as stb
from stb_core._cli.main import main

with contextlib.redirect_stdout(io.StringIO()):
    assert main(["odds", "--rules", "1-10"]) == main(["hint", "--roll", "8"]) == 0
game = stb.Game(stb.Rules(), seed=1)
game.play_turn(stb.Hard())
stb.review(game)
print(sys.modules.keys() & {"numpy", "numba", "matplotlib", "gymnasium", "textual"})
stb.solve(stb.Rules(), exact=True).values
print(sys.modules.keys() & {"numpy", "numba"})
"""
    assert python(code) == "set()\n{'numpy'}\n"


def test_warm_up_leaves_nothing_to_compile():
    code = """
import sys
import stb_core as stb

print(stb.warm_up())
print(*sorted(name for name in sys.modules if name.startswith("stb") and name.endswith("kernel")))
"""
    source = Path(stb.__file__).parent
    kernels = [
        file.relative_to(source.parent).with_suffix("") for file in source.rglob("*kernel.py")
    ]
    assert python(code).split() == ["True", *sorted(".".join(name.parts) for name in kernels)]


def test_a_first_game_against_hard_needs_no_compiler():
    code = (
        "import sys; from first_game import play; play(2); play(4); print('numba' in sys.modules)"
    )
    path = os.pathsep.join([str(PROJECT / "benchmarks"), *sys.path])
    assert python(code, PYTHONPATH=path) == "False\n"


def test_everything_that_a_game_needs_is_the_same_with_numba_blocked(capsys):
    code = """
import sys
sys.modules["numba"] = None

import game_needs
from stb_core.gym import AgentPolicy, ShutTheBoxEnv

game_needs.show(game_needs.everything())
env = ShutTheBoxEnv()
policy = AgentPolicy(env, lambda _, mask: mask.argmax())
print(round(game_needs.stb.evaluate(env.rules, policy).mean, 3))
"""
    blocked = start("-c", code, PYTHONPATH=os.pathsep.join(sys.path))
    with backend("numba"):
        game_needs.show(game_needs.everything())
    assert output(blocked) == capsys.readouterr().out + "11.373\n"


@pytest.mark.parametrize(
    ("numba_source", "variables", "reason"),
    [
        ("raise ImportError('gone')", {}, f"it can't be imported (gone): run {ADVICE}"),
        ("raise OSError('no LLVM')", {}, f"it can't be imported (no LLVM): run {ADVICE}"),
        (None, {"NUMBA_DISABLE_JIT": 1}, "NUMBA_DISABLE_JIT turns it off: unset that"),
        (None, {"STB_BACKEND": "numpy"}, "STB_BACKEND is numpy: unset it"),
    ],
)
def test_what_truly_needs_numba_says_why_it_is_missing(numba_source, variables, reason, tmp_path):
    code = f"""
{SOLVE}
print(stb.warm_up())
try:
    stb.solve(stb.Rules.preset("the-300"))
except stb.MissingExtraError as error:
    print(error)
"""
    if numba_source:
        (tmp_path / "numba.py").write_text(numba_source)
    found = python(code, PYTHONPATH=os.pathsep.join([str(tmp_path), *sys.path]), **variables)
    assert found == f"{RIGHT}False\nsolving 16,777,216 boards needs numba, but {reason}\n"


def test_an_install_with_nowhere_to_cache(tmp_path):
    # Files stand where the folders would go, since permissions don't stop root.
    package, blocked = copy_of_the_package(tmp_path), tmp_path / "blocked"
    for folder in {source.parent for source in package.rglob("*.py")}:
        (folder / "__pycache__").touch()
    blocked.touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "NUMBA_CACHE_DIR"], blocked)
    assert (
        in_kernels(f"{SOLVE}; print(stb.__path__[0])", PYTHONPATH=tmp_path, **homes)
        == f"{RIGHT}{package}\n"
    )
    assert not list(tmp_path.rglob("*.nbi"))


TINY_KERNEL = """
from stb_core._solver.compiling.jit import INT, kernel

@kernel(INT)
def twice(number):
    return 2 * number
"""
USE_TINY_KERNEL = """
from tiny import twice
assert twice(4) == 8
print("loaded" if twice.stats.cache_hits else "compiled")
"""


@pytest.fixture
def beside_a_tiny_kernel(tmp_path):
    """Runs code that can import the module `tiny`, whose cache starts empty."""
    (tmp_path / "tiny.py").write_text(TINY_KERNEL)
    path = os.pathsep.join([str(tmp_path), *sys.path])
    return lambda code: python(code, PYTHONPATH=path, NUMBA_CACHE_DIR=tmp_path)


def test_two_first_runs_at_once(tmp_path):
    both = [start("-c", SOLVE, NUMBA_CACHE_DIR=tmp_path, STB_BACKEND="numba") for _ in range(2)]
    assert [output(process) for process in both] == [RIGHT, RIGHT]
    assert in_kernels(SOLVE, NUMBA_CACHE_DIR=tmp_path) == RIGHT


def test_a_truncated_cache_file_is_written_again(beside_a_tiny_kernel, tmp_path):
    assert beside_a_tiny_kernel(USE_TINY_KERNEL) == "compiled\n"
    for pattern in ("*.nbi", "*.nbc"):
        (file,) = tmp_path.rglob(pattern)
        file.write_bytes(file.read_bytes()[:30])
        runs = [beside_a_tiny_kernel(USE_TINY_KERNEL) for _ in range(2)]
        assert runs == ["compiled\n", "loaded\n"]


@posix_only
def test_a_zip_is_compiled_again_when_code_that_kernels_use_changes(tmp_path):
    package = copy_of_the_package(tmp_path / "source")
    (package.parent / "tiny.py").write_text(TINY_KERNEL)

    def run_from_a_zip():
        archive = shutil.make_archive(tmp_path / "app", "zip", package.parent)
        return python(USE_TINY_KERNEL, PYTHONPATH=archive, HOME=tmp_path, XDG_CACHE_HOME=tmp_path)

    assert [run_from_a_zip(), run_from_a_zip()] == ["compiled\n", "loaded\n"]
    with (package / "_play" / "seeded_dice.py").open("r+") as source:
        source.seek(0, os.SEEK_END)
        source.write("UPGRADED = True\n")
    assert run_from_a_zip() == "compiled\n"


@posix_only
def test_ctrl_c_is_heard_even_where_llvm_calls_back_into_python(beside_a_tiny_kernel):
    code = """
import signal
from numba.core.codegen import JITCodeLibrary

signal.signal(signal.SIGINT, signal.default_int_handler)
hook, pending = JITCodeLibrary._object_compiled_hook, [signal.SIGINT]

def interrupted_hook(module, code):
    while pending:
        signal.raise_signal(pending.pop())
    hook(module, code)

JITCodeLibrary._object_compiled_hook = interrupted_hook
try:
    import tiny
except KeyboardInterrupt:
    print("heard", signal.getsignal(signal.SIGINT) is signal.default_int_handler)
"""
    assert beside_a_tiny_kernel(code + USE_TINY_KERNEL) == "heard True\nloaded\n"


KERNEL_AGAINST_EXACT = """
import numpy as np
import stb_core as stb

for rules in (stb.Rules(1), stb.Rules(5), stb.Rules(11, dice=5), stb.Rules(4, rows=2)):
    for goal in ("shut", stb.Maximize(lambda score: score % 3)):
        right = stb.solve(rules, goal, exact=True).values.astype(float)
        np.testing.assert_allclose(stb.solve(rules, goal).values, right, rtol=1e-12)
large = stb.Rules(20, dice=4)
best = stb.solve(large)
np.testing.assert_allclose(stb.evaluate(large, best).mean, best.value(), rtol=1e-12)
print(round(best.value(), 9))
"""


def test_a_processor_without_vector_extensions():
    assert in_kernels(KERNEL_AGAINST_EXACT, NUMBA_CPU_NAME="generic") == "56.891636087\n"


def test_vector_loads_stay_in_bounds_and_the_check_can_fail():
    too_short = """
from stb_core._solver.fast.solver import fast_solver

solver = fast_solver(stb.Rules()._table)
try:
    solver._solve_block(np.zeros(512), 0, np.zeros(512), False)
except IndexError as error:
    print(error)
"""
    found = in_kernels(KERNEL_AGAINST_EXACT + too_short, NUMBA_BOUNDSCHECK=1)
    assert found == "56.891636087\nvector index is out of bounds\n"


@posix_only
def test_ctrl_c_stops_long_work_and_harms_nothing():
    code = """
import os, signal, threading
import stb_core as stb

signal.signal(signal.SIGINT, signal.default_int_handler)

def interrupted(work):
    reports = []

    def progress(done, total):
        if not reports:
            threading.Thread(target=os.kill, args=(os.getpid(), signal.SIGINT)).start()
        reports.append(done / total)

    try:
        work(progress)
    except KeyboardInterrupt:
        return max(reports, default=0) < 0.5

large = stb.Rules(26, dice=4)
print(interrupted(lambda progress: stb.solve(large, threads=2, progress=progress)))
print(interrupted(lambda progress: stb.solve(stb.Rules(16), exact=True, progress=progress)))
print(interrupted(lambda progress: stb.simulate(stb.Rules(), stb.Easy(), 10**8, progress=progress)))
print(round(stb.solve(stb.Rules(20, dice=4)).value(), 9))
"""
    assert python(code) == "True\nTrue\nTrue\n56.891636087\n"


@posix_only
@pytest.mark.parametrize("command", ["odds", "odds --json", "export", "--help"])
def test_a_pipe_that_closes_early_ends_cleanly(command):
    reader, writer = os.pipe()
    os.close(reader)
    process = start("-m", "stb_core", *command.split(), stdout=writer)
    os.close(writer)
    assert output(process) is None


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 1)])
def test_a_closed_pipe_as_windows_reports_it(platform, status):
    code = f"""
import errno, sys
from stb_core._cli import main
def write_to_a_closed_pipe(arguments):
    sys.platform = {platform!r}
    raise OSError(errno.EINVAL, "Invalid argument")
main.main = write_to_a_closed_pipe
main.run()
"""
    process = start("-c", code)
    err = process.communicate(timeout=600)[1]
    assert (process.returncode, err) == (status, "stb: error: Invalid argument\n" * status)


def test_an_ascii_terminal():
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    assert "9.67%  ####" in output(start("-m", "stb_core", "odds", **ascii_only))
    save = DATA / "game-v1.json"
    assert "C?t?" in output(start("-m", "stb_core", "review", save, **ascii_only))


def test_a_refusal_has_no_traceback():
    process = start("-m", "stb_core", "hint", "--open", "1,10")
    out, err = process.communicate(timeout=600)
    assert (process.returncode, out) == (2, "")
    assert err == "stb: error: there is no tile 10: this box has 1, 2, 3, 4, 5, 6, 7, 8 and 9\n"
