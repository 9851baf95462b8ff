"""Any match, by backward induction. It serves Hard's turn, known rivals and the whole match alike.

A position is a scoreboard before a turn, and its value is a row of expected payoffs. A finished
game's value is its payoff. Any other position's is the mean of the values that its scores lead to,
weighted by how the seat to play ends its turn. A `Listing` numbers the positions, and says where
their scores lead.

Positions are solved in order of how much is left to play. Under an ending, a round may leave that
as it was, and so lead back to its own start: by scores of 0, or under `FirstTo` by a tie. The
start's value is then a fixed point, which policy iteration finds. Guess it, solve the round for
that guess, solve `value = rest + again * value` for the play that this gives, and repeat.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..._base.blocks import Meter, Progress, slices
from ..._base.limits import MAX_ROUNDS
from ..._play.scoreboard import Scoreboard
from ..._solver.arrays import Flags, Floats, Numbers, Places, ascending
from ..model.limits import MOST_PASSES, NEGLIGIBLE, STILL
from ..model.positions import Positions
from ..model.seats import Payoff, Player, Replying, Steady, shares
from ..model.turns import Turns
from .listing import Listing

_CELLS_AT_ONCE = 2**20

Play: TypeAlias = Callable[[Turns, Player, Positions], Numbers]
"""Each score's chance in each game, for a seat that doesn't look at the induction's values."""


class _Batch(NamedTuple):
    positions: Positions
    numbers: Places
    """Each position's row among the values."""
    leads_to: Any = None
    """For each position and score, the number of the position after it, if that is kept."""
    chances: Any = None
    """Likewise, the chance of that score."""

    def only(self, some: Places | slice) -> _Batch:
        rows = (None if kept is None else kept[some] for kept in self[2:])
        return _Batch(self.positions.only(some), self.numbers[some], *rows)


