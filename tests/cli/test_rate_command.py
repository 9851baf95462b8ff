import pytest
from cli_results import assert_refused, document, words
from engine_calls import call

import stb_core as stb
from stb_core import versus


@pytest.fixture
def game():
    game = stb.Game(stb.Rules(), ["Ann", "Bo"], rounds=4, seed=1)
    while not game.is_over:
        game.play_turn([stb.Easy(), stb.Cpu(10)][game.seat])
    return game


@pytest.fixture
def save(game, tmp_path):
    (tmp_path / "game.json").write_text(game.to_json())
    return str(tmp_path / "game.json")


def test_everyone_is_rated(cli, game, save):
    rating, text = stb.rate(game, "Ann"), words(cli("rate", save))
    assert f"Ann {rating.level:.1f} {2 * rating.standard_error:.1f} 4 Bo 10.0 3.4 4" in text
    assert rating.costliest[0].reason.text in text


def test_json_and_the_engine_give_the_library_s_rating(cli, game, save):
    rating = stb.rate(game, 0, costliest=2).to_dict()
    found = document(cli("rate", save, "--seat", "0", "--top", "2", "--json"))
    assert found["ratings"] == [{"player": 0} | rating]
    assert call("rate", saves=[game.to_json()], player="Ann", costliest=2) == rating


def test_a_copy_of_a_game_counts_once(cli, game, save, tmp_path):
    (copy := tmp_path / "copy.json").write_text(game.to_json() + "\n")
    game.undo()
    (earlier := tmp_path / "earlier.json").write_text(game.to_json())
    assert words(cli("rate", str(earlier), save, str(copy), save)) == words(cli("rate", save))


def test_giving_up_is_listed(cli, tmp_path):
    game = stb.Game(stb.Rules(), seed=42)
    game.roll()
    game.give_up()
    (save := tmp_path / "game.json").write_text(game.to_json())
    assert "rolled 3+1 and gave up, which cost" in words(cli("rate", str(save)))
    assert call("rate", saves=[game.to_json()])["costliest"][0]["played"] is None


def test_head_to_head_saves_are_passed_over(cli, game, save, tmp_path):
    race = versus.Game(versus.Race(), ["Ann", "Cy"], seed=1)
    while not race.is_over:
        race.step(stb.Easy())
    (other := tmp_path / "race.json").write_text(race.to_json())
    assert words(cli("rate", str(other), save)) == words(cli("rate", save))
    assert call("rate", saves=[game.to_json(), race.to_json()]) == stb.rate(game).to_dict()
    assert_refused(cli("rate", str(other)), "head-to-head games can't be rated")


def test_each_of_many_players_has_the_rating_of_their_own_saves(cli, tmp_path):
    games = [stb.Game(stb.Rules(), [f"P{seed % 3}"], seed=seed) for seed in range(6)]
    for game in games:
        game.play_turn(stb.Easy())
        (tmp_path / f"{game.seed}.json").write_text(game.to_json())
    found = document(cli("rate", *sorted(map(str, tmp_path.glob("*.json"))), "--json"))["ratings"]
    names = "P0", "P1", "P2"
    assert found == [{"player": one} | stb.rate(games, one, costliest=3).to_dict() for one in names]


def test_a_name_is_listed_once_however_it_is_spelt(cli, tmp_path):
    for seed, name in enumerate(["Zo\u00eb", "Zoe\u0308", "Zo\u00eb "]):
        game = stb.Game(stb.Rules(), [name], seed=seed)
        game.play_turn(stb.Easy())
        (tmp_path / f"{seed}.json").write_text(game.to_json())
    (rating,) = document(cli("rate", *map(str, tmp_path.glob("*.json")), "--json"))["ratings"]
    assert (rating["player"], rating["turns"]) == ("Zo\u00eb", 3)


def test_refusals(cli, save, tmp_path):
    assert_refused(cli("rate", save, "--player", "Cy"), "no game has a player 'Cy'")
    (other := tmp_path / "other.json").write_text(stb.Game(stb.Rules()).to_json())
    assert_refused(cli("rate", str(other)), "no finished turn")
    other.write_text("{")
    assert_refused(cli("rate", save, str(other)), "other.json")
    assert_refused(cli("match", "level:11", "hard"), "from 0 to 10")


def test_a_level_works_wherever_a_policy_is_named(cli, save):
    small = "--tiles", "5", "--json"
    seats = document(cli("match", "Level", "4.5,level:3", *small))["seats"]
    assert [seat["policy"] for seat in seats] == ["level:4.5", "level:3"]
    assert not document(cli("odds", "--policy", "level:2", *small))["exact"]
    assert document(cli("mistakes", "level:2", *small))["policy"] == "level:2"
    assert "level:2" in words(cli("simulate", "level:2", "--turns", "99", *small))
    assert document(cli("review", save, "--rivals", "0=level:1", "1=level:9.5", "--json"))["turns"]


def test_the_engine_takes_levels():
    rules = {"tiles": 5}
    assert call("level_of", rules=rules, policy="level:4.5")["level"] == pytest.approx(4.5)
    fair = call("cpu_for", rules=rules, rival="level:3", rounds=2)
    assert stb.policy_named(fair["policy"]).level == fair["level"] == pytest.approx(3, abs=1e-4)
    assert not call("odds", rules=rules, policy="level:3")["exact"]
    save, game = call("new_game", seed=5)["save"], stb.Game(stb.Rules(), seed=5)
    game.play_turn(stb.Cpu(3))
    after = call("play", save=save, actions=[{"action": "play_turn", "policy": "level:3"}])
    assert after["save"] == game.to_json()
