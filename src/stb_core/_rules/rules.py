"""A rule set, as an immutable value."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Never

from .._base.checks import one_of, show, whole_number
from .._base.errors import LimitError, RulesError
from .._base.limits import MAX_DICE, MAX_FACES
from .._base.public import public
from .board import Board, Tiles, board_of_tiles
from .describe import describe
from .settings import (
    PRESETS,
    SETTINGS,
    MoveRule,
    OneDie,
    Scoring,
    move_rule_of,
    one_die_of,
    preset_settings,
    read_settings,
    scoring_of,
    tile_numbers,
)
from .table import Table

if TYPE_CHECKING:
    from .._base.documents import FilePath

# Equal rules share one Box, which is the key of every cached table.
_shared_table = lru_cache(maxsize=256)(Table)


@public
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Rules:
    """A variant of Shut the Box. The defaults are the standard game."""

    PRESETS: ClassVar[tuple[str, ...]] = tuple(PRESETS)

    tiles: tuple[int, ...]
    """The number on each tile, in bit order. With two rows, the front row and then the back."""
    rows: int
    scoring: Scoring
    one_die: OneDie
    moves: MoveRule
    max_tiles: int | None
    dice: int
    faces: int
    instant_win: bool

    if TYPE_CHECKING:
        _table: ClassVar[Table]
        _key: ClassVar[tuple[Any, ...]]
        _hash: ClassVar[int]

    def __init__(
        self,
        tiles: int | Iterable[int] = 9,
        *,
        rows: int = 1,
        scoring: Scoring | str = "sum",
        one_die: OneDie | str = "optional-high-shut",
        moves: MoveRule | str = "any",
        max_tiles: int | None = None,
        dice: int = 2,
        faces: int = 6,
        instant_win: bool = False,
        **unknown: Never,
    ) -> None:
        for name in unknown:
            right = one_of(name, SETTINGS, "setting", RulesError)
            raise RulesError(f"unknown setting {show(name)}: did you mean {right!r}?")
        if type(instant_win).__name__ not in ("bool", "bool_"):  # NumPy's counts too.
            raise RulesError(f"instant_win must be true or false, not {show(instant_win)}")
        rows = whole_number(rows, "rows", RulesError, 1, 2)
        key = (
            tile_numbers(tiles, rows),
            rows,
            scoring_of(scoring),
            one_die_of(one_die),
            move_rule_of(moves),
            None if max_tiles is None else whole_number(max_tiles, "max_tiles", RulesError, 1, 99),
            whole_number(dice, "dice", RulesError, 1, limit=MAX_DICE),
            whole_number(faces, "faces", RulesError, 1, limit=MAX_FACES),
            bool(instant_win),
        )
        vars(self).update(zip(SETTINGS, key, strict=True), _key=key, _hash=hash(key))
        self._refuse_nonsense()
        vars(self)["_table"] = _shared_table(*key[:-1])

    def _refuse_nonsense(self) -> None:
        if self.moves is not MoveRule.ANY and self.dice > 2:
            raise RulesError(
                f"{self.moves} moves are defined by two faces, so {self.dice} dice make no sense: "
                "use one or two dice, or any moves"
            )
        if self.rows == 2 and self.scoring is Scoring.DIGITS:
            raise RulesError(
                "digits scoring makes no sense with two rows, whose front tiles score double: "
                "use sum or count scoring"
            )

    @classmethod
    def preset(cls, name: str) -> Rules:
        """One of the rule sets named in `Rules.PRESETS`."""
        return cls(**preset_settings(name))

    @classmethod
    def from_dict(cls, settings: Mapping[str, Any]) -> Rules:
        """Rules from settings as people write them, on top of an optional "preset"."""
        return cls(**read_settings(settings))

    @classmethod
    def from_file(cls, path: FilePath) -> Rules:
        """Rules from a TOML or JSON file that holds what `from_dict` takes."""
        from .._base.settings_file import parse_rules_file, read_rules_file  # Keeps start-up short.

        data = read_rules_file(path)
        try:
            return cls.from_dict(parse_rules_file(data))
        except (RulesError, LimitError) as error:
            raise type(error)(f"{str(path)!r}: {error}") from None

    def to_dict(self) -> dict[str, Any]:
        """Every setting, ready for JSON. `tiles` lists the front row."""
        settings = {
            name: value.value if isinstance(value, Enum) else value
            for name, value in zip(SETTINGS, self._key, strict=True)
        }
        return settings | {"tiles": list(self.tiles[: self._table.columns])}

    def replace(self, **changes: Any) -> Rules:
        """These rules with some settings changed."""
        return Rules(**self.to_dict() | changes)

    def board(self, tiles: Tiles | None = None) -> Board:
        """The board with these tiles open; by default, all of them."""
        if tiles is None:
            return Board._unchecked(self, self._table.full)
        return board_of_tiles(self, tiles)

    @property
    def board_count(self) -> int:
        """How many boards are possible. The limits of the solvers are stated in boards."""
        return self._table.board_count

    def describe(self) -> str:
        """The rules in a few plain sentences, for a help screen."""
        return describe(self)

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # Hashes of strings differ between processes, so the stored one must not travel.
        return Rules.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        standard = Rules().to_dict()
        changed = {name: value for name, value in self.to_dict().items() if value != standard[name]}
        if front := changed.get("tiles"):
            changed["tiles"] = len(front) if front[-1] == len(front) else tuple(front)
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changed.items())})"
