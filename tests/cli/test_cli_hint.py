import json

import pytest
from cli_results import assert_refused, document, words


@pytest.mark.parametrize("typed", [["1,2,4,5"], ["1 2 4 5"], ["1", "2", "4", "5"], ["1–2,", "4-5"]])
def test_hint_ranks_the_dice(cli, typed):
    assert "2 dice 3.070 22.54% 1 die 4.793 19.59%" in words(cli("hint", "--open", *typed))


@pytest.mark.parametrize("roll", ["5+3", "5,3", "8"])
def test_hint_ranks_the_moves(cli, roll):
    found = document(cli("hint", "--open", "1-9", "--roll", roll, "--goal", "SHUT", "--json"))
    assert (found["best"]["tiles"], len(found["options"])) == ([8], 6)
    assert round(found["options"][0]["shut_chance"]["float"], 4) == 0.1188


def test_hint_with_standings(cli):
    last = words(cli("hint", "--open", "1,4,5", "--roll", 5, "--beat", 5))
    assert "playing to win" in last
    assert "75.00% 4+1 4.167 16.67% 58.33%" in last
    assert words(cli("hint", "--open", "1,4,5", "--roll", 5, "--totals", "15,10")) == last
    assert "(estimate)" in words(cli("hint", "--totals", 9, 0, 3, "--seat", 1, "--elimination", 45))


def test_hint_when_the_turn_is_over(cli):
    assert "No move" in words(cli("hint", "--open", 1, "--roll", 7))
    assert "is shut" in words(cli("hint", "--open", "none"))


@pytest.mark.parametrize(
    "typed",
    [
        "--open 234678",
        "--open -234-678-",
        "--open=-234-678-",
        "--open _ 2 3 4 _ 6 7 8 _",
        "--shut 159",
        "--shut 1 --shut 5,9",
        "--SHUT 1---5---9",
        "--open 2-4 --open 6-8",
    ],
)
def test_a_board_as_people_write_it(cli, typed):
    assert document(cli("hint", *typed.split(), "--json"))["open"] == [2, 3, 4, 6, 7, 8]


@pytest.mark.parametrize(
    ("typed", "tiles"),
    [
        ("--open --3-5----", [3, 5]),
        ("--open ---------", []),
        ("--shut all", []),
        ("--shut none", [*range(1, 10)]),
        ("--open all", [*range(1, 10)]),
    ],
)
def test_full_and_empty_boards(cli, typed, tiles):
    assert document(cli("hint", *typed.split(), "--json"))["open"] == tiles


def test_shut_tiles_of_two_rows(cli):
    found = document(cli("hint", "--tiles", 3, "--rows", 2, "--shut", "1f,3b", "--json"))
    assert found["mask"] == 0b110110


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("--open 1,2,9 --roll 1", "can't throw one die"),
        ("--open 1,2,9 --roll 2,", "can't throw one die"),
        ("--open 1,2 --roll 2+1 --one-die required", "can't throw 2 dice"),
        ("--open 1,2,9 --roll 2", None),
        ("--open 1,2,6 --roll 1", None),
    ],
)
def test_a_roll_that_the_board_cannot_throw_gets_advice_and_a_warning(cli, typed, warning):
    result = cli("hint", *typed.split(), "--json")
    assert json.loads(result.out)["best"]
    assert warning in result.err if warning else result.err == ""


def test_totals_in_brackets(cli):
    assert words(cli("hint", "--totals", "[12, 0]")) == words(cli("hint", "--totals", 12, 0))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("hint --open 1,1", "listed twice"),
        ("hint --open 1,10", "no tile 10"),
        ("hint --roll 7+1", "can't show"),
        ("hint --rules simple --roll 8", "give the faces"),
        ("hint --rules double-shutter --open 2f", "impossible"),
        ("hint --beat 3 --rounds-left 1", "use it alone"),
        ("hint --seat 1", "add --totals"),
        ("hint --totals 1,x", "whole numbers"),
        ("hint --open 1 2 - 4 5", "could mean 1,2,3,4,5 or 1,2,4,5"),
        ("hint --open 1 --shut 2", "not allowed with"),
        ("hint --totals 1,000 5", "not 1,000"),
        ("hint --rules double-shutter --shut 9b", "while 1f is open"),
    ],
)
def test_refusals(cli, arguments, message):
    assert_refused(cli(*arguments.split()), message)
