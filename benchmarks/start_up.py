"""A first game in a new process with an empty numba cache, against a process that imports NumPy.

Run it on Linux, with `python benchmarks/start_up.py`. It fails if a target is missed.
"""

import compileall
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from measuring import best_of, duration, run, timer

import stb_core

MOST_NUMPY_IMPORTS = 6
MOST_MEGABYTES = 70
SEATS = (2, 4)
REPEATS = 7

PEAK_KIB = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def new_process(code: str) -> float:
    """Run code as a new container would, and return its peak memory in MB."""
    with tempfile.TemporaryDirectory() as empty:
        variables = os.environ | {"NUMBA_CACHE_DIR": empty}
        peak = run(
            sys.executable, "-c", f"{code}\n{PEAK_KIB}", env=variables, cwd=Path(__file__).parent
        )
    return int(peak) * 1024 / 1e6


def main() -> None:
    compileall.compile_dir(stb_core.__path__[0], quiet=1)  # As pip does when it installs.
    programs = ["import numpy", *(f"import first_game; first_game.play({n})" for n in SEATS)]
    numpy_peak, *peaks = map(new_process, programs)
    timers = [timer(partial(new_process, code)) for code in programs]
    numpy_time, *times = best_of(REPEATS, *timers)
    print(f"Importing NumPy took {duration(numpy_time)} and {numpy_peak:.0f} MB.\n")
    print("| Seats | Time | In imports of NumPy | Peak memory |\n| --: | --: | --: | --: |")
    for seats, time, peak in zip(SEATS, times, peaks, strict=True):
        print(f"| {seats} | {duration(time)} | {time / numpy_time:.1f} | {peak:.0f} MB |")
    if max(times) > MOST_NUMPY_IMPORTS * numpy_time or max(peaks) > MOST_MEGABYTES:
        sys.exit(f"MISSED the target of {MOST_NUMPY_IMPORTS} imports and {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()
