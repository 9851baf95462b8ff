"""The odds of three or four seats, or of two on a huge shared board, from seeded games.

Where seats have a board each, the luck is taken out: every roll and random choice is charged with
what it changed in the shares that `estimate.py` gives. Those charges have a mean of 0, however good
the estimate is. The better it is, the less of each game's result is left to chance.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import count
from typing import NamedTuple

import numpy as np

from .._base.blocks import Progress
from .._base.errors import LimitError, PolicyError
from .._base.sampling import standard_error
from .._base.work import PATIENCE, SECOND, STEPPED_ROLL
from .._odds.tabulation import tabulate
from .._play.policy import Policy, sample
from .._play.seeded_turn import SeededTurn
from .._rules.table import table_of
from .._solver.built_in import BuiltInPolicy
from .._solver.compiling.backend import use_kernels
from . import machine
from .forms import Form, Miss
from .machine import Position
from .seats import choice_chances, sharpness_of
from .solving.choices import Seat
from .solving.endgame import NUMPY_SLOWDOWN, endgame_work
from .solving.estimate import SINGLE_ROLLS, Results, estimate_of
from .solving.links import Array, links_of
from .solving.rolls import roll
from .solving.weights import as_alone, weighed_in_turn

USUAL_GAMES = 2_000
"""The most to play when the caller doesn't say. Fewer will do once their errors are small."""
_SMALL_ERROR, _GAMES_PER_LOOK = 0.0015, 50
_USUAL_WORK, _MOST_USUAL_WORK = 3 * SECOND // 2, 15 * SECOND
"""For all the games, and for those until the first look, which are played even if that is more."""
_NEW_POSITION = 10 * STEPPED_ROLL
"""The work of its choices and its luck, which are found once however often a race comes back."""
_UNSEEN_VARIANCE = 3 * 0.04**2
"""The games may have missed a few in which the estimate is some points off, though all agreed."""
_NEGLIGIBLE = 1e-6
"""A chance that a race outlasts SINGLE_ROLLS, which then moves no share by 1e-10."""


class Odds(NamedTuple):
    shares: tuple[float, ...]
    standard_errors: tuple[float, ...]
    games: int
    tie_chance: float


class _Rolls:
    """Those of one game in one position: what came, less what was to be expected."""

    def __init__(self) -> None:
        self.outcomes: dict[int, float] = defaultdict(float)
        self.dice: dict[int, float] = defaultdict(float)
        """How often each number of dice was to be expected."""
        self.moves: dict[int, float] = defaultdict(float)


