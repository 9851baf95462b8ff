"""What the survey times: each feature, through each interface that has it, on some rules."""

import json
import random
import shlex
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Settings = dict[str, Any]

STANDARD: Settings = {}
TWELVE = {"tiles": 12}
DIGITS = {"tiles": 12, "scoring": "digits"}
SIXTEEN = {"tiles": 16, "dice": 3}
TWO_ROWS = {"preset": "double-shutter"}
THE_300 = {"preset": "the-300"}


@dataclass(frozen=True)
class Feature:
    """One thing that users ask for, as each interface spells it.

    Python is given `stb`, `versus` and `rules`, and JavaScript is given `stb`, `versus` and `box`.
    `game` is a finished game of ten rounds between two Normal seats, which is saved as game.json.
    """

    name: str
    large: list[Settings]
    python: str | None = None
    command: str | None = None
    engine: tuple[str, dict[str, Any]] | None = None
    package: str | None = None


def _length_in_python(kind: str, count: int) -> str:
    endings = {"elimination": "Elimination", "until": "UntilTotal", "first_to": "FirstTo"}
    return f"ending=stb.{endings[kind]}({count})" if kind in endings else f"rounds={count}"


def _match(policies: str, large: list[Settings], **length: int) -> Feature:
    ((kind, count),) = length.items()
    seats, in_python = policies.split(), _length_in_python(kind, count)
    return Feature(
        f"match of {policies}, {kind} {count}",
        large,
        f"stb.win_chances(rules, map(stb.policy_named, {seats}), {in_python}).shares",
        f"match {policies} --{kind.replace('_', '-')} {count}",
        ("win_chances", {"policies": seats, kind: count}),
    )


def _first_decision(seats: int, large: list[Settings], **length: int) -> Feature:
    ((kind, count),) = length.items()
    name, left = ("rounds_left", count - 1) if kind == "rounds" else (kind, count)
    in_node = f"{kind.replace('_to', 'To')}: {count}"
    in_node = in_node if kind == "rounds" else f"ending: {{ {in_node} }}"
    in_python = _length_in_python(kind, count)
    return Feature(
        f"Hard's first turn, {seats} seats, {kind} {count}",
        large,
        f"stb.Game(rules, {seats}, {in_python}, seed=1).play_turn(stb.Hard()).score",
        f"hint --totals {','.join('0' * seats)} --seat 0 --{name.replace('_', '-')} {left}",
        ("hint", {"standings": {"totals": [0] * seats, "seat": 0, name: left}}),
        f"new stb.Game(box, {{ players: {seats}, {in_node}, seed: 1 }}).playTurn('hard').score",
    )


def _solved_head_to_head(form: str, large: list[Settings]) -> Feature:
    return Feature(
        f"{form}, solved",
        large,
        f"versus.solve(versus.form_named({form!r}, rules)).value()",
        f"versus {form}",
        ("solve_versus", {"form": form}),
        f"versus.solve(versus.{form}(box)).value()",
    )


def _head_to_head_odds(form: str, policies: str, large: list[Settings]) -> Feature:
    seats = policies.split()
    return Feature(
        f"{form} of {policies}",
        large,
        f"versus.win_chances(versus.form_named({form!r}, rules), map(stb.policy_named, {seats}))",
        f"versus {form} {policies}",
        ("versus_odds", {"form": form, "policies": seats}),
    )


