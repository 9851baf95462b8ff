"""examples/web, played in Chromium beside the library's own Game."""

# ruff: noqa: F811

import datetime
import json

import pytest
from browser import call_export, needs_chromium, page, tab  # noqa: F401
from paths import PROJECT
from web_page import (
    POLICIES,
    SMALLEST,
    STANDARD,
    ask,
    double_tap,
    finished,
    first_seed,
    keep,
    kept_game,
    menus,
    resume,
    seed_that_rolls,
    send_clicks,
    solve_study,
    start,
    submit,
    tap,
    type_keys,
    visit,
)

import stb_core as stb

pytestmark = needs_chromium

TWO_ROWS = stb.Rules(4, rows=2)
HOUSE_RULES = {
    "two-rows": TWO_ROWS,
    "long-scores": stb.Rules([1, 2, 3, 4, 9998, 9999], scoring="digits"),
    "open-rules": stb.Rules([1, 1, 2, 2, 3, 7], dice=[4, 8], lives=1, doubles_earn_life=True),
}
INSTANT_WIN = stb.Rules(3, instant_win=True)
DOUBLE_SHUTTER = stb.Rules.preset("double-shutter")
SHORT = {"width": 740, "height": 300}


def totals_on_show(game):
    """Where each round starts afresh, its totals stay until the next one begins."""
    if isinstance(game.ending, stb.FirstTo) and game.seat == 0 and not game.is_over:
        return [turn.score for turn in game.turns[-len(game.players) :]]
    return list(game.totals)


def play_beside(page, game, seats=("person",), enter=send_clicks):
    """A person plays HighTile's choices, and the page must show what the Game holds."""
    while not game.is_over:
        if (turn := (game.round, game.seat)) != (0, 0):
            page.keyboard.press("Enter")
        if (kind := seats[game.seat]) != "person":
            game.play_turn(POLICIES[kind])
            page.wait_for_selector("#ending")
        while not game.is_over and (game.round, game.seat) == turn:
            shown = ask(page, "shown")
            assert (shown["open"], shown["fits"]) == (sorted(game.board.labels), True)
            assert not game.current_roll or shown["roll"] == list(game.current_roll)
            has_earned = bool(game.current_roll) and game.actions[-1].earns_life
            lives = f"Lives: {game.board.lives + has_earned}."
            assert not game.rules.has_lives or lives in shown["status"]
            action = game.step(POLICIES[kind])
            enter(page, action.move or len(action.roll))
        assert ask(page, "shown")["totals"] == totals_on_show(game)
    places = [f"{place}{['st', 'nd', 'rd', 'th'][place - 1]}" for place in game.places]
    assert ask(page, "shown")["places"] == (places if len(places) > 1 else [])
    assert page.inner_text("#go-on") == "Play again"


@pytest.mark.parametrize("enter", [tap, type_keys])
def test_a_solo_game_that_shuts_the_box_with_one_die(page, enter):
    seed = first_seed(lambda game: game.totals == (0,) and len(game.actions[-1].roll) == 1)
    start(page, seed)
    play_beside(page, stb.Game(STANDARD, seed=seed), enter=enter)
    assert page.inner_text("#verdict") == "A perfect game!"


def test_a_solo_game_has_an_ending(page):
    game = finished(STANDARD, ["person"], 1, rounds=2)
    resume(page, game, ["person"])
    assert page.inner_text("#verdict") == f"Game over: {game.totals[0]} in all"
    page.keyboard.press("n")
    assert (kept_game(page).actions, kept_game(page).rounds) == ((), 2)


def test_a_finished_game_gives_the_reason_against_its_costliest_choice(page):
    game = finished(STANDARD, ["easy"], 42)
    worst = max(stb.review(game).turns[0].decisions, key=lambda decision: decision.cost)
    resume(page, game, ["person"])
    page.get_by_text("Review", exact=True).tap()
    page.wait_for_selector("#reason:has-text('Round 1')")
    first = page.inner_text("#reason").splitlines()[0]
    assert first.endswith(f"Player 1 shut {worst.played}. {worst.reason}")


