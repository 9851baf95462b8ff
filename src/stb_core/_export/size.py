"""How large an export would be, known before any of it is computed."""

from __future__ import annotations

from collections.abc import Collection

from .._rules.box import Box, bits_of
from .._rules.errors import LimitError
from .._rules.labels import list_text
from .._solver.goals import Goal
from .limits import MAX_EXPORT_BYTES
from .notation import keyed_rolls

_FLOAT = 18
# How often a CPU departs from the ranking, for each legal move, as seen on the presets.
_SIMPLE_DEPARTURES, _HARD_DEPARTURES = 0.2, 0.02


def strategy_size(box: Box, goal: Goal, cpus: Collection[str]) -> float:
    mask, score = len(str(box.full)), len(str(box.score(box.full)))
    moves = _move_count(box)
    size = box.board_count * (mask + score + 2 * _FLOAT + 50) + moves * (mask + _FLOAT + 6)
    departures = _SIMPLE_DEPARTURES * len(cpus)
    if "hard" in cpus:
        departures += box.most_scores * _HARD_DEPARTURES * (1 if goal == "score" else 3)
    return size + (moves + box.board_count) * departures * (mask + 9)


def csv_size(box: Box) -> float:
    mask, score = len(str(box.full)), len(str(box.score(box.full)))
    open_tiles = len(list_text(box, box.full)) / 3
    row = 2 * mask + open_tiles + score + 2 * _FLOAT + 8
    return box.board_count * len(keyed_rolls(box)) * row


def check_size(size: float, advice: str = "use fewer tiles") -> None:
    if size > MAX_EXPORT_BYTES:
        raise LimitError(
            f"the export would be about {size / 1e6:,.0f} MB, but the limit is "
            f"{MAX_EXPORT_BYTES / 1e6:,.0f} MB: {advice}"
        )


def _move_count(box: Box) -> int:
    """The legal moves of all boards and rolls. A move fixes its own columns and no others."""
    states = box.size // box.columns + 1
    return sum(
        states ** (box.columns - len({bit % box.columns for bit in bits_of(move)}))
        for roll in keyed_rolls(box).values()
        for move in box.tile_sets(roll)
    )
