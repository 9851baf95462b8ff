"""examples/web, played in Chromium beside the library's own Game."""

import datetime
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from paths import PROJECT

import stb_core as stb
from stb_core._cli.main import main

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")

CPUS = {"easy": stb.Easy(), "normal": stb.Normal(), "hard": stb.Hard()}
PHONE = {"width": 320, "height": 640}
SHOWN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    mask: all(".tile:enabled").reduce((mask, tile) => mask | (1 << tile.dataset.bit), 0),
    roll: all(".die.pips").map((die) => die.querySelectorAll(".pip").length),
    scores: all(".score").map((score) => score.textContent),
    winners: all("#seats li").map((seat) => seat.classList.contains("winner")),
    equation: all("#equation")[0].textContent,
    fits: document.documentElement.scrollWidth <= innerWidth,
  };
}"""


def copy_of_the_page(folder, *flags):
    ignored = shutil.ignore_patterns("strategy.js")
    shutil.copytree(PROJECT / "examples" / "web", folder, ignore=ignored, dirs_exist_ok=True)
    if flags:
        assert main(["export", *flags, "-o", str(folder / "strategy.js")]) == 0
    return folder / "index.html"


@pytest.fixture(scope="module")
def standard(tmp_path_factory):
    return copy_of_the_page(tmp_path_factory.mktemp("web"), "--cpus")


@pytest.fixture(scope="module")
def tab():
    """One tab for all tests, since opening another takes longer than most of them."""
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser.new_page(viewport=PHONE, has_touch=True, reduced_motion="reduce")
        browser.close()


@pytest.fixture
def page(tab):
    errors = []

    def note(error):
        errors.append(error)

    tab.on("pageerror", note)
    yield tab
    tab.remove_listener("pageerror", note)
    assert errors == []


def start(page, index, seed, cpu=None, seat=0):
    page.goto(f"{index.as_uri()}?seed={seed}&pause=0")
    if cpu:
        page.select_option("#opponent", cpu)
        page.select_option("#seat", str(seat))
        page.focus("#primary")


def bits(move):
    return [bit for bit in range(move.mask.bit_length()) if move.mask >> bit & 1]


def tap(page, choice):
    if isinstance(choice, stb.Move):
        for bit in bits(choice):
            page.tap(f'.tile[data-bit="{bit}"]')
    page.tap("#one-die" if choice == 1 and page.is_visible("#one-die") else "#primary")


def type_keys(page, choice):
    if isinstance(choice, stb.Move):
        page.keyboard.type("".join(map(str, choice.tiles)))
    page.keyboard.press("o" if choice == 1 else "Enter")


def send_clicks(page, choice):
    """Quicker than taps, which wait for the page to be still."""
    tiles = bits(choice) if isinstance(choice, stb.Move) else []
    buttons = [f'.tile[data-bit="{bit}"]' for bit in tiles]
    buttons.append("#one-die" if choice == 1 else "#primary")
    page.evaluate("(buttons) => buttons.forEach((b) => document.querySelector(b).click())", buttons)


def play_beside(page, game, cpu=None, seat=0, enter=send_clicks):
    """The person plays HighTile's choices, and the page must show what the Game holds."""
    while not game.is_over:
        if game.seat:
            page.keyboard.press("Enter")
        is_persons_turn = game.seat == seat
        if not is_persons_turn:
            game.play_turn(CPUS[cpu])
            playwright.expect(page.locator("#status")).to_contain_text(re.compile("left|the box"))
        while is_persons_turn and game.seat == seat and not game.is_over:
            shown = page.evaluate(SHOWN)
            assert (shown["mask"], shown["fits"]) == (game.board.mask, True)
            assert shown["roll"] == list(game.current_roll or ())
            action = game.step(stb.HighTile())
            enter(page, action.move or len(action.roll))
        last = game.actions[-1]
        assert page.evaluate(SHOWN)["mask"] == last.board.mask ^ (
            last.move.mask if last.move else 0
        )
    shown, played = page.evaluate(SHOWN), len(game.turns)
    assert shown["scores"][:played] == [str(total) for total in game.totals[:played]]
    assert shown["winners"] == [place == 1 for place in game.places]
    assert page.inner_text("#primary") == "Play again"


def first_seed(rules, wanted, *policies):
    """The first seed whose finished game is as wanted."""
    for seed in range(2_000):
        game = stb.Game(rules, len(policies), seed=seed)
        while not game.is_over:
            game.play_turn(policies[game.seat])
        if wanted(game):
            return seed
    raise AssertionError("no seed gives such a game")


@pytest.mark.parametrize("enter", [tap, type_keys])
def test_a_solo_game_that_shuts_the_box_with_one_die(page, standard, enter):
    def shuts_with_one_die(game):
        return game.totals == (0,) and len(game.actions[-1].roll) == 1

    seed = first_seed(stb.Rules(), shuts_with_one_die, stb.HighTile())
    start(page, standard, seed)
    play_beside(page, stb.Game(stb.Rules(), seed=seed), enter=enter)
    assert page.inner_text("#status") == "You shut the box!"


@pytest.mark.parametrize(("cpu", "seat"), [("easy", 1), ("normal", 0), ("hard", 0), ("hard", 1)])
def test_a_game_in_which_the_cpu_departs_from_the_ranking(page, standard, cpu, seat):
    def departs(game):
        ranking = stb.Game(game.rules, 2, seed=game.seed)
        for turn in range(2):
            ranking.play_turn(stb.HighTile() if turn == seat else lowest_score)
        return ranking.totals != game.totals

    lowest_score, policies = stb.solve(stb.Rules(), exact=True), [CPUS[cpu]]
    policies.insert(seat, stb.HighTile())
    seed = first_seed(stb.Rules(), departs, *policies)
    start(page, standard, seed, cpu, seat)
    play_beside(page, stb.Game(stb.Rules(), 2, seed=seed), cpu, seat)


