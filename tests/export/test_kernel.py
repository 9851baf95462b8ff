"""The WebAssembly kernel against the plain JavaScript that stands in for it, to the last bit."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from node_module import module_of, needs_node, position_of
from random_rules import any_rules

import stb_core as stb

pytestmark = needs_node


def hints_on(host, rules, standings):
    """The hints of a module that has solved nothing yet, and the kernel's passes that it ran."""
    positions = [position_of(rules.board(), None, one) for one in standings]
    return module_of(rules).evaluate("hintsOn(args[0], box, args[1])", host, positions)


def every_exact_method(luck):
    def totals(seats):
        return [luck.randint(0, 4) for _ in range(seats)]

    return [
        stb.Standings(totals(4), 0, 0),
        stb.Standings(totals(2), luck.randrange(2), 2),
        stb.Standings(totals(2), luck.randrange(2), None, stb.Elimination(12)),
    ]


@pytest.mark.parametrize("host", ["no WebAssembly", "no memory"])
def test_a_host_without_the_kernel_gets_the_same_bits(host):
    standings = every_exact_method(random.Random(1))
    hints, passes = hints_on("whole", stb.Rules(), standings)
    assert passes == ["backward", "difference", "forward"]
    assert hints_on(host, stb.Rules(), standings) == [hints, []]


@settings(max_examples=25)
@given(any_rules(7, instant_win=True), st.integers(0, 2**32))
def test_random_rules_get_the_same_bits(rules, seed):
    standings = every_exact_method(random.Random(seed))
    assert hints_on("whole", rules, standings)[0] == hints_on("no WebAssembly", rules, standings)[0]
