import datetime
import json
import re

import pytest
from brute_force import BruteForce
from hypothesis import given, settings
from paths import DATA, PROJECT
from random_rules import any_rules

import stb_core as stb

DICE_PAGE = (PROJECT / "docs" / "formats.md").read_text(encoding="utf-8")


def draw(*words):
    """The generator, as the manual specifies it."""
    state = 0
    for word in words:
        state = (state + word + 0x9E3779B97F4A7C15) % 2**64
        state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        state = (state ^ state >> 27) * 0x94D049BB133111EB % 2**64
        state ^= state >> 31
    return state


def game_roll(game, round_, seat, number):
    """A roll as a Game throws it, once the earlier turns and rolls are played."""
    while (game.round, game.seat) != (round_, seat):
        game.play_turn(stb.HighTile())
    for tile in range(2, number + 2):
        game.enter_roll((tile - tile // 2, tile // 2))
        game.shut([tile])
    return list(game.roll())


def table_under(heading):
    """The rows of a table in docs/formats.md, without its header."""
    section = DICE_PAGE.split(f"### {heading}\n")[1].split("\n#")[0]
    rows = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("|")]
    assert len(rows) > 4
    return rows[2:]


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def assert_boards_follow_the_rules(rules, most_open=99):
    vectors = json.loads(json.dumps(stb.conformance_vectors(rules)))
    assert stb.Rules.from_dict(vectors["rules"]) == rules
    naive = BruteForce(rules)
    for case in vectors["boards"]:
        mask = case["mask"]
        if mask.bit_count() > most_open:  # The brute force tries every set of the open tiles.
            continue
        assert naive.is_possible(mask)
        assert numbers(" ".join(case["open"])) == naive.tiles(mask)
        assert int(case["score"]) == naive.score(mask)
        assert tuple(case["dice_options"]) == naive.dice_options(mask)
        assert case["moves"] == [naive.moves(mask, tuple(roll)) for roll in vectors["rolls"]]
        assert ("lives" in case) == (vectors["version"] == 2)
        if "lives" in case:
            assert case["lives"] in naive.all_lives(mask)
            left = [
                naive.lives_after(case["lives"], roll) - (not moves)
                for roll, moves in zip(vectors["rolls"], case["moves"], strict=True)
            ]
            assert case["lives_after"] == [n if n >= 0 and mask else None for n in left]
    return vectors


@pytest.mark.slow
@settings(max_examples=30)
@given(any_rules())
def test_a_small_box_has_every_board(rules):
    boards = assert_boards_follow_the_rules(rules)["boards"]
    naive = BruteForce(rules)
    expected = [(mask, lives) for mask in naive.boards() for lives in naive.all_lives(mask)]
    assert [(board["mask"], board.get("lives", 0)) for board in boards] == expected


@pytest.mark.slow
def test_a_sample_has_every_number_of_lives():
    rules = stb.Rules(9, lives=1, doubles_earn_life=True)
    boards = assert_boards_follow_the_rules(rules, most_open=5)["boards"]
    assert len({(board["mask"], board["lives"]) for board in boards}) == 512
    assert {board["lives"] for board in boards} >= set(range(9))


def test_uneven_seeded_dice_follow_from_their_weights_and_are_a_games():
    rules = stb.Rules(dice=[{1: 5, 4: 2}, 8])
    cases = [case for case in stb.conformance_vectors(rules)["seeded_dice"] if "weights" in case]
    assert {case["dice"] for case in cases} == {1, 2}
    for case in cases:
        where = case["seed"], 0, case["round"], case["seat"], case["number"]
        dice = [[face for face, weight in die for _ in range(weight)] for die in case["weights"]]
        assert case["roll"] == [die[draw(*where, i) % len(die)] for i, die in enumerate(dice)]
        if where[1:] == (0, 0, 0, 0) and case["dice"] == 2:
            assert list(stb.Game(rules, seed=case["seed"]).roll()) == case["roll"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["1-12", "double-shutter", "the-300"])
def test_a_large_box_has_a_varied_sample(name):
    rules = stb.Rules.preset(name)
    boards = assert_boards_follow_the_rules(rules, most_open=6)["boards"]
    assert sum(board["mask"].bit_count() <= 6 for board in boards) > 100
    assert len({board["mask"] for board in boards}) == len(boards) == 512
    assert (boards[0]["mask"], boards[-1]["mask"]) == (0, rules.board().mask)
    assert 5 < sum(len(board["dice_options"]) > 1 for board in boards) < 400


@pytest.mark.slow
def test_rules_with_thousands_of_rolls_get_fewer_boards():
    vectors = stb.conformance_vectors(stb.Rules(26, moves="thai", faces=100))
    assert len(vectors["rolls"]) == 5_150
    assert 20 < len(vectors["boards"]) < 100


def test_long_scores_are_strings():
    last = stb.conformance_vectors(stb.Rules(13, scoring="digits"))["boards"][-1]
    assert last["score"] == "12345678910111213"


def test_the_seeded_dice_are_a_games():
    cases = stb.conformance_vectors(stb.Rules())["seeded_dice"]
    reachable = [case for case in cases if case["dice"] == 2 and case["round"] < 2]
    assert len(reachable) > 20
    for case in reachable:
        game = stb.Game(stb.Rules(), players=2, rounds=2, seed=case["seed"])
        assert game_roll(game, case["round"], case["seat"], case["number"]) == case["roll"]


def test_the_daily_dice_are_every_seats():
    for case in stb.conformance_vectors(stb.Rules())["daily_dice"]:
        for number, roll in enumerate(case["rolls"]):
            game = stb.Game.daily(datetime.date.fromisoformat(case["date"]), players=2, rounds=2)
            assert game.seed == case["seed"]
            assert game_roll(game, case["round"], number % 2, number) == roll


def test_the_format_and_the_dice_are_pinned():
    pinned = json.loads((DATA / "conformance-vectors.json").read_text())
    assert stb.conformance_vectors(stb.Rules(4, faces=3)) == pinned
    pinned = json.loads((DATA / "conformance-vectors-v2.json").read_text())
    rules = stb.Rules(3, dice=[2, [1, 1, 2]], doubles_earn_life=True)
    assert stb.conformance_vectors(rules) == pinned


def test_only_rules_are_taken():
    with pytest.raises(stb.RulesError, match="expected Rules"):
        stb.conformance_vectors("standard")


def test_the_manuals_draws():
    cases = stb.conformance_vectors(stb.Rules(1))["draws"]
    given = {tuple(case["words"]): int(case["draw"]) for case in cases}
    for words, drawn in table_under("Draws"):
        assert [given[tuple(numbers(words))]] == [draw(*numbers(words))] == numbers(drawn)


def test_the_manuals_seeded_rolls():
    for *where, roll in table_under("Seeded rolls"):
        seed, round_, seat, number, dice, faces = numbers(" ".join(where))
        game = stb.Game(stb.Rules(dice=dice, faces=faces), seat + 1, round_ + 1, seed)
        assert game_roll(game, round_, seat, number) == numbers(roll)


def test_the_manuals_daily_rolls():
    for day, seed, *rolls in table_under("Daily rolls"):
        for number, roll in enumerate(rolls):
            game = stb.Game.daily(datetime.date(*numbers(day)))
            assert (game.seed, game_roll(game, 0, 0, number)) == (int(seed), numbers(roll))
