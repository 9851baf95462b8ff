"""The package's head-to-head play against the library's: values, games, hints and saves."""

import json
import random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from node_module import (
    RefusedError,
    camel_case,
    check_refused_alike,
    needs_node,
    package,
    plain,
    properties_of,
    random_board,
    random_roll,
    tiles_of,
)
from paths import PROJECT
from versus_cases import FORMS, ODD_RULES, small_forms

import stb_core as stb
from stb_core import versus

pytestmark = needs_node

PROPERTIES = sorted(properties_of(versus.Game) - {"rules", "form", "actions"})
CPUS = [*stb.policy_names(), "hard", "level:0", "level:6.5", "level:10"]
FORM = "module.versus.formNamed(args[0], module.createBox(args[1]))"


@pytest.fixture(autouse=True, scope="module")
def within_canogas_error_bound():
    """Each language stops its sweeps at a point of its own."""
    with mock.patch("node_module.MARGIN", 1e-9):
        yield


def on_form(form, expression, *args):
    """The expression may name `form`, and its arguments begin at `args[2]`."""
    code = f"((form) => {expression})({FORM})"
    return package().evaluate(code, form.name, form.rules.to_dict(), *args)


def call(method, *args):
    return package().evaluate(f"kept.game.{method}(...args)", *args)


def load(text):
    package().evaluate("void (kept.game = module.load(args[0]))", text)


def check_state(game):
    found = package().evaluate("args.map((name) => kept.game[name])", *map(camel_case, PROPERTIES))
    expected = {name: plain(getattr(game, name)) for name in PROPERTIES}
    assert dict(zip(PROPERTIES, found, strict=True)) == expected


def check_actions(found, expected):
    assert [{**action, "boards": None} for action in found] == [
        {**plain(action), "boards": None} for action in expected
    ]


def check_hint(game):
    hint = game.hint()
    choices = [plain(option.choice) for option in hint.options]
    found, reasons = package().evaluate(
        "((hint) => [hint, args.map(hint.whyNot)])(kept.game.hint())", *choices
    )
    assert found == plain(hint)
    assert reasons == [plain(hint.why_not(option.choice)) for option in hint.options]


def act_at_random(game, luck):
    name, kind = luck.choice(CPUS), luck.random()
    if kind < 0.05 and game.actions:
        check_actions([call("undo")], [game.undo()])
    elif kind < 0.2:
        check_actions(call("playTurn", name), game.play_turn(name))
    elif kind < 0.7:
        action = call("step", name)
        check_actions([action], [game.step(name)])
        assert action["boards"] == plain(game.boards)
    elif game.current_roll:
        move = luck.choice(game.moves)
        first = tiles_of(move)[:1]
        reopen = isinstance(move, versus.Reopening)
        assert call("pick", first, {"reopen": reopen}) == plain(game.pick(first, reopen=reopen))
        assert call("shut", plain(move)) == plain(game.shut(move))
    else:
        faces = random_roll(game.rules, luck, luck.choice(game.dice_options))
        assert call("enterRoll", faces) == plain(game.enter_roll(faces))


def check_whole_game(form, options, luck, most_actions=30):
    game = versus.Game(form, **options)
    made = "void (kept.game = new module.versus.Game(form, args[2]))"
    on_form(form, made, plain_options(options))
    while not game.is_over and len(game.actions) < most_actions:
        check_hint(game)
        act_at_random(game, luck)
    check_state(game)
    assert json.loads(call("save")) == json.loads(game.to_json())
    load(game.to_json())
    check_state(game)
    assert call("review") == plain(versus.review(game))


def seats_of(form, luck):
    return luck.randint(2, 4 if form.name in ("race", "freeze") else 2)


@settings(max_examples=30)
@given(small_forms(4), st.integers(0, 2**53 - 1))
def test_whole_games_on_random_rules(form, seed):
    luck = random.Random(seed)
    assert on_form(form, "form.description") == form.describe()
    options = {"players": seats_of(form, luck), "seed": seed}
    if luck.random() < 0.4:
        boards = [random_board(form.rules, luck) for _ in range(options["players"])]
        options["boards"] = boards[: 1 if form.name == "shared" else None]
        options["seat"] = luck.randrange(options["players"])
        try:
            versus.Game(form, **options)
        except stb.StbError:
            with pytest.raises(RefusedError, match="over"):
                on_form(form, "new module.versus.Game(form, args[2])", plain_options(options))
            return
    check_whole_game(form, options, luck)


