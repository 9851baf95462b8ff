"""Drives examples/web in a tab of Chromium."""

import json
import time
from functools import cache

from browser import call_export

import stb_core as stb

STANDARD = stb.Rules()
SMALLEST = {"width": 320, "height": 568}
POLICIES = {
    "person": stb.HighTile(),
    "easy": stb.Easy(),
    "normal": stb.Normal(),
    "hard": stb.Hard(),
    "level:3": stb.Cpu(3),
}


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
    return stb.load(json.loads(page.evaluate("localStorage['shut-the-box:game']"))["save"])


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


def double_tap(page, x, y):
    """The touches carry their own times, so a busy machine can't part them."""
    session, now = page.context.new_cdp_session(page), time.time()
    for step, (kind, points) in enumerate(
        [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])] * 2
    ):
        touch = {"type": kind, "touchPoints": points, "timestamp": now + 0.06 * step}
        session.send("Input.dispatchTouchEvent", touch)
    page.evaluate("new Promise(requestAnimationFrame)")


def type_keys(page, choice):
    if isinstance(choice, stb.Move):
        page.keyboard.type("".join(map(str, choice.tiles)))
    page.keyboard.press("o" if choice == 1 else "Enter")


def send_clicks(page, choice):
    """Quicker than taps, which wait for the page to be still."""
    ask(page, "click", buttons_for(choice))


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


def fits(page, selector):
    """Whether all of it is on the screen, with no scrolling."""
    return ask(page, "isInView", selector)


def solve_study(page, moves):
    for move in moves:
        send_clicks(page, move)