_ROLLS = [12, 11, 10, 9, 8, 7, 6, 5, 5, 5]
FEATURES = [
    Feature("a first game", [], "first_game.play(4)[0].totals"),
    Feature(
        "odds",
        [TWELVE, THE_300, THE_300 | {"scoring": "digits"}],
        "stb.evaluate(rules, stb.solve(rules)).mean",
        "odds",
        ("odds", {}),
    ),
    Feature(
        "odds as fractions",
        [SIXTEEN],
        "stb.solve(rules, exact=True).value()",
        "odds --exact",
        ("odds", {"exact": True}),
    ),
    Feature(
        "statistics of a turn",
        [SIXTEEN],
        "stb.turn_statistics(rules, stb.Normal()).mean_rolls",
        "odds --policy normal --details",
        ("odds", {"policy": "normal", "details": True}),
    ),
    Feature(
        "hint",
        [TWO_ROWS, THE_300],
        "stb.hint(rules.board()).reason",
        "hint",
        ("hint", {}),
        "box.hint({}).best",
    ),
    Feature(
        "simulation",
        [THE_300],
        "stb.simulate(rules, stb.Normal(), 100_000, seed=1).mean",
        "simulate normal --turns 100000 --seed 1",
    ),
    Feature(
        "mistakes",
        [{"tiles": 12, "faces": 60, "moves": "faces"}, TWO_ROWS],
        "len(stb.mistakes(rules, stb.HighTile()))",
        "mistakes high-tile",
    ),
    Feature("cheat sheet", [TWELVE], "stb.cheat_sheet(rules).loss", "cheat-sheet"),
    Feature(
        "comparison",
        [TWELVE, SIXTEEN],
        "len(stb.compare(rules.grid(lives=[0, 1], unlucky=[[], [7]])))",
        "compare --vary lives=0,1 unlucky=none,7",
    ),
    _first_decision(2, [DIGITS, TWO_ROWS], rounds=5),
    _first_decision(4, [DIGITS, TWO_ROWS], rounds=1),
    _first_decision(2, [TWELVE], until=100),
    _first_decision(4, [TWELVE], first_to=3),
    _match("hard normal", [DIGITS, TWO_ROWS], rounds=3),
    _match("hard hard", [TWELVE], until=100),
    _match("hard hard", [TWELVE], first_to=3),
    _match("hard hard hard hard", [TWELVE], elimination=45),
    Feature(
        "stakes", [DIGITS], "stb.stakes(rules, 3).gains", "match --stakes --seats 3",
        ("stakes", {"seats": 3}),
    ),
    Feature(
        "handicap",
        [DIGITS],
        "stb.handicap(rules, [stb.Hard(), stb.Normal(), stb.Easy()]).starting_totals",
        "match hard normal easy --handicap",
        ("handicap", {"policies": ["hard", "normal", "easy"]}),
    ),
    Feature(
        "a fair CPU",
        [{"scoring": "digits"}],
        "stb.cpu_for(rules, stb.Hard(), 0.4, rounds=3)",
        engine=("cpu_for", {"rival": "hard", "win_chance": 0.4, "rounds": 3}),
    ),
    Feature(
        "a level's first turn",
        [TWO_ROWS],
        "stb.Game(rules, 2, seed=1).play_turn(stb.Cpu(5)).score",
        "odds --policy level:5",
        ("level_of", {"policy": "normal"}),
        "new stb.Game(box, { players: 2, seed: 1 }).playTurn('level:5').score",
    ),
    Feature(
        "review",
        [DIGITS, TWO_ROWS],
        "stb.review(game).luck",
        "review game.json",
        ("review", {"save": None}),
        "game.review().turns.length",
    ),
    Feature(
        "rating",
        [DIGITS, TWO_ROWS],
        "stb.rate([game]).level",
        "rate game.json",
        ("rate", {"saves": None}),
        "stb.rate(game, 0).level",
    ),
    Feature(
        "1,000 turns, saved and loaded",
        [THE_300],
        "[(long := stb.Game(rules, 2, 500, seed=1)), [long.play_turn(stb.Normal())"
        " for _ in range(1000)]] and stb.Game.from_json(long.to_json()).totals",
        package="((long) => { while (!long.isOver) long.playTurn('normal');"
        " return stb.Game.load(long.save()).totals; })"
        "(new stb.Game(box, { players: 2, rounds: 500, seed: 1 }))",
    ),
    _solved_head_to_head("race", [{"tiles": 10}, TWELVE]),
    _solved_head_to_head("freeze", [{"tiles": 10}, DIGITS]),
    _solved_head_to_head("shared", [SIXTEEN]),
    _solved_head_to_head("canoga", [{"tiles": 11, "max_tiles": 4}]),
    _head_to_head_odds("race", "hard normal", [TWELVE]),
    _head_to_head_odds("canoga", "hard normal", [{"max_tiles": 4}, {"tiles": 11, "max_tiles": 4}]),
    _head_to_head_odds("freeze", "hard hard hard hard", [{"tiles": 10}]),
    _head_to_head_odds("freeze", "hard easy level:5", [DIGITS]),
    _head_to_head_odds("race", "hard easy level:5", [TWELVE]),
    Feature(
        "a study's solution",
        [TWELVE],
        f"stb.solve_study(stb.Study(rules.board(), {_ROLLS})).solutions",
        f"study solve --rolls {','.join(map(str, _ROLLS))}",
        ("solve_study", {"rolls": _ROLLS}),
        f"box.solveStudy({{ rolls: {_ROLLS} }}).solutions",
    ),
    Feature(
        "a new study",
        [TWELVE],
        "stb.generate_study(rules, trials=1, seed=1).rolls",
        "study generate --trials 1 --seed 1",
        ("generate_study", {"trials": 1, "seed": 1}),
    ),
    Feature("foresight", [TWELVE], "stb.foresight(rules).with_foresight"),
    Feature("strategy export", [TWO_ROWS], "len(stb.export_strategy(rules))", "export"),
    Feature("module export", [TWO_ROWS], command="export --module"),
]  # fmt: skip