def plain_options(options):
    return {name: plain(value) for name, value in options.items()}


@pytest.mark.parametrize(
    ("form", "seats"),
    [
        (versus.Freeze(stb.Rules(7, faces=2)), 3),  # First estimated, and then exact.
        (versus.Freeze(stb.Rules(6, faces=2, scoring="digits")), 4),
        (versus.Race(stb.Rules(7)), 3),
        (versus.Shared(stb.Rules(9)), 2),
        (versus.Canoga(stb.Rules(6)), 2),
    ],
    ids=str,
)
def test_whole_games_on_larger_boxes(form, seats):
    check_whole_game(form, {"players": seats, "seed": 7}, random.Random(seats))


@pytest.mark.parametrize("rules", ODD_RULES, ids=str)
def test_whole_games_where_play_can_stall_or_never_end(rules):
    for seed, form in enumerate(kind(rules) for kind in FORMS):
        luck = random.Random(seed)
        check_whole_game(form, {"players": seats_of(form, luck), "seed": seed}, luck, 8)


@pytest.mark.parametrize(
    ("rules", "boards", "share"),
    [
        (stb.Rules(scoring="digits"), [[2], [9], [3]], 0.7839506173),
        (stb.Rules(), [[1, 7], [2, 3, 4], [3, 6]], 0.3311762100),
        (stb.Rules(4), [[1, 2, 3, 4]] * 4, 0.2826499470),
    ],
)
def test_freeze_with_more_seats_has_the_shares_of_a_plain_solver(rules, boards, share):
    asked = "new module.versus.Game(form, { players: args[2].length, boards: args[2] }).hint()"
    hint = on_form(versus.Freeze(rules), asked, boards)
    assert (hint["winChance"], hint["isEstimate"]) == (pytest.approx(share, abs=1e-10), False)


@settings(max_examples=30)
@given(small_forms(4), st.randoms(use_true_random=False))
def test_values_on_random_rules(form, luck):
    solution, asked = versus.solve(form), []
    for _ in range(12):
        boards = [random_board(form.rules, luck) for _ in range(1 if form.name == "shared" else 2)]
        has_ended = form.name == "freeze" and luck.random() < 0.3
        if len(boards) == 1 or any(board.tiles for board in boards):
            asked.append((boards, has_ended))
    found = on_form(
        form,
        "((solved) => [solved.errorBound, solved.value(), ...args[2].map(([boards, rivalEnded]) =>"
        " solved.value(boards[0], boards[1], { rivalEnded }))])(module.versus.solve(form))",
        [([tiles_of(board) for board in boards], has_ended) for boards, has_ended in asked],
    )
    values = [solution.value(*boards, rival_ended=has_ended) for boards, has_ended in asked]
    assert found[0] == solution.error_bound
    assert found[1:] == pytest.approx([solution.value(), *values], abs=solution.error_bound)


@pytest.mark.parametrize(
    ("name", "tiles", "value"),
    [("race", 10, 0.522416020801), ("freeze", 10, 0.500278825461), ("canoga", 9, 0.403197358881)],
)
def test_the_largest_boxes_have_the_values_of_a_plain_c_solver(name, tiles, value):
    form = versus.form_named(name, stb.Rules(tiles))
    assert on_form(form, "module.versus.solve(form).value()") == pytest.approx(value, abs=1e-10)


@pytest.mark.parametrize(("name", "tiles"), [("race", 11), ("canoga", 10), ("shared", 20)])
def test_a_larger_box_is_played_by_easy_and_normal_and_refuses_the_rest(name, tiles):
    game = versus.Game(versus.form_named(name, stb.Rules(tiles)), seed=1)
    load(game.to_json())
    assert package().evaluate("kept.game.form.canSolve") is False
    asked = ["hint()", "review()", "step('hard')", "step('level:5')"]
    for refused in ["module.versus.solve(kept.game.form)", *(f"kept.game.{one}" for one in asked)]:
        with pytest.raises(RefusedError, match="can't be solved here"):
            package().evaluate(refused)
    for cpu in ["easy", "normal"] * 2:
        if not game.is_over:
            check_actions(call("playTurn", cpu), game.play_turn(cpu))


def test_every_stored_game_opens_and_is_saved_as_it_was():
    paths = sorted((PROJECT / "tests" / "data").glob("versus*.json"))
    assert len(paths) > 1
    for path in paths:
        load(path.read_text("utf-8"))
        check_state(versus.Game.from_json(path.read_bytes()))
        assert json.loads(call("save")) == json.loads(path.read_bytes())


