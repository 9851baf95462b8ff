"""What each final score is worth to Hard, and its best play for that."""

from __future__ import annotations

from functools import lru_cache

from .._rules.board import Board, state_of
from .._rules.rules import Rules
from .._rules.standings import Standings, UntilTotal
from .._rules.table import table_of
from .._solver.exact import throw_cost
from .._solver.graph.solver import goal_solver
from .._solver.moves.finder import Floats
from .._solver.ranking import Cost
from .duel import duel_chances, is_solvable_duel, turns_left
from .field import Seat, Turn, turn_of
from .fixed_rounds import fixed_round_chances
from .last_round import last_round_chances
from .open_ended import open_ended_chances


def score_chances(rules: Rules, standings: Standings) -> tuple[Floats, bool]:
    """The win chance after each of `Table.scores`, and whether it is an estimate."""
    ending, totals = standings.ending, standings.totals
    if standings.rounds_left == 0 or (
        isinstance(ending, UntilTotal) and ending.is_reached_by(max(totals))
    ):
        return last_round_chances(rules, standings), False
    if ending is None and is_solvable_duel(rules, len(totals), turns_left(standings)):
        return duel_chances(rules, standings), False

    turn, scores = _lowest_score_turn(rules), goal_solver(table_of(rules)).score_costs
    me = Seat(totals[standings.seat], turn)
    rivals = [
        Seat(totals[seat], turn, is_earlier=seat < standings.seat, has_played=seat < standings.seat)
        for seat in standings.rivals
    ]
    if ending:
        chances, _ = open_ended_chances(scores, me, rivals, ending)
    else:
        chances, _ = fixed_round_chances(scores, me, rivals, standings.rounds_left or 0)
    if rules.instant_win:
        chances[0] = 1.0
    return chances.clip(0, 1), True


@lru_cache(maxsize=8)
def _lowest_score_turn(rules: Rules) -> Turn:
    solver, rows = goal_solver(table_of(rules)), list[Floats]()
    solver.distributions(1, lambda _: solver.score_costs[None], lambda _, found: rows.extend(found))
    return turn_of(table_of(rules).scores, rows[0], rules.instant_win)


class Outlook:
    """One turn, solved for the highest win chance. Its costs are win chances, negated."""

    def __init__(self, rules: Rules, standings: Standings) -> None:
        self._table, solver = table_of(rules), goal_solver(table_of(rules))
        self._by_score, self.is_estimate = score_chances(rules, standings)
        self._costs, self._one_die = solver.solve_one(-self._by_score)
        self._node, self._scores = solver.nodes.item, solver.graph.scores
        self._lowest_score = solver.lowest_score

    def chance(self, state: int) -> float:
        """The win chance before a roll."""
        return min(0.0 - self._costs.item(self._node(state)), 1.0)

    def chance_if_stuck(self, state: int) -> float:
        return self._by_score.item(self._scores[self._node(state)])

    def chance_throwing(self, state: int, dice: int) -> float:
        stuck = -self.chance_if_stuck(state)
        cost = throw_cost(self._table, lambda after: -self.chance(after), state, dice, stuck)
        return min(0.0 - float(cost) / self._table.all_ways, 1.0)

    def dice(self, board: Board) -> int:
        """For a board that has the choice."""
        return 1 if self._one_die.item(self._node(state_of(board))) else self._table.dice

    def move_costs(self, rolled: int) -> tuple[Cost, Cost]:
        node, costs, ties = self._node, self._costs.item, self._lowest_score.item
        return lambda move: costs(node(rolled - move)), lambda move: ties(node(rolled - move))
