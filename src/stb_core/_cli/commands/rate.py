"""`stb rate`: the players' levels, from saved games."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace

import stb_core as stb
from stb_core import versus

from ..._base.checks import show, whole_number
from ..._base.errors import located
from ..._base.files import read_bytes
from ..._base.saves import MAX_SAVE_BYTES
from ..._base.wording import plain_name, roll_text
from .. import options, output

EXAMPLES = """\
stb rate game.json
stb rate game.json --seat 0 --top 10 --json"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("saves", nargs="+", metavar="SAVE", help="files that hold Game.to_json()")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--player", metavar="NAME", help="whom to rate (default: everyone)")
    who.add_argument("--seat", type=options.number, metavar="N", help="or else a seat, from 0")
    parser.add_argument(
        "--top", type=options.number, default=3, metavar="N",
        help="how many of each player's costliest decisions to list (default: 3)",
    )  # fmt: skip
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    top = whole_number(arguments.top, "--top", stb.OptionError)
    files: list[str] = arguments.saves
    games = [_game_in(file) for file in files]
    chosen = arguments.seat if arguments.player is None else arguments.player
    ratings: dict[str | int, stb.Rating] = {}
    if chosen is None:
        ratings |= _everyone(games, top)
    else:
        ratings[chosen] = stb.rate(games, chosen, costliest=top)
    if arguments.json:
        listed = [{"player": player, **rating.to_dict()} for player, rating in ratings.items()]
        output.print_json({"saves": files, "ratings": listed})
        return
    named = {one if isinstance(one, str) else f"Seat {one}": r for one, r in ratings.items()}
    output.print_table(
        ("Player", "Level", "Margin", "Turns"),
        [
            (name, f"{rating.level:.1f}", f"{2 * rating.standard_error:.1f}", f"{rating.turns:,}")
            for name, rating in named.items()
        ],
    )
    print("\n0 is random play and 10 the best. At least 9 levels in 10 are within the margin.")
    for name, rating in named.items():
        if rating.costliest:
            print()
            output.print_heading(f"Costliest decisions of {name}")
        for slip in rating.costliest:
            output.print_paragraph(_slip_text(slip, output.printable(files[slip.game]), rating))


def _game_in(file: str) -> stb.Game | versus.Game:
    data = read_bytes(file, MAX_SAVE_BYTES, stb.SaveError)
    try:
        game = stb.load(data)
    except stb.StbError as error:
        raise located(error, file) from None
    if not isinstance(game, stb.Game | versus.Game):
        raise stb.SaveError(f"{show(file)} is a save of studies, not of a game")
    return game


def _everyone(games: list[stb.Game | versus.Game], top: int) -> Iterator[tuple[str, stb.Rating]]:
    """Each is rated on their own games alone, so that the work is in proportion to the saves."""
    played: dict[str, list[int]] = {}
    for number, game in enumerate(games):
        if isinstance(game, versus.Game):
            continue
        finishers = (game.players[action.seat] for action in game.actions if action.ends_turn)
        for name in dict.fromkeys(map(plain_name, finishers)):
            played.setdefault(name, []).append(number)
    if not played:
        passed_over = any(isinstance(game, versus.Game) for game in games)
        why = ": head-to-head games can't be rated" * passed_over
        raise stb.GameError(f"there is no finished turn to rate{why}")
    for name, numbers in played.items():
        rating = stb.rate([games[number] for number in numbers], name, costliest=top)
        slips = (replace(slip, game=numbers[slip.game]) for slip in rating.costliest)
        yield name, replace(rating, costliest=tuple(slips))


def _slip_text(slip: stb.Slip, file: str, rating: stb.Rating) -> str:
    action = "gave up"
    if slip.played is not None:
        action = f"{'shut' if slip.roll else 'threw'} {output.choice_text(slip.played)}"
        action += f", not {output.choice_text(slip.best)}"
    if slip.roll:
        action = f"rolled {roll_text(slip.roll)} and {action}"
    return (
        f"- {file}, round {slip.round + 1}: on {output.board_text(slip.board)}, {action}, which "
        f"cost {slip.cost / rating.turns:.2f} levels. {slip.reason}"
    )
