"""What the tests of head-to-head play share."""

from hypothesis import strategies as st
from random_rules import any_rules

import stb_core as stb
from stb_core import versus
from stb_core._versus.machine import position_of
from stb_core._versus.seats import choice_chances

FORMS = (versus.Freeze, versus.Race, versus.Shared, versus.Canoga)

ODD_RULES = [
    stb.Rules([1, 2, 3, 13], faces=2),  # Never shut.
    stb.Rules(3, faces=2, one_die="never", max_tiles=1),  # The 1 is never shut.
    stb.Rules([13, 14]),  # Never a move.
    stb.Rules([1, 2, 13], dice=[[1, 2]], scoring="count"),
    stb.Rules([1, 2, 2, 3], opening_tile=3),
    stb.Rules(2, dice=3, faces=2, max_tiles=1),  # All the dice are a way to stall.
    stb.Rules([1, 2, 3], dice=[3, [3, 4]], max_tiles=1),
    stb.Rules([2, 4], faces=1),
]


@st.composite
def small_forms(draw, most_tiles=4):
    kind, rules = draw(st.sampled_from(FORMS)), draw(any_rules(most_tiles))
    rows = 1 if kind is versus.Canoga else rules.rows
    return kind(rules.replace(lives=0, doubles_earn_life=False, rows=rows))


def position_at(form, state):
    boards, seat, ended = state
    return position_of(form, boards, seat, frozenset(ended))


def chances_at(policy, form, state, roll=None):
    """A policy's chance of each choice, named as `as_int` names it, in a brute force's state."""
    return choice_chances(policy, form, position_at(form, state), roll)


def as_int(choice):
    """As the brute force names a choice: a mask, negated for a reopening, or a number of dice."""
    if not isinstance(choice, stb.Move):
        return choice or 0
    return -choice.mask if isinstance(choice, versus.Reopening) else choice.mask
