import re

import pytest
from cli_results import assert_refused, document, words

import stb_core as stb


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


@pytest.mark.slow
def test_large_boxes_take_the_kernel(cli):
    found = document(cli("odds", "--rules", "double-shutter", "--json"))
    assert (found["exact"], found["score"]["fraction"]) == (False, None)
    assert round(found["score"]["float"], 3) == 19.427


@pytest.mark.slow
def test_a_chart_of_many_scores_fits_a_screen(cli):
    for flags in (["--scoring", "digits"], ["--tiles", 14, "--dice", 3]):
        lines = cli("odds", *flags).out.split("Final scores")[1].splitlines()[1:]
        assert 5 < len(lines) < 50
        assert sum(float(line.split()[1].rstrip("%")) for line in lines) == pytest.approx(
            100, abs=0.2
        )


def test_scores_past_2_to_the_53_come_as_text_too(cli):
    flags = ["--tiles", "1,9995-9999", "--scoring", "digits", "--json"]
    highest = document(cli("odds", *flags))["distribution"]["scores"][-1]
    assert (highest["score"], highest["score_text"]) == (
        199959996999799989999,
        "199959996999799989999",
    )
    assert document(cli("hint", *flags))["score_text"] == "199959996999799989999"


def test_the_report_is_the_commands_document_and_its_progress_only_rises(cli):
    reports = []
    board = stb.Rules(10).board([1, 2, 5, 10])
    report = stb.odds_report(board, exact=True, progress=lambda *both: reports.append(both))
    assert report.to_dict() == document(cli("odds", "--tiles", 10, "--open", "1,2,5,10", "--json"))
    assert report.shut_chance == stb.solve(board.rules, "shut", exact=True).value(board)
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]


def test_a_policy_plays_for_every_figure(cli):
    odds = stb.evaluate(stb.Rules(), stb.HighTile(), exact=True)
    shown = words(cli("odds", "--policy", "high-tile", "--goal", "at-most:11"))
    assert f"Chance to shut, playing as high-tile 9.48% 1 in 10.55 exactly {odds.shut}" in shown
    assert (
        f"Chance to reach 11 or less, playing as high-tile {float(odds.at_most(11)):.2%}" in shown
    )
    found = document(cli("odds", "--policy", "high-tile", "--json"))
    figures = {"float": float(odds.mean), "fraction": str(odds.mean)}
    assert found["score"] == {"goal": None, "policy": "high-tile"} | figures
    assert_refused(cli("odds", "--policy", "easy", "--goal", "shut"), "leave out the goal or")


def test_details_are_the_turns_statistics(cli):
    assert "Mean number of rolls, playing for the lowest score 5.770 " in words(
        cli("odds", "--details")
    )
    flags = ["--tiles", 5, "--lives", 2, "--lives-left", 1, "--policy", "normal", "--details"]
    rules = stb.Rules(5, lives=2)
    found = stb.turn_statistics(rules, stb.Normal(), rules.board(lives=1), exact=True)
    assert document(cli("odds", *flags, "--json"))["details"].items() >= found.to_dict().items()
    assert "Open tiles: 1, 2, 3, 4, 5. Lives: 1." in words(cli("odds", *flags))
    assert "rolls, playing for the lowest score 0.000" in words(
        cli("odds", "--shut", "1-9", "--details")
    )
    assert_refused(cli("odds", "--rules", "the-300", "--details"), "limit for statistics")


def test_details_show_each_number_of_rolls_but_for_a_rare_tail(cli):
    shown = re.sub(r" [^ -~]+", "", words(cli("odds", "--details")))
    assert re.search(r"Number of rolls, .* 6 41.06% .* shut the box, .* 6 4.87% ", shown)
    endless = words(cli("odds", "--details", "--tiles", 4, "--doubles-earn-life"))
    assert re.search(r" 7 0.017% more 0.0025% ", endless)


def test_a_count_of_dice_keeps_a_files_own_faces(cli, tmp_path):
    path = tmp_path / "loaded.toml"
    path.write_text("dice = [[1, 2, 2], [1, 2, 2]]")
    found = document(cli("odds", "--rules", path, "--dice", 3, "--json"))
    assert found["rules"]["dice"] == [[1, 2, 2]] * 3
