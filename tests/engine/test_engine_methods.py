import datetime
import json
import re

import pytest
from cli_results import document
from engine_calls import call, refusal, request, validator
from jsonschema import Draft202012Validator
from limits import set_limits
from paths import DATA, PROJECT

import stb_core as stb

SMALL = {"tiles": 5}
OPEN = {"tiles": [1, 1, 2, 3], "dice": [3, {"1": 1, "2": 2}], "lives": 1, "doubles_earn_life": True}
OPEN_FLAGS = "--tiles 1,1,2,3 --dice d3 {1:1,2:2} --lives 1 --doubles-earn-life"
STUDY = stb.builtin_studies()[7]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "method", "params"),
    [
        ("hint", "hint", {}),
        (
            "hint --shut 9 --roll 8 --goal at-most:9",
            "hint",
            {"shut": [9], "roll": 8, "goal": "at-most:9"},
        ),
        (
            "hint --open 1,3,6,8 --roll 4+5 --totals 12,0,9 --seat 1 --rounds-left 2",
            "hint",
            {
                "rules": "standard",
                "open": [1, 3, 6, 8],
                "roll": [4, 5],
                "standings": {"totals": [12, 0, 9], "seat": 1, "rounds_left": 2},
            },
        ),
        (
            "hint --tiles 5 --totals 0,3 --seat 0 --rivals easy",
            "hint",
            {"rules": SMALL, "standings": {"totals": [0, "3"], "seat": 0}, "rivals": {"1": "easy"}},
        ),
        (
            f"hint {OPEN_FLAGS} --open 1 --lives-left 2 --roll 3+2",
            "hint",
            {"rules": OPEN, "open": [1], "lives": 2, "roll": [3, 2]},
        ),
        ("odds --tiles 5 --goal at-most:3", "odds", {"rules": SMALL, "goal": "at-most:3"}),
        (
            f"odds {OPEN_FLAGS} --policy easy --details",
            "odds",
            {"rules": OPEN, "policy": "easy", "details": True},
        ),
        (
            "match hard shut --tiles 5 --rounds 2 --exact",
            "win_chances",
            {"rules": SMALL, "policies": ["hard", "shut"], "rounds": 2, "exact": True},
        ),
        (
            "match easy easy easy --tiles 5 --until 9 --games 20 --seed 3",
            "win_chances",
            {"rules": SMALL, "policies": ["easy"] * 3, "until": 9, "games": 20, "seed": 3},
        ),
        (
            "match --stakes --tiles 5 --seats 3 --shut-pays 4",
            "stakes",
            {"rules": SMALL, "seats": 3, "shut_pays": 4},
        ),
        pytest.param(
            f"review {DATA / 'game-v1.json'}",
            "review",
            {"save": (DATA / "game-v1.json").read_text()},
            marks=pytest.mark.slow,
            id="review",
        ),
        ("study list", "list_studies", {}),
        ("study show 8", "show_study", {"id": STUDY.id}),
        ("study solve 8", "solve_study", {"id": STUDY.id}),
        ("study explain 8", "explain_study", {"id": STUDY.id}),
        (
            "study solve --open 1256 --rolls 6,3,5",
            "solve_study",
            {"open": "1256", "rolls": [6, 3, 5]},
        ),
        ("study generate --seed 1", "generate_study", {"seed": 1}),
        pytest.param(
            "study generate --trials 0 --seed 1",
            "generate_study",
            {"trials": 0, "seed": 1},
            marks=pytest.mark.slow,
        ),
        ("engine --schema", "schema", {}),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_result_is_what_the_matching_command_prints(cli, command, method, params):
    flags = [] if method == "schema" else ["--json"]
    result = cli(*command.split(" ", 1 if method == "review" else -1), *flags)
    validator().validate(request(method, **params))
    assert call(method, **params) == json.loads(result.out)


@pytest.mark.slow
def test_the_schema_is_one_and_can_fail(cli):
    Draft202012Validator.check_schema(document(cli("engine", "--schema")))
    for wrong in (
        request("hint", rol=8),
        request("hint", roll={}),
        request("choose"),
        request("x"),
    ):
        assert not validator().is_valid(wrong)
    assert not validator("hint.result").is_valid(call("hint", rules=SMALL) | {"best": 2})


def test_about_and_the_manual_list_every_method():
    manual = (PROJECT / "docs" / "engine.md").read_text(encoding="utf-8")
    table = manual.partition("## Methods")[2].partition("\n## ")[0]
    listed = re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE)
    assert call("about")["methods"] == listed


