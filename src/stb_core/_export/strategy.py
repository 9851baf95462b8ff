"""A whole strategy as JSON, from which a client plays by look-ups alone."""

from __future__ import annotations

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from .._rules.board import box_of
from .._rules.box import Box
from .._rules.checks import items_of, one_of
from .._rules.errors import PolicyError
from .._rules.labels import label
from .._rules.rules import Rules
from .._solver.blocks import Progress, check_options
from .._solver.cache import cached_solution
from .._solver.goals import Goal, check_goal, goal_name
from .notation import roll_key, score_writer
from .positions import positions
from .size import check_size, strategy_size

CPUS = ("easy", "normal", "hard")
_MOST_NAMES_READ = 100


def export_strategy(
    rules: Rules,
    goal: Goal = "score",
    *,
    cpus: Iterable[str] = (),
    progress: Progress | None = None,
) -> str:
    """JSON text with every board's score and its choices, ranked for a goal.

    `cpus` adds the choices of any of "easy", "normal" and "hard". `progress` counts the boards,
    and then the scores that Hard may face.
    """
    box, goal, names = box_of(rules), check_goal(goal), _check_cpus(cpus)
    check_options(None, progress)
    advice = "use fewer tiles, or leave out hard" if "hard" in names else "use fewer tiles"
    check_size(strategy_size(box, goal, names), advice)

    solved = list(positions(cached_solution(rules, goal), progress))
    write_score = score_writer(box)
    document = _header(rules, goal)
    document["boards"] = {
        str(board.mask): {
            "score": write_score(board.score),
            "value": value,
            "dice": dice,
            "moves": moves,
        }
        for board, value, dice, moves in solved
    }
    document["cpus"] = {}
    if names:
        from .cpus import CpuTables  # It needs NumPy, which a small export otherwise doesn't.

        tables = CpuTables(solved)
        document["cpus"] = {name: tables.table(name, progress) for name in names}
    text = json.dumps(document, separators=(",", ":"), allow_nan=False) + "\n"
    check_size(len(text), advice)
    return text


def strategy_schema() -> dict[str, Any]:
    """The JSON Schema that every text from `export_strategy` satisfies."""
    schema: dict[str, Any] = json.loads((files(__package__) / "strategy.schema.json").read_bytes())
    return schema


def _check_cpus(cpus: object) -> list[str]:
    listed = items_of(cpus, "cpus", PolicyError, _MOST_NAMES_READ, in_any_order=True)
    if len(listed) > _MOST_NAMES_READ:
        raise PolicyError("cpus has too many names: list easy, normal and hard once each at most")
    names = {one_of(name, CPUS, "CPU", PolicyError) for name in listed}
    return [name for name in CPUS if name in names]


def _header(rules: Rules, goal: Goal) -> dict[str, Any]:
    box = rules._box
    return {
        "format": "stb-strategy",
        "version": 1,
        "rules": rules.to_dict(),
        "description": rules.describe(),
        "goal": goal_name(goal),
        "bit_convention": "Bit i of a mask is tiles[i]. On a board, set means open.",
        "tiles": [_tile(box, bit) for bit in range(box.size)],
        "start": box.full,
        "roll_key": "faces" if box.needs_faces else "total",
        "rolls": {
            str(dice): {
                roll_key(box, roll): ways / box.all_ways for roll, ways in box.outcomes(dice)
            }
            for dice in box.dice_counts
        },
    }


def _tile(box: Box, bit: int) -> dict[str, Any]:
    row, column = divmod(bit, box.columns)
    return {"number": box.numbers[bit], "label": label(box, bit), "row": row, "column": column}
