"""Which method gives the expected payoffs of a whole match, if any is within the limits."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from ..._base.blocks import Meter, Progress
from ..._base.errors import LimitError
from ..._base.limits import MAX_EXACT_BITS
from ..._play.scoreboard import Scoreboard
from ..._rules import turn
from ..._solver.arrays import Numbers
from ..._solver.exact import roll_denominator
from ..estimates.over_rounds import fixed_round_chances
from ..estimates.to_total import open_ended_chances
from ..hard_turn.dispatch import is_solvable_last_round
from ..hard_turn.duel_over_rounds import is_solvable_duel
from ..hard_turn.duel_to_total import is_solvable_to_total
from ..model.limits import MAX_DUEL_SCORE, MAX_MATCH_WORK
from ..model.positions import Positions
from ..model.spreads import SteadyTurn, alone_in_first, share_of_first
from ..model.turns import Turns
from .induction import Induction
from .induction_by_lead import one_round_payoffs, one_round_positions
from .induction_by_margin import two_seat_payoffs
from .seats import AsHard, Asked, Best, Payoff, Player, Steady, can_merge
from .size import induction_size, slowdown, steady_work


def expected_payoffs(
    turns: Turns,
    start: Scoreboard,
    players: Sequence[Player],
    payoff: Payoff,
    exact: bool = False,
    progress: Progress | None = None,
) -> Numbers | None:
    """The payoffs before the first turn, or None if computing them is too much work."""
    if exact:
        _check_digits(turns, start)
    method = method_for(turns, start, players, exact)
    return None if method is None else method.solve(payoff, exact, progress)


class Method(NamedTuple):
    work: int
    solve: Callable[[Payoff, bool, Progress | None], Numbers]


def method_for(
    turns: Turns, start: Scoreboard, players: Sequence[Player], exact: bool = False
) -> Method | None:
    if all(isinstance(one, AsHard) for one in players) and is_hard_exact(turns, start):
        players = [Best()] * len(players)
    known = [one for one in players if not isinstance(one, Asked)]
    if start.rounds == 1 and len(known) == len(players):
        is_hard_best = AsHard() not in known or is_hard_exact(turns, start)
        work = _one_round_work(turns, start, known) * slowdown(start, exact)
        if is_hard_best and work <= MAX_MATCH_WORK:
            return Method(work, partial(one_round_payoffs, turns, start, known))
    size = induction_size(turns, start, players, exact)
    if size is None or size.work > MAX_MATCH_WORK:
        return None
    if (
        len(players) == 2
        and start.rounds
        and can_merge(players)
        and turns.highest <= MAX_DUEL_SCORE
    ):
        return Method(size.work, partial(two_seat_payoffs, turns, start, players))

    def solve(payoff: Payoff, exact: bool, progress: Progress | None) -> Numbers:
        return Induction(turns, start, players, payoff, exact, progress, size.positions).payoffs

    return Method(size.work, solve)


def _check_digits(turns: Turns, start: Scoreboard) -> None:
    rolls = turn.longest(turns.table) * len(start.totals) * (start.rounds or 1)
    if roll_denominator(turns.table).bit_length() * rolls > MAX_EXACT_BITS:
        raise LimitError(
            f"the fractions of this match could pass the limit for fractions, {MAX_EXACT_BITS:,} "
            "bits: leave out exact, or use fewer seats or rounds"
        )


def is_hard_exact(turns: Turns, start: Scoreboard) -> bool:
    """Whether Hard never has to estimate in this match."""
    situation = Positions.of(turns, start).situation
    if start.ending:
        to_go = start.ending.total - situation.totals
        return situation.seats == 2 and bool(is_solvable_to_total(turns, *to_go.T).all())
    is_last = start.rounds == 1 and is_solvable_last_round(turns, situation)
    return is_last or is_solvable_duel(turns, situation)


def _one_round_work(turns: Turns, start: Scoreboard, players: Sequence[Player]) -> int:
    solved = [
        one_round_positions(turns, start, seat)
        for seat, player in enumerate(players)
        if isinstance(player, Best) or AsHard() in players[: seat + 1]
    ]
    leads = one_round_positions(turns, start, len(players)) // len(players)
    return 2 * sum(solved) * turns.goal_work + leads * len(turns.scores) * len(players) ** 3


def _kinds(start: Scoreboard, players: Sequence[Steady]) -> list[int]:
    """For each seat, the first with the same share. Order matters only with an instant win."""
    seats = list(zip(players, start.totals, strict=True))
    return [seat if start.instant_win else seats.index(one) for seat, one in enumerate(seats)]


@lru_cache(maxsize=8)
def _summary(turns: Turns, player: Steady) -> SteadyTurn:
    """The same one each time, so that a search over starting totals adds up its turns once."""
    return turns.summary(player.chances)


def steady_match_work(turns: Turns, start: Scoreboard, players: Sequence[Steady]) -> int:
    return 2 * len(set(_kinds(start, players))) * steady_work(turns, start, players)


def steady_payoffs(
    turns: Turns,
    start: Scoreboard,
    players: Sequence[Steady],
    progress: Progress | None = None,
    may_estimate: bool = False,
) -> Numbers | None:
    """`first_place` among seats that are independent. It needs no solver, so any box will do.

    If their totals are too many to list, it gives None, unless it may estimate.
    """
    if not may_estimate and steady_match_work(turns, start, players) > MAX_MATCH_WORK:
        return None
    summaries = {player: _summary(turns, player) for player in dict.fromkeys(players)}
    seats, first = [summaries[player] for player in players], Positions.of(turns, start).situation
    kinds = _kinds(start, players)
    found, meter = {}, Meter(progress, len(set(kinds)))
    for seat in sorted(set(kinds)):
        mine, situation = seats[seat], first._replace(seat=seat, is_before_round=True)
        at_once = mine.instant_win * math.prod(1 - other.instant_win for other in seats[:seat])
        found[seat] = np.full(2, at_once)
        goes_on = (players[seat].chances > 0) & ~turns.wins_at_once
        for column, prize in enumerate((share_of_first, alone_in_first) if goes_on.any() else ()):
            method = open_ended_chances if start.ending else fixed_round_chances
            chances, is_listed = method(turns.scores[goes_on], seats, situation, prize)
            if not is_listed and not may_estimate:
                return None
            found[seat][column] += chances[0] @ mine.scores.chances
        meter.add(1)
    shares, alone = np.array([found[kind] for kind in kinds]).T
    return np.append(shares, max(1 - alone.sum(), 0.0))
