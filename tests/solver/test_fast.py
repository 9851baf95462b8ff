"""The fast solver's own paths, against the graph in NumPy, which shares none of its tables."""

import numpy as np
import pytest
from backends import on_each_backend

import stb_core as stb
from stb_core._solver.fast.solver import fast_solver

BUMPY = stb.Maximize(lambda score: 1 + score * 7 % 5)
LOADED = {1: 3, 2: 1, 4: 2, 9: 1}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "goal", "is_grouped"),
    [
        (stb.Rules(14, dice=3, one_die="required-low-total"), BUMPY, True),
        (stb.Rules(14, dice=[LOADED, 6, 3], unlucky=[5, 13], points={2: 30}), "score", True),
        (stb.Rules(14, dice=[[1, 20], [1, 2, 15]], scoring="digits"), "score", True),
        (stb.Rules(14, faces=8, lives=1, opening_tile=5), stb.AtMost(60), True),
        (stb.Rules(14, faces=3, one_die="required-low-total"), stb.AtMost(95), True),
        (stb.Rules([2, 2, 2, 3, 3, 4, 4, 5, 5, 5, 6, 7, 7, 8], dice=3), stb.AtMost(30), True),
        (stb.Rules([3, 5, 8, *range(9, 20)], dice=5, one_die="never"), BUMPY, True),
        (stb.Rules(14, dice=3, max_tiles=5), "score", True),
        (stb.Rules(14, dice=3, max_tiles=4), "score", False),
        (stb.Rules(14, operations=["sum", "product"]), "score", False),
    ],
)
def test_rows_are_grouped_only_where_any_subset_is_a_move(rules, goal, is_grouped):
    assert ("solve_groups" in fast_solver(rules._table).kernel.__qualname__) == is_grouped
    graph, fast = on_each_backend(lambda: stb.solve(rules, goal).values)
    np.testing.assert_allclose(fast, graph, rtol=1e-12)
