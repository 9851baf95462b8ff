import csv
import json
import re
from pathlib import Path

import pytest
from paths import DATA

import stb_core as stb
from stb_core._cli.main import COMMANDS


def words(result):
    assert (result.status, result.err) == (0, "")
    return " ".join(result.out.split())


def document(result):
    return json.loads(words(result))


def test_each_figure_of_the_odds_names_its_goal(cli):
    shown = words(cli("odds"))
    assert "playing to shut 9.76% 1 in 10.24 exactly 956177159/9795520512" in shown
    assert "Expected score, playing for the lowest score 11.009 " in shown
    assert "Final scores, playing for the lowest score 0 9.67% ███" in shown
    assert "Chance to shut, playing for the lowest score 9.67%" in words(
        cli("odds", "--goal", "score")
    )


@pytest.mark.parametrize("goal", ["at-most:11", "AtMost(11)", "at most 11", "<=11", "11"])
def test_odds_for_a_target(cli, goal):
    found = document(cli("odds", "--tiles", 6, "--goal", *goal.split(), "--json"))
    value = stb.solve(stb.Rules(6), stb.AtMost(11), exact=True).value()
    assert found["at_most"] == {"goal": "at-most:11", "float": float(value), "fraction": str(value)}
    assert sum(row["float"] for row in found["distribution"]["scores"]) == pytest.approx(1)


def test_large_boxes_take_the_kernel(cli):
    found = document(cli("odds", "--rules", "double-shutter", "--json"))
    assert (found["exact"], found["score"]["fraction"]) == (False, None)
    assert round(found["score"]["float"], 3) == 19.427


def test_a_chart_of_many_scores_fits_a_screen(cli):
    for flags in (["--scoring", "digits"], ["--tiles", 14, "--dice", 3]):
        lines = cli("odds", *flags).out.split("Final scores")[1].splitlines()[1:]
        assert 5 < len(lines) < 50
        assert sum(float(line.split()[1].rstrip("%")) for line in lines) == pytest.approx(
            100, abs=0.2
        )


def test_flags_change_a_preset_or_a_file(cli, tmp_path):
    (tmp_path / "house").write_text('tiles = "4-9"\ninstant_win = true')
    flags = [
        "--Scoring",
        "COUNT",
        "--one_die",
        "never",
        "--max-tiles",
        "2",
        "--faces",
        "5",
        "--no-instant-win",
        "--json",
    ]
    found = document(cli("ODDS", "--rules", tmp_path / "house", *flags))
    rules = stb.Rules(range(4, 10), scoring="count", one_die="never", max_tiles=2, faces=5)
    assert found["rules"] == rules.to_dict()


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


def test_match(cli):
    assert "0 hard 49.68% 1 hard 50.32% Computed" in words(cli("match"))
    found = document(cli("match", "Hard,easy", "shut", "--rounds", 2, "--games", 20, "--json"))
    assert (found["is_simulated"], found["games"]) == (True, 20)
    assert [seat["policy"] for seat in found["seats"]] == ["hard", "easy", "shut"]
    assert "Standard error" in words(cli("match", "--tiles", 4, "--until", 9, "--games", 20))


def test_review(cli):
    save = DATA / "game-v1.json"
    review = stb.review(stb.Game.from_json(save.read_bytes()))
    assert f"[bold]=2+2 0 1 {review.luck[1]:+.3f}" in words(cli("review", save))
    found = document(cli("review", save, "--json"))
    assert [turn["cost"] for turn in found["turns"]] == [turn.cost for turn in review.turns]


def test_compare(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("=big.toml").write_text("tiles = 17")
    assert words(cli("compare", "standard")).endswith("standard 9.76% 11.009 49.68%")
    rows = list(csv.DictReader(cli("compare", "thai", "=big.toml", "--csv").out.splitlines()))
    assert [row["name"] for row in rows] == ["thai", "'=big.toml"]
    assert (round(float(rows[0]["expected_score"]), 3), rows[1]["first_seat_chance"]) == (13.76, "")
    found = document(cli("compare", "simple", "--every", "scoring", "one-die", "--json"))
    assert len({json.dumps(row["rules"]) for row in found}) == 15


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(cli, command):
    assert f"examples: stb {command}" in words(cli(command, "--help"))
    assert COMMANDS[command] in words(cli())


def test_version(cli):
    assert words(cli("--version")) == f"stb {stb.__version__}"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ods", "did you mean 'odds'"),
        ("odds --rules standart", "did you mean 'standard'"),
        ("odds --rules absent.toml", "can't read 'absent.toml'"),
        ("odds --scoring", "expected one argument"),
        ("odds --colour red", "unrecognized arguments"),
        ("odds --dice two", "not 'two'"),
        ("odds --goal at-most:-1", "unknown goal"),
        ("odds --tiles 27", "the limit is 26"),
        ("odds --rules the-300 --exact", "limit for exact answers"),
        ("odds --moves simple --dice 3", "make no sense"),
        ("hint --open 1,1", "listed twice"),
        ("hint --open 1,10", "no tile 10"),
        ("hint --roll 7+1", "can't show"),
        ("hint --rules simple --roll 8", "give the faces"),
        ("hint --rules double-shutter --open 2f", "impossible"),
        ("hint --beat 3 --rounds-left 1", "use it alone"),
        ("hint --seat 1", "add --totals"),
        ("hint --totals 1,x", "whole numbers"),
        ("match hard expert", "unknown policy 'expert'"),
        ("match --rounds many", "invalid number value: 'many'"),
        ("review absent.json", "can't read 'absent.json'"),
        ("compare --every colour", "unknown setting"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(cli, arguments, message):
    result = cli(*arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert re.search(message, result.err)
