"""What levels cost: a first decision, `cpu_for`, and a random policy of a user's.

Give a commit to set that last one beside it.
"""

import os
import sys
from functools import partial

from measuring import Ratios, beside_commit, best_of, run

RULE_SETS = [
    "stb.Rules()",
    "stb.Rules(scoring='count')",
    "stb.Rules(12, scoring='digits')",
    "stb.Rules(lives=1, doubles_earn_life=True)",
    "stb.Rules.preset('double-shutter')",
]
_FIRST = """
import time, stb_core as stb
{warm}
rules, start = {rules}, time.process_time()
{job}
print(time.process_time() - start)
"""
_USERS_POLICY = """stb.evaluate(rules, type("Even", (), dict(
    choose_dice=print, choose_move=print,
    dice_probabilities=lambda _, board, standings: dict.fromkeys(board.dice_options, 1 / 2),
    move_probabilities=lambda _, board, roll, standings:
        dict.fromkeys(moves := board.moves(roll), 1 / len(moves)),
))()).mean"""


def first(rules: str, job: str, backend: str) -> float:
    """In a fresh process, which has done the same job under other rules."""
    code = _FIRST.format(warm=f"rules = stb.Rules(8)\n{job}", rules=rules, job=job)
    return float(run(sys.executable, "-c", code, env=os.environ | {"STB_BACKEND": backend}))


def decision(policy: str) -> str:
    return f"stb.{policy}.choose_move(rules.board(), (3, 5), stb.Standings((0, 0), 0, 4))"


if __name__ == "__main__":
    table = Ratios()
    table.start(shows_targets=True)
    for rules in RULE_SETS:
        timers = (partial(first, rules, decision(one), "numpy") for one in ("Cpu(5)", "Hard()"))
        table.within(f"first decision, beside Hard's: `{rules}`", *best_of(2, *timers), 1)
    for rival, rounds in [("Normal()", 3), ("Hard()", 3), ("Hard()", 10)]:
        job = f"stb.cpu_for(rules, stb.{rival}, 0.45, rounds={rounds})"
        table.within(f"`{job}`, beside a second", first("stb.Rules()", job, "numpy"), 1, 1)
    for commit in sys.argv[1:]:
        times = beside_commit(commit, "stb.Rules()", _USERS_POLICY, 3, 2)
        table.faster("`evaluate` of a user's random policy", *times, 2)
