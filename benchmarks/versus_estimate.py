"""The error of the estimate for three and four seats, on random positions, as a table.

`Freeze` is set against its exact solver, on positions just too large for hints to use that. `Race`
has an exact solver only for two seats, so the same estimate is tried on those.

Usage: python benchmarks/versus_estimate.py [POSITIONS]
"""

import random
import sys

import numpy as np

import stb_core as stb
from stb_core import versus
from stb_core._versus import machine
from stb_core._versus.solving.endgame import MOST_TILES, exact_shares
from stb_core._versus.solving.estimate import estimate_of
from stb_core._versus.solving.solution import win_chance

FORMS = [
    *(versus.Freeze(stb.Rules(scoring=scoring)) for scoring in ("sum", "count", "digits")),
    versus.Race(stb.Rules()),
    versus.Race(stb.Rules(dice=3)),
    versus.Race(stb.Rules(one_die="never")),
]


def random_position(form: versus.Form, luck: random.Random) -> machine.Position:
    size = len(form.rules.tiles)
    while True:
        if isinstance(form, versus.Race):
            boards = [luck.getrandbits(size) for _ in range(2)]
        else:
            boards = [0] * luck.choice([3, 4])
            for tile in luck.sample(range(size * len(boards)), MOST_TILES + 1):
                boards[tile // size] |= 1 << tile % size
        if all(boards) and not (position := machine.position_of(form, tuple(boards))).winners:
            return position


def error_at(form: versus.Form, position: machine.Position) -> float:
    """Of the seat whose chance is furthest off."""
    seats = len(position.boards)
    truth = (
        [win_chance(form, position, seat) for seat in range(seats)]
        if seats == 2
        else exact_shares(form, position)
    )
    return float(abs(np.subtract(estimate_of(form, seats).shares(position), truth)).max())


def table(positions: int = 200) -> str:
    """In percentage points of win chance."""
    lines = ["| Game | Rules | Mean error | Worst error |", "| --- | --- | --: | --: |"]
    for form in FORMS:
        luck = random.Random(0)
        errors = [100 * error_at(form, random_position(form, luck)) for _ in range(positions)]
        figures = f"{np.mean(errors):.3f} | {max(errors):.2f}"
        lines.append(f"| {form.title} | `{form.rules!r}` | {figures} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(table(*map(int, sys.argv[1:])))
