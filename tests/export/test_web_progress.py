"""examples/web never loses a game: not to a reload, to Back, to another tab, or to a stray key."""

# ruff: noqa: F811

import time

import pytest
from browser import CHROMIUM, needs_chromium, page, tab  # noqa: F401
from web_page import (
    STANDARD,
    ask,
    finished,
    keep,
    kept_game,
    menus,
    resume,
    seed_that_rolls,
    solve_study,
    start,
    submit,
    visit,
)

import stb_core as stb

pytestmark = needs_chromium


@pytest.fixture
def other_tab(page):
    other = page.context.new_page()
    yield other
    other.close()


def test_a_tab_follows_the_game_that_another_plays_on(page, other_tab):
    start(page, 1)
    visit(other_tab)
    other_tab.keyboard.type("\n7\n")
    page.wait_for_selector('[aria-label="Tile 7"]:disabled')
    ask(page, "click", ["#roll"])
    assert [str(action) for action in kept_game(page).actions] == [
        "rolled 5+2",
        "shut 7",
        "rolled 2+3",
    ]
    other_tab.wait_for_selector("#equation:text('? = 5')")


def test_an_open_form_warns_of_a_game_that_another_tab_has_begun(page, other_tab):
    start(page, 1)
    page.click("#new-game")
    assert page.is_hidden("#warning")
    visit(other_tab)
    other_tab.keyboard.press("Enter")
    page.wait_for_selector("#warning")


def test_a_tab_that_has_missed_the_news_still_spares_the_newer_game(page):
    start(page, 1)
    newer = finished(STANDARD, ["person"], 1)
    keep(page, "game", {"save": newer.to_json(), "cpus": [None]})  # Its own tab isn't told.
    page.keyboard.press("Enter")
    assert kept_game(page).to_json() == newer.to_json()
    assert page.inner_text("#verdict") == "Game over: 19 in all"


def test_back_from_the_browsers_cache_shows_the_newer_game(page):
    """Playwright turns that cache off, and loses track of a page that comes out of it."""
    browser = page.context.browser.browser_type.launch(
        executable_path=CHROMIUM,
        args=["--disable-gpu"],
        ignore_default_args=["--disable-back-forward-cache"],
    )
    try:
        cached = browser.new_page(base_url=page.url)
        session = cached.context.new_cdp_session(cached)

        def run(code):
            return session.send("Runtime.evaluate", {"expression": code})["result"].get("value")

        visit(cached, "seed=1")
        run("addEventListener('pageshow', (event) => (window.wasCached = event.persisted))")
        visit(cached, "pause=0")
        cached.keyboard.type("\n7\n")
        run("history.back()")
        deadline = time.monotonic() + 30
        while not run("window.wasCached"):
            assert time.monotonic() < deadline, "the page didn't come from the cache"
            time.sleep(0.05)
        assert run("document.querySelectorAll('.tile:enabled').length") == 8
        run("document.getElementById('roll').click()")
        save = run("JSON.parse(localStorage['shut-the-box:game']).save")
        assert len(stb.load(save).actions) == 3
    finally:
        browser.close()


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


def test_a_reload_between_two_turns_shows_the_same_screen(page):
    game = stb.Game(STANDARD, 2, seed=1)
    game.play_turn(stb.HighTile())
    resume(page, game, ["person"] * 2)
    for key, status in [("Shift", "Player 1 rolled"), ("Enter", "Player 2's roll")]:
        page.keyboard.press(key)
        before = ask(page, "shown")
        page.reload()
        page.wait_for_selector("#game")
        assert ask(page, "shown") == before
        assert before["status"].startswith(status)


def test_enter_twice_as_the_game_ends_leaves_the_result_in_view(page):
    game = finished(STANDARD, ["person"], 3)
    game.undo()
    resume(page, game, ["person"])
    visit(page, "seed=3")
    page.keyboard.type("\n\n\n")
    assert page.inner_text("#verdict").startswith("Game over")
    assert (kept_game(page).is_over, kept_game(page).seed) == (True, 3)


