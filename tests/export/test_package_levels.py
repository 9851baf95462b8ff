"""The package's levels and ratings against the library's."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from node_module import RefusedError, needs_node, package, plain
from random_rules import any_rules

import stb_core as stb
from stb_core import versus

pytestmark = needs_node

RATE = "module.rate(args[0].map((text) => module.Game.load(text)), ...args.slice(1))"


def played(rules, level, players=("Ann",), rounds=3, seed=1):
    game = stb.Game(rules, players, rounds=rounds, seed=seed)
    while not game.is_over:
        game.play_turn(stb.Cpu(level))
    return game


def check_seeded_game(game, level):
    finished = stb.Game.from_json(game.to_json())
    game.restart()
    found = package().evaluate(
        "playedOut(module.Game.load(args[0]), args[1]).save()", game.to_json(), f"level:{level}"
    )
    assert stb.Game.from_json(found).to_json() == finished.to_json()


@pytest.mark.parametrize("level", [0, 0.01, 4.5, 9.99, 10])
@pytest.mark.parametrize("name", ["standard", "thai", "high-rollers"])
def test_a_level_plays_the_librarys_seeded_games(name, level):
    check_seeded_game(played(stb.Rules.preset(name), level, rounds=40), level)


@pytest.mark.slow
@settings(max_examples=40)
@given(any_rules(6), st.floats(0, 10), st.integers(0, 2**32))
def test_levels_and_ratings_under_random_rules(rules, level, seed):
    game = played(rules, level, rounds=8, seed=seed)
    assert package().evaluate(RATE, [game.to_json()]) == plain(stb.rate(game))
    check_seeded_game(game, level)


@pytest.mark.parametrize("player", ["Zoe\u0308 ", 1])
def test_a_rating_spans_rules_and_passes_over_other_players(player):
    games = [
        played(stb.Rules(), 3, ["Ann", "Zoë"]),
        played(stb.Rules(6, lives=1), 5, ["Zoë", "Ann"]),
        played(stb.Rules(1, dice=1), 5, ["Bo", "Zoë"]),
        played(stb.Rules(), 1, ["Cy"]),
    ]
    games.insert(0, stb.Game.from_json(games[0].to_json()))
    games[0].undo()
    found = package().evaluate(RATE, [game.to_json() for game in games], player, {"costliest": 9})
    assert found == plain(stb.rate(games, player, costliest=9))
    assert (found["turns"], len(found["costliest"])) == (6, 9)


@settings(max_examples=20)
@given(any_rules(6), st.integers(0, 2**32))
def test_a_rating_counts_giving_up(rules, seed):
    game = stb.Game(rules, rounds=6, seed=seed)
    while not game.is_over:
        if len(game.actions) % 5 == seed % 5:
            game.give_up()
        else:
            game.step(stb.Cpu(5))
    assert package().evaluate(RATE, [game.to_json()]) == plain(stb.rate(game))


def test_a_rating_passes_over_head_to_head_games():
    games = [versus.Game(versus.Race(), seed=1), played(stb.Rules(), 3)]
    saves = [game.to_json() for game in games]
    assert package().evaluate("module.rate(args.map(module.load))", *saves) == plain(
        stb.rate(games)
    )


def test_a_rating_forgives_the_hints_against_known_rivals():
    game = played(stb.Rules(6, scoring="digits"), 3, ["Ann", "Bo"], rounds=2)
    found = package().evaluate(RATE, [game.to_json()], 0, {"rivals": {1: "easy"}})
    assert found == plain(stb.rate(game, rivals={1: stb.Easy()}))
    assert found["level"] != pytest.approx(stb.rate(game).level)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("module.rate([])", "give at least one game"),
        ("module.rate('{}')", 'expected a Game, such as Game.load(text), not "{}"'),
        ("module.rate(new module.Game(box))", "seat 0 has no finished turn"),
        ("module.rate(new module.Game(box), 'Bo')", 'no game has a player "Bo"'),
        ("module.rate(new module.Game(box), -1)", "seat must be a whole number"),
        ("module.rate(new module.Game(box, { players: ['A', 'A'] }), 'A')", "seats 0 and 1 are"),
        ("module.rate([], 0, { top: 1 })", 'unknown field "top"'),
        ("module.createBox('the-300').choose('level:5', { roll: 9 })", "too large for levels"),
    ],
)
def test_a_refusal_names_its_cause(call, message):
    with pytest.raises(RefusedError) as refusal:
        package().evaluate(call)
    assert message in str(refusal.value)
