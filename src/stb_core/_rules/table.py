"""The rules of a turn, on plain bitmasks.

Each rule is stated here once, and as data where a kernel needs it: `score_steps` for scoring,
`one_die_loads` for the choice of dice, and `demands` for moves.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from .._base.checks import show
from .._base.errors import LimitError, RollError, RulesError
from .._base.limits import MAX_TILE_SETS
from .dice import Faces, Roll, check_roll, total_of, ways_by_faces, ways_by_total
from .settings import MoveRule, OneDie, Scoring

Masks = TypeVar("Masks", bound=Any)
"""One mask, or a NumPy array of them."""


class Demand(NamedTuple):
    """One way to answer a roll: at most `most` tiles, out of `among`, that add up to `total`."""

    total: int
    among: int
    most: int


class Outcome(NamedTuple):
    """Rolls that allow the same moves: one of them, and how many there are.

    `ways` counts out of `Table.all_ways` for any number of dice, so that all share a denominator.
    """

    roll: Faces
    ways: int


def bits_of(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Table:
    """The mechanics of one rule set. Callers have checked the settings and the masks."""

    def __init__(
        self,
        numbers: tuple[int, ...],
        rows: int,
        scoring: Scoring,
        one_die: OneDie,
        moves: MoveRule,
        max_tiles: int | None,
        dice: int,
        faces: int,
    ) -> None:
        self.numbers = numbers
        self.size = len(numbers)
        self.columns = self.size // rows
        self.full = (1 << self.size) - 1
        self.covering = (1 << self.columns) - 1 if rows == 2 else 0
        self.board_count: int = (rows + 1) ** self.columns
        self.dice, self.faces = dice, faces
        self.all_ways: int = faces**dice
        self.move_rule = moves
        self.needs_faces = moves is not MoveRule.ANY and dice > 1
        self.most_tiles = min(max_tiles or self.size, self.size)

        # A score is built tile by tile, in bit order, as score * shift + points.
        self.score_steps = tuple(self._score_step(scoring, bit) for bit in range(self.size))

        # A board is low when the loads of its exposed tiles add up to the limit or less.
        if one_die.by_total:
            self.one_die_loads, self.one_die_limit = numbers, faces
        else:
            self.one_die_loads = tuple(int(number > faces) for number in numbers)
            self.one_die_limit = 0
        self.dice_when_low: tuple[int, ...] = (dice,)
        if dice > 1 and one_die is not OneDie.NEVER:
            self.dice_when_low = (1,) if one_die.is_required else (dice, 1)

        self._sets_by_roll: dict[Roll, tuple[int, ...]] = {}
        self._check_tile_set_count()

    def _score_step(self, scoring: Scoring, bit: int) -> tuple[int, int]:
        number = self.numbers[bit]
        if scoring is Scoring.DIGITS:
            return 10 ** len(str(number)), number
        points = number if scoring is Scoring.SUM else 1
        return 1, points * (2 if self.covering >> bit & 1 else 1)

    def score(self, mask: int) -> int:
        score = 0
        for bit in bits_of(mask):
            shift, points = self.score_steps[bit]
            score = score * shift + points
        return score

    @cached_property
    def scores(self) -> tuple[int, ...]:
        """Every score that a board can have, ascending. With digits, nearly one for each board."""
        scores = {0}
        if self.covering:
            points = [points for _, points in self.score_steps]
            for front, back in zip(points, points[self.columns :], strict=False):
                scores |= {score + more for score in scores for more in (back, back + front)}
        else:
            for shift, more in self.score_steps:
                scores |= {score * shift + more for score in scores}
        return tuple(sorted(scores))

    @cached_property
    def most_scores(self) -> int:
        """A bound on the number of scores that is quick to find."""
        return min(self.board_count, self.score(self.full) + 1)

    def uncovered(self, mask: Masks) -> Masks:
        """The open front tiles with a shut tile behind them: none on a board that is possible."""
        result: Masks = mask & self.covering & ~(mask >> self.columns)
        return result

    def exposed(self, mask: Masks) -> Masks:
        """The open tiles that no open tile hides."""
        result: Masks = mask & ~((mask & self.covering) << self.columns)
        return result

    def boards(self) -> Sequence[int]:
        """Every possible mask, ascending, so that a move always leads to an earlier one."""
        if not self.covering:
            return range(self.full + 1)
        masks = [0]
        for column in range(self.columns):
            back = 1 << column + self.columns
            masks += [mask | more for mask in masks for more in (back, back | 1 << column)]
        return sorted(masks)

    def boards_within(self, mask: int) -> int:
        """How many possible boards have no tile open but these."""
        stacked = (mask & self.covering & mask >> self.columns).bit_count()
        count: int = 3**stacked << mask.bit_count() - 2 * stacked
        return count

    def dice_options(self, mask: int) -> tuple[int, ...]:
        load = 0
        for bit in reversed(range(mask.bit_length())):  # High tiles settle it soonest.
            if self.exposed(mask) >> bit & 1:
                load += self.one_die_loads[bit]
                if load > self.one_die_limit:
                    return (self.dice,)
        return self.dice_when_low

    @property
    def dice_counts(self) -> tuple[int, ...]:
        """Every number of dice that some board may throw."""
        return tuple(dict.fromkeys((self.dice, *self.dice_when_low)))

    def outcomes(self, dice: int) -> tuple[Outcome, ...]:
        return self._outcomes[dice]

    @property
    def rolls(self) -> list[Faces]:
        """One roll of each outcome that some board may throw."""
        return [roll for dice in self.dice_counts for roll, _ in self.outcomes(dice)]

    def reduced(self, roll: Faces) -> Roll:
        """All that matters of a roll: its total or, where they count, its faces, highest first."""
        return tuple(sorted(roll, reverse=True)) if self.needs_faces else sum(roll)

    @cached_property
    def _outcomes(self) -> dict[int, tuple[Outcome, ...]]:
        ways_of = ways_by_faces if self.needs_faces else ways_by_total
        return {
            dice: tuple(
                Outcome(roll, ways * self.faces ** (self.dice - dice))
                for roll, ways in ways_of(dice, self.faces)
            )
            for dice in {self.dice, 1}
        }

    def check_roll(self, roll: object) -> Roll:
        checked = check_roll(roll, self.dice, self.faces)
        if self.needs_faces and isinstance(checked, int):
            raise RollError(
                f"{self.move_rule} moves depend on the faces, so the total {checked} is not "
                "enough: give the faces, such as 5,3 (or 5, for one die)"
            )
        return checked

    def demands(self, roll: Roll) -> tuple[Demand, ...]:
        """The ways to answer a checked roll."""
        total = total_of(roll)
        if self.move_rule is MoveRule.ANY:
            return (Demand(total, self.full, self.most_tiles),)
        faces = {roll} if isinstance(roll, int) else set(roll)
        if self.move_rule is MoveRule.THAI:
            return tuple(Demand(number, self.full, 1) for number in sorted(faces | {total}))
        shown = sum(1 << bit for bit, number in enumerate(self.numbers) if number in faces)
        both_faces = Demand(total, shown, min(2, self.most_tiles))
        return (Demand(total, self.full, 1), both_faces)[: len(faces)]

    def canonical_key(self, move: int) -> tuple[list[int], list[bool]]:
        """Sorts moves highest tile first; among moves of equal numbers, front tiles first."""
        tiles = sorted((-self.numbers[bit], bit >= self.columns) for bit in bits_of(move))
        return [number for number, _ in tiles], [behind for _, behind in tiles]

    def tile_sets(self, roll: Roll) -> tuple[int, ...]:
        """The moves that a checked roll allows on some board, in canonical order."""
        if not self.needs_faces:
            roll = total_of(roll)
        if roll not in self._sets_by_roll:
            found = {move for demand in self.demands(roll) for move in self._subsets(*demand)}
            self._sets_by_roll[roll] = tuple(sorted(found, key=self.canonical_key))
        return self._sets_by_roll[roll]

    def _subsets(self, total: int, among: int, most: int) -> Iterator[int]:
        if total == 0:
            yield 0
        elif most and total <= sum(self.numbers[bit] for bit in bits_of(among)):
            for bit in bits_of(among):
                if self.numbers[bit] <= total:
                    below = among & (1 << bit) - 1
                    for rest in self._subsets(total - self.numbers[bit], below, most - 1):
                        yield rest | 1 << bit

    def moves(self, mask: int, roll: Roll) -> list[int]:
        """The legal moves for a checked roll, in canonical order."""
        moves = [move for move in self.tile_sets(roll) if move & mask == move]
        if self.covering:
            return [move for move in moves if not self.uncovered(mask ^ move)]
        return moves

    def _check_tile_set_count(self) -> None:
        if self.move_rule is not MoveRule.ANY or self.full <= MAX_TILE_SETS:
            return
        highest = self.dice * self.faces
        sets = Counter({(0, 0): 1})
        for number in self.numbers:
            for (total, size), count in list(sets.items()):
                if total + number <= highest and size < self.most_tiles:
                    sets[total + number, size + 1] += count
        count = sets.total() - 1
        if count > MAX_TILE_SETS:
            raise LimitError(
                f"these tiles and dice allow {count:,} tile sets, but the limit is "
                f"{MAX_TILE_SETS:,}: use fewer tiles, dice or faces, or set max_tiles"
            )


def table_of(rules: Any) -> Table:
    """The table of a caller's rules."""
    try:
        table: Table = rules._table
    except AttributeError:
        raise RulesError(
            f"expected Rules, such as Rules() or Rules.preset('1-12'), not {show(rules)}"
        ) from None
    return table
