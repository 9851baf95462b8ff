import json

import pytest
from cli_results import assert_refused, document, words

import stb_core as stb


@pytest.mark.parametrize("typed", [["1,2,4,5"], ["1 2 4 5"], ["1", "2", "4", "5"], ["1–2,", "4-5"]])
def test_hint_ranks_the_dice(cli, typed):
    assert "2 dice 3.070 22.54% 100.00% 1 die 4.793 19.59% 100.00%" in words(
        cli("hint", "--open", *typed)
    )


@pytest.mark.parametrize("roll", ["5+3", "5,3", "8"])
def test_hint_ranks_the_moves(cli, roll):
    found = document(cli("hint", "--open", "1-9", "--roll", roll, "--goal", "SHUT", "--json"))
    assert (found["best"]["tiles"], len(found["options"])) == ([8], 6)
    assert round(found["options"][0]["shut_chance"]["float"], 4) == 0.1188


def test_hint_with_standings(cli):
    last = words(cli("hint", "--open", "1,4,5", "--roll", 5, "--beat", 5))
    assert "playing to win" in last
    assert "75.00% 50.00% 4+1 4.167 16.67% 58.33% 16.67%" in last
    assert words(cli("hint", "--open", "1,4,5", "--roll", 5, "--totals", "15,10")) == last.replace(
        "is 0.", "is 10."
    )
    assert "(estimate)" in words(cli("hint", "--totals", 9, 0, 3, "--seat", 1, "--elimination", 45))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (
            "--totals 30,21,25 --seat 1 --rounds-left 2",
            "seat 1, the second of 3 to play, whose total is 21. 2 more rounds follow.",
        ),
        ("--totals 30,21", "seat 1, the second of 2 to play, whose total is 21. This is the last"),
        (
            "--totals 40,41 --seat 0 --until 50",
            "the first of 2 to play, whose total is 40. Play goes on until a seat reaches 50.",
        ),
    ],
)
def test_hint_says_whose_turn_it_is(cli, typed, said):
    assert said in words(cli("hint", *typed.split()))


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("--scoring digits --elimination 45 --totals 4569,0 --open 3,4,5,7,8,9 --roll 11", [4, 7]),
        ("--elimination 2000 --totals 2000,1999 --open 1,2 --roll 3", [1, 2]),
    ],
)
def test_a_sure_win_is_never_thrown_away(cli, typed, best):
    option = document(cli("hint", *typed.split(), "--json"))["options"][0]
    assert sorted(option["tiles"]) == best
    assert option["win_chance"] == {"float": 1, "is_estimate": False}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "rivals"),
    [
        ("easy", {1: "easy", 2: "easy"}),
        ("Easy,high tile", {1: "easy", 2: "high-tile"}),
        ("2=easy", {2: "easy"}),
        ("2: shut, 1=normal", {1: "normal", 2: "shut"}),
    ],
)
def test_rivals_as_people_write_them(cli, typed, rivals):
    found = document(cli("hint", "--totals", "0,0,0", "--seat", 0, "--rivals", typed, "--json"))
    policies = {seat: stb.policy_named(name) for seat, name in rivals.items()}
    standings = stb.Standings((0, 0, 0), 0)
    advice = stb.hint(stb.Rules().board(), standings=standings, rivals=policies, exact=True)
    assert found["options"][0]["value"]["float"] == pytest.approx(advice.options[0].value)


def test_hint_says_what_it_takes_the_rivals_for(cli):
    assert "every rival to play as hard" in words(cli("hint", "--totals", "0,0"))
    assert "seat 0 as easy, seat 1 as hard" in words(
        cli("hint", "--totals", "0,0,0", "--rivals", "0=easy")
    )


def test_a_miss_that_a_life_pays_for_is_not_the_end(cli):
    assert "roll again" in words(cli("hint", "--open", 1, "--roll", 7, "--lives", 1))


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
        ("hint --rivals easy", "add --totals"),
        ("hint --totals 0,0 --rivals easy hard", "names 2 policies"),
        ("hint --totals 0,0 --rivals 1=easy", "seat 1 is the one to play"),
        ("hint --totals 0,0 --rivals 2=easy", "from 0 to 1"),
        ("hint --totals 0,0 --rivals 0=easy 0=hard", "each seat once"),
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
