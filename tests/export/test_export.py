import csv
import inspect
import io
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import jsonschema
import numpy as np
import pytest
from brute_force import BruteForce, wild_one
from hypothesis import given, settings
from paths import DATA
from random_rules import any_rules, open_rules

import stb_core as stb
from stb_core._export import positions, rows, size, strategy

CPUS = ("easy", "normal", "hard")
LONG_SCORES = stb.Rules([1, 2, 3, 9995, 9996, 9997, 9998], scoring="digits", faces=2)
HOUSE_RULES = {
    "simple": stb.Rules(6, moves="simple"),
    "thai": stb.Rules(6, moves="thai", one_die="never", instant_win=True),
    "two-rows": stb.Rules(4, rows=2, one_die="optional-low-total", faces=4),
    "three-dice": stb.Rules(6, dice=3, faces=3, one_die="required", max_tiles=2),
    "long-scores": LONG_SCORES,
    "no-moves": stb.Rules([20, 30]),
    "lives": stb.Rules(5, lives=1, faces=4, opening_tile=2, unlucky=[5]),
    "doubles": stb.Rules(4, dice=3, faces=3, doubles_earn_life=True),
    "uneven": stb.Rules([1, 1, 2, 3, 3], dice=[{1: 20, 3: 1}, [1, 2, 2], 2], points={1: 10}),
    "operations": stb.Rules(6, faces=3, operations=["difference", "product"]),
    "function": stb.Rules(4, faces=3, moves=wild_one),
}
house_rules = pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)


class Client:
    """Plays from an export alone, as docs/engine.md describes."""

    def __init__(self, export, table=None):
        self.export, self.table = export, table or {"dice": {}, "moves": {}}

    def key(self, faces):
        if self.export["roll_key"] == "total":
            return str(sum(faces))
        return "+".join(map(str, sorted(faces, reverse=True)))

    def state(self, board):
        return str(board.mask + board.lives * self.export.get("life", 0))

    def ranking(self, board, faces):
        return self.export["boards"][self.state(board)]["moves"].get(self.key(faces), [])

    def dice(self, board):
        state = self.state(board)
        return self.table["dice"].get(state, self.export["boards"][state]["dice"][0][0])

    def move(self, board, faces):
        own = self.table["moves"].get(self.state(board), {})
        return own.get(self.key(faces), self.ranking(board, faces)[0][0])

    def after(self, state, key):
        """The state after a roll and its best move, or None if a miss ends the turn."""
        moves, life = self.export["boards"][str(state)]["moves"], self.export.get("life")
        if key in self.export.get("earns_life", ()):
            state += life
        if key in moves:
            return state - moves[key][0][0]
        return state - life if life and state >= life else None


def exported(rules, *arguments, **options):
    return json.loads(stb.export_strategy(rules, *arguments, **options))


def every_board(rules):
    naive = BruteForce(rules)
    return [stb.Board(rules, m, lives) for m in naive.boards() for lives in naive.all_lives(m)]


def every_roll(rules):
    counts = {dice for board in every_board(rules) for dice in board.dice_options}
    return [roll for n in counts for roll in BruteForce(rules).rolls(n)]


def assert_ranks_as_the_library(export, solution):
    boards, rolls = every_board(solution.rules), every_roll(solution.rules)
    client = Client(export)
    assert list(export["boards"]) == [client.state(board) for board in boards]
    for board in boards:
        record = export["boards"][client.state(board)]
        assert int(record["score"]) == board.score
        assert record["value"] == float(solution.value(board))
        assert record["dice"] == [[n, float(v)] for n, v in solution.dice_values(board).items()]
        for roll in {client.key(roll): roll for roll in rolls}.values():
            ranked = solution.move_values(board, roll).items()
            assert client.ranking(board, roll) == [[m.mask, float(v)] for m, v in ranked]


def assert_cpus_choose_as_the_library(export, rules, most_scores=None):
    boards, hard, key = every_board(rules), export["cpus"]["hard"], Client(export).key
    rolls = {key(roll): roll for roll in every_roll(rules)}.values()
    decisions = [(board, roll) for board in boards for roll in rolls if len(board.moves(roll)) > 1]
    scores = sorted({board.score for board in boards})
    assert list(hard["second"]) == [str(score) for score in scores]
    seats = [
        (stb.Easy(), None, export["cpus"]["easy"]),
        (stb.Normal(), None, export["cpus"]["normal"]),
        (stb.Hard(), None, hard["solo"]),
        (stb.Hard(), stb.Standings((0, 0), 0), hard["first"]),
    ] + [
        (stb.Hard(), stb.Standings((score, 0), 1), hard["second"][str(score)])
        for score in scores[:most_scores]
    ]
    for policy, standings, table in seats:
        client = Client(export, table)
        for board in boards:
            assert client.dice(board) == policy.choose_dice(board, standings)
        for board, roll in decisions:
            assert client.move(board, roll) == policy.choose_move(board, roll, standings).mask


