"""`stb hint`: every choice on a board, ranked."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

import stb_core as stb

from .._base.shapes import figure_dict, score_fields
from . import options, output

EXAMPLES = """\
stb hint --open 1,2,4,5
stb hint --open 1,3,6,8 --roll 4+5 --goal shut
stb hint --shut 9,3 --roll 53
stb hint --open 1,4,5 --roll 5 --beat 5
stb hint --open 1-9 --roll 8 --totals 30,21,25 --seat 1 --rounds-left 2
stb hint --rules double-shutter --open 1f,9b,2b --roll 3"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_board(parser)
    parser.add_argument(
        "--roll", nargs="+", help="faces or a total; without it, the dice are ranked"
    )
    options.add_goal(parser)
    options.add_json(parser)
    group = parser.add_argument_group("standings")
    group.add_argument(
        "--beat", type=options.number, metavar="SCORE", help="as the last seat: a tie counts half"
    )
    group.add_argument(
        "--totals", nargs="+", metavar="N", help="each seat's total before this turn"
    )
    group.add_argument("--seat", type=options.number, help="yours, from 0 (default: the last)")
    group.add_argument("--rounds-left", type=options.number, metavar="N", help="after this one")
    options.add_ending(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    rules = options.rules_from(arguments)
    board = options.board_of(arguments, rules)
    goal, standings = options.goal_from(arguments), _standings(arguments)
    roll, exact = options.roll_from(board, arguments.roll), options.wants_fractions(rules)
    with output.progress_bar("Solving") as progress:
        advice = stb.hint(board, roll, goal, standings, exact=exact, progress=progress)
    if arguments.json:
        output.print_json(_document(board, roll, advice))
    elif board.is_shut:
        print("The box is shut: the turn is over, and scores 0.")
    elif not advice.options:
        print(f"No move: the turn is over with {board} open, and scores {board.score}.")
    else:
        _print(board, advice, has_rivals=bool(standings and standings.rivals))


def _standings(arguments: Namespace) -> stb.Standings | None:
    ending = options.ending_from(arguments)
    details = any(given is not None for given in (arguments.seat, arguments.rounds_left, ending))
    if arguments.beat is not None:
        if details or arguments.totals:
            raise stb.OptionError("--beat is for the very last turn: use it alone, or use --totals")
        if arguments.beat < 0:
            raise stb.OptionError(f"--beat must be a score of 0 or more, not {arguments.beat}")
        return stb.Standings((arguments.beat, 0), 1)
    if arguments.totals is None:
        if details:
            raise stb.OptionError("standings need each seat's total: add --totals, such as 12,0")
        return None
    totals = options.numbers(arguments.totals, "--totals")
    seat = len(totals) - 1 if arguments.seat is None else arguments.seat
    return stb.Standings(totals, seat, arguments.rounds_left or 0, ending)


def _document(board: stb.Board, roll: object, advice: stb.Hint) -> dict[str, Any]:
    goal = advice.goal
    return {
        **board.to_dict(),
        **score_fields("score", board.score),
        "roll": roll,
        "goal": f"at-most:{goal.target}" if isinstance(goal, stb.AtMost) else goal,
        "best": advice.best and output.choice_json(advice.best),
        "options": [
            {
                **output.choice_json(option.choice),
                "value": figure_dict(option.value),
                "expected_score": figure_dict(option.expected_score),
                "shut_chance": figure_dict(option.shut_chance),
                "win_chance": None
                if option.win_chance is None
                else {"float": option.win_chance, "is_estimate": option.win_chance.is_estimate},
            }
            for option in advice.options
        ],
    }


def _print(board: stb.Board, advice: stb.Hint, has_rivals: bool) -> None:
    wins = [option.win_chance for option in advice.options if option.win_chance is not None]
    columns = {
        "Choice": [output.choice_text(option.choice) for option in advice.options],
        "Expected score": [output.points(option.expected_score) for option in advice.options],
        "Chance to shut": [output.percent(option.shut_chance) for option in advice.options],
    }
    if isinstance(advice.goal, stb.AtMost):
        values = [output.percent(option.value) for option in advice.options]
        columns[f"{advice.goal.target:,} or less"] = values
    if wins:
        title = "Win chance (estimate)" if wins[0].is_estimate else "Win chance"
        columns[title] = [output.percent(win) for win in wins]
    print(f"Open: {board}. Best first, playing {output.goal_text(advice.goal)}.\n")
    output.print_table(list(columns), zip(*columns.values(), strict=True))
    print("\nEach figure assumes the best play for that figure afterwards.")
    if has_rivals and not wins:
        print("This box is too large for win chances.")
