"""How much work each method is, estimated before any of it is done, and what is within the limits.

`_base/work.py` has the costs, and `model/limits.py` the limits.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .._base.errors import LimitError
from .._base.limits import MAX_EXACT_BITS, MAX_ROUNDS
from .._base.work import ASKED_LINK, MATCH_CELL, MATCH_PASS, MATCH_STAGE, MATCH_STEP
from .._play.scoreboard import Scoreboard
from .._play.standings import Elimination
from .._rules import turn
from .._solver.arrays import Flags, Wholes
from .._solver.exact import roll_denominator
from .estimates.independent import kinds_of
from .estimates.rounds_won import RoundOdds, race, steady_round
from .exact.last_round import last_round_work
from .exact.one_round import one_round_positions
from .model.limits import (
    DECISIVE_PART,
    EXACT_SLOWDOWN,
    GOALS_PER_PAIR,
    GOALS_PER_PLAY,
    MAX_DUEL_SCORE,
    MAX_DUEL_WORK,
    MAX_MATCH_STEPS,
    MAX_ROUNDS_WON_WORK,
    MAX_THINKING,
    MAX_TO_GO,
    NEGLIGIBLE,
    USUAL_PASSES,
)
from .model.positions import Positions, Situation
from .model.seats import AsHard, Asked, Player, Replying, Steady, can_merge, summary_of
from .model.spreads import SteadyTurn
from .model.turns import Turns


def is_hard_exact(turns: Turns, start: Scoreboard) -> bool:
    """Whether Hard never has to estimate in this match."""
    if start.wins:
        return is_solvable_rounds_won(turns, start)
    situation = Positions.of(turns, start).situation
    if start.ending:
        to_go = start.end_total - situation.totals
        return situation.seats == 2 and bool(is_solvable_to_total(turns, *to_go.T).all())
    is_last = start.rounds == 1 and is_solvable_last_round(turns, situation)
    return is_last or is_solvable_over_rounds(turns, situation)


def is_solvable_last_round(turns: Turns, situation: Situation) -> bool:
    return last_round_work(turns, situation) <= MAX_THINKING


def is_solvable_over_rounds(turns: Turns, situation: Situation) -> bool:
    if situation.seats != 2 or turns.highest > MAX_DUEL_SCORE:
        return False
    left = 1 + situation.turns_to_come(0) + situation.turns_to_come(1)
    return turns.highest * left * (left + 1) // 2 * turns.goal_work <= MAX_DUEL_WORK


def is_solvable_to_total(turns: Turns, first: Wholes, second: Wholes) -> Flags:
    """For each game of two seats, whether these distances to go are within the limits."""
    a, b = (np.clip(to_go, 0, MAX_TO_GO + 1).astype(np.int64) for to_go in (first, second))
    is_small = a * b * GOALS_PER_PAIR <= MAX_THINKING // turns.goal_work
    solvable: Flags = (
        is_small & (np.maximum(a, b) <= MAX_TO_GO) & _arrives_in_time(turns, np.minimum(a, b))
    )
    return solvable


def is_solvable_rounds_won(turns: Turns, now: Scoreboard) -> bool:
    players = [Replying()] * len(now.totals)
    if (size := _rounds_won_size(turns, now, players)) is None:
        return False
    if has_alike_rounds(now, players):
        return len(turns.scores) * turns.goal_work <= MAX_THINKING
    return size.work <= (MAX_DUEL_WORK if len(players) == 2 else MAX_ROUNDS_WON_WORK)


def has_alike_rounds(now: Scoreboard, players: Sequence[Player]) -> bool:
    """Whether every round is the same game, however many each seat has won."""
    return bool(now.wins) and len(players) == 2 and not now.instant_win and can_merge(players)


def _arrives_in_time(turns: Turns, to_go: Wholes) -> Flags:
    """Whether a seat is all but sure to go this far before the limit on rounds ends the game.

    By Chernoff's bound, fewer than n of its turns score with a chance below 2 ** n times the
    expected value of 2 ** -(the number that do).
    """
    idle = 0.0 if turns.wins_at_once[0] else turns.shut_chance
    in_time: Flags = to_go + MAX_ROUNDS * np.log2((1 + idle) / 2) < np.log2(NEGLIGIBLE)
    return in_time


def may_reach_limit(turns: Turns, start: Scoreboard, players: Sequence[Player]) -> bool:
    """Whether the limit on rounds may come before the ending in one game of a million."""
    if start.wins:
        return not race(_round_of(turns, start, players), start.rounds_won, start.wins).ends_in_time
    # Chernoff's bound on each seat's chance to be still short of the total, as a logarithm.
    rates, short = np.geomspace(1, 1e5, 64)[:, None], []
    for seat, total in zip(_summaries(turns, players), start.totals, strict=True):
        parts = seat.scores.totals / (start.end_total - total)
        each_turn = (np.exp(-rates * parts) * seat.scores.chances).sum(axis=1)
        short.append((rates[:, 0] + MAX_ROUNDS * np.log(each_turn + 1e-300)).min())
    deciding = sorted(short)[-2] if isinstance(start.ending, Elimination) else min(short)
    return bool(deciding > math.log(1e-6))


def check_digits(turns: Turns, start: Scoreboard) -> None:
    rolls = turn.longest(turns.table) * len(start.totals) * (start.rounds or 1)
    if roll_denominator(turns.table).bit_length() * rolls > MAX_EXACT_BITS:
        raise LimitError(
            f"the fractions of this match could pass the limit for fractions, {MAX_EXACT_BITS:,} "
            "bits: leave out exact, or use fewer seats or rounds"
        )


def one_round_work(turns: Turns, start: Scoreboard, players: Sequence[Player], exact: bool) -> int:
    solved = [
        one_round_positions(turns, start, seat)
        for seat, player in enumerate(players)
        if isinstance(player, Replying) or AsHard() in players[: seat + 1]
    ]
    leads = one_round_positions(turns, start, len(players)) // len(players)
    work = 2 * sum(solved) * turns.goal_work + leads * len(turns.scores) * len(players) ** 3
    return work * _slowdown(start, exact)


class Size(NamedTuple):
    positions: int
    steps: int
    """The scores of the positions, where it is kept what each leads to."""
    work: int


def induction_size(
    turns: Turns, start: Scoreboard, players: Sequence[Player], exact: bool = False
) -> Size | None:
    """None if the positions are too many to list, or a game may run into the limit on rounds."""
    if any(isinstance(one, Asked) and not one.can_be_tabulated for one in players):
        return None
    if start.wins:
        return _rounds_won_size(turns, start, players)
    situation, merges = Positions.of(turns, start).situation, can_merge(players)
    if start.ending and start.is_last_round and merges:
        situation = situation.as_last_round()
    if situation.ending:
        farthest = min(situation.ending.total - int(situation.totals.min()), MAX_MATCH_STEPS)
        if not _arrives_in_time(turns, np.array(farthest)):
            return None
    positions = work = 0
    for now, count in (_open_ended if situation.ending else _fixed)(turns, situation, merges):
        player = players[start.contenders[now.seat]]
        repeats = 2 if now.ending and isinstance(player, Replying) else 1
        positions += count
        each = len(turns.scores) * MATCH_STEP + repeats * turn_work(turns, player, now, start)
        work += count * each * _slowdown(start, exact and not isinstance(player, Asked))
        if positions * len(turns.scores) > MAX_MATCH_STEPS:
            return None
    return Size(positions, positions * len(turns.scores), work)


def _rounds_won_size(turns: Turns, now: Scoreboard, players: Sequence[Player]) -> Size | None:
    """Each count of rounds won has the positions of one round."""
    seats, merges, scores = len(players), can_merge(players), len(turns.scores)
    to_go = 1 if has_alike_rounds(now, players) else now.wins - min(now.rounds_won)
    is_kept = seats > 2 or not merges
    first = Situation(np.zeros((1, seats), np.int64), 0, 0, None)
    positions = work = 0
    for situation, count in _fixed(turns, first, merges):
        player = players[situation.seat]
        passes = USUAL_PASSES if isinstance(player, Replying) else 1
        each = scores * (MATCH_STEP if is_kept else 4 * MATCH_CELL)
        each += passes * turn_work(turns, player, situation, now)
        positions += to_go**seats * count
        work += to_go**seats * (count * each + (passes + 2) * MATCH_STAGE)
        if (steps := positions * scores * is_kept) > MAX_MATCH_STEPS:
            return None
    odds = _round_of(turns, now, players)
    won, at_once = (tuple(DECISIVE_PART * one for one in some) for some in (odds.won, odds.at_once))
    with_more_ties = RoundOdds(won, at_once, 1 - DECISIVE_PART * (1 - odds.tie))
    if not race(with_more_ties, (0,) * seats, to_go).ends_in_time:
        return None
    return Size(positions, steps, work)


def _round_of(turns: Turns, now: Scoreboard, players: Sequence[Player]) -> RoundOdds:
    return steady_round(_summaries(turns, players), now.starting_totals)


def _summaries(turns: Turns, players: Sequence[Player]) -> tuple[SteadyTurn, ...]:
    """Of their turns, if the seats that heed the standings played for the lowest score."""
    return tuple(
        summary_of(turns, one) if isinstance(one, Steady) else turns.for_lowest_score
        for one in players
    )


def _slowdown(start: Scoreboard, exact: bool) -> int:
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


def single_turn_work(turns: Turns, now: Scoreboard) -> int:
    """Hard's thinking for one turn by itself, without the tables that last through a game."""
    situation = Positions.of(turns, now).situation
    if now.wins:
        return _thinking(turns, situation, now) + _race_work(now)
    if now.is_last_round and is_solvable_last_round(turns, situation):
        return GOALS_PER_PLAY * last_round_work(turns, situation)
    work, passes = _thinking(turns, situation, now), 1
    if situation.ending:
        to_go = situation.ending.total - situation.totals
        if situation.seats > 2 or not is_solvable_to_total(turns, *to_go.T).all():
            passes = _rounds_followed(_lasting(turns, int(to_go[0, situation.seat])))
    return work + passes * situation.seats * MATCH_PASS


