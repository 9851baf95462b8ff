"""A game to a number of rounds won, in saves, the commands and the engine."""

import json
import pickle

import pytest
from engine_calls import refusal
from paths import DATA

import stb_core as stb

RULES = stb.Rules(4, one_die="never")


def score(game, points):
    """Ends the turn on 10, which is every tile, or on 6, 7 or 8."""
    if points < 10:
        game.enter_roll((1, 9 - points))
        game.shut([10 - points])
    game.give_up()


def test_each_round_starts_afresh_and_a_tie_wins_none():
    game = stb.Game(RULES, 2, ending=stb.FirstTo(2), starting_totals=(1, 0))
    seen = []
    for first, second in ((6, 10), (6, 7), (10, 6), (6, 8)):
        assert (game.totals, game.is_over) == ((1, 0), False)
        score(game, first)
        score(game, second)
        seen.append((game.rounds_won, game.places))
    assert seen == [((1, 0), (1, 2)), ((1, 0), (1, 2)), ((1, 1), (1, 1)), ((2, 1), (1, 2))]
    assert (game.is_over, game.totals) == (True, (7, 8))
    assert [seat["rounds_won"] for seat in game.to_dict()["seats"]] == [2, 1]
    for twin in (stb.load(game.to_json()), pickle.loads(pickle.dumps(game))):
        assert twin.to_dict() == game.to_dict()
    game.undo()
    assert (game.rounds_won, game.totals) == ((1, 1), (7, 0))
    assert game.new_game().ending == stb.FirstTo(2)


def test_the_stored_sample_opens_whole_and_is_what_gets_written():
    save = (DATA / "game-v4-first-to.json").read_text().strip()
    game = stb.load(save)
    assert (game.ending, game.rounds, game.starting_totals) == (stb.FirstTo(2), None, (3, 0))
    assert (sum(game.rounds_won), game.round, game.seat, game.to_json()) == (1, 1, 1, save)
    assert (json.loads(save)["version"], json.loads(save)["ending"]) == (4, {"first_to": 2})


@pytest.mark.parametrize("other", [{"until": 9}, {"rounds": 3}, {"day": "2026-01-31"}])
def test_a_game_has_one_length(other):
    assert refusal("new_game", first_to=2, **other)["data"]["type"] in ("GameError", "OptionError")
