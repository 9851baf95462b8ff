"""How much work a match is, estimated before any of it is done. `_base/work.py` has the costs."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..._base.limits import MAX_ROUNDS
from ..._base.saves import MAX_GAME_ACTIONS
from ..._base.work import (
    ASKED_LINK,
    MATCH_CELL,
    MATCH_PASS,
    MATCH_STAGE,
    MATCH_STEP,
    NUMPY_DIE,
    STEPPED_ROLL,
    STEPPED_TURN,
)
from ..._odds.idle_doubles import LONG_RUN
from ..._play.scoreboard import Scoreboard
from ..._play.standings import Elimination
from ..._solver.sizes import repeated_rolls
from ..estimates.finishes import cell_count
from ..hard_turn.dispatch import is_solvable_last_round
from ..hard_turn.duel_over_rounds import is_solvable_duel
from ..hard_turn.duel_to_total import ends_in_time, is_solvable_to_total
from ..hard_turn.last_round import last_round_work
from ..model.limits import EXACT_SLOWDOWN, MAX_DUEL_SCORE, MAX_MATCH_STEPS
from ..model.positions import Positions, Situation
from ..model.turns import Turns
from .luck import MOST_BANDS
from .seats import AsHard, Asked, Best, Player, Steady, can_merge

_PLAY = 3
"""Solving a goal and following its play, against just solving it."""
_MOST_IN_STEP = 6
"""With more seats to eliminate, few games of a batch have the same seats out."""


class Size(NamedTuple):
    positions: int
    work: int


def induction_size(
    turns: Turns, start: Scoreboard, players: Sequence[Player], exact: bool = False
) -> Size | None:
    """None if the positions are too many to list, or a game may run into the limit on rounds."""
    if any(isinstance(one, Asked) and not one.can_be_tabulated for one in players):
        return None
    situation, merges = Positions.of(turns, start).situation, can_merge(players)
    if start.ending and start.is_last_round and merges:
        situation = situation.as_last_round()
    if situation.ending:
        farthest = min(situation.ending.total - int(situation.totals.min()), MAX_MATCH_STEPS)
        if not ends_in_time(turns, np.array(farthest)):
            return None
    positions = work = 0
    for now, count in (_open_ended if situation.ending else _fixed)(turns, situation, merges):
        player = players[start.contenders[now.seat]]
        repeats = 2 if now.ending and isinstance(player, Best) else 1
        positions += count
        each = len(turns.scores) * MATCH_STEP + repeats * _turn_work(turns, player, now)
        work += count * each * slowdown(start, exact and not isinstance(player, Asked))
        if positions * len(turns.scores) > MAX_MATCH_STEPS:
            return None
    return Size(positions, work)


def slowdown(start: Scoreboard, exact: bool) -> int:
    """Fractions grow longer with every turn of a match."""
    return EXACT_SLOWDOWN * len(start.totals) * (start.rounds or 1) if exact else 1


def _fixed(turns: Turns, now: Situation, merges: bool) -> Iterator[tuple[Situation, int]]:
    """Each turn to come, with a bound on its positions."""
    played, scores, first = [0] * now.seats, len(turns.scores), now.seat
    for left in range(now.rounds_left or 0, -1, -1):
        for seat in range(first, now.seats):
            spans = [count * turns.highest + 1 for count in played]
            count = math.prod(min(span, scores**k) for span, k in zip(spans, played, strict=True))
            if merges and left == 0 and seat > 0:
                holders = 2 ** sum(map(bool, played[:seat]))
                leads = 2 * scores + 1 if seat == now.seats - 1 else None
                count = min(count, holders * (leads or _gaps([max(spans[:seat]), *spans[seat:]])))
            elif merges:
                undone = 2 * (left + 1) * turns.highest + 3
                count = min(count, _gaps(spans), undone if now.seats == 2 else count)
            yield now._replace(seat=seat, rounds_left=left), count
            played[seat] += 1
        first = 0


def _gaps(spans: list[int]) -> int:
    """The ways that totals within these spans can differ from one another."""
    return math.prod(spans) - math.prod(span - 1 for span in spans)


def _open_ended(turns: Turns, now: Situation, merges: bool) -> Iterator[tuple[Situation, int]]:
    assert now.ending
    to_go = [max(now.ending.total - total, 1) for total in now.totals[0].tolist()]
    past = [
        0 if merges and now.seats == 2 else min(turns.highest, to * len(turns.scores))
        for to in to_go
    ]
    for seat in range(now.seats):
        spans = (
            to + 1 + over * (k < seat or not merges)
            for k, (to, over) in enumerate(zip(to_go, past, strict=True))
        )
        yield now._replace(seat=seat), math.prod(spans)


class Simulating(NamedTuple):
    """The work of simulating a match."""

    rounds: int
    """About how many a game has."""
    each_game: int
    each_batch: int

    def games_within(self, work: int) -> int:
        return (work - self.each_batch) // self.each_game


def simulating(turns: Turns, start: Scoreboard, players: Sequence[Player]) -> Simulating:
    first, rounds = Positions.of(turns, start).situation, _rounds(turns, start, players)
    each_game = each_batch = 0
    for seat, player in enumerate(players):
        each_batch += rounds * (MATCH_STAGE + len(players) * MATCH_STAGE // 20)
        if isinstance(player, Asked):
            each_game += rounds * _stepped_turn(turns)
            continue
        now = first._replace(seat=seat, rounds_left=start.rounds and rounds // 2)
        each_game += rounds * len(players) * MATCH_CELL * 5
        is_shared = seat == 0 and rounds > 1  # All the games have the same first turn.
        each_batch += is_shared * _turn_work(turns, player, now)
        each_game += (rounds - 1 - is_shared) * _turn_work(turns, player, now)
        each_game += _turn_work(turns, player, now.as_last_round())
        if isinstance(player, AsHard):
            each_batch += rounds * len(players) * MATCH_PASS * (rounds + 20 if start.ending else 2)
    if isinstance(start.ending, Elimination) and len(players) > _MOST_IN_STEP:
        return Simulating(rounds, each_game + each_batch // 2, 0)
    return Simulating(rounds, each_game, each_batch)


def luck_work(turns: Turns, start: Scoreboard, players: Sequence[Player]) -> Simulating:
    """The further work of taking the luck out of each turn."""
    rounds, seats = _rounds(turns, start, players), len(players)
    bands = min(len(turns.scores), MOST_BANDS)
    cells = cell_count(start.ending, rounds, turns.highest)
    each_game = rounds * seats * cells * (bands + 4 * seats * MATCH_CELL)
    each_batch = rounds * seats**2 * MATCH_PASS * (8 if start.ending else 1)
    if isinstance(start.ending, Elimination) and seats > _MOST_IN_STEP:
        return Simulating(rounds, each_game + each_batch // 8, 0)
    return Simulating(rounds, each_game, each_batch)


def _stepped_turn(turns: Turns) -> int:
    repeats = min(repeated_rolls(turns.table), MAX_GAME_ACTIONS)
    asked = min(repeats, LONG_RUN * turns.table.life_counts)
    return STEPPED_TURN + asked * STEPPED_ROLL + repeats * turns.table.dice * NUMPY_DIE


def single_turn_work(turns: Turns, now: Scoreboard) -> int:
    """Hard's thinking for one turn by itself, without the tables that last through a game."""
    situation = Positions.of(turns, now).situation
    if now.is_last_round and is_solvable_last_round(turns, situation):
        return _PLAY * last_round_work(turns, situation)
    work, passes = _thinking(turns, situation), 1
    if situation.ending:
        to_go = situation.ending.total - situation.totals
        if situation.seats > 2 or not is_solvable_to_total(turns, *to_go.T).all():
            passes = _rounds_followed(_lasting(turns, int(to_go[0, situation.seat])))
    return work + passes * situation.seats * MATCH_PASS


