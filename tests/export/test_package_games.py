"""The package's `Game` against the library's: whole games, reviews, and saves both ways."""

import datetime
import json
import random
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from node_module import (
    RefusedError,
    camel_case,
    needs_node,
    package,
    plain,
    properties_of,
    random_roll,
    tiles_of,
)
from paths import PROJECT
from random_rules import any_rules

import stb_core as stb

pytestmark = needs_node

PROPERTIES = sorted(properties_of(stb.Game) - {"rules"})
LEVELS = ["level:0", "level:2.5", "level:7", "level:10"]
NAMES = ["Zoë", "<b>Ann</b>", 'say "\\hi"', "🎲"]


def call(method, *args):
    return package().evaluate(f"kept.game.{method}(...args)", *args)


def load(text):
    package().evaluate("void (kept.game = module.Game.load(args[0]))", text)


def check_state(game):
    found = package().evaluate("args.map((name) => kept.game[name])", *map(camel_case, PROPERTIES))
    expected = {name: plain(getattr(game, name)) for name in PROPERTIES}
    assert dict(zip(PROPERTIES, found, strict=True)) == expected


def check_save(game):
    saved = call("save")
    assert json.loads(saved) == json.loads(game.to_json())
    assert stb.Game.from_json(saved).to_json() == game.to_json()
    load(game.to_json())
    check_state(game)


def act_at_random(game, luck):
    name, kind = luck.choice([*stb.policy_names(), *LEVELS]), luck.random()
    policy = stb.policy_named(name)
    if kind < 0.1 and game.actions:
        assert call("undo") == plain(game.undo())
    elif kind < 0.25:
        assert call("hint", {"policy": name}) == plain(game.hint(policy=policy))
    elif kind < 0.35:
        assert call("playTurn", name) == plain(game.play_turn(policy))
    elif kind < 0.39:
        assert call("giveUp") == plain(game.give_up())
    elif kind < 0.7:
        assert call("step", name) == plain(game.step(policy))
    elif game.current_roll:
        tiles = tiles_of(luck.choice(game.moves))
        assert call("pick", tiles[:1]) == plain(game.pick(tiles[:1]))
        assert call("shut", tiles) == plain(game.shut(tiles))
    elif kind < 0.85:
        faces = random_roll(game.rules, luck, luck.choice(game.board.dice_options))
        assert call("enterRoll", faces) == plain(game.enter_roll(faces))
    else:
        assert call("roll") == plain(game.roll())


@pytest.mark.slow
@settings(max_examples=40)
@given(any_rules(5, instant_win=True), st.integers(0, 2**53 - 1))
def test_whole_random_games(rules, seed):
    """Two seats, or a single round, so that every win chance is exact and so is Hard's play."""
    luck, total = random.Random(seed), min(rules.board().score + 3, 20)
    lengths = [{"rounds": 2}, {"ending": stb.Elimination(total)}, {"ending": stb.UntilTotal(total)}]
    is_listed = rules.board().score < 100 and stb.solve(rules, "shut").value() < 0.9
    length = luck.choice([{}, {"ending": stb.FirstTo(luck.randint(1, 3))}, *lengths * is_listed])
    options = length | {"seed": seed, "players": NAMES[: luck.randint(1, 2 if length else 4)]}
    if luck.random() < 0.5:
        options["starting_totals"] = [luck.randrange(total) for _ in options["players"]]
    game = stb.Game(rules, **options)
    made = "void (kept.game = new module.Game(module.createBox(args[0]), args[1]))"
    written = {camel_case(key): plain(one) for key, one in options.items()}
    package().evaluate(made, rules.to_dict(), written)
    while not game.is_over and len(game.actions) < 60:
        act_at_random(game, luck)
        if luck.random() < 0.1:
            check_save(game)
    check_save(game)
    assert call("review") == plain(stb.review(game))
    if game.turns[0].score is not None:
        assert package().evaluate("module.rate(kept.game)") == plain(stb.rate(game))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "ending", [stb.Elimination(12), stb.UntilTotal(12), stb.FirstTo(2)], ids=str
)
def test_many_seats_under_an_ending(ending, seed):
    game = stb.Game(stb.Rules(4, one_die="never"), 5, seed=seed, ending=ending)
    load(game.to_json())
    while not game.is_over:
        assert call("playTurn", "random") == plain(game.play_turn(stb.RandomPolicy()))
    check_state(game)
    assert call("review", {"winChances": False}) == plain(stb.review(game, win_chances=False))


@pytest.mark.parametrize(("seats", "wins"), [(2, 3), (3, 2), (4, 2), (5, 3)])
@pytest.mark.parametrize("instant_win", [False, True])
def test_hard_plays_the_same_game_for_rounds_won(seats, wins, instant_win):
    rules, totals = stb.Rules(5, one_die="never", instant_win=instant_win), [1] + [0] * (seats - 1)
    game = stb.Game(rules, seats, seed=seats, ending=stb.FirstTo(wins), starting_totals=totals)
    load(game.to_json())
    while not game.is_over:
        if len(game.turns) % 5 == 3:
            assert call("giveUp") == plain(game.give_up())
        else:
            assert call("playTurn", "hard") == plain(game.play_turn(stb.Hard()))
    check_state(game)


