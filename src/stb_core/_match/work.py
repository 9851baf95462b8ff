"""How much work a match is, estimated before any of it is done. The unit is as in `limits`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .._base.limits import MAX_ROUNDS
from .._rules.scoreboard import Scoreboard
from .._rules.standings import Elimination
from .dispatch import is_solvable_last_round
from .duel import is_solvable_duel
from .duel_to_total import ends_in_time, is_solvable_to_total
from .limits import EXACT_SLOWDOWN, MAX_DUEL_SCORE, MAX_MATCH_STEPS
from .players import AsHard, Asked, Best, Player, Steady, can_merge
from .positions import Positions
from .situation import Situation
from .turns import Turns

# Each was measured against the compiled solver, on the standard box.
STEP_WORK = 250
"""For one score of one position."""
_PLAY = 3
"""Solving a goal and following its play, against just solving it."""
_ASKING = 25_000
"""Asking a policy about every board and roll, against solving a goal."""
_STEPPED_TURN = 400_000
_CELL = 5
"""One number in a pass over an array."""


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
        each = len(turns.scores) * STEP_WORK + repeats * _turn_work(turns, player, now)
        work += count * each * (EXACT_SLOWDOWN if exact and not isinstance(player, Asked) else 1)
        if positions * len(turns.scores) > MAX_MATCH_STEPS:
            return None
    return Size(positions, work)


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


def game_work(turns: Turns, start: Scoreboard, players: Sequence[Player]) -> int:
    """The work of simulating one game."""
    first, rounds = (
        Positions.of(turns, start).situation,
        start.rounds or _rounds(turns, start, players),
    )
    work = 0
    for seat, player in enumerate(players):
        if isinstance(player, Asked):
            work += rounds * _STEPPED_TURN
            continue
        now = first._replace(seat=seat, rounds_left=start.rounds and rounds // 2)
        work += rounds * (len(turns.scores) * _CELL + len(players) * STEP_WORK)
        work += (rounds - 1) * _turn_work(turns, player, now)
        work += _turn_work(turns, player, now.as_last_round())
    return work


def _rounds(turns: Turns, start: Scoreboard, players: Sequence[Player]) -> int:
    """About how long a game under an ending lasts."""
    assert start.ending
    steady = [one.chances for one in players if isinstance(one, Steady)]
    if any(isinstance(one, AsHard) for one in players):
        return _lasting(turns, start.ending.total)
    scores = turns.scores.astype(float)
    means = [float(chances @ scores) for chances in steady] or [scores[-1] / 4]
    mean = min(means) if isinstance(start.ending, Elimination) else max(means)
    return _rounds_to(start.ending.total, mean)


def _lasting(turns: Turns, total: int) -> int:
    spread = turns.for_lowest_score.scores
    # One huge score can end a game, but it is no more of an ending than the total itself.
    return _rounds_to(total, float(spread.totals.clip(max=total) @ spread.chances))


def _rounds_to(total: int, mean: float) -> int:
    return MAX_ROUNDS if total >= mean * MAX_ROUNDS else math.ceil(total / mean)


def _turn_work(turns: Turns, player: Player, now: Situation) -> int:
    if isinstance(player, Steady):
        return 0
    if isinstance(player, Asked):
        return _ASKING * turns.links
    return _PLAY * turns.goal_work + (_thinking(turns, now) if isinstance(player, AsHard) else 0)


def _thinking(turns: Turns, now: Situation) -> int:
    """Hard's work for each game of a large batch, without the tables that they all share."""
    scores, rivals = len(turns.scores), now.seats - 1
    if now.ending:
        to_go = now.ending.total - now.totals
        if rivals == 1 and is_solvable_to_total(turns, *to_go.T).all():
            return scores * STEP_WORK
        below, added = min(int(to_go.max()), 1024), min(turns.highest, 2048)
        rounds = min(2 * _lasting(turns, now.ending.total) + 20, MAX_ROUNDS)
        return (
            rounds
            * (below + added)
            * (now.seats * min(below, added) + _CELL * rivals * (rivals + 8))
        )
    if now.rounds_left == 0 and is_solvable_last_round(turns, now):
        # Games share the last seat's goals and, if their gaps repeat, those of the seat before.
        later = max(rivals - now.seat - 1 - (turns.highest <= MAX_DUEL_SCORE), 0)
        return scores * (later * (later + 1) // 2 * _PLAY * turns.goal_work + rivals * STEP_WORK)
    if is_solvable_duel(turns, now):
        return 0
    totals = (now.rounds_left or 0) * turns.highest + 1
    totals = totals if totals <= 2**16 else 2**10
    return (
        _CELL
        * totals
        * (scores * (1 if turns.highest <= MAX_DUEL_SCORE else 20) + rivals * (rivals + 30))
    )
