"""The searches, the difficulty and the foresight bound, against a walk over every path."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import astuple
from fractions import Fraction
from functools import cache
from itertools import islice, product
from math import factorial

import numpy as np
import pytest
from backends import BACKENDS, backend, on_each_backend
from brute_force import BruteForce
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from random_rules import any_rules
from study_cases import boards, lines_of, steps_of, studies

import stb_core as stb
from stb_core._rules.table import table_of
from stb_core._studies.searching import foresight as foresight_bound
from stb_core._studies.searching import in_arrays as study_layers
from stb_core._studies.searching import many_studies as study_batch
from stb_core._studies.searching import one_study as study_search

THE_300 = stb.Rules.preset("the-300")


def masks(line):
    return tuple(move.mask for move in line)


def without_misses(line):
    return tuple(filter(None, line))


def check_against_every_line(study):
    game = BruteForce(study.rules)
    lines = lines_of(study)
    wins = [line for line, end, _ in lines if not end]
    best, end, _ = min(lines, key=lambda found: game.score(found[1]))

    sound = {line[:length] for line in wins for length in range(len(line) + 1)}
    # For each losing line, its moves before the wrong one, and how many come after it.
    mistakes = [
        (line[:length], len(line) - length - 1)
        for line, *_ in lines
        for length in range(len(line))
        if line[:length] in sound and line[: length + 1] not in sound
    ]
    difficulty = (
        len(wins),
        len({before for before, _ in mistakes if before == best[: len(before)]}),
        pytest.approx(sum(chance for _, end, chance in lines if not end), rel=1e-12),
        lines[0][1] != 0,
        max((after for _, after in mistakes), default=0),
    )
    for search in "python", *BACKENDS:
        with searching_in(search):
            solution = stb.solve_study(study)
            assert astuple(stb.study_difficulty(study))[:5] == difficulty
        assert (solution.solvable, solution.solutions) == (bool(wins), len(wins))
        assert masks(solution.moves) == without_misses(best)
        assert solution.best_score == game.score(end)
        assert list(map(masks, solution.lines())) == list(map(without_misses, wins))


each_search = pytest.mark.parametrize("search", ["python", *BACKENDS])


@contextmanager
def searching_in(search):
    with pytest.MonkeyPatch.context() as patch, backend(search if search in BACKENDS else None):
        patch.setattr(study_search, "_MOST_STATES_IN_PYTHON", 0 if search in BACKENDS else 2**16)
        patch.setattr(study_layers, "_STATES_PER_BLOCK", 3)
        yield


@pytest.mark.slow
@settings(max_examples=100)
@given(studies(), st.data())
def test_random_studies(study, data):
    check_against_every_line(study)
    check_a_batch_against_single_studies(study)
    check_play_along_a_line_across_saves(study, data.draw(st.sampled_from(lines_of(study))))


@pytest.mark.slow
@pytest.mark.parametrize("number", [5, 8, 11, 12])
@pytest.mark.parametrize("changes", [{}, {"lives": 1, "doubles_earn_life": True}], ids=str)
def test_studies_with_many_traps(changes, number):
    study = stb.builtin_studies()[number - 1]
    faces = [(total // 2, total - total // 2) for total in study.rolls]
    if changes:
        faces += [(1, 2), (2, 2)]
    check_against_every_line(stb.Study(study.rules.replace(**changes).board(study.board), faces))


def check_a_batch_against_single_studies(study):
    rules, rolls = study.rules, list(study.rolls)
    sequences = [rolls, rolls[::-1], rolls[:-1], [], rolls[1:], rolls]
    faces = np.zeros((len(sequences), len(rolls) + 1, rules.dice), np.uint8)
    for row, sequence in zip(faces, sequences, strict=True):
        row[: len(sequence)] = np.reshape(sequence, (-1, rules.dice))
    singles = [stb.solve_study(stb.Study(study.board, sequence)) for sequence in sequences]
    arrays = [faces] if table_of(rules).needs_faces else [faces, faces.sum(axis=2)]
    for name, most_together, array in product(BACKENDS, [18, 0], arrays):
        with pytest.MonkeyPatch.context() as patch, backend(name):
            patch.setattr(study_batch, "_MOST_TILES_TOGETHER", most_together)
            patch.setattr(study_batch, "_MASKS_AT_ONCE_IN_NUMPY", 2**8)
            batch = stb.solve_studies(study.board, array).to_dict()
        for field in ("solvable", "solutions", "best_score"):
            assert batch[field] == [getattr(one, field) for one in singles]


def check_play_along_a_line_across_saves(study, drawn):
    line, end, _ = drawn
    play = stb.StudyPlay(study)
    for move in without_misses(line):
        play.shut(stb.Move(study.rules, move))
        play = stb.StudyPlay.from_json(play.to_json())
    assert (play.study, play.board.mask, play.is_over, play.is_won) == (study, end, True, not end)
    assert play.missed == tuple(place for place, move in enumerate(line) if not move)
    assert play.rolls_left == study.rolls[len(line) :]
    wins = [other for other, other_end, _ in lines_of(study) if not other_end]
    if end and wins:
        moves = without_misses(line)
        sound = {without_misses(win)[:count] for win in wins for count in range(len(moves) + 1)}
        shared = max(len(start) for start in sound if start == moves[: len(start)])
        assert play.hint().take_back == len(moves) - shared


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
    start = table_of(board.rules), board.mask, rolls
    in_python = study_search.search_in_python(*start)
    for in_arrays in on_each_backend(lambda: study_layers.search_in_arrays(*start)):
        assert in_python.prospect(board.mask, 0) == in_arrays.prospect(board.mask, 0)
    assert stb.solve_studies(board, [rolls]).solutions[0] == in_python.solutions > 0


@pytest.mark.parametrize("tiles", [16, 20])
def test_scores_past_64_bits_stay_exact(tiles):
    board = stb.Rules(tiles, scoring="digits").board()
    expected = int("".join(map(str, range(3, tiles + 1))))
    assert stb.solve_study(stb.Study(board, [3])).best_score == expected
    assert stb.solve_studies(board, [[3]]).best_score.tolist() == [expected]


@pytest.fixture(params=BACKENDS)
def each_backend(request):
    with backend(request.param):
        yield


def test_counts_that_would_wrap_in_numpy_stop_past_the_limit():
    table, most = table_of(stb.Rules(12)), study_layers.MAX_WINNING_LINES
    first, later = study_layers.search_layers(table, table.full, [10])[1]
    later.lines[:] = most + 1
    assert sum(later.lines.tolist()) > 2**63
    study_layers._look_ahead(table, 10, first, later)
    assert first.lines.tolist() == [most + 1]


@pytest.mark.usefixtures("each_backend")
def test_a_count_past_the_limit_is_refused_and_never_wraps(monkeypatch):
    board, rolls = THE_300.board([*range(1, 18)]), [17] * 9
    monkeypatch.setattr(study_layers, "MAX_WINNING_LINES", factorial(9))
    assert stb.solve_study(stb.Study(board, rolls)).solutions == factorial(9)
    monkeypatch.setattr(study_layers, "MAX_WINNING_LINES", factorial(9) - 1)
    with pytest.raises(stb.LimitError, match="more winning lines"):
        stb.solve_study(stb.Study(board, rolls))
    with pytest.raises(stb.LimitError, match="more winning lines"):
        stb.solve_studies(board, [rolls])


@pytest.mark.usefixtures("each_backend")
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


def chance_in_view(rules, board):
    """From the equation of every set of states that the rolls can lead to."""
    game = BruteForce(rules)
    rolls = Counter(game.rolls(rules.dice))

    @cache
    def successors(state, roll):
        throws = (steps_of(game, *state, roll[:dice]) for dice in game.dice_options(state[0]))
        return [(state[0] ^ move, lives) for steps in throws for move, lives in steps]

    sets, steps = [frozenset([(board.mask, board.lives)])], {}
    for states in sets:
        if all(mask for mask, _ in states):
            steps[states] = Counter()
            for roll, ways in rolls.items():
                after = frozenset(one for state in states for one in successors(state, roll))
                steps[states][after] += ways / rolls.total()
            sets += [after for after in steps[states] if after and after not in sets]
    assume(len(sets) < 400)
    equations = np.eye(len(sets)) - [[steps.get(a, {}).get(b, 0) for b in sets] for a in sets]
    return np.linalg.solve(equations, [float(states not in steps) for states in sets])[0]


@pytest.mark.slow
@settings(max_examples=80)
@given(any_rules(4).flatmap(boards))
@example(stb.Rules(3, doubles_earn_life=True, faces=3).board())
def test_foresight_against_every_sequence_of_rolls(board):
    bound = stb.foresight(board.rules, board)
    assert bound.with_foresight == pytest.approx(chance_in_view(board.rules, board), abs=1e-12)
    assert bound.without_foresight == stb.solve(board.rules, "shut", True).value(board)


@pytest.mark.parametrize("changes", [{}, {"lives": 2}, {"doubles_earn_life": True}], ids=str)
def test_blind_play_is_the_solver_s(changes):
    rules = stb.Rules(4, **changes)
    bound = stb.foresight(rules)
    assert bound.with_foresight > bound.without_foresight == stb.solve(rules, "shut", True).value()
    assert bound.to_dict()["with_foresight"]["fraction"] == str(bound.with_foresight)


def test_foresight_is_the_share_of_studies_that_can_be_won():
    rules = stb.Rules(5, faces=3, moves="thai", one_die="never")
    sequences = np.reshape(list(product((1, 2, 3), repeat=10)), (-1, 5, 2))
    won = stb.solve_studies(rules.board(), sequences).solvable.sum()
    bound = stb.foresight(rules)
    assert bound.with_foresight == Fraction(int(won), 3**10) > bound.without_foresight


def test_foresight_under_standard_rules():
    small = [stb.foresight(stb.Rules(tiles)).with_foresight for tiles in (4, 6)]
    assert small == [Fraction(524711, 839808), Fraction(968039005, 1088391168)]
    assert float(stb.foresight(stb.Rules()).with_foresight) == pytest.approx(
        0.2782519433, abs=1e-10
    )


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
