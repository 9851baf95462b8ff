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
from ..._rules import turn
from ..._rules.board import board_at
from ..._solver.arrays import Floats, Places, Wholes, distinct
from ..methods import play
from ..model.positions import Positions
from ..model.seats import Asked, Player, Steady, first_place
from ..model.turns import Turns
from .luck import TurnLuck


def simulated_payoffs(
    turns: Turns,
    start: Scoreboard,
    players: Sequence[Player],
    seed: int,
    games: range,
    luck: TurnLuck | None,
    before_turn: Callable[[int], None],
) -> Floats:
    """A row of `first_place` for each game, less its `luck`. Its dice depend only on its number.

    `before_turn` is told how many turns the games have had, counting those of seats that are out.
    """
    numbers: Any = np.array(games, np.uint64)
    seeds: Any = absorb(draw(seed, MATCH_STREAM), numbers) & MAX_SAFE_INTEGER
    paid = np.zeros((len(games), len(players) + 1))
    first = Positions.of(turns, start).only(np.zeros(len(games), np.intp))
    waiting = defaultdict(list, {first.stage: [(np.arange(len(games)), first.totals)]})
    while waiting:
        now = min((stage.round, stage.seat) for stage in waiting)
        before_turn(now[0] * len(players) + now[1])
        for stage in [stage for stage in waiting if (stage.round, stage.seat) == now]:
            rows, totals = map(np.concatenate, zip(*waiting.pop(stage), strict=True))
            positions = Positions(stage, totals)
            scores, surprises = _turn(turns, players[stage.seat], positions, seeds[rows], luck)
            if luck and surprises is not None:
                paid[rows] -= luck.of_turn(positions, surprises)
            for group, after in positions.after(np.arange(len(rows)), scores):
                if after.stage.is_over:
                    paid[rows[group]] += _payoffs(after.merged(turns))
                else:
                    waiting[after.stage].append((rows[group], after.totals))
    return paid


def _turn(
    turns: Turns, player: Player, positions: Positions, seeds: Any, luck: TurnLuck | None
) -> tuple[Wholes, Floats | None]:
    """The score that each game's turn ends on, and its surprise."""
    if not isinstance(player, Asked):
        places, chances = _drawn(turns, player, positions, seeds)
        return turns.scores[places], luck.surprise_of_scores(places, chances) if luck else None
    played = (
        _play_turn(turns, player.policy, positions.scoreboard(game), seed, luck)
        for game, seed in enumerate(seeds.tolist())
    )
    scores, surprises = zip(*played, strict=True)
    return np.array(scores, positions.totals.dtype), np.array(surprises) if luck else None


def _drawn(turns: Turns, player: Player, positions: Positions, seeds: Any) -> tuple[Places, Floats]:
    """The place of each game's score among the scores, and the chances that it was drawn from."""
    bits: Any = absorb(absorb(seeds, positions.stage.round), positions.stage.seat)
    uniform = (bits >> 11) / 2**53
    if isinstance(player, Steady):
        at_most = player.chances.cumsum()
        return at_most.searchsorted(uniform * at_most[-1], "right"), player.chances[None]
    rows, kinds = distinct(*positions.totals.T)
    chances = play(turns, player, positions.only(rows))[kinds]
    at_most = chances.cumsum(axis=1)
    return (at_most <= uniform[:, None] * at_most[:, -1:]).sum(axis=1), chances


def _play_turn(
    turns: Turns, policy: Policy, now: Scoreboard, seed: int, luck: TurnLuck | None
) -> tuple[int, Floats | None]:
    """The score of a whole turn, played as a `Game` would play it, and its surprise."""
    table, seeded, standings = turns.table, SeededTurn(seed, now.round, now.seat), now.standings
    state, number, run, rolls = turn.start(table), 0, 0, []
    while not turn.is_shut(table, state):
        board, before = board_at(turns.rules, state), state
        if run == LONG_RUN:
            most = MAX_GAME_ACTIONS - number
            number += len(rest_of_run(seeded, number, policy, board, standings, most))
        roll = seeded.roll(table, number, seeded.dice(policy, board, standings, number))
        if run < LONG_RUN:  # The roll that ends a skipped run is no fair draw.
            rolls.append((state, roll))
        if turn.moves(table, state, roll):
            move = seeded.move(policy, board, roll, standings, number)
            state = turn.after_move(table, state, roll, move)
        elif (after := turn.after_miss(table, state, roll)) is not None:
            state = after
        else:
            break
        number, run = number + 1, run + 1 if state == before else 0
    return table.score(state), luck.surprise_of_rolls(rolls) if luck else None


def _payoffs(finished: Positions) -> Floats:
    rows, kinds = distinct(*finished.totals.T)
    return np.array([first_place(finished.scoreboard(row)) for row in rows], float)[kinds]