def test_hints_and_reviews_know_rivals():
    game = stb.Game(stb.Rules(5), 2, rounds=2, seed=3)
    load(game.to_json())
    assert call("hint", {"rivals": {1: "easy"}}) == plain(game.hint(rivals={1: stb.Easy()}))
    for _ in range(4):
        assert call("playTurn", "easy") == plain(game.play_turn(stb.Easy()))
    expected = plain(stb.review(game, rivals={1: stb.Easy()}))
    assert call("review", {"rivals": {1: "easy"}}) == expected


def test_a_review_leaves_out_win_chances_that_would_take_minutes():
    game = stb.Game(stb.Rules(4), 16, seed=1, ending=stb.Elimination(300))
    while not game.is_over:
        game.play_turn(stb.Easy())
    load(game.to_json())
    assert package().evaluate("kept.game.review().turns[0].winChance") is None


def test_the_daily_game_restarts_and_gives_way_to_a_new_one():
    game = stb.Game.daily(datetime.date(2028, 2, 29), 2, 2)
    made = "module.Game.daily(new Date(2028, 1, 29, 23, 59), { players: 2, rounds: 2 })"
    package().evaluate(f"void (kept.game = {made})")
    for _ in range(3):
        assert call("playTurn", "normal") == plain(game.play_turn(stb.Normal()))
    call("countHint"), game.hint()
    assert call("save") == game.to_json()
    check_save(game)
    call("restart"), game.restart()
    check_state(game)
    fresh = stb.Game.from_json(package().evaluate("kept.game.newGame().save()"))
    assert (fresh.players, fresh.rounds, fresh.day) == (game.players, 2, None)
    assert fresh.seed != game.seed


def test_starting_totals_outlast_a_restart_and_go_to_a_new_game():
    game = stb.Game(stb.Rules(), 2, seed=1, starting_totals=[0, 7])
    game.play_turn(stb.Easy())
    load(game.to_json())
    call("restart")
    assert package().evaluate("[kept.game.totals, kept.game.newGame().totals]") == [[0, 7]] * 2


def test_a_function_is_a_policy():
    policy = "(now) => now.roll ? box.moves(now)[0] : 1"
    turn = package().evaluate(f"new module.Game(box, {{ seed: 7 }}).playTurn({policy}).text")

    class Own(stb.HighTile):
        def choose_dice(self, board, standings=None):
            return 1

    assert turn == str(stb.Game(stb.Rules(), seed=7).play_turn(Own()))


def with_loaded_dice(weight, lives):
    """Its doubles have no move, so they only earn the life that they spend."""
    dice = [{6: weight, 5: 1}] * 2
    return stb.Game(stb.Rules(4, dice=dice, doubles_earn_life=True, lives=lives), seed=1)


def test_long_runs_of_doubles_are_logged_roll_by_roll():
    game = with_loaded_dice(700, lives=1)
    load(game.to_json())
    turn = game.play_turn("easy")
    assert len(turn.actions) > 600
    assert package().evaluate("kept.game.playTurn('easy').text") == str(turn)
    for _ in range(5):
        assert call("undo") == plain(game.undo())
    assert call("roll") == plain(game.roll())
    assert call("save") == game.to_json()


@pytest.mark.slow
def test_endless_doubles_are_refused_and_change_nothing():
    game = with_loaded_dice(10**6, lives=20)
    load(game.to_json())
    with pytest.raises(RefusedError) as refusal:
        call("playTurn", "easy")
    facts = {"open": ["1", "2", "3", "4"], "limit": 4_800_000}
    assert (refusal.value.code, refusal.value.facts) == ("endless-doubles", facts)
    assert call("save") == game.to_json()


STORED_GAMES = [
    path
    for path in sorted((PROJECT / "tests" / "data").rglob("*.json"))
    if re.match(rb'{\s*"format": ?"stb-game"', path.read_bytes())
]


def test_every_stored_game_opens():
    assert len(STORED_GAMES) > 1
    for path in STORED_GAMES:
        load(path.read_text("utf-8"))
        check_state(stb.Game.from_json(path.read_bytes()))


def saved_game():
    game = stb.Game(stb.Rules(), ["Zoë", "Rene\u0301"], seed=42)
    game.play_turn(stb.Normal())
    return game


def rewritten(form):
    return unicodedata.normalize(form, json.dumps(json.loads(SAVE), ensure_ascii=False))


