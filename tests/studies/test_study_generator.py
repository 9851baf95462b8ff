import re

import pytest
from brute_force import BruteForce
from hypothesis import given, settings
from hypothesis import strategies as st
from limits import set_limits
from random_rules import any_rules
from rules_of_thumb import wins

import stb_core as stb

pytestmark = pytest.mark.slow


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


@pytest.mark.parametrize(
    ("rules", "aim", "mask", "rolls"),
    [
        (stb.Rules(), {"level": 3}, 482, (8, 9, 6, 2, 7)),
        (stb.Rules(), {"level": 12}, 511, (8, 6, 9, 2, 10, 3, 7)),
        (stb.Rules(12), {"level": 9}, 3326, (11, 12, 4, 11, 2, 3, 8, 7)),
        (stb.Rules(lives=1), {"level": 5}, 223, (12, 8, 3, 2, 5)),
        (stb.Rules(), {"trials": 0}, 447, (8, 11, 4, 7, 8)),
        (stb.Rules(12), {"trials": 2}, 2991, (12, 7, 12, 11, 10, 3)),
    ],
)
def test_a_seed_gives_the_study_that_the_release_gave(rules, aim, mask, rolls):
    study = stb.generate_study(rules, seed=1, **aim)
    assert (study.board.mask, study.rolls) == (mask, rolls)


def test_standard_rules_give_level_sixteen():
    assert stb.study_difficulty(stb.generate_study(stb.Rules(), 16, 0)).level == 16


@pytest.mark.parametrize("preset", ["1-12", "double-shutter", "the-300"])
def test_large_boxes_give_the_top_level(preset):
    study = stb.generate_study(stb.Rules.preset(preset), 20, 1)
    assert stb.study_difficulty(study).level == 20


def levels_on_offer(rules, boards):
    """The levels of all the studies of one or two rolls that have one of these boards."""
    game = BruteForce(rules)
    rolls = {tuple(sorted(roll)) for roll in game.rolls(rules.dice)}
    shut_by = {mask: [roll for roll in rolls if mask in game.moves(mask, roll)] for mask in boards}
    sequences = {
        (mask, (roll, *last))
        for mask in boards
        for roll in rolls
        for move in game.moves(mask, roll)
        for last in ([[other] for other in shut_by[mask ^ move]] if mask != move else [[]])
    }
    studies = (stb.Study(stb.Board(rules, mask), rolls) for mask, rolls in sequences)
    return {stb.study_difficulty(study).level for study in studies}


@settings(max_examples=30)
@given(any_rules(6), st.integers(1, 3), st.integers(0, 99))
def test_any_rules_give_a_reachable_study_unless_none_is_on_offer(rules, level, seed):
    boards = reachable(rules)
    with pytest.MonkeyPatch.context() as patch:
        set_limits(patch, MAX_DEALS=600)
        try:
            study = stb.generate_study(rules, level, seed)
        except stb.StudyError:
            assert 0 not in boards or (level > 1 and level not in levels_on_offer(rules, boards))
            return
    assert study.board.mask in boards
    assert stb.solve_study(study).solvable
    assert stb.study_difficulty(study).level == level


@pytest.mark.parametrize("level", [2, 3, 4])
@pytest.mark.parametrize("preset", stb.Rules.PRESETS)
def test_every_preset_gives_the_low_levels(preset, level):
    study = stb.generate_study(stb.Rules.preset(preset), level, 7)
    assert stb.study_difficulty(study).level == level


@pytest.mark.parametrize(
    ("rules", "trials"),
    [(stb.Rules(), 0), (stb.Rules(), 2), (stb.Rules(12), 1), (stb.Rules(12, dice=3), 4)],
)
def test_a_study_by_trials_has_one_split_and_needs_thought(rules, trials):
    study = stb.generate_study(rules, seed=1, trials=trials)
    difficulty = stb.study_difficulty(study)
    assert (difficulty.splits, difficulty.trials) == (1, trials)
    assert study.title == f"Trials {trials}, seed 1"
    assert not wins(study, "keep tiles equal to a later roll", "fewest tiles")


def test_studies_by_trials_are_varied():
    studies = [stb.generate_study(stb.Rules(), seed=seed, trials=1) for seed in range(20)]
    assert len({tuple(sorted(study.rolls)) for study in studies}) >= 17


@settings(max_examples=30)
@given(any_rules(6), st.integers(0, 99))
def test_any_rules_give_a_study_of_one_split_or_the_reason(rules, seed):
    boards = reachable(rules)
    with pytest.MonkeyPatch.context() as patch:
        set_limits(patch, MAX_TRIAL_DEALS=200, _SECOND_CHANCES=10, _LAST_CHANCES=10)
        try:
            study = stb.generate_study(rules, seed=seed, trials=0)
        except stb.StudyError as error:
            refusal = str(error)
        else:
            assert (study.board.mask in boards, stb.study_difficulty(study).splits) == (True, 1)
            return
    assert 0 not in boards or re.search("with two rows|with lives", refusal)


@pytest.mark.parametrize(
    ("rules", "aim", "message"),
    [
        (stb.Rules(), {}, "give either a level"),
        (stb.Rules(), {"level": 1, "trials": 1}, "give either a level"),
        (stb.Rules(), {"trials": -1}, "trials must be a whole number from 0 to 20"),
        (stb.Rules(), {"trials": 21}, "the limit is 20"),
        (stb.Rules(3), {"trials": 1}, "the hardest found needs 0"),
        (stb.Rules(4, rows=2), {"trials": 1}, "ask for a level: with two rows"),
    ],
)
def test_trials_that_cannot_be_had(monkeypatch, rules, aim, message):
    set_limits(monkeypatch, MAX_TRIAL_DEALS=10**12, MAX_TRIAL_WORK=10**5)
    with pytest.raises(stb.StbError, match=message):
        stb.generate_study(rules, seed=1, **aim)


def test_many_studies_all_differ(monkeypatch):
    set_limits(monkeypatch, _SECOND_CHANCES=10)
    reports = []
    studies = stb.generate_studies(
        stb.Rules(6), 4, 1, 5, progress=lambda *done: reports.append(done)
    )
    assert len({(study.board, tuple(sorted(study.rolls))) for study in studies}) == 4
    assert reports == [(count, 4) for count in range(1, 5)]
    assert studies[:2] == stb.generate_studies(stb.Rules(6), 2, 1, 5)
    with pytest.raises(stb.StudyError, match="found only 1 different"):
        stb.generate_studies(stb.Rules([7]), 2, seed=1, trials=0)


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
    set_limits(monkeypatch, MAX_DEALS=10**12, MAX_GENERATOR_WORK=10**5)
    with pytest.raises(stb.StudyError, match="found no study of level 20"):
        stb.generate_study(stb.Rules(), 20, 1)