def assert_close(actual, pinned):
    """Equal in structure, order and types, with floats within rounding."""
    assert type(actual) is type(pinned)
    if isinstance(pinned, dict):
        assert list(actual) == list(pinned)
        assert_close(list(actual.values()), list(pinned.values()))
    elif isinstance(pinned, list):
        for pair in zip(actual, pinned, strict=True):
            assert_close(*pair)
    else:
        assert actual == (pytest.approx(pinned, rel=1e-12) if type(pinned) is float else pinned)


@pytest.mark.slow
def test_the_standard_export_is_small_and_plays_as_the_library_does():
    rules = stb.Rules()
    text = stb.export_strategy(rules, cpus=CPUS)
    assert len(stb.export_strategy(rules)) < len(text) < 500_000
    assert_ranks_as_the_library(json.loads(text), stb.solve(rules, exact=True))
    assert_cpus_choose_as_the_library(json.loads(text), rules)


@pytest.mark.slow
@house_rules
def test_house_rules_satisfy_the_schema_and_play_as_the_library_does(rules):
    export = exported(rules, cpus=CPUS)
    jsonschema.Draft202012Validator(stb.strategy_schema()).validate(export)
    assert stb.Rules.from_dict(export["rules"]) == rules
    assert_ranks_as_the_library(export, stb.solve(rules, exact=True))
    assert_cpus_choose_as_the_library(export, rules)


@pytest.mark.slow
@settings(max_examples=25)
@given(any_rules(most_tiles=5, instant_win=True))
def test_any_rules_play_as_the_library_does(rules):
    export = exported(rules, "shut", cpus=CPUS)
    assert_ranks_as_the_library(export, stb.solve(rules, "shut", exact=True))
    assert_cpus_choose_as_the_library(export, rules, most_scores=8)


@pytest.mark.parametrize(
    ("goal", "name"),
    [("shut", "shut"), (stb.AtMost(np.int64(4)), "at-most:4"), (stb.Maximize(abs), "maximize")],
)
def test_every_goal_is_named_and_ranked(goal, name):
    export = exported(stb.Rules(5), goal)
    jsonschema.Draft202012Validator(stb.strategy_schema()).validate(export)
    assert export["goal"] == name
    assert_ranks_as_the_library(export, stb.solve(stb.Rules(5), goal, exact=True))


@pytest.mark.slow
def test_a_box_that_hints_solve_in_floats_has_exact_values_rounded():
    rules = stb.Rules(13, dice=1, faces=3)
    export, solution = exported(rules), stb.solve(rules, exact=True)
    assert [board["value"] for board in export["boards"].values()] == list(
        map(float, solution.values)
    )
    ranked = solution.move_values(rules.board(), 3).items()
    assert export["boards"]["8191"]["moves"]["3"] == [[move.mask, float(v)] for move, v in ranked]


@pytest.mark.slow
@settings(max_examples=30)
@given(open_rules(most_tiles=4))
def test_a_client_that_follows_the_export_gets_the_brute_forces_optimum(rules):
    export, naive = exported(rules), BruteForce(rules)
    jsonschema.Draft202012Validator(stb.strategy_schema()).validate(
        export | {"boards": {"0": export["boards"]["0"]}}
    )
    client, boards, best = Client(export), export["boards"], naive.best_play(lambda s: -s)
    assert boards[str(export["start"])]["value"] == float(-best.value(naive.full))
    for board in every_board(rules):
        state = client.state(board)
        assert boards[state]["value"] == float(-best.value(board.mask, board.lives))
        for dice, value in boards[state]["dice"]:
            expected = 0
            for key, chance in export["rolls"][str(dice)].items():
                after = client.after(int(state), key)
                expected += chance * (board.score if after is None else boards[str(after)]["value"])
            assert value == pytest.approx(expected)


@house_rules
def test_only_rules_with_a_new_setting_take_version_2(rules):
    export, is_new = exported(rules), rules in list(HOUSE_RULES.values())[6:]
    assert export["version"] == stb.conformance_vectors(rules)["version"] == 1 + is_new
    if is_new:
        assert [dict(die) for die in export["dice"]] == [dict(die) for die in rules.dice_faces]


