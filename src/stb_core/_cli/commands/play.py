"""`stb play`: options that skip the menu, and the start of the app."""

from __future__ import annotations

import datetime
import os
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

import stb_core as stb

from ..._base.checks import one_of, show
from ..._base.errors import needing_extra
from ..._base.forks import LateModule
from ..._tui.seated_game import CPUS, DEFAULT_NAME, AnyGame, SeatedGame, seat_names
from ..._tui.thinking import is_thinking
from .. import options, output

if TYPE_CHECKING:
    from stb_core import versus
else:
    versus = LateModule("stb_core.versus")

EXAMPLES = """\
stb play
stb play --seed 1
stb play --cpu hard easy --rounds 3
stb play --cpu hard --first-to 2
stb play --cpu follower level:6.5
stb play --cpu hard --starting-totals 0,10
stb play --players Red Blue --rules double-shutter --elimination 45
stb play --versus race --cpu hard easy
stb play --real-dice --players Red Blue
stb play --daily
stb play --studies advanced
stb play --continue"""

_FOR_WHOLE_TURNS = ("rounds", "elimination", "until", "first_to", "starting_totals", "daily")
_GAME_OPTIONS = ("players", "cpu", "seed", "real_dice", "versus", *_FOR_WHOLE_TURNS)
_OTHER_STARTS = {"continues": "--continue", "studies": "--studies", "daily_study": "--daily-study"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--players", nargs="+", action="extend", metavar="NAME", help="names, or a number of people"
    )
    parser.add_argument(
        "--cpu", nargs="+", action="extend", metavar="LEVEL",
        help=f"a level for each computer player: {', '.join(CPUS)}, or level:0 to level:10",
    )  # fmt: skip
    parser.add_argument(
        "--versus", metavar="FORM",
        help="play head to head: freeze, race, shared or canoga (a lone player meets Normal)",
    )  # fmt: skip
    parser.add_argument("--rounds", type=options.number, metavar="N", help="default: 1")
    options.add_ending(parser)
    options.add_starting_totals(parser)
    parser.add_argument("--seed", type=options.number, help="the same seed rolls the same dice")
    parser.add_argument(
        "--real-dice", action="store_const", const=True,
        help="throw your own dice and type their faces; computer players roll seeded ones",
    )  # fmt: skip
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--daily", nargs="?", const="today", metavar="DATE",
        help="the daily dice (default: today's)",
    )  # fmt: skip
    start.add_argument(
        "--continue", dest="continues", action="store_const", const=True,
        help="go on with the latest unfinished game",
    )  # fmt: skip
    start.add_argument(
        "--studies", nargs="?", const="basic", metavar="PACK",
        help=f"open a pack of studies: {' or '.join(stb.Study.PACKS)} (default: basic)",
    )  # fmt: skip
    start.add_argument(
        "--daily-study", nargs="?", const="today", metavar="DATE",
        help="the daily study (default: today's)",
    )  # fmt: skip
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    opening = opening_from(arguments)
    with needing_extra("play"):
        from ..._tui.app import PlayApp
        from ..._tui.storage.folder import default_path
    _require_terminal()
    folder = default_path()
    app = PlayApp(folder, opening, is_ascii=not output.can_print("╭●▸✓"))
    app.run()
    if not app.store.flush():
        print(f"stb play: the latest changes couldn't be saved in {folder}", file=sys.stderr)
    if is_thinking():
        # All is saved. A normal exit would wait for the solver, or unload numba under it.
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(app.return_code or 0)
    if app.return_code:
        sys.exit(app.return_code)


def opening_from(arguments: Namespace) -> SeatedGame | stb.Study | str:
    if seated := _game_from(arguments):
        return seated
    if arguments.daily_study is not None:
        return stb.daily_study(_day(arguments.daily_study, "--daily-study"))
    if arguments.studies is not None:
        return one_of(arguments.studies, stb.Study.PACKS, "pack", stb.StudyError)
    return "continue" if arguments.continues else "menu"


def _game_from(arguments: Namespace) -> SeatedGame | None:
    """The game that the options describe, if they describe one."""
    has_rules = options.has_rules(arguments)
    if not has_rules and all(getattr(arguments, name) is None for name in _GAME_OPTIONS):
        return None
    for name, flag in _OTHER_STARTS.items():
        if getattr(arguments, name) is not None:
            raise stb.OptionError(f"{flag} starts no new game: give it no other options")
    levels = options.names_from(
        arguments.cpu or [], CPUS, "CPU level", stb.PolicyError, or_levels=True
    )
    people = _people(arguments.players)
    needs_rival = arguments.versus is not None or arguments.first_to is not None
    if needs_rival and len(people) + len(levels) == 1:
        levels = ["normal"]
    names = seat_names(people, levels)
    rounds = 1 if arguments.rounds is None else arguments.rounds
    ending, totals = options.ending_from(arguments), options.starting_totals_from(arguments)
    if arguments.real_dice and arguments.daily is not None:
        raise stb.OptionError("--daily rolls the day's own dice: leave out --real-dice or --daily")
    if arguments.real_dice and arguments.seed is not None and not levels:
        raise stb.OptionError("with --real-dice only computer players use --seed: leave it out")
    game: AnyGame
    if arguments.versus is not None:
        game = _head_to_head(arguments, names)
    elif arguments.daily is None:
        rules = options.rules_from(arguments)
        game = stb.Game(rules, names, rounds, arguments.seed, ending, starting_totals=totals)
    elif has_rules or ending or totals or arguments.seed is not None:
        raise stb.OptionError(
            "--daily fixes the rules, the seed and the starting totals: "
            "add only players, CPUs and rounds"
        )
    else:
        game = stb.Game.daily(_day(arguments.daily, "--daily"), names, rounds)
    return SeatedGame.of(game, levels, has_real_dice=bool(arguments.real_dice))


def _head_to_head(arguments: Namespace, names: list[str]) -> versus.Game:
    for name in _FOR_WHOLE_TURNS:
        if getattr(arguments, name) is not None:
            flag = f"--{name.replace('_', '-')}"
            raise stb.OptionError(f"{flag} is for whole turns: leave out {flag} or --versus")
    form = versus.form_named(arguments.versus, options.rules_from(arguments))
    return versus.Game(form, names, arguments.seed)


def _people(words: list[str] | None) -> list[str]:
    if words is None:
        return [DEFAULT_NAME]
    if len(words) == 1:
        try:
            count = options.number(words[0])
        except ValueError:
            pass
        else:
            return list(stb.Game(stb.Rules(), count).players)
    return [name.strip() for word in words for name in word.strip(", ").split(",")]


def _day(text: str, flag: str) -> datetime.date:
    if text.strip().lower() == "today":
        return datetime.date.today()
    try:
        return datetime.date.fromisoformat(text.strip())
    except ValueError:
        raise stb.OptionError(f"{flag} takes a date such as 2026-01-31, not {show(text)}") from None


def _require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise stb.OptionError("stb play needs a terminal: run it without pipes or redirection")
    if os.environ.get("TERM") == "dumb":
        raise stb.OptionError("stb play needs a terminal that can move its cursor, not TERM=dumb")
