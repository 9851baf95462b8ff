"""Seeded dice. docs/formats.md specifies this generator, and its sequences must never change."""

from __future__ import annotations

import datetime
import os
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from .._base.checks import show, whole_number
from .._base.errors import GameError
from .._base.limits import MAX_SAFE_INTEGER
from .._rules.dice import Dice, Faces, plain_die

# Each use of randomness has a stream of its own, so that none disturbs another.
DICE_STREAM = 0
CHOICE_STREAM = 1
SIMULATION_STREAM = 2
MATCH_STREAM = 3
STUDY_STREAM = 4


def absorb(state: int, word: int) -> int:
    """Stir one word into a 64-bit state, with SplitMix64's increment and finaliser."""
    state = (state + word + 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF
    state = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & 0xFFFFFFFFFFFFFFFF
    state = ((state ^ (state >> 27)) * 0x94D049BB133111EB) & 0xFFFFFFFFFFFFFFFF
    return state ^ (state >> 31)


def draw(*words: int) -> int:
    """A 64-bit number that depends on these words alone."""
    state = 0
    for word in words:
        state = absorb(state, word)
    return state


def uniform(*words: int) -> float:
    """A number from 0 up to, but short of, 1 that depends on these words alone."""
    return (draw(*words) >> 11) / 2**53


def seeded_roll(seed: int, round_: int, seat: int, number: int, dice: Dice) -> Faces:
    """Roll `number` of a seat's turn in a round, each counted from 0."""
    turn, running = _turn_of(seed, round_, seat, dice)
    state, faces = absorb(turn, number), []
    for place, ends in enumerate(running):
        # Each face, ascending, takes as many of the remainders as its weight.
        faces.append(dice[place][bisect_right(ends, absorb(state, place) % ends[-1])][0])
    return tuple(faces)


def seeded_faces(seed: int, round_: int, seat: int, number: int, dice: int, faces: int) -> Faces:
    """As `seeded_roll`, for a number of plain dice."""
    return seeded_roll(seed, round_, seat, number, (plain_die(faces),) * dice)


@lru_cache(maxsize=64)
def _turn_of(seed: int, round_: int, seat: int, dice: Dice) -> tuple[int, list[list[int]]]:
    """What the rolls of a turn share: the generator's state, and each die's running weights."""
    return draw(seed, DICE_STREAM, round_, seat), _running_weights(dice)


@lru_cache(maxsize=64)
def _running_weights(dice: Dice) -> list[list[int]]:
    return [list(accumulate(weight for _, weight in die)) for die in dice]


def daily_seed(day: datetime.date) -> int:
    if not isinstance(day, datetime.date):
        raise GameError(f"daily dice need a datetime.date, not {show(day)}")
    return day.year * 10_000 + day.month * 100 + day.day


def check_seed(seed: object) -> int:
    """A caller's seed, or a fresh one for None."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) & MAX_SAFE_INTEGER
    return whole_number(seed, "seed", GameError, 0, MAX_SAFE_INTEGER)
