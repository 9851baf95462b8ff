"""A way to meet each code of a refusal or of a wrong pick, and the facts that it must give."""

import json

import pytest
from limits import set_limits

import stb_core as stb
from stb_core import versus

RULES, ROWS, THAI = stb.Rules(4), stb.Rules(3, rows=2), stb.Rules(6, moves="thai")
FULL, ALL, DIE = RULES.board(), ["1", "2", "3", "4"], [1, 2, 3, 4, 5, 6]
SAVE = stb.Game(RULES, seed=1).to_json()
GAP = {"back": "3b", "front": "1f"}


def game(*rolls):
    made = stb.Game(RULES)
    for roll in rolls:
        made.enter_roll(roll)
    return made


def study(roll, *moves, hints=None):
    play = stb.StudyPlay(stb.Study(RULES.board([3]), [roll]), hints=hints)
    for move in moves:
        play.shut(move)
    return play


def loaded(**changes):
    return stb.Game.from_json(json.dumps(json.loads(SAVE) | changes))


def too_long():
    with pytest.MonkeyPatch.context() as patch:
        set_limits(patch, MAX_GAME_ACTIONS=0)
        game().roll()


def endless():
    rules = stb.Rules(1, dice=[{1: 10**6, 2: 1}] * 2, doubles_earn_life=True, one_die="never")
    with pytest.MonkeyPatch.context() as patch:
        set_limits(patch, MAX_GAME_ACTIONS=1_000)
        stb.Game(rules, seed=1).play_turn(stb.Easy())


def canoga(*steps):
    made = versus.Game(versus.Canoga(RULES))
    for step in steps:
        made.enter_roll(step) if isinstance(step, tuple) else made.shut(step)
    return made