def test_a_seed_in_the_address_reaches_a_returning_visitor(page):
    resume(page, finished(STANDARD, ["person"], 1), ["person"])
    visit(page, "seed=2")
    assert kept_game(page).seed == 2
    page.keyboard.press("Enter")
    visit(page, "seed=3")
    assert "End the one under way?" in page.inner_text("#question")
    page.click("#confirm .cancel")
    page.reload()
    page.wait_for_selector("#game")
    assert (kept_game(page).seed, page.is_visible("#confirm")) == (2, False)
    visit(page, "seed=4")
    page.click("#yes")
    assert (kept_game(page).seed, kept_game(page).actions) == (4, ())


@pytest.mark.parametrize("unused", [{"tiles": 24}, {"tiles": 5}, {"start1": 7}])
def test_a_seed_in_the_address_starts_nothing_that_todays_dice_left_unused(page, unused):
    visit(page)
    submit(page, **unused, luck="daily")
    visit(page, "seed=3")
    game = kept_game(page)
    assert (game.seed, game.rules, game.totals) == (3, STANDARD, (0, 0))
    assert page.is_hidden("#broken")


def test_what_the_first_release_stored_opens(page):
    game, attempt = stb.Game(STANDARD, seed=1), stb.StudyPlay(stb.builtin_studies()[0])
    game.roll()
    attempt.shut(attempt.moves[0])
    keep(page, "study", attempt.to_json())
    keep(page, "form", {"seat1": "person", "preset": "unlucky-seven", "tiles": "10"})
    resume(page, game, ["person"])
    assert ask(page, "shown")["open"] == sorted(attempt.board.labels)
    ask(page, "click", ["#leave", "#new-game"])
    assert ask(page, "shown")["roll"] == [5, 2]
    assert page.inner_text("#description") == stb.Rules(10, unlucky=[7]).describe()


def test_a_study_goes_on_after_a_visit_to_the_game_and_in_another_tab(page, other_tab):
    first, second, *_ = stb.solve_study(stb.builtin_studies()[0]).moves
    visit(page)
    ask(page, "click", ["#open-studies", ".pack button"])
    solve_study(page, [first])
    before = ask(page, "shown")
    ask(page, "click", ["#leave", "#open-studies", ".pack button"])
    assert ask(page, "shown") == before
    visit(other_tab)
    solve_study(other_tab, [second])
    page.wait_for_selector(f'[aria-label="Tile {second.labels[0]}"]:disabled')
    assert ask(page, "shown") == ask(other_tab, "shown")


def test_a_studys_hint_is_paid_for_once(page):
    visit(page)
    ask(page, "click", ["#open-studies", ".pack button", "#hint"])
    hint = page.inner_text("#reason")
    page.reload()
    page.wait_for_selector("#game")
    for steps in [["#hint"], ["#leave", "#open-studies", ".pack button", "#hint"]]:
        ask(page, "click", steps)
        assert (page.inner_text("#hint"), page.inner_text("#reason")) == ("Hint (2 left)", hint)


def test_the_daily_study_stays_solved(page):
    visit(page)
    ask(page, "click", ["#open-studies", "#daily-study"])
    stored = page.evaluate("JSON.parse(localStorage['shut-the-box:study'])")
    solve_study(page, stb.solve_study(stb.load(stored).study).moves)
    page.keyboard.type("\n\n")
    page.reload()
    page.wait_for_selector("#verdict:text('Solved!')")
    ask(page, "click", ["#go-on", "#leave"])
    page.reload()
    page.click("#open-studies")
    assert page.inner_text("#daily-study") == "Today's study: solved ✓"


def test_studies_unlock_one_by_one_and_outlast_a_reload(page):
    first, second, *_ = stb.builtin_studies()
    visit(page)
    page.click("#open-studies")
    assert page.locator(".pack").first.locator(":enabled").count() == 1
    page.click(".pack button")
    assert page.inner_text("#title") == first.title
    solve_study(page, stb.solve_study(first).moves)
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
    solve_study(page, stb.solve_study(first).moves)
    page.reload()
    page.click("#open-studies")
    assert page.locator(".pack .solved").count() == 2
