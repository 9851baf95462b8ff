"""`stb hint`: every choice on a board, ranked."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import stb_core as stb

from ..._base.checks import listing, whole_numbers
from .. import options, output
from ..options import add_rivals, policies_for, rival_names

EXAMPLES = """\
stb hint --open 1,2,4,5
stb hint --open 1,3,6,8 --roll 4+5 --goal shut
stb hint --shut 9,3 --roll 53
stb hint --open 1,4,5 --roll 5 --beat 5
stb hint --open 1-9 --roll 8 --totals 30,21,25 --seat 1 --rounds-left 2
stb hint --roll 8 --totals 7,0 --first-to 2 --rounds-won 1,0
stb hint --roll 8 --totals 0,0 --seat 0 --rivals easy
stb hint --rules double-shutter --open 1f,9b,2b --roll 3"""

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_board(parser)
    parser.add_argument(
        "--roll", nargs="+", help="faces or a total; without it, the dice are ranked"
    )
    options.add_goal(parser)
    options.add_exact(parser)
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
    group.add_argument(
        "--rounds-won", nargs="+", metavar="N", help="with --first-to, by each seat (default: none)"
    )
    options.add_starting_totals(group)
    add_rivals(group)
    options.add_ending(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    rules = options.rules_from(arguments)
    board = options.board_of(arguments, rules)
    goal, standings = options.goal_from(arguments), _standings(arguments)
    roll, exact = options.roll_from(board, arguments.roll), options.exact_from(arguments, rules)
    names = _rival_names(arguments.rivals, standings)
    with output.progress_bar("Solving") as progress:
        advice = stb.hint(
            board, roll, goal, standings,
            exact=exact, progress=progress, rivals=policies_for(names, rules),
        )  # fmt: skip
    if arguments.json:
        output.print_json(advice.to_dict())
    elif board.is_shut:
        print("The box is shut: the turn is over, and scores 0.")
    elif advice.rolls_again:
        print(f"No move, but a life pays for it: roll again with {board} open.")
    elif not advice.options:
        print(f"No move: the turn is over with {board} open, and scores {board.score}.")
    else:
        if standings:
            output.print_paragraph(_whose_turn(standings))
        _print(board, advice, standings, names)


def _standings(arguments: Namespace) -> stb.Standings | None:
    ending = options.ending_from(arguments)
    by_round = options.given(arguments, "rounds_won", "starting_totals")
    details = ending or by_round or options.given(arguments, "seat", "rounds_left")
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
    totals = whole_numbers(arguments.totals, "--totals")
    seat = len(totals) - 1 if arguments.seat is None else arguments.seat
    if by_round and not isinstance(ending, stb.FirstTo):
        raise stb.OptionError("--rounds-won and --starting-totals go with --first-to")
    won = whole_numbers(arguments.rounds_won, "--rounds-won") if arguments.rounds_won else ()
    return stb.Standings(
        totals, seat, arguments.rounds_left or 0, ending,
        rounds_won=won, starting_totals=options.starting_totals_from(arguments) or (),
    )  # fmt: skip


def _rival_names(words: list[str], standings: stb.Standings | None) -> dict[int, str]:
    if standings is not None:
        return rival_names(words, len(standings.totals), standings.seat)
    if words:
        raise stb.OptionError("--rivals needs each seat's total: add --totals, such as 12,0")
    return {}


def _whose_turn(standings: stb.Standings) -> str:
    """Seats count from 0, so this says in words which one has been understood."""
    seat, seats, left = standings.seat, len(standings.totals), standings.rounds_left
    place = f"the {_ORDINALS[seat]}" if seat < len(_ORDINALS) else f"number {seat + 1}"
    text = f"It is the turn of seat {seat}, {place} of {seats} to play, "
    text += f"whose total is {standings.totals[seat]:,}. "
    if isinstance(standings.ending, stb.Elimination):
        return text + f"A seat is out at {standings.ending.total:,}."
    if isinstance(standings.ending, stb.FirstTo):
        wins, won = standings.ending.wins, listing(standings.rounds_won, "and")
        return text + f"Rounds won: {won}. The first to win {wins:,} wins the game."
    if standings.ending:
        return text + f"Play goes on until a seat reaches {standings.ending.total:,}."
    if not left:
        return text + "This is the last round."
    return text + (f"{left} more rounds follow." if left > 1 else "One more round follows.")


def _print(
    board: stb.Board, advice: stb.Hint, standings: stb.Standings | None, names: dict[int, str]
) -> None:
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
        title = "Win chance (estimate)" if any(win.is_estimate for win in wins) else "Win chance"
        columns[title] = [output.percent(win) for win in wins]
    survivals = (option.survival_chance for option in advice.options)
    columns["Survives next roll"] = [
        "" if one is None else output.percent(one) for one in survivals
    ]
    lives = (
        f", with {board.lives} {'life' if board.lives == 1 else 'lives'}" * board.rules.has_lives
    )
    print(f"Open: {board}{lives}. Best first, playing {output.goal_text(advice.goal)}.\n")
    output.print_table(list(columns), zip(*columns.values(), strict=True))
    if len(advice.options) > 1:
        print()
        output.print_paragraph(str(advice.reason))
    print("\nEach figure assumes the best play for that figure afterwards.")
    if standings and standings.rivals:
        output.print_paragraph(str(advice.note or _assumption(standings, names)))


def _assumption(standings: stb.Standings, names: dict[int, str]) -> str:
    played = {seat: names.get(seat, "hard") for seat in standings.rivals}
    if len(kinds := set(played.values())) == 1:
        return f"The win chance takes every rival to play as {kinds.pop()}."
    seats = ", ".join(f"seat {seat} as {name}" for seat, name in played.items())
    return f"The win chance takes the rivals to play like this: {seats}."
