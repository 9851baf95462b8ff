"""The package and exported modules, called in one node process that all tests share."""

import atexit
import dataclasses
import datetime
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from itertools import count
from pathlib import Path

import pytest

import stb_core as stb
from stb_core import versus

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs node on PATH")

_SERVER = Path(__file__).with_name("node_server.mjs")
_numbers = count()

MARGIN = 1e-11
"""How far apart the two languages' figures may be, near 0."""


class RefusedError(Exception):
    """The module threw its StbError."""

    def __init__(self, message, code, facts):
        super().__init__(message)
        self.code, self.facts = code, facts


def check_refused_alike(in_python, in_javascript):
    with pytest.raises(stb.StbError) as expected:
        in_python()
    with pytest.raises(RefusedError) as found:
        in_javascript()
    assert (found.value.code, found.value.facts) == (expected.value.code, expected.value.facts)
    return str(found.value), str(expected.value)


@cache
def _node():
    folder = tempfile.TemporaryDirectory()
    process = subprocess.Popen(
        ["node", _SERVER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    atexit.register(folder.cleanup)
    atexit.register(process.communicate)
    return process, Path(folder.name)


class Module:
    """Its attributes are the methods of a box: that of the settings, or else the module's first."""

    def __init__(self, path, settings=None):
        self._url, self._settings = path.as_uri(), settings and json.dumps(settings)

    def evaluate(self, expression, *args):
        """JavaScript may name `module`, `box`, `args`, the object `kept`, and node_steps.mjs."""
        process, _ = _node()
        request = [self._url, self._settings, expression, args]
        print(json.dumps(request), file=process.stdin, flush=True)
        answer = json.loads(process.stdout.readline())
        if "refusal" in answer:
            raise RefusedError(*answer["refusal"])
        assert "result" in answer, answer["crash"]
        return answer["result"]

    def __getattr__(self, method):
        return partial(self.evaluate, f"box.{method}(...args)")


def module_of(*rules):
    """As `stb export` writes it, with nothing solved yet."""
    path = _node()[1] / f"{next(_numbers)}.mjs"
    path.write_text(stb.export_module(rules).code, encoding="utf-8")
    return Module(path)


@lru_cache(maxsize=64)
def package(rules=None):
    return Module(Path(__file__).with_name("node_package.mjs"), rules and rules.to_dict())


# What the package gives in another form, or leaves to the caller who asked.
_PYTHON_ONLY = {
    stb.Pick: {"next_labels"},
    stb.Hint: {"board", "roll", "standings", "win_chance_if_shut"},
    versus.Hint: {"board", "roll", "standings", "win_chance_if_shut", "form", "boards", "seat"}
    | {"ended"},
    stb.Option: {"win_chance_if_stuck", "next_dice"},
    stb.Decision: {"hint"},
    stb.Review: {"rules"},
    stb.Standings: {"rivals", "score_to_beat"},
    stb.Study: {"board", "rules"},
}


@dataclasses.dataclass(frozen=True, eq=False)
class _NameOfLevel:
    level: float
    __hash__ = None

    def __eq__(self, name):
        return stb.policy_named(name).level == plain(float(self.level))


@cache
def camel_case(name):
    return re.sub(r"_(\w)", lambda match: match[1].upper(), name)


def plain(value):
    """A result as the package should give it: every field and property, with floats to 9 digits."""
    match value:
        case None | int() | str():
            return value
        case stb.Board():
            return position_of(value)
        case versus.Reopening():
            return {"reopen": tiles_of(value)}
        case stb.Move():
            return tiles_of(value)
        case stb.Elimination(total):
            return {"elimination": total}
        case stb.UntilTotal(total):
            return {"until": total}
        case stb.FirstTo(wins):
            return {"firstTo": wins}
        case stb.AtMost(score):
            return {"atMost": score}
        case stb.Cpu():
            return _NameOfLevel(value.level)
        case datetime.date():
            return value.isoformat()
        case Mapping():
            return dict(value)
        case tuple() | list():
            return list(map(plain, value))
        case float():
            return pytest.approx(float(value), rel=1e-9, abs=MARGIN)
    if not dataclasses.is_dataclass(value):
        return value
    names = {field.name for field in dataclasses.fields(value)} | properties_of(type(value))
    names -= _PYTHON_ONLY.get(type(value), set())
    return {camel_case(name): plain(getattr(value, name)) for name in names} | _own_forms(value)


@cache
def properties_of(kind):
    names = (name for name in dir(kind) if name[0] != "_")
    return {name for name in names if isinstance(getattr(kind, name), property)}


def _own_forms(value):
    match value:
        case stb.Action() | stb.Turn():
            return {"text": str(value)}
        case stb.Pick() if value.next_labels != tuple(map(str, value.next_tiles)):
            return {"nextTiles": list(value.next_labels)}
        case stb.Option():
            return {"isEstimate": value.win_chance is not None and value.win_chance.is_estimate}
        case stb.Hint():
            return {"isEstimate": any(_own_forms(one)["isEstimate"] for one in value.options)}
        case stb.TurnReview():
            return {
                "isEstimate": None if value.win_chance is None else value.win_chance.is_estimate
            }
        case stb.Decision():
            return {"kind": "decision"}
        case stb.Luck():
            return {"kind": "roll"}
        case stb.Study():
            return position_of(value.board)
    return {}


def tiles_of(tiles):
    """A board or a move, as the module names it."""
    return list(tiles.tiles if tiles.rules.rows == 1 else tiles.labels)


def choice_of(choice):
    return tiles_of(choice) if isinstance(choice, stb.Move) else choice


def position_of(board, roll=None, standings=None):
    position = {"open": tiles_of(board), "lives": board.lives}
    if roll is not None:
        position["roll"] = roll
    if standings is not None:
        position["standings"] = plain(standings)
    return position


def random_board(rules, luck):
    """One that play can name: of equal tiles, the highest are open."""
    board = luck.choice([rules.board(), *[luck.choice(_boards(rules))] * 4])
    return rules.board(tiles_of(board), board.lives)


@lru_cache(maxsize=8)
def _boards(rules):
    return list(rules.boards())


def random_roll(rules, luck, dice=None):
    """Faces in any order."""
    dice = dice or luck.choice([1, rules.dice, rules.dice])
    roll = [luck.choice(list(die)) for die in rules.dice_faces[:dice]]
    return luck.sample(roll, dice)
