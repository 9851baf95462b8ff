"""How a policy takes a seat.

Hard plays to win this game, and a Cpu leans that way by its sharpness. Any other plays its own
board as it would alone. It reopens only when it can't shut, and then chooses as if the rival's shut
tiles were its board.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from .._play.policy import Policy, dice_chances, move_chances, sample
from .._play.seeded_turn import SeededTurn
from .._players.hard import Hard
from .._players.levels import Cpu
from .._rules.board import board_at
from .._rules.dice import Faces, Roll
from .._rules.rules import Rules
from . import machine
from .forms import Form
from .machine import NO_MOVE, Position
from .solving.choices import STALLING, leaning
from .solving.links import Array
from .solving.solution import win_chances_after


def sharpness_of(policy: Policy, rules: Rules) -> float | None:
    """How keenly a policy follows the win chance: infinitely for Hard, and None if not at all."""
    if type(policy) is Hard:
        return math.inf
    return policy.sharpness(rules) if type(policy) is Cpu else None


def _costs(
    form: Form, position: Position, roll: Roll | None, chances: Mapping[int, float]
) -> Array:
    live = machine.live_throws(form, position) if roll is None else chances
    return np.array([STALLING * (one not in live) - chance for one, chance in chances.items()])


def hard_ranking(
    form: Form, position: Position, roll: Roll | None, chances: Mapping[int, float]
) -> list[int]:
    """The choices, each being the one that Hard would make if those before it were barred."""
    costs, choices, ranking = _costs(form, position, roll, chances), list(chances), []
    for _ in choices:
        best = leaning(costs, math.inf).argmax()
        ranking.append(choices[best])
        costs[best] = np.inf
    return ranking


def seeded_choice(
    policy: Policy,
    form: Form,
    position: Position,
    roll: Faces | None,
    luck: SeededTurn,
    number: int,
) -> int:
    """A policy's dice or move, for the roll of this number."""
    chances = choice_chances(policy, form, position, roll)
    return sample(chances, lambda: luck.draw(number, int(roll is not None)))


def choice_chances(
    policy: Policy, form: Form, position: Position, roll: Faces | None = None
) -> Mapping[int, Any]:
    """How likely the roller is to choose each number of dice or, given a roll, each move."""
    rules, own = form.rules, position.boards[position.seat]
    legal = machine.throws(form, position) if roll is None else machine.moves(form, position, roll)
    if len(legal) < 2:
        return {legal[0] if legal else NO_MOVE: 1}
    if (sharpness := sharpness_of(policy, rules)) is not None:
        costs = _costs(form, position, roll, win_chances_after(form, position, roll))
        chances = zip(legal, leaning(costs, sharpness).tolist(), strict=True)
        return {choice: chance for choice, chance in chances if chance}
    if roll is None:
        return dice_chances(policy, board_at(rules, own), None)
    sign, mask = (1, own) if legal[0] > 0 else (-1, machine.rival_shut(form, position))
    moves = [sign * move for move in legal if sign * move > 0]
    asked = move_chances(policy, board_at(rules, mask), roll, moves, None)
    return {sign * move: chance for move, chance in asked.items()}
