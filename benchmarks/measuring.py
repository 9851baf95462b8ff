"""Timing on a noisy machine: take turns between the things compared, and keep each one's best."""

import atexit
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

Timer = Callable[[], float]
"""Does some work, and returns the seconds that it took."""


@cache
def scratch_folder() -> Path:
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


@cache
def built(name: str) -> Path:
    program, source = scratch_folder() / name, Path(__file__).with_name(f"{name}.c")
    subprocess.run(["cc", "-O3", "-march=native", "-o", program, source], check=True)
    return program


def run(*command: object, **options: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True, **options)


def baseline(tiles: int, dice: int, repeats: int = 1) -> tuple[float, float]:
    """The C solver's value, and its best time."""
    value, seconds = run(built("baseline"), tiles, dice, "score", repeats).split()
    return float(value), float(seconds)


def timer(work: Callable[[], object], repeats: int = 1) -> Timer:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return lambda: min(once() for _ in range(repeats))


_ANSWER_TIMINGS = """
import sys, time
import stb_core as stb
for line in sys.stdin:
    rules, job, repeats = eval(line)
    work, best = eval(f"lambda rules={rules}: {job}"), float("inf")
    for _ in range(repeats):
        start = time.perf_counter()
        value = work()
        best = min(best, time.perf_counter() - start)
    print(value, best, flush=True)
"""


@cache
def source_of(commit: str | None) -> dict[str, str]:
    """The environment in which Python imports a commit's library or, with None, this one."""
    if not commit:
        return dict(os.environ)
    archive = scratch_folder() / "commit.tar"
    run("git", "archive", "-o", archive, commit, "src", cwd=Path(__file__).parents[1])
    run("tar", "xf", archive, cwd=scratch_folder())
    return os.environ | {"PYTHONPATH": str(scratch_folder() / "src")}


@cache
def _timing_process(commit: str | None) -> subprocess.Popen:
    variables = source_of(commit) | {"STB_BACKEND": "numba"}
    command, pipe = [sys.executable, "-c", _ANSWER_TIMINGS], subprocess.PIPE
    process = subprocess.Popen(command, env=variables, stdin=pipe, stdout=pipe, text=True)
    atexit.register(process.communicate)
    return process


def beside_commit(commit: str, rules: str, job: str, rounds: int, repeats: int) -> list[float]:
    """The best times of this source and of a commit, each in a process of its own.

    Both are Python source, and the job must give the same number in each.
    """
    values = []

    def measure(source: str | None) -> float:
        process = _timing_process(source)
        print((rules, job, repeats), file=process.stdin, flush=True)
        value, seconds = map(float, process.stdout.readline().split())
        values.append(value)
        assert math.isclose(value, values[0], rel_tol=1e-12)
        return seconds

    return best_of(rounds, partial(measure, None), partial(measure, commit))


_COMPILE_PACKAGE = (
    "import compileall, stb_core; compileall.compile_dir(stb_core.__path__[0], quiet=1)"
)


def from_cold(commit: str, code: str, rounds: int) -> list[float]:
    """Likewise for a whole new process with an empty numba cache, which runs in this folder."""

    def work(source: str | None) -> None:
        variables = source_of(source) | {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=scratch_folder())}
        run(sys.executable, "-c", code, env=variables, cwd=Path(__file__).parent)

    for source in None, commit:  # As pip does when it installs.
        run(sys.executable, "-c", _COMPILE_PACKAGE, env=source_of(source))
    return best_of(rounds, timer(partial(work, None)), timer(partial(work, commit)))


def best_of(rounds: int, *timers: Timer) -> list[float]:
    times = [[measure() for measure in timers] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def peak_megabytes(code: str) -> float:
    """The peak resident memory of a fresh Linux process that runs this code."""
    report = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    return int(run(sys.executable, "-c", f"import stb_core as stb\n{code}\n{report}")) * 1024 / 1e6


class Ratios:
    """Prints a table of docs/performance.md, a row at a time. Missed targets go to stderr."""

    shows_targets = False

    def start(self, shows_targets: bool = False) -> None:
        self.shows_targets = shows_targets
        self.row("What", "Measured", "Yardstick", "Ratio", "Target")
        self.row("---", *["--:"] * 4)

    def faster(self, name: str, ours: float, theirs: float, least: float) -> None:
        ratio = theirs / ours
        result = f"{ratio:.{2 if ratio < 10 else 1}f}x faster"
        self.row(name, duration(ours), duration(theirs), result, f"{least}x", ratio < least)

    def within(self, name: str, ours: float, theirs: float, most: float | None = None) -> None:
        ratio = ours / theirs
        target, is_missed = ("", False) if most is None else (str(most), ratio > most)
        self.row(name, duration(ours), duration(theirs), f"{ratio:.2f} of it", target, is_missed)

    def row(
        self,
        name: str,
        ours: str,
        theirs: str = "",
        ratio: str = "",
        target: str = "",
        is_missed: bool = False,
    ) -> None:
        cells = [name, ours, theirs, ratio] + [target] * self.shows_targets
        print(f"| {' | '.join(cells)} |", flush=True)
        if is_missed:
            print(f"MISSED the target of {target}: {name}", file=sys.stderr)


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"
