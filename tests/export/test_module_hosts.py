"""The JavaScript module in QuickJS, which game engines embed, and which has no web APIs."""

import json

import pytest

import stb_core as stb

quickjs = pytest.importorskip("quickjs")


def evaluate(expression, before=""):
    context = quickjs.Context()
    context.eval(before)
    code = stb.export_module(stb.Rules()).code
    context.module(f"{code}\nglobalThis.answer = JSON.stringify({expression});")
    return json.loads(context.eval("answer"))


@pytest.mark.parametrize("quirk", ["", "BigInt.asUintN = BigInt.asIntN"], ids=["plain", "signed"])
def test_seeded_dice_are_the_librarys(quirk):
    rolls = evaluate("[...Array(50).keys()].map((seed) => boxes[0].roll({ seed }))", quirk)
    assert rolls[42] == [3, 1]
    assert rolls == [list(stb.Game(stb.Rules(), seed=seed).roll()) for seed in range(50)]


def test_fresh_seeds_need_no_crypto():
    kind, seeds = evaluate("[typeof crypto, Array.from({ length: 9 }, freshSeed)]")
    assert kind == "undefined"
    assert len(set(seeds)) == 9
    assert all(isinstance(seed, int) and 0 <= seed < 2**53 for seed in seeds)


def test_hard_plays_a_match():
    position = "{ open: [1, 3, 6, 8], roll: 9, standings: { totals: [12, 0], seat: 1 } }"
    board, standings = stb.Rules().board([1, 3, 6, 8]), stb.Standings((12, 0), 1)
    best = stb.Hard().choose_move(board, 9, standings)
    assert evaluate(f"boxes[0].choose('hard', {position})") == list(best.tiles)
