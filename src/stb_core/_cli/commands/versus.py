"""`stb versus`: the odds of a head-to-head game, or a hint for one of its positions."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

import stb_core as stb
from stb_core import versus

from ..._base.checks import whole_numbers
from .. import options, output
from .match import print_odds

EXAMPLES = """\
stb versus race
stb versus canoga hard normal
stb versus freeze --seats 4 --tiles 10
stb versus canoga --boards 1,2,5,7 3,4,9 --roll 5+2
stb versus freeze --boards 1-7 2,9 3,4 --seat 2 --ended 1"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("form", metavar="FORM", help=", ".join(versus.form_names()))
    parser.add_argument(
        "policies", nargs="*", default=[], metavar="POLICY",
        help=f"one for each seat (default: best play): {', '.join(options.POLICIES)}",
    )  # fmt: skip
    parser.add_argument("--seats", type=options.number, metavar="N", help="(default: 2)")
    parser.add_argument(
        "--games", type=options.number, metavar="N",
        help="how many to simulate for three or four seats (default: enough for a small error)",
    )  # fmt: skip
    parser.add_argument("--seed", type=options.number, help="of those games (default: 0)")
    options.add_json(parser)
    group = parser.add_argument_group("a hint")
    group.add_argument(
        "--boards", nargs="+", action="extend", metavar="TILES",
        help="each seat's open tiles, with a space between seats: 1,2,4 3,5 (default: all)",
    )  # fmt: skip
    group.add_argument(
        "--roll", nargs="+", help="faces or a total; without it, the dice are ranked"
    )
    group.add_argument("--seat", type=options.number, help="the one to play (default: 0)")
    group.add_argument(
        "--ended", nargs="+", metavar="SEAT", help="in freeze, the seats whose play has ended"
    )
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    form = versus.form_named(arguments.form, options.rules_from(arguments))
    names = options.policy_names_from(arguments.policies)
    sampling = options.given(arguments, "games", "seed")
    if not options.given(arguments, "boards", "roll", "seat", "ended"):
        _run_odds(arguments, form, names, sampling)
    elif names or sampling:
        raise stb.OptionError(
            "a hint takes every seat to play to win: leave out policies, --games and --seed"
        )
    else:
        _run_hint(arguments, form)


def _seats(arguments: Namespace, form: versus.Form, named: int) -> int:
    """How many seats play, of which some may have been given a policy or a board."""
    asked = (named or 2) if arguments.seats is None else arguments.seats
    if named not in (0, asked):
        raise stb.OptionError(f"--seats is {asked}, but {named} seats are named: leave it out")
    return len(versus.Game(form, asked).players)


def _run_odds(
    arguments: Namespace, form: versus.Form, names: list[str], sampling: dict[str, Any]
) -> None:
    seats = _seats(arguments, form, len(names))
    if seats == 2 and not names:
        _run_best_play(arguments, form)
        return
    policies = options.policies_for(dict(enumerate(names or ["hard"] * seats)), form.rules)
    with output.progress_bar("Working out the game") as progress:
        odds = versus.win_chances(form, policies.values(), progress=progress, **sampling)
    if arguments.json:
        output.print_json({"form": form.name, **odds.to_dict()})
        return
    print_odds(odds)
    if seats > 2 and "hard" in odds.policies:
        until = ", until few tiles are left" if isinstance(form, versus.Freeze) else ""
        output.print_paragraph(
            f"With more than two seats, hard plays by an estimate of its win chance{until}."
        )


def _run_best_play(arguments: Namespace, form: versus.Form) -> None:
    with output.progress_bar("Solving") as progress:
        best = versus.solve(form, progress=progress)
    if arguments.json:
        output.print_json(best.to_dict())
        return
    first, second = output.percent(best.value()), output.percent(1 - best.value())
    output.print_paragraph(
        f"With best play by both in {form.title}, the first seat wins {first} and the second "
        f"{second}. A tie counts half."
    )


def _run_hint(arguments: Namespace, form: versus.Form) -> None:
    rules, seat = form.rules, arguments.seat or 0
    typed = arguments.boards or ()
    if any(text != text.strip(",+") for text in typed):
        raise stb.OptionError("spaces part the seats of --boards: write each board like 1,2,4")
    boards = [rules.board(stb.parse_tiles(text, rules)) for text in typed]
    if not boards or arguments.seats is not None:
        seats = _seats(arguments, form, 0 if isinstance(form, versus.Shared) else len(boards))
        boards = boards or [rules.board()] * seats
    ended = whole_numbers(arguments.ended, "--ended") if arguments.ended else []
    roll = options.roll_from(boards[seat if 0 <= seat < len(boards) else 0], arguments.roll)
    with output.progress_bar("Solving") as progress:
        advice = versus.hint(form, boards, roll, seat=seat, ended=ended, progress=progress)
    if arguments.json:
        output.print_json(advice.to_dict())
        return
    for one, board in enumerate(advice.boards):
        state = " (to play)" if one == seat else " (ended)" if one in ended else ""
        print(f"Seat {one}{state}: {board}")
    title = "Win chance (estimate)" if advice.win_chance.is_estimate else "Win chance"
    print()
    if not advice.options:
        print(f"No move. {title}: {output.percent(advice.win_chance)}.")
        return
    rows = [
        (
            "reopen " * isinstance(one.choice, versus.Reopening) + output.choice_text(one.choice),
            output.percent(one.value),
        )
        for one in advice.options
    ]
    output.print_table(("Choice", title), rows)
    if len(rows) > 1:
        print()
        output.print_paragraph(str(advice.reason))
