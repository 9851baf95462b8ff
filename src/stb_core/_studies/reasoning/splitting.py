"""A study seen all at once: a win splits the open tiles among the rolls.

A **way** is a set of tiles that some roll may shut. Equal rolls share their ways, and so do equal
tiles, so a split is counted once whichever of them takes which part. A win uses the rolls from
the first up to some last one, and each of those must take a way.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..._base.errors import LimitError
from ..._base.limits import MAX_WAYS_TRIED
from ..._rules.dice import Roll, total_of
from ..._rules.labels import numbers_of
from ..._rules.subsets import bits_of
from ..._rules.table import Table


class Unsplit(NamedTuple):
    """What is still to be split. Each field is a set of bits."""

    tiles: int
    rolls: int
    """Bit i is the study's roll i."""
    ways: int
    """Bit i is `Splitting.ways[i]`, while it fits the tiles and rolls and isn't crossed out."""

    def without(self, way: int) -> Unsplit:
        return Unsplit(self.tiles, self.rolls, self.ways & ~(1 << way))


class EqualRolls(NamedTuple):
    roll: Roll
    is_opening: bool
    """The first roll on a full board equals no other, if it must shut the opening tile."""
    rolls: int
    ways: int


class EqualTiles(NamedTuple):
    number: int
    tiles: int
    ways: int
    ways_that_fit: tuple[int, ...]
    """For each count of these tiles, the ways that need no more of them."""


class Way(NamedTuple):
    rolls: EqualRolls
    numbers: tuple[int, ...]


def why_no_splitting(table: Table, state: int) -> str | None:
    """The reason why a win from this state is more than a split of the tiles, if it is."""
    if table.covering:
        return "with two rows a back tile must wait for its front tile, so the order matters"
    if table.earns_lives or state >= table.life:
        return "with lives a roll may be passed over, but only at a time when it has no move"
    return None


class Splitting:
    """The ways of one study, and how taking one changes what is left."""

    def __init__(self, table: Table, board: int, rolls: Sequence[Roll]) -> None:
        numbers = numbers_of(table, board)
        has_opening = board == table.full != table.openers
        keys = [
            (roll if isinstance(roll, int) else table.reduced(roll), has_opening and not place)
            for place, roll in enumerate(rolls)
        ]
        ways_of = {key: _ways(table, board, *key) for key in set(keys)}
        self.ways_add_up = all(sum(way) == total_of(key[0]) for key in keys for way in ways_of[key])
        """Whether every way adds up to its roll, so that totals tell which rolls a win uses."""
        if self.ways_add_up:
            self.fewest_rolls = self.most_rolls = _rolls_to_reach(
                sum(numbers), map(total_of, rolls)
            )
        else:
            ways_by_roll = [ways_of[key] for key in keys]
            self.fewest_rolls, self.most_rolls = _rolls_in_a_win(numbers, ways_by_roll)
        keys = keys[: self.most_rolls]

        self.ways: list[Way] = []
        self.equal_rolls: list[EqualRolls] = []
        for key in sorted(set(keys)):
            places = sum(1 << place for place, other in enumerate(keys) if other == key)
            ways = (1 << len(ways_of[key])) - 1 << len(self.ways)
            self.equal_rolls.append(EqualRolls(*key, places, ways))
            self.ways += [Way(self.equal_rolls[-1], way) for way in ways_of[key]]
        self.equal_tiles = _equal_tiles(table, board, self.ways)
        self.repeatable = sum(
            1 << index
            for index, way in enumerate(self.ways if table.has_twins else ())
            if all(2 * way.numbers.count(n) <= numbers.count(n) for n in way.numbers)
        )
        """The ways that repeated tiles let two rolls take."""
        self.start = Unsplit(board, (1 << len(keys)) - 1, (1 << len(self.ways)) - 1)
        self.ways_tried = 0
        self._splits: dict[Unsplit, int] = {}

    def take(self, position: Unsplit, way: int) -> Unsplit:
        """The position once the first of a way's equal rolls has taken it."""
        self.ways_tried += 1
        if self.ways_tried > MAX_WAYS_TRIED:
            raise LimitError(
                f"reasoning about the study needs more work than the limit, {MAX_WAYS_TRIED:,} "
                "ways tried: start from a board with fewer open tiles"
            )
        tiles, rolls, ways = position
        equal_rolls, numbers = self.ways[way]
        for number in numbers:
            equal_tiles = self.equal_tiles[number]
            left = tiles & equal_tiles.tiles
            tiles ^= left & -left
            ways &= equal_tiles.ways_that_fit[left.bit_count() - 1]
        left = rolls & equal_rolls.rolls
        if left.bit_count() == 1:
            ways &= ~equal_rolls.ways
        return Unsplit(tiles, rolls ^ left & -left, ways)

    def rolls_owed(self, position: Unsplit) -> int:
        """The rolls that have yet to take a way, and that come before the box can be shut."""
        last_used = (self.start.rolls ^ position.rolls).bit_length()
        return position.rolls & (1 << max(self.fewest_rolls, last_used)) - 1

    def splits(self, position: Unsplit) -> int:
        """How many different splits complete a position."""
        if not position.tiles:
            return int(not self.rolls_owed(position))
        if position not in self._splits:
            highest = next(t for t in self.equal_tiles.values() if t.tiles & position.tiles)
            count, rest = 0, position
            for way in bits_of(position.ways & highest.ways):
                count += self.splits(self.take(rest, way))
                rest = rest.without(way)  # Or a repeated tile's ways would count in every order.
            self._splits[position] = count
        return self._splits[position]

    def place_taking(self, position: Unsplit, way: int) -> int:
        """The place in the study of the roll that takes this way next."""
        return next(bits_of(position.rolls & self.ways[way].rolls.rolls))

    def way_of(self, place: int, numbers: tuple[int, ...]) -> int:
        """The way in which the roll at this place in the study shuts these numbers."""
        ways = next(equal.ways for equal in self.equal_rolls if equal.rolls >> place & 1)
        return next(way for way in bits_of(ways) if self.ways[way].numbers == numbers)