@pytest.mark.parametrize(
    ("seats", "rounds"),
    [
        (("hard", "person"), 3),
        (("easy", "normal", "hard"), 2),
        (("person", "hard", "person", "hard"), 1),
    ],
)
def test_a_match_goes_as_the_librarys(page, seats, rounds):
    start(page, 7, seats, rounds)
    play_beside(page, stb.Game(STANDARD, len(seats), rounds=rounds, seed=7), seats)


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_house_rules(page, rules):
    seats = ("person", "hard")
    seed = first_seed(lambda game: len(game.turns[0].actions) > 6, rules, seats)
    start(page, seed, seats, rules=rules)
    play_beside(page, stb.Game(rules, 2, seed=seed), seats)


def test_an_instant_win_ends_the_game(page):
    seats = ("person", "easy")
    seed = first_seed(lambda game: len(game.turns) == 1, INSTANT_WIN, seats)
    start(page, seed, seats, 3, INSTANT_WIN)
    play_beside(page, stb.Game(INSTANT_WIN, 2, rounds=3, seed=seed), seats)
    assert page.inner_text("#verdict") == "You win!"
    assert page.inner_text("#status") == "You shut the box, which wins at once!"


def test_the_form_seats_a_level_and_gives_starting_totals(page):
    visit(page, "seed=5&pause=0")
    submit(page, seat2="", start2=9, seat3="level:3", start3=12, span="rounds 3")
    game = stb.Game(STANDARD, ["You", "Level 3"], rounds=3, seed=5, starting_totals=[0, 12])
    assert ask(page, "shown")["totals"] == [0, 12]
    page.wait_for_selector("#roll:focus")
    play_beside(page, game, ("person", "level:3"))
    assert kept_game(page).to_json() == game.to_json()


def test_todays_dice_are_the_daily_games(page):
    visit(page)
    submit(page, seat2="normal", span="rounds 1", luck="daily")
    day = kept_game(page).day
    assert abs(day - datetime.date.today()) <= datetime.timedelta(1)  # Midnight may have passed.
    play_beside(page, stb.Game.daily(day, players=2), ("person", "normal"))