def test_describe_names_each_bit():
    found = call("describe", rules={"tiles": 2, "rows": 2})
    assert [tile["label"] for tile in found["tiles"]] == ["1f", "2f", "2b", "1b"]
    assert found["description"] == stb.Rules(2, rows=2).describe()


@pytest.mark.parametrize(
    "board",
    [
        {"open": [8, 6, 3, 1]},
        {"open": [1.0, 3.0, 6.0, 8.0]},
        {"open": "1-3--6-8-"},
        {"mask": 165},
        {"shut": [2, 4, 5, 7, 9]},
        {"open": [1, 3, 6, 8], "mask": 165, "lives": None},
    ],
)
def test_moves_however_the_board_is_given(board):
    found = call("moves", **board, roll=[4, 5])
    assert [move["tiles"] for move in found["moves"]] == [[1, 8], [3, 6]]
    assert (found["score"], found["dice_options"]) == (18, [2])


def test_a_results_own_board_and_move_can_be_sent_back():
    rules = stb.Rules(3, rows=2, moves=lambda roll, numbers: sum(numbers) == max(roll))
    first = call("moves", **rules.board(["1f", "3b", "1b"]).to_dict(), roll=[1, 1])
    again = call("moves", **{key: first[key] for key in ("rules", "open", "mask", "roll")})
    assert again == first
    assert len(first["moves"]) == 2


def test_pick():
    found = call("pick", roll=8, tiles=[5])
    assert (found["equation"], found["next_tiles"], found["is_legal"]) == (
        "5 + ? = 8",
        [1, 2, 3],
        False,
    )
    assert call("pick", roll=8, tiles=[9])["reason"] == stb.Rules().board().pick(8, [9]).reason


@pytest.mark.parametrize("name", ["easy", "normal", "hard", "high-tile", "score", "shut"])
def test_choose(name):
    rules, standings = stb.Rules(6), {"totals": [5, 0], "seat": 1}
    policy = stb.policy_named(name, rules)
    for board in rules.boards():
        params = board.to_dict() | {"policy": name, "standings": standings}
        if len(board) == 3:
            before = stb.Standings(**standings)
            assert call("choose", **params) == {"dice": policy.choose_dice(board, before)}
            if board.moves(6):
                move = policy.choose_move(board, 6, before)
                assert call("choose", **params, roll=6) == move.to_dict()


@pytest.mark.slow
@pytest.mark.parametrize("rules", [SMALL, OPEN, {"tiles": 3, "rows": 2}])
def test_a_game_travels_as_its_save(rules):
    twin = stb.Game(stb.Rules.from_dict(rules), ["Åsa", "CPU"], 2, seed=4)
    state = call("new_game", rules=rules, players=["Åsa", "CPU"], rounds=2, seed=4)
    events = []
    while not state["is_over"]:
        if state["seat"] == 1:
            action, _ = {"action": "play_turn", "policy": "hard"}, twin.play_turn(stb.Hard())
        elif state["moves"]:
            action, _ = {"action": "shut", **state["moves"][-1]}, twin.shut(twin.moves[-1])
        else:
            action, _ = {"action": "roll"}, twin.roll()
        state = call("play", save=state["save"], actions=[action])
        events += state["outcomes"][0]["events"]
        assert state["save"] == twin.to_json()
    assert [event["text"] for event in events] == [str(action) for action in twin.actions]
    assert [seat["total"] for seat in state["seats"]] == list(twin.totals)
    assert call("review", save=json.loads(state["save"])) == stb.review(twin).to_dict()
    assert call("review", save=state["save"], win_chances=False)["turns"][0]["win_chance"] is None


