"""A rule set as one table: its throws and their tile sets, its points, and its conditions.

Solvers read the table and never the settings, which it keeps for those that put rules into words
or files. A board is a mask here. The table also says where a state, which `turn.py` steps, keeps
its lives.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from itertools import accumulate, chain, islice
from operator import or_
from typing import Any, NamedTuple, TypeVar

from .._base.checks import show
from .._base.codes import refusal
from .._base.errors import LimitError, RollError, RulesError
from .._base.limits import MAX_ROLL_TILE_SETS, MAX_TILE_SETS
from .dice import (
    Dice,
    Faces,
    Roll,
    RollChecker,
    checker_of,
    evened,
    is_double,
    total_of,
    ways_by_faces,
    ways_by_total,
    ways_of,
)
from .move_rules import Demand, demands_of
from .settings import NO_POINTS, ONLY_SUM, MoveRule, OneDie, Scoring, Settings
from .subsets import bits_of, list_subsets

Masks = TypeVar("Masks", bound=Any)
"""One mask, or a NumPy array of them."""


class Outcome(NamedTuple):
    """Rolls that the rules can't tell apart: one of them, and their weight.

    `ways` counts out of `Table.all_ways` for any number of dice, so that all share a denominator.
    """

    roll: Faces
    ways: int


class Table:
    """Callers have checked the masks and the rolls."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.numbers = numbers = settings.tiles
        self.size = len(numbers)
        self.columns = self.size // settings.rows
        self.full = (1 << self.size) - 1
        self.covering = (1 << self.columns) - 1 if settings.rows == 2 else 0
        self.has_twins = not self.covering and len(set(numbers)) < self.size
        self.board_count: int = (settings.rows + 1) ** self.columns

        self.weighted_dice = settings.dice
        self.dice, self.faces = len(settings.dice), settings.dice[0][-1][0]
        self.all_ways = ways_of(settings.dice)
        self._faces_matter_to = _what_faces_matter_to(settings)
        self.needs_faces = self.dice > 1 and self._faces_matter_to is not None

        self.life = 1 << self.size
        """What one life adds to a state."""
        self.start = settings.lives * self.life + self.full
        self.earns_lives = settings.doubles_earn_life
        self.life_counts: int = self.most_lives(0) + 1
        """How many numbers of lives a state can have: 1 where there are no lives."""

        # A score is built tile by tile, in bit order, as score * shift + points.
        self.score_steps = tuple(self._score_steps())

        # A move on the full board must hold one of these tiles.
        self.openers = self.full
        if settings.opening_tile:
            self.openers = self.tiles_numbered(settings.opening_tile)

        # A board is low when the loads of its exposed tiles add up to the limit or less.
        if settings.one_die.by_total:
            self.one_die_loads, self.one_die_limit = numbers, settings.low_total or self.faces
        else:
            self.one_die_loads, self.one_die_limit = _above(numbers, self.faces), 0
        self.dice_when_low: tuple[int, ...] = (self.dice,)
        if self.dice > 1 and settings.one_die is not OneDie.NEVER:
            self.dice_when_low = (1,) if settings.one_die.is_required else (self.dice, 1)

        self.dice_counts = tuple(dict.fromkeys((self.dice, *self.dice_when_low)))
        """Every number of dice that some board may throw."""

        self._sets_by_roll: dict[Roll, dict[int, int]] = {}
        if (self.full > MAX_TILE_SETS or self.needs_faces) and self.shape is self:
            self._check_tile_set_count()

    @property
    def shape(self) -> Table:
        """The table of these rules with even weights on the dice's faces, and the usual scores.

        It has the same outcomes in the same order, the same throws and the same moves. So whatever
        is built from those alone is kept by shape, and serves any weights, points and scoring.
        """
        return self._other_shape or self  # Holding itself would keep a dropped table alive.

    @cached_property
    def _other_shape(self) -> Table | None:
        plain = shape_of(self.settings)
        return None if plain == self.settings else shared_table(plain)

    # Scores

    def _score_steps(self) -> list[tuple[int, int]]:
        numbers, scoring, own = self.numbers, self.settings.scoring, self.settings.points
        if scoring is Scoring.DIGITS:
            return [(10 ** len(str(number)), number) for number in numbers]
        points = [*map(own.get, numbers, numbers)] if scoring is Scoring.SUM else [1] * self.size
        for bit in range(self.covering.bit_length()):
            points[bit] *= 2
        return [(1, one) for one in points]

    def score(self, state: int) -> int:
        score = 0
        for bit in bits_of(state & self.full):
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

    # Boards and lives

    def tiles_numbered(self, number: int) -> int:
        return sum(1 << bit for bit, other in enumerate(self.numbers) if other == number)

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

    def most_lives(self, open_tiles: Any) -> Any:
        """With this many tiles open. A life is kept only from a roll that shuts a tile."""
        return self.settings.lives + self.earns_lives * (self.size - open_tiles)

    @property
    def state_count(self) -> int:
        # Half of the tiles are shut on the average board, with one row or two.
        return self.board_count * (self.settings.lives + 1 + self.life_counts) // 2

    # Throws

    def dice_options(self, mask: int) -> tuple[int, ...]:
        load, exposed = 0, self.exposed(mask)
        for bit in reversed(range(mask.bit_length())):  # High tiles settle it soonest.
            if exposed >> bit & 1:
                load += self.one_die_loads[bit]
                if load > self.one_die_limit:
                    return (self.dice,)
        return self.dice_when_low

    def outcomes(self, dice: int) -> tuple[Outcome, ...]:
        return self._outcomes[dice]

    @cached_property
    def _outcomes(self) -> dict[int, tuple[Outcome, ...]]:
        return _outcomes_of(self.weighted_dice, self.needs_faces)

    @cached_property
    def rolls(self) -> list[Faces]:
        """One roll of each outcome that some board may throw."""
        return [roll for dice in self.dice_counts for roll, _ in self.outcomes(dice)]

    def reduced(self, roll: Faces) -> Roll:
        """All that matters of a roll: its total or, where they count, its faces, highest first."""
        return tuple(sorted(roll, reverse=True)) if self.needs_faces else sum(roll)

    def earned(self, roll: Roll) -> int:
        """What a roll adds to a state: `life`, or 0."""
        return self.life if self.earns_lives and is_double(roll) else 0

    def check_roll(self, roll: object) -> Roll:
        checked = self._roll_checker(roll)
        if self.needs_faces and isinstance(checked, int):
            raise refusal(RollError, "faces-needed", rule=self._faces_matter_to, total=checked)
        return checked

    @cached_property
    def _roll_checker(self) -> RollChecker:
        return checker_of(self.weighted_dice)

    # Moves

    def demands(self, roll: Roll) -> tuple[Demand, ...]:
        """The ways to answer a roll. Its tile sets are the subsets that meet any of them."""
        return tuple(demands_of(self.settings, roll))

    def tile_sets(self, roll: Roll) -> dict[int, int]:
        """The moves that a roll allows on some board, in canonical order, with their footprints."""
        key = roll if self.needs_faces else total_of(roll)
        if key not in self._sets_by_roll:
            demands = self.demands(key)
            place = _place_of_sets(self.numbers, self.columns, demands)
            if not place:
                place[:] = [self._sets_that_meet(demands)]
            self._sets_by_roll[key] = place[0]
        return self._sets_by_roll[key]

    def moves(self, mask: int, roll: Roll) -> list[int]:
        """The legal moves, in canonical order."""
        moves = [move for move, print_ in self.tile_sets(roll).items() if mask & print_ == move]
        return [move for move in moves if move & self.openers] if mask == self.full else moves

    @cached_property
    def movable(self) -> int:
        """The tiles that are in some move."""
        if self.shape is not self:
            return self.shape.movable
        return reduce(or_, chain.from_iterable(map(self.tile_sets, self.rolls)), 0)

    def canonical_key(self, move: int) -> tuple[list[int], list[bool], int]:
        """Sorts moves highest tile first; among moves of equal numbers, front tiles first."""
        tiles = sorted((-self.numbers[bit], bit >= self.columns) for bit in bits_of(move))
        return [number for number, _ in tiles], [behind for _, behind in tiles], move

    def _sets_that_meet(self, demands: tuple[Demand, ...]) -> dict[int, int]:
        found = [move for demand in demands for move in self._subsets(demand)]
        if len(demands) == 1 and not self.covering and not self.has_twins:
            return dict(zip(found, found, strict=True))  # The search goes highest tile first.
        return {move: self._footprint(move) for move in sorted(set(found), key=self.canonical_key)}

    def _footprint(self, move: int) -> int:
        """A move's own tiles, which must be open, and those that must have been shut before it.

        Those are the tiles in front of its own, and equal tiles on lower bits.
        """
        footprint = move | self.uncovered(self.full ^ move)
        for bit in bits_of(move) if self.has_twins else ():
            footprint |= self.tiles_numbered(self.numbers[bit]) & (1 << bit) - 1
        return footprint

    def _subsets(self, demand: Demand) -> list[int]:
        is_in_order = demand.among == self.full and not self.covering
        bits = [] if is_in_order else sorted(bits_of(demand.among), key=self.numbers.__getitem__)
        numbers = self.numbers if is_in_order else [self.numbers[bit] for bit in bits]
        found: dict[int, int] = {}
        list_subsets(numbers, [0, *accumulate(numbers)], demand.total, demand.most, found)
        if is_in_order:
            return list(found.values())
        return [sum(1 << bits[place] for place in bits_of(chosen)) for chosen in found.values()]

    def _check_tile_set_count(self) -> None:
        """Count without listing, so that rules past a limit are refused at once."""
        rolls = {self.reduced(roll) for roll in self.rolls}
        asked = (demand for roll in rolls for demand in demands_of(self.settings, roll))
        demands = Counter(islice(asked, MAX_ROLL_TILE_SETS + 1))
        counts = dict.fromkeys(demands, 1)
        if self.settings.moves is MoveRule.ANY and demands:
            by_total = _count_subsets(self.numbers, *max((d.total, d.most) for d in demands))
            counts = {demand: by_total[demand.total] for demand in demands}
        distinct, each = sum(counts.values()), sum(counts[d] * n for d, n in demands.items())
        for count, limit, kind in [
            (distinct, MAX_TILE_SETS, "tile sets"),
            (each, MAX_ROLL_TILE_SETS, "pairs of a roll and a tile set"),
        ]:
            if count > limit:
                raise LimitError(
                    f"these rules allow {count:,} {kind} or more, but the limit is {limit:,}: "
                    "use fewer tiles, dice or faces, or set max_tiles"
                )


