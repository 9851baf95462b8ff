"""How much work sampled games are, estimated before any is played."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..._base.saves import MAX_GAME_ACTIONS
from ..._base.work import (
    MATCH_CELL,
    MATCH_PASS,
    MATCH_STAGE,
    NUMPY_DIE,
    STEPPED_ROLL,
    STEPPED_TURN,
)
from ..._odds.idle_doubles import LONG_RUN
from ..._play.scoreboard import Scoreboard
from ..._play.standings import Elimination
from ..._solver.sizes import repeated_rolls
from ..estimates.finishes import cell_count
from ..model.positions import Positions
from ..model.seats import AsHard, Asked, Player
from ..model.turns import Turns
from ..work import turn_work, usual_rounds
from .luck import MOST_BANDS

_MOST_IN_STEP = 6
"""With more seats to eliminate, few games of a batch have the same seats out."""
_MOST_COUNTS_IN_STEP = 256
"""Likewise for the different counts of rounds won that games can have in one round."""


class Simulating(NamedTuple):
    """The work of simulating a match."""

    rounds: int
    """About how many a game has."""
    each_game: int
    each_batch: int

    def games_within(self, work: int) -> int:
        return (work - self.each_batch) // self.each_game


def simulating(turns: Turns, start: Scoreboard, players: Sequence[Player]) -> Simulating:
    first, rounds = Positions.of(turns, start).situation, usual_rounds(turns, start, players)
    each_game = each_batch = 0
    for seat, player in enumerate(players):
        each_batch += rounds * (MATCH_STAGE + len(players) * MATCH_STAGE // 20)
        if isinstance(player, Asked):
            each_game += rounds * _stepped_turn(turns)
            continue
        now = first._replace(
            seat=seat, rounds_left=rounds // 2 if start.rounds else first.rounds_left
        )
        each_game += rounds * len(players) * MATCH_CELL * 5
        is_shared = seat == 0 and rounds > 1  # All the games have the same first turn.
        each_batch += is_shared * turn_work(turns, player, now, start)
        each_game += (rounds - 1 - is_shared) * turn_work(turns, player, now, start)
        each_game += turn_work(turns, player, now.as_last_round(), start)
        if isinstance(player, AsHard):
            each_batch += rounds * len(players) * MATCH_PASS * (rounds + 20 if now.ending else 2)
    return _in_groups(start, Simulating(rounds, each_game, each_batch), part_when_apart=2)


def luck_work(turns: Turns, start: Scoreboard, players: Sequence[Player]) -> Simulating:
    """The further work of taking the luck out of each turn."""
    rounds, seats = usual_rounds(turns, start, players), len(players)
    bands = min(len(turns.scores), MOST_BANDS)
    ending = Positions.of(turns, start).situation.ending
    cells = seats**2 if start.wins else cell_count(ending, rounds, turns.highest)
    each_game = rounds * seats * cells * (bands + 4 * seats * MATCH_CELL)
    each_batch = rounds * seats**2 * MATCH_PASS * (8 if ending else 1)
    return _in_groups(start, Simulating(rounds, each_game, each_batch), part_when_apart=8)


def _in_groups(start: Scoreboard, work: Simulating, part_when_apart: int) -> Simulating:
    """Only games that differ in no more than their totals are played together."""
    seats, (rounds, each_game, each_batch) = len(start.totals), work
    groups = min(start.wins, rounds) ** (seats - 1) if start.wins else 1
    is_eliminating = isinstance(start.ending, Elimination) and seats > _MOST_IN_STEP
    if is_eliminating or groups > _MOST_COUNTS_IN_STEP:
        return Simulating(rounds, each_game + each_batch // part_when_apart, 0)
    return Simulating(rounds, each_game, each_batch * groups)


def _stepped_turn(turns: Turns) -> int:
    repeats = min(repeated_rolls(turns.table), MAX_GAME_ACTIONS)
    asked = min(repeats, LONG_RUN * turns.table.life_counts)
    return STEPPED_TURN + asked * STEPPED_ROLL + repeats * turns.table.dice * NUMPY_DIE
