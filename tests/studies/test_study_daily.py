import datetime
import hashlib

import pytest
from rules_of_thumb import wins

import stb_core as stb

DAYS = [datetime.date(2026, 1, 1) + datetime.timedelta(days) for days in range(735)]
STUDIES = [stb.daily_study(day) for day in DAYS]


def puzzle(study):
    return study.board.tiles, tuple(sorted(study.rolls))


def test_no_day_ever_changes():
    """If this fails, undo the change: players have compared their results on these days."""
    listed = repr([(study.rules.dice, study.board.tiles, study.rolls) for study in STUDIES])
    digest = "6d393ba9a94c62f14683c68e574a77e71d1b70d6343a2e120872f864c9040d18"
    assert hashlib.sha256(listed.encode()).hexdigest() == digest
    for day in (datetime.date.min, datetime.date(2100, 3, 1), datetime.date.max):
        assert stb.daily_study(day).rolls == STUDIES[(day - DAYS[0]).days % 735].rolls


def test_no_study_repeats_within_two_years_or_is_in_a_pack():
    packs = stb.builtin_studies() + stb.builtin_studies("advanced")
    assert len(set(map(puzzle, STUDIES)) - set(map(puzzle, packs))) == 735


@pytest.mark.slow
def test_each_has_one_split_and_the_trials_of_its_weekday():
    for day, study in zip(DAYS, STUDIES, strict=True):
        difficulty = stb.study_difficulty(study)
        assert (difficulty.splits, difficulty.trials) == (1, (0, 1, 1, 2, 2, 3, 4)[day.weekday()])
        assert difficulty.high_tile_fails
        assert not wins(study, "keep tiles equal to a later roll", "fewest tiles")


def test_a_time_of_day_plays_no_part():
    study = stb.daily_study(datetime.datetime(2026, 1, 1, 23, 59))
    assert study == STUDIES[0]
    assert (study.id, study.title) == ("daily-2026-01-01", "Daily study, 2026-01-01")


@pytest.mark.parametrize("date", ["2026-01-01", 20260101, None])
def test_only_a_date_is_taken(date):
    with pytest.raises(stb.StudyError, match=r"needs a datetime\.date"):
        stb.daily_study(date)
