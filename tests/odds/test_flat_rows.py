import csv
import inspect
from fractions import Fraction

import pytest
from brute_force import wild_one
from hypothesis import given
from random_rules import any_rules

import stb_core as stb

SETTINGS = inspect.signature(stb.Rules).parameters.keys() - {"unknown"}


def columns_of(rules):
    (row,) = stb.Odds({0: 1}, rules).to_rows()
    return {name: cell for name, cell in row.items() if name not in ("score", "chance")}


@given(any_rules(instant_win=True))
def test_every_setting_has_a_column_that_holds_one_value(rules):
    columns = columns_of(rules)
    assert columns.keys() == {*SETTINGS, "dice_faces"}
    assert {type(value) for value in columns.values()} <= {int, bool, str, type(None)}


def test_rules_that_differ_have_rows_that_differ():
    changes = [
        {}, {"tiles": [9]}, {"tiles": [1, 1]}, {"tiles": [11]}, {"dice": [6, 8]}, {"dice": [8, 6]},
        {"dice": [6, [1, 1, 6]]}, {"dice": [6, [1, 6, 6]]}, {"points": {1: 3}}, {"points": {3: 1}},
        {"moves": wild_one}, {"moves": lambda roll, tiles: len(tiles) == 1}, {"unlucky": [7]},
        {"operations": ["sum", "face"]}, {"lives": 1}, {"opening_tile": 2}, {"rows": 2},
    ]  # fmt: skip
    rows = {tuple(columns_of(stb.Rules(**{"tiles": 4} | c)).values()) for c in changes}
    assert len(rows) == len(changes)


@pytest.mark.slow
def test_rows_of_different_rules_go_into_one_frame():
    pandas = pytest.importorskip("pandas")
    rule_sets = [stb.Rules(6), stb.Rules(5, lives=1, points={1: 9})]
    found = [stb.mistakes(rules, stb.Easy()) for rules in rule_sets]
    frame = pandas.DataFrame([row for some in found for row in some.to_rows()])
    assert tuple(frame.columns) == found[0].columns
    assert frame.groupby("lives").loss.sum().tolist() == pytest.approx([f.loss for f in found])
    assert frame.points.unique().tolist() == ["", "1=9"]

    statistics = [stb.turn_statistics(rules, stb.Easy()) for rules in rule_sets]
    boards = pandas.DataFrame(statistics[1].to_rows())
    mean = stb.evaluate(rule_sets[1], stb.Easy()).mean
    assert (boards.score * boards.ended).sum() == pytest.approx(mean)
    summaries = pandas.DataFrame(one.to_row() for one in statistics)
    assert summaries.left_open_5.tolist() == [one.left_open["5"] for one in statistics]


@pytest.mark.slow
def test_rows_of_mixed_rules_load_in_polars_as_in_pandas():
    polars, pandas = pytest.importorskip("polars"), pytest.importorskip("pandas")
    points = [{1: points} for points in range(1, 27)]  # The first 100 rows have no `max_tiles`.
    grid = stb.Rules(3).grid(max_tiles=[None, 2], dice=[2, "d4+d6"], lives=[0, 1], points=points)
    compared = [odds.to_row() for odds in stb.compare([*grid, stb.Rules(17)])]
    scores = [row for rules in grid[::9] for row in stb.evaluate(rules, stb.Easy()).to_rows()]
    for rows in compared, scores:
        frame = polars.DataFrame(rows, infer_schema_length=None)
        assert frame.to_dicts() == rows
        assert frame["max_tiles"].sum() == pandas.DataFrame(rows).max_tiles.sum() > 0


def test_odds_have_a_row_for_each_score():
    rules, chances = stb.Rules(1), {0: Fraction(1, 6), 1: Fraction(5, 6)}
    rows = [{"score": score, "chance": chance} for score, chance in chances.items()]
    assert stb.Odds(chances).to_rows() == rows
    assert stb.Odds(chances, rules).to_rows() == [columns_of(rules) | row for row in rows]


def test_a_simulations_summary_is_a_row():
    rules = stb.Rules(5, unlucky=[7])
    played = stb.simulate(rules, stb.Easy(), 100, seed=1)
    assert played.to_row() == columns_of(rules) | played.to_dict()
    assert {row["unlucky"] for row in played.odds.to_rows()} == {"7"}


def test_computed_odds_know_their_rules():
    rules = stb.Rules(5, lives=1)
    for exact in (False, True):
        rows = stb.evaluate(rules, stb.Easy(), exact=exact).to_rows()
        assert {(row["tiles"], row["lives"]) for row in rows} == {("1 2 3 4 5", 1)}


@pytest.mark.parametrize(
    ("rules", "goal"),
    [
        (stb.Rules(5), "score"),
        (stb.Rules(4, moves="thai", lives=1, doubles_earn_life=True), "shut"),
    ],
)
@pytest.mark.parametrize("exact", [False, True])
def test_a_solution_has_the_rows_of_its_csv(rules, goal, exact):
    rows = stb.solve(rules, goal, exact).to_rows()
    written = list(csv.DictReader(stb.export_csv(rules, goal).splitlines()))
    for row, cells in zip(rows, written, strict=True):
        for name in "value", "value_after":
            assert type(row[name]) is (Fraction if exact else float)
            assert float(row.pop(name)) == pytest.approx(float(cells.pop(name)))
        assert {name: "" if cell is None else str(cell) for name, cell in row.items()} == cells


def test_a_solution_with_too_many_rows_is_refused():
    with pytest.raises(stb.LimitError, match=r"2,097,152.*best_moves"):
        stb.solve(stb.Rules(15, dice=1, faces=65, max_tiles=1)).to_rows()
