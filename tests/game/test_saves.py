import json

import pytest
from paths import DATA

import stb_core as stb

SAVE = (DATA / "game-v1.json").read_text().strip()
DAILY = (DATA / "game-v1-daily.json").read_text().strip()


def changed(text=SAVE, **changes):
    return json.dumps(json.loads(text) | changes)


def test_version_1_opens_whole_and_is_what_gets_written():
    game = stb.Game.from_json(SAVE)
    assert (game.players, game.ending, game.seed) == (
        ("Côté", "[bold]=2+2"),
        stb.Elimination(99),
        7,
    )
    assert (game.rules, game.hints_used) == (stb.Rules(6, rows=2), (0, 1))
    assert (game.seat, game.current_roll, game.actions[-1].is_entered) == (1, (3, 4), True)
    assert game.to_json() == SAVE
    daily = stb.Game.from_json(DAILY)
    assert (str(daily.day), daily.is_over, daily.to_json()) == ("2026-01-01", True, DAILY)


def test_undo_reaches_back_to_the_start_after_loading():
    game = stb.Game.from_json(SAVE)
    for action in reversed(game.actions):
        assert game.undo() == action
    assert (game.board, game.totals) == (game.rules.board(), (0, 0))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_rewrote(encoding):
    pretty = json.dumps(json.loads(SAVE), indent=2, sort_keys=True, ensure_ascii=False)
    assert stb.Game.from_json(pretty.replace("\n", "\r\n").encode(encoding)).to_json() == SAVE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAVE[:-40], "cut short"),
        ("", "empty"),
        (None, "text or bytes"),
        ("[" * 100_000, "nested too deeply"),
        (changed(version=4), "newer than the 3 .* upgrade"),
        (changed(format="stb-study"), "its format is 'stb-study'"),
        (changed(seed=8), "action 1: the seed rolls"),
        (changed(hints_used=[0, 0]), "altered"),
        (changed(actions=[]), "altered"),
        (changed(actions=[{"shut": 1}]), "action 1: .*roll first"),
        (changed(actions=[{"entered": [6, 6]}, {"shut": 1}]), "action 2: 1f is no move"),
        (changed(rules={"dice": 0}), "dice must be"),
        (changed(ending={"sudden": 3}), "ending must be"),
        (changed(extra=1), "'extra' doesn't belong"),
        (changed(DAILY, day="2026-01-02"), "daily game of 2026-01-02"),
    ],
    ids=lambda value: str(value)[-24:].strip(),
)
def test_a_damaged_save_is_refused_with_its_cause(text, message):
    with pytest.raises(stb.SaveError, match=message):
        stb.Game.from_json(text)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    stb.write_atomically(path, "old")

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(stb.OptionError, match="No space left"):
        stb.write_atomically(path, SAVE)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_text_that_utf_8_cannot_hold_leaves_the_file_as_it_was(tmp_path):
    file = tmp_path / "save.json"
    file.write_text("kept")
    with pytest.raises(stb.OptionError, match="surrogates"):
        stb.write_atomically(file, "\ud800")
    assert file.read_text() == "kept"


def test_version_2_opens_whole_and_is_what_gets_written():
    save = (DATA / "game-v2.json").read_text().strip()
    game = stb.Game.from_json(save)
    assert (game.rules.dice_faces[1], game.rules.points) == ({1: 2, 3: 1}, {1: 5})
    assert (game.totals, game.current_roll) == ((6, 0), (3, 3))
    assert sum(action.spends_life for action in game.actions) == 5
    assert game.to_json() == save
