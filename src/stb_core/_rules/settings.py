"""The settings of a rule set: their values, their defaults and the presets."""

from __future__ import annotations

from enum import StrEnum
from typing import Any, NamedTuple

from .._base.checks import one_of
from .._base.errors import RulesError
from .._base.public import FrozenDict, public
from .custom_moves import CustomMoves
from .dice import Dice, Die, are_plain, plain_die


@public
class Scoring(StrEnum):
    """What the open tiles score."""

    SUM = "sum"
    DIGITS = "digits"
    COUNT = "count"


@public
class OneDie(StrEnum):
    """When a single die may, or must, be thrown."""

    OPTIONAL_HIGH_SHUT = "optional-high-shut"
    OPTIONAL_LOW_TOTAL = "optional-low-total"
    REQUIRED_HIGH_SHUT = "required-high-shut"
    REQUIRED_LOW_TOTAL = "required-low-total"
    NEVER = "never"

    @property
    def is_required(self) -> bool:
        """Whether one die must be thrown once it may be."""
        return self.startswith("required")

    @property
    def by_total(self) -> bool:
        """Whether the open tiles' total, rather than the highest of them, allows one die."""
        return self.endswith("low-total")


@public
class MoveRule(StrEnum):
    """Which tiles a roll may shut."""

    ANY = "any"
    SIMPLE = "simple"
    THAI = "thai"
    FACES = "faces"


@public
class Operation(StrEnum):
    """A way to make a result of two faces."""

    SUM = "sum"
    DIFFERENCE = "difference"
    PRODUCT = "product"
    QUOTIENT = "quotient"
    FACE = "face"


class Settings(NamedTuple):
    """Checked settings, each in one form, so that equal rules have equal settings."""

    tiles: tuple[int, ...]
    rows: int
    scoring: Scoring
    one_die: OneDie
    moves: MoveRule | CustomMoves
    max_tiles: int | None
    dice: Dice
    instant_win: bool
    points: FrozenDict[int, int]
    operations: tuple[Operation, ...]
    opening_tile: int | None
    unlucky: tuple[int, ...]
    lives: int
    doubles_earn_life: bool
    low_total: int | None = None
    """None where it is the default, so that it follows a change of dice."""

    def to_dict(self) -> dict[str, Any]:
        """Open rules appear only where they are used, so other rules fit format version 1."""
        plain = are_plain(self.dice)
        written = {
            "tiles": list(self.tiles[: len(self.tiles) // self.rows]),
            "rows": self.rows,
            "scoring": self.scoring.value,
            "one_die": self.one_die.value,
            "moves": self.moves.value if isinstance(self.moves, MoveRule) else self.moves.to_dict(),
            "max_tiles": self.max_tiles,
            "dice": len(self.dice) if plain else [_written(die) for die in self.dice],
            **({"faces": len(self.dice[0])} if plain else {}),
            "instant_win": self.instant_win,
        }
        others = {
            "points": {str(number): points for number, points in self.points.items()},
            "operations": self.operations != ONLY_SUM and [one.value for one in self.operations],
            "opening_tile": self.opening_tile,
            "unlucky": list(self.unlucky),
            "lives": self.lives,
            "doubles_earn_life": self.doubles_earn_life,
            "low_total": self.low_total,
        }
        return written | {name: value for name, value in others.items() if value}


def _written(die: Die) -> int | list[int] | dict[str, int]:
    if die == plain_die(len(die)):
        return len(die)
    if sum(weight for _, weight in die) <= _MOST_SIDES_LISTED:
        return [face for face, weight in die for _ in range(weight)]
    return {str(face): weight for face, weight in die}


_MOST_SIDES_LISTED = 12
ONLY_SUM = (Operation.SUM,)
NO_POINTS = FrozenDict[int, int]()

VERSION_2_SETTINGS = (
    "points",
    "operations",
    "opening_tile",
    "unlucky",
    "lives",
    "doubles_earn_life",
)
SETTINGS = (
    "tiles", "rows", "scoring", "one_die", "moves", "max_tiles", "dice", "faces", "instant_win",
    *VERSION_2_SETTINGS, "low_total",
)  # fmt: skip

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "1-10": {"tiles": 10},
    "1-12": {"tiles": 12},
    "simple": {"moves": MoveRule.SIMPLE},
    "thai": {"moves": MoveRule.THAI, "one_die": OneDie.NEVER},
    "the-300": {"tiles": 24, "dice": 4},
    "double-shutter": {"rows": 2, "one_die": OneDie.OPTIONAL_LOW_TOTAL},
    "2-to-go": {"opening_tile": 2},
    "3-to-go": {"opening_tile": 3},
    "unlucky-seven": {"unlucky": (7,)},
    "high-rollers": {"doubles_earn_life": True, "one_die": OneDie.NEVER},
    "arithmetic": {
        "tiles": 10,
        "max_tiles": 1,
        "one_die": OneDie.NEVER,
        "operations": ("sum", "difference", "product", "quotient"),
    },
}

PRESET_ALIASES = {"jackpot": "thai"}
SCORING_ALIASES = {"golf": "sum", "missionary": "count", "digital": "digits"}


def preset_settings(name: object) -> dict[str, Any]:
    return PRESETS[one_of(name, PRESETS, "preset", RulesError, PRESET_ALIASES)]
