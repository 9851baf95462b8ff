"""The envelope of a save: its checksum and its size."""

import json
import unicodedata

import pytest

import stb_core as stb
from stb_core._base import limits, saves

COMPOSED, DECOMPOSED = "Zo\u00eb", "Zoe\u0308"


def normalised(save, form):
    return unicodedata.normalize(form, json.dumps(json.loads(save), ensure_ascii=False))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    "names",
    [
        [COMPOSED],
        [DECOMPOSED],
        [COMPOSED, 'say "\\u00e9"\\', DECOMPOSED, "\ud55c\uae00", "\U0001f3b2", "Ren\u00e9"],
        ["\u00e9" * 100],
        [f"{COMPOSED} {seat}" for seat in range(64)],
        [f"{DECOMPOSED} {seat}" for seat in range(64)],
    ],
    ids=range(6),
)
def test_a_normalised_game_opens_as_it_was_saved(names, form):
    game = stb.Game(stb.Rules(), names, seed=1)
    game.roll()
    assert stb.Game.from_json(normalised(game.to_json(), form)).to_json() == game.to_json()


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_normalised_attempt_opens_as_it_was_saved(form):
    play = stb.StudyPlay(stb.Study(stb.Rules(3).board(), [6], title=COMPOSED, lesson=DECOMPOSED))
    assert stb.StudyPlay.from_json(normalised(play.to_json(), form)).study == play.study


@pytest.mark.parametrize(("old", "new"), [("Zo", "Jo"), ("\u0308", "\u0301"), ("[0]", "[1]")])
def test_any_other_change_is_still_caught(old, new):
    text = normalised(stb.Game(stb.Rules(), [COMPOSED], seed=1).to_json(), "NFD")
    with pytest.raises(stb.SaveError, match="altered"):
        stb.Game.from_json(text.replace(old, new))


def test_whole_numbers_may_come_back_with_a_point():
    game = stb.Game(stb.Rules(), seed=limits.MAX_SAFE_INTEGER)
    game.roll()
    text = json.dumps(json.loads(game.to_json(), parse_int=float))
    assert stb.Game.from_json(text).to_json() == game.to_json()


def test_the_longest_legal_game_fits_in_a_save_and_in_the_terminal_games_file():
    actions_a_turn = 2 * limits.MAX_TILES + limits.MAX_LIVES + 1  # Every miss is a roll too.
    assert limits.MAX_SEATS * limits.MAX_ROUNDS * actions_a_turn <= saves.MAX_GAME_ACTIONS
    # The longest roll, of 1,000, can shut the one tile; every name takes 12 bytes a character.
    rules = stb.Rules([1_000], dice=limits.MAX_DICE, faces=limits.MAX_FACES, one_die="never")
    game = stb.Game(rules, ["\U0001f3b2" * limits.MAX_NAME_LENGTH] * limits.MAX_SEATS, seed=1)
    empty = game.to_json()
    game.enter_roll([limits.MAX_FACES] * limits.MAX_DICE)
    longest = len(game.to_json()) - len(empty) + len(",")
    assert len(empty) + longest * saves.MAX_GAME_ACTIONS <= saves.MAX_SAVE_BYTES
    spaced = longest + limits.MAX_DICE + 1
    assert 2 * len(empty) + spaced * saves.MAX_GAME_ACTIONS <= saves.MAX_SPACED_BYTES


def test_a_save_is_refused_past_the_limit_when_written_and_when_read(monkeypatch):
    game = stb.Game(stb.Rules(), seed=1)
    save = game.to_json()
    monkeypatch.setattr(saves, "MAX_SAVE_BYTES", len(save))
    assert stb.Game.from_json(game.to_json()).seed == 1
    with pytest.raises(stb.SaveError, match="too large"):
        stb.Game.from_json(save + " ")
    game.roll()
    with pytest.raises(stb.LimitError, match="the save would be"):
        game.to_json()


def test_more_lists_than_any_game_has_are_refused_unparsed():
    with pytest.raises(stb.SaveError, match="lists and objects"):
        stb.Game.from_json("[" + "[]," * 15_000_000)