def steady_work(turns: Turns, start: Scoreboard, players: Sequence[Steady]) -> int:
    """The work of a match among seats that are independent."""
    now = Positions.of(turns, start).situation
    if start.wins:
        return _round_outcomes_work(turns, now) + _race_work(start)
    each = _estimating(turns, now, usual_rounds(turns, start, players))
    return 2 * len(set(kinds_of(start, players))) * each


def _round_outcomes_work(turns: Turns, now: Situation) -> int:
    return len(turns.scores) * now.seats**2 * MATCH_CELL


def _race_work(now: Scoreboard) -> int:
    seats = len(now.totals)
    return seats * (MATCH_PASS + now.wins * min(seats * now.wins, MAX_ROUNDS))


def usual_rounds(turns: Turns, start: Scoreboard, players: Sequence[Player]) -> int:
    """About how long a game lasts."""
    if start.ending is None:
        return start.rounds or 1
    if start.wins:
        known = [one for one in players if isinstance(one, (Steady, AsHard))]
        if len(known) < len(players):  # Its turn is unknown, and may be too large to solve.
            return min(len(players) * start.wins, MAX_ROUNDS)
        odds = _round_of(turns, start, known)
        # The first of several seats to arrive takes less long than any one of them would.
        pace = max(odds.won) / (start.wins - math.sqrt(start.wins) / 2) + sum(odds.at_once)
        return _rounds_to(1, pace)
    to_go = start.end_total - min(start.totals)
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