def test_a_new_game_keeps_the_start():
    rules = stb.Rules([1, 2, 2, 3])
    start = {"boards": [stb.Board(rules, 0b0011), rules.board(), rules.board([3])], "seat": 2}
    game = versus.Game(versus.Freeze(rules), 3, seed=1, ended=[1], **start)
    load(game.to_json())
    fresh = versus.Game.from_json(package().evaluate("kept.game.newGame().save()"))
    assert (fresh.boards, fresh.seat, fresh.ended) == (game.boards, 2, (1,))
    assert fresh.seed != game.seed


def canoga_after(roll):
    rules = stb.Rules(6)
    game = versus.Game(versus.Canoga(rules), boards=[rules.board([1, 6]), rules.board([1, 4])])
    game.enter_roll(roll)
    load(game.to_json())
    return game


@pytest.mark.parametrize(
    ("roll", "method", "tiles"),
    [
        ([4, 1], "shut", [5]),
        ([4, 1], "reopen", [4, 1]),
        ([4, 1], "reopen", []),
        ([1], "reopen", [2]),
    ],
)
def test_a_wrong_move_in_canoga_is_refused_alike(roll, method, tiles):
    game = canoga_after(roll)
    found, expected = check_refused_alike(
        lambda: getattr(game, method)(tiles), lambda: call(method, tiles)
    )
    assert found == expected


def test_a_wrong_pick_to_reopen_says_what_can_be():
    game = canoga_after([4, 1])
    assert call("pick", [6], {"reopen": True}) == plain(game.pick([6], reopen=True))


def test_a_function_that_can_only_reopen_is_asked_about_the_rivals_shut_tiles():
    game = canoga_after([4, 1])
    action = package().evaluate("kept.game.step((now) => kept.game.box.moves(now).at(-1))")
    check_actions([action], [game.step(lambda board, roll: board.moves(roll)[-1])])


@pytest.mark.parametrize(
    ("refused", "message"),
    [
        ("new Game(box)", "expected a form"),
        ("formNamed('racing')", 'unknown form "racing"'),
        ("race({})", "expected a box"),
        ("race(module.createBox({ lives: 1 }))", "takes no lives"),
        ("canoga(module.createBox({ tiles: 3, rows: 2 }))", "one row for each seat"),
        ("race(module.createBox({ tiles: 13 }))", "the limit for Race is 12"),
        ("shared(module.createBox('the-300'))", "boards, roughly, but the limit is 33,554,432"),
        ("new Game(race(), { players: 5 })", "seats in Race must be a whole number from 2 to 4"),
        ("new Game(canoga(), { players: ['A', 'B', 'C'] })", "Canoga is for two seats, not 3"),
        ("new Game(race(), { rounds: 2 })", 'unknown field "rounds"'),
        ("new Game(race(), { boards: [[1]] })", "give 2 boards, not 1"),
        ("new Game(race(), { boards: [[1], [10]] })", "there is no tile 10"),
        ("new Game(race(), { boards: [[1], []] })", "a board is shut"),
        ("new Game(race(), { boards: [1, 2] })", "must be a list of open tiles"),
        ("new Game(shared(), { boards: [[1], [2]] })", "one board for both seats"),
        ("new Game(race(), { seat: 2 })", "seat must be a whole number from 0 to 1"),
        ("new Game(race(), { ended: [1] })", "ended is for Freeze"),
        ("new Game(freeze(), { ended: [0] })", "its play can't have ended"),
        ("new Game(race()).hint({ goal: 'shut' })", 'unknown field "goal"'),
        ("((game) => (game.roll(), game.reopen([1])))(new Game(race()))", "only Canoga reopens"),
        ("solve(race()).value([1])", "give both, or neither"),
        ("solve(race()).value([], [])", "both boards are shut"),
        ("solve(race()).value([1], [2], { rivalEnded: true })", "rivalEnded is for Freeze"),
        ("solve(shared()).value([1], [1])", "leave out the second"),
        ("Game.load(new module.Game(box).save())", 'this is no "stb-versus" save'),
        ("module.rate(new Game(race()))", "head to head"),
    ],
)
def test_a_refusal_names_its_cause(refused, message):
    names = "{ Game, solve, formNamed, race, freeze, shared, canoga }"
    with pytest.raises(RefusedError) as refusal:
        package().evaluate(f"(({names}) => {refused})(module.versus)")
    assert message in str(refusal.value)
