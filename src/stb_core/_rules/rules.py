"""A rule set, as an immutable value, and typed tiles and rolls as read under one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Never, TypeAlias

import stb_core as stb  # For an annotation, whose own module would slow the start.

from .._base.checks import as_integer, listing, one_of, show
from .._base.errors import LimitError, RollError, RulesError
from .._base.forks import LateModule
from .._base.limits import MAX_LISTED_ROLLS
from .._base.public import FrozenDict, public
from .._base.wording import dice_text
from . import turn
from .board import Board, Tiles, board_at, board_of_tiles
from .custom_moves import CustomMoves, MoveFunction
from .dice import Dice, Faces, are_plain, every_roll, roll_count, ways_of
from .grid import combinations_of
from .reading.settings import read_settings
from .reading.tiles_and_rolls import roll_in, tiles_in
from .reading.typed_text import read_roll, read_tiles
from .setting_checks import USUAL_FACES, check_settings, one_die_named, recounted
from .settings import (
    ONLY_SUM,
    PRESET_ALIASES,
    PRESETS,
    SETTINGS,
    VERSION_2_SETTINGS,
    MoveRule,
    OneDie,
    Operation,
    Scoring,
    Settings,
    preset_settings,
)
from .showing.sentences import describe
from .table import Table, shared_table, table_of

if TYPE_CHECKING:
    from .reading import rules_file
else:
    rules_file = LateModule(".reading.rules_file", __package__)

DieLike: TypeAlias = int | Iterable[int] | Mapping[int, int]
"""A die: its number of sides, a list of its faces, or `{face: weight}`."""


@public
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Rules:
    """A variant of Shut the Box. The defaults are the standard game.

    Args:
        tiles: A count, or the numbers themselves, which may repeat in one row.
        rows: 1, or 2 for a back row with the same numbers in reverse.
        scoring: "sum", "count" or "digits", also known as "golf", "missionary" and "digital".
        one_die: "optional-high-shut" (or "optional"), "optional-low-total", "required-high-shut",
            "required-low-total" (or "required") or "never".
        moves: "any", "simple", "thai", "faces", or a `function(roll, numbers) -> bool`.
        max_tiles: The most tiles that one move may shut, or None.
        dice: A count, or a list in which each die is a number of sides, a list of faces or `{face:
            weight}`.
        faces: The sides of each die, where `dice` is a count.
        instant_win: Whether a shut box wins the whole game at once.
        points: `{number: points}`, for numbers that don't score themselves.
        operations: Some of "sum", "difference", "product", "quotient" and "face".
        opening_tile: A number that the first move must include, or None.
        unlucky: Totals that have no move.
        lives: How many rolls with no move a turn can take.
        doubles_earn_life: Whether a roll with all the dice alike earns a life.
        low_total: Under the two "low-total" rules, one die comes into play once the open tiles add
            up to this or less. Left out or None, it is `faces`.

    Attributes:
        PRESETS: The names that `preset` takes.
        PRESET_ALIASES: Other names for some of them.
        tiles: The number on each tile, in bit order. With two rows, the front row and then the
            back.
        moves: A `MoveRule` or, for a function, its answers as `CustomMoves`.
        dice: How many dice there are. `dice_faces` describes each.
        faces: The highest face of the first die.

    Raises:
        RulesError: If a setting is unknown, or the settings describe no game.
        LimitError: If the box or the dice are too large.

    Example:
        >>> stb.Rules(tiles=10, dice=[6, 8], lives=1).board().score
        55
    """

    PRESETS: ClassVar[tuple[str, ...]] = tuple(PRESETS)
    PRESET_ALIASES: ClassVar[tuple[str, ...]] = tuple(PRESET_ALIASES)

    tiles: tuple[int, ...]
    rows: int
    scoring: Scoring
    one_die: OneDie
    moves: MoveRule | CustomMoves
    max_tiles: int | None
    dice: int
    faces: int
    instant_win: bool
    points: FrozenDict[int, int]
    operations: tuple[Operation, ...]
    opening_tile: int | None
    unlucky: tuple[int, ...]
    lives: int
    doubles_earn_life: bool
    _uneven_dice: Dice | None
    """What `dice` and `faces` leave unsaid. As a field, it survives `dataclasses.replace`."""
    _own_low_total: int | None
    """`low_total` where it is not `faces`, so that the default follows a change of dice."""

    if TYPE_CHECKING:
        _table: ClassVar[Table]
        _settings: ClassVar[Settings]
        _hash: ClassVar[int]

    def __init__(
        self,
        tiles: int | Iterable[int] = 9,
        *,
        rows: int = 1,
        scoring: Scoring | str = "sum",
        one_die: OneDie | str = "optional-high-shut",
        moves: MoveRule | str | MoveFunction | CustomMoves = "any",
        max_tiles: int | None = None,
        dice: int | Iterable[DieLike] = 2,
        faces: int = USUAL_FACES,
        instant_win: bool = False,
        points: Mapping[int, int] | None = None,
        operations: Iterable[Operation | str] = ONLY_SUM,
        opening_tile: int | None = None,
        unlucky: Iterable[int] = (),
        lives: int = 0,
        doubles_earn_life: bool = False,
        low_total: int | None = USUAL_FACES,
        **unknown: Never,
    ) -> None:
        others: dict[str, Any] = unknown
        if (uneven := others.pop("_uneven_dice", None)) and as_integer(dice) is not None:
            dice, faces = recounted(uneven, dice, faces), USUAL_FACES
        own_low_total = others.pop("_own_low_total", None)
        if own_low_total and low_total is USUAL_FACES and one_die_named(one_die).by_total:
            low_total = own_low_total
        is_stored = others.pop("_is_stored", False)
        for name in unknown:
            right = one_of(name, SETTINGS, "setting", RulesError)
            raise RulesError(f"unknown setting {show(name)}: did you mean {right!r}?")
        settings = check_settings(locals())
        table = shared_table(settings)
        vars(self).update(settings._asdict(), dice=table.dice, faces=table.faces)
        # Files and pickles hold rules that passed when any throw counted, and they must open.
        is_excused = is_stored and not settings.low_total and _can_begin(table, table.dice_counts)
        if not is_excused and not _can_begin(table):
            opening = settings.opening_tile
            cause = (
                f"includes the opening tile, {opening}" if opening else "the move function allows"
            )
            raise RulesError(
                f"no turn could begin: on the full board, no roll has a move that {cause}"
            )
        vars(self)["_own_low_total"] = vars(self).pop("low_total")
        vars(self)["_uneven_dice"] = None if are_plain(settings.dice) else settings.dice
        vars(self).update(_settings=settings, _hash=hash(settings), _table=table)

    @classmethod
    def preset(cls, name: str) -> Rules:
        """Look up a well-known variant.

        Args:
            name: One of `Rules.PRESETS` or `Rules.PRESET_ALIASES`.

        Returns:
            Its rules.

        Raises:
            RulesError: If the name is unknown.
        """
        return cls(**preset_settings(name))

    @classmethod
    def from_dict(cls, settings: Mapping[str, Any]) -> Rules:
        """Rules from settings as people write them, on top of an optional "preset".

        Stored rules always open, so this also takes those whose only first moves need a number of
        dice that the full board can't throw. `Rules(**rules.to_dict())` refuses them.

        Args:
            settings: Values by setting name, such as `to_dict` gives.

        Returns:
            The rules.

        Raises:
            RulesError: If a setting is unknown, or the settings describe no game.
            LimitError: If the box or the dice are too large.
        """
        arguments = read_settings(settings)
        arguments["_is_stored"] = True
        return cls(**arguments)

    @classmethod
    def from_file(cls, path: stb.FilePath) -> Rules:
        """Rules from a TOML or JSON file that holds what `from_dict` takes.

        Args:
            path: The file to read.

        Returns:
            The rules.

        Raises:
            RulesError: If the file can't be read, or describes no game.
            LimitError: If the file, the box or the dice are too large.
        """
        data = rules_file.read_rules_file(path)
        try:
            return cls.from_dict(rules_file.parse_rules_file(data))
        except (RulesError, LimitError) as error:
            raise type(error)(f"{str(path)!r}: {error}") from None

    def to_dict(self) -> dict[str, Any]:
        """The settings, ready for JSON. `tiles` lists the front row.

        Returns:
            What `from_dict` takes. The settings from `points` on appear only where they are used.
        """
        return self._settings.to_dict()

    def replace(self, **changes: Any) -> Rules:
        """These rules with some settings changed.

        A new count of `dice` keeps their faces, which needs dice that are all alike. A
        `low_total` of their own lasts as long as the one-die rule goes by the total.

        Args:
            **changes: Settings, as `Rules` takes them.

        Returns:
            New rules. These stay as they are.

        Raises:
            RulesError: If a setting is unknown, or the settings describe no game.
            LimitError: If the box or the dice are too large.
        """
        settings = self.to_dict()
        settings["_is_stored"] = not _can_begin(self._table)
        settings["_own_low_total"] = settings.pop("low_total", None)
        if as_integer(changes.get("dice", 0)) is None:  # A list of dice replaces the faces too.
            settings.pop("faces", None)
        elif "dice" in changes and "faces" not in changes:
            settings["_uneven_dice"] = self._uneven_dice
        return Rules(**settings | changes)

    def grid(*base: Rules, **values: Any) -> tuple[Rules, ...]:
        """Every combination of some settings' values that makes sense, as for `compare`.

        `Rules.grid(...)` varies the standard game, and `rules.grid(...)` varies those rules. A
        setting is left out where it doesn't apply, as `low_total` doesn't with `one_die="never"`.

        Args:
            *base: The rules that it is called on, if any.
            **values: For each setting, a list of values as `from_dict` takes them, or one value
                that is no list. So `tiles=[8, 9]` is two sizes, and `tiles=[[8, 9]]` is one box.

        Returns:
            Each different rule set once. The last setting changes fastest.

        Raises:
            RulesError: If a setting is unknown, or no combination makes sense, or a value fits
                none of them and not the standard game either.
            LimitError: If there are too many combinations, or a box or its dice are too large.

        Example:
            >>> stb.Rules.grid(rows=[1, 2], scoring=["count", "digits"])
            (Rules(scoring='count'), Rules(scoring='digits'), Rules(rows=2, scoring='count'))
        """
        start, *others = base or [Rules()]
        for stray in others if isinstance(start, Rules) else [start]:
            raise RulesError(f"grid takes settings by name, as in tiles=[8, 9], not {show(stray)}")
        return combinations_of(values, start.replace, Rules)

    def board(self, tiles: Tiles | None = None, lives: int | None = None) -> Board:
        """Make a board of these rules.

        Args:
            tiles: The open tiles; by default, all.
            lives: The lives left; by default, those that a turn starts with.

        Returns:
            The board.

        Raises:
            BoardError: If no turn can have these tiles and lives.
        """
        if tiles is not None:
            return board_of_tiles(self, tiles, lives)
        if lives is None:
            return Board._unchecked(self, self._table.full)
        return Board(self, self._table.full, lives)

    def boards(self) -> Iterator[Board]:
        """Go through every possible board, with each number of lives that it can have.

        Returns:
            An iterator over `board_count` boards, lowest mask first.
        """
        return (board_at(self, state) for state in turn.states(self._table))

    @property
    def board_count(self) -> int:
        """How many boards are possible. The limits of the solvers are stated in boards."""
        return self._table.state_count

    @property
    def dice_faces(self) -> tuple[FrozenDict[int, int], ...]:
        """Each die as `{face: weight}`. A single die is the first."""
        return tuple(map(FrozenDict, self._settings.dice))

    def roll_chances(self, dice: int | None = None) -> dict[Faces, Fraction]:
        """List the rolls that the dice can make.

        Args:
            dice: How many are thrown: 1, or by default all.

        Returns:
            The chance of each roll, with its faces in the dice's order.

        Raises:
            RollError: If `dice` is neither.
            LimitError: If there are too many rolls to list.
        """
        count, counts = self.dice if dice is None else as_integer(dice), sorted({1, self.dice})
        if count not in counts:
            allowed = listing(map(dice_text, counts))
            raise RollError(f"can't throw {show(dice)} dice: these rules throw {allowed}")
        thrown = self._settings.dice[:count]
        if roll_count(thrown) > MAX_LISTED_ROLLS:
            raise LimitError(
                f"these dice have {roll_count(thrown):,} rolls, but the limit for listing them is "
                f"{MAX_LISTED_ROLLS:,}"
            )
        all_ways = ways_of(thrown)
        return {roll: Fraction(ways, all_ways) for roll, ways in every_roll(thrown)}

    @property
    def low_total(self) -> int:
        """The highest total of open tiles that brings in one die, under a "low-total" rule."""
        return self._own_low_total or self.faces

    @property
    def has_lives(self) -> bool:
        """Whether a turn starts with lives, or can earn them."""
        return self._table.life_counts > 1

    @property
    def format_version(self) -> int:
        """The version of the files that hold these rules: the first, of 1 to 3, that can."""
        written = self.to_dict()
        if "low_total" in written:
            return 3
        is_new = self._table.has_twins or self.moves not in ("any", "simple", "thai")
        return 2 if is_new or "faces" not in written or written.keys() & VERSION_2_SETTINGS else 1

    def describe(self) -> str:
        """Put the rules into words, for a help screen.

        Returns:
            A few plain sentences.
        """
        return describe(self._settings)

    def __eq__(self, other: object) -> bool:
        return self._settings == other._settings if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # Hashes of strings differ between processes, so the stored one must not travel.
        return Rules.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        standard = Rules().to_dict()
        changed = {
            name: _with_number_keys(value)
            for name, value in self.to_dict().items()
            if value != standard.get(name)
        }
        if front := changed.get("tiles"):
            is_count = front == list(range(1, len(front) + 1))
            changed["tiles"] = len(front) if is_count else tuple(front)
        if isinstance(self.moves, CustomMoves):
            changed["moves"] = self.moves
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changed.items())})"


def _can_begin(table: Table, throws: tuple[int, ...] = ()) -> bool:
    """Whether an opening tile or a move function leaves any of the throws a first move."""
    if not table.settings.opening_tile and not isinstance(table.settings.moves, CustomMoves):
        return True
    throws = throws or table.dice_options(table.full)
    return any(table.moves(table.full, roll) for dice in throws for roll, _ in table.outcomes(dice))


def _with_number_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {int(key) if key.isdigit() else key: member for key, member in value.items()}
    return [_with_number_keys(member) for member in value] if isinstance(value, list) else value


def parse_tiles(text: str, rules: Rules | None = None) -> tuple[int | str, ...]:
    """Read tiles as people type them.

    Args:
        text: Such as "1,2,4", "1 2 4", "5+3" or "1-9"; "none" is no tiles. With two rows, "5f" is
            the front 5 and "5b" the back one.
        rules: With these, the tiles must be in the box, and more forms are read: "all", numbers run
            together ("146789"), and a picture with one place for each tile ("-234-678-").

    Returns:
        The numbers. A tile that names its row comes back as a string.

    Raises:
        BoardError: If the text names no tiles, or has two readings. The message names both.

    Example:
        >>> stb.parse_tiles("1-3, 8")
        (1, 2, 3, 8)
    """
    return read_tiles(text) if rules is None else tiles_in(table_of(rules), text)


def parse_roll(text: str, rules: Rules | None = None) -> int | tuple[int, ...]:
    """Read a roll as people type it.

    Args:
        text: Faces such as "5+3", "5,3", "5 3" or "5+3=8", or a total such as "8" or "eight". The
            face of a single die is "5," or "(5)".
        rules: With these, the dice must be able to make the roll, and faces may also be written
            "5-3" or "53". A number that the dice can add up to, such as 11, is that total.

    Returns:
        The faces as a tuple, or the total.

    Raises:
        RollError: If the text is no roll, or none that the dice can make.

    Example:
        >>> stb.parse_roll("5+3"), stb.parse_roll("eight")
        ((5, 3), 8)
    """
    return read_roll(text) if rules is None else roll_in(table_of(rules), text)
