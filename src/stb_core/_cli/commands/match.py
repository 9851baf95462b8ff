"""`stb match`: each seat's win chance in a match between CPUs, or its gain for stakes."""

from __future__ import annotations

import math
import re
from argparse import ArgumentParser, Namespace
from fractions import Fraction
from functools import partial

import stb_core as stb

from ..._base.checks import plain_digits
from .. import options, output

EXAMPLES = """\
stb match
stb match hard normal easy
stb match hard high-tile --rounds 5 --rules 1-12
stb match hard normal easy --elimination 45 --games 500
stb match hard normal --first-to 2
stb match hard hard --rounds 2 --exact
stb match hard easy --starting-totals 10,0
stb match hard normal easy --handicap
stb match --stakes --seats 3 --shut-pays 2"""
_MOST_DECIMALS = 4


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "policies",
        nargs="*",
        metavar="POLICY",
        help=f"one for each seat (default: hard hard): {', '.join(options.POLICIES)}",
    )
    parser.add_argument("--rounds", type=options.number, default=1, metavar="N")
    options.add_ending(parser)
    options.add_starting_totals(parser)
    parser.add_argument(
        "--handicap", action="store_true", help="find the starting totals that are most even"
    )
    parser.add_argument(
        "--games", type=options.number, metavar="N",
        help="how many to simulate where the chances can't be computed (default: usually 2000)",
    )  # fmt: skip
    parser.add_argument("--seed", type=options.number, help="of those games (default: 0)")
    parser.add_argument("--exact", action="store_true", help="give the figures as fractions")
    options.add_json(parser)
    group = parser.add_argument_group("stakes")
    group.add_argument(
        "--stakes", action="store_true", help="one round in which each seat plays for its own gain"
    )
    group.add_argument("--seats", type=options.number, metavar="N", help="(default: 2)")
    group.add_argument(
        "--shut-pays", type=stake_count, metavar="N",
        help="the stakes that a shut box collects from each other seat (default: 2)",
    )  # fmt: skip
    options.add_rules(parser)


def stake_count(text: str) -> Fraction:
    """An argparse type for a number such as 2, 1.5 or 3/2."""
    text = plain_digits(text)
    if not re.fullmatch(r"-?[0-9]{1,20}(\.[0-9]{1,20}|/[1-9][0-9]{0,20})?", text.strip()):
        raise ValueError(text)
    return Fraction(text)


def run(arguments: Namespace) -> None:
    rules, ending = options.rules_from(arguments), options.ending_from(arguments)
    names = options.policy_names_from(arguments.policies)
    sampling = options.given(arguments, "games", "seed")
    totals = options.starting_totals_from(arguments)
    if arguments.handicap and (
        totals or arguments.stakes or arguments.exact or "games" in sampling
    ):
        raise stb.OptionError(
            "--handicap finds the starting totals for even win chances: "
            "leave out --starting-totals, --stakes, --exact and --games"
        )
    if arguments.stakes:
        if ending or sampling or arguments.rounds != 1:
            raise stb.OptionError(
                "--stakes is one round, and is always computed: "
                "leave out --rounds, --elimination, --until, --first-to, --games and --seed"
            )
        _run_stakes(arguments, rules, names, totals)
        return
    if options.given(arguments, "seats", "shut_pays"):
        raise stb.OptionError(
            "--seats and --shut-pays go with --stakes: else name a policy for each seat"
        )
    policies = options.policies_for(dict(enumerate(names or ["hard", "hard"])), rules)
    match = rules, policies.values(), arguments.rounds, ending
    odds: stb.MatchOdds
    with output.progress_bar("Working out the match") as progress:
        if arguments.handicap:
            odds = stb.handicap(*match, progress=progress, **sampling)
        else:
            odds = stb.win_chances(
                *match, progress=progress, exact=bool(arguments.exact), starting_totals=totals,
                **sampling,
            )  # fmt: skip
    if arguments.json:
        output.print_json(odds.to_dict())
    else:
        print_odds(odds, shows_totals=bool(totals or arguments.handicap))


def print_odds(odds: stb.MatchOdds, shows_totals: bool = False) -> None:
    columns = {
        "Seat": [str(seat) for seat in range(len(odds.shares))],
        "Policy": list(odds.policies),
    }
    if shows_totals:
        columns["Starting total"] = list(map(str, odds.starting_totals))
    percent = partial(_percent_within, max(odds.standard_errors))
    columns["Win chance"] = list(map(percent, odds.shares))
    if odds.is_simulated:
        columns["Standard error"] = list(map(percent, odds.standard_errors))
    ties = percent(odds.tie_chance)
    if isinstance(odds.tie_chance, Fraction):
        columns["Exactly"], ties = list(map(str, odds.shares)), f"{ties}, or {odds.tie_chance}"
    output.print_table(list(columns), zip(*columns.values(), strict=True), (0, 1))
    how = f"Simulated over {odds.games:,} games" if odds.is_simulated else "Computed, not sampled"
    print(f"\n{how}. A tie among k seats counts 1/k.\nChance of a tie for first place: {ties}.")
    if odds.note:
        print(odds.note)


def _percent_within(error: float, chance: float | Fraction) -> str:
    """With the decimals that show this standard error as 3 to 30 units of the last one."""
    if error:
        decimals = min(max(-math.floor(math.log10(100 * error / 3)), 0), _MOST_DECIMALS)
        # A chance that is neither impossible nor certain mustn't look it.
        if 0 < (share := round(100 * float(chance), decimals)) < 100:
            return f"{share:.{decimals}f}%"
    return output.percent(chance)


def _run_stakes(
    arguments: Namespace, rules: stb.Rules, names: list[str], totals: list[int] | None
) -> None:
    given = options.given(arguments, "seats", "shut_pays")
    if names and (set(names) != {"hard"} or given.setdefault("seats", len(names)) != len(names)):
        raise stb.OptionError(
            "with --stakes every seat plays its best for its own gain: give only --seats"
        )
    if totals:
        given = {"seats": len(totals), "starting_totals": totals} | given
    with output.progress_bar("Working out the round") as progress:
        stakes = stb.stakes(rules, **given, exact=bool(arguments.exact), progress=progress)
    if arguments.json:
        output.print_json(stakes.to_dict())
        return
    count = 3 if arguments.exact else 2
    rows = [(str(seat), f"{float(gain):+.4f}", str(gain)) for seat, gain in enumerate(stakes.gains)]
    output.print_table(("Seat", "Expected gain", "Exactly")[:count], [row[:count] for row in rows])
    print(f"\nIn stakes. A shut box wins at once, and each other seat pays it {stakes.shut_pays}.")