SAVE = saved_game().to_json()


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{SAVE}\r\n",
        json.dumps(json.loads(SAVE), indent="\t", sort_keys=True).replace("\n", "\r\n"),
        SAVE.replace('"seed":42', '"seed":42.0'),
        rewritten("NFC"),
        rewritten("NFD"),
    ],
    ids=["marked", "indented", "floats", "composed", "decomposed"],
)
def test_a_save_that_an_editor_has_touched_is_the_same_game(text):
    load(text)
    assert call("save") == SAVE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "a save is text"),
        (SAVE[:-9], "cut short or isn't JSON"),
        ("game.json", "give the file's text, not its name"),
        ("null", 'this is no "stb-game" save'),
        (stb.StudyProgress().to_json(), 'its format is "stb-study-progress"'),
        (SAVE.replace('"version":1', '"version":99'), "version 99, newer than the 4"),
        (SAVE.replace('"version":1', '"version":0'), "damaged: its version must be"),
        (SAVE.replace("Zo", "Jo"), "its checksum doesn't match"),
        (SAVE.replace('"seed":42', '"seed":43'), "damaged: action 1: the seed rolls"),
        (SAVE.replace('"seed":42', '"seed":null'), "damaged: seed must be a whole number"),
        (SAVE.replace('"day":null,', ""), '"day" is missing'),
        (SAVE.replace('"day":null', '"day":"2026-01-31"'), "aren't those of the daily game"),
        (SAVE.replace('"day":null', '"day":null,"x":1'), 'unknown field "x"'),
        (SAVE.replace('"rows":1', '"rows":3'), "damaged: rows must be"),
        (SAVE.replace("[0,0]", "[0]"), "hints_used must have a count for each seat"),
        (SAVE.replace('{"shut":', '{"shut":9999', 1), "action 2: a mask of tiles must be"),
        (SAVE.replace('{"shut":', '{"open":', 1), "action 2: expected a roll, an entered roll"),
        (SAVE.replace('"ending":null', '"ending":{"until":9}'), 'unknown field "until"'),
        (SAVE.replace("42", "[" * 50_000 + "]" * 50_000, 1), "seed must be a whole number"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_damaged_save_names_its_fault(text, message):
    with pytest.raises(RefusedError) as refusal:
        load(text)
    assert message in str(refusal.value)


def test_no_changed_character_gets_past():
    attempts = "args.filter((text) => !isRefused(() => module.Game.load(text)))"
    changed = [
        SAVE[:at] + new + SAVE[at + 1 :]
        for at, old in enumerate(SAVE)
        for new in '7"['
        if new != old
    ]
    assert package().evaluate(attempts, *changed) == []


@pytest.mark.parametrize(
    ("before", "refused", "message"),
    [
        ("", "new module.Game({})", "expected a box"),
        ("", "new module.Game(box, { seats: 2 })", 'unknown field "seats"'),
        ("", "new module.Game(box, { players: 65 })", "number of players must be a whole number"),
        ("", "new module.Game(box, { players: ['Ann', ' '] })", "name must be some text"),
        ("", "new module.Game(box, { players: ['A\\n'] })", "holds a control character"),
        ("", "new module.Game(box, { rounds: 0 })", "rounds must be a whole number from 1"),
        ("", "new module.Game(box, { rounds: 2, ending: { until: 9 } })", "not both"),
        ("", "new module.Game(box, { startingTotals: [-1] })", "each of startingTotals must be"),
        ("", "module.Game.daily('2026-01-31', { startingTotals: [1] })", "unknown field"),
        ("", "module.Game.daily('today')", "must be a valid Date"),
        ("", "game.undo()", "nothing to undo"),
        ("", "game.shut([1])", "roll first"),
        ("", "game.roll(1)", "can't throw 1 die"),
        ("", "game.enterRoll(8)", "give the faces"),
        ("", "game.enterRoll([7, 1])", "the dice can't show [7,1]"),
        ("", "game.hint({ rivals: { 0: 'easy' } })", "can't be a rival"),
        ("", "game.hint({ rivals: { 2: 'easy' } })", "a seat in rivals must be"),
        ("", "game.hint({ policy: 'tough' })", 'unknown CPU "tough"'),
        ("game.roll()", "game.roll()", "the roll 3+1 stands"),
        ("game.roll()", "game.shut([5])", "is no move for the roll 3+1"),
        ("game.roll()", "game.step(() => [9])", "the policy answered [9]"),
        ("game.playTurn('easy'), game.playTurn('easy')", "game.hint()", "the game is over"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(before, refused, message):
    load(stb.Game(stb.Rules(), 2, seed=42).to_json())
    package().evaluate(f"((game) => [{before}])(kept.game)")
    saved = call("save")
    with pytest.raises(RefusedError) as refusal:
        package().evaluate(f"((game) => {refused})(kept.game)")
    assert message in str(refusal.value)
    assert call("save") == saved


def test_changing_a_result_changes_no_game():
    game = saved_game()
    game.roll()
    load(game.to_json())
    empty_every_list = "emptyEveryList(args.map((name) => kept.game[name]))"
    package().evaluate(empty_every_list, *map(camel_case, PROPERTIES))
    check_state(game)
