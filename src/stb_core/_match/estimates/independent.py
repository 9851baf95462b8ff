"""The estimate that fits a game's ending, for one turn or for the whole match."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..._base.blocks import Meter, Progress
from ..._base.limits import MAX_ROUNDS
from ..._play.scoreboard import Scoreboard
from ..._solver.arrays import Floats
from ..model.positions import Positions
from ..model.seats import Steady, summary_of
from ..model.spreads import SteadyTurn, alone_in_first, share_of_first
from ..model.turns import Turns
from ..model.worth import Worth, with_settled
from .over_rounds import fixed_round_chances
from .rounds_won import race, rounds_won_payoffs, steady_round
from .to_total import open_ended_chances


def estimated_worth(
    turns: Turns,
    positions: Positions,
    seats: Sequence[SteadyTurn],
    progress: Progress | None = None,
) -> Worth:
    """What each score is worth if every later turn is played like that contender's in `seats`."""
    situation, scores = positions.situation, turns.scores
    ending = situation.ending
    if positions.stage.wins:
        chances = rounds_won_payoffs(scores, seats, situation, positions.stage)[..., situation.seat]
    elif ending and int(situation.totals.max()) + MAX_ROUNDS * turns.highest < ending.total:
        longest = situation._replace(rounds_left=MAX_ROUNDS - 1, ending=None)
        chances, _ = fixed_round_chances(scores, seats, longest)
    elif ending:
        chances, _ = open_ended_chances(scores, seats, situation, progress=progress)
    else:
        chances, _ = fixed_round_chances(scores, seats, situation)
    return with_settled(turns, positions, chances)


def steady_payoffs(
    turns: Turns,
    start: Scoreboard,
    players: Sequence[Steady],
    progress: Progress | None = None,
    may_estimate: bool = False,
) -> Floats | None:
    """`first_place` among seats that are independent. It needs no solver, so any box will do.

    Where that can't be exact, as when the totals are too many to list, it gives None unless it may
    estimate.
    """
    seats = tuple(summary_of(turns, player) for player in players)
    if start.wins:
        odds = race(steady_round(seats, start.totals), start.rounds_won, start.wins)
        return odds.payoffs if odds.ends_in_time or len(seats) == 2 or may_estimate else None
    first, kinds = Positions.of(turns, start).situation, kinds_of(start, players)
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


def kinds_of(start: Scoreboard, players: Sequence[Steady]) -> list[int]:
    """For each seat, the first with the same share. Order matters only with an instant win."""
    seats = list(zip(players, start.totals, strict=True))
    return [seat if start.instant_win else seats.index(one) for seat, one in enumerate(seats)]
