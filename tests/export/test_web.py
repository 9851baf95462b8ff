"""examples/web, played in Chromium beside the library's own Game."""

# ruff: noqa: F811

import datetime
import json
from functools import cache

import pytest
from browser import call_export, needs_chromium, page, tab  # noqa: F401
from paths import PROJECT

import stb_core as stb

pytestmark = needs_chromium

STANDARD, TWO_ROWS = stb.Rules(), stb.Rules(4, rows=2)
HOUSE_RULES = {
    "two-rows": TWO_ROWS,
    "long-scores": stb.Rules([1, 2, 3, 4, 9998, 9999], scoring="digits"),
    "open-rules": stb.Rules([1, 1, 2, 2, 3, 7], dice=[4, 8], lives=1, doubles_earn_life=True),
}
INSTANT_WIN = stb.Rules(3, instant_win=True)
DOUBLE_SHUTTER = stb.Rules.preset("double-shutter")
POLICIES = {
    "person": stb.HighTile(),
    "easy": stb.Easy(),
    "normal": stb.Normal(),
    "hard": stb.Hard(),
    "level:3": stb.Cpu(3),
}
SHORT = {"width": 740, "height": 300}


def ask(page, name, *args):
    return call_export(page, "/tests/export/in_page.js", name, *args)


def visit(page, query="pause=0"):
    page.goto(f"/examples/web/?{query}")
    page.wait_for_selector("#game")


def keep(page, name, value):
    page.evaluate(
        "(pair) => localStorage.setItem(...pair)", [f"shut-the-box:{name}", json.dumps(value)]
    )


def kept_game(page):
    return stb.Game.from_json(
        json.loads(page.evaluate("localStorage['shut-the-box:game']"))["save"]
    )


def resume(page, game, seats):
    """Opens the page on one of the library's saves."""
    cpus = [None if kind == "person" else kind for kind in seats]
    keep(page, "game", {"save": game.to_json(), "cpus": cpus})
    visit(page)


def start(page, seed, seats=("person",), rounds=1, rules=STANDARD):
    names = ["You", "Ann", "Bo", "Cy"][: len(seats)]
    resume(page, stb.Game(rules, names, rounds=rounds, seed=seed), seats)


def submit(page, **fields):
    ask(page, "submit", fields)


def menus(page):
    return ask(page, "menus")


def buttons_for(choice):
    labels = choice.labels if isinstance(choice, stb.Move) else ()
    tiles = [f'.tile:enabled[aria-pressed="false"][aria-label="Tile {one}"]' for one in labels]
    return [*tiles, "#shut" if tiles else "#one-die:not([hidden])" if choice == 1 else "#roll"]


def tap(page, choice):
    for button in buttons_for(choice):
        page.tap(button)


def type_keys(page, choice):
    if isinstance(choice, stb.Move):
        page.keyboard.type("".join(map(str, choice.tiles)))
    page.keyboard.press("o" if choice == 1 else "Enter")


def send_clicks(page, choice):
    """Quicker than taps, which wait for the page to be still."""
    ask(page, "click", buttons_for(choice))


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
            assert not game.rules.has_lives or f"Lives: {game.board.lives}." in shown["status"]
            action = game.step(POLICIES[kind])
            enter(page, action.move or len(action.roll))
        assert ask(page, "shown")["totals"] == list(game.totals)
    assert ask(page, "shown")["winners"] == [place == 1 for place in game.places]
    assert page.inner_text("#go-on") == "Play again"


def finished(rules, seats, seed, rounds=1):
    game = stb.Game(rules, len(seats), rounds=rounds, seed=seed)
    while not game.is_over:
        game.play_turn(POLICIES[seats[game.seat]])
    return game


def first_seed(wanted, rules=STANDARD, seats=("person",)):
    """The first seed whose finished game is as wanted."""
    return next(seed for seed in range(2_000) if wanted(finished(rules, seats, seed)))


@cache
def seed_that_rolls(total):
    return first_seed(lambda game: sum(game.actions[0].roll) == total)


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
    page.keyboard.press("Enter")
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
    assert page.inner_text("#status") == "No open tiles can be added to these to make 5."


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
        ({"rows": 2, "scoring": "digits"}, "row"),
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


def test_a_game_and_its_form_outlast_a_reload_and_back(page):
    visit(page, f"seed={seed_that_rolls(8)}")
    submit(page, seat3="easy", span="rounds 5")
    page.keyboard.type("\n8\n\n")
    before = ask(page, "shown")
    assert len(before["open"]) == 8
    page.reload()
    page.goto("/examples/web/style.css")
    page.go_back()
    page.click("#new-game")
    assert ask(page, "shown") == before
    assert (menus(page)["seat3"], menus(page)["span"]) == ("easy", "rounds 5")


def solve_by_hints(page):
    while page.is_hidden("#ending"):
        page.keyboard.type("h")
        page.wait_for_selector("#equation.legal")
        page.keyboard.press("Enter")


def test_studies_unlock_one_by_one_and_outlast_a_reload(page):
    first, second, *_ = stb.builtin_studies()
    visit(page)
    page.click("#open-studies")
    assert page.locator(".pack").first.locator(":enabled").count() == 1
    page.click(".pack button")
    assert page.inner_text("#title") == first.title
    solve_by_hints(page)
    page.reload()
    page.click('#go-on:text("Next study")')
    assert page.inner_text("#title") == second.title
    page.click("#leave")
    assert page.inner_text("#title") == "Standard"
    page.click("#open-studies")
    assert page.locator(".pack .solved").count() == 1
    page.click("#daily-study")
    assert page.locator(".die").count() > 1


def test_solving_a_study_keeps_the_progress_of_another_tab(page):
    first, second, *_ = stb.builtin_studies()
    visit(page)
    page.click("#open-studies")
    page.click(".pack button")
    keep(page, "progress", stb.StudyProgress().complete(first).complete(second).to_json())
    solve_by_hints(page)
    page.reload()
    page.click("#open-studies")
    assert page.locator(".pack .solved").count() == 2


def test_a_small_phone_has_wide_tiles_and_no_clipped_menu(page):
    page.set_viewport_size({"width": 320, "height": 568})
    start(page, 1, rules=stb.Rules(12))
    assert page.locator(".tile").first.bounding_box()["width"] >= 44
    assert ask(page, "shown")["fits"]
    page.click("#new-game")
    page.click("#house-rules summary")
    assert page.locator("select:visible").count() == 10
    assert ask(page, "clippedMenus") == []
    page.fill("[name=start1]", "120")
    assert page.locator("[name=start1]").evaluate("(one) => one.scrollWidth <= one.clientWidth")
    button = page.locator("#start").bounding_box()
    assert button["y"] + button["height"] <= 568


def test_a_small_phone_shows_that_the_form_has_rules(page):
    page.set_viewport_size({"width": 320, "height": 568})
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
