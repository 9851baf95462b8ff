import json

import pytest
from paths import DATA

import stb_core as stb
from stb_core import versus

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
        (changed(version=5), "newer than the 4 .* upgrade"),
        (changed(format="stb-study"), "its format is 'stb-study'"),
        (changed(seed=8), "action 1: the seed rolls"),
        (changed(hints_used=[0, 0]), "altered"),
        (changed(actions=[]), "altered"),
        (changed(actions=[{"shut": 1}]), "action 1: .*roll first"),
        (changed(actions=[{"entered": [6, 6]}, {"shut": 1}]), "action 2: 1f is no move"),
        (changed(actions=[{"give_up": False}]), "action 1: expected a roll"),
        (changed(DAILY, actions=[{"give_up": True}] * 9), "action .*over"),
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


def test_version_4_opens_whole_and_is_written_only_while_it_is_needed():
    save = (DATA / "game-v4-give-up.json").read_text().strip()
    game = stb.Game.from_json(save)
    assert [str(turn) for turn in game.turns] == [
        "rolled 3+1, shut 4, gave up: scored 41",
        "rolled 6+6, gave up: scored 45",
    ]
    assert (game.to_json(), json.loads(save)["version"]) == (save, 4)
    while any(action.gives_up for action in game.actions):
        game.undo()
    assert json.loads(game.to_json())["version"] == 1


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("game-v2", stb.Game),
        ("versus-v1-race", versus.Game),
        ("study", stb.Study),
        ("study-play", stb.StudyPlay),
        ("study-progress", stb.StudyProgress),
    ],
)
def test_load_opens_any_save_as_its_own_class(name, kind):
    text = (DATA / f"{name}.json").read_text()
    loaded = stb.load(text.encode("utf-16"))
    assert (type(loaded), loaded.to_json()) == (kind, kind.from_json(text).to_json())


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (SAVE[:-40], "save-unreadable"),
        ("[]", "save-of-other-kind"),
        (changed(format=["stb-study"]), "save-of-other-kind"),
        ((DATA / "export-strategy.json").read_text(), "save-of-other-kind"),
        (changed(format="stb-versus", version=99), "save-too-new"),
    ],
    ids=lambda value: value[:20],
)
def test_load_refuses_what_is_no_save(text, code):
    with pytest.raises(stb.SaveError) as refused:
        stb.load(text)
    assert refused.value.code == code


@pytest.mark.parametrize(
    "start",
    [lambda seed: stb.Game(stb.Rules(), 2, seed=seed)]
    + [
        lambda seed, name=name: versus.Game(versus.form_named(name, stb.Rules()), seed=seed)
        for name in versus.form_names()
    ],
)
def test_what_the_players_see_does_not_depend_on_the_seed(start):
    one, other = start(1), start(2)
    assert one.to_dict() == other.to_dict()
    for game in (one, other):
        game.enter_roll((3, 4))
    assert one.to_dict() == other.to_dict()
