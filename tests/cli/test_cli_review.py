import pytest
from cli_results import assert_refused, document, words
from paths import DATA

import stb_core as stb
from stb_core import versus


@pytest.mark.slow
def test_review(cli):
    save = DATA / "game-v1.json"
    review = stb.review(stb.Game.from_json(save.read_bytes()))
    assert f"[bold]=2+2 0 1 {review.luck[1]:+.3f}" in words(cli("review", save))
    found = document(cli("review", save, "--json"))
    assert [turn["cost"] for turn in found["turns"]] == [turn.cost for turn in review.turns]
    assert found == review.to_dict()


@pytest.mark.slow
def test_review_against_known_rivals(cli):
    save = DATA / "game-v1.json"
    game = stb.Game.from_json(save.read_bytes())
    found = document(cli("review", save, "--rivals", "1=easy", "--json"))
    assert found == stb.review(game, rivals={1: stb.Easy()}).to_dict() != stb.review(game).to_dict()


@pytest.mark.parametrize(
    ("arguments", "message"), [("review absent.json", "can't read 'absent.json'")]
)
def test_refusals(cli, arguments, message):
    assert_refused(cli(*arguments.split()), message)


def test_a_review_names_the_starting_totals(cli, tmp_path):
    def text(totals):
        save = tmp_path / "game.json"
        save.write_text(stb.Game(stb.Rules(), 2, starting_totals=totals).to_json())
        return words(cli("review", str(save)))

    assert "starting totals of 10 and 0" in text((10, 0))
    assert "starting totals" not in text(None)


def test_a_head_to_head_save(cli, tmp_path):
    game, save = versus.Game(versus.Race(stb.Rules(6)), ["Ana", "Bo"], seed=42), tmp_path / "race"
    while not game.is_over:
        game.step(["hard", "easy"][game.seat])
    save.write_text(game.to_json())
    review = versus.review(game)
    assert document(cli("review", save, "--json")) == review.to_dict()
    assert f"Bo {game.places[1]} {review.luck[1]:+.2%} {review.cost[1]:.2%}" in words(
        cli("review", save)
    )
    assert_refused(cli("review", save, "--rivals", "easy"), "neither --rivals")
    assert_refused(cli("review", DATA / "study.json"), "save of studies, not of a game")
