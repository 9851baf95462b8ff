"""A rule set's table, as the JavaScript module reads it. `javascript/data.d.ts` has the fields."""

from __future__ import annotations

from typing import Any

from .._base.errors import LimitError
from .._base.limits import MAX_SAFE_INTEGER
from .._base.wording import roll_text
from .._players.hard import has_win_chances
from .._rules.dice import Die, every_roll
from .._rules.move_rules import results_of
from .._rules.rules import Rules
from .._rules.settings import ONLY_SUM, MoveRule
from .._rules.table import Table, table_of
from .._solver.estimates import graph_size
from .limits import MAX_MODULE_BOARDS, MAX_MODULE_LINKS
from .notation import roll_key


def check_fits_a_page(rules: Rules) -> None:
    table = table_of(rules)

    def check(size: int, limit: int, what: str, advice: str) -> None:
        if size > limit:
            raise LimitError(
                f"{rules!r} is too large for a JavaScript module: it has {what.format(size)}, "
                f"but the limit is {limit:,}. {advice}, or ask `stb engine`"
            )

    check(table.state_count, MAX_MODULE_BOARDS, "{:,} boards", "Use fewer tiles or lives")
    check(table.score(table.full), MAX_SAFE_INTEGER, "a score of {:,}", "Use another scoring")
    check(table.all_ways, MAX_SAFE_INTEGER, "dice that fall {:,} ways", "Use fewer dice or faces")
    links = "about {:,} rolls and moves over all its boards"
    check(graph_size(table), MAX_MODULE_LINKS, links, "Use fewer tiles, dice or faces")


def table_data(rules: Rules) -> dict[str, Any]:
    table = table_of(rules)
    # One die may be asked about even where the rules never throw it.
    outcomes = {dice: table.outcomes(dice) for dice in (table.dice, 1)}
    sets = {
        roll_key(table, roll): table.tile_sets(roll)
        for some in outcomes.values()
        for roll, _ in some
    }
    shifts, points = zip(*table.score_steps, strict=True)
    needed = {
        "name": next((name for name in Rules.PRESETS if Rules.preset(name) == rules), None),
        "description": rules.describe(),
        "numbers": table.numbers,
        "columns": table.columns,
        "points": points,
        "dice": [_die(die) for die in table.settings.dice],
        "low": {
            "loads": table.one_die_loads,
            "limit": table.one_die_limit,
            "dice": table.dice_when_low,
        },
        "outcomes": {
            dice: {roll_key(table, roll): ways for roll, ways in some}
            for dice, some in outcomes.items()
        },
        "moves": {key: list(moves) for key, moves in sets.items()},
    }
    optional = {
        "shifts": max(shifts) > 1 and shifts,
        "facesMatter": table.needs_faces,
        "footprints": {
            move: footprint
            for moves in sets.values()
            for move, footprint in moves.items()
            if footprint != move
        },
        "openers": table.openers != table.full and table.openers,
        "lives": rules.lives,
        "earnsLives": table.earns_lives,
        "instantWin": rules.instant_win,
        "tooLargeToMatch": not has_win_chances(table),
        **_picker_wording(table),
    }
    return needed | {field: value for field, value in optional.items() if value}


def _die(die: Die) -> dict[str, Any]:
    faces, weights = zip(*die, strict=True)
    return {"faces": faces, "weights": weights} if max(weights) > 1 else {"faces": faces}


def _picker_wording(table: Table) -> dict[str, Any]:
    settings = table.settings
    rolls = () if settings.operations == ONLY_SUM else every_roll(settings.dice)
    return {
        "results": {roll_text(roll): list(results_of(settings, roll).items()) for roll, _ in rolls},
        "unlucky": settings.unlucky,
        "mostTiles": settings.max_tiles,
        "kindOfMove": settings.moves is not MoveRule.ANY and str(settings.moves),
    }