def test_the_equation_follows_the_pick_and_only_a_legal_one_is_shut(page):
    board, picked = STANDARD.board(), set()
    start(page, seed_that_rolls(8))
    page.keyboard.press("Enter")
    for tile in (5, 4, 4, 2):
        picked ^= {tile}
        page.keyboard.type(f"{tile}\n")
        shown = ask(page, "shown")
        assert (shown["equation"], len(shown["open"])) == (board.pick(8, picked).equation, 9)
    for key in ("Escape", "ArrowLeft", "Space", "Space", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text("#equation") == "8 = 8"
    page.tap("#shut")
    assert ask(page, "shown")["open"] == list(board.shut([8]).labels)


def test_a_pick_that_cant_be_completed_says_so_and_a_refusal_gives_its_reason(page):
    start(page, seed_that_rolls(4))
    page.keyboard.type("\n2\n")
    assert page.inner_text("#equation") == "2 can't make 4"
    assert page.inner_text("#status") == "No open tiles can be added to these to make 4."
    page.keyboard.type("23\n")
    assert page.inner_text("#status") == "Pick more tiles first."


def test_a_back_tile_looks_covered_until_the_one_in_front_is_picked(page):
    def looks():
        images = ask(page, "styles", ".back", "backgroundImage")
        return [image.startswith("repeating") for image in images]

    start(page, seed_that_rolls(5), rules=TWO_ROWS)
    assert looks() == [True] * 4
    assert page.text_content('[aria-label="Tile 3b"]') == "3b"
    page.keyboard.press("Enter")
    page.tap('[aria-label="Tile 1f"]')
    assert looks() == [False, True, True, True]
    page.tap('[aria-label="Tile 3b"]')
    assert page.inner_text("#status") == "3b can't be shut while 2f is open in front of it."


def test_a_hint_recommends_only_the_move_that_is_best_to_win(page):
    def games():
        for seed in range(200):
            game = stb.Game(STANDARD, 2, seed=seed)
            game.play_turn(stb.Easy())
            game.roll()
            yield game

    game = next(g for g in games() if g.hint().best != stb.hint(g.board, g.current_roll).best)
    hint = game.hint()
    options = hint.options
    start(page, game.seed, ("easy", "person"))
    page.wait_for_selector("#ending")
    page.keyboard.type("\n\nh")
    page.wait_for_selector("#legend")
    assert page.inner_text("#reason") == f"Shut {hint.best}. {hint.reason}"
    assert kept_game(page).hints_used == (0, 1)
    assert page.locator("#hint-rows td").all_text_contents() == [
        cell
        for option in options
        for cell in (
            str(option.choice) + "best" * (option is options[0]),
            f"{option.win_chance:.1%}",
            f"{option.expected_score:.2f}",
            f"{option.shut_chance:.1%}",
        )
    ]
    weights = ask(page, "styles", "#hint-rows tr", "fontWeight")
    assert weights == ["700"] + ["400"] * len(options[1:])
    assert ask(page, "shown")["fits"]
    page.locator("#hint-rows button").last.tap()
    assert page.inner_text("#reason") == hint.why_not(options[-1].choice).text
    page.keyboard.press("Enter")
    assert ask(page, "shown")["open"] == list(game.board.shut(options[-1].choice).labels)
    assert page.is_hidden("#hints")


@pytest.mark.parametrize("key", ["Escape", "h", "Enter"])
def test_leaving_a_hints_choice_keeps_the_focus_on_the_screen(page, key):
    page.set_viewport_size(SHORT)
    start(page, seed_that_rolls(9))
    page.keyboard.type("\nh")
    page.locator("#hint-rows button").last.focus()
    page.evaluate("() => scrollTo(0, 0)")
    page.keyboard.press(key)
    assert ask(page, "focused") == ["shut", True]


def test_a_hint_knows_how_the_cpu_plays(page):
    game = stb.Game(STANDARD, 2, seed=seed_that_rolls(9))
    game.roll()
    start(page, game.seed, ("person", "easy"))
    page.keyboard.type("\nh")
    page.wait_for_selector("#legend")
    against_easy, against_hard = (
        f"{game.hint(rivals={1: cpu}).options[0].win_chance:.1%}"
        for cpu in (stb.Easy(), stb.Hard())
    )
    assert page.locator("#hint-rows td").nth(1).inner_text() == against_easy != against_hard


def test_a_double_click_or_a_held_key_plays_one_step(page):
    start(page, seed_that_rolls(8))
    page.dblclick("#roll")
    page.keyboard.type("8")
    page.dblclick("#shut")
    assert len(kept_game(page).actions) == 2
    page.keyboard.type("u8")
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert len(kept_game(page).actions) == 2


def test_roll_is_heard_at_once_after_shut(page):
    start(page, seed_that_rolls(8))
    page.keyboard.type("\n8\n")
    page.dispatch_event("#roll", "click", {"detail": 2})
    assert len(kept_game(page).actions) == 3


@pytest.mark.parametrize(
    ("seats", "until"),
    [(("easy", "person"), "#hint-rows tr"), (("easy", "hard"), ".die:not(.blank)")],
    ids=["hint", "cpu"],
)
def test_the_page_keeps_drawing_while_it_thinks(page, seats, until):
    game = stb.Game(DOUBLE_SHUTTER, 2, rounds=6, seed=1)
    game.play_turn(stb.Easy())
    resume(page, game, seats)
    if "person" in seats:
        page.click("#go-on")
    frames = ask(page, "longestFrame", until)
    # A page that did the thinking itself would spend nearly all of the wait in one frame.
    assert (frames["share"] < 0.5, frames["wasBusy"]) == (True, True), frames


def test_undo_goes_back_past_a_cpus_turn_to_the_persons_last_move(page):
    game = finished(STANDARD, ("person", "easy"), 1)
    resume(page, game, ("person", "easy"))
    page.tap("#undo")
    while not ((action := game.undo()).move and action.seat == 0):
        pass
    assert kept_game(page).actions == game.actions
    assert ask(page, "shown")["roll"] == list(game.current_roll)
    assert (
        page.inner_text("#status") == f"Round 1: took back “Player 1 {action}”, and 1 later turn."
    )


def test_the_form_sets_the_rules_seats_and_length_and_the_screen_names_them(page):
    visit(page, "seed=5")
    assert (page.inner_text("#title"), page.is_hidden("#broken")) == ("Standard", True)
    submit(page, preset="double-shutter")
    assert (kept_game(page).rules, page.inner_text("#title")) == (DOUBLE_SHUTTER, "Double Shutter")
    submit(page, preset="thai", tiles="1, 2 4", lives=1, seat3="person", span="elimination 45")
    game = kept_game(page)
    assert game.rules == stb.Rules([1, 2, 4], moves="thai", one_die="never", lives=1)
    assert game.players == ("Player 1", "Hard", "Player 3")
    assert (game.ending, game.seed) == (stb.Elimination(45), 5)
    assert page.inner_text("#title") == "House rules"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rows": 2, "scoring": "digits"}, "“A turn scores their digits in a row” makes no sense"),
        ({"moves": "thai", "dice": 3}, "“A move shuts the total, or one face” makes no sense"),
        ({"preset": "high-rollers", "dice": 1}, "“Doubles earn a life” makes no sense"),
        ({"preset": "arithmetic", "dice": 3}, "“The dice make any of + − × ÷” needs 2 dice"),
        ({"preset": "3-to-go", "tiles": 2}, "no tile 3 for “Opening tile”"),
        ({"unlucky": 13}, "“Unlucky totals” lists 13"),
        ({"maxTiles": 0}, "“Most tiles a move” must be"),
        ({"start1": 1e16}, "“Starts on” must be"),
        ({"tiles": "9-4"}, 'not "9-4"'),
        ({"preset": "the-300"}, "too large for Hard"),
        ({"tiles": 12, "scoring": "digits", "lives": 1, "seat2": "level:3"}, "large for levels"),
        ({"start1": 45, "span": "elimination 45"}, "already reaches the ending's 45"),
    ],
)
def test_a_refused_form_says_why_and_leaves_the_game(page, fields, cause):
    start(page, 1)
    submit(page, **fields)
    assert cause in page.inner_text("#refusal")
    assert (kept_game(page).rules, kept_game(page).seed) == (STANDARD, 1)


