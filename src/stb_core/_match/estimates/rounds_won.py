"""Win chances under `FirstTo`, when every round has the same chances.

The game is then a race. Give each way that a round can end, with the chance p, a polynomial whose
c-th term is p ** c / c!, and cut each seat's off where it would have won. The r-th term of their
product, times r!, is the chance that the game goes on after r rounds. With a seat's last term in
place of its polynomial, it is the chance that the seat is then one round short.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..._base.limits import MAX_ROUNDS
from ..._play.scoreboard import Scoreboard
from ..._solver.arrays import Floats, Wholes
from ..model.limits import NEGLIGIBLE
from ..model.positions import Situation
from ..model.spreads import SteadyTurn, alone_in_first, share_of_first

_SCALE = MAX_ROUNDS / math.e
"""Each chance is taken times this, which keeps the terms of the longest game within a float."""
_LEAST_TERM = 1e-150
"""Products of smaller ones would be too small for a normal float, and so very slow."""


class RoundOdds(NamedTuple):
    won: tuple[float, ...]
    """Each seat's chance to win the round."""
    at_once: tuple[float, ...]
    """Its chance to win the whole game in it, by an instant win."""
    tie: float


class RaceOdds(NamedTuple):
    payoffs: Floats
    """A row like `first_place`. It is exact for two seats, and for any that end in time."""
    ends_in_time: bool
    """Whether the limit on rounds is all but sure not to end the game."""


@lru_cache(maxsize=8)
def steady_round(seats: tuple[SteadyTurn, ...], starting_totals: tuple[int, ...]) -> RoundOdds:
    first, situation = seats[0], Situation(np.array([starting_totals], object), 0, 0, None)
    *won, tie = first.scores.chances @ _outcomes(first.scores.totals, seats, situation)[0]
    return RoundOdds(tuple(won), tuple(_first_at_once(seats, 0)), tie)


def rounds_won_payoffs(
    scores: Wholes, seats: Sequence[SteadyTurn], situation: Situation, stage: Scoreboard
) -> Floats:
    """For each game and score, a row like `first_place`. No score here wins at once."""
    odds, won = steady_round(tuple(seats), stage.starting_totals), stage.rounds_won
    after = [race(odds, with_round_for(seat, won), stage.wins) for seat in range(len(won) + 1)]
    outcomes = _outcomes(scores, seats, situation)
    payoffs = np.einsum("gso,op->gsp", outcomes, np.array([one.payoffs for one in after]))
    return np.asarray(payoffs + np.append(_first_at_once(seats, situation.seat + 1), 0.0))


