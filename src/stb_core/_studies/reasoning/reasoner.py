"""Solving a study as a person does: by sure steps and, when none is left, by trials.

Each roll needs a way, and so does each tile. One that has no way to spare gives a sure step, and
one that has too few is a dead end. A trial takes a wrong way, reasons on to a dead end, and
crosses the way out.

A tile needs one way, and n equal rolls need n, or only one if equal tiles let them share it. Any
beyond those are spare. These steps are repeated until the tiles are all taken:

1. If a roll or a tile has too few ways, this is a dead end.
2. If one has none to spare, take its way.
3. Otherwise, among the rolls and tiles with the fewest spare ways, try a way that is in no split.
   That is one trial, and any trials on the way to its dead end count too.
4. If they have no such way, take the first way of the lowest roll, or else of the highest tile.

A study's trials are the fewest over every choice in step 3, so no right way is found by luck.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from ..._base.errors import LimitError
from ..._base.limits import MAX_TRIALS_COUNTED
from ..._rules.subsets import bits_of
from .splitting import EqualRolls, EqualTiles, Splitting, Unsplit

Need: TypeAlias = EqualRolls | EqualTiles


class Inference(NamedTuple):
    """A step of the reasoning, about the roll or tile `need`."""

    kind: Literal["sure", "trial", "choice", "dead-end"]
    need: Need
    way: int = -1
    """The way that is taken or, by a trial, crossed out."""
    refutation: tuple[Inference, ...] = ()

    def applied(self, splitting: Splitting, position: Unsplit) -> Unsplit:
        """The position after this step."""
        if self.kind == "dead-end":
            return position
        if self.kind == "trial":
            return position.without(self.way)
        return splitting.take(position, self.way)


class Reasoner:
    """The reasoning about one study that needs the fewest trials."""

    def __init__(self, splitting: Splitting) -> None:
        self._splitting = splitting
        self._best_trials: dict[Unsplit, tuple[int, int]] = {}
        self._least_trials: dict[Unsplit, int] = {}

    def trials(self) -> int:
        """How many trials the study needs."""
        start = self._splitting.start
        return self._all_trials(start, self._splitting.splits(start) > 0)

    def trials_up_to(self, enough: int) -> int:
        """The same, but quicker for counting no further than `enough`."""
        start = self._splitting.start
        return self._trials(start, self._splitting.splits(start) > 0, enough)

    def inferences(self) -> tuple[Inference, ...]:
        """The steps to a split or, if there is none, to a dead end."""
        start = self._splitting.start
        return self._infer(start, self._splitting.splits(start) > 0)

    def inferences_for(self, way: int) -> tuple[Inference, ...]:
        """Only the steps that lead to taking this way, which must be part of a split."""
        return self._infer(self._splitting.start, True, aim=way)

    def _spare_ways(self, position: Unsplit) -> list[tuple[int, Need]]:
        """For each roll and tile that needs a way, how many more than that it has."""
        splitting, spares = self._splitting, list[tuple[int, Need]]()
        owed = splitting.rolls_owed(position)
        for rolls in splitting.equal_rolls:
            if count := (owed & rolls.rolls).bit_count():
                ways = position.ways & rolls.ways
                needed = 1 if ways & splitting.repeatable else count
                spares.append((ways.bit_count() - needed, rolls))
        for tiles in splitting.equal_tiles.values():
            if position.tiles & tiles.tiles:
                spares.append(((position.ways & tiles.ways).bit_count() - 1, tiles))
        return spares

    def _narrowest(self, position: Unsplit) -> tuple[int, list[Need]]:
        """The fewest spare ways, and the rolls and tiles that have so few: none after a win."""
        spares = self._spare_ways(position)
        fewest = min([spare for spare, _ in spares], default=-1)
        return fewest, [need for spare, need in spares if spare == fewest]

    def _all_trials(self, position: Unsplit, can_win: bool) -> int:
        count = self._trials(position, can_win, MAX_TRIALS_COUNTED + 1)
        if count > MAX_TRIALS_COUNTED:
            raise LimitError(
                f"reasoning about the study needs more trials than the limit, {MAX_TRIALS_COUNTED}"
            )
        return count

    def _trials(self, position: Unsplit, can_win: bool, enough: int) -> int:
        """The fewest trials from here, or `enough` if that is less. It notes the best first one."""
        splitting = self._splitting
        spare, needs = self._narrowest(position)
        while spare == 0:
            position = splitting.take(position, _first_way(position, needs[0]))
            spare, needs = self._narrowest(position)
        if spare < 0 or enough <= 0:
            return 0
        if position in self._best_trials:
            return min(self._best_trials[position][0], enough)
        wrong_ways = self._wrong_ways(position, can_win, needs)
        if not wrong_ways:
            chosen = splitting.take(position, _first_way(position, needs[0]))
            return self._trials(chosen, can_win, enough)

        # In a lost position, no sure step comes until all the spare ways of some need are gone.
        least = self._least_trials.get(position, 1 if can_win or splitting.repeatable else spare)
        fewest, best = enough, None
        for way in wrong_ways:
            if fewest <= least:
                break
            count = 1 + self._trials(splitting.take(position, way), False, fewest - 1)
            count += self._trials(position.without(way), can_win, fewest - count)
            if count < fewest:
                fewest, best = count, way
        if best is None:
            self._least_trials[position] = max(least, enough)
        else:
            self._best_trials[position] = fewest, best
        return fewest

    def _wrong_ways(self, position: Unsplit, can_win: bool, needs: list[Need]) -> list[int]:
        splitting, ways = self._splitting, 0
        for need in needs:
            ways |= need.ways & position.ways
        return [
            way
            for way in bits_of(ways)
            if not (can_win and splitting.splits(splitting.take(position, way)))
        ]

    def _infer(
        self, start: Unsplit, can_win: bool, aim: int | None = None
    ) -> tuple[Inference, ...]:
        position, steps = start, list[Inference]()
        while step := self._next_step(position, can_win, aim):
            steps.append(step)
            if step.kind == "dead-end" or step.way == aim:
                return self._shortened(start, steps)
            position = step.applied(self._splitting, position)
        return tuple(steps)

    def _next_step(self, position: Unsplit, can_win: bool, aim: int | None) -> Inference | None:
        spare, needs = self._narrowest(position)
        if not needs:
            return None
        if spare < 0:
            return Inference("dead-end", needs[0])
        if spare and self._wrong_ways(position, can_win, needs):
            self._all_trials(position, can_win)
            _, way = self._best_trials[position]
            need = next(need for need in needs if need.ways >> way & 1)
            refutation = self._infer(self._splitting.take(position, way), False)
            return Inference("trial", need, way, refutation)
        need, way = needs[0], _first_way(position, needs[0])
        if aim is not None:
            need = next((need for need in needs if need.ways >> aim & 1), need)
            way = self._way_towards(aim, position, need)
        return Inference("choice" if spare else "sure", need, way)

    def _way_towards(self, aim: int, position: Unsplit, need: Need) -> int:
        """The way aimed at, or else one that is in a split with it."""
        if need.ways >> aim & 1:
            return aim
        splitting = self._splitting
        aimed = splitting.take(position, aim)
        ways = bits_of(aimed.ways & need.ways)
        return next(way for way in ways if splitting.splits(splitting.take(aimed, way)))

    def _shortened(self, start: Unsplit, steps: Sequence[Inference]) -> tuple[Inference, ...]:
        """Without the sure steps that the last step can do without."""
        kept = list(steps)
        for index in reversed(range(len(kept) - 1)):
            shorter = kept[:index] + kept[index + 1 :]
            if kept[index].kind == "sure" and self._follow(start, shorter):
                kept = shorter
        return tuple(kept)

    def _follow(self, position: Unsplit, steps: Sequence[Inference]) -> bool:
        """Whether each step follows from those before it."""
        for step in steps:
            spare = next((n for n, need in self._spare_ways(position) if need is step.need), None)
            if step.kind == "dead-end":
                return spare is not None and spare < 0
            if spare is None or step.kind == "choice" or (step.kind == "sure" and spare):
                return False
            if step.kind == "trial":
                tried = self._splitting.take(position, step.way)
                if not self._follow(tried, step.refutation):
                    return False
            position = step.applied(self._splitting, position)
        return True


def _first_way(position: Unsplit, need: Need) -> int:
    return next(bits_of(position.ways & need.ways))
