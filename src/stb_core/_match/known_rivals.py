"""What a turn's scores are worth to a seat that knows how its rivals play.

The seat plays its best in its later turns too, so this is the induction wherever that is within the
limits. Elsewhere it is Hard's estimate, with each known rival's own chances of each score.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from .._base.blocks import Progress
from .._play.scoreboard import Scoreboard
from .._play.standings import Standings
from .estimates.independent import estimated_worth
from .estimates.over_rounds import fixed_round_chances
from .methods import hard_worth, induction_for, solved_worth
from .model.limits import MAX_RIVALS_STEPS, MAX_RIVALS_WORK
from .model.positions import Positions
from .model.seats import AsHard, Asked, Player, Replying, Steady, chances_of, shares, summary_of
from .model.spreads import SteadyTurn
from .model.turns import Turns
from .model.worth import Worth, makes_last_round, with_settled
from .work import Size, induction_size, single_turn_work


def worth_against(
    turns: Turns, now: Scoreboard, rivals: Mapping[int, Player], progress: Progress | None = None
) -> Worth:
    """Seats that `rivals` leaves out play as Hard."""
    positions, players = Positions.of(turns, now), _players(now, rivals)
    if players is None:
        return hard_worth(turns, positions, progress)

    # After some scores, only the rest of this round counts.
    situation = positions.situation
    is_decided = np.full((1, len(turns.scores)), now.rounds_left == 0)
    if situation.ending:
        is_out = situation.mine + turns.scores >= situation.ending.total
        is_decided = makes_last_round(turns, situation) | is_out
    later = (players[seat] for seat in now.contenders if seat > now.seat)
    is_rest_steady = all(isinstance(player, Steady) for player in later)
    if not (is_rest_steady and is_decided.all()) and (size := _size(turns, now, players)):
        induction = induction_for(turns, now, players, shares)
        solved = solved_worth(induction, positions, players, progress, size.positions)
        chances, is_open = with_settled(turns, positions, solved.chances)
        return Worth(chances, is_open & solved.is_estimate)

    summaries = [_summary(turns, now, seat, players[seat]) for seat in now.contenders]
    worth = estimated_worth(turns, positions, summaries, progress)
    if is_rest_steady and is_decided.any():
        chances, is_listed = fixed_round_chances(turns.scores, summaries, situation.as_last_round())
        is_known = is_decided & worth.is_estimate
        worth.chances[is_known], worth.is_estimate[is_known] = (
            chances[is_known].clip(0, 1),
            not is_listed,
        )
    return worth


def thinking_work(turns: Turns, now: Scoreboard, rivals: Mapping[int, Player]) -> int:
    """About the work of `worth_against`."""
    players = _players(now, rivals)
    size = players and _size(turns, now, players)
    return size.work if size else single_turn_work(turns, now)


def _players(now: Scoreboard, rivals: Mapping[int, Player]) -> list[Player] | None:
    """Every seat's player, or None if no known rival has a turn to come."""
    known = {
        seat: player
        for seat, player in rivals.items()
        if seat not in now.out and (seat > now.seat or not now.is_last_round)
    }
    players = (known | {now.seat: Replying()}).get
    return [players(seat, AsHard()) for seat in range(len(now.totals))] if known else None


def _size(turns: Turns, now: Scoreboard, players: list[Player]) -> Size | None:
    """The induction's size, if it is within the limits."""
    size = induction_size(turns, now, players)
    is_few = size and size.steps <= MAX_RIVALS_STEPS
    return size if size and is_few and size.work <= MAX_RIVALS_WORK else None


def _view(now: Scoreboard, seat: int) -> Standings:
    """The standings that a seat would see next, if no total changed."""
    if seat > now.seat:
        return replace(now, seat=seat).standings
    totals = now.starting_totals or now.totals
    return replace(now, totals=totals, seat=seat, round=now.round + 1).standings


def _summary(turns: Turns, now: Scoreboard, seat: int, player: Player) -> SteadyTurn:
    """A policy that heeds the standings is taken to play every turn as it would from these."""
    if isinstance(player, Asked) and player.can_be_tabulated:
        return turns.summary(chances_of(turns, player.policy, _view(now, seat), False))
    return summary_of(turns, player) if isinstance(player, Steady) else turns.for_lowest_score