def test_a_menu_changes_nothing_until_start_which_warns_of_a_game_under_way(page):
    visit(page, "seed=1")
    page.click("#new-game")
    assert page.is_hidden("#warning")
    playing = menus(page)
    page.keyboard.press("Escape")
    page.click("#roll")
    before = ask(page, "shown")
    page.click("#new-game")
    assert page.is_visible("#warning")
    page.select_option("[name=seat3]", "easy")
    page.click("#setup .cancel")
    assert ask(page, "shown") == before
    page.click("#new-game")
    assert menus(page) == playing
    page.select_option("[name=seat3]", "easy")
    page.click("#start")
    page.wait_for_selector("#roll:focus")
    assert ask(page, "shown")["totals"] == [0, 0, 0]


def test_a_cpu_waits_while_a_dialog_is_open(page):
    visit(page)
    submit(page, seat1="easy")
    page.wait_for_selector("#ending")
    ask(page, "click", ["#go-on", "#new-game"])
    actions = kept_game(page).actions
    page.wait_for_timeout(700)
    assert kept_game(page).actions == actions
    page.keyboard.press("Escape")
    page.wait_for_selector("#ending")
    assert len(kept_game(page).turns) == 2


@pytest.mark.parametrize("tiles", [9, 10, 12])
def test_tiles_are_wide_enough_for_a_finger_on_any_screen(page, tiles):
    start(page, 1, rules=stb.Rules(tiles))
    for width in (320, 360, 412, 480, 500, 568, 640, 660, 740):
        page.set_viewport_size({"width": width, "height": 568})
        assert page.locator(".tile").first.bounding_box()["width"] >= 44, width
        assert ask(page, "shown")["fits"]


