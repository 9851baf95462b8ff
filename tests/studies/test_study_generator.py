import pytest
from brute_force import BruteForce
from hypothesis import given, settings
from hypothesis import strategies as st
from random_rules import small_rules

import stb_core as stb
from stb_core._studies import generator


def reachable(rules):
    game = BruteForce(rules)
    boards = {game.full}
    for board in reversed(game.boards()):
        if board in boards:
            boards |= {
                board ^ m for roll in game.rolls(rules.dice) for m in game.moves(board, roll)
            }
    return boards


@pytest.mark.parametrize("level", range(1, 13))
def test_standard_rules_give_the_first_twelve_levels(level):
    studies = {stb.generate_study(stb.Rules(), level, seed) for seed in (0, 1, 2**53 - 1)}
    assert len({study.rolls for study in studies}) == 3
    for study in studies:
        difficulty = stb.study_difficulty(study)
        assert (difficulty.level, difficulty.choices > 0) == (level, True)
        assert difficulty.high_tile_fails or level < 8


def test_standard_rules_give_level_sixteen():
    assert stb.study_difficulty(stb.generate_study(stb.Rules(), 16, 0)).level == 16


@pytest.mark.parametrize("preset", ["1-12", "double-shutter", "the-300"])
def test_large_boxes_give_the_top_level(preset):
    study = stb.generate_study(stb.Rules.preset(preset), 20, 1)
    assert stb.study_difficulty(study).level == 20


@settings(max_examples=30)
@given(small_rules(), st.integers(1, 3), st.integers(0, 99))
def test_any_rules_give_a_reachable_winnable_study_or_an_error(rules, level, seed):
    boards = reachable(rules)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(generator, "MAX_DEALS", 100)
        try:
            study = stb.generate_study(rules, level, seed)
        except stb.StudyError:
            assert level > 1 or 0 not in boards
            return
    assert study.board.mask in boards
    assert stb.solve_study(study).solvable
    assert stb.study_difficulty(study).level == level


def test_a_drawn_seed_is_in_the_title():
    study = stb.generate_study(stb.Rules(), 3)
    assert stb.generate_study(stb.Rules(), 3, int(study.title.split()[-1])) == study


@pytest.mark.parametrize(
    ("rules", "level", "message"),
    [
        (stb.Rules(), 0, "level must be a whole number from 1 to 20"),
        (stb.Rules(), 21, "level must be a whole number from 1 to 20"),
        (stb.Rules(13), 1, "no roll of all the dice shuts 13"),
        (stb.Rules((1, 2, 10), dice=4, faces=3, max_tiles=2), 1, "no line was found"),
        (stb.Rules(2), 9, "the hardest found has level 1"),
    ],
)
def test_a_level_that_the_rules_cannot_give(rules, level, message):
    with pytest.raises(stb.StudyError, match=message):
        stb.generate_study(rules, level, 1)


def test_the_limit_on_work_ends_a_search(monkeypatch):
    monkeypatch.setattr(generator, "MAX_DEALS", 10**12)
    monkeypatch.setattr(generator, "MAX_GENERATOR_WORK", 10**5)
    with pytest.raises(stb.StudyError, match="found no study of level 20"):
        stb.generate_study(stb.Rules(), 20, 1)
