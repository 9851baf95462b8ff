"""Random studies, and every way to play them."""

from fractions import Fraction
from functools import lru_cache

from brute_force import BruteForce
from hypothesis import strategies as st
from random_rules import open_rules, small_rules

import stb_core as stb


def steps_of(game, mask, lives, roll):
    """Each move, or else 0 for a roll that is passed over with a life, and the lives after it."""
    lives = game.lives_after(lives, roll)
    if moves := game.moves(mask, roll):
        return [(move, lives) for move in moves]
    return [(0, lives - 1)] if lives and mask else []


def every_line(game, mask, lives, rolls):
    """Each way to play to the end, in canonical order: its steps, last board and random chance."""
    steps = steps_of(game, mask, lives, rolls[0]) if rolls else []
    if not steps:
        yield (), mask, Fraction(1)
    for move, lives_left in steps:
        for rest, end, chance in every_line(game, mask ^ move, lives_left, rolls[1:]):
            yield (move, *rest), end, chance / len(steps)


@lru_cache(maxsize=1)
def lines_of(study):
    board = study.board
    return list(every_line(BruteForce(study.rules), board.mask, board.lives, study.rolls))


@st.composite
def boards(draw, rules):
    game = BruteForce(rules)
    mask = draw(st.just(game.full) | st.sampled_from(game.boards()))
    return stb.Board(rules, mask, draw(st.sampled_from(game.all_lives(mask)[::-1])))


@st.composite
def studies(draw):
    """Mostly rolls that fit some line of play, since few random ones can be won."""
    rules = draw(small_rules(8) | open_rules(6))
    game, board = BruteForce(rules), draw(boards(rules))
    mask, every_roll, rolls = board.mask, sorted(set(game.rolls(rules.dice))), []
    while steps := [(roll, move) for roll in every_roll for move in game.moves(mask, roll)]:
        misses = [(roll, 0) for roll in every_roll if not game.moves(mask, roll)]
        may_miss = rules.has_lives and misses and len(rolls) < 8 and draw(st.booleans())
        roll, move = draw(st.sampled_from(misses if may_miss else steps))
        rolls.append(roll)
        mask ^= move
    rolls += draw(st.lists(st.sampled_from(every_roll), max_size=2))
    if not draw(st.integers(0, 3)):
        rolls = draw(st.permutations(rolls))[draw(st.integers(0, 1)) :]
    return stb.Study(board, rolls)
