"""Every kind of save, with each part changed in turn: both languages open it, or both refuse it."""

import copy
import datetime
import json

import pytest
from node_module import RefusedError, needs_node, package
from sealing import resealed

import stb_core as stb
from stb_core import versus

pytestmark = needs_node

ABSENT = object()
WRONG = [ABSENT, None, True, False, -1, 0, 1, 2, 1.5, "", "1", "standard", [], [1], [[]], {}]
RULES = stb.Rules(4)


def played(game):
    game.roll()
    game.step("easy")
    game.enter_roll([1] * game.dice_options[0])
    return game


def given_up(game):
    game.give_up()
    return game


def attempt():
    play = stb.StudyPlay(stb.builtin_studies()[0], hints=2)
    play.shut(play.moves[0])
    return play


SAVED = {
    "game": played(stb.Game(stb.Rules(), ["A", "B"], rounds=2, seed=1)),
    "daily": stb.Game.daily(datetime.date(2026, 1, 31)),
    "first to": given_up(stb.Game(RULES, seed=1, ending=stb.FirstTo(2), starting_totals=[1])),
    "elimination": stb.Game(RULES.replace(lives=1, points={1: 2}), 2, 1, 1, stb.Elimination(9)),
    "race": played(versus.Game(versus.Race(), seed=1)),
    "own start": versus.Game(versus.Freeze(RULES), 3, 1, [RULES.board([1, 4])] * 3, 1, [2]),
    "study": stb.builtin_studies()[0],
    "attempt": attempt(),
    "progress": stb.StudyProgress().complete(stb.builtin_studies()[0]),
}


def paths_in(value):
    """Of a list, only the first and the last item."""
    is_list = isinstance(value, list)
    keys = {0, len(value) - 1} if is_list and value else value if isinstance(value, dict) else ()
    for key in keys:
        yield (key,)
        yield from ((key, *path) for path in paths_in(value[key]))


def changed(document, path, value):
    part = body = copy.deepcopy(document)
    for key in path[:-1]:
        part = part[key]
    if value is ABSENT:
        del part[path[-1]]
    else:
        part[path[-1]] = value
    return resealed(body)


def saved_again(text):
    try:
        return json.loads(stb.load(text).to_json())
    except stb.SaveError as error:
        return error.code


@pytest.mark.parametrize("kind", SAVED)
def test_a_changed_save_is_opened_or_refused_alike(kind):
    document = json.loads(SAVED[kind].to_json())
    del document["checksum"]
    paths = [path for path in paths_in(document) if path[0] not in ("format", "version")]
    changes = [(path, value) for path in paths for value in WRONG]
    texts = [changed(document, *change) for change in changes]
    found = package().evaluate("args.map((text) => savedAgain(module, text))", *texts)
    outcomes = zip(changes, found, map(saved_again, texts), strict=True)
    differing = [
        (path, value)
        for (path, value), in_javascript, in_python in outcomes
        # Python also reads rules as people type them, such as "1" for 1, which no save holds.
        if in_javascript != in_python and ("rules" not in path or isinstance(in_python, str))
    ]
    assert differing == []


@pytest.mark.parametrize("text", ["", "[]", '{"format": "stb-strategy"}'])
def test_load_refuses_what_is_no_save_as_the_library_does(text):
    with pytest.raises(RefusedError) as refusal:
        package().evaluate("module.load(args[0])", text)
    assert refusal.value.code == saved_again(text)
