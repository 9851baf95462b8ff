"""The package's worker in Chromium, without a bundler."""

from functools import partial

import pytest
from browser import call_export, needs_chromium, page, tab  # noqa: F401

pytestmark = needs_chromium


@pytest.fixture
def run(page):  # noqa: F811
    return partial(call_export, page, "/tests/export/thinker_cases.js")


def test_it_answers_as_the_game_itself_does(run):
    ours, theirs = run("answers")
    assert ours == theirs


def test_its_hint_says_why_not(run):
    ours, theirs, refusal = run("whyNots")
    assert ours == theirs
    others = [one and one["facts"]["other"] for one in ours]
    assert others == [None, ["5", "4"], ["4", "3", "2"], ["8", "1"]]
    assert refusal[0] == "StbError"


def test_a_move_function_reaches_the_worker_as_its_table(run):
    ours, theirs = run("hintsForPairs")
    assert ours == theirs
    assert len(ours["options"]) == 15


def test_cancelling_ends_the_work_and_spares_the_other_questions(run):
    assert run("cancelling") == [["AbortError"] * 2, 0, 1, 2, 0]


def test_closing_cancels_everything_and_counts_no_hint(run):
    assert run("closing") == ["AbortError", [0, 0], 2]


def test_an_answer_for_a_game_that_moved_on_is_not_played(run):
    assert run("movingOn") == [["StbError", "the game moved on during the thinking"], 1]


def test_a_refusal_keeps_its_code(run):
    assert run("refusalOfAFinishedGame") == ["game-over", {}]


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("unknown CPU", "expert"),
        ("function", "a function can't be sent"),
        ("misspelt option", "gaol"),
        ("misspelt signal", 'unknown field "singal"'),
        ("misspelt signal to review", "its fields are rivals, winChances and signal"),
        ("bare signal", "must be an object, not this AbortSignal"),
        ("bare signal to choose", "must be an object, not this AbortSignal"),
        ("controller", "such as controller.signal, not this AbortController"),
        ("null options", "must be an object, not null"),
        ("address", "expected a function that starts a worker"),
        ("no game", "must be a Game"),
        ("no game to rate", "expected a Game"),
        ("lost script", "the worker failed"),
        ("no script", "the worker can't start"),
    ],
)
def test_a_refusal_names_its_cause(run, case, cause):
    kind, message = run("refusal", case)
    assert (kind, cause in message) == ("StbError", True), message
