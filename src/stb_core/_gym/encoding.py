"""Boards, rolls and choices as the numbers that agents see."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._base.checks import whole_number
from .._base.errors import MoveError
from .._rules import turn
from .._rules.board import Move
from .._rules.dice import Roll, total_of
from .._rules.rules import Rules
from .._rules.table import table_of

Observation: TypeAlias = dict[str, Any]
ActionMask: TypeAlias = NDArray[np.int8]


class Encoding:
    """The actions are the numbers of dice, then every move by its total and in canonical order."""

    def __init__(self, rules: Rules) -> None:
        self.rules, table = rules, table_of(rules)
        found = {move for roll in table.rolls for move in table.tile_sets(roll)}
        moves = [Move._unchecked(rules, mask) for mask in sorted(found, key=table.canonical_key)]
        moves.sort(key=sum)
        self.choices: tuple[int | Move, ...] = (*table.dice_counts, *moves)
        self._dice_action = {dice: action for action, dice in enumerate(table.dice_counts)}
        self._move_action = {
            move.mask: action for action, move in enumerate(moves, start=len(table.dice_counts))
        }
        self._bits = 1 << np.arange(table.size, dtype=np.int64)

    def observation_space(self) -> spaces.Dict:
        table = table_of(self.rules)
        parts: dict[str, spaces.Space[Any]] = {
            "board": spaces.MultiBinary(table.size),
            "total": spaces.Discrete(max(map(sum, table.rolls)) + 1),
        }
        if table.needs_faces:
            parts["faces"] = spaces.MultiDiscrete([max(map(max, table.rolls)) + 1] * table.dice)
        if self.rules.has_lives:
            parts["lives"] = spaces.Discrete(table.life_counts)
        return spaces.Dict(parts)

    def observation(self, state: int, roll: Roll | None) -> Observation:
        """Faces are hidden unless they matter, so that `evaluate` can weigh whole totals."""
        table = table_of(self.rules)
        observation: Observation = {
            "board": (self._bits & state != 0).view(np.int8),
            "total": np.int64(total_of(roll or 0)),
        }
        if table.needs_faces:
            faces = sorted(roll, reverse=True) if isinstance(roll, tuple) else []
            observation["faces"] = np.array(faces + [0] * (table.dice - len(faces)), np.int64)
        if self.rules.has_lives:
            observation["lives"] = np.int64(state // table.life)
        return observation

    def legal_actions(self, state: int, roll: Roll | None) -> list[int]:
        table = table_of(self.rules)
        if roll is None:
            return [self._dice_action[dice] for dice in turn.throws(table, state)]
        actions = self._move_action
        # A roll of one die, where the rules never throw one, may allow a move without an action.
        return [actions[move] for move in turn.moves(table, state, roll) if move in actions]

    def action_mask(self, actions: list[int]) -> ActionMask:
        action_mask = np.zeros(len(self.choices), np.int8)
        for action in actions:
            action_mask[action] = 1
        return action_mask

    def check_action(self, action: object) -> int:
        return whole_number(action, "an action", MoveError, 0, len(self.choices) - 1)
