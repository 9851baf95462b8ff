"""Playing a study, progress, and how both are stored."""

import copy
import json
import pickle
from random import Random

import pytest
from fuzzing import with_odd_value
from paths import DATA
from sealing import resealed

import stb_core as stb

RULES = stb.Rules()
# Only 9, 6+5, 8, 7, 3+1 wins. After 9 and 8+3, the 8 can be made as 7+1, and the 7 can't.
STUDY = stb.Study(RULES.board([1, 3, 5, 6, 7, 8, 9]), [9, 11, (4, 4), 7, 4], title="Sample")
IDS = [study.id for study in stb.builtin_studies()]


def played(*moves, study=STUDY, hints=None):
    play = stb.StudyPlay(study, hints=hints)
    for move in moves:
        play.shut(move)
    return play


def test_a_position():
    play = played([9], [5, 6])
    assert play.board.tiles == (1, 3, 7, 8)
    assert (play.current_roll, play.rolls_left) == ((4, 4), ((4, 4), 7, 4))
    assert [str(move) for move in play.played + play.moves] == ["9", "6+5", "8", "7+1"]
    assert play.pick([7]).next_tiles == (1,)
    assert (play.is_won, play.is_lost, play.is_over) == (False, False, False)


def test_a_win_with_rolls_to_spare():
    play = played([7], study=stb.Study(RULES.board([7]), [7, 2, 3]))
    assert (play.is_won, play.is_lost, play.is_over) == (True, False, True)
    assert (play.current_roll, play.rolls_left, play.moves) == (None, (2, 3), ())
    for action in (play.hint, play.pick, lambda: play.shut([2])):
        with pytest.raises(stb.StudyError, match="the study is won"):
            action()
    assert play.hints_used == 0


@pytest.mark.parametrize("rolls", [[7], [7, 3, 2]], ids=["out of rolls", "no move"])
def test_a_loss(rolls):
    play = played([7], study=stb.Study(RULES.board([2, 7]), rolls))
    assert (play.is_won, play.is_lost, play.is_over, play.current_roll) == (False, True, True, None)
    with pytest.raises(stb.StudyError, match="the study is lost"):
        play.shut([2])
    assert play.hint() == stb.StudyHint(None, None)
    assert play.undo().tiles == (7,)
    assert play.current_roll == 7


@pytest.mark.parametrize("tiles", [[8], [9], [], [4, 7], [99], "6,5", None])
def test_a_refused_move_changes_nothing(tiles):
    play = played([9])
    before = play.to_json()
    with pytest.raises(stb.StbError):
        play.shut(tiles)
    assert play.to_json() == before


def test_a_hint_follows_the_line_that_the_player_took():
    play = played([5, 7], [12], study=stb.Study(stb.Rules(12).board(), [12] * 6 + [6]))
    assert str(play.hint()) == "Shut 11+1."


def test_a_hint_counts_the_moves_to_take_back():
    play = played([9], [3, 8])
    assert (play.hint(), play.is_lost) == (stb.StudyHint(None, 1), False)
    play.shut([1, 7])
    assert play.is_lost
    assert str(play.hint()) == "This position is lost: take back 2 moves."
    play.undo(), play.undo()
    assert play.hint() == stb.StudyHint(play.board.move([5, 6]), 0)


def test_a_roll_with_no_move_spends_a_life_and_is_used_up():
    rules = stb.Rules(lives=1, doubles_earn_life=True)
    rolls = [(6, 6), (1, 2), (2, 2), (5, 6), (1, 1), (3, 6)]
    play = played(study=stb.Study(rules.board([4, 9]), rolls))
    assert (play.missed, play.current_roll, play.board.lives) == ((0, 1), (2, 2), 0)
    play.shut([4])
    assert (play.missed, play.current_roll, play.board.lives) == ((0, 1, 3, 4), (3, 6), 0)
    assert (str(play.hint()), play.hint().reason) == ("Shut 9.", None)
    play.undo()
    assert (play.missed, play.current_roll) == ((0, 1), (2, 2))
    assert played(study=stb.Study(rules.board([4, 9], lives=0), rolls)).is_lost


def test_only_a_new_setting_changes_a_save():
    new = stb.Study(stb.Rules(lives=2).board([7], lives=1), [7])
    for study, version in [(STUDY, 1), (new, 2)]:
        for value in (study, stb.StudyPlay(study)):
            assert json.loads(value.to_json())["version"] == version
    document = json.loads(new.to_json())
    assert (document["lives"], stb.Study.from_json(new.to_json())) == (1, new)
    with pytest.raises(stb.SaveError, match="lives, with 7 open, must be"):
        stb.Study.from_json(resealed(document | {"lives": 3}))
    with pytest.raises(stb.SaveError, match="'lives' doesn't belong"):
        stb.Study.from_json(resealed(json.loads(STUDY.to_json()) | {"lives": 0}))


def test_spent_hints_stay_spent():
    play = played(hints=2)
    play.shut(play.hint().move)
    play.undo()
    assert (play.hints_used, play.hints_left) == (1, 1)
    play.shut(play.hint().move)
    play.restart()
    assert (play.played, play.board) == ((), STUDY.board)
    for same in (play, stb.StudyPlay.from_json(play.to_json())):
        with pytest.raises(stb.StudyError, match="no hints are left"):
            same.hint()
        assert (same.hints_used, same.hints_left) == (2, 0)


def test_refusals_of_play():
    with pytest.raises(stb.StudyError, match="nothing to undo"):
        played().undo()
    for hints in (-1, 1.5, True):
        with pytest.raises(stb.StudyError, match="hints must be"):
            played(hints=hints)