class Induction:
    """The values of all the positions that it has been asked about, and of those they lead to."""

    def __init__(
        self,
        turns: Turns,
        listing: Listing,
        players: Sequence[Player],
        play: Play,
        payoff: Payoff,
        exact: bool = False,
    ) -> None:
        self._turns, self._listing, self._players = turns, listing, players
        self._play, self._payoff = play, payoff
        self._is_duel = payoff is shares and list(players) == [Replying()] * 2
        width = len(payoff(Scoreboard.start(len(players), 1, None, False)))
        self._values: Numbers = np.zeros((0, width), object if exact else float)
        self._is_solved: Flags = np.zeros(0, np.bool_)
        self._repeats: Floats = np.zeros(0)
        self._at_once = max(_CELLS_AT_ONCE // (len(turns.scores) * width), 1)

    def after_scores(
        self, positions: Positions, progress: Progress | None = None, about: int = 0
    ) -> Numbers:
        """For each game and score, the payoff that the seat to play can then expect.

        `about` is the number of positions that are expected, for the progress of listing them.
        """
        leads_to = self._listing.leads_to(positions)
        self._solve(leads_to, progress, about)
        return np.asarray(self._values[:, positions.stage.seat][leads_to])

    def at_start(
        self, start: Scoreboard, progress: Progress | None = None, about: int = 0
    ) -> tuple[Numbers, float]:
        """A game's expected payoffs, and the chance that its first round is played again."""
        (number,) = numbers = self._listing.numbers(Positions.of(self._turns, start))
        self._solve(numbers, progress, about)
        return self._values[number].copy(), self._repeats.item(number)

    def _solve(self, wanted: Places, progress: Progress | None, about: int) -> None:
        if wanted.max() < len(self._is_solved) and self._is_solved[wanted].all():
            return
        meter = Meter(progress, 3 * about)
        unsolved = self._explore(wanted, Meter(meter.part(about) if about else None, about))
        self._values, self._repeats, self._is_solved = (
            _with_room(one, self._listing.count)
            for one in (self._values, self._repeats, self._is_solved)
        )
        meter = Meter(meter.part(2 * about) if about else progress, _count(unsolved))
        again, start_of = np.zeros(len(self._values)), np.full(len(self._values), -1)
        for layer in self._layers(unsolved):
            stage = layer[0].positions.stage
            if stage.is_over:
                for batch in layer:
                    self._values[batch.numbers] = self._paid(batch.positions)
            elif stage.can_repeat:
                self._solve_repeating(layer, again, start_of)
            else:
                for batch in layer:
                    self._solve_once(batch)
            for batch in layer:
                self._is_solved[batch.numbers] = True
                again[batch.numbers], start_of[batch.numbers] = 0.0, -1
            meter.add(_count(layer))

    def _explore(self, wanted: Places, meter: Meter) -> list[_Batch]:
        """What is unsolved of these positions and of all that they lead to, stage by stage."""
        listing, found = self._listing, defaultdict[Scoreboard, list[_Batch]](list)
        is_seen = _with_room(self._is_solved, listing.count).copy()
        is_wanted = np.zeros_like(is_seen)
        is_wanted[wanted] = True
        while len(new := np.flatnonzero(is_wanted > is_seen)):
            is_seen[new] = True
            for positions, numbers in listing.positions(new):
                for batch in self._parts(_Batch(positions, numbers)):
                    if not positions.stage.is_over:
                        leads_to = listing.leads_to(batch.positions)
                        is_wanted = _with_room(is_wanted, listing.count)
                        is_seen = _with_room(is_seen, listing.count)
                        is_wanted[leads_to] = True
                        batch = batch if listing.is_quick else batch._replace(leads_to=leads_to)
                    found[positions.stage].append(batch)
                    meter.add(len(batch.numbers))
        return [_joined(found.pop(stage)) for stage in list(found)]

    def _layers(self, stages: list[_Batch]) -> Iterator[list[_Batch]]:
        """Positions with equally much left to play, from the end: later seats' turns come first."""
        layers = defaultdict[int, list[tuple[_Batch, Places | slice]]](list)
        for batch in stages:
            left = batch.positions.left_to_play()
            for some in (amounts := ascending(left).tolist()):
                rows = np.flatnonzero(left == some) if len(amounts) > 1 else slice(None)
                layers[some].append((batch, rows))
        for some in sorted(layers):
            parts = [part for batch, rows in layers[some] for part in self._parts(batch.only(rows))]
            yield sorted(parts, key=lambda one: _order_in_round(one.positions.stage))

    def _solve_once(self, batch: _Batch) -> None:
        if self._is_duel:
            self._values[batch.numbers] = self._duel_values(batch)
        else:
            leads_to = self._leads_to(batch)
            self._values[batch.numbers] = self._mean(self._chances(batch, leads_to), leads_to)

    def _duel_values(self, batch: _Batch) -> Floats:
        """One seat's best play leaves the other all the rest, so its own chance is enough.

        It solves for whichever chance is likely to be the smaller, which rounding would swamp.
        """
        seat, flat = batch.positions.stage.seat, self._values.ravel()
        smaller = np.empty(len(batch.numbers), np.intp)

        def goals(part: slice) -> Floats:
            leads_to = self._leads_to(batch.only(part))
            is_behind = self._values[leads_to[:, leads_to.shape[1] // 4], seat] < 0.5
            smaller[part] = np.where(is_behind, seat, 1 - seat)
            costs: Floats = flat.take(2 * leads_to + smaller[part, None])
            costs[is_behind] *= -1
            return costs

        chance = abs(self._turns.solver.costs(len(smaller), goals))[:, None]
        return np.where(smaller[:, None] == np.arange(2), chance, 1 - chance)

    def _solve_repeating(self, layer: list[_Batch], again: Floats, start_of: Places) -> None:
        """Rounds that can each lead back to their own start, and to no other in the layer.

        For each position, `again` gets the chance of that, and `start_of` the start's number. They
        come as 0 and -1 throughout.
        """
        values, replies = self._values, Replying() in self._players
        is_moving = np.zeros(len(values) + 1, np.bool_)
        if replies:
            layer = [self._with_what_stays(one, len(layer) <= len(self._players)) for one in layer]
        for batch in layer:
            if batch.positions.stage.begins_round:
                values[batch.numbers], start_of[batch.numbers] = 0.0, batch.numbers

        for passes in range(MOST_PASSES):
            starts = [batch for batch in layer if batch.positions.stage.begins_round]
            for batch in starts:
                again[batch.numbers] = 1.0
            for batch in layer:
                numbers, leads_to = batch.numbers, self._leads_to(batch)
                # The first guess comes from play for the lowest score, which needs no solving.
                chances = self._chances(batch, leads_to, is_guess=not passes)
                mean = self._mean(chances, leads_to)
                again[numbers] = back = (chances * again[leads_to]).sum(axis=1)
                if batch.positions.stage.begins_round:
                    guess, self._repeats[numbers] = values[numbers], back
                    mean = self._repeated(batch.positions, mean - back[:, None] * guess, back)
                    is_moving[numbers] = (abs(mean - guess) > STILL * abs(mean)).any(axis=1)
                elif not passes:
                    start_of[numbers] = start_of[leads_to].max(axis=1)
                values[numbers] = mean
            if not replies:  # No play will change, so only the guess of 0 is left to put right.
                for batch in layer[: len(layer) - len(starts)]:
                    numbers = batch.numbers
                    values[numbers] += again[numbers, None] * values[start_of[numbers]]
                return
            if passes:
                moving = [np.flatnonzero(is_moving[start_of[one.numbers]]) for one in layer]
                layer = [
                    one.only(rows) for one, rows in zip(layer, moving, strict=True) if len(rows)
                ]
                if not layer:
                    return

    def _repeated(self, starts: Positions, rest: Floats, again: Floats) -> Floats:
        """The values of rounds that are played again with this chance, up to the limit."""
        values: Floats = rest / np.maximum(1 - again, NEGLIGIBLE)[:, None]
        to_limit = again.clip(max=1) ** MAX_ROUNDS
        if len(stuck := np.flatnonzero(to_limit > NEGLIGIBLE)):
            paid = np.array(self._paid(starts.only(stuck)), float)
            values[stuck] += to_limit[stuck, None] * (paid - values[stuck])
        return values

    def _with_what_stays(self, batch: _Batch, is_small: bool) -> _Batch:
        """The batch, keeping what would be the same in every pass."""
        if is_small:
            batch = batch._replace(leads_to=self._leads_to(batch))
        player = self._players[batch.positions.stage.seat]
        if isinstance(player, (Steady, Replying)):
            return batch
        return batch._replace(chances=self._play(self._turns, player, batch.positions))

    def _chances(self, batch: _Batch, leads_to: Places, is_guess: bool = False) -> Numbers:
        seat = batch.positions.stage.seat
        if batch.chances is not None:
            return np.asarray(batch.chances)
        if not isinstance(player := self._players[seat], Replying):
            return self._play(self._turns, player, batch.positions)
        if is_guess:
            return self._turns.lowest_score_chances[None]
        return self._turns.best_play(self._values[:, seat][leads_to])

    def _mean(self, chances: Numbers, leads_to: Places) -> Numbers:
        mean: Numbers = (chances[:, None] @ self._values.take(leads_to, axis=0))[:, 0]
        return mean

    def _leads_to(self, batch: _Batch) -> Places:
        return self._listing.leads_to(batch.positions) if batch.leads_to is None else batch.leads_to

    def _paid(self, positions: Positions) -> list[Any]:
        return [self._payoff(positions.scoreboard(game)) for game in range(len(positions.totals))]

    def _parts(self, batch: _Batch) -> list[_Batch]:
        return [batch.only(part) for part in slices(len(batch.numbers), self._at_once)]


def _order_in_round(stage: Scoreboard) -> tuple[bool, int]:
    return stage.begins_round, -stage.seat


def _count(batches: list[_Batch]) -> int:
    return sum(len(batch.numbers) for batch in batches)


def _joined(batches: list[_Batch]) -> _Batch:
    if len(batches) == 1:
        return batches[0]
    positions, numbers, leads_to, _ = zip(*batches, strict=True)
    return _Batch(
        Positions(positions[0].stage, np.concatenate([some.totals for some in positions])),
        np.concatenate(numbers),
        None if leads_to[0] is None else np.concatenate(leads_to),
    )


def _with_room(rows: Any, count: int) -> Any:
    """With at least this many rows. It grows by a quarter at least, so it is seldom copied."""
    if count <= len(rows):
        return rows
    more = np.zeros((max(count, len(rows) * 5 // 4), *rows.shape[1:]), rows.dtype)
    more[: len(rows)] = rows
    return more
