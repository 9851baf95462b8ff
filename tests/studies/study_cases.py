"""Random studies, and every way to play them."""

from fractions import Fraction

from brute_force import BruteForce
from hypothesis import strategies as st
from random_rules import small_rules

import stb_core as stb


def every_line(game, mask, rolls):
    """Each way to play to the end, in canonical order: its moves, last board and random chance."""
    moves = game.moves(mask, rolls[0]) if rolls else []
    if not moves:
        yield (), mask, Fraction(1)
    for move in moves:
        for rest, end, chance in every_line(game, mask ^ move, rolls[1:]):
            yield (move, *rest), end, chance / len(moves)


@st.composite
def studies(draw):
    """Mostly rolls that fit some line of play, since few random ones can be won."""
    rules = draw(small_rules(8))
    game = BruteForce(rules)
    start = mask = draw(st.just(game.full) | st.sampled_from(game.boards()))
    every_roll, rolls = game.rolls(rules.dice), []
    while steps := [(roll, move) for roll in every_roll for move in game.moves(mask, roll)]:
        roll, move = draw(st.sampled_from(steps))
        rolls.append(roll)
        mask ^= move
    rolls += draw(st.lists(st.sampled_from(every_roll), max_size=2))
    if not draw(st.integers(0, 3)):
        rolls = draw(st.permutations(rolls))[draw(st.integers(0, 1)) :]
    return stb.Study(stb.Board(rules, start), rolls)