def _equal_tiles(table: Table, board: int, ways: list[Way]) -> dict[int, EqualTiles]:
    """By their number, the highest first."""
    tiles = dict[int, int]()
    for bit in sorted(bits_of(board), key=table.numbers.__getitem__, reverse=True):
        tiles[table.numbers[bit]] = tiles.get(table.numbers[bit], 0) | 1 << bit
    every = (1 << len(ways)) - 1
    fitting = {number: [every] * (some.bit_count() + 1) for number, some in tiles.items()}
    for index, (_, numbers) in enumerate(ways):
        for place, number in enumerate(numbers):
            fitting[number][numbers[:place].count(number)] ^= 1 << index
    return {
        number: EqualTiles(number, tiles[number], every ^ fit[0], tuple(fit))
        for number, fit in fitting.items()
    }


@lru_cache(maxsize=2**12)  # The generator meets the same boards and rolls again and again.
def _ways(table: Table, board: int, roll: Roll, is_opening: bool) -> list[tuple[int, ...]]:
    if board == table.full != table.openers and not is_opening:
        board ^= table.openers & -table.openers  # The opening roll takes that tile.
    return [numbers_of(table, move) for move in table.moves(board, roll)]


def _rolls_in_a_win(
    numbers: tuple[int, ...], ways_by_roll: list[list[tuple[int, ...]]]
) -> tuple[int, int]:
    """The fewest and the most rolls that a win can use, by the tiles' total and their count."""
    fewest, most = 0, len(ways_by_roll)
    for measure in (sum, len):
        sizes = [[measure(way) for way in ways] or [1] for ways in ways_by_roll]
        fewest = max(fewest, _rolls_to_reach(measure(numbers), map(max, sizes)))
        most = min(most, _rolls_to_reach(measure(numbers), map(min, sizes)))
    return fewest, max(fewest, most)


def _rolls_to_reach(amount: int, sizes: Iterable[int]) -> int:
    """How many of the first sizes it takes to reach an amount; all of them if they fall short."""
    return sum(before < amount for before in [*accumulate(sizes, initial=0)][:-1])