def test_a_box_past_the_limit_for_exact_answers_gives_the_same_text(monkeypatch):
    rules, goal = HOUSE_RULES["lives"], stb.Maximize(lambda score: score % 3)
    text = stb.export_strategy(rules, goal)
    monkeypatch.setattr(positions, "MAX_EXACT_BOARDS", 1)
    monkeypatch.delattr(positions, "cached_solution")
    assert stb.export_strategy(rules, goal) == text


def test_tiles_name_the_bits_of_both_rows():
    export = exported(stb.Rules(2, rows=2))
    assert export["start"] == 0b1111
    assert [tuple(tile.values()) for tile in export["tiles"]] == [
        (1, "1f", 0, 0), (2, "2f", 0, 1), (2, "2b", 1, 0), (1, "1b", 1, 1),
    ]  # fmt: skip


@pytest.mark.parametrize(("last", "kind"), [(9006, int), (9007, str)])
def test_scores_are_strings_only_if_javascript_would_round_one(last, kind):
    rules = stb.Rules([last, 9100, 9200, 9300], scoring="digits")
    assert {type(board["score"]) for board in exported(rules)["boards"].values()} == {kind}


def test_only_the_cpus_asked_for_are_included():
    assert exported(stb.Rules(3))["cpus"] == {}
    assert list(exported(stb.Rules(3), cpus=["Normal", "easy", "EASY"])["cpus"]) == list(CPUS[:2])


@pytest.mark.parametrize(
    "damage",
    [
        lambda export: export.update(version=2),
        lambda export: export.update(version=4),
        lambda export: export.update(life=8),
        lambda export: export["rules"].update(lives=1),
        lambda export: export["rules"].update(tiles=[1, 1, 2]),
        lambda export: export["rules"].pop("faces"),
        lambda export: export.pop("tiles"),
        lambda export: export["rules"].update(scoring="most"),
        lambda export: export["boards"]["7"].update(score=2**53),
        lambda export: export["boards"]["7"]["moves"].update({"3": []}),
        lambda export: export["boards"]["7"]["moves"].update({"three": [[4, 1.0]]}),
        lambda export: export["boards"]["7"]["dice"][0].pop(),
        lambda export: export["cpus"]["hard"].pop("second"),
    ],
)
def test_the_schema_refuses_a_damaged_export(damage):
    export = exported(stb.Rules(3), cpus=CPUS)
    damage(export)
    assert not jsonschema.Draft202012Validator(stb.strategy_schema()).is_valid(export)


def test_the_schema_is_valid_and_lists_every_setting():
    schema = stb.strategy_schema()
    jsonschema.Draft202012Validator.check_schema(schema)
    listed = schema["$defs"]["rules"]["properties"]
    settings = list(inspect.signature(stb.Rules).parameters)[:-1]  # The last catches unknown ones.
    assert list(listed) == settings
    for name, values in {
        "scoring": stb.Scoring,
        "one_die": stb.OneDie,
        "moves": stb.MoveRule,
    }.items():
        assert listed[name].get("anyOf", [listed[name]])[0]["enum"] == list(values)
    assert listed["operations"]["items"]["enum"] == list(stb.Operation)


@pytest.mark.slow
@house_rules
@pytest.mark.parametrize("goal", ["score", "shut"])
def test_csv_has_the_best_move_for_each_board_and_roll(rules, goal):
    solution, key = stb.solve(rules, goal, exact=True), Client(exported(rules)).key
    table = list(csv.DictReader(io.StringIO(stb.export_csv(rules, goal))))
    rolls = {key(roll): roll for roll in every_roll(rules)}
    boards = {(str(board.mask), str(board.lives)): board for board in every_board(rules)}
    assert ("lives" in table[0]) == ("lives_after" in table[0]) == rules.has_lives
    places = [((row["mask"], row.get("lives", "0")), row["roll"]) for row in table]
    assert sorted(places) == sorted(product(boards, rolls))
    for row, (place, key) in zip(table, places, strict=True):
        board, roll = boards[place], rolls[key]
        assert (tuple(row["open"].split()), int(row["score"])) == (board.labels, board.score)
        assert float(row["value"]) == float(solution.value(board))
        assert int(row["dice"]) == solution.choose_dice(board)
        move = next(iter(solution.move_values(board, roll)), None)
        assert (row["move_mask"], row["move"]) == (
            (str(move.mask), str(move)) if move else ("0", "")
        )
        after = board.shut(move, roll) if move else board.miss(roll)
        stuck = board.score if goal == "score" else board.is_shut
        assert float(row["value_after"]) == float(stuck if after is None else solution.value(after))
        if rules.has_lives:
            assert row["lives_after"] == ("" if after is None else str(after.lives))


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("export-strategy.json", stb.Rules(4, faces=3)),
        ("export-strategy-two-rows.json", stb.Rules(2, rows=2, moves="thai", faces=2)),
        ("export-strategy-v2.json", stb.Rules(3, dice=[2, [1, 1, 2]], doubles_earn_life=True)),
    ],
)
def test_the_json_format_is_pinned(name, rules):
    pinned = json.loads((DATA / name).read_text())
    jsonschema.Draft202012Validator(stb.strategy_schema()).validate(pinned)
    assert_close(exported(rules, cpus=CPUS), pinned)


