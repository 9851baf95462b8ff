"""What a tile picker says: the equation so far, and why a pick is wrong."""

from __future__ import annotations

from typing import Any

from ..._base.checks import listing
from ..._base.wording import roll_text
from ..custom_moves import CustomMoves
from ..dice import Roll, total_of
from ..labels import hidden_gap, move_labels, numbers_of, sum_text
from ..move_rules import results_of
from ..settings import ONLY_SUM, MoveRule
from ..table import Table


def equation_of(table: Table, mask: int, roll: Roll, picked: int) -> tuple[str, int]:
    """The equation, and what is left to make."""
    results, legal = results_of(table.settings, roll), table.moves(mask, roll)
    completions = [move for move in legal if move & picked == picked]
    made, written = _sum(table, picked), sum_text(table, picked, " + ")
    totals = [_sum(table, move) for move in completions or legal]
    if isinstance(table.settings.moves, CustomMoves):  # Its tiles need not add up to anything.
        ending = "" if picked in completions else " + ?" if completions else ", not allowed"
        left = 0 if picked in completions or not completions else totals[0] - made
        return (
            f"{written}{ending} for {roll_text(roll)}" if picked else f"? for {roll_text(roll)}",
            left,
        )
    if picked in completions:
        working = results.get(made)
        if not working:
            return f"{written} = {made}", 0
        return f"{working} = {made}" + f" = {written}" * (picked.bit_count() > 1), 0
    # Only what can be played is asked for, the roll's own results first.
    aims = [one for one in dict.fromkeys([*results, *totals]) if one in totals or not totals]
    aim = aims[0] if aims else total_of(roll)
    if not picked:
        return f"? = {listing(aims)}", aim
    if completions:
        working = f"{results[aim]} = {aim} = " if results.get(aim) else ""
        return f"{working}{written} + ?" if working else f"{written} + ? = {aim}", aim - made
    if made in results or made in aims:
        return f"{written} = {made}, not allowed", 0
    if made < max(aims, default=0):
        return f"{written} can't make {listing(aims)}", max(aims) - made
    return f"{written} = {made}, not {listing(aims or ['allowed'])}", aim - made


def why_wrong(table: Table, mask: int, roll: Roll, picked: int) -> tuple[str, dict[str, Any]]:
    """For open tiles that no legal move holds: one of the codes in `PICKS`, and its facts."""
    settings, total, legal = table.settings, total_of(roll), table.moves(mask, roll)
    holding = [move for move in table.tile_sets(roll) if move & picked == picked]
    if total in settings.unlucky:
        return "unlucky-roll", {"total": total}
    if picked.bit_count() > (settings.max_tiles or table.size):
        return "too-many-picked", {"most": settings.max_tiles}
    if mask == table.full and holding and not any(move & table.openers for move in holding):
        return "opening-tile", {"tile": str(settings.opening_tile)}
    if gap := hidden_gap(table, mask ^ picked):
        return "tile-covered", gap
    if not results_of(settings, roll):
        return "no-result", {"roll": roll}
    if picked and settings.moves is MoveRule.ANY and settings.operations == ONLY_SUM:
        return "over-total" if _sum(table, picked) > total else "dead-end", {"total": total}
    if not legal:
        return "no-move", {"roll": roll}
    allowed = {"roll": roll, "moves": [move_labels(table, move) for move in legal]}
    if settings.moves is MoveRule.ANY:
        return "wrong-result", allowed | {"totals": sorted({_sum(table, move) for move in legal})}
    if holding:
        return "rest-not-open", allowed
    return "not-allowed", allowed | {"rule": str(settings.moves)}


def _sum(table: Table, mask: int) -> int:
    return sum(numbers_of(table, mask))