def test_a_small_phone_has_no_clipped_menu(page):
    page.set_viewport_size(SMALLEST)
    visit(page)
    page.click("#new-game")
    page.click("#house-rules summary")
    assert page.locator("select:visible").count() == 12
    assert ask(page, "clippedMenus") == []
    page.fill("[name=start1]", "120")
    assert page.locator("[name=start1]").evaluate("(one) => one.scrollWidth <= one.clientWidth")
    button = page.locator("#start").bounding_box()
    assert button["y"] + button["height"] <= 568


def test_a_small_phone_shows_that_the_form_has_rules(page):
    page.set_viewport_size(SMALLEST)
    visit(page, "seed=1")
    page.click("#roll")
    page.click("#new-game")
    rules, end = (page.locator(one).bounding_box() for one in ("[name=preset]", "#form-end"))
    assert rules["y"] + rules["height"] / 2 < end["y"]


@pytest.mark.parametrize(
    ("typed", "tiles"), [("12", 12), ("1-12", 12), ("4-6, 9", [4, 5, 6, 9]), ("7-7", [7])]
)
def test_the_form_reads_a_count_or_tiles_and_ranges(page, typed, tiles):
    visit(page)
    submit(page, tiles=typed)
    assert kept_game(page).rules == stb.Rules(tiles)


def test_a_box_too_large_to_solve_offers_no_hint_and_says_why(page):
    start(page, 1, rules=stb.Rules(17))
    assert page.get_attribute("#hint", "aria-disabled") == "true"
    page.keyboard.press("h")
    assert page.inner_text("#status") == "This box is too large for hints."
    assert page.is_hidden("#hints")


def test_letters_pick_the_tiles_past_ten(page):
    game = stb.Game(stb.Rules(12))
    game.enter_roll((6, 6))
    resume(page, game, ["person"])
    page.keyboard.type("B")
    assert page.inner_text("#equation") == "12 = 12"
    page.keyboard.type("ba1\n")
    assert kept_game(page).actions[-1].move.tiles == (1, 11)


def test_an_earned_life_is_announced(page):
    game = stb.Game(stb.Rules.preset("high-rollers"), ["You"])
    game.enter_roll((4, 4))
    resume(page, game, ["person"])
    said = "You rolled 4 and 4, which earns a life. Pick tiles to shut. Lives: 1."
    assert page.inner_text("#status") == said


@pytest.mark.parametrize(
    ("rules", "first_turn", "heading", "figure"),
    [
        (stb.Rules([1, 2], dice=1), [2, 1], "Tie", "16.7%"),
        (stb.Rules([2, 7], dice=1), [2, 6], "Tie", "100.0%"),
        (stb.Rules([1, 2], dice=1), [2, 6], "Win\ntie = ½", "58.3%"),
    ],
)
def test_a_chance_to_tie_is_not_called_a_chance_to_win(page, rules, first_turn, heading, figure):
    game = stb.Game(rules, 2)
    for face in first_turn:
        game.enter_roll([face])
        if game.current_roll:
            game.shut([face])
    game.enter_roll([2])
    resume(page, game, ["person", "person"])
    page.keyboard.type("h")
    page.wait_for_selector("#legend")
    shown = [page.locator(cells).nth(1).inner_text() for cells in ("th", "#hint-rows td")]
    assert shown == [heading, figure]


