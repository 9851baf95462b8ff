"""`stb review`: the luck and the mistakes of a saved game."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

import stb_core as stb

from .._base.documents import read_bytes
from .._base.saves import MAX_SAVE_BYTES
from .._base.shapes import score_fields
from .._base.wording import roll_text
from . import options, output

EXAMPLES = """\
stb review game.json
stb review game.json --json"""

_TURN_FIELDS = (
    "round", "seat", "score", "expected_score", "luck", "cost",
    "win_chance", "win_luck", "win_cost",
)  # fmt: skip


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("save", metavar="SAVE", help="a file that holds Game.to_json()")
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    game = stb.Game.from_json(read_bytes(arguments.save, MAX_SAVE_BYTES, stb.SaveError))
    review = stb.review(game)
    seats = list(zip(game.players, game.totals, game.places, review.luck, review.cost, strict=True))
    if arguments.json:
        output.print_json({
            "rules": game.rules.to_dict(),
            "is_over": game.is_over,
            "seats": [
                {"name": name, **score_fields("total", total)}
                | {"place": place, "luck": luck, "cost": cost}
                for name, total, place, luck, cost in seats
            ],
            "turns": [_turn_json(turn) for turn in review.turns],
        })  # fmt: skip
        return
    for turn in review.turns:
        _print_turn(game.players[turn.seat], turn)
    output.print_table(
        ("Player", "Total", "Place" if game.is_over else "Place so far", "Luck", "Cost"),
        [
            (name, str(total), str(place), output.points(luck, "+"), output.points(cost))
            for name, total, place, luck, cost in seats
        ],
    )
    print("\nLuck and cost are in points: a turn scores what was expected, minus luck, plus cost.")


def _turn_json(turn: stb.TurnReview) -> dict[str, Any]:
    fields = {name: getattr(turn, name) for name in _TURN_FIELDS}
    fields |= score_fields("score", turn.score)
    return fields | {"steps": [_step_json(step) for step in turn.steps]}


def _step_json(step: stb.Decision | stb.Luck) -> dict[str, Any]:
    where = {"open": step.board.tiles, "mask": step.board.mask, "roll": step.roll}
    if isinstance(step, stb.Luck):
        return {"kind": "roll", **where, "luck": step.luck, "win_luck": step.win_luck}
    choices = {
        n: output.choice_json(getattr(step, n)) for n in ("played", "best", "best_for_score")
    }
    costs = {"cost": step.cost, "win_cost": step.win_cost, "is_forced": step.is_forced}
    return {"kind": "decision", **where, **choices, **costs}


def _print_turn(name: str, turn: stb.TurnReview) -> None:
    result = "unfinished" if turn.score is None else f"scored {turn.score}"
    start = f"expected {output.points(turn.expected_score)}"
    if turn.win_chance is not None:
        estimate = " (estimate)" if turn.win_chance.is_estimate else ""
        start += f", win chance {output.percent(turn.win_chance)}{estimate}"
    print(f"Round {turn.round + 1}, {name}: {start}; {result}")
    header = "Open", "Action", "Best", "Luck", "Cost", "Win luck", "Win cost"
    columns = 5 if turn.win_chance is None else 7
    output.print_table(header[:columns], [_cells(step)[:columns] for step in turn.steps], (0, 1, 2))
    print()


def _cells(step: stb.Decision | stb.Luck) -> tuple[str, ...]:
    board = ",".join(step.board.labels)
    if isinstance(step, stb.Luck):
        luck, win_luck = output.points(step.luck, "+"), f"{step.win_luck or 0:+.2%}"
        return board, f"rolled {roll_text(step.roll)}", "", luck, "", win_luck, ""
    action = f"{'shut' if step.roll else 'threw'} {output.choice_text(step.played)}"
    if step.is_forced:
        return board, action, "forced", "", "", "", ""
    best = output.choice_text(step.best)
    return board, action, best, "", output.points(step.cost), "", f"{step.win_cost or 0:.2%}"