class _LoneBoards:
    """Each seat's board by itself: as its policy plays it, or else as the estimate does."""

    def __init__(self, form: Form, policies: Sequence[Policy]) -> None:
        self._form, self._links, self._results = form, links_of(form), Results(form)
        ways = {policy: self._way(policy, len(policies)) for policy in dict.fromkeys(policies)}
        self._seats, self._tables = zip(*map(ways.__getitem__, policies), strict=True)

    def _way(self, policy: Policy, seats: int) -> tuple[Seat, Array]:
        if _can_be_weighed(self._form, policy):
            (seat,) = weighed_in_turn(self._links, [as_alone(self._form, policy)])
            return seat, self._results.table(seat)
        estimate, sharpness = estimate_of(self._form, seats), sharpness_of(policy, self._form.rules)
        if sharpness is None or sharpness == math.inf:
            return estimate.best, estimate.table
        seat = estimate.seat(sharpness)
        return seat, self._results.table(seat)

    def at_start(self) -> Array | None:
        """The shares and the chance of a tie, unless a race may last too long for exact ones."""
        rows = [table[self._links.count - 1] for table in self._tables]
        if self._form._miss is Miss.PASSES:
            late = [row[1 + SINGLE_ROLLS] - row[1 + len(self._results.runs)] for row in rows]
            if math.prod(sorted(late)[-2:]) > _NEGLIGIBLE:
                return None
        return self._results.shares(rows)

    def rolls_in_race(self) -> float:
        """About the most that any seat takes on average, until it has shut all that it can."""
        links, most = self._links, 0.0
        for seat in {id(seat): seat for seat in self._seats}.values():
            rolls = links.blank(1, last=0.0)
            for nodes in seat.reached(links):
                moved, hits = roll(links, seat, nodes, slice(0, 1), rolls, rolls, 0.0, False)
                rolls[nodes] = np.divide(1 + moved, hits, where=hits > 0, out=0 * hits)
            most = max(most, rolls[links.count - 1, 0])
        return most

    def luck(self, position: Position, rolls: _Rolls) -> Array:
        """What some rolls gave each seat, and a tie."""
        links, results, roller = self._links, self._results, position.seat
        nodes, table = links.nodes[list(position.boards)].tolist(), self._tables[roller]
        node, surprises = nodes[roller], np.zeros(len(links.chances))
        for dice, outcomes in zip(links.table.dice_counts, links.outcomes, strict=True):
            surprises[outcomes.start : outcomes.stop] = -rolls.dice[dice]
        surprises *= links.chances
        surprises[list(rolls.outcomes)] += list(rolls.outcomes.values())
        first = links.first[node * len(surprises) :][: len(surprises) + 1]
        own = slice(first[0], first[-1])
        weights = surprises.repeat(first[1:] - first[:-1]) * self._seats[roller].moves[own]
        # Shares are linear in the roller's row, so one mixture of rows stands for all the rolls.
        row = weights @ table[links.to[own]] - weights.sum() * results.missed(table, node)
        for move, weight in rolls.moves.items():
            row += weight * table[links.nodes[position.boards[roller] - move]]
        rivals = position.order[1:]
        boards = [self._tables[seat][nodes[seat]] for seat in rivals]
        boards += [row, *(results.ended_on(nodes[seat]) for seat in position.ended)]
        found = np.empty(len(nodes) + 1)
        found[[*rivals, roller, *position.ended, -1]] = results.shares(boards)
        return found


def _ignores_rivals(form: Form, policy: Policy) -> bool:
    return isinstance(policy, BuiltInPolicy) and sharpness_of(policy, form.rules) is None


def _can_be_weighed(form: Form, policy: Policy) -> bool:
    """Whether its choices seem to depend on its own board alone."""
    if isinstance(policy, BuiltInPolicy):
        return _ignores_rivals(form, policy)
    try:
        tabulate(policy, form.rules.board(), None)
    except (PolicyError, LimitError):  # An illegal answer will come again in play.
        return False
    return True


