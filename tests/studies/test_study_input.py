"""What studies accept and refuse, and how their values travel."""

import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import numpy as np
import pytest

import stb_core as stb

BOARD = stb.Rules().board()
SIMPLE = stb.Rules.preset("simple").board()


@pytest.mark.parametrize(
    ("board", "bad", "reason"),
    [
        (BOARD, 13, "2 dice can't make 13: totals run from 2 to 12"),
        (BOARD, 1, "2 dice can't make 1"),
        (BOARD, (7, 1), "faces run from 1 to 6"),
        (BOARD, (5,), "one die, but a study throws all 2"),
        (BOARD, (1, 2, 3), "no roll of these dice"),
        (BOARD, 7.0, "not 7.0"),
        (BOARD, "7", "not '7'"),
        (BOARD, True, "not True"),
        (SIMPLE, 8, "the total 8 is not enough"),
    ],
)
def test_a_bad_roll_is_refused_with_its_position(board, bad, reason):
    with pytest.raises(stb.RollError, match=rf"^roll 2 \(rolls\[1\]\): .*{reason}"):
        stb.Study(board, [(5, 3), bad, (4, 4)])


@pytest.mark.parametrize(
    ("board", "rolls", "message"),
    [
        (BOARD, [[7, 7], [7, 13]], r"rolls\[1, 1\]: 2 dice can't make 13"),
        (BOARD, [[1, 7]], r"rolls\[0, 0\]: 2 dice can't make 1"),
        (BOARD, [[7, 0, 7]], r"rolls\[0, 1\]: 2 dice can't make 0"),
        (BOARD, [[7, -(2**63)]], r"rolls\[0, 1\]"),
        (BOARD, [[(3, 4), (5, 0)]], r"rolls\[0, 1\]: the dice can't show"),
        (BOARD, [[(3, 4), (2**62, 2**62)]], r"rolls\[0, 1\]: the dice can't show"),
        (BOARD, [[(0, 0), (3, 4)]], r"rolls\[0, 0\]"),
        (SIMPLE, [[8]], r"rolls\[0, 0\]: .*not enough"),
        (BOARD, [7, 7], r"shape \(2,\)"),
        (BOARD, 7, r"shape \(\)"),
        (BOARD, [[(1, 2, 3)]], r"shape \(studies, rolls, 2\)"),
        (BOARD, [[7], [7, 7]], "regular array"),
        (BOARD, [[7.5]], "integers"),
    ],
)
def test_a_bad_batch_is_refused(board, rolls, message):
    with pytest.raises(stb.RollError, match=message):
        stb.solve_studies(board, rolls)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: stb.Study([1, 2], [3]), stb.BoardError),
        (lambda: stb.Study(BOARD, 7), stb.RollError),
        (lambda: stb.Study(BOARD, "7 5"), stb.RollError),
        (lambda: stb.Study(BOARD, {7, 5}), stb.RollError),
        (lambda: stb.Study(BOARD, repeat(7)), stb.LimitError),
        (lambda: stb.Study(BOARD, [7], id=3), stb.StudyError),
        (lambda: stb.Study(BOARD, [7], title=" "), stb.StudyError),
        (lambda: stb.Study(BOARD, [7], lesson="x" * 1001), stb.LimitError),
        (lambda: stb.solve_study(BOARD), stb.StudyError),
        (lambda: stb.study_difficulty(None), stb.StudyError),
        (lambda: stb.solve_studies(stb.Rules(), [[7]]), stb.BoardError),
        (lambda: stb.solve_studies(BOARD, [[7] * 101]), stb.LimitError),
        (lambda: stb.solve_studies(BOARD, np.empty((2**40, 0), int)), stb.LimitError),
        (lambda: stb.solve_studies(BOARD, [[7]], threads=0), stb.OptionError),
        (lambda: stb.foresight("standard"), stb.RulesError),
    ],
)
def test_refusals(call, error):
    with pytest.raises(error):
        call()


def test_the_longest_sequence_is_accepted():
    board = stb.Rules().board([7])
    assert stb.solve_study(stb.Study(board, [7] * 100)).solutions == 1
    assert stb.solve_studies(board, [[7] * 100]).solutions.tolist() == [1]


def test_rolls_are_checked_against_uneven_dice():
    board = stb.Rules(dice=[[1, 5], 2]).board()
    assert stb.solve_study(stb.Study(board, [(2, 5), (5, 1), 3])).best_score == 45 - 16
    assert stb.solve_studies(board, [[(2, 5), (5, 1), (0, 0)]]).best_score.tolist() == [45 - 13]
    for call in (lambda: stb.Study(board, [5]), lambda: stb.solve_studies(board, [[5]])):
        with pytest.raises(stb.RollError, match="2 dice can't make 5: totals are 2, 3, 6 or 7"):
            call()
    with pytest.raises(stb.RollError, match=r"rolls\[1, 1\]"):
        stb.solve_studies(board, [[(1, 1), (0, 0)], [(1, 1), (5, 5)]])


