"""How large an export would be, known before any of it is computed."""

from __future__ import annotations

from collections.abc import Collection

from .._base.errors import LimitError
from .._rules.labels import list_text
from .._rules.listing import keyed_rolls
from .._rules.subsets import bits_of
from .._rules.table import Table
from .._solver.goals import Goal
from .limits import MAX_EXPORT_BYTES

_FLOAT = 18
# How often a CPU departs from the ranking, for each legal move, as seen on the presets.
_SIMPLE_DEPARTURES, _HARD_DEPARTURES = 0.2, 0.02


def strategy_size(table: Table, goal: Goal, cpus: Collection[str]) -> float:
    mask, score = len(str(table.full)), len(str(table.score(table.full)))
    moves = _move_count(table)
    size = table.state_count * (mask + score + 2 * _FLOAT + 50) + moves * (mask + _FLOAT + 6)
    departures = _SIMPLE_DEPARTURES * len(cpus)
    if "hard" in cpus:
        departures += table.most_scores * _HARD_DEPARTURES * (1 if goal == "score" else 3)
    return size + (moves + table.state_count) * departures * (mask + 9)


def csv_size(table: Table) -> float:
    mask, score = len(str(table.full)), len(str(table.score(table.full)))
    open_tiles = len(list_text(table, table.full)) / 3
    row = 2 * mask + open_tiles + score + 2 * _FLOAT + 8 + 4 * (table.life_counts > 1)
    return table.state_count * len(keyed_rolls(table)) * row


def check_size(size: float, advice: str = "use fewer tiles") -> None:
    if size > MAX_EXPORT_BYTES:
        raise LimitError(
            f"the export would be about {size / 1e6:,.0f} MB, but the limit is "
            f"{MAX_EXPORT_BYTES / 1e6:,.0f} MB: {advice}"
        )


def _move_count(table: Table) -> float:
    """The legal moves of all boards and rolls. A move fixes the columns of its footprint alone."""
    per_column, count = table.size // table.columns + 1, 0.0
    for roll in keyed_rolls(table).values():
        for move, footprint in table.tile_sets(roll).items():
            fixed = len({bit % table.columns for bit in bits_of(footprint)})
            mean_open = move.bit_count() + (table.size - footprint.bit_count()) / 2
            count += per_column ** (table.columns - fixed) * (table.most_lives(mean_open) + 1)
    return count
