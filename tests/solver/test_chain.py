"""The two passes over a policy's turn: in whole numbers, in NumPy and compiled."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from backends import on_each_backend
from brute_force import BruteForce
from hypothesis import given, settings
from random_rules import any_rules

import stb_core as stb
from stb_core._rules.table import table_of
from stb_core._solver.graph.chain import Chain
from stb_core._solver.graph.solver import goal_solver


def evenly(choices):
    return dict.fromkeys(choices, Fraction(1, len(choices)))


def at_random(solver):
    throws, links = solver.owners.of_throws, solver.owners.of_links
    return solver.chain(1 / np.bincount(throws)[throws], 1 / np.bincount(links)[links])


@settings(max_examples=15)
@given(any_rules(5))
def test_both_passes_give_the_brute_force_s_mean(rules):
    brute, solver = BruteForce(rules), goal_solver(table_of(rules))
    ends = brute.distribution(
        lambda mask, *lives: evenly(brute.dice_options(mask)),
        lambda mask, faces, *lives: evenly(brute.moves(mask, faces)),
    )
    mean = float(sum(score * chance for score, chance in ends.items()))
    chain = at_random(solver)
    stuck = chain.stuck_ways * solver.score_costs[solver.graph.scores]
    assert chain.backward(stuck)[-1] == pytest.approx(mean)
    assert chain.forward() @ stuck == pytest.approx(mean)


def test_floats_have_the_same_bits_in_lists_in_numpy_and_compiled():
    chain = at_random(goal_solver(table_of(stb.Rules(7, doubles_earn_life=True))))
    luck = np.random.default_rng(1)
    amounts = luck.random(len(chain.counted_ways)), luck.random(len(chain.to))
    listed = Chain(*(part.tolist() for part in chain[:-1]))
    expected = [listed.forward(), listed.backward(*(some.tolist() for some in amounts))]
    for found in on_each_backend(lambda: [chain.forward(), chain.backward(*amounts)]):
        assert [some.tolist() for some in found] == expected


def test_whole_numbers_stay_exact_where_a_roll_is_thrown_again():
    # Of 7 ways, the start ends on 1, goes to the first node on 2, and is thrown again on 4.
    chain = Chain([0, 1, 2], [0, 0, 1], [1], [0], [2], [5, 1], [5, 3], [5, 7]).in_whole_numbers()

    def chances(wholes, certain=chain.certain):
        return [Fraction(whole, certain) for whole in wholes]

    assert chances(chain.forward()) == [Fraction(2, 15), Fraction(1, 3)]
    assert chances(chain.backward(chain.all_ways, [10])) == [1, Fraction(7 + 2 * 11, 3)]
    third = next(islice(chain.roll_by_roll(), 2, None))
    assert chances(*third) == [Fraction(8, 49), Fraction(16, 49)]
