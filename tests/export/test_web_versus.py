"""Head to head on examples/web, played in Chromium beside the library's own game."""

# ruff: noqa: F811

import pytest
from browser import needs_chromium, page, tab  # noqa: F401
from web_page import SMALLEST, STANDARD, ask, fits, kept_game, resume, send_clicks, submit, visit

import stb_core as stb
from stb_core import versus

pytestmark = needs_chromium

IN_PLAY = ".tile, .seat, .die, #status, #actions"


def open_tiles(game):
    boards = game.boards[:1] if isinstance(game.form, versus.Shared) else game.boards
    return [list(board.tiles) for board in boards]


def tile(side, number):
    return f'.tile[data-side="{side}"][aria-label="Tile {number}"]'


def canoga_with_a_choice():
    """Your roll of 5 can shut your own tiles, or reopen the rival's."""
    rules = stb.Rules(6, one_die="never")
    boards = [rules.board([1, 4, 5, 6]), rules.board([1, 4, 5])]
    game = versus.Game(versus.Canoga(rules), ["You", "Bo"], boards=boards)
    game.enter_roll((2, 3))
    return game


@pytest.mark.parametrize(
    ("form", "seats"),
    [
        ("freeze", ["person", "hard", "easy", "person"]),
        ("race", ["level:3", "person", "normal"]),
        ("shared", ["person", "hard"]),
        ("canoga", ["person", "hard"]),
    ],
)
def test_a_game_from_the_form_goes_as_the_librarys(page, form, seats):
    page.set_viewport_size(SMALLEST)
    visit(page, "seed=7&pause=0")
    submit(page, kind=form, tiles=7, **{f"seat{at + 1}": kind for at, kind in enumerate(seats)})
    game = versus.Game(versus.form_named(form, stb.Rules(7)), kept_game(page).players, 7)
    while not game.is_over:
        if (kind := seats[game.seat]) != "person":
            game.step(kind)
            continue
        page.wait_for_selector("#status:not(.busy)")
        assert ask(page, "boards") == open_tiles(game)
        assert page.inner_text(".playing .name") == game.players[game.seat]
        assert fits(page, IN_PLAY)
        action = game.step("normal")
        if action.move:
            page.keyboard.type("".join(map(str, action.move.tiles)) + "\n")
        else:
            send_clicks(page, len(action.roll))
    page.wait_for_selector("#ending")
    assert kept_game(page).to_json() == game.to_json()
    assert [int(place[0]) for place in ask(page, "shown")["places"]] == list(game.places)
    assert page.inner_text("#verdict").startswith(game.players[game.winners[0]])
    assert fits(page, ".tile, #ending")


@pytest.mark.parametrize(
    ("form", "rules", "seats"),
    [("race", stb.Rules(12), 4), ("freeze", stb.Rules(6, rows=2), 4), ("canoga", stb.Rules(11), 2)],
)
def test_every_board_is_in_view_on_the_smallest_phone(page, form, rules, seats):
    page.set_viewport_size(SMALLEST)
    game = versus.Game(versus.form_named(form, rules), [f"{at}" * 40 for at in range(seats)], 1)
    game.roll()
    resume(page, game, ["person"] * seats)
    assert page.locator(".tile:visible").count() == seats * len(rules.tiles)
    assert fits(page, ".tile, .seat, .die")
    assert page.locator(".tile:enabled").last.bounding_box()["width"] >= 44
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("rules", [STANDARD, stb.Rules(scoring="digits")], ids=["sum", "digits"])
def test_four_names_can_be_read_on_the_smallest_phone(page, rules):
    page.set_viewport_size(SMALLEST)
    game = versus.Game(versus.Freeze(rules), ["Player 1", "Level 10 (2)", "Level 10 (3)", "Cy"], 1)
    while not game.is_over:
        game.step("easy")
        if len(game.actions) == 2 or game.is_over:
            resume(page, game, ["person"] * 4)
            clipped = "(names) => names.filter((one) => one.scrollWidth > one.clientWidth).length"
            assert page.locator(".name").evaluate_all(clipped) == 0
            assert fits(page, ".tile, .seat, #status")


@pytest.mark.parametrize(
    ("form", "boards", "keys", "told"),
    [
        ("canoga", [[6], [1, 4, 5, 6]], "23", "Reopening the last shut tile wins. That scores 15"),
        ("race", [[1, 5], [1]], "5", "No one can move again, so the lowest score wins."),
    ],
)
def test_a_game_that_no_shut_board_has_won_says_what_decided_it(page, form, boards, keys, told):
    rules = stb.Rules(6, one_die="never")
    game = versus.Game(versus.form_named(form, rules), boards=[*map(rules.board, boards)])
    game.enter_roll((2, 3))
    resume(page, game, ["person"] * 2)
    page.keyboard.type(f"{keys}\n")
    assert told in page.inner_text("#status")


def test_in_canoga_the_keys_stay_off_a_board_with_nothing_to_reopen(page):
    game = versus.Game(versus.Canoga())
    game.enter_roll((2, 3))
    resume(page, game, ["person"] * 2)
    page.keyboard.press("ArrowDown")
    page.keyboard.type("5")
    assert page.inner_text('#shut[aria-disabled="false"]') == "Shut"


def test_a_new_game_starts_at_the_top_of_the_page(page):
    page.set_viewport_size(SMALLEST)
    game = versus.Game(versus.Race(), seed=1)
    while not game.is_over:
        game.step("random")
    resume(page, game, ["person"] * 2)
    page.keyboard.type("h")
    page.wait_for_function("scrollY > 0")
    page.keyboard.type("n")
    assert fits(page, "#new-game, .tile, #actions")


