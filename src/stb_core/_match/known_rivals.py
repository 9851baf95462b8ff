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
from .estimates.over_rounds import fixed_round_chances
from .hard_turn.dispatch import Worth, estimated_worth, hard_worth, makes_last_round, with_settled
from .model.limits import MAX_RIVALS_STEPS, MAX_RIVALS_WORK
from .model.positions import Positions
from .model.spreads import SteadyTurn
from .model.turns import Turns
from .whole.induction import Induction
from .whole.seats import AsHard, Asked, Best, Player, Steady, chances_of, first_place
from .whole.size import Size, induction_size, single_turn_work


def worth_against(
    turns: Turns, now: Scoreboard, rivals: Mapping[int, Player], progress: Progress | None = None
) -> Worth:
    """Seats that `rivals` leaves out play as Hard."""
    situation, players = Positions.of(turns, now).situation, _players(now, rivals)
    if players is None:
        return hard_worth(turns, situation, progress)

    # After some scores, only the rest of this round counts.
    is_decided = np.full((1, len(turns.scores)), situation.rounds_left == 0)
    if situation.ending:
        is_out = situation.mine + turns.scores >= situation.ending.total
        is_decided = makes_last_round(turns, situation) | is_out
    later = (players[seat] for seat in now.contenders if seat > now.seat)
    is_rest_steady = all(isinstance(player, Steady) for player in later)
    if not (is_rest_steady and is_decided.all()) and (size := _size(turns, now, players)):
        solved = Induction(turns, now, players, first_place, False, progress, size.positions)
        chances = solved.after_scores[None, :, now.seat]
        return Worth.exact(with_settled(turns, situation, chances).chances)

    summaries = [_summary(turns, now, seat, players[seat]) for seat in now.contenders]
    worth = estimated_worth(turns, situation, summaries, progress)
    if is_rest_steady:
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
    players = (known | {now.seat: Best()}).get
    return [players(seat, AsHard()) for seat in range(len(now.totals))] if known else None


def _size(turns: Turns, now: Scoreboard, players: list[Player]) -> Size | None:
    """The induction's size, if it is within the limits."""
    size = induction_size(turns, now, players)
    is_few = size and size.positions * len(turns.scores) <= MAX_RIVALS_STEPS
    return size if size and is_few and size.work <= MAX_RIVALS_WORK else None


def _view(now: Scoreboard, seat: int) -> Standings:
    """The standings that a seat would see next, if no total changed."""
    if seat > now.seat:
        return replace(now, seat=seat).standings
    return replace(now, seat=seat, round=now.round + 1).standings


def _summary(turns: Turns, now: Scoreboard, seat: int, player: Player) -> SteadyTurn:
    """A policy that heeds the standings is taken to play every turn as it would from these."""
    if isinstance(player, Asked) and player.can_be_tabulated:
        return turns.summary(chances_of(turns, player.policy, _view(now, seat), False))
    return turns.summary(player.chances) if isinstance(player, Steady) else turns.for_lowest_score
