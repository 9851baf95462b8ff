import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest
from paths import PROJECT

import stb_core as stb

STUDIES = stb.builtin_studies()
each_study = pytest.mark.parametrize("study", STUDIES, ids=lambda study: study.id)


def high_tile_wins(study):
    play = stb.StudyPlay(study)
    while not play.is_over:
        play.shut(stb.HighTile().choose_move(play.board, play.current_roll))
    return play.is_won


def repeats(study):
    return sorted(count for count in Counter(study.rolls).values() if count > 1)


def is_forced(study, tile):
    """Whether the same roll shuts the tile in every winning line."""
    lines = stb.solve_study(study).lines()
    return len({[tile in move for move in line].index(True) for line in lines}) == 1


# What each lesson claims of its study, given the study, its winning lines and its difficulty.
CLAIMS = {
    "look-ahead": lambda s, lines, d: d.choices == 1 and d.trap_depth == 0,
    "the-lonely-one": lambda s, lines, d: 1 in s.board and len(lines) == 1,
    "small-change": lambda s, lines, d: (
        {1, 2} <= set(s.board) and s.rolls[0] == 3 and all(line[0].tiles == (3,) for line in lines)
    ),
    "one-each": lambda s, lines, d: len(s.rolls) == len(s.board),
    "three-at-once": lambda s, lines, d: all(max(map(len, line)) == 3 for line in lines),
    "the-middle-way": lambda s, lines, d: d.high_tile_fails and len(lines) == 1,
    "work-backwards": lambda s, lines, d: sorted(s.rolls[-2:]) == sorted(s.rolls)[:2],
    "against-habit": lambda s, lines, d: d.high_tile_fails and len(lines) == 1,
    "the-whole-box": lambda s, lines, d: len(s.board) == 9 and all(is_forced(s, t) for t in (2, 3)),
    "twins": lambda s, lines, d: repeats(s) == [2] and len(lines) == 2,
    "the-first-step": lambda s, lines, d: (
        len(s.board.moves(s.rolls[0])) == 10 and len({line[0] for line in lines}) == 1
    ),
    "short-supply": lambda s, lines, d: (len(s.rolls), len(s.board)) == (6, 9),
    "the-tenth-tile": lambda s, lines, d: len(s.board) == 10 and is_forced(s, 10),
    "patience": lambda s, lines, d: all(max(line[-1], default=0) >= 9 for line in lines),
    "slow-poison": lambda s, lines, d: len(s.board) == 10 and d.trap_depth == 5,
    "the-top-shelf": lambda s, lines, d: len(s.board) == 12 and sum(r > 9 for r in s.rolls) <= 4,
    "three-tens": lambda s, lines, d: len(s.board) == 12 and s.rolls.count(10) == 3,
    "odd-and-even": lambda s, lines, d: len(s.board) == 12 and sum(r % 2 for r in s.rolls) == 6,
    "doubled-up": lambda s, lines, d: len(s.board) == 12 and repeats(s) == [2, 2, 2],
    "the-long-view": lambda s, lines, d: (d.choices, len(s.rolls)) == (8, 10),
}


def test_the_ids_never_change():
    assert [study.id for study in STUDIES] == list(CLAIMS)
    assert len(STUDIES) == len({study.title for study in STUDIES}) == 20


@each_study
def test_the_lesson_is_true_of_the_study(study):
    lines = list(stb.solve_study(study).lines())
    assert study.lesson
    assert CLAIMS[study.id](study, lines, stb.study_difficulty(study))


@each_study
def test_following_the_hints_wins(study):
    play = stb.StudyPlay(study)
    while not play.is_over:
        play.shut(play.hint().move)
    assert play.is_won


def test_random_play_wins_each_less_often_than_the_one_before():
    measured = [stb.study_difficulty(study) for study in STUDIES]
    assert all(easy.random_chance > hard.random_chance for easy, hard in pairwise(measured))
    assert [difficulty.level for difficulty in measured] == list(range(1, 21))


def test_high_tile_loses_from_the_eighth_on():
    assert high_tile_wins(STUDIES[0])
    assert not any(map(high_tile_wins, STUDIES[7:]))


def test_early_studies_are_small_and_late_ones_deep():
    for study in STUDIES[:5]:
        assert len(study.board) <= 6 < len(study.rules.tiles)
        assert 1 <= stb.study_difficulty(study).choices <= 3
    assert {len(study.board) for study in STUDIES[12:]} == {10, 12}
    assert all(stb.study_difficulty(study).trap_depth >= 4 for study in STUDIES[12:])


@pytest.mark.heavy
def test_one_command_regenerates_the_shipped_data(tmp_path):
    script = PROJECT / "tools" / "regenerate_studies.py"
    subprocess.run([sys.executable, script, "--output", tmp_path], check=True)
    for pack in stb.Study.PACKS:
        shipped = PROJECT / "src" / "stb_core" / "_studies" / "data" / f"{pack}.json"
        assert (tmp_path / shipped.name).read_text() == shipped.read_text()
