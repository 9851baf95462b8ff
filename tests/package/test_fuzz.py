"""Whatever is parsed gives a result or a StbError."""

import json
import random
from collections import Counter

import pytest
from fuzzing import with_odd_value
from paths import DATA

import stb_core as stb

ODD_VALUES = [
    None, True, -1, 0, 1, 2, 7, 10**30, 2.5, float("inf"), float("nan"), "", "1", "none", "\ud800",
    "1-12", [], [0], [[1]], [None, {}], {}, {"roll": 1}, {"shut": []}, {"elimination": None},
]  # fmt: skip
PIECES = [*"0123456789,+-–. fb()[]{}\"'=#\n\\\x00²٣", "none", "to", "tiles", "9" * 5000]


def outcomes(parse, inputs):
    counts = Counter()
    for given in inputs:
        try:
            parse(given)
            counts["result"] += 1
        except stb.StbError as error:
            assert "\n" not in str(error), given  # noqa: PT017
            counts["refusal"] += 1
    return counts.keys()


def garbled(text, chance, count=1200):
    for _ in range(count):
        pieces = list(text)
        for _ in range(chance.randrange(3)):
            at = chance.randrange(len(pieces) + 1)
            pieces[at : at + chance.randrange(3)] = chance.choices(PIECES, k=chance.randrange(3))
        yield "".join(pieces)


def test_typed_tiles_and_rolls():
    chance, rules = random.Random(1), stb.Rules.preset("double-shutter")
    tiles = outcomes(lambda text: rules.board(stb.parse_tiles(text)), garbled("1f, 9b 3-5", chance))
    rolls = outcomes(lambda text: rules.board().moves(stb.parse_roll(text)), garbled("5+3", chance))
    assert tiles == rolls == {"result", "refusal"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["game-v1.json", "game-v1-daily.json"])
def test_saves(name):
    chance, text = random.Random(2), (DATA / name).read_text()
    odd = (json.dumps(with_odd_value(json.loads(text), ODD_VALUES, chance)) for _ in range(1200))
    assert outcomes(stb.Game.from_json, [*garbled(text, chance, 500), *odd]) == {
        "result",
        "refusal",
    }


@pytest.mark.slow
def test_rules_files(tmp_path):
    chance, path = random.Random(3), tmp_path / "rules"

    def load(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        stb.Rules.from_file(path)

    settings = stb.Rules().to_dict() | {"preset": "thai"}
    inputs = [
        *garbled((DATA / "rules.toml").read_text(), chance),
        *(json.dumps(with_odd_value(settings, ODD_VALUES, chance)) for _ in range(1200)),
        *(chance.randbytes(chance.randrange(12)) for _ in range(300)),
    ]
    assert outcomes(load, inputs) == {"result", "refusal"}


def test_settings_given_directly():
    pairs = [{name: value} for name in stb.Rules().to_dict() for value in ODD_VALUES]
    assert outcomes(lambda settings: stb.Rules(**settings), pairs) == {"result", "refusal"}
