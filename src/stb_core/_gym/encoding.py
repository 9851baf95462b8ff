"""Boards, rolls and choices as the numbers that agents see."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._rules.board import Move
from .._rules.checks import whole_number
from .._rules.errors import MoveError
from .._rules.rolls import Roll, total_of
from .._rules.rules import Rules

Observation: TypeAlias = dict[str, Any]
ActionMask: TypeAlias = NDArray[np.int8]


class Encoding:
    """The actions are the numbers of dice, then every move by its total and in canonical order."""

    def __init__(self, rules: Rules) -> None:
        self.rules, box = rules, rules._box
        found = {move for roll in box.rolls for move in box.tile_sets(roll)}
        moves = [Move._unchecked(rules, mask) for mask in sorted(found, key=box.canonical_key)]
        moves.sort(key=sum)
        self.choices: tuple[int | Move, ...] = (*box.dice_counts, *moves)
        self._dice_action = {dice: action for action, dice in enumerate(box.dice_counts)}
        self._move_action = {
            move.mask: action for action, move in enumerate(moves, start=len(box.dice_counts))
        }
        self._bits = 1 << np.arange(box.size)

    def observation_space(self) -> spaces.Dict:
        box = self.rules._box
        parts: dict[str, spaces.Space[Any]] = {
            "board": spaces.MultiBinary(box.size),
            "total": spaces.Discrete(box.dice * box.faces + 1),
        }
        if box.needs_faces:
            parts["faces"] = spaces.MultiDiscrete([box.faces + 1] * box.dice)
        return spaces.Dict(parts)

    def observation(self, mask: int, roll: Roll | None) -> Observation:
        """Faces are hidden unless they matter, so that `evaluate` can weigh whole totals."""
        box = self.rules._box
        observation: Observation = {
            "board": (self._bits & mask != 0).view(np.int8),
            "total": np.int64(total_of(roll or 0)),
        }
        if box.needs_faces:
            faces = sorted(roll, reverse=True) if isinstance(roll, tuple) else []
            observation["faces"] = np.array(faces + [0] * (box.dice - len(faces)), np.int64)
        return observation

    def legal_actions(self, mask: int, roll: Roll | None) -> list[int]:
        box = self.rules._box
        if roll is None:
            return [self._dice_action[dice] for dice in box.dice_options(mask)]
        actions = self._move_action
        # A roll of one die, where the rules never throw one, may allow a move without an action.
        return [actions[move] for move in box.moves(mask, roll) if move in actions]

    def action_mask(self, actions: list[int]) -> ActionMask:
        action_mask = np.zeros(len(self.choices), np.int8)
        for action in actions:
            action_mask[action] = 1
        return action_mask

    def check_action(self, action: object) -> int:
        return whole_number(action, "an action", MoveError, 0, len(self.choices) - 1)
