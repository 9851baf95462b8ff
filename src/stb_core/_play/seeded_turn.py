"""All the luck of a seeded turn: its dice, and the choices of a random policy."""

from __future__ import annotations

from typing import NamedTuple

from .._rules.board import Board, legal_moves
from .._rules.dice import Faces
from .._rules.table import Table, table_of
from .policy import Policy, dice_chances, move_chances, sample
from .seeded_dice import CHOICE_STREAM, seeded_roll, uniform
from .standings import Standings


class SeededTurn(NamedTuple):
    """In each method, `number` counts the turn's rolls from 0."""

    seed: int
    round: int
    seat: int

    def roll(self, table: Table, number: int, dice: int) -> Faces:
        return seeded_roll(*self, number, table.weighted_dice[:dice])

    def dice(self, policy: Policy, board: Board, standings: Standings, number: int) -> int:
        return sample(dice_chances(policy, board, standings), lambda: self.draw(number, 0))

    def move(
        self, policy: Policy, board: Board, roll: Faces, standings: Standings, number: int
    ) -> int:
        legal = legal_moves(table_of(board.rules), board.mask, roll)
        chances = move_chances(policy, board, roll, legal, standings)
        return sample(chances, lambda: self.draw(number, 1))

    def draw(self, number: int, decision: int) -> float:
        return uniform(self.seed, CHOICE_STREAM, self.round, self.seat, number, decision)
