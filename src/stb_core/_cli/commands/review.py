"""`stb review`: the luck and the mistakes of a saved game."""

from __future__ import annotations

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import TYPE_CHECKING

import stb_core as stb

from ..._base.checks import listing, show
from ..._base.files import read_bytes
from ..._base.forks import LateModule
from ..._base.saves import MAX_SAVE_BYTES
from ..._base.wording import roll_text
from .. import options, output
from ..options import add_rivals, policies_for, rival_names

if TYPE_CHECKING:
    from stb_core import versus
else:
    versus = LateModule("stb_core.versus")

EXAMPLES = """\
stb review game.json
stb review game.json --rivals 1=easy --json"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("save", metavar="SAVE", help="a saved game, of turns or head to head")
    add_rivals(parser)
    parser.add_argument(
        "--win-chances", action=BooleanOptionalAction,
        help="whether to find them (default: unless that would take minutes)",
    )  # fmt: skip
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    game = stb.load(read_bytes(arguments.save, MAX_SAVE_BYTES, stb.SaveError))
    if isinstance(game, stb.Game):
        _review_turns(game, arguments)
    elif isinstance(game, versus.Game):
        _review_head_to_head(game, arguments)
    else:
        raise stb.SaveError(f"{show(arguments.save)} is a save of studies, not of a game")


def _review_head_to_head(game: versus.Game, arguments: Namespace) -> None:
    if arguments.rivals or arguments.win_chances is False:
        raise stb.OptionError(
            "a head-to-head game is reviewed in win chances against the best play, so it takes "
            "neither --rivals nor --no-win-chances"
        )
    with output.progress_bar("Reviewing") as progress:
        review = versus.review(game, progress=progress)
    if arguments.json:
        output.print_json(review.to_dict())
        return
    # A turn is often a single roll, so all of them share one table.
    steps = [(game.players[turn.seat], step) for turn in review.turns for step in turn.steps]
    rows = [(name, *cells[:3], *cells[5:]) for name, step in steps for cells in [_cells(step)]]
    output.print_table(("Player", "Open", "Action", "Best", "Luck", "Cost"), rows, (0, 1, 2, 3))
    for name, step in steps:
        if isinstance(step, stb.Decision) and step.reason:
            output.print_paragraph(
                f"{output.printable(name)}, with {step.board} open: {step.reason}"
            )
    print()
    seats = zip(game.players, game.places, review.luck, review.cost, strict=True)
    output.print_table(
        ("Player", "Place" if game.is_over else "Place so far", "Luck", "Cost"),
        [(name, str(place), f"{luck:+.2%}", f"{cost:.2%}") for name, place, luck, cost in seats],
    )
    print("\nLuck and cost are changes in the chance to win.")


def _review_turns(game: stb.Game, arguments: Namespace) -> None:
    rivals = policies_for(rival_names(arguments.rivals, len(game.players)), game.rules)
    with output.progress_bar("Reviewing") as progress:
        review = stb.review(
            game, rivals=rivals, win_chances=arguments.win_chances, progress=progress
        )
    if arguments.json:
        output.print_json(review.to_dict())
        return
    by_rounds = isinstance(game.ending, stb.FirstTo)
    title, counts = ("Rounds won", game.rounds_won) if by_rounds else ("Total", game.totals)
    seats = zip(game.players, counts, game.places, review.luck, review.cost, strict=True)
    for turn in review.turns:
        _print_turn(game.players[turn.seat], turn)
    output.print_table(
        ("Player", title, "Place" if game.is_over else "Place so far", "Luck", "Cost"),
        [
            (name, str(total), str(place), output.points(luck, "+"), output.points(cost))
            for name, total, place, luck, cost in seats
        ],
    )
    print("\nLuck and cost are in points: a turn scores what was expected, minus luck, plus cost.")
    if any(game.starting_totals):
        subject = "Each round has" if by_rounds else "The totals include"
        print(f"{subject} starting totals of {listing(game.starting_totals, 'and')}.")
    if note := review.note:
        remedy = " --win-chances finds them." * (note.code == "review-too-long")
        output.print_paragraph(note.text + remedy)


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
    for decision in turn.decisions:
        if reason := decision.reason:
            output.print_paragraph(f"With {decision.board} open: {reason}")
    print()


def _cells(step: stb.Decision | stb.Luck) -> tuple[str, ...]:
    board = ",".join(step.board.labels)
    if step.board.rules.has_lives:
        board += f" ({step.board.lives} {'life' if step.board.lives == 1 else 'lives'})"
    if isinstance(step, stb.Luck):
        luck, win_luck = output.points(step.luck, "+"), f"{step.win_luck or 0:+.2%}"
        return board, f"rolled {roll_text(step.roll)}", "", luck, "", win_luck, ""
    verb = "reopened" if _reopens(step.played) else "shut" if step.roll else "threw"
    action = "gave up" if step.played is None else f"{verb} {output.choice_text(step.played)}"
    if step.is_forced:
        return board, action, "forced", "", "", "", ""
    best = "reopen " * _reopens(step.best) + output.choice_text(step.best)
    return board, action, best, "", output.points(step.cost), "", f"{step.win_cost or 0:.2%}"


def _reopens(choice: object) -> bool:
    return isinstance(choice, stb.Move) and "reopens" in choice.to_dict()