@pytest.mark.parametrize("taps", ["touch", "mouse"])
def test_no_second_tap_lands_on_a_control_that_has_just_appeared(page, taps):
    def tap_twice(selector, across):
        box = page.locator(selector).bounding_box()
        spot = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
        if taps == "mouse":
            page.mouse.dblclick(*spot)
        else:
            double_tap(page, *spot)

    game = stb.Game(STANDARD, seed=9)
    while not game.current_roll or 1 not in game.board.shut(game.moves[0]).dice_options:
        game.step(stb.HighTile())
    resume(page, game, ["person"])
    page.keyboard.type("".join(map(str, game.moves[0].tiles)))
    tap_twice("#shut", 0.1)
    assert page.is_visible("#one-die")
    assert len(kept_game(page).actions) == len(game.actions) + 1
    tap_twice("#undo", 0.5)  # It stays what it was, so each tap counts.
    assert len(kept_game(page).actions) == len(game.actions) - 2


def test_a_double_click_on_roll_leaves_the_next_roll_alone(page):
    start(page, seed_that_rolls(8), rules=stb.Rules([2], one_die="never", lives=3))
    page.dblclick("#roll")
    assert len(kept_game(page).actions) == 1


def test_the_form_hides_no_rules_and_explains_each_preset(page):
    visit(page)
    page.click("#new-game")
    for name in stb.Rules.PRESETS:
        page.select_option("[name=preset]", name)
        assert page.inner_text("#description") == stb.Rules.preset(name).describe()
        assert menus(page)["preset"] == name
    submit(page, preset="standard", tiles=5, lives=2)
    page.reload()
    page.click("#new-game")
    assert page.locator("[name=preset] option:checked").inner_text() == "House rules"
    assert page.inner_text("#description") == stb.Rules(5, lives=2).describe()
    assert page.is_visible("[name=lives]")
    page.select_option("[name=preset]", "standard")
    page.click("#start")
    assert kept_game(page).rules == STANDARD


def test_a_review_is_shown_whole(page):
    game = finished(STANDARD, ["easy"], 42, rounds=5)
    decisions = [one for turn in stb.review(game).turns for one in turn.decisions]
    mistakes = [one for one in decisions if one.cost > 0 and one.reason.code != "close"]
    resume(page, game, ["person"])
    page.keyboard.type("h")
    page.wait_for_selector("#reason:has-text('Round 1')")
    assert page.inner_text("#reason").count("Round ") == len(mistakes) > 3
    assert page.locator("#reason").evaluate("(one) => one.scrollHeight <= one.clientHeight")


def test_a_stuck_study_gives_a_hint_and_counts_those_left(page):
    study = stb.builtin_studies()[0]
    attempt, right = stb.StudyPlay(study), stb.solve_study(study).moves[0]
    while not attempt.is_over:
        attempt.shut(next(move for move in attempt.moves if move != right))
    page.set_viewport_size(SMALLEST)
    visit(page)
    ask(page, "click", ["#open-studies", ".pack button"])
    solve_study(page, attempt.played)
    assert ask(page, "shown")["fits"]
    assert (page.inner_text("#verdict"), page.inner_text("#hint")) == ("Stuck", "Hint (3 left)")
    page.keyboard.type("hhh")  # Closed and opened again.
    page.wait_for_selector("#reason:has-text('Undo your last')")
    assert page.inner_text("#hint") == "Hint (2 left)"
    page.keyboard.type("u" * len(attempt.played))
    for left in (1, 0):
        page.keyboard.type("h")
        page.wait_for_selector("#equation.legal")
        assert page.inner_text("#hint") == f"Hint ({left} left)"
        page.keyboard.press("Enter")
    page.keyboard.type("h")
    assert page.inner_text("#status").startswith("No hints are left.")


