"""A server's loop: a turn of `Game` with Normal, and loading a long save.

Usage: python benchmarks/game_loop.py COMMIT, beside which each is timed.
"""

import sys

from measuring import Ratios, beside_commit

_TURNS = 200
_PLAYED = f"""(lambda game: [game.play_turn(stb.Normal()).score for _ in range({_TURNS})] and game)(
    stb.Game(stb.Rules(), players=2, rounds={_TURNS // 2}, seed=1))""".replace("\n", "")
JOBS = {
    f"{_TURNS} turns of a `Game` with Normal": ("None", f"{_PLAYED}.totals[0]"),
    "Loading the save of those": (f"{_PLAYED}.to_json()", "stb.Game.from_json(rules).totals[0]"),
}

if __name__ == "__main__":
    table = Ratios()
    table.start(shows_targets=True)
    for name, (given, job) in JOBS.items():
        table.faster(name, *beside_commit(sys.argv[1], given, job, 15, 3), 2.5)
