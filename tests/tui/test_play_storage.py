"""What `stb play` stores: nothing is lost, and old files keep opening."""

import datetime
import json
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from paths import DATA
from play_pilot import new_game, played_out

import stb_core as stb
from stb_core._tui.seated_game import SeatedGame
from stb_core._tui.storage import folder as folder_module
from stb_core._tui.storage.best_scores import BestScores, Category, results_of
from stb_core._tui.storage.games import seated_from_json, seated_to_json
from stb_core._tui.storage.settings import PlaySettings
from stb_core._tui.storage.store import Store

SAMPLES = DATA / "play-folder-v1"
GAME = "games/0123456789ab.json"
FILES = [
    GAME,
    "settings.json",
    "best-scores.json",
    "study-progress.json",
    "studies/the-lonely-one.json",
    "last-game.json",
]
KILLED_WITH_THE_LOCK = """
import filelock, os, sys
with filelock.FileLock(sys.argv[1] + "/folder.lock"):
    os._exit(0)
"""


def store_at(path):
    notices = []
    store = Store(path, notices.append)
    store.notices = notices
    return store


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "data")


def use_every_file(store):
    store.games.unfinished()
    store.games.save(new_game())
    store.settings.update(lambda settings: replace(settings, pace="slow"))
    store.save(played_out(new_game(seed=9)))
    store.save_attempt(store.attempt_at(stb.builtin_studies()[1]))
    store.study_progress.update(lambda progress: progress.complete("twins"))


def assert_holds_the_samples(store):
    (seated,) = store.games.unfinished()
    assert (seated.game.players, seated.cpus) == (("Vert é", "Hard"), (None, "hard"))
    assert (seated.game.rules, seated.is_replay) == (stb.Rules.preset("double-shutter"), True)
    assert (seated.game.ending, seated.game.current_roll) == (stb.Elimination(45), (2, 3))
    assert store.settings.load() == PlaySettings("count", "high-tile", "fast", "on")
    scores = store.best_scores.load()
    assert scores.total_in(Category(stb.Rules(), 1, None, False)) == 19
    assert len(scores.on_day(datetime.date(2026, 1, 31))) == 1
    assert store.study_progress.load().completed == ("look-ahead",)
    attempt = store.folder.read("studies/the-lonely-one.json", stb.StudyPlay.from_json)
    assert [move.tiles for move in attempt.played] == [(4, 7)]
    assert store.folder.read("last-game.json", stb.Game.from_json).totals == (19,)
    assert store.notices == []


def test_the_files_of_the_first_release_open(folder):
    assert_holds_the_samples(store_at(folder))


def test_the_files_of_version_2_open(tmp_path):
    store = store_at(shutil.copytree(DATA / "play-folder-v2", tmp_path / "data"))
    rules = stb.Rules([1, 1, 2, 3, 4, 5], dice=[4, {1: 2, 6: 1}], points={1: 10}, lives=1)
    (seated,) = store.games.unfinished()
    assert (seated.game.rules, seated.game.current_roll, seated.has_real_dice) == (
        rules,
        (3, 6),
        True,
    )
    scores = store.best_scores.load()
    assert scores.total_in(Category(rules, 1, None, False)) == 0
    assert scores.total_in(Category(stb.Rules(), 1, None, False, True)) == 43
    assert store.study_progress.load().completed == ("two-by-two",)
    assert store.daily_studies.load().solved == {"daily-2026-01-31"}
    assert store.notices == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_files_open_after_an_editor_has_saved_them(folder, encoding):
    for name in FILES:
        document = json.loads((folder / name).read_bytes())
        text = json.dumps(document, indent=2, sort_keys=True, ensure_ascii=False)
        (folder / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    store = store_at(folder)
    assert_holds_the_samples(store)
    store.games.save(store.games.unfinished()[0])
    assert list(folder.glob("games/*")) == [folder / GAME]


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_set_aside_and_never_overwritten(folder, name):
    for number in (1, 2):
        (folder / name).write_text(f"damage {number}")
        store = store_at(folder)
        use_every_file(store)
        (notice,) = store.notices
        assert f"{name}.damaged-{number}" in notice
    for number in (1, 2):
        assert (folder / f"{name}.damaged-{number}").read_text() == f"damage {number}"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "which"), [*((name, 0) for name in FILES), (GAME, 1)])
