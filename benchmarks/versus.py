"""Head to head: the solvers beside versus.c, and the values and memory of the largest boxes.

Usage: python benchmarks/versus.py [speed] [largest] [without_numba]
"""

import sys
import time
from functools import partial

from measuring import Ratios, best_of, built, duration, peak_megabytes, run, timer

import stb_core as stb
from stb_core import versus
from stb_core._versus.solving import links

table = Ratios()


def beside_c(kind: type[versus.Form], tiles: int, target: int) -> None:
    """Each solve also writes out its moves, as the yardstick does."""
    form, values = kind(stb.Rules(tiles)), []

    def ours() -> None:
        links._links.cache_clear()
        values.append(versus.solve(form).value())

    def theirs() -> float:
        value, seconds, _ = run(built("versus"), kind.__name__.lower(), tiles).split()
        values.append(float(value))
        return float(seconds)

    times = best_of(3, timer(ours, 2), theirs)
    assert max(values) - min(values) < 1e-10
    table.faster(f"`{kind.__name__}`, {tiles} tiles, against C", *times, target)


def speed() -> None:
    beside_c(versus.Race, 10, 4)
    beside_c(versus.Freeze, 10, 4)
    beside_c(versus.Canoga, 9, 8)


def largest() -> None:
    """Each in a fresh process, whose time includes loading numba."""
    for form, value in [
        ("Freeze(stb.Rules(12))", 0.499948290662),
        ("Race(stb.Rules(12))", 0.507135660602),
        ("Canoga(stb.Rules(11, max_tiles=4))", 0.4115532683),
        ("Freeze(stb.Rules(12, scoring='digits'))", None),
    ]:
        start = time.perf_counter()
        peak = peak_megabytes(
            f"from stb_core import versus\nvalue = versus.solve(versus.{form}).value()\n"
            + (f"assert abs(value - {value}) < 1e-10" if value else "")
        )
        measured = f"{duration(time.perf_counter() - start)}, {peak:.0f} MB"
        table.row(f"`{form.replace('stb.', '')}`", measured, target="600 MB", is_missed=peak > 600)


def without_numba() -> None:
    for form, value in [
        ("Freeze", 0.501143804012),
        ("Race", 0.529140401802),
        ("Shared", 0.504491773590),
        ("Canoga", 0.4031973589),
    ]:
        code = "import sys; sys.modules['numba'] = None; from stb_core import versus\n"
        code += f"assert abs(versus.solve(versus.{form}()).value() - {value}) < 1e-10"
        seconds = timer(partial(run, sys.executable, "-c", code))()
        table.row(f"`{form}`, 9 tiles, without numba", duration(seconds))


if __name__ == "__main__":
    sections = {"speed": speed, "largest": largest, "without_numba": without_numba}
    if unknown := set(sys.argv[1:]) - sections.keys():
        sys.exit(f"unknown sections {sorted(unknown)}: choose from {', '.join(sections)}")
    stb.warm_up()
    table.start()
    for name in sys.argv[1:] or sections:
        sections[name]()
