"""How much work a rule set makes, found without solving it. `_base/work.py` has the costs."""

from __future__ import annotations

from functools import lru_cache

from .._base import work
from .._base.errors import LimitError
from .._base.limits import MAX_EXACT_BOARDS, MAX_FLOAT_BOARDS
from .._rules.rules import Rules
from .._rules.table import Table, table_of

SMALL_BOARDS = 2**12
"""Up to here, fractions are short enough to be worth showing, and small enough to keep."""


@lru_cache(maxsize=16)
def graph_size(table: Table) -> int:
    """An estimate of a graph's links and rolls, which is what the time and the memory go by."""
    share = sum(
        1 + sum(0.5 ** footprint.bit_count() for footprint in table.tile_sets(roll).values())
        for roll, _ in table.outcomes(table.dice)
    )
    return int(table.state_count * share)


def check_float_size(table: Table) -> None:
    """Before making an array with a place for every state."""
    if table.life_counts * table.life > MAX_FLOAT_BOARDS:
        raise LimitError(
            f"{table.size} tiles with up to {table.life_counts - 1} lives need "
            f"{table.life_counts * table.life:,} values, but the limit is {MAX_FLOAT_BOARDS:,}: "
            "use fewer tiles or lives"
        )


def suits_fractions(rules: Rules) -> bool:
    """Whether fractions are short and quick enough to give without being asked.

    The command line and the engine choose their default by it.

    Args:
        rules: The rules to be solved.

    Returns:
        True for up to 4,096 boards that solve in a few seconds, unless doubles earn lives.

    Example:
        >>> import stb_core as stb
        >>> stb.suits_fractions(stb.Rules(12)), stb.suits_fractions(stb.Rules(13))
        (True, False)
    """
    return solves_exactly_within(table_of(rules), 3 * work.SECOND)


@lru_cache(maxsize=256)
def solves_exactly_within(table: Table, budget: int) -> bool:
    # A double that earns a life can be thrown again without end, which makes denominators huge.
    is_small = table.board_count <= SMALL_BOARDS and table.state_count <= MAX_EXACT_BOARDS
    return is_small and not table.earns_lives and graph_size(table) * work.EXACT_LINK <= budget


def repeated_rolls(table: Table) -> int:
    """About how many rolls of a turn change nothing: doubles that spend the life that they earn.

    The turn ends only once other rolls have spent its lives, about half of which it has to earn.
    """
    if not table.earns_lives:
        return 0
    others = sum(ways for roll, ways in table.outcomes(table.dice) if not table.earned(roll))
    lives = table.start // table.life + table.size // 2
    return (lives + 1) * (table.all_ways - others) // max(others, 1)