def turn_work(turns: Turns, player: Player, now: Situation, game: Scoreboard) -> int:
    """For each of many positions of a game."""
    if isinstance(player, Steady):
        return 0
    if isinstance(player, Asked):
        return ASKED_LINK * turns.links
    thinking = _thinking(turns, now, game) if isinstance(player, AsHard) else 0
    return GOALS_PER_PLAY * turns.goal_work + thinking


def _thinking(turns: Turns, now: Situation, game: Scoreboard) -> int:
    """Hard's work for each game of a large batch, without the tables that they all share."""
    scores, rivals = len(turns.scores), now.seats - 1
    if game.wins:
        return _round_outcomes_work(turns, now)
    if now.ending:
        to_go = now.ending.total - now.totals
        if rivals == 1 and is_solvable_to_total(turns, *to_go.T).all():
            return scores * MATCH_STEP
        return _estimating(turns, now, _lasting(turns, now.ending.total))
    if now.rounds_left == 0 and is_solvable_last_round(turns, now):
        # Games share the last seat's goals and, if their gaps repeat, those of the seat before.
        later = max(rivals - now.seat - 1 - (turns.highest <= MAX_DUEL_SCORE), 0)
        return scores * (
            later * (later + 1) // 2 * GOALS_PER_PLAY * turns.goal_work + rivals * MATCH_STEP
        )
    return 0 if is_solvable_over_rounds(turns, now) else _estimating(turns, now, 0)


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