def test_a_copy_is_played_apart():
    play = played([9])
    for other in (copy.copy(play), pickle.loads(pickle.dumps(play))):
        other.shut([5, 6])
        assert (len(play.played), len(other.played)) == (1, 2)


@pytest.mark.parametrize("preset", stb.Rules.PRESETS)
def test_every_preset_is_won_by_hints_across_saves(preset):
    study = stb.generate_study(stb.Rules.preset(preset), 5, 1)
    play = stb.StudyPlay(study)
    while not play.is_over:
        play.shut(play.hint().move.labels)
        play = stb.StudyPlay.from_json(play.to_json())
    assert (play.is_won, play.study, play.hints_used) == (True, study, len(play.played))


def test_each_completed_study_opens_the_next():
    progress = stb.StudyProgress()
    for count, study in enumerate(stb.builtin_studies()):
        assert (progress.completed, progress.unlocked) == (
            tuple(IDS[:count]),
            tuple(IDS[: count + 1]),
        )
        assert [progress.is_unlocked(id_) for id_ in IDS] == [n <= count for n in range(20)]
        progress = progress.complete(study)
    assert progress.unlocked == progress.completed == tuple(IDS)
    assert stb.StudyProgress.from_json(progress.to_json()) == progress.complete(IDS[0])


def test_skipping_ahead_opens_only_the_next():
    assert stb.StudyProgress().complete(IDS[5]).unlocked == (IDS[0], IDS[5], IDS[6])


def test_each_pack_has_progress_of_its_own():
    advanced = [study.id for study in stb.builtin_studies("advanced")]
    assert stb.StudyProgress().unlocked_in("advanced") == (advanced[0],)
    progress = stb.StudyProgress([advanced[0], IDS[-1]])
    assert progress.completed == (IDS[-1], advanced[0])
    assert progress.completed_in("advanced") == (advanced[0],)
    assert progress.unlocked == progress.unlocked_in("basic") == (IDS[0], IDS[-1])
    assert [progress.is_unlocked(id_) for id_ in advanced[:3]] == [True, True, False]
    assert stb.StudyProgress.from_json(progress.to_json()) == progress
    versions = [json.loads(one.to_json())["version"] for one in (stb.StudyProgress(IDS), progress)]
    assert versions == [1, 2]
    with pytest.raises(stb.StudyError, match="did you mean 'advanced'"):
        progress.unlocked_in("advance")


@pytest.mark.parametrize("study", [STUDY, *stb.builtin_studies("advanced")[-1:]])
def test_a_study_is_stored_whole(study):
    assert stb.Study.from_json(study.to_json()) == study
    assert stb.Study.from_json(study.to_json().encode("utf-16")) == study
    with pytest.raises(stb.SaveError, match="altered"):
        stb.Study.from_json(study.to_json().replace(study.title, "Other"))
    with pytest.raises(stb.SaveError, match="no 'stb-study' save"):
        stb.Study.from_json(stb.StudyPlay(study).to_json())


def test_progress_counts_only_built_in_studies():
    with pytest.raises(stb.StudyError, match="did you mean 'twins'"):
        stb.StudyProgress(["twin"])
    with pytest.raises(stb.StudyError, match="only those of builtin_studies"):
        stb.StudyProgress().complete(stb.Study(RULES.board([7]), [7], id="twins"))
    with pytest.raises(stb.StudyError, match="must be a list"):
        stb.StudyProgress("twins")
    with pytest.raises(stb.LimitError):
        stb.StudyProgress(iter(lambda: "twins", None))


def test_the_pinned_attempt_opens():
    text = (DATA / "study-play.json").read_text()
    play = stb.StudyPlay.from_json(text)
    assert (play.study, play.board.tiles, play.hints_left) == (STUDY, (1, 3, 7, 8), 2)
    assert play.to_json() == text.strip()


def test_the_pinned_study_opens():
    text = (DATA / "study.json").read_text()
    assert (stb.Study.from_json(text), STUDY.to_json()) == (STUDY, text.strip())


def test_the_pinned_progress_opens():
    text = (DATA / "study-progress.json").read_text()
    progress = stb.StudyProgress.from_json(text)
    assert progress.completed == ("look-ahead", "the-lonely-one")
    assert progress.to_json() == text.strip()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"played": [256, 128]}, "move 2: 8 is no move for the roll 11"),
        ({"played": 256}, "played must be a list"),
        ({"hints_used": 4}, "hints_used must be a whole number from 0 to 3"),
        ({"study": {}}, "'rules' is missing"),
        ({"format": "stb-study-progress"}, "no 'stb-study-play' save"),
    ],
)
def test_a_damaged_attempt_is_refused(change, message):
    with pytest.raises(stb.SaveError, match=message):
        stb.StudyPlay.from_json(resealed(json.loads(played(hints=3).to_json()) | change))


ODD_VALUES = [None, True, -1, 0, 7, 2**70, 1.5, "", "twins", "\ud800", [], [[]], [7], {}, {"a": 1}]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "name"),
    [(stb.Study, "study"), (stb.StudyPlay, "study-play"), (stb.StudyProgress, "study-progress")],
)
def test_fuzzed_saves_open_or_are_refused(kind, name):
    random, data = Random(1), (DATA / f"{name}.json").read_bytes()
    document, opened = json.loads(data), 0
    for _ in range(600):
        at = random.randrange(len(data))
        key = random.choice(sorted(document.keys() - {"format", "version", "checksum"}))
        for text in (
            data[:at] + random.randbytes(random.randrange(3)) + data[at + random.randrange(3) :],
            resealed(document | {key: with_odd_value(document[key], ODD_VALUES, random)}),
        ):
            try:
                saved = kind.from_json(text).to_json()
            except stb.SaveError:
                continue
            opened += 1
            assert kind.from_json(saved).to_json() == saved
    assert 20 < opened < 600