@pytest.mark.parametrize("seats", [("easy", "person"), ("person", "easy")], ids=["cpu", "hint"])
def test_a_worker_that_fails_to_load_can_be_tried_again(page, seats):
    page.route("**/*worker.js", lambda route: route.abort())
    start(page, 1, seats)
    page.keyboard.type("h")
    page.wait_for_selector("#notice:has-text('worker')")
    page.unroute_all()
    page.tap("#retry")
    page.wait_for_selector("#ending" if seats[0] == "easy" else "#legend")
    assert page.is_hidden("#trouble")


def test_rounds_won_go_as_the_librarys(page):
    visit(page, "seed=7&pause=0")
    submit(page, span="firstTo 2")
    game = stb.Game(STANDARD, ["You", "Hard"], seed=7, ending=stb.FirstTo(2))
    page.wait_for_selector("#roll:focus")
    play_beside(page, game, ("person", "hard"))
    assert page.locator(".won").all_inner_texts() == [f"won {won}" for won in game.rounds_won]
    assert kept_game(page).to_json() == game.to_json()


def test_giving_up_asks_first_and_is_undone_and_reviewed(page):
    resume(page, stb.Game(STANDARD, ["Al", "Bo"], seed=1, ending=stb.FirstTo(1)), ["person"] * 2)
    page.tap("#give-up")
    assert page.inner_text("#question") == "Give up this turn? It scores 45."
    page.keyboard.press("Enter")
    assert kept_game(page).actions == ()
    ask(page, "click", ["#give-up", "#yes"])
    assert page.inner_text("#status") == "Al gave up: the turn scores 45."
    ask(page, "click", ["#go-on", "#give-up", "#yes"])
    assert page.inner_text("#verdict") == "The round is tied"
    page.keyboard.type("u")
    assert page.inner_text("#status") == "Round 1: took back “Bo gave up”."
    ask(page, "click", ["#roll"])
    send_clicks(page, kept_game(page).moves[0])
    ask(page, "click", ["#give-up", "#yes", "#hint"])
    assert page.inner_text("#verdict") == "Bo wins"
    page.wait_for_selector("#reason:has-text('Al gave up')")


def test_names_stay_text(page):
    resume(page, stb.Game(STANDARD, ["<b>Ann</b>"], seed=1), ["person"])
    assert page.inner_text(".name") == "<b>Ann</b>"
    assert page.inner_text("#status").startswith("<b>Ann</b>'s roll")


def test_a_damaged_save_is_reported_and_set_aside(page):
    damaged = {"save": stb.Game(STANDARD).to_json()[:-9], "cpus": [None]}
    keep(page, "game", damaged)
    visit(page)
    assert page.inner_text("#notice").startswith("Your saved game can't be opened: ")
    aside = page.evaluate("JSON.parse(localStorage['shut-the-box:unreadable game'])")
    assert (json.loads(aside), kept_game(page).actions) == (damaged, ())


@pytest.mark.parametrize("code", ["export const (", "", "throw Error()"])
def test_a_damaged_module_is_reported(page, code):
    page.route(
        "**/index.js", lambda route: route.fulfill(body=code, content_type="text/javascript")
    )
    page.goto("/examples/web/")
    page.wait_for_selector("#broken")
    assert ("Error" in page.inner_text("#cause"), page.is_visible("#game")) == (True, False)


def test_a_missing_loader_is_reported(page):
    page.route("**/load.js", lambda route: route.abort())
    page.goto("/examples/web/")
    assert "missing or damaged" in page.inner_text("body")


def test_opened_as_a_file_it_gives_the_command(page):
    page.goto((PROJECT / "examples" / "web" / "index.html").as_uri())
    assert "http.server" in page.wait_for_selector("#broken").inner_text()
