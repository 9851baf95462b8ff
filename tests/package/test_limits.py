"""Every stated limit refuses before any large allocation."""

import itertools
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from custom_policies import LowTile

import stb_core as stb

STANDARD, THE_300 = stb.Rules(), stb.Rules.preset("the-300")
MANY = np.broadcast_to(1, 2**40)

REFUSALS = {
    "tiles": lambda: stb.Rules(27),
    "a huge count of tiles": lambda: stb.Rules(10**5000),
    "endless tiles": lambda: stb.Rules(itertools.count(1)),
    "tiles in two rows": lambda: stb.Rules(14, rows=2),
    "a tile's number": lambda: stb.Rules([10_000]),
    "dice": lambda: stb.Rules(dice=11),
    "faces": lambda: stb.Rules(faces=101),
    "tile sets": lambda: stb.Rules(26, dice=10, faces=100),
    "exact solving": lambda: stb.solve(THE_300, exact=True),
    "exact solving of 17 tiles": lambda: stb.solve(stb.Rules(17), exact=True),
    "exact hints": lambda: stb.hint(THE_300.board(), exact=True),
    "exact distributions": lambda: stb.evaluate(THE_300, stb.Hard(), exact=True),
    "utility scores": lambda: stb.solve(THE_300.replace(scoring="digits"), stb.Maximize(abs)),
    "utility denominators": lambda: stb.solve(
        stb.Rules(12, scoring="digits"), stb.Maximize(lambda n: Fraction(1, n + 1)), exact=True
    ),
    "asked boards": lambda: stb.simulate(THE_300, LowTile()),
    "asked rolls": lambda: stb.evaluate(stb.Rules(dice=10), LowTile()),
    "threads": lambda: stb.solve(THE_300, threads=257),
    "arrays": lambda: stb.legal_moves(STANDARD, MANY, 3),
    "simulated turns": lambda: stb.simulate(STANDARD, stb.Easy(), 10**8 + 1),
    "simulated games": lambda: stb.win_chances(STANDARD, [stb.Hard()] * 3, 2, games=10**8),
    "rule sets": lambda: stb.compare(itertools.repeat(THE_300)),
    "win chances": lambda: stb.Hard().win_chance(THE_300.board(), stb.Standings((0, 0), 0)),
    "seats": lambda: stb.Game(STANDARD, 65),
    "endless names": lambda: stb.Game(STANDARD, itertools.repeat("a")),
    "endless totals": lambda: stb.Standings(itertools.count(), 0),
    "endless policies": lambda: stb.win_chances(STANDARD, itertools.repeat(stb.Easy())),
    "a name": lambda: stb.Game(STANDARD, ["a" * 101]),
    "rounds": lambda: stb.Game(STANDARD, rounds=1001),
    "a total": lambda: stb.Standings([10**121], 0),
    "typed text": lambda: stb.parse_roll("1" * 1001),
    "a typed range": lambda: stb.parse_tiles("1-999999999"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_input_past_a_limit_is_refused_before_the_work(name):
    tracemalloc.start()
    try:
        with pytest.raises(stb.LimitError, match="limit"):
            REFUSALS[name]()
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10_000_000


def test_the_largest_boxes_are_within_the_limits():
    class Started(Exception):  # noqa: N818
        pass

    def stop(done, total):
        raise Started

    for rules, exact in ((stb.Rules(26, dice=4), False), (stb.Rules(16, dice=4), True)):
        with pytest.raises(Started):
            stb.solve(rules, exact=exact, progress=stop)
