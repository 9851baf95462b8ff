"""Timing on a noisy machine: take turns between the things compared, and keep each one's best."""

import atexit
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

PROJECT = Path(__file__).parents[1]
_VECTORS = {"avx512f": "AVX-512", "avx2": "AVX2"}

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


def best_of(rounds: int, *timers: Timer) -> list[float]:
    times = [[measure() for measure in timers] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def checkout_of(commit: str) -> Path:
    folder, archive = scratch_folder() / commit, scratch_folder() / "commit.tar"
    run("git", "archive", "-o", archive, commit, "src", "js", cwd=PROJECT)
    shutil.unpack_archive(archive, folder)
    return folder


def environment_for(root: Path) -> dict[str, str]:
    """In which Python imports the library of this checkout."""
    return os.environ | {"PYTHONPATH": f"{root / 'src'}:{PROJECT / 'benchmarks'}"}


def processor() -> str:
    facts = Path("/proc/cpuinfo").read_text()
    name, family = (re.findall(rf"{key}\s*: (.*)", facts) for key in ("model name", "cpu family"))
    vectors = [word for flag, word in _VECTORS.items() if flag in facts][:1]
    return ", ".join(
        [*name[:1], *(f"family {n}" for n in family[:1]), *vectors, f"{os.cpu_count()} cores"]
    )


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"