def test_empty_input():
    assert len(stb.solve_studies(BOARD, [])) == 0
    for board in (BOARD, SIMPLE, stb.Rules.preset("the-300").board()):
        assert stb.solve_studies(board, [[]]).best_score.tolist() == [board.score]
        assert stb.solve_study(stb.Study(board, [])).best_score == board.score


def test_numpy_integers_become_ints():
    study = stb.Study(BOARD, [np.int8(7), np.array([5, 3], np.uint64)])
    assert repr(study.rolls) == "(7, (5, 3))"
    assert stb.StudyPlay(study, hints=np.int32(2)).hints_left == 2
    rules = stb.Rules()
    assert stb.generate_study(rules, np.int8(3), np.uint64(1)) == stb.generate_study(rules, 3, 1)


def test_totals_and_faces_mix_on_a_large_board():
    board = stb.Rules(17, dice=3).board()
    assert stb.solve_study(stb.Study(board, [17, (6, 6, 4)])).best_score == board.score - 33


def many_rolls(count):
    return np.random.default_rng(1).integers(1, 7, (count, 9, 2)).sum(axis=2)


def test_blocks_threads_and_strides_do_not_change_a_batch():
    rolls, reports = many_rolls(40_000), []
    alone = stb.solve_studies(BOARD, rolls, threads=1, progress=lambda *done: reports.append(done))
    shared = stb.solve_studies(BOARD, np.asfortranarray(rolls)[::-1], threads=3)
    assert np.array_equal(alone.solutions, shared.solutions[::-1])
    assert np.array_equal(alone.best_score, shared.best_score[::-1])
    assert reports == [(1, 3), (2, 3), (3, 3)]


def test_an_interrupted_batch_leaves_nothing_behind():
    def interrupt(done, total):
        raise KeyboardInterrupt

    rolls = many_rolls(20_000)
    before = stb.solve_studies(BOARD, rolls)
    with pytest.raises(KeyboardInterrupt):
        stb.solve_studies(BOARD, rolls, threads=1, progress=interrupt)
    assert np.array_equal(stb.solve_studies(BOARD, rolls).solutions, before.solutions)


def solve_every_way(seed):
    study = stb.generate_study(stb.Rules(), 6, seed)
    large = stb.Study(stb.Rules(17, dice=3).board(), [17] * 9)
    batch = stb.solve_studies(study.board, [study.rolls] * 50, threads=2)
    return stb.StudyPlay(study).hint(), stb.solve_study(large), batch.solutions.tolist()


def test_eight_threads_at_once():
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(solve_every_way, range(8)))
    assert together == list(map(solve_every_way, range(8)))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_a_child_process_after_use_in_the_parent(method):
    expected = solve_every_way(1)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(solve_every_way, (1,)).get(300) == expected


def test_values_are_immutable_hashable_and_picklable():
    study = stb.builtin_studies()[4]
    for value, field in [
        (study, "rolls"),
        (stb.solve_study(study), "moves"),
        (stb.study_difficulty(study), "choices"),
        (stb.StudyPlay(study).hint(), "move"),
        (stb.StudyProgress([study]), "completed"),
        (stb.foresight(stb.Rules(4)), "with_foresight"),
    ]:
        assert {pickle.loads(pickle.dumps(value))} == {value}
        with pytest.raises(AttributeError):
            setattr(value, field, None)
    assert (
        eval(repr(study), {name: getattr(stb, name) for name in ("Study", "Board", "Rules")})
        == study
    )


def test_a_batch_stays_read_only_through_pickle():
    batch = pickle.loads(pickle.dumps(stb.solve_studies(stb.Rules().board([7]), [[7], [8]])))
    assert repr(batch) == "<StudyBatch of 2 studies: 1 solvable>"
    assert not any(a.flags.writeable for a in (batch.solvable, batch.solutions, batch.best_score))


@pytest.mark.slow
def test_small_studies_need_neither_numpy_nor_numba():
    program = """
import runpy, sys, stb_core as stb
for action in (["list"], ["show", "1"], ["solve", "20"], ["generate"]):
    sys.argv[1:] = ["study", *action]
    try:
        runpy.run_module("stb_core", run_name="__main__")
    except SystemExit as end:
        assert end.code == 0
    else:
        raise AssertionError("the command gave no status")
stb.StudyPlay(stb.builtin_studies()[19]).hint(), stb.foresight(stb.Rules(5))
assert not {"numpy", "numba"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.DEVNULL)


@pytest.mark.slow
def test_large_studies_and_batches_work_without_numba():
    program = """
import sys
sys.modules["numba"] = None
import math, stb_core as stb
board, rolls = stb.Rules.preset("the-300").board(range(1, 20)), [19] * 10
assert stb.solve_study(stb.Study(board, rolls)).solutions == math.factorial(10)
assert stb.solve_studies(board, [rolls]).solutions[0] == math.factorial(10)
assert set(stb.solve_studies(stb.Rules(12).board(), [[12] * 6 + [6]] * 99).solutions) == {720}
"""
    subprocess.run([sys.executable, "-c", program], check=True)
