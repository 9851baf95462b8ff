"""Questions with their answers, against which a port checks its rules and its dice."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import Any

from .._base.limits import MAX_DICE, MAX_FACES, MAX_ROUNDS, MAX_SAFE_INTEGER, MAX_SEATS
from .._rules.labels import labels_of
from .._rules.luck import daily_seed, draw, seeded_faces
from .._rules.rules import Rules
from .._rules.table import Table, table_of
from .limits import MAX_VECTOR_BOARDS, MAX_VECTOR_CHECKS
from .notation import keyed_rolls, score_writer

# Each catches a usual slip: signed or 32-bit words, rounding to a double, swapped arguments.
_WORDS = ((0,), (1,), (1, 2), (2, 1), (2**32,), (MAX_SAFE_INTEGER, 0, 1, 2, 3))
_SEEDS = (0, 1, 42, 2**31, 2**32 + 1, MAX_SAFE_INTEGER)
_ROUND_SEAT_NUMBER = (
    (0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0), (MAX_ROUNDS - 1, MAX_SEATS - 1, 25),
)  # fmt: skip
_DAYS = ("1999-12-31", "2026-01-01", "2026-01-10", "2026-10-01", "2028-02-29")
_DAILY_ROUNDS = 2


def conformance_vectors(rules: Rules) -> dict[str, Any]:
    """Boards of these rules with their scores and moves, and seeded and daily dice, for JSON."""
    table = table_of(rules)
    rolls, write_score = list(keyed_rolls(table).values()), score_writer(table)
    checks_per_board = sum(1 + len(table.tile_sets(roll)) for roll in rolls)
    boards = _sample(table, min(MAX_VECTOR_BOARDS, MAX_VECTOR_CHECKS // checks_per_board))
    return {
        "format": "stb-conformance",
        "version": 1,
        "rules": rules.to_dict(),
        "tiles": list(rules.tiles),
        "rolls": [list(roll) for roll in rolls],
        "boards": [
            {
                "mask": mask,
                "open": list(labels_of(table, mask)),
                "score": write_score(table.score(mask)),
                "dice_options": list(table.dice_options(mask)),
                "moves": [table.moves(mask, roll) for roll in rolls],
            }
            for mask in boards
        ],
        "draws": [{"words": list(words), "draw": str(draw(*words))} for words in _WORDS],
        "seeded_dice": _seeded_dice(table),
        "daily_dice": [
            _daily_dice(day, round_) for day in _DAYS for round_ in range(_DAILY_ROUNDS)
        ],
    }


def _sample(table: Table, count: int) -> Sequence[int]:
    """Every board if they are few enough. Otherwise always the same ones, full to nearly shut."""
    if table.board_count <= count:
        return table.boards()
    masks, attempt = {0, table.full}, 0
    while len(masks) < count:
        # Each further draw shuts half of the tiles that are left.
        mask = reduce(and_, (draw(attempt, layer) for layer in range(1 + attempt % 4)), table.full)
        if attempt % 5 == 0:
            mask ^= table.full
        masks.add(mask ^ table.uncovered(mask))
        attempt += 1
    return sorted(masks)


def _seeded_dice(table: Table) -> list[dict[str, Any]]:
    throws = [(dice, table.faces) for dice in table.dice_counts]
    cases = [
        (s, *where, *throw) for s in _SEEDS for where in _ROUND_SEAT_NUMBER for throw in throws
    ]
    cases += [(seed, 0, 0, 0, MAX_DICE, MAX_FACES) for seed in _SEEDS]
    names = ("seed", "round", "seat", "number", "dice", "faces")
    return [dict(zip(names, case, strict=True), roll=list(seeded_faces(*case))) for case in cases]


def _daily_dice(day: str, round_: int) -> dict[str, Any]:
    seed, rules = daily_seed(datetime.date.fromisoformat(day)), Rules()
    rolls = [
        list(seeded_faces(seed, round_, 0, number, rules.dice, rules.faces))
        for number in range(len(rules.tiles))
    ]
    return {"date": day, "seed": seed, "round": round_, "rolls": rolls}