def with_round_for(winner: int, rounds_won: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(won + (seat == winner) for seat, won in enumerate(rounds_won))


def _first_at_once(seats: Sequence[SteadyTurn], first: int) -> Floats:
    """Each seat's chance to win at once in this round, before the turn of the seat `first`."""
    chances = np.array([turn.instant_win * (seat >= first) for seat, turn in enumerate(seats)])
    return np.asarray(chances * np.append(1.0, (1 - chances[:-1]).cumprod()))


def _outcomes(scores: Wholes, seats: Sequence[SteadyTurn], now: Situation) -> Floats:
    """For each game and score, each seat's chance to win this round, and then that of a tie."""
    gaps, mine = (now.totals - now.mine).astype(float), scores.astype(float)
    later = range(now.seat + 1, now.seats)
    lead = gaps[:, : now.seat].min(axis=1, initial=np.inf)[:, None]

    def beats_later(totals: Floats, but: int) -> Floats:
        chances = np.ones((len(gaps), totals.shape[-1]))
        for seat in later:
            if seat != but:
                own = seats[seat].scores
                chances *= own.at_least[own.totals.searchsorted(totals - gaps[:, [seat]], "right")]
        return chances

    outcomes = np.empty((len(gaps), len(mine), now.seats + 1))
    holds = gaps[:, : now.seat] == lead
    holds &= holds.sum(axis=1, keepdims=True) == 1
    stays = (lead < mine) * beats_later(lead, now.seat)
    outcomes[..., : now.seat] = stays[..., None] * holds[:, None]
    outcomes[..., now.seat] = (mine < lead) * beats_later(mine, now.seat)
    for seat in later:
        own = seats[seat].scores
        alone = np.zeros((len(gaps), len(own.totals) + 1))
        alone[:, 1:] = (own.chances * beats_later(own.totals + gaps[:, [seat]], seat)).cumsum(
            axis=1
        )
        below = own.totals.searchsorted(np.minimum(mine, lead) - gaps[:, [seat]])
        outcomes[..., seat] = np.take_along_axis(alone, below, axis=1)
    goes_on = math.prod(1 - seats[seat].instant_win for seat in later)
    outcomes[..., -1] = (goes_on - outcomes[..., :-1].sum(axis=2)).clip(0)
    return outcomes


@lru_cache(maxsize=4096)
def race(odds: RoundOdds, rounds_won: tuple[int, ...], wins: int) -> RaceOdds:
    """Before a round. The rounds that were tied are unknown, so they don't count to the limit."""
    if wins in rounds_won:
        return RaceOdds(np.array([*(float(won == wins) for won in rounds_won), 0.0]), True)
    left = MAX_ROUNDS - sum(rounds_won)
    terms = [_terms(chance, wins - won) for chance, won in zip(odds.won, rounds_won, strict=True)]

    def times(one: Floats, other: Floats) -> Floats:
        return np.convolve(one, other)[: left + 1]

    before = list(accumulate(terms, times, initial=np.ones(1)))
    after = list(accumulate(reversed(terms), times, initial=np.ones(1)))[::-1]
    going_on, ties, units = before[-1], _terms(odds.tie, left + 1), _terms(1.0, left + 1)
    # What each count of rounds won weighs, with any number of ties that leaves a round to play.
    weights = np.correlate(np.append(1 / units[:-1], np.zeros(len(going_on))), ties)
    payoffs = np.append(odds.at_once, 0.0) * (going_on @ weights)
    for seat, own in enumerate(terms):
        later = weights[len(own) - 1 :]
        others = times(before[seat], after[seat + 1])[: len(later)]
        payoffs[seat] += odds.won[seat] * own[-1] * (others @ later[: len(others)])
    at_limit = ties[::-1] / units[-1]
    if (cut := going_on @ at_limit[: len(going_on)]) <= NEGLIGIBLE:
        return RaceOdds(payoffs, True)
    if len(terms) == 2:
        return RaceOdds(payoffs + _two_at_limit(terms, rounds_won, at_limit), False)
    return RaceOdds(payoffs + cut * _many_at_limit(odds, rounds_won, wins, left), False)


def _terms(chance: float, count: int) -> Floats:
    terms = np.append(1.0, (_SCALE * chance / np.arange(1, count)).cumprod())
    return np.where(terms > _LEAST_TERM, terms, 0.0)


def _two_at_limit(terms: list[Floats], rounds_won: tuple[int, ...], at_limit: Floats) -> Floats:
    """What comes of the games that the limit ends."""
    first, second = np.arange(len(terms[0]))[:, None], np.arange(len(terms[1]))
    weights = np.append(at_limit, 0.0).take(first + second, mode="clip")
    chances, leads = weights * terms[0][:, None] * terms[1], first - second
    ahead, level, behind = (
        chances[np.sign(leads + rounds_won[0] - rounds_won[1]) == sign].sum() for sign in (1, 0, -1)
    )
    return np.array([ahead + level / 2, behind + level / 2, level])


def _many_at_limit(odds: RoundOdds, rounds_won: tuple[int, ...], wins: int, left: int) -> Floats:
    """The payoffs of a game that the limit ends, roughly: as if the counts were independent."""
    level = np.zeros((len(rounds_won), wins))
    for row, chance, won in zip(level, odds.won, rounds_won, strict=True):
        steps = np.log(max(chance * left, NEGLIGIBLE) / np.arange(1, wins - won))
        logs = np.append(0.0, steps.cumsum())
        row[won:] = np.exp(logs - logs.max())
    level /= level.sum(axis=1, keepdims=True)
    level = level[:, level.max(axis=0) > NEGLIGIBLE]
    beaten = level.cumsum(axis=1) - level
    found = np.empty((2, len(level)))
    for seat, own in enumerate(level):
        behind, equal = (list(np.delete(one, seat, axis=0)) for one in (beaten, level))
        found[:, seat] = own @ share_of_first(behind, equal), own @ alone_in_first(behind, equal)
    return np.append(found[0], 1 - found[1].sum())
