"""Everything that a sheet can say under a rule set, each sentence with its meaning as data.

A move is named by its numbers, whichever of equal tiles it takes, so that sentences stay short.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from typing import Any, NamedTuple

from ..._base.checks import listing
from ..._rules.dice import Roll, total_of
from ..._rules.labels import numbers_of
from ..._rules.subsets import bits_of
from ..._rules.table import Table
from ..._solver.moves.finder import outcomes_of

BEFORE_ROLL = 0
"""Stands for the roll where the choice is how many dice to throw."""
Numbers = tuple[int, ...]
"""The numbers on a move's tiles, ascending."""

_LOW_TOTALS, _OTHER_TOTALS = 30, 20
"""A condition can name any of the lowest totals, but only so many of the rest."""


class Condition(NamedTuple):
    """That the weights of a state's bits add up to `bound` or more or, if not `at_least`, less."""

    text: str
    weights: tuple[int, ...]
    bound: int
    at_least: bool

    def holds(self, state: int) -> bool:
        return (sum(self.weights[bit] for bit in bits_of(state)) >= self.bound) == self.at_least


class Preference(NamedTuple):
    """On these rolls, the `shunned` choices are ruled out whenever a `wanted` one is legal.

    A choice is a move or, for BEFORE_ROLL, a number of dice.
    """

    text: str
    rolls: frozenset[Roll]
    wanted: frozenset[int]
    shunned: frozenset[int]


class BaseRule(NamedTuple):
    text: str
    moves: tuple[int, ...]
    """Every move of the rules, the most preferred first."""


class Scope(NamedTuple):
    """The rolls that a sentence is about."""

    text: str
    rolls: frozenset[Roll]


class Criterion(NamedTuple):
    """What a base rule asks first: the move with the lowest key."""

    text: str
    key: Callable[[int], int]


