"""A whole strategy as JSON, from which a client plays by look-ups alone."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from .._base.blocks import Progress, check_options
from .._base.checks import items_of, one_of
from .._base.errors import PolicyError
from .._base.forks import LateModule
from .._rules.labels import label
from .._rules.listing import keyed_rolls, roll_key
from .._rules.rules import Rules
from .._rules.table import Table, table_of
from .._solver.goals import Goal, check_goal, goal_name
from .notation import score_writer, written_dice
from .positions import SolvedBoard, exact_solution, solved_boards
from .size import check_size, strategy_size

if TYPE_CHECKING:
    from . import cpu_tables
else:
    cpu_tables = LateModule(".cpu_tables", __package__)

CPUS = ("easy", "normal", "hard")
_MOST_NAMES_READ = 100
_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def export_strategy(
    rules: Rules,
    goal: Goal = "score",
    *,
    cpus: Iterable[str] = (),
    progress: Progress | None = None,
) -> str:
    """Write every board's score and its choices, ranked for a goal, as JSON.

    Args:
        rules: The rules to play by.
        goal: "score" (the lowest expected score), "shut", `AtMost(target)` or `Maximize(utility)`.
        cpus: Any of "easy", "normal" and "hard", whose choices are added.
        progress: Called with `(done, total)`, which counts the boards and then the scores that Hard
            may face.

    Returns:
        The text, which satisfies `strategy_schema`.

    Raises:
        GoalError: If the goal is unknown.
        LimitError: If the rules are too large to solve exactly, or the text would be too long.
    """
    table, goal, names = table_of(rules), check_goal(goal), _check_cpus(cpus)
    check_options(None, progress)
    advice = "use fewer tiles, or leave out hard" if "hard" in names else "use fewer tiles"
    check_size(strategy_size(table, goal, names), advice)

    solved: Iterable[SolvedBoard] = solved_boards(exact_solution(rules, goal), progress)
    choices = {}
    if names:
        solved = list(solved)
        tables = cpu_tables.CpuTables(solved)
        choices = {name: tables.table(name, progress) for name in names}
    parts = {name: _json(part) for name, part in _header(rules, goal).items()}
    parts |= {"boards": _object(_boards(table, solved)), "cpus": _json(choices)}
    text = _object(parts) + "\n"
    check_size(len(text), advice)
    return text


def strategy_schema() -> dict[str, Any]:
    """The JSON Schema that every text from `export_strategy` satisfies.

    Returns:
        A new copy of the schema.
    """
    schema: dict[str, Any] = json.loads((files(__package__) / "strategy.schema.json").read_bytes())
    return schema


def _boards(table: Table, solved: Iterable[SolvedBoard]) -> dict[int, str]:
    """Each board as JSON. A value recurs after dozens of moves, so its digits are found once."""
    earned = {key: table.earned(roll) for key, roll in keyed_rolls(table).items()}
    write_score, values, boards = score_writer(table), {}, {}
    score_json = cache(lambda score: _json(write_score(score)))
    for state, board, value, dice, moves in solved:
        values[state], by_roll = repr(value), {}
        for key, legal in moves.items():
            rolled = state + earned[key]
            by_roll[key] = f"[{','.join([f'[{one},{values[rolled - one]}]' for one in legal])}]"
        throws = ",".join([f"[{count},{worth!r}]" for count, worth in dice])
        parts = {"score": score_json(board.score), "value": values[state], "dice": f"[{throws}]"}
        boards[state] = _object(parts | {"moves": _object(by_roll)})
    return boards


def _object(parts: Mapping[Any, str]) -> str:
    """A JSON object, from plain names and values that are JSON already."""
    members = ",".join([f'"{name}":{part}' for name, part in parts.items()])
    return f"{{{members}}}"


def _check_cpus(cpus: object) -> list[str]:
    listed = items_of(cpus, "cpus", PolicyError, _MOST_NAMES_READ, in_any_order=True)
    if len(listed) > _MOST_NAMES_READ:
        raise PolicyError("cpus has too many names: list easy, normal and hard once each at most")
    names = {one_of(name, CPUS, "CPU", PolicyError) for name in listed}
    return [name for name in CPUS if name in names]


def _header(rules: Rules, goal: Goal) -> dict[str, Any]:
    table = table_of(rules)
    header = {
        "format": "stb-strategy",
        "version": rules.format_version,
        "rules": rules.to_dict(),
        "description": rules.describe(),
        "goal": goal_name(goal),
        "bit_convention": "Bit i of a mask is tiles[i]. On a board, set means open.",
        "tiles": [_tile(table, bit) for bit in range(table.size)],
        "start": table.start,
        "roll_key": "faces" if table.needs_faces else "total",
        "rolls": {
            str(dice): {
                roll_key(table, roll): ways / table.all_ways for roll, ways in table.outcomes(dice)
            }
            for dice in table.dice_counts
        },
    }
    if rules.format_version > 1:
        header |= {
            "dice": written_dice(table.settings.dice),
            "life": table.life,
            "earns_life": [key for key, roll in keyed_rolls(table).items() if table.earned(roll)],
        }
    return header


def _tile(table: Table, bit: int) -> dict[str, Any]:
    row, column = divmod(bit, table.columns)
    return {"number": table.numbers[bit], "label": label(table, bit), "row": row, "column": column}