def random_settings(draw: random.Random) -> Settings:
    """Rules that no one has tuned for."""
    settings = {
        "tiles": draw.randint(5, 13),
        "faces": draw.choice([4, 6, 6, 8, 10, 20]),
        "scoring": draw.choice(["sum", "sum", "count", "digits"]),
        "one_die": draw.choice(["never", "optional", "required"]),
    }
    twists = [{}, {"dice": 3}, {"moves": "faces"}, {"max_tiles": 2}, {"lives": 1}, {"unlucky": 7}]
    return settings | draw.choice(twists)


@dataclass(frozen=True)
class Job:
    """One process to time."""

    feature: str
    interface: str
    settings: Settings
    words: list[str]
    given: str = ""

    def __str__(self) -> str:
        return (
            f"{self.feature} | {self.interface} | {' '.join(_flags(self.settings)) or 'standard'}"
        )


def jobs_of(
    feature: Feature, rules: Any, settings: Settings, save: str, root: Path
) -> Iterator[Job]:
    """`root` is the checkout whose package is timed, and `save` is what game.json holds."""
    python, plain = [sys.executable], rules.to_dict()
    reads_save = "game.json" in (feature.command or "")
    if feature.python:
        lines = [
            "import stb_core as stb",
            "from stb_core import versus" * ("versus." in feature.python),
            "import first_game" * ("first_game." in feature.python),
            f"rules = stb.Rules.from_dict({plain})",
            "game = stb.Game.from_json(open('game.json').read())" * reads_save,
            f"print({feature.python})",
        ]
        yield Job(feature.name, "Python", settings, [*python, "-c", "\n".join(lines)])
    if feature.command:
        words = shlex.split(feature.command) + ([] if reads_save else _flags(settings))
        if words[0] == "compare":  # It takes its presets by position.
            words = [word for word in words if word != "--rules"]
        yield Job(feature.name, "command", settings, [*python, "-m", "stb_core", *words])
    if feature.engine:
        method, params = feature.engine
        filled = {"save": save, "saves": [save]}
        params = {key: filled[key] for key in params} if reads_save else params | {"rules": plain}
        request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        yield Job(feature.name, "engine", settings, [*python, "-m", "stb_core", "engine"], request)
    if feature.package:
        package = json.loads((root / "js" / "package.json").read_text())["exports"]
        lines = [
            f"import * as {name} from {(root / 'js' / package[entry]['default']).as_uri()!r};"
            for name, entry in [("stb", "."), ("versus", "./versus")]
            if entry in package and (name == "stb" or "versus." in feature.package)
        ]
        lines += [
            f"const box = stb.createBox({json.dumps(plain)});",
            f"const game = stb.Game.load({json.dumps(save)});" * reads_save,
            f"console.log({feature.package});",
        ]
        words = ["node", "--input-type=module"]
        yield Job(feature.name, "package", settings, words, "\n".join(lines))


def _flags(settings: Settings) -> list[str]:
    names = {name: "rules" if name == "preset" else name.replace("_", "-") for name in settings}
    return [word for name, value in settings.items() for word in (f"--{names[name]}", str(value))]
