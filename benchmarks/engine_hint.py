"""A warm hint through `stb engine`, against the same call in Python.

The engine's time is the whole round trip over its pipes, from the request's line to the answer's.
"""

import json
import subprocess
import sys
from functools import partial

from measuring import best_of, duration, timer

import stb_core as stb

TARGET = 3
CALLS = 20
THREE_SEATS = {"totals": [12, 0, 9], "seat": 1, "rounds_left": 2}
CASES = {
    "four tiles": {"open": [1, 3, 6, 8], "roll": [4, 5]},
    "four tiles, three seats": {"open": [1, 3, 6, 8], "roll": [4, 5], "standings": THREE_SEATS},
    "the full board": {"roll": [6, 6]},
    "the dice": {"open": [1, 2, 4, 5]},
}


def in_python(rules, params):
    standings = stb.Standings(**params["standings"]) if "standings" in params else None
    hint = stb.hint(rules.board(params.get("open")), params.get("roll"), standings=standings)
    assert hint.reason  # The engine sends it, and Python finds it only when asked.
    return hint


def in_engine(engine, line):
    engine.stdin.write(line)
    engine.stdin.flush()
    return engine.stdout.readline()


def mean_timer(call):
    """The mean of many calls, which unlike their best includes the waits on the pipes."""
    batch = timer(lambda: [call() for _ in range(CALLS)])
    return lambda: batch() / CALLS


def main():
    command = [sys.executable, "-m", "stb_core", "engine"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        print(f"{'Hint':26}{'Python':>10}{'Engine':>10}  Ratio")
        for name, params in CASES.items():
            request = {"jsonrpc": "2.0", "id": 1, "method": "hint", "params": params}
            here = partial(in_python, stb.Rules(), params)
            there = partial(in_engine, engine, f"{json.dumps(request)}\n".encode())
            assert json.loads(there())["result"]["best"] == here().to_dict()["best"]
            python, piped = best_of(200, mean_timer(here), mean_timer(there))
            print(f"{name:26}{duration(python):>10}{duration(piped):>10}  {piped / python:.2f}")
            if piped > TARGET * python:
                print(f"MISSED the target of {TARGET}: {name}", file=sys.stderr)


if __name__ == "__main__":
    main()
