"""What each example prints, held to the brute force or to figures from an independent solver."""

import io
import os
import re
import runpy
import sqlite3
from contextlib import closing
from fractions import Fraction

import pytest
from brute_force import BruteForce
from coded import REFUSED, WRONG_PICKS
from paths import PROJECT
from reference import REFERENCE, exactly

import stb_core as stb
from stb_core import versus
from stb_core._players.reasons import SENTENCES, VERSUS_SENTENCES

EXAMPLES = PROJECT / "examples"
STANDARD = REFERENCE["optimum"][0]


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs an example with some typed text, and returns its output and its variables."""

    def run(name, *arguments, typed=""):
        path = str(EXAMPLES / f"{name}.py")
        monkeypatch.setattr("sys.argv", [path, *arguments])
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        variables = runpy.run_path(path, run_name="__main__")
        return capsys.readouterr().out, variables

    return run


def test_every_example_has_a_test_here():
    assert [
        path.name for path in EXAMPLES.glob("*.py") if f"test_{path.stem}" not in globals()
    ] == []


@pytest.mark.slow
def test_balanced_box(run):
    out, variables = run("balanced_box")
    rules = variables["best"].rules
    naive = BruteForce(rules)
    shut = float(naive.best_play(lambda score: score == 0).value(naive.full))
    rolls = stb.turn_statistics(rules, stb.solve(rules)).mean_rolls
    assert (round(shut * 4), round(rolls)) == (1, 6)
    assert f"most in {rules!r}.\nIt shuts {shut:.1%} of the time, lasts {rolls:.1f} rolls" in out
    assert float(out.split()[-1].rstrip(".")) > 0.25


@pytest.mark.slow
def test_canoga(run, monkeypatch):
    monkeypatch.setattr(os, "urandom", bytes)  # The fresh seed is then 0.
    out, variables = run("canoga", typed="?\nr 9\n")
    twin = versus.Game(variables["game"].form, seed=0)
    while not twin.is_over:
        twin.step(stb.Hard())
    assert variables["game"].actions == twin.actions
    assert "% to win\n" in out
    assert out.count("can reopen none of the rival's shut tiles") == 1
    assert out.endswith("Points: {{'You': {}, 'CPU': {}}}\n".format(*twin.points))


@pytest.mark.slow
def test_chat_bot(run):
    out, variables = run("chat_bot")
    naive = BruteForce(stb.Rules())
    expected = -naive.best_play(lambda score: -score).value(naive.full ^ 1 << 5)
    answers = out.splitlines()[1::2]
    assert answers[0] == "You rolled (1, 5) with 1, 2, 3, 4, 5, 6, 7, 8, 9 open."
    assert answers[1] == f"Try 6: you can then expect {float(expected):.1f}."
    assert answers[2].startswith("Sorry, 5+2 is no move for the roll 1+5")
    assert answers[3::2] == ["Shut 6.", "Shut 7+1."]
    assert stb.Game.from_json(variables["save"]).board.tiles == (2, 3, 4, 5, 8, 9)


@pytest.mark.slow
def test_custom_policy(run):
    out, _ = run("custom_policy")
    naive = BruteForce(stb.Rules())

    def dice(mask):
        return {(min if naive.score(mask) <= 6 else max)(naive.dice_options(mask)): 1}

    def move(mask, faces):
        tiles = {move: naive.tiles(move) for move in naive.moves(mask, faces)}
        return {min(tiles, key=lambda move: (len(tiles[move]), -tiles[move][0])): 1}

    mean = sum(score * chance for score, chance in naive.distribution(dice, move).items())
    best = exactly(STANDARD["score"])
    assert out.startswith(f"Mean score {float(mean):.3f}, against {float(best):.3f} at best\n")
    wins = {cpu: float(share) for share, cpu in re.findall(r"Wins ([\d.]+)% .* (\w+)\n", out)}
    assert wins["Easy"] > 50 > wins["Normal"] > wins["Hard"]


@pytest.mark.slow
def test_fastapi_app(run, tmp_path, monkeypatch):
    monkeypatch.setenv("GAMES_DATABASE", str(tmp_path / "games.sqlite"))
    testclient = pytest.importorskip("fastapi.testclient")
    client = testclient.TestClient(run("fastapi_app")[1]["app"])
    advice = client.get("/hint", params={"open": "1368", "roll": "4+5"}).json()
    assert [option["tiles"] for option in advice["options"]] == [[3, 6], [1, 8]]
    refused = client.get("/hint", params={"open": "1,10"})
    assert refused.status_code == 422
    assert "no tile 10" in refused.json()["detail"]
    assert (refused.json()["code"], refused.json()["facts"]["given"]) == ("no-such-tile", 10)

    def new_game():
        return client.post("/games", params={"seed": 1, "cpu": "easy"}).json()

    other, state = new_game(), new_game()
    url = f"/games/{state['id']}"
    assert client.post(f"{url}/shut", json={"tiles": [9, 8, 7]}).status_code == 422
    assert client.get(url).json() == state
    while not state["is_over"]:
        state = client.post(f"{url}/shut", json={"tiles": state["moves"][0]["tiles"]}).json()
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as games:
        saves = dict(games.execute("SELECT id, save FROM games"))
    seed = stb.load(saves[state["id"]]).seed
    assert seed not in (1, stb.load(saves[other["id"]]).seed)
    twin = stb.Game(stb.Rules(), ["You", "CPU"], seed=seed)
    while twin.seat == 0:
        twin.shut(twin.moves[0]) if twin.moves else twin.roll()
    twin.play_turn("easy")
    assert state == {"id": state["id"], **twin.to_dict()}

    restarted = testclient.TestClient(run("fastapi_app")[1]["app"])
    assert restarted.get(f"{url}/review").json() == stb.review(twin).to_dict()
    assert restarted.get(f"/games/{other['id']}").json() == other
    assert restarted.get("/games/1").status_code == 404


def test_german(run):
    typed = ["9", "x", "1", "?", "3+1", "z", "4", "4"]
    out, variables = run("german", "42", typed="\n".join(typed))
    for said in ("Das ist mehr als 4.", "„x“ verstehe", "Möglich: 4 oder 3+1.", "Schon zu: 4."):
        assert said in out
    assert variables["game"].actions[1].move.tiles == (4,)

    words, german = variables["WORDS"], variables["german"]
    reasons = SENTENCES | VERSUS_SENTENCES
    assert words.keys() == {"other", *REFUSED, *WRONG_PICKS, *reasons}
    for code, (_, facts) in (REFUSED | WRONG_PICKS).items():
        assert not re.search(r"[\[{']", german(stb.Reason(code, facts, "")))
    for code, english in reasons.items():
        assert set(re.findall("{(.*?)}", words[code])) <= {
            "best",
            "other",
            *re.findall("{(.*?)}", english),
        }


def test_game_against_cpu(run, monkeypatch):
    monkeypatch.setattr(os, "urandom", bytes)  # The fresh seed is then 0.
    out, variables = run("game_against_cpu", typed="9 8 7\n")
    twin = stb.Game(stb.Rules(), players=2, rounds=3, seed=0)
    while not twin.is_over:
        if twin.seat == 1:
            twin.play_turn(stb.Hard())
        elif roll := twin.current_roll:
            twin.shut(stb.Hard().choose_move(twin.board, roll, twin.standings))
        else:
            twin.roll()
    assert variables["game"].totals == twin.totals
    assert out.count("9+8+7 is no move") == 1
    assert re.findall(r"The CPU scores (\d+)", out) == [str(t.score) for t in twin.turns[1::2]]
    assert out.endswith("Places: {{'You': {}, 'CPU': {}}}\n".format(*twin.places))


@pytest.mark.slow
def test_house_rule(run):
    lines = run("house_rule")[0].splitlines()
    assert len(lines) == 4
    assert f"mean {float(exactly(STANDARD['score'])):.3f}" in lines[0]
    naive = BruteForce(stb.Rules(max_tiles=2))
    shut, mean, under_ten = (
        float(abs(naive.best_play(utility).value(naive.full)))
        for utility in (lambda score: score == 0, lambda score: -score, lambda score: score < 10)
    )
    assert lines[2].split() == (
        f"Rules(max_tiles=2) shut {shut:.2%} mean {mean:.3f} under ten {under_ten:.2%}".split()
    )


@pytest.mark.slow
def test_q_learning(run):
    out, _ = run("q_learning", "--episodes", "2000")
    best = exactly(STANDARD["score"])
    assert out.startswith(f"The best expected score is {float(best):.4f}.\n")
    reports = re.findall(r"([\d.]+), ([\d.]+) from the optimum", out)
    means, distances = (
        [Fraction(text) for text in column] for column in zip(*reports, strict=True)
    )
    assert all(abs(m - best - d) < 1e-4 for m, d in zip(means, distances, strict=True))
    assert 0 < distances[-1] < distances[0] / 5


def test_study(run):
    out, variables = run("study")
    study, play = variables["study"], variables["play"]
    naive, mask = BruteForce(study.rules), study.board.mask
    for roll, move in zip(study.rolls, play.played, strict=False):
        assert move.mask in naive.moves(mask, (roll - 1, 1))
        mask ^= move.mask
    assert mask == 0
    assert "This position is lost: take back" in out
    assert f"Won, with {play.hints_used} hints." in out
    assert out.endswith(f"the best play shuts {float(exactly(STANDARD['shut'])):.2%}.\n")


@pytest.mark.slow
def test_the_chat_bot_reads_tiles_against_the_rules(run):
    reply = run("chat_bot")[1]["reply"]
    rolled, _ = reply(stb.Game(stb.Rules(), seed=3).to_json(), "roll")
    assert reply(rolled, "42")[1] == "Shut 4+2."