def test_a_file_from_a_newer_release_is_left_alone(folder, name, which):
    document = json.loads((folder / name).read_bytes())
    (document["game"] if which else document)["version"] = 99
    (folder / name).write_text(newer := json.dumps(document))
    store = store_at(folder)
    use_every_file(store)
    assert (folder / name).read_text() == newer
    (notice,) = store.notices
    assert "newer release" in notice


def test_a_file_that_cannot_be_read_is_left_alone(tmp_path):
    (tmp_path / "settings.json").mkdir()
    store = store_at(tmp_path)
    store.settings.update(lambda settings: replace(settings, sound="on"))
    assert store.settings.load().sound == "on"
    assert (tmp_path / "settings.json").is_dir()
    (notice,) = store.notices
    assert "can't be read" in notice


def test_what_could_not_be_saved_is_saved_once_it_can_be(tmp_path):
    (tmp_path / "data").touch()
    store, seated = store_at(tmp_path / "data"), new_game()
    store.study_progress.update(lambda progress: progress.complete("twins"))
    assert not store.games.save(seated)
    (tmp_path / "data").unlink()
    store.study_progress.update(lambda progress: progress.complete("patience"))
    assert store.games.save(seated)
    assert len(store.games.unfinished()) == 1
    assert store_at(tmp_path / "data").study_progress.load().completed == ("twins", "patience")


def test_two_copies_that_continue_one_game_both_keep_theirs(folder):
    stores = store_at(folder), store_at(folder)
    games = [store.games.unfinished()[0] for store in stores]
    for way, (store, seated) in enumerate(zip(stores, games, strict=True)):
        seated.game.shut(seated.game.moves[way])
        store.games.save(seated)
    kept = {seated.game.to_json() for seated in store_at(folder).games.unfinished()}
    assert kept == {seated.game.to_json() for seated in games}
    assert len(kept) == 2
    assert "Another window" in stores[1].notices[0]


def test_finishing_a_game_spares_the_version_of_another_copy(folder):
    first, second = store_at(folder), store_at(folder)
    (mine,), (theirs,) = first.games.unfinished(), second.games.unfinished()
    theirs.game.shut(theirs.game.moves[0])
    second.games.save(theirs)
    first.games.discard(mine)
    assert first.games.unfinished()[0].game.to_json() == theirs.game.to_json()


@pytest.mark.slow
def test_copies_that_save_at_once_lose_nothing(tmp_path):
    studies = stb.builtin_studies()

    def complete(study):
        store_at(tmp_path).study_progress.update(lambda progress: progress.complete(study))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(complete, studies))
    assert len(store_at(tmp_path).study_progress.load().completed) == len(studies)


def test_the_lock_of_a_killed_copy_holds_no_one_up(folder, monkeypatch):
    monkeypatch.setattr(folder_module, "_LOCK_SECONDS", -1)  # It would wait for ever.
    (folder / ".lock").mkdir()  # As an earlier release left it.
    subprocess.run([sys.executable, "-c", KILLED_WITH_THE_LOCK, folder], check=True)
    assert_holds_the_samples(store_at(folder))


def test_stb_review_reads_the_last_game(tmp_path, cli):
    store_at(tmp_path).save(played_out(new_game()))
    assert "scored 19" in cli("review", tmp_path / "last-game.json").out


def test_a_best_score_falls_only_to_a_lower_one_of_its_kind():
    worse, better, helped = (played_out(new_game(seed=seed)) for seed in (8, 1, 9))
    helped.is_replay = True
    scores = BestScores()
    for seated in (worse, better, worse, helped):
        scores = scores.including(results_of(seated))
    assert [(best.total, best.category.had_help) for best in scores.entries] == [
        (0, True),
        (19, False),
    ]