def test_real_dice_hints_undo_and_restart():
    save = call("new_game", day="2026-01-31")["save"]
    assert save == stb.Game.daily(datetime.date(2026, 1, 31)).to_json()
    actions = [
        {"action": "enter_roll", "roll": [4, 5]},
        {"action": "hint"},
        {"action": "step", "policy": "score"},
        {"action": "undo"},
    ]
    state = call("play", save=save, actions=actions)
    _, hinted, stepped, undone = state["outcomes"]
    assert hinted["hint"]["best"] == stepped["events"][0]["move"] == undone["undone"]["move"]
    assert (state["roll"], state["seats"][0]["hints_used"]) == ([4, 5], 1)
    assert call("play", save=state["save"], actions=[{"action": "restart"}])["save"] == save


def test_a_save_too_long_to_send_back_is_refused(monkeypatch):
    set_limits(monkeypatch, MAX_SAVE_LENGTH=100)
    assert refusal("new_game")["data"] == {"type": "LimitError", "code": "other", "facts": {}}


def test_a_study_is_won_by_its_hints():
    study, played = {"day": "2026-12-25"}, []
    assert call("show_study", **study) == stb.daily_study(datetime.date(2026, 12, 25)).to_dict()
    while not (state := call("play_study", **study, played=played))["is_won"]:
        played.append(call("study_hint", **study, played=played)["move"])
        assert played[-1] in state["moves"]
    assert played


def test_a_lost_study():
    study = {"open": [1, 2, 3], "rolls": [3, 2], "played": [[1, 2]]}
    assert call("play_study", **study)["is_lost"]


SAVE = stb.Game(stb.Rules(), seed=1).to_json()


@pytest.mark.parametrize(
    ("method", "params", "kind", "message"),
    [
        ("hint", {"rol": 8}, "OptionError", "did you mean 'roll'"),
        (
            "hint",
            {"standings": {"totals": [0], "seat": 0, "roundsLeft": 1}},
            "OptionError",
            "mean 'rounds_left'",
        ),
        ("about", {"verbose": True}, "OptionError", "takes no parameters"),
        ("choose", {}, "OptionError", "choose needs policy"),
        ("choose", {"policy": "easy", "open": [1], "roll": 8}, "MoveError", "no move"),
        ("hint", {"open": [10]}, "BoardError", "no tile 10"),
        ("hint", {"open": [1], "mask": 2}, "OptionError", "mask has the tiles 2"),
        ("hint", {"open": [1], "shut": [2]}, "OptionError", "only one of shut and open"),
        ("hint", {"roll": 2.5}, "RollError", "2.5"),
        ("hint", {"exact": "no"}, "OptionError", "true or false"),
        ("odds", {"rules": {"tiles": 27}}, "LimitError", "the limit is 26"),
        ("odds", {"rules": str(DATA / "rules.toml")}, "RulesError", "unknown preset"),
        ("review", {"save": str(DATA / "game-v1.json")}, "SaveError", "not its name"),
        ("play", {"save": SAVE, "actions": [{"action": "roll"}] * 2}, "GameError", "actions[1]: "),
        (
            "play",
            {"save": SAVE, "actions": [{"action": "roll", "tiles": [1]}]},
            "OptionError",
            "'tiles'",
        ),
        ("play", {"save": SAVE, "actions": [{"action": "hint"}] * 1001}, "LimitError", "1,000"),
        ("new_game", {"day": "2026-01-31", "seed": 1}, "OptionError", "only one of day and seed"),
        ("new_game", {"day": "today"}, "OptionError", "a date such as"),
        ("solve_study", {}, "OptionError", "needs id, day or rolls"),
        ("solve_study", {"id": STUDY.id, "open": [1]}, "OptionError", "only one of id and open"),
        ("play_study", {"rolls": [3], "played": [[4]]}, "MoveError", "played[0]: "),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusals(method, params, kind, message):
    error = refusal(method, **params)
    assert error["data"]["type"] == kind
    assert error["data"].keys() == {"type", "code", "facts"}
    assert message in error["message"]
