"""All the luck of a seeded turn: its dice, and the choices of a random policy."""

from __future__ import annotations

from typing import NamedTuple

from . import turn
from .board import Board, board_at
from .dice import Faces
from .luck import CHOICE_STREAM, seeded_roll, uniform
from .policy import Policy, dice_chances, move_chances, sample
from .rules import Rules
from .standings import Standings
from .table import Table, table_of


class SeededTurn(NamedTuple):
    """In each method, `number` counts the turn's rolls from 0."""

    seed: int
    round: int
    seat: int

    def roll(self, table: Table, number: int, dice: int) -> Faces:
        return seeded_roll(*self, number, table.settings.dice[:dice])

    def dice(self, policy: Policy, board: Board, standings: Standings, number: int) -> int:
        return sample(dice_chances(policy, board, standings), lambda: self._luck(number, 0))

    def move(
        self, policy: Policy, board: Board, roll: Faces, standings: Standings, number: int
    ) -> int:
        legal = table_of(board.rules).moves(board.mask, roll)
        chances = move_chances(policy, board, roll, legal, standings)
        return sample(chances, lambda: self._luck(number, 1))

    def play(self, policy: Policy, rules: Rules, standings: Standings) -> int:
        """The score of a whole turn, played as a `Game` would play it."""
        table = table_of(rules)
        state, number = turn.start(table), 0
        while not turn.is_shut(table, state):
            board = board_at(rules, state)
            roll = self.roll(table, number, self.dice(policy, board, standings, number))
            if turn.moves(table, state, roll):
                move = self.move(policy, board, roll, standings, number)
                state = turn.after_move(table, state, roll, move)
            elif (after := turn.after_miss(table, state, roll)) is not None:
                state = after
            else:
                break
            number += 1
        return table.score(state)

    def _luck(self, number: int, decision: int) -> float:
        return uniform(self.seed, CHOICE_STREAM, self.round, self.seat, number, decision)