class Games:
    def __init__(self, form: Form, policies: Sequence[Policy]) -> None:
        self._form, self._policies = form, policies
        self._boards = None if form._shares_board else _LoneBoards(form, policies)
        self._foresees_upsets = bool(self._boards) and all(
            isinstance(policy, BuiltInPolicy) for policy in policies
        )
        """Whether a rare win is nearly all luck to the estimate, and so adds little variance."""

    def odds(self, asked: int | None, seed: int, progress: Progress | None) -> Odds:
        """Computed if all are the library's own and ignore their rivals. `asked` counts games."""
        boards, seats = self._boards, len(self._policies)
        if boards and all(_ignores_rivals(self._form, one) for one in self._policies):
            found = boards.at_start()
            if found is not None:
                *shares, tie = found.clip(0, 1).tolist()
                return Odds(tuple(shares), (0.0,) * seats, 0, tie)
        most = self._most_games(asked)
        sums, squares = np.zeros((2, seats + 1))
        for games in range(1, most + 1):
            result = self._played(seed, games - 1)
            sums, squares = sums + result, squares + result**2
            is_enough = not (asked or games % _GAMES_PER_LOOK) and (
                max(self._odds_of(sums, squares, games).standard_errors) <= _SMALL_ERROR
            )
            if progress:
                progress(most if is_enough else games, most)
            if is_enough:
                break
        return self._odds_of(sums, squares, games)

    def _odds_of(self, sums: Array, squares: Array, games: int) -> Odds:
        means = sums / games
        found = means.clip(0, 1)  # With the luck taken out, a chance near 0 can come out below it.
        shares = (found[:-1] / found[:-1].sum()).tolist()
        variances = squares / games - means**2 + _UNSEEN_VARIANCE / games
        errors = [
            standard_error(None if self._foresees_upsets else share, variance, games)
            for share, variance in zip(shares, variances[:-1], strict=True)
        ]
        return Odds(tuple(shares), tuple(errors), games, float(found[-1]))

    def _most_games(self, asked: int | None) -> int:
        form, seats = self._form, len(self._policies)
        moves = rolls = seats * table_of(form.rules).size
        if self._boards and form._miss is Miss.PASSES:
            rolls += int(seats * self._boards.rolls_in_race())
        work = rolls * STEPPED_ROLL + moves * _NEW_POSITION
        is_keen = any(sharpness_of(one, form.rules) is not None for one in self._policies)
        if is_keen and form._miss is Miss.ENDS:
            solving = endgame_work(links_of(form), moves)
            use_kernels(solving * NUMPY_SLOWDOWN * (asked or _GAMES_PER_LOOK))
            work += solving
        if work > (PATIENCE if asked else _MOST_USUAL_WORK // _GAMES_PER_LOOK):
            advice = "" if work > PATIENCE else ", or say how many games to play"
            raise LimitError(
                f"a game under these rules takes about {rolls:,} rolls, and too long to simulate: "
                f"use dice that have a move more often, or two seats{advice}"
            )
        return asked or min(max(_USUAL_WORK // work, _GAMES_PER_LOOK), USUAL_GAMES)

    @cached_property
    def _outcomes(self) -> dict[tuple[int, object], int]:
        """The number of each, by its dice and what the rules see of it."""
        table = table_of(self._form.rules)
        rolls = [faces for dice in table.dice_counts for faces, _ in table.outcomes(dice)]
        return {(len(faces), table.reduced(faces)): number for number, faces in enumerate(rolls)}

    def _played(self, seed: int, game: int) -> Array:
        """Each seat's share of one game, and whether it is a tie, less their luck."""
        form, boards, table = self._form, self._boards, table_of(self._form.rules)
        position = machine.start(form, len(self._policies))
        numbers = [count() for _ in self._policies]
        asks = [_asking(form, policy) for policy in self._policies]
        seen: dict[Position, _Rolls] = defaultdict(_Rolls)
        while not position.winners:
            seat, rolls = position.seat, seen[position]
            luck, number = SeededTurn(seed, game, seat), next(numbers[seat])
            throws = asks[seat](position)
            faces = luck.roll(table, number, sample(throws, partial(luck.draw, number, 0)))
            moves = asks[seat](position, faces)
            move = sample(moves, partial(luck.draw, number, 1))
            rolls.outcomes[self._outcomes[len(faces), table.reduced(faces)]] += 1
            _add(rolls.dice, throws, 1)
            if len(moves) > 1:
                _add(rolls.moves, moves, -1)
                rolls.moves[move] += 1
            position = machine.after(form, position, move)
        result = np.array([*map(position.share, range(len(asks))), len(position.winners) > 1])
        return result - sum(boards.luck(*each) for each in seen.items()) if boards else result


def _asking(form: Form, policy: Policy) -> Callable[..., Mapping[int, float]]:
    """A race comes back to a position time and again, and the library's policies don't vary."""
    ask = partial(choice_chances, policy, form)
    return cache(ask) if isinstance(policy, BuiltInPolicy) else ask


def _add(totals: dict[int, float], chances: Mapping[int, float], sign: int) -> None:
    for choice, chance in chances.items():
        totals[choice] += sign * chance
