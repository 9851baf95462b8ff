"""`createBox` against `Rules`: the same settings are taken, stored, described and refused."""

import json
import random

import pytest
from brute_force import wild_one
from hypothesis import given
from node_module import RefusedError, camel_case, needs_node, package, tiles_of
from random_rules import any_rules

import stb_core as stb

pytestmark = needs_node

VALUES = {
    "preset": ["thai", "Double Shutter", "jackpot", "arithmetic", "high_rollers", "nine"],
    "tiles": [1, 4, 7, [2, 2, 3], [1, 2, 2, 1], [5, 1], [], 0, 27, [10_000], 1.5, None],
    "rows": [1, 2, 2, 3, True],
    "scoring": ["digits", "Count", "golf", "digital", "pips", 3],
    "one_die": [*stb.OneDie, "optional", "required", "always"],
    "moves": [*stb.MoveRule, "some", {"rolls": {}}, {"roll": {}}],
    "max_tiles": [None, 1, 2, 0, 100],
    "dice": [1, 3, [6, 8], [[1, 1], [2, 2]], [[3], [3]], [{"2": 4, "5": 60}, 3], [], [[]], 11],
    "faces": [1, 4, 0, 101],
    "instant_win": [True, False, 2],
    "points": [{"1": 10}, {"2": 2}, {"1": 0}, {"40": 1}, None],
    "operations": [["sum"], ["face", "product"], ["difference"], [], ["power"]],
    "opening_tile": [None, 1, 2, 40],
    "unlucky": [[7], [3, 1, 3], [], [200], [0]],
    "lives": [1, 20, 21, -1],
    "doubles_earn_life": [True, False, 2],
    "low_total": [None, 1, 6, 45, 0],
    "tile": [9],
}
STORED = "JSON.parse(new module.Game(module.createBox(args[0]), { seed: 1 }).save())"


def check_box(written, rules):
    """The checksum of a save covers the rules and their version."""
    assert package().evaluate(STORED, written) == json.loads(stb.Game(rules, seed=1).to_json())
    box = package().evaluate("module.createBox(args[0])", written)
    name = next((name for name in stb.Rules.PRESETS if stb.Rules.preset(name) == rules), None)
    assert (box["name"], box["description"]) == (name, rules.describe())
    same = "module.createBox(args[0]) === module.createBox(args[1])"
    assert package().evaluate(same, written, box["settings"])


def test_settings_drawn_at_random_are_taken_or_refused_alike():
    luck, taken = random.Random(1), 0
    for _ in range(700):
        names = luck.sample(list(VALUES), luck.randint(1, 4))
        settings = {name: luck.choice(VALUES[name]) for name in names}
        written = {camel_case(name): value for name, value in settings.items()}
        try:
            rules = stb.Rules(**stb.Rules.from_dict(settings).to_dict())
        except stb.StbError:
            with pytest.raises(RefusedError):
                package().evaluate("module.createBox(args[0])", written)
        else:
            check_box(written, rules)
            taken += 1
    assert 100 < taken < 600


@given(any_rules(instant_win=True))
def test_what_to_dict_gives_is_taken(rules):
    check_box(rules.to_dict(), rules)


@pytest.mark.parametrize("name", stb.Rules.PRESETS)
def test_a_preset_goes_by_its_name(name):
    check_box(name, stb.Rules.preset(name))


@pytest.mark.parametrize("settings", [{}, {"tiles": [1, 1, 2, 3, 3]}, {"tiles": 3, "rows": 2}])
def test_a_move_function_gives_the_librarys_table(settings):
    odd = "(faces, tiles) => tiles.length % 2 === 1 && tiles.at(-1) <= faces.at(-1)"
    found = package().evaluate(f"module.createBox({{ ...args[0], moves: {odd} }})", settings)
    rules = stb.Rules(
        **settings, moves=lambda roll, some: len(some) % 2 == 1 and some[-1] <= roll[-1]
    )
    assert found["settings"]["moves"] == rules.to_dict()["moves"]


def test_a_table_of_moves_is_narrowed_to_a_smaller_box():
    rules, changes = stb.Rules(6, moves=wild_one), {"tiles": 4, "max_tiles": 2, "faces": 3}
    check_box(rules.to_dict() | changes, rules.replace(**changes))


def test_a_box_too_large_to_solve_can_still_be_played():
    rules = stb.Rules(24, dice=4, lives=20, doubles_earn_life=True)
    turn = stb.Game(rules, seed=5).play_turn(stb.Easy())
    made = "module.createBox(args[0])"
    found = package().evaluate(
        f"new module.Game({made}, {{ seed: 5 }}).playTurn('easy')", rules.to_dict()
    )
    assert (found["text"], found["board"]["open"]) == (str(turn), tiles_of(turn.board))
    assert package().evaluate(f"{made}.canSolve", "the-300") is False
    with pytest.raises(RefusedError, match="16,777,216 boards to solve, but the limit is 65,536"):
        package().evaluate(f"{made}.hint({{}})", "the-300")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("null", "rules must be a preset's name or an object of settings, not null"),
        ("'1-13'", 'unknown preset "1-13": choose from standard, 1-10'),
        ("'constructor'", 'unknown preset "constructor"'),
        ("{ tile: 9 }", 'unknown setting "tile"'),
        ("{ oneDie: 'never', one_die: 'never' }", "the setting oneDie is given twice"),
        ("{ tiles: '9' }", 'tiles must be a whole number from 1 to 26, not "9"'),
        ("{ tiles: 14, rows: 2 }", "the limit is 26 in all rows"),
        ("{ tiles: 13, scoring: 'digits' }", f"score, roughly, but the limit is {2**53 - 1:,}"),
        ("{ dice: [6, 6], faces: 6 }", "leave out the setting faces"),
        ("{ instantWin: 'yes' }", 'instantWin must be true or false, not "yes"'),
        ("{ lowTotal: 3 }", "lowTotal makes no sense with the one-die rule"),
        ("{ openingTile: 1, maxTiles: 1 }", "no turn could begin"),
        ("{ tiles: 26, dice: 8, faces: 20 }", "tile sets or more, but the limit is 20,000"),
        ("{ dice: 5, faces: 30, doublesEarnLife: true }", "have 5,070 sets of faces or more, but"),
        ("{ moves: () => 1 }", "for the roll [1] and the tiles [1] must be true or false, not 1"),
        ("{ moves: () => false }", "no turn could begin"),
        ("{ moves: () => null.size }", "the move function threw TypeError"),
        ("{ tiles: 20, moves: () => true }", "questions or more for the move function"),
        ("{ moves: { rolls: { 'a+b': [] } } }", 'is like "3+4", not "a+b"'),
        ("{ moves: { rolls: { '1': [[10]] } } }", "[10], among the moves of 1, is no set"),
        ("{ moves: { rolls: { '1': [[1]] } } }", "says nothing of the roll 1+1"),
    ],
)
def test_bad_settings_name_their_cause(settings, message):
    with pytest.raises(RefusedError) as refusal:
        package().evaluate(f"module.createBox({settings})")
    assert message in str(refusal.value)