def test_a_cpus_move_can_be_followed(page):
    game = versus.Game(versus.Race(), ["You", "Ann"], 1)
    game.roll()
    resume(page, game, ["person", "normal"])
    page.keyboard.type("7")
    game.shut([7])
    first, second = game.roll()
    move = game.step("normal").move
    rolled = f"Ann rolled {first} and {second}"
    assert ask(page, "follow") == [
        "Ann | You rolled 5 and 2, and shut 7. Ann's roll. | ",
        f"Ann | {rolled}. | ",
        f"Ann | {rolled}. | {','.join(move.labels)}",
        f"You | {rolled}, and shut {move}. Your roll. | ",
    ]
    assert page.locator('.moved[data-side="1"]').all_text_contents() == list(move.labels)


@pytest.mark.parametrize("winner", ["person", "easy"])
def test_the_winning_move_is_marked(page, winner):
    game = versus.Game(versus.Race(), boards=[STANDARD.board([3, 9]), STANDARD.board([1])])
    game.enter_roll((6, 6))
    game.shut([3, 9])
    resume(page, game, [winner, "person"])
    assert page.locator(".moved").all_text_contents() == ["3", "9"]


def test_a_frozen_board_is_marked_but_not_struck_out_as_it_can_still_win(page):
    game = versus.Game(versus.Freeze(), boards=[STANDARD.board([7]), STANDARD.board([8, 9])])
    game.enter_roll((1, 1))
    resume(page, game, ["person"] * 2)
    frozen = page.locator(".seat.out")
    assert "frozen" in frozen.evaluate("(seat) => getComputedStyle(seat, '::before').content")
    assert frozen.evaluate("(seat) => getComputedStyle(seat).textDecorationLine") == "none"


def test_in_canoga_a_pick_is_of_ones_own_tiles_or_the_rivals(page):
    resume(page, canoga_with_a_choice(), ["person", "person"])
    assert page.inner_text("#status") == "You rolled 2 and 3. Pick tiles to shut or reopen."
    page.tap(tile(0, 4))
    page.tap(tile(1, 2))
    assert (page.inner_text("#equation"), page.inner_text("#shut")) == ("2 + ? = 5", "Reopen")
    assert page.locator('[aria-pressed="true"]').count() == 1
    page.keyboard.type("3\n")
    assert ask(page, "boards") == [[1, 4, 5, 6], [1, 2, 3, 4, 5]]
    page.keyboard.type("u")
    assert page.inner_text("#status") == "Turn 1: took back “You reopened 3+2”."
    for keys, verb in [(["5"], "Shut"), (["ArrowDown", "2", "3"], "Reopen")]:
        for key in keys:
            page.keyboard.press(key)
        assert page.inner_text('#shut[aria-disabled="false"]') == verb


def test_a_hint_is_the_librarys_and_outlasts_a_reload(page):
    game = canoga_with_a_choice()
    resume(page, game, ["person", "hard"])
    hint = game.hint()
    page.keyboard.type("h")
    page.wait_for_selector("#legend")
    assert page.inner_text("#reason").endswith(f"{hint.best}. {hint.reason}")
    figures = page.locator("#hint-rows td:last-child").all_text_contents()
    assert figures == [f"{option.win_chance:.1%}" for option in hint.options]
    page.get_by_role("button", name="Reopen 3+2").tap()
    page.keyboard.press("Enter")
    game.reopen([2, 3])
    page.reload()
    page.wait_for_selector("#game")
    assert (kept_game(page).to_json(), ask(page, "boards")) == (game.to_json(), open_tiles(game))


def test_the_review_names_the_costliest_mistake_and_undo_goes_past_the_cpu(page):
    game = versus.Game(versus.Shared(), ["You", "Ann"], 2)
    while not game.is_over:
        game.step("random")
    own = [one for turn in versus.review(game).turns[::2] for one in turn.decisions]
    worst = max(own, key=lambda decision: decision.cost)
    resume(page, game, ["person", "easy"])
    page.keyboard.type("h")
    page.wait_for_selector("#reason:has-text('Turn')")
    assert page.inner_text("#reason").splitlines()[0].endswith(f"{worst.played}. {worst.reason}")
    page.keyboard.type("u")
    assert (kept_game(page).seat, kept_game(page).is_over) == (0, False)
    assert page.inner_text(".playing .name") == "You"


def test_the_page_keeps_drawing_while_canoga_is_solved(page):
    game = versus.Game(versus.Canoga(STANDARD), seed=1)
    game.roll()
    resume(page, game, ["person", "hard"])
    frames = ask(page, "longestFrame", "#hint-rows tr")
    assert (frames["share"] < 0.5, frames["wasBusy"]) == (True, True), frames


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "race", "seat2": ""}, "Race needs a rival"),
        ({"span": "firstTo 2", "seat2": ""}, "“First to 2” needs a rival"),
        ({"kind": "race", "tiles": 12}, "too large for Hard"),
        ({"kind": "freeze", "lives": 1}, "set “Lives” to 0, and turn off “Doubles earn a life”"),
        ({"kind": "canoga", "tiles": 4, "rows": 2}, "needs one row"),
    ],
)
def test_a_refused_form_says_why(page, fields, cause):
    visit(page)
    submit(page, **fields)
    assert cause in page.inner_text("#refusal")


def test_a_game_for_two_leaves_out_the_other_seats(page):
    visit(page)
    submit(page, seat3="easy", luck="daily", kind="canoga")
    assert kept_game(page).players == ("You", "Hard")
    page.click("#new-game")
    assert page.inner_text("#description") == versus.Canoga().describe()
    page.set_viewport_size(SMALLEST)
    assert ask(page, "clippedMenus") == []