def test_the_csv_format_is_pinned():
    def cells(text):
        header, *lines = csv.reader(io.StringIO(text))
        return [header, *([float(c) if "." in c else c for c in line] for line in lines)]

    pinned = (DATA / "export-strategy.csv").read_text()
    assert_close(cells(stb.export_csv(stb.Rules(3, faces=2))), cells(pinned))


@pytest.mark.parametrize(
    "export",
    [
        lambda: stb.export_strategy(stb.Rules.preset("the-300")),
        lambda: stb.export_strategy(stb.Rules(17)),
        lambda: stb.export_strategy(stb.Rules(26, scoring="digits"), cpus=["hard"]),
        lambda: stb.export_strategy(stb.Rules(12, scoring="digits"), cpus=["hard"]),
        lambda: stb.export_strategy(stb.Rules(14, lives=3, doubles_earn_life=True)),
        lambda: stb.export_csv(stb.Rules(14, lives=3, doubles_earn_life=True)),
        lambda: stb.export_csv(stb.Rules(17)),
        lambda: stb.export_csv(stb.Rules(9, moves="thai", faces=100)),
    ],
)
def test_a_large_export_is_refused_with_its_size_before_it_is_solved(export, monkeypatch):
    monkeypatch.delattr(strategy, "exact_solution")
    monkeypatch.delattr(rows, "exact_solution")
    with pytest.raises(stb.LimitError, match=r"about [\d,]+ MB, but the limit is 64 MB: use fewer"):
        export()


@pytest.mark.parametrize("name", sorted(set(stb.Rules.PRESETS) - {"the-300"}))
def test_every_other_preset_is_within_the_limit(name):
    box = stb.Rules.preset(name)._table
    assert max(size.strategy_size(box, "score", CPUS), size.csv_size(box)) < 64_000_000


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        stb.Rules(),
        stb.Rules(8, moves="thai"),
        stb.Rules(5, rows=2),
        stb.Rules(7, doubles_earn_life=True),
        stb.Rules([1, 1, 1, 2, 2, 3, 3, 9], lives=1),
    ],
    ids=repr,
)
def test_the_size_in_a_refusal_is_near_the_truth(rules):
    estimates = size.strategy_size(rules._table, "score", ()), size.csv_size(rules._table)
    actual = len(stb.export_strategy(rules)), len(stb.export_csv(rules))
    assert estimates == pytest.approx(actual, rel=0.15)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rules": "standard"}, stb.RulesError, "expected Rules"),
        ({"goal": "win"}, stb.GoalError, "unknown goal 'win'"),
        ({"cpus": ["hrad"]}, stb.PolicyError, "did you mean 'hard'"),
        ({"cpus": "hard"}, stb.PolicyError, "cpus must be a list"),
        ({"cpus": [stb.Hard()]}, stb.PolicyError, "choose from easy, normal or hard"),
        ({"cpus": iter(lambda: "easy", None)}, stb.PolicyError, "too many names"),
        ({"progress": True}, stb.OptionError, "progress must be a function"),
    ],
)
def test_bad_input_is_refused(arguments, error, message):
    with pytest.raises(error, match=message):
        stb.export_strategy(**{"rules": stb.Rules(3)} | arguments)


def test_progress_counts_the_boards_and_then_hards_targets():
    reports = []
    stb.export_strategy(stb.Rules(2), cpus=["hard"], progress=lambda *pair: reports.append(pair))
    assert reports == [(4, 4), (1, 4), (2, 4), (3, 4), (4, 4)]


def test_eight_threads_export_the_same_text():
    rules = stb.Rules([1, 2, 3, 5, 8])
    with ThreadPoolExecutor(8) as pool:
        texts = set(pool.map(lambda _: stb.export_strategy(rules, cpus=CPUS), range(8)))
    assert texts == {stb.export_strategy(rules, cpus=CPUS)}
