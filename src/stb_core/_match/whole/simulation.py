"""Seeded games, played side by side so that Hard thinks for many at once.

A turn whose chances are known has its score drawn from them. A policy that has to be asked plays
its turn roll by roll.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._base.limits import MAX_SAFE_INTEGER
from ..._base.saves import MAX_GAME_ACTIONS
from ..._odds.idle_doubles import LONG_RUN, rest_of_run
from ..._play.policy import Policy
from ..._play.scoreboard import Scoreboard
from ..._play.seeded_dice import MATCH_STREAM, absorb, draw
from ..._play.seeded_turn import SeededTurn
from ..._play.standings import Standings
from ..._rules import turn
from ..._rules.board import board_at
from ..._solver.arrays import Floats, Wholes, distinct
from ..model.positions import Positions
from ..model.turns import Turns
from .seats import Asked, Player, Steady, first_place, play


def simulated_payoffs(
    turns: Turns,
    start: Scoreboard,
    players: Sequence[Player],
    seed: int,
    games: range,
    before_turn: Callable[[int], None],
) -> Floats:
    """A row of `first_place` for each game. A game's luck depends only on its number.

    `before_turn` is told how many turns the games have had, counting those of seats that are out.
    """
    numbers: Any = np.array(games, np.uint64)
    seeds: Any = absorb(draw(seed, MATCH_STREAM), numbers) & MAX_SAFE_INTEGER
    paid = np.empty((len(games), len(players) + 1))
    first = Positions.of(turns, start).only(np.zeros(len(games), np.intp))
    waiting = defaultdict(list, {first.stage: [(np.arange(len(games)), first.totals)]})
    while waiting:
        now = min((stage.round, stage.seat) for stage in waiting)
        before_turn(now[0] * len(players) + now[1])
        for stage in [stage for stage in waiting if (stage.round, stage.seat) == now]:
            rows, totals = map(np.concatenate, zip(*waiting.pop(stage), strict=True))
            positions = Positions(stage, totals)
            scores = _scores(turns, players[stage.seat], positions, seeds[rows])
            for group, after in positions.after(np.arange(len(rows)), scores):
                if after.stage.is_over:
                    paid[rows[group]] = _payoffs(after.merged(turns))
                else:
                    waiting[after.stage].append((rows[group], after.totals))
    return paid


def _scores(turns: Turns, player: Player, positions: Positions, seeds: Any) -> Wholes:
    """The score that each game's turn ends on."""
    stage = positions.stage
    if isinstance(player, Asked):
        scores = [
            _play_turn(
                SeededTurn(seed, stage.round, stage.seat),
                player.policy,
                turns,
                positions.scoreboard(game).standings,
            )
            for game, seed in enumerate(seeds.tolist())
        ]
        return np.array(scores, positions.totals.dtype)
    bits: Any = absorb(absorb(seeds, stage.round), stage.seat)
    luck = (bits >> 11) / 2**53
    if isinstance(player, Steady):
        at_most = player.chances.cumsum()
        return np.asarray(turns.scores[at_most.searchsorted(luck * at_most[-1], "right")])
    rows, kinds = distinct(*positions.totals.T)
    unread = np.empty((len(rows), len(turns.scores)))
    at_most = play(turns, player, positions.only(rows), unread).cumsum(axis=1)[kinds]
    return np.asarray(turns.scores[(at_most <= luck[:, None] * at_most[:, -1:]).sum(axis=1)])


def _play_turn(seeded: SeededTurn, policy: Policy, turns: Turns, standings: Standings) -> int:
    """The score of a whole turn, played as a `Game` would play it."""
    table = turns.table
    state, number, run = turn.start(table), 0, 0
    while not turn.is_shut(table, state):
        board, before = board_at(turns.rules, state), state
        if run == LONG_RUN:
            most = MAX_GAME_ACTIONS - number
            number += len(rest_of_run(seeded, number, policy, board, standings, most))
        roll = seeded.roll(table, number, seeded.dice(policy, board, standings, number))
        if turn.moves(table, state, roll):
            move = seeded.move(policy, board, roll, standings, number)
            state = turn.after_move(table, state, roll, move)
        elif (after := turn.after_miss(table, state, roll)) is not None:
            state = after
        else:
            break
        number, run = number + 1, run + 1 if state == before else 0
    return table.score(state)


def _payoffs(finished: Positions) -> Floats:
    rows, kinds = distinct(*finished.totals.T)
    return np.array([first_place(finished.scoreboard(row)) for row in rows], float)[kinds]