def steady_work(turns: Turns, start: Scoreboard, players: Sequence[Steady]) -> int:
    """The work of one seat's share, among seats that are independent."""
    now = Positions.of(turns, start).situation
    return _estimating(turns, now, _rounds(turns, start, players))


def _rounds(turns: Turns, start: Scoreboard, players: Sequence[Player]) -> int:
    """About how long a game lasts."""
    if start.ending is None:
        return start.rounds or 1
    to_go = start.ending.total - min(start.totals)
    if AsHard() in players:
        return _lasting(turns, to_go)
    steady = [one.chances for one in players if isinstance(one, Steady)]
    means = [float(chances @ turns.scores.clip(max=to_go)) for chances in steady]
    means = means or [float(min(turns.highest, turns.table.size**2)) / 8]
    mean = min(means) if isinstance(start.ending, Elimination) else max(means)
    return _rounds_to(to_go, mean)


def _lasting(turns: Turns, total: int) -> int:
    spread = turns.for_lowest_score.scores
    # One huge score can end a game, but it is no more of an ending than the total itself.
    return _rounds_to(total, float(spread.totals.clip(max=total) @ spread.chances))


def _rounds_followed(lasting: int) -> int:
    """An estimate follows a game until only a negligible chance of it is left."""
    return min(3 * lasting // 2 + 20, MAX_ROUNDS)


def _rounds_to(total: int, mean: float) -> int:
    return MAX_ROUNDS if total >= mean * MAX_ROUNDS else math.ceil(total / mean)


def _turn_work(turns: Turns, player: Player, now: Situation) -> int:
    if isinstance(player, Steady):
        return 0
    if isinstance(player, Asked):
        return ASKED_LINK * turns.links
    return _PLAY * turns.goal_work + (_thinking(turns, now) if isinstance(player, AsHard) else 0)


def _thinking(turns: Turns, now: Situation) -> int:
    """Hard's work for each game of a large batch, without the tables that they all share."""
    scores, rivals = len(turns.scores), now.seats - 1
    if now.ending:
        to_go = now.ending.total - now.totals
        if rivals == 1 and is_solvable_to_total(turns, *to_go.T).all():
            return scores * MATCH_STEP
        return _estimating(turns, now, _lasting(turns, now.ending.total))
    if now.rounds_left == 0 and is_solvable_last_round(turns, now):
        # Games share the last seat's goals and, if their gaps repeat, those of the seat before.
        later = max(rivals - now.seat - 1 - (turns.highest <= MAX_DUEL_SCORE), 0)
        return scores * (later * (later + 1) // 2 * _PLAY * turns.goal_work + rivals * MATCH_STEP)
    return 0 if is_solvable_duel(turns, now) else _estimating(turns, now, 0)


def _estimating(turns: Turns, now: Situation, lasting: int) -> int:
    """For one game among independent seats. Under an ending, it lasts about that many rounds."""
    shares = MATCH_CELL * (now.seats - 1) * (now.seats + 15) // 2
    if now.ending:
        below, added = min(now.ending.total, 1024), min(turns.highest, 2048)
        rounds = _rounds_followed(lasting)
        points = added if isinstance(now.ending, Elimination) else 2 * below + added
        return rounds * ((below + added) * now.seats * (min(below, added) + 30) + points * shares)
    totals = (now.rounds_left or 0) * turns.highest + 1
    if turns.highest > MAX_DUEL_SCORE or totals > 2**16:
        return 2**8 * (len(turns.scores) * 20 * MATCH_CELL + now.seats * shares) + MATCH_STAGE
    return totals * (len(turns.scores) * 2 + shares)
