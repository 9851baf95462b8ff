"""`stb match`: each seat's win chance in a match between CPUs."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import stb_core as stb

from . import options, output

EXAMPLES = """\
stb match
stb match hard normal easy
stb match hard high-tile --rounds 5 --rules 1-12
stb match hard normal --elimination 45 --games 500"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "policies",
        nargs="*",
        metavar="POLICY",
        help=f"one for each seat (default: hard hard): {', '.join(stb.policy_names())}",
    )
    parser.add_argument("--rounds", type=options.number, default=1, metavar="N")
    options.add_ending(parser)
    parser.add_argument(
        "--games", type=options.number, default=2_000, metavar="N",
        help="how many to simulate where the chances can't be computed (default: 2000)",
    )  # fmt: skip
    parser.add_argument("--seed", type=options.number, default=0, help="of those games")
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    rules, ending = options.rules_from(arguments), options.ending_from(arguments)
    names = options.policy_names_from(arguments.policies) or ["hard", "hard"]
    policies = {name: stb.policy_named(name, rules) for name in set(names)}
    with output.progress_bar("Simulating games") as progress:
        odds = stb.win_chances(
            rules, [policies[name] for name in names], arguments.rounds, ending,
            games=arguments.games, seed=arguments.seed, progress=progress,
        )  # fmt: skip
    seats = list(zip(names, odds.shares, odds.standard_errors, strict=True))
    if arguments.json:
        output.print_json({
            "rules": rules.to_dict(),
            "rounds": None if ending else arguments.rounds,
            "elimination": arguments.elimination,
            "until": arguments.until,
            "is_simulated": odds.is_simulated,
            "games": odds.games,
            "seats": [
                {"policy": name, "share": share, "standard_error": error}
                for name, share, error in seats
            ],
        })  # fmt: skip
        return
    columns = 4 if odds.is_simulated else 3
    rows = [
        (str(seat), name, output.percent(share), output.percent(error))[:columns]
        for seat, (name, share, error) in enumerate(seats)
    ]
    output.print_table(("Seat", "Policy", "Win chance", "Standard error")[:columns], rows, (0, 1))
    how = f"Simulated over {odds.games:,} games" if odds.is_simulated else "Computed, not sampled"
    print(f"\n{how}. A tie among k seats counts 1/k.")