REFUSED = {
    "name-missing": (lambda: stb.Game(RULES, [" "]), {"given": " "}),
    "name-too-long": (lambda: stb.Game(RULES, ["a" * 101]), {"given": "a" * 101, "limit": 100}),
    "name-not-plain": (lambda: stb.Game(RULES, ["a\n"]), {"given": "a\n"}),
    "totals-miscounted": (
        lambda: stb.Game(RULES, 2, starting_totals=[5]), {"given": [5], "seats": 2}),
    "total-past-ending": (
        lambda: stb.Game(RULES, ending=stb.UntilTotal(4), starting_totals=[5]),
        {"total": 5, "limit": 4}),
    "game-over": (lambda: game((6, 6)).roll(), {}),
    "roll-stands": (lambda: game((2, 1)).roll(), {"roll": [2, 1]}),
    "roll-first": (lambda: game().shut([1]), {}),
    "nothing-to-undo": (lambda: game().undo(), {}),
    "total-entered": (lambda: game(8), {"given": 8}),
    "game-too-long": (too_long, {"limit": 0}),
    "endless-doubles": (endless, {"open": ["1"], "limit": 4_800_000}),
    "dice-not-allowed": (lambda: game().roll(3), {"given": 3, "open": ALL, "allowed": [2, 1]}),
    "impossible-total": (lambda: FULL.moves(13), {"given": 13, "totals": [*range(1, 13)]}),
    "impossible-faces": (lambda: game((7, 1)), {"given": [7, 1], "faces": [DIE, DIE]}),
    "faces-miscounted": (lambda: game((1, 1, 1)), {"given": [1, 1, 1], "dice": 2}),
    "faces-needed": (lambda: THAI.board().moves(8), {"rule": "thai", "total": 8}),
    "no-such-tile": (lambda: FULL.shut([5]), {"given": 5, "tiles": [1, 2, 3, 4]}),
    "no-rows": (lambda: FULL.shut(["2f"]), {"given": "2f", "tile": "2"}),
    "tile-twice": (lambda: FULL.shut([2, 2]), {"tile": "2"}),
    "tile-too-often": (
        lambda: ROWS.board().shut(["2f", 2, 2]), {"tile": "2", "times": 3, "copies": 2}),
    "which-row": (
        lambda: ROWS.board([1, 3]),
        {"tiles": [1, 3], "readings": [["1b", "3f"], ["1f", "3b"], ["1b", "3b"]]}),
    "impossible-board": (lambda: ROWS.board(["1f"]), {"open": ["1f"], **GAP}),
    "already-shut": (lambda: RULES.board([1]).shut([1, 2]), {"tiles": ["2"], "open": ["1"]}),
    "empty-move": (lambda: FULL.shut([]), {}),
    "not-a-move": (
        lambda: game((2, 1)).shut([1, 4]),
        {"tiles": ["4", "1"], "roll": [2, 1], "open": ALL, "moves": [["3"], ["2", "1"]]}),
    "move-covered": (lambda: ROWS.board().shut(["3b"]), {"tiles": ["3b"], **GAP}),
    "not-a-miss": (lambda: FULL.miss(2), {"roll": 2, "moves": [["2"]]}),
    "turn-over": (lambda: stb.Easy().choose_move(FULL, 12), {"roll": 12, "open": ALL}),
    "roll-again": (
        lambda: stb.Easy().choose_move(stb.Rules(4, lives=1).board(), 12),
        {"roll": 12, "open": ALL}),
    "must-reopen": (
        lambda: canoga((1, 1), [2], (6, 6), (1, 1), [2], (1, 1), [1]),
        {"roll": [1, 1], "moves": [["2"]]}),
    "wrong-reopening": (
        lambda: canoga((1, 1), [2], (1,), [1], (6, 6), (1, 1)).reopen([1]),
        {"roll": [1, 1], "moves": [["2"]]}),
    "nothing-to-reopen": (
        lambda: canoga((2, 2), [4], (6, 6), (1, 1)).reopen([4]), {"roll": [1, 1]}),
    "text-too-long": (lambda: stb.parse_tiles("1" * 1001), {"given": "1" * 1000, "limit": 1000}),
    "too-many-tiles": (lambda: stb.parse_tiles("1-99"), {"given": "1-99", "limit": 26}),
    "no-tiles-typed": (lambda: stb.parse_tiles(","), {"given": ","}),
    "unreadable-tiles": (lambda: stb.parse_tiles("1, x2"), {"given": "x2"}),
    "unreadable-picture": (lambda: stb.parse_tiles("1--", RULES), {"given": "1--", "size": 4}),
    "backward-range": (lambda: stb.parse_tiles("4-2"), {"given": "4-2", "high": "4", "low": "2"}),
    "bracket-missing": (lambda: stb.parse_tiles("(1"), {"given": "(1"}),
    "unclear-brackets": (
        lambda: stb.parse_tiles("1 2 [3]"), {"given": "1 2 [3]", "readings": [["1", "2"], ["3"]]}),
    "unclear-tiles": (
        lambda: stb.parse_tiles("123", stb.Rules(12)),
        {"given": "123", "readings": [["1", "2", "3"], ["12", "3"]]}),
    "unreadable-roll": (lambda: stb.parse_roll("?"), {"given": "?"}),
    "wrong-total": (lambda: stb.parse_roll("5+3=9"), {"given": "5+3=9", "sum": 8, "total": 9}),
    "unclear-roll": (lambda: stb.parse_roll("11", THAI), {"given": "11", "readings": [[1, 1], 11]}),
    "study-won": (lambda: study(3, [3]).shut([3]), {}),
    "study-lost": (lambda: study(4).pick(), {}),
    "no-move-to-undo": (lambda: study(3).undo(), {}),
    "no-hint-needed": (lambda: study(3, [3]).hint(), {}),
    "no-hints-left": (lambda: study(3, hints=0).hint(), {"budget": 0}),
    "save-unreadable": (lambda: stb.Game.from_json(b" "), {"detail": "the save is empty"}),
    "save-of-other-kind": (
        lambda: stb.StudyPlay.from_json(SAVE), {"expected": "stb-study-play", "given": "stb-game"}),
    "save-too-new": (lambda: loaded(version=99), {"given": 99, "newest": 4}),
    "save-damaged": (lambda: loaded(actions=1), {"detail": "actions must be a list, not 1"}),
    "save-altered": (lambda: loaded(seed=2), {}),
}  # fmt: skip

WRONG_PICKS = {
    "unlucky-roll": (stb.Rules(unlucky=[7]).board().pick(7, [7]), {"total": 7}),
    "too-many-picked": (stb.Rules(max_tiles=1).board().pick(7, [4, 3]), {"most": 1}),
    "opening-tile": (stb.Rules(opening_tile=2).board().pick(8, [8]), {"tile": "2"}),
    "tile-covered": (ROWS.board().pick(3, ["3b"]), GAP),
    "no-result": (stb.Rules(operations=["difference"]).board().pick((3, 3)), {"roll": [3, 3]}),
    "no-move": (THAI.board([1]).pick((6, 6), [1]), {"roll": [6, 6]}),
    "over-total": (FULL.pick(3, [4]), {"total": 3}),
    "dead-end": (FULL.pick(4, [2]), {"total": 4}),
    "wrong-result": (
        stb.Rules(operations=["sum", "product", "difference"]).board([1, 2, 7]).pick((4, 3), [2]),
        {"roll": [4, 3], "totals": [1, 7], "moves": [["7"], ["1"]]}),
    "not-allowed": (
        THAI.board([1, 4, 6]).pick((6, 6), [4]),
        {"rule": "thai", "roll": [6, 6], "moves": [["6"]]}),
    "rest-not-open": (
        stb.Rules(moves="simple").board([1, 3]).pick((2, 1), [1]),
        {"roll": [2, 1], "moves": [["3"]]}),
}  # fmt: skip