@pytest.mark.parametrize(
    "settings",
    [
        {"tiles": "4", "rows": "2"},
        {"tiles": "6", "moves": "thai", "one-die": "never"},
        {"tiles": "1,2,3,9995,9996,9997,9998", "scoring": "digits"},
    ],
    ids=["two-rows", "thai", "long-scores"],
)
def test_house_rules(page, tmp_path, settings):
    flags = [f"--{name}={value}" for name, value in settings.items()]
    rules = stb.Rules.from_dict(settings)
    seed = first_seed(rules, lambda game: len(game.actions) > 9, stb.HighTile(), stb.Hard())
    start(page, copy_of_the_page(tmp_path, "--cpus", *flags), seed, "hard")
    play_beside(page, stb.Game(rules, 2, seed=seed), "hard")


def test_an_instant_win_ends_the_game(page, tmp_path):
    rules = stb.Rules(3, instant_win=True)
    seed = first_seed(rules, lambda game: len(game.turns) == 1, stb.HighTile(), stb.Easy())
    index = copy_of_the_page(tmp_path, "--cpus=easy", "--tiles=3", "--instant-win")
    start(page, index, seed, "easy")
    play_beside(page, stb.Game(rules, 2, seed=seed), "easy")
    assert page.inner_text("#status") == "You shut the box! You win!"
    assert page.locator("#opponent option:disabled").count() == 2


def test_todays_dice_are_the_daily_games(page, standard):
    start(page, standard, 0, "normal")
    page.evaluate("() => { const day = new Date(2026, 9, 1); Date = function () { return day; }; }")
    page.select_option("#luck", "daily")
    page.focus("#primary")
    play_beside(page, stb.Game.daily(datetime.date(2026, 10, 1), players=2), "normal")


def test_the_equation_follows_the_pick_and_only_a_legal_one_is_shut(page, standard):
    seed = first_seed(stb.Rules(), lambda game: sum(game.actions[0].roll) == 8, stb.HighTile())
    board, picked = stb.Rules().board(), set()
    start(page, standard, seed)
    page.keyboard.press("Enter")
    for tile in (5, 4, 4, 2):
        picked ^= {tile}
        page.keyboard.type(f"{tile}\n")
        shown = page.evaluate(SHOWN)
        assert (shown["equation"], shown["mask"]) == (board.pick(8, picked).equation, board.mask)
    for key in ("Escape", "ArrowLeft", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    assert page.inner_text("#equation") == "8 = 8"
    page.keyboard.press("Enter")
    assert page.evaluate(SHOWN)["mask"] == board.shut([8]).mask


def test_a_hint_ranks_the_moves_and_can_be_taken(page, standard):
    game = stb.Game(stb.Rules(), 2, seed=3)
    options = stb.hint(game.board, game.roll()).options
    start(page, standard, 3, "easy")
    page.keyboard.type("\nh")
    moves = [str(option.choice).replace("+", " + ") for option in options]
    assert page.locator("#hint-rows button").all_inner_texts() == moves
    figures = page.locator("#hint-rows td:last-child").all_inner_texts()
    assert figures == [f"{option.value:.2f}" for option in options]
    to_win = page.get_attribute("#hint-rows td:has(.badge) button", "data-choice")
    assert int(to_win) == game.hint().best.mask
    page.locator("#hint-rows button").last.tap()
    page.keyboard.press("Enter")
    assert page.evaluate(SHOWN)["mask"] == game.board.shut(options[-1].choice).mask
    assert page.is_hidden("#hints")


def test_the_dice_pass_the_conformance_vectors(page, standard):
    vectors = stb.conformance_vectors(stb.Rules())
    start(page, standard, 0)
    answers = page.evaluate(
        """({ draws, seeded_dice, daily_dice }) => [
          draws.map(({ words }) => String(Dice.draw(...words))),
          seeded_dice.map(Dice.roll),
          daily_dice.map(({ date, round, rolls }) => {
            const seed = Dice.dailySeed(new Date(`${date}T00:00`));
            const roll = (number) => Dice.roll({ seed, round, seat: 0, number, dice: 2, faces: 6 });
            return [...rolls.keys()].map(roll);
          }),
        ]""",
        vectors | {"boards": None},
    )
    assert answers == [
        [case["draw"] for case in vectors["draws"]],
        [case["roll"] for case in vectors["seeded_dice"]],
        [case["rolls"] for case in vectors["daily_dice"]],
    ]


def test_it_plays_from_a_static_server(page, standard):
    handler = partial(SimpleHTTPRequestHandler, directory=standard.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/?seed=1")
        finally:
            server.shutdown()
    play_beside(page, stb.Game(stb.Rules(), seed=1))


def test_text_from_the_export_stays_text(page, tmp_path):
    index = copy_of_the_page(tmp_path, "--tiles=3")
    with (tmp_path / "strategy.js").open("a") as script:
        script.write("STB_STRATEGY.description = '<b>bold</b>';")
    start(page, index, 0)
    assert page.text_content("#rules") == "<b>bold</b>"


def test_without_an_export_it_gives_the_command_that_makes_one(page, tmp_path, monkeypatch):
    start(page, copy_of_the_page(tmp_path / "examples" / "web"), 0)
    assert page.is_hidden("#game")
    program, *arguments = page.inner_text("#missing pre").split()
    monkeypatch.chdir(tmp_path)
    assert (program, main([*arguments, "--tiles=3"])) == ("stb", 0)
    page.reload()
    assert (page.is_visible("#game"), page.is_visible("#missing")) == (True, False)
