"""The searches, the difficulty and the foresight bound, against a walk over every path."""

from dataclasses import astuple
from fractions import Fraction
from functools import cache
from itertools import islice, product
from math import factorial

import numpy as np
import pytest
from brute_force import BruteForce
from hypothesis import given, settings
from hypothesis import strategies as st
from random_rules import small_rules
from study_cases import every_line, studies

import stb_core as stb
from stb_core._studies import batch_search as study_batch
from stb_core._studies import foresight_bound
from stb_core._studies import layers as study_layers
from stb_core._studies import search as study_search

THE_300 = stb.Rules.preset("the-300")


def masks(line):
    return tuple(move.mask for move in line)


def check_against_every_line(study):
    game = BruteForce(study.rules)
    lines = list(every_line(game, study.board.mask, study.rolls))
    wins = [line for line, end, _ in lines if not end]
    best, end, _ = min(lines, key=lambda found: game.score(found[1]))

    solution = stb.solve_study(study)
    assert (solution.solvable, solution.solutions) == (bool(wins), len(wins))
    assert (masks(solution.moves), solution.best_score) == (best, game.score(end))
    assert list(map(masks, solution.lines())) == wins

    sound = {line[:length] for line in wins for length in range(len(line) + 1)}
    # For each losing line, its moves before the wrong one, and how many come after it.
    mistakes = [
        (line[:length], len(line) - length - 1)
        for line, *_ in lines
        for length in range(len(line))
        if line[:length] in sound and line[: length + 1] not in sound
    ]
    assert astuple(stb.study_difficulty(study))[:5] == (
        len(wins),
        len({before for before, _ in mistakes if before == best[: len(before)]}),
        pytest.approx(sum(chance for _, end, chance in lines if not end), rel=1e-12),
        lines[0][1] != 0,
        max((after for _, after in mistakes), default=0),
    )


@pytest.mark.parametrize("most_in_python", [2**16, 0], ids=["python", "compiled"])
@settings(max_examples=80)
@given(study=studies())
def test_random_studies(study, most_in_python):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(study_search, "_MOST_BOARDS_IN_PYTHON", most_in_python)
        check_against_every_line(study)