def test_only_people_who_played_every_round_set_best_scores():
    cut_short = new_game(stb.Rules(instant_win=True), ["Red", "Blue"], seed=9)
    assert [best.name for best in results_of(played_out(cut_short))] == ["Red"]
    assert [best.name for best in results_of(played_out(new_game(cpus=["easy"])))] == ["You"]
    assert results_of(played_out(new_game(ending=stb.UntilTotal(5)))) == []


@pytest.mark.parametrize("help_", ["hint", "undo", "restart"])
def test_hints_undo_and_restart_count_as_help(help_):
    seated = new_game()
    seated.game.roll()
    seated.game.shut([7])
    assert not seated.had_help(0)
    getattr(seated.game if help_ == "hint" else seated, help_)()
    assert seated.had_help(0)


def places_in(value):
    if isinstance(value, (dict, list)):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "parse"),
    [
        (GAME, seated_from_json),
        ("settings.json", PlaySettings.from_json),
        ("best-scores.json", BestScores.from_json),
    ],
)
def test_fuzzed_files_open_or_are_refused(name, parse):
    sample, random_ = (SAMPLES / name).read_bytes(), random.Random(name)
    odd = [None, True, -1, 1.5, 10**400, float("nan"), "", "\x1b[2J", "\ud800", "²", [], [[]], {}]
    cases = [b"", b"[" * 100_000, b"9" * 5_000, b'{"format": 1, "format": 2}', b"\xff\xfe\x00"]
    for _ in range(300):
        document, at = json.loads(sample), random_.randrange(len(sample))
        holder, key = random_.choice(list(places_in(document)))
        if random_.random() < 0.2:
            del holder[key]
        else:
            holder[key] = random_.choice(odd)
        cases += [
            json.dumps(document).encode(),
            sample[:at] + random_.randbytes(1) + sample[at + 1 :],
        ]
    refusals = []
    for case in cases:
        try:
            parse(case)
        except stb.StbError as refusal:
            refusals.append(str(refusal))
    assert len(refusals) > len(cases) / 2
    assert all(refusal.isprintable() for refusal in refusals)


def test_the_folder_is_the_platforms_unless_one_is_chosen(tmp_path, monkeypatch):
    monkeypatch.setenv("STB_DATA_DIR", str(tmp_path))
    assert folder_module.default_path() == tmp_path
    monkeypatch.delenv("STB_DATA_DIR")
    assert folder_module.default_path().name == "shut-the-box"


def test_a_cpus_level_is_read_in_any_case():
    data = (SAMPLES / GAME).read_bytes().replace(b'"hard"', b'" Hard "')
    assert seated_from_json(data).cpus == (None, "hard")


def test_whole_numbers_may_be_written_with_a_point(folder):
    for name in (GAME, "settings.json", "best-scores.json"):
        document = json.loads((folder / name).read_bytes(), parse_int=float)
        (folder / name).write_text(json.dumps(document))
    assert_holds_the_samples(store_at(folder))


@pytest.mark.parametrize(("right", "wrong"), [("2026-01-31", "01/02/2026"), ("19", "19 points")])
def test_a_refused_best_score_names_the_value(right, wrong):
    text = (SAMPLES / "best-scores.json").read_text().replace(f'"{right}"', f'"{wrong}"')
    with pytest.raises(stb.SaveError, match=f"not '{wrong}'"):
        BestScores.from_json(text.encode())


def test_starting_totals_take_version_3_and_are_no_part_of_a_best_score():
    game = stb.Game(stb.Rules(), ["Red"], seed=1, starting_totals=[10])
    assert json.loads(seated_to_json(SeatedGame.of(game, [])))["version"] == 3
    score = game.play_turn(stb.Normal()).score
    assert [best.total for best in results_of(SeatedGame.of(game, []))] == [score]