def shape_of(settings: Settings) -> Settings:
    """The settings of `Table.shape`."""
    return settings._replace(
        scoring=Scoring.SUM, dice=evened(settings.dice), instant_win=False, points=NO_POINTS
    )


shared_table = lru_cache(maxsize=256)(Table)
"""Equal rules share one Table, which is the key of everything that is cached."""


@lru_cache(maxsize=512)
def _place_of_sets(
    numbers: tuple[int, ...], columns: int, demands: tuple[Demand, ...]
) -> list[dict[int, int]]:
    """Where the first table to list some tile sets leaves them for all others of the same box."""
    return []


@lru_cache(maxsize=64)
def _outcomes_of(dice: Dice, needs_faces: bool) -> dict[int, tuple[Outcome, ...]]:
    kinds_of, unthrown = ways_by_faces if needs_faces else ways_by_total, ways_of(dice[1:])
    return {
        count: tuple([Outcome(roll, ways * scale) for roll, ways in kinds_of(dice[:count])])
        for count, scale in {len(dice): 1, 1: unthrown}.items()
    }


@lru_cache(maxsize=64)
def _above(numbers: tuple[int, ...], most: int) -> tuple[int, ...]:
    return tuple([int(number > most) for number in numbers])


def _count_subsets(numbers: Sequence[int], highest: int, most: int) -> Counter[int]:
    """How many sets of at most `most` numbers make each total up to the highest."""
    sets, by_total = Counter({(0, 0): 1}), Counter[int]()
    for number in numbers:
        for (total, size), count in list(sets.items()):
            if total + number <= highest and size < most:
                sets[total + number, size + 1] += count
                by_total[total + number] += count
    return by_total


def _what_faces_matter_to(settings: Settings) -> str | None:
    if settings.moves is not MoveRule.ANY:
        return str(settings.moves)
    if settings.operations != ONLY_SUM:
        return "operations"
    return "lives" if settings.doubles_earn_life else None


def table_of(rules: Any) -> Table:
    """The table of a caller's rules."""
    try:
        table: Table = rules._table
    except AttributeError:
        raise RulesError(
            f"expected Rules, such as Rules() or Rules.preset('1-12'), not {show(rules)}"
        ) from None
    return table