@pytest.mark.parametrize("most_in_python", [2**16, 0], ids=["python", "compiled"])
@pytest.mark.parametrize("number", [5, 8, 11, 12])
def test_studies_with_many_traps(monkeypatch, number, most_in_python):
    monkeypatch.setattr(study_search, "_MOST_BOARDS_IN_PYTHON", most_in_python)
    monkeypatch.setattr(study_layers, "_BOARDS_PER_BLOCK", 3)
    study = stb.builtin_studies()[number - 1]
    faces = [(total // 2, total - total // 2) for total in study.rolls]
    check_against_every_line(stb.Study(study.board, faces))


@pytest.mark.parametrize("most_by_mask", [18, 0], ids=["by-mask", "one-by-one"])
@given(study=studies())
def test_a_batch_agrees_with_single_studies(study, most_by_mask):
    rules, rolls = study.rules, list(study.rolls)
    sequences = [rolls, rolls[::-1], rolls[:-1], [], rolls[1:], rolls]
    faces = np.zeros((len(sequences), len(rolls) + 1, rules.dice), np.uint8)
    for row, sequence in zip(faces, sequences, strict=True):
        row[: len(sequence)] = np.reshape(sequence, (-1, rules.dice))
    singles = [stb.solve_study(stb.Study(study.board, sequence)) for sequence in sequences]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(study_batch, "_MOST_TILES_BY_MASK", most_by_mask)
        for array in [faces, faces.sum(axis=2)][: 2 if rules.moves == "any" else 1]:
            batch = stb.solve_studies(study.board, array)
            for name in ("solvable", "solutions", "best_score"):
                assert getattr(batch, name).tolist() == [getattr(one, name) for one in singles]


def test_six_twelves_and_a_six_have_720_solutions():
    board, rolls = stb.Rules(12).board(), [12] * 6 + [6]
    solution = stb.solve_study(stb.Study(board, rolls))
    assert solution.solutions == len(set(solution.lines())) == 720
    assert stb.solve_studies(board, [rolls]).solutions.tolist() == [720]


def test_the_300_counts_lines_that_could_never_be_listed():
    rolls = [24] * 12 + [12]  # 24, and each pair from 23+1 to 13+11, in any order.
    solution = stb.solve_study(stb.Study(THE_300.board(), rolls))
    assert solution.solutions == factorial(12)
    first, second = islice(solution.lines(), 2)
    assert first == solution.moves != second
    batch = stb.solve_studies(THE_300.board(), [rolls, [*rolls[:-1], 0]])
    assert (batch.solutions.tolist(), batch.best_score.tolist()) == ([factorial(12), 0], [0, 12])


def test_double_shutter_is_the_same_in_every_search():
    board = stb.Rules.preset("double-shutter").board()
    rolls = [9, 10, 7, 12, 8, 10, 6, 11, 9, 8]
    box = board.rules._table
    in_python = study_search.search_in_python(box, board.mask, rolls)
    compiled = study_layers.search_compiled(box, board.mask, rolls)
    assert in_python.prospect(board.mask, 0) == compiled.prospect(board.mask, 0)
    assert stb.solve_studies(board, [rolls]).solutions[0] == in_python.solutions > 0


@pytest.mark.parametrize("tiles", [16, 20])
def test_scores_past_64_bits_stay_exact(tiles):
    board = stb.Rules(tiles, scoring="digits").board()
    expected = int("".join(map(str, range(3, tiles + 1))))
    assert stb.solve_study(stb.Study(board, [3])).best_score == expected
    assert stb.solve_studies(board, [[3]]).best_score.tolist() == [expected]


def test_a_count_past_the_limit_is_refused_and_never_wraps(monkeypatch):
    board, rolls = THE_300.board([*range(1, 18)]), [17] * 9
    monkeypatch.setattr(study_layers, "MAX_WINNING_LINES", factorial(9))
    assert stb.solve_study(stb.Study(board, rolls)).solutions == factorial(9)
    monkeypatch.setattr(study_layers, "MAX_WINNING_LINES", factorial(9) - 1)
    with pytest.raises(stb.LimitError, match="more winning lines"):
        stb.solve_study(stb.Study(board, rolls))
    with pytest.raises(stb.LimitError, match="more winning lines"):
        stb.solve_studies(board, [rolls])


def test_too_many_positions_are_refused(monkeypatch):
    monkeypatch.setattr(study_layers, "MAX_STUDY_POSITIONS", 1_000)
    with pytest.raises(stb.LimitError, match="more positions than the limit, 1,000"):
        stb.solve_study(stb.Study(THE_300.board(), [24] * 12))


@pytest.mark.parametrize(
    ("random_chance", "high_tile_fails", "level"),
    [
        (1, False, 1),
        (1 / 2, False, 1),
        (0.49, False, 2),
        (1 / 2 / 3 * (1 - 1e-15), False, 4),
        (1 / 17, True, 8),
        (1 / 1000, False, 7),
        (1e-30, True, 20),
    ],
)
def test_levels(random_chance, high_tile_fails, level):
    assert stb.Difficulty(1, 1, random_chance, high_tile_fails, 1).level == level


def test_a_study_that_cannot_be_won_has_no_level():
    assert stb.study_difficulty(stb.Study(stb.Rules().board(), [7])).level is None


@given(small_rules(5), st.data())
def test_foresight_against_every_sequence_of_rolls(rules, data):
    game = BruteForce(rules.replace(one_die="never"))
    start = data.draw(st.just(game.full) | st.sampled_from(game.boards()))
    rolls = game.rolls(rules.dice)

    @cache
    def chance(boards):
        if not boards or 0 in boards:
            return Fraction(bool(boards))
        afters = (
            frozenset(board ^ move for board in boards for move in game.moves(board, roll))
            for roll in rolls
        )
        return sum(map(chance, afters)) / len(rolls)

    bound = stb.foresight(rules, stb.Board(rules, start))
    assert bound.with_foresight == chance(frozenset([start]))
    assert bound.without_foresight == game.best_play(lambda score: score == 0).value(start)


def test_foresight_is_the_share_of_studies_that_can_be_won():
    rules = stb.Rules(5, faces=3, moves="thai")
    sequences = np.reshape(list(product((1, 2, 3), repeat=10)), (-1, 5, 2))
    won = stb.solve_studies(rules.board(), sequences).solvable.sum()
    bound = stb.foresight(rules)
    assert bound.with_foresight == Fraction(int(won), 3**10) > bound.without_foresight


def test_foresight_beside_the_published_chance_with_two_dice():
    bound = stb.foresight(stb.Rules())
    assert float(bound.without_foresight) == pytest.approx(0.071432, abs=5e-7)
    assert bound.with_foresight > bound.without_foresight


def test_foresight_takes_small_boards_of_large_boxes():
    bound = stb.foresight(THE_300, THE_300.board([24]))
    assert bound == stb.Foresight(Fraction(1, 6**4), Fraction(1, 6**4))


def test_foresight_has_limits(monkeypatch):
    with pytest.raises(stb.LimitError, match="24 open tiles, but the limit for foresight is 14"):
        stb.foresight(THE_300)
    with pytest.raises(stb.BoardError, match="is for"):
        stb.foresight(THE_300, stb.Rules().board())
    monkeypatch.setattr(foresight_bound, "MAX_FORESIGHT_WORK", 10**6)
    with pytest.raises(stb.LimitError, match="more work than the limit"):
        stb.foresight(stb.Rules())
