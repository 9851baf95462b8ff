"""The CPUs' choices, kept small by listing only where they depart from the ranking."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .._base.blocks import Progress
from .._play.standings import Standings
from .._players.hard import Hard, outlook_for
from .._players.rules_of_thumb import Easy, Normal
from .._rules import turn
from .._rules.board import Board, board_at, state_of
from .._rules.listing import keyed_rolls
from .._rules.table import table_of
from .._solver.arrays import Ints
from .._solver.built_in import BuiltInPolicy
from .._solver.ranking import tie_bound
from .positions import SolvedBoard


class _ChoiceOfMoves(NamedTuple):
    """A board and roll with several legal moves."""

    state: int
    roll_key: str
    rolled: Board
    """With any life that the roll has earned."""
    moves: list[int]
    """In canonical order."""


class CpuTables:
    """Asks the CPUs at every decision that leaves a choice."""

    def __init__(self, positions: Sequence[SolvedBoard]) -> None:
        self._rules = positions[0].board.rules
        table, rolls = table_of(self._rules), keyed_rolls(table_of(self._rules))
        self._throws = [(board, dice[0][0]) for _, board, _, dice, _ in positions if len(dice) > 1]
        self._decisions, ranked_first = list[_ChoiceOfMoves](), list[int]()
        for state, _, _, _, moves in positions:
            for key, options in moves.items():
                if len(options) > 1:
                    rolled = board_at(self._rules, turn.after_roll(table, state, rolls[key]))
                    legal = turn.moves(table, state, rolls[key])
                    self._decisions.append(_ChoiceOfMoves(state, key, rolled, legal))
                    ranked_first.append(options[0])
        self._ranked_first = np.array(ranked_first, np.int64)

    def table(self, name: str, progress: Progress | None) -> dict[str, Any]:
        if name == "hard":
            return self._hard(progress)
        policy = Easy() if name == "easy" else Normal()
        return self._departures(policy, None, self._moves_alone(policy))

    def _moves_alone(self, policy: BuiltInPolicy) -> Ints:
        return np.array([policy._move(d.rolled, d.moves, None) for d in self._decisions], np.int64)

    def _hard(self, progress: Progress | None) -> dict[str, Any]:
        table, hard, decisions = table_of(self._rules), Hard(), self._decisions
        states, alone = sorted(turn.states(table)), self._moves_alone(hard)
        before = np.array([state_of(decision.rolled) for decision in decisions], np.int64)
        after_alone = np.searchsorted(states, before - alone)
        after_each = np.searchsorted(
            states, [state_of(d.rolled) - m for d in decisions for m in d.moves]
        )
        starts = np.cumsum([0, *(len(decision.moves) for decision in decisions)])[:-1]

        def seat(standings: Standings | None) -> dict[str, Any]:
            # Hard plays as it does alone unless another move wins more often: ask it only there.
            moves = alone.copy()
            if decisions and (outlook := outlook_for(self._rules, standings)):
                costs = -np.array([outlook.chance(state) for state in states])
                lowest: Any = np.minimum.reduceat(costs[after_each], starts)
                for index in np.flatnonzero(costs[after_alone] > tie_bound(lowest)).tolist():
                    *_, rolled, legal = decisions[index]
                    moves[index] = hard._move(rolled, legal, standings)
            return self._departures(hard, standings, moves)

        second = {}
        for done, score in enumerate(table.scores, start=1):
            second[str(score)] = seat(Standings((score, 0), seat=1))
            if progress:
                progress(done, len(table.scores))
        return {"solo": seat(None), "first": seat(Standings((0, 0), seat=0)), "second": second}

    def _departures(
        self, policy: BuiltInPolicy, standings: Standings | None, chosen: Ints
    ) -> dict[str, Any]:
        """A policy's table, given the move that it has chosen at each decision."""
        dice = {
            str(state_of(board)): count
            for board, ranked_first in self._throws
            if (count := policy._dice(board, standings)) != ranked_first
        }
        moves: dict[str, dict[str, int]] = {}
        for index in np.flatnonzero(chosen != self._ranked_first).tolist():
            state, key, *_ = self._decisions[index]
            moves.setdefault(str(state), {})[key] = chosen.item(index)
        return {"dice": dice, "moves": moves}
