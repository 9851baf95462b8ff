"""Times every feature through each interface, and lists the slowest first, with peak memory.

Each job is a whole new process with numba's cache full, so its time is what a user waits.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from measuring import (
    PROJECT,
    checkout_of,
    duration,
    environment_for,
    processor,
    run,
    scratch_folder,
)
from survey_jobs import FEATURES, STANDARD, Feature, Job, Settings, jobs_of, random_settings

import stb_core as stb

_REFUSAL = re.compile(r'stb: error|stb_core\.\w+Error|"code":-32602|StbError')


class Outcome(NamedTuple):
    seconds: float
    megabytes: float
    printed: str
    note: str


def measured(job: Job, root: Path, patience: float) -> Outcome:
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as output:
        print(job.given, file=given)
        given.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            job.words,
            stdin=given,
            stdout=output,
            stderr=output,
            cwd=scratch_folder(),
            env=environment_for(root),
        )
        (alarm := threading.Timer(patience, process.kill)).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        alarm.cancel()
        output.seek(0)
        printed = output.read(100_000)
    note = ""
    if status != 0 or '"error":{' in printed:
        note = "refused" if _REFUSAL.search(printed) else "FAILED"
    return Outcome(
        seconds, usage.ru_maxrss / 1000, printed, "STOPPED" if seconds > patience else note
    )


def inputs_of(feature: Feature, asked: argparse.Namespace) -> Iterator[Settings]:
    if not feature.large:  # It has no rules to vary.
        yield STANDARD
        return
    if asked.presets:
        yield from ({"preset": name} for name in stb.Rules.PRESETS)
    else:
        yield from [STANDARD, *feature.large]
    draw = random.Random(f"{asked.seed} {feature.name}")
    yield from (random_settings(draw) for _ in range(asked.random))


def saved_game(rules: stb.Rules) -> str:
    game = stb.Game(rules, players=2, rounds=10, seed=1)
    while not game.is_over:
        game.play_turn(stb.Normal())
    (scratch_folder() / "game.json").write_text(game.to_json())
    return game.to_json()


def rows(asked: argparse.Namespace, roots: list[Path]) -> Iterator[tuple[float, str]]:
    for feature in FEATURES:
        for settings in inputs_of(feature, asked):
            rules = stb.Rules.from_dict(settings)
            save = saved_game(rules) if "game.json" in (feature.command or "") else ""
            for jobs in zip(
                *(jobs_of(feature, rules, settings, save, root) for root in roots), strict=True
            ):
                if not re.search(asked.only, str(jobs[0])):
                    continue
                turns = [
                    [
                        measured(job, root, asked.patience)
                        for job, root in zip(jobs, roots, strict=True)
                    ]
                    for _ in range(asked.repeats)
                ]
                ours, *others = map(min, zip(*turns, strict=True))
                cells = [jobs[0], duration(ours.seconds), f"{ours.megabytes:.0f} MB", ours.note]
                for theirs in others:
                    ratio = theirs.note or f"{theirs.seconds / ours.seconds:.2f}"
                    is_same = theirs.printed == ours.printed
                    cells += [duration(theirs.seconds), ratio, "same" if is_same else "differs"]
                row = f"| {' | '.join(map(str, cells))} |"
                print(row, ours.printed[-300:] * (ours.note == "FAILED"), file=sys.stderr)
                yield ours.seconds, row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows to run")
    parser.add_argument("--presets", action="store_true", help="every preset, for small and large")
    parser.add_argument("--random", type=int, default=1, help="random rule sets for each feature")
    parser.add_argument("--seed", type=int, default=0, help="of the random rule sets")
    parser.add_argument("--repeats", type=int, default=1, help="runs of a job; the best counts")
    parser.add_argument(
        "--patience", type=float, default=120, help="seconds until a job is stopped"
    )
    parser.add_argument("--against", metavar="COMMIT", help="time this commit too, turn about")
    asked = parser.parse_args()

    roots = [PROJECT] + ([checkout_of(asked.against)] if asked.against else [])
    for root in roots:
        run(sys.executable, "-m", "compileall", "-q", root / "src")  # As pip does when it installs.
        run(sys.executable, "-c", "import stb_core; stb_core.warm_up()", env=environment_for(root))
    found = sorted(rows(asked, roots), reverse=True)

    headings = ["Feature", "Interface", "Rules", "Time", "Peak memory", "Note"]
    headings += [asked.against, "Times as fast", "Output"] if asked.against else []
    print(f"{processor()}\n\n| {' | '.join(headings)} |\n|{' --- |' * len(headings)}")
    print(*(row for _, row in found), sep="\n")


if __name__ == "__main__":
    main()
