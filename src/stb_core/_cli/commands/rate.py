"""`stb rate`: the players' levels, from saved games."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import stb_core as stb

from ..._base.checks import whole_number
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
    files, games = _distinct_games(arguments.saves)
    chosen = arguments.seat if arguments.player is None else arguments.player
    players: list[str | int] = [*_finishers(games)] if chosen is None else [chosen]
    ratings = {player: stb.rate(games, player, costliest=top) for player in players}
    if arguments.json:
        listed = [{"player": player} | rating.to_dict() for player, rating in ratings.items()]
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
    print("\n0 is random play and 10 the best. 19 levels in 20 are right to within the margin.")
    for name, rating in named.items():
        if rating.costliest:
            print()
            output.print_heading(f"Costliest decisions of {name}")
        for slip in rating.costliest:
            output.print_paragraph(_slip_text(slip, output.printable(files[slip.game]), rating))


def _distinct_games(files: list[str]) -> tuple[list[str], list[stb.Game]]:
    """Each game once, with the first file that holds it. A copy would only narrow the margin."""
    found: dict[str, tuple[str, stb.Game]] = {}
    for file in files:
        game = _game_in(file)
        found.setdefault(game.to_json(), (file, game))
    return [file for file, _ in found.values()], [game for _, game in found.values()]


def _game_in(file: str) -> stb.Game:
    data = read_bytes(file, MAX_SAVE_BYTES, stb.SaveError)
    try:
        return stb.Game.from_json(data)
    except stb.StbError as error:
        raise located(error, file) from None


def _finishers(games: list[stb.Game]) -> dict[str, None]:
    turns = [(game, turn) for game in games for turn in game.turns if turn.score is not None]
    if not turns:
        raise stb.GameError("there is no finished turn to rate")
    return dict.fromkeys(plain_name(game.players[turn.seat]) for game, turn in turns)


def _slip_text(slip: stb.Slip, file: str, rating: stb.Rating) -> str:
    action = f"rolled {roll_text(slip.roll)} and shut" if slip.roll else "threw"
    return (
        f"- {file}, round {slip.round + 1}: on {output.board_text(slip.board)}, {action} "
        f"{output.choice_text(slip.played)}, not {output.choice_text(slip.best)}, which cost "
        f"{slip.cost / rating.turns:.2f} levels. {slip.reason}"
    )
