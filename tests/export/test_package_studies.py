"""The package's `StudyPlay`, `StudyProgress` and daily study against the library's."""

import datetime
import json
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from node_module import (
    RefusedError,
    camel_case,
    needs_node,
    package,
    plain,
    properties_of,
    random_board,
    random_roll,
    tiles_of,
)
from paths import PROJECT
from random_rules import any_rules

import stb_core as stb

pytestmark = needs_node

PROPERTIES = sorted(properties_of(stb.StudyPlay) - {"study"})
BUILT_IN = [study for pack in stb.Study.PACKS for study in stb.builtin_studies(pack)]


def call(method, *args):
    return package().evaluate(f"kept.play.{method}(...args)", *args)


def check_state(play):
    found = package().evaluate("args.map((name) => kept.play[name])", *map(camel_case, PROPERTIES))
    assert found == [plain(getattr(play, name)) for name in PROPERTIES]
    assert package().evaluate("{ ...kept.play.study, box: undefined }") == plain(play.study)
    assert json.loads(call("save")) == json.loads(play.to_json())


def load(play):
    package().evaluate("void (kept.play = module.StudyPlay.load(args[0]))", play.to_json())


def check_attempt(study, luck):
    play = stb.StudyPlay(study, hints=luck.choice([None, 200]))
    made = "void (kept.play = new module.StudyPlay(module.loadStudy(args[0]), { hints: args[1] }))"
    package().evaluate(made, study.to_json(), play.hints_left)
    while not play.is_won:
        hint = play.hint()
        assert call("hint") == plain(hint)
        check_state(play)
        if play.is_over:
            break
        tiles = tiles_of(luck.choice([hint.move or play.moves[0], luck.choice(play.moves)]))
        assert call("pick", tiles[:1]) == plain(play.pick(tiles[:1]))
        assert call("shut", tiles) == plain(play.shut(tiles))
    load(play)
    check_state(play)
    if play.played:
        assert call("undo") == plain(play.undo())
        check_state(play)
    call("restart"), play.restart()
    check_state(play)


@pytest.mark.slow
@given(any_rules(), st.integers(0, 2**32))
def test_random_attempts_under_random_rules(rules, seed):
    luck = random.Random(seed)
    board = left = random_board(rules, luck)
    rolls = []
    for _ in range(12):  # Most rolls are made to fit, so that many studies can be won.
        roll = random_roll(rules, luck, rules.dice)
        if moves := left.moves(roll):
            left = left.shut(luck.choice(moves))
        if moves or luck.random() < 0.1:
            rolls.append(roll)
    check_attempt(stb.Study(board, rolls), luck)
    if rules.rows == 1:
        shut = Counter(board.tiles) - Counter(left.tiles)
        check_attempt(stb.Study(rules.board(list(shut.elements())), rolls), luck)


@pytest.mark.parametrize("pack", stb.Study.PACKS)
def test_attempts_at_the_built_in_studies(pack):
    for study in stb.builtin_studies(pack):
        check_attempt(study, random.Random(study.id))


def test_the_built_in_studies_are_saved_as_the_library_saves_them():
    saved = package().evaluate("module.studies.map(module.saveStudy)")
    assert saved == [study.to_json() for study in BUILT_IN]


def test_every_daily_study_is_the_librarys():
    days = [datetime.date(2026, 1, 1) + datetime.timedelta(day) for day in range(800)]
    days += [datetime.date.min, datetime.date.max]
    saved = package().evaluate(
        "args.map((day) => module.saveStudy(module.dailyStudy(day)))", *plain(days)
    )
    assert saved == [stb.daily_study(day).to_json() for day in days]
    assert package().evaluate("module.dailyStudy(new Date(2028, 1, 29)).id") == "daily-2028-02-29"


@pytest.mark.parametrize("count", [0, 1, 7, 40])
def test_progress_is_the_librarys(count):
    ids = [study.id for study in random.Random(count).sample(BUILT_IN, count)]
    progress = stb.StudyProgress(ids).complete(BUILT_IN[2])
    made = "kept.progress = new module.StudyProgress(args).complete(module.studies[2])"
    assert package().evaluate(f"({made}).save()", *ids) == progress.to_json()
    asked = "progressFacts(module.StudyProgress.load(args[0]), module.studies)"
    assert package().evaluate(asked, progress.to_json()) == plain([
        progress.completed, progress.unlocked, progress.completed_in("advanced"),
        progress.unlocked_in("advanced"), list(map(progress.is_unlocked, BUILT_IN)),
    ])  # fmt: skip


@pytest.mark.parametrize(
    ("name", "again"),
    [
        ("stb-study", "module.saveStudy(module.loadStudy(args[0]))"),
        ("stb-study-play", "module.StudyPlay.load(args[0]).save()"),
        ("stb-study-progress", "module.StudyProgress.load(args[0]).save()"),
    ],
)
def test_every_stored_file_opens_whole(name, again):
    files = (path.read_bytes() for path in (PROJECT / "tests" / "data").rglob("*.json"))
    texts = [data.decode() for data in files if f'"{name}"'.encode() in data[:40]]
    assert texts
    for text in texts:
        assert json.loads(package().evaluate(again, text)) == json.loads(text)


@pytest.mark.parametrize(
    ("refused", "message"),
    [
        ("new module.StudyPlay({ rolls: [7] })", "the study needs its rules"),
        ("new module.StudyPlay({ box, rolls: [7], title: ' ' })", "the title must be some text"),
        ("new module.StudyPlay({ box, rolls: [7] }, { hints: -1 })", "hints must be a whole"),
        ("new module.StudyPlay({ box, rolls: [7] }, { hints: 0 }).hint()", "no hints are left"),
        ("new module.StudyPlay({ box, rolls: [7] }).undo()", "nothing to undo"),
        ("new module.StudyPlay({ box, rolls: [7] }).shut([6])", "is no move for the roll 7"),
        ("new module.StudyPlay({ box, rolls: [] }).pick()", "the study is lost"),
        ("new module.StudyPlay({ box, open: [], rolls: [] }).hint()", "the study is won"),
        ("new module.StudyProgress(['nine'])", 'unknown study "nine"'),
        ("new module.StudyProgress([{ ...module.studies[0], rolls: [7] }])", "only the built-in"),
        ("new module.StudyProgress().unlockedIn('easy')", 'unknown pack "easy"'),
        ("module.StudyPlay.load(module.saveStudy(module.studies[0]))", 'format is "stb-study"'),
        ("module.dailyStudy(20260131)", "must be a valid Date"),
    ],
)
def test_a_refusal_names_its_cause(refused, message):
    with pytest.raises(RefusedError) as refusal:
        package().evaluate(refused)
    assert message in str(refusal.value)