class Vocabulary:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.numbers = sorted(set(table.numbers))
        # A caller may ask about one die even where the rules never throw it.
        reduced = (table.reduced(roll) for roll, _ in outcomes_of(table))
        self.rolls: list[Roll] = list(dict.fromkeys(reduced))
        moves = {move for roll in self.rolls for move in table.tile_sets(roll)}
        self.moves = {move: numbers_of(table, move) for move in sorted(moves)}
        self._canonical = sorted(moves, key=table.canonical_key)
        self.any_roll = Scope("", frozenset(self.rolls))
        sets_of_total = {total_of(roll): table.tile_sets(roll) for roll in self.rolls}
        self._totals_decide = all(
            table.tile_sets(roll) == sets_of_total[total_of(roll)]
            and all(sum(self.moves[move]) == total_of(roll) for move in table.tile_sets(roll))
            for roll in self.rolls
        )
        self.scopes = self._scopes()

    # Base rules

    def aims(self) -> list[Criterion]:
        table, moves = self.table, self.moves
        aims = [Criterion("", lambda move: 0)]
        if any(len(numbers) > 1 for numbers in moves.values()):
            aims.append(Criterion("shut as few tiles as you can", int.bit_count))
            aims.append(Criterion("shut as many tiles as you can", lambda move: -move.bit_count()))
            if not self._totals_decide:
                aims.append(
                    Criterion("shut the highest total you can", lambda move: -sum(moves[move]))
                )
        if table.settings.points or table.covering:
            aims.append(Criterion("shut the most points you can", lambda move: -table.score(move)))
        if table.covering:
            text = "shut as many front tiles as you can"
            aims.append(Criterion(text, lambda move: -(move & table.covering).bit_count()))
        return aims

    def plain_bases(self) -> Iterator[BaseRule]:
        for aim in self.aims():
            yield self.base(aim, self.numbers[::-1])
            yield self.base(aim, self.numbers)
            text = "keep the lowest tile you can, then the next lowest"
            yield self._base(aim, text, lambda numbers: [-n for n in numbers])

    def base(self, aim: Criterion, order: Sequence[int]) -> BaseRule:
        """The rule to shut the earliest numbers of an order."""
        places, text = {number: place for place, number in enumerate(order)}, ""
        for end, numbers in ("lowest", self.numbers), ("highest", self.numbers[::-1]):
            if list(order) == numbers:
                then = f", then the next {end}" * any(len(n) > 1 for n in self.moves.values())
                text = f"shut the {end} tile you can{then}"
        text = text or f"shut tiles in this order of preference: {', '.join(map(str, order))}"
        return self._base(
            aim, text, lambda some: [*sorted(places[number] for number in some), len(order)]
        )

    def _base(self, aim: Criterion, text: str, key: Callable[[Any], list[Any]]) -> BaseRule:
        table, moves = self.table, self.moves
        ties = "; of equal numbers, take the front tile" * bool(table.covering)
        in_order = sorted(self._canonical, key=lambda move: (aim.key(move), key(moves[move])))
        first = aim.text and f"{aim.text}; among those moves,"
        return BaseRule(sentence(first, text + ties), tuple(in_order))

    # Dice

    def dice_rule(self, condition: Condition) -> str:
        """The rule to roll one die where a condition holds, and the rules leave the choice."""
        table = self.table
        if len(table.dice_counts) == 1:
            return sentence("always roll", "the one die" if table.dice == 1 else self._all_dice)
        if len(table.dice_when_low) == 1:
            return "Roll one die when you must."
        if not condition.text:
            always = "roll one die whenever you may"
            return sentence(always if condition.at_least else f"always roll {self._all_dice}")
        otherwise = f"and otherwise {self._all_dice}"
        return f"When you may choose, roll one die {condition.text}, {otherwise}."

    def dice_preferences(self) -> list[Preference]:
        one, every, when = frozenset([1]), frozenset([self.table.dice]), frozenset([BEFORE_ROLL])
        return [
            Preference("prefer one die", when, one, every),
            Preference(f"prefer {self._all_dice}", when, every, one),
        ] * (len(self.table.dice_when_low) > 1)

    @property
    def _all_dice(self) -> str:
        return "both dice" if self.table.dice == 2 else f"all {self.table.dice} dice"

    # Conditions

    def conditions(self) -> Iterator[Condition]:
        """The simplest first, beginning with always and never."""
        table, numbers = self.table, self.numbers
        life_bits = (table.life_counts - 1).bit_length()

        def both(weights: Sequence[int], bound: int, more: str, less: str) -> list[Condition]:
            padded = (*weights, *[0] * (table.size + life_bits - len(weights)))
            return [Condition(more, padded, bound, True), Condition(less, padded, bound, False)]

        def some_open(name: str, is_one: Callable[[int], bool]) -> list[Condition]:
            weights = [int(is_one(number)) for number in table.numbers]
            some, every = ("any", "every") if sum(weights) > 1 else ("the", "the")
            return both(weights, 1, f"while {some} {name} is open", f"once {every} {name} is shut")

        yield from both([], 0, "", "")
        for number in numbers:
            yield from some_open(str(number), number.__eq__)
        for bit, name in self._placed_tiles():
            weights = [int(other == bit) for other in range(table.size)]
            yield from both(weights, 1, f"while {name} is open", f"once {name} is shut")
        for lives in range(1, table.life_counts):
            fewer = f"at most {_count(lives - 1, 'life', 'lives')}" if lives > 1 else "no life"
            yield from both(
                [0] * table.size + [1 << bit for bit in range(life_bits)],
                lives,
                f"with at least {_count(lives, 'life', 'lives')} in hand",
                f"with {fewer} in hand",
            )
        for count in range(2, table.size + 1):
            fewer = _count(count - 1, "tile is", "tiles are")
            more = f"while at least {count} tiles are open"
            yield from both([1] * table.size, count, more, f"once at most {fewer} open")
        for number in numbers[:-2]:
            yield from some_open(f"tile above {number}", number.__lt__)
        for number in numbers[2:]:
            yield from some_open(f"tile below {number}", number.__gt__)
        for total in self._totals():
            more = f"while the open tiles add up to more than {total}"
            less = f"once the open tiles add up to {total} or less"
            yield from both(table.numbers, total + 1, more, less)

    def _totals(self) -> list[int]:
        totals = {0}
        for number in self.table.numbers:
            totals |= {total + number for total in totals}
        inner = sorted(totals)[1:-1]
        low, others = inner[:_LOW_TOTALS], inner[_LOW_TOTALS:]
        return low + others[:: len(others) // _OTHER_TOTALS + 1]

    # Exceptions

    def _scopes(self) -> dict[Roll, Scope]:
        """For each roll, the scope of its total or else of its faces."""
        by_total = defaultdict(list)
        for roll in self.rolls:
            by_total[total_of(roll)].append(roll)
        if self._totals_decide:
            return {
                roll: Scope(f"on {_article(total)} {total},", frozenset(rolls))
                for total, rolls in by_total.items()
                for roll in rolls
            }
        return {roll: Scope(f"on {_faces_text(roll)},", frozenset([roll])) for roll in self.rolls}

    def scopes_for(self, scope: Scope) -> tuple[Scope, ...]:
        """Where two moves of a scope can be compared. A total's moves meet on no other roll."""
        return (scope,) if self._totals_decide else (self.any_roll, scope)

    def is_sweeping(self, preference: Preference) -> bool:
        """Whether a preference is about any roll, and about more than two moves."""
        named = {self.moves.get(move) for move in preference.wanted | preference.shunned}
        return preference.rolls == self.any_roll.rolls and len(named) > 2

    def about_tiles(self, scope: Scope) -> Iterator[Preference]:
        """The preferences that name no whole move."""
        moves = self._moves_in(scope)
        pairs = {move for move, numbers in moves.items() if len(numbers) == 2}

        def prefer(text: str, wanted: Set[int], shunned: Set[int]) -> Preference:
            text = f"{scope.text} prefer {text}".strip()
            return Preference(text, scope.rolls, frozenset(wanted), frozenset(shunned))

        most = max(map(len, moves.values()), default=0)
        for count in range(1, most):
            few = {move for move, numbers in moves.items() if len(numbers) <= count}
            text = f"a move of at most {count} tiles" if count > 1 else "a single tile"
            yield prefer(text, few, moves.keys() - few)
            yield prefer(f"a move of at least {count + 1} tiles", moves.keys() - few, few)
        for number in sorted({number for numbers in moves.values() for number in numbers}):
            tile = self._move_text((number,))
            having = {move for move, numbers in moves.items() if number in numbers}
            lacking = moves.keys() - having
            if most > 1:
                yield prefer(f"a move with {tile}", having, lacking)
                yield prefer(f"a move without {tile}", lacking, having)
            having, lacking = having & pairs, lacking & pairs
            yield prefer(f"a pair with {tile} to a pair without it", having, lacking)
            yield prefer(f"a pair without {tile} to a pair with it", lacking, having)
        for bit, tile in self._placed_tiles():
            having = {move for move in moves if move >> bit & 1}
            yield prefer(f"a move with {tile}", having, moves.keys() - having)
            yield prefer(f"a move without {tile}", moves.keys() - having, having)

    def about_moves(self, scope: Scope, better: Numbers, worse: Numbers) -> Iterator[Preference]:
        """The ways to say that one move is better than another."""
        moves = self._moves_in(scope)
        first = frozenset(move for move, numbers in moves.items() if numbers == better)
        second = frozenset(move for move, numbers in moves.items() if numbers == worse)
        groups = frozenset(move for move, numbers in moves.items() if len(numbers) > 1)
        every, take = frozenset(moves), f"{scope.text} take".strip()
        before = f"{take} {self._move_text(better)} before"
        yield Preference(f"{before} {self._move_text(worse)}", scope.rolls, first, second)
        yield Preference(f"{before} any other move", scope.rolls, first, every - first)
        if len(better) > 1:
            text = f"{before} any other group of tiles"
            yield Preference(text, scope.rolls, first, groups - first)
        text = f"{take} {self._move_text(worse)} only as a last resort"
        yield Preference(text, scope.rolls, every - second, second)

    def _moves_in(self, scope: Scope) -> dict[int, Numbers]:
        if scope is self.any_roll:
            return self.moves
        return {m: self.moves[m] for roll in scope.rolls for m in self.table.tile_sets(roll)}

    def _placed_tiles(self) -> Iterator[tuple[int, str]]:
        """With two rows, each tile's bit and its name."""
        for bit, number in enumerate(self.table.numbers if self.table.covering else ()):
            yield bit, f"the {'front' if bit < self.table.columns else 'back'} {number}"

    def _move_text(self, numbers: Numbers) -> str:
        if len(numbers) > 1:
            return "+".join(map(str, reversed(numbers)))
        is_alone = self.table.numbers.count(numbers[0]) == 1
        return f"{'the' if is_alone else _article(numbers[0])} {numbers[0]}"


def sentence(*phrases: str) -> str:
    text = " ".join(filter(None, phrases))
    return f"{text[0].upper()}{text[1:]}."


def _count(count: int, one: str, several: str) -> str:
    return f"{count} {one if count == 1 else several}"


def _article(number: int) -> str:
    """For a number below 10,000, as it is spoken."""
    return "an" if str(number).startswith("8") or number in (11, 18) else "a"


def _faces_text(roll: Roll) -> str:
    faces = (roll,) if isinstance(roll, int) else roll
    if len(faces) == 1:
        return f"{_article(faces[0])} {faces[0]} from one die"
    return f"the faces {listing(faces, 'and')}"
