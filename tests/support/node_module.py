"""Exported modules, called in one node process that all tests share."""

import atexit
import json
import shutil
import subprocess
import tempfile
from functools import cache, lru_cache, partial
from itertools import count
from pathlib import Path

import pytest

import stb_core as stb

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs node on PATH")

_SERVER = """
import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin })) {
  const [url, expression, args] = JSON.parse(line);
  const module = await import(url);
  let answer;
  try {
    const run = new Function("module", "box", "args", `return ${expression}`);
    answer = { result: run(module, module.default, args) ?? null };
  } catch (error) {
    answer = error instanceof module.StbError ? { refusal: error.message } : { crash: error.stack };
  }
  console.log(JSON.stringify(answer));
}
"""
_numbers = count()


class RefusedError(Exception):
    """The module threw its StbError."""


@cache
def _node():
    folder = tempfile.TemporaryDirectory()
    process = subprocess.Popen(
        ["node", "--input-type=module", "-e", _SERVER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    atexit.register(folder.cleanup)
    atexit.register(process.communicate)
    return process, Path(folder.name)


class Module:
    """Its attributes are the methods of the first box."""

    def __init__(self, path):
        self._url = path.as_uri()

    def evaluate(self, expression, *args):
        """The value of JavaScript that may name `module`, `box` and `args`."""
        process, _ = _node()
        print(json.dumps([self._url, expression, args]), file=process.stdin, flush=True)
        answer = json.loads(process.stdout.readline())
        if "refusal" in answer:
            raise RefusedError(answer["refusal"])
        assert "result" in answer, answer["crash"]
        return answer["result"]

    def __getattr__(self, method):
        return partial(self.evaluate, f"box.{method}(...args)")


@lru_cache(maxsize=256)
def module_of(*rules):
    path = _node()[1] / f"{next(_numbers)}.mjs"
    path.write_text(stb.export_module(rules).code, encoding="utf-8")
    return Module(path)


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
        ending, kind = standings.ending, {stb.Elimination: "elimination", stb.UntilTotal: "until"}
        position["standings"] = {
            "totals": list(standings.totals),
            "seat": standings.seat,
            "roundsLeft": standings.rounds_left,
            "ending": ending and {kind[type(ending)]: ending.total},
            "out": list(standings.out),
            "justOut": list(standings.just_out),
        }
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
