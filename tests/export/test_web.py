"""examples/web, played in Chromium beside the library's own Game."""

import datetime
import re
import shutil
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from paths import PROJECT

import stb_core as stb
from stb_core._cli.main import main

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH"), pytest.mark.slow]

STANDARD, TWO_ROWS = stb.Rules(), stb.Rules(4, rows=2)
HOUSE_RULES = {
    "two-rows": TWO_ROWS,
    "long-scores": stb.Rules([1, 2, 3, 4, 9998, 9999], scoring="digits"),
    "open-rules": stb.Rules([1, 1, 2, 2, 3, 7], dice=[4, 8], lives=1, doubles_earn_life=True),
}
INSTANT_WIN = stb.Rules(3, instant_win=True)
BOXES = [STANDARD, INSTANT_WIN, *HOUSE_RULES.values()]
POLICIES = {
    "person": stb.HighTile(),
    "easy": stb.Easy(),
    "normal": stb.Normal(),
    "hard": stb.Hard(),
}
PHONE, SHORT = {"width": 360, "height": 640}, {"width": 740, "height": 300}
SHOWN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pips = (die) => die.querySelectorAll(".pip").length;
  return {
    open: all(".tile:enabled").map((tile) => tile.ariaLabel.slice(5)).sort(),
    roll: all(".die:not(.blank)").map((die) => Number(die.textContent) || pips(die)),
    totals: all(".total").map((total) => Number(total.textContent)),
    winners: all("#seats li").map((seat) => seat.classList.contains("winner")),
    equation: all("#equation")[0].textContent,
    status: all("#status")[0].textContent,
    fits: document.documentElement.scrollWidth <= innerWidth,
  };
}"""
FOCUS = """() => {
  const { top, bottom } = document.activeElement.getBoundingClientRect();
  return [document.activeElement.id, top >= 0 && bottom <= innerHeight];
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def copy_of_the_page(folder):
    ignored = shutil.ignore_patterns("shutbox.*")
    return shutil.copytree(PROJECT / "examples" / "web", folder, ignore=ignored)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder that the tests serve, with the page in `web`."""
    folder = tmp_path_factory.mktemp("site")
    stb.export_module(BOXES).write(copy_of_the_page(folder / "web") / "shutbox.mjs")
    return folder


@pytest.fixture(scope="module")
def tab(site):
    """One tab for all tests, since opening another takes longer than most of them."""
    handler = partial(QuietHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            with playwright.sync_playwright() as driver:
                browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
                address = f"http://127.0.0.1:{server.server_port}"
                yield browser.new_page(base_url=address, has_touch=True, reduced_motion="reduce")
                browser.close()
        finally:
            server.shutdown()


@pytest.fixture
def page(tab):
    errors = []

    def note(error):
        errors.append(error)

    tab.set_viewport_size(PHONE)
    tab.on("pageerror", note)
    yield tab
    tab.remove_listener("pageerror", note)
    assert errors == []


def start(page, seed, seats=("person",), rounds=1, rules=STANDARD, dice="fresh"):
    page.goto(f"/web/?seed={seed}&pause=0")
    settings = {f"seat{n}": seat for n, seat in enumerate([*seats, "", "", ""][:4], start=1)}
    settings |= {"rounds": rounds, "box": BOXES.index(rules), "dice": dice}
    page.evaluate(
        """(settings) => {
          document.querySelector("#new-game").click();
          const form = document.forms.settings;
          for (const [name, value] of Object.entries(settings)) form.elements[name].value = value;
          form.requestSubmit();
        }""",
        settings,
    )


def menus(page):
    return page.evaluate("() => Object.fromEntries(new FormData(document.forms.settings))")


def buttons_for(choice):
    labels = choice.labels if isinstance(choice, stb.Move) else ()
    tiles = [f'.tile:enabled[aria-pressed="false"][aria-label="Tile {one}"]' for one in labels]
    return [*tiles, "#one-die:not([hidden])" if choice == 1 else "#primary"]


def tap(page, choice):
    """Shut and Roll are tapped far apart, or else at this pace they would make a double tap."""
    *tiles, button = buttons_for(choice)
    for tile in tiles:
        page.tap(tile)
    page.tap(button, position={"x": 10 if tiles else 80, "y": 20})


def type_keys(page, choice):
    if isinstance(choice, stb.Move):
        page.keyboard.type("".join(map(str, choice.tiles)))
    page.keyboard.press("o" if choice == 1 else "Enter")


def send_clicks(page, choice):
    """Quicker than taps, which wait for the page to be still."""
    click = "(buttons) => buttons.forEach((one) => document.querySelector(one).click())"
    page.evaluate(click, buttons_for(choice))


def play_beside(page, game, seats=("person",), enter=send_clicks):
    """A person plays HighTile's choices, and the page must show what the Game holds."""
    while not game.is_over:
        if (turn := (game.round, game.seat)) != (0, 0):
            page.keyboard.press("Enter")
        if (kind := seats[game.seat]) != "person":
            game.play_turn(POLICIES[kind])
            page.wait_for_selector('#status:text-matches("turn scores|the box")')
        while not game.is_over and (game.round, game.seat) == turn:
            shown = page.evaluate(SHOWN)
            assert (shown["open"], shown["fits"]) == (sorted(game.board.labels), True)
            assert not game.current_roll or shown["roll"] == list(game.current_roll)
            assert not game.rules.has_lives or f"Lives: {game.board.lives}." in shown["status"]
            action = game.step(POLICIES[kind])
            enter(page, action.move or len(action.roll))
        assert page.evaluate(SHOWN)["totals"] == list(game.totals)
    assert page.evaluate(SHOWN)["winners"] == [place == 1 for place in game.places]
    assert page.inner_text("#primary") == "Play again"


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
    assert page.inner_text("#status") == "You shut the box!"


@pytest.mark.parametrize(
    ("seats", "rounds"),
    [
        (("hard", "person"), 5),
        (("easy", "normal", "hard"), 3),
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
    assert page.inner_text("#status") == "You shut the box! You win!"


def test_todays_dice_are_the_daily_games(page):
    start(page, 0, ("person", "normal"), dice="daily")
    day = datetime.datetime.strptime(page.text_content("#seed"), "%Y%m%d").date()
    assert abs(day - datetime.date.today()) <= datetime.timedelta(1)  # Midnight may have passed.
    play_beside(page, stb.Game.daily(day, players=2), ("person", "normal"))


def test_the_equation_follows_the_pick_and_only_a_legal_one_is_shut(page):
    board, picked = STANDARD.board(), set()
    start(page, seed_that_rolls(8))
    page.keyboard.press("Enter")
    for tile in (5, 4, 4, 2):
        picked ^= {tile}
        page.keyboard.type(f"{tile}\n")
        shown = page.evaluate(SHOWN)
        assert (shown["equation"], len(shown["open"])) == (board.pick(8, picked).equation, 9)
    for key in ("Escape", "ArrowLeft", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    assert page.inner_text("#equation") == "8 = 8"
    page.keyboard.press("Enter")
    assert page.evaluate(SHOWN)["open"] == list(board.shut([8]).labels)


def test_a_pick_that_cant_be_completed_says_so_and_a_refusal_gives_its_reason(page):
    start(page, seed_that_rolls(4))
    page.keyboard.type("\n2\n")
    assert page.inner_text("#equation") == "2 can't make 4"
    assert page.inner_text("#status") == "No open tiles can be added to these to make 4."
    page.keyboard.type("23\n")
    assert page.inner_text("#status") == "Pick more tiles first."


def test_a_back_tile_looks_covered_until_the_one_in_front_is_picked(page):
    def looks():
        return page.evaluate("""() => [...document.querySelectorAll(".back")]
            .map((tile) => getComputedStyle(tile).backgroundImage.startsWith("repeating"))""")

    start(page, seed_that_rolls(5), rules=TWO_ROWS)
    assert looks() == [True] * 4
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
    options = game.hint().options
    start(page, game.seed, ("easy", "person"))
    page.wait_for_selector('#primary:text("Your turn")')
    page.keyboard.type("\n\nh")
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
    weights = "(rows) => rows.map((row) => getComputedStyle(row).fontWeight)"
    assert page.locator("#hint-rows tr").evaluate_all(weights) == ["700"] + ["400"] * len(
        options[1:]
    )
    assert page.evaluate(SHOWN)["fits"]
    page.locator("#hint-rows button").last.tap()
    page.keyboard.press("Enter")
    assert page.evaluate(SHOWN)["open"] == list(game.board.shut(options[-1].choice).labels)
    assert page.is_hidden("#hints")


@pytest.mark.parametrize("key", ["Escape", "h", "Enter"])
def test_leaving_a_hints_choice_keeps_the_focus_on_the_screen(page, key):
    page.set_viewport_size(SHORT)
    start(page, seed_that_rolls(9))
    page.keyboard.type("\nh")
    assert page.evaluate(FOCUS) == ["primary", True]
    page.locator("#hint-rows button").last.focus()
    page.evaluate("() => scrollTo(0, 0)")
    page.keyboard.press(key)
    assert page.evaluate(FOCUS) == ["primary", True]


def test_a_double_click_or_a_held_key_plays_one_step(page):
    seed = first_seed(lambda game: game.totals == (6,), INSTANT_WIN, ["easy"])
    start(page, seed, rules=INSTANT_WIN)
    page.dblclick("#primary")
    assert "No move" in page.inner_text("#status")

    start(page, seed_that_rolls(8))
    page.keyboard.type("\n8")
    page.dblclick("#primary")
    shown = page.evaluate(SHOWN)
    assert (len(shown["open"]), shown["roll"]) == (8, [])

    start(page, seed_that_rolls(8))
    page.keyboard.type("\n8")
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert page.evaluate(SHOWN) == shown


def test_a_menu_changes_nothing_until_start_which_warns_of_a_game_under_way(page):
    page.goto("/web/?seed=1")
    page.click("#new-game")
    assert page.is_hidden("#warning")
    playing = menus(page)
    page.keyboard.press("Escape")
    page.click("#primary")
    before = page.evaluate(SHOWN)
    page.click("#new-game")
    assert page.is_visible("#warning")
    page.select_option("[name=seat3]", "easy")
    page.click("#cancel")
    assert page.evaluate(SHOWN) == before
    page.click("#new-game")
    assert menus(page) == playing
    page.select_option("[name=seat3]", "easy")
    page.click("#start")
    assert (page.evaluate(SHOWN)["totals"], page.evaluate(FOCUS)) == ([0, 0, 0], ["primary", True])


def test_after_back_the_menus_show_the_game_that_is_being_played(page):
    page.goto("/web/?seed=1")
    page.click("#new-game")
    page.select_option("[name=seat3]", "easy")
    page.select_option("[name=rounds]", "5")
    page.click("#start")
    page.goto("/web/style.css")
    page.go_back()
    page.click("#new-game")
    chosen = menus(page)
    seats = [seat for name, seat in chosen.items() if name.startswith("seat") and seat]
    assert len(page.evaluate(SHOWN)["totals"]) == len(seats)
    assert page.inner_text("#round") == f"Round 1 of {chosen['rounds']}. The lowest total wins."


@pytest.mark.parametrize("width", [320, 360])
def test_no_menu_is_clipped_on_a_phone(page, width):
    page.set_viewport_size({"width": width, "height": 640})
    page.goto("/web/")
    page.click("#new-game")
    clipped = """(menus) => menus.filter((menu) => {
      const { left, right, width } = menu.getBoundingClientRect();
      menu.style.width = "max-content";
      return left < 0 || right > innerWidth || width < menu.getBoundingClientRect().width;
    }).map((menu) => menu.name)"""
    assert page.locator("select:visible").count() == 7
    assert page.locator("select").evaluate_all(clipped) == []


def test_text_from_the_module_stays_text(page, site):
    code = stb.export_module(STANDARD).code + "boxes[0].description = '<b>bold</b>';"
    (copy_of_the_page(site / "marked") / "shutbox.mjs").write_text(code, "utf-8")
    page.goto("/marked/")
    assert page.text_content("#rules") == "<b>bold</b>"


def test_without_a_module_or_a_server_it_gives_the_commands(page, site, monkeypatch):
    page.goto((site / "web" / "index.html").as_uri())
    assert (page.is_visible("#game"), page.is_visible("#missing")) == (False, True)
    copy_of_the_page(site / "examples" / "web")
    page.goto("/examples/web/")
    assert page.is_hidden("#game")
    program, *arguments = page.inner_text("#missing pre").splitlines()[0].split()
    monkeypatch.chdir(site)
    assert (program, main(arguments)) == ("stb", 0)
    page.reload()
    assert (page.is_visible("#game"), page.is_visible("#missing")) == (True, False)
    assert re.fullmatch(r"\d+", page.text_content("#seed"))
